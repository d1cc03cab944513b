//! Where things are inside an object.
//!
//! The header is a [`TypeId`](crate::TypeId) and a status word. Compiled code allocates by bumping the context's
//! cursor over zeroed memory and storing the type; a status of zero is right for a new object.

pub const REFERENCE_SIZE: u32 = 8;
pub const ALIGNMENT: u32 = 8;

pub const TYPE_OFFSET: u32 = 0;
/// The lock, the identity hash and the collector's bits. Compiled code reads only [`BARRIER_BIT`].
pub const STATUS_OFFSET: u32 = 4;
pub const HEADER_SIZE: u32 = 8;

pub const LENGTH_OFFSET: u32 = 8;
pub const ELEMENTS_OFFSET: u32 = 16;

/// Set in the first byte of the status when storing a reference into the object must be followed, before the next
/// safepoint, by [`Helper::WriteBarrier`](crate::Helper).
pub const BARRIER_BIT: u8 = 1;

/// Compiled code leaves anything larger to the runtime, even if it would fit under the context's limit.
pub const MAX_INLINE_ALLOCATION: u32 = 8 << 10;
