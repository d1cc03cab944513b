//! The status word of an object's header.
//!
//! ```text
//! bit 0: barrier   1: locked   2: contended   3: root   4 to 6: unused   7 to 31: identity hash, or zero
//! ```

use std::sync::atomic::{AtomicU32, Ordering};

use cezve_layout::object::{BARRIER_BIT, STATUS_OFFSET};

use crate::{Context, Ref};

pub(crate) const BARRIER: u32 = BARRIER_BIT as u32;
pub(crate) const LOCKED: u32 = 1 << 1;
/// A thread may be queued for the lock.
pub(crate) const CONTENDED: u32 = 1 << 2;
/// The collector has it in a list: of roots for good, or of a tenant's objects.
pub(crate) const ROOT: u32 = 1 << 3;
const HASH_SHIFT: u32 = 7;
pub(crate) const HASH: u32 = u32::MAX << HASH_SHIFT;

impl Ref {
    #[inline(always)]
    pub(crate) fn status<'a>(self) -> &'a AtomicU32 {
        // SAFETY: every object has this word, and only atomic operations change it while Java code runs.
        unsafe { AtomicU32::from_ptr(self.pointer(STATUS_OFFSET)) }
    }

    /// Each thread draws hashes from a fixed sequence, so that builds are reproducible.
    #[inline]
    pub fn identity_hash(self, context: &Context) -> i32 {
        let mut status = self.status().load(Ordering::Relaxed);
        if status & HASH == 0 {
            let fresh = (context.next_random() & HASH).max(1 << HASH_SHIFT);
            let set = |status| (status & HASH == 0).then_some(status | fresh);
            status =
                self.status().fetch_update(Ordering::Relaxed, Ordering::Relaxed, set).map_or_else(|won| won, |_| fresh);
        }
        // An odd factor spreads the bits over an `int` and keeps different hashes different.
        ((status >> HASH_SHIFT).wrapping_mul(0x9e37_79b1) & i32::MAX as u32) as i32
    }
}
