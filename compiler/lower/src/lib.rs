//! Lowering spells out Java's semantics in the machine's operations, once for both emitters.
//!
//! Afterwards nothing throws: a call's exception is a value that is tested, and there is no `Try`. Accesses of fields
//! and elements keep their form, which names them and tells a C compiler what cannot alias. The check at a function's
//! entry is left to the emitters, since it comes before the frame exists.

mod access;
mod allocation;
mod calls;
mod exceptions;
mod forgetting;
mod keep_alive;
mod lowerer;
mod memory;
mod placement;
mod type_tests;

pub use access::*;
pub use forgetting::forget_dead_references;
pub use keep_alive::{is_safepoint, keep_arrays_alive};
pub use lowerer::{Goal, lower};
pub use placement::*;
