//! References to Java objects.

use std::num::NonZeroUsize;

/// A Java object; `Option<Ref>` is a Java reference.
///
/// The collector scans stacks conservatively and pins what they point at or into, so a `Ref` in a local variable stays
/// valid across a safepoint. One stored anywhere else, such as in a `Vec`, does not, unless its object is immortal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Ref(NonZeroUsize);

impl Ref {
    /// # Safety
    /// The address is zero or that of a live object.
    #[inline]
    pub unsafe fn from_address(address: usize) -> Option<Ref> {
        NonZeroUsize::new(address).map(Ref)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.get()
    }
}
