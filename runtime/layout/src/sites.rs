//! The call-site table, which turns a return address into Java frames.

use std::marker::PhantomData;

use crate::TypeId;

/// The section that holds all compiled Java code, and nothing else.
pub const TEXT_SECTION: &str = "cezve_text";
/// The section of [`CallSite`]s. They are sorted by address, because each object file lists its own in order, and the
/// linker keeps the files in the same order in both sections.
pub const SITES_SECTION: &str = "cezve_sites";

/// A return address belongs to the first site whose `address` is not below it.
#[repr(C)]
pub struct CallSite {
    pub address: Relative<u8>,
    pub frame: Relative<Frame>,
}

#[repr(C)]
pub struct Frame {
    pub method: Relative<MethodInfo>,
    /// The frame that this one was inlined into.
    pub caller: Relative<Frame>,
    /// Zero where it is unknown.
    pub line: u16,
    /// Known only in the innermost frame of a null check.
    pub bci: u16,
}

impl Frame {
    pub const UNKNOWN_BCI: u16 = u16::MAX;
}

/// Names a method, compiled or not.
#[repr(C)]
pub struct MethodInfo {
    pub class: TypeId,
    /// UTF-8, ended by a NUL.
    pub name: Relative<u8>,
    /// The name of the source file, likewise, if it is known.
    pub file: Relative<u8>,
    /// Its place among the class linker's methods of the class.
    pub index: u16,
    pub flags: MethodFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct MethodFlags(u16);

bitflags::bitflags! {
    impl MethodFlags: u16 {
        /// Left out of stack traces.
        const HIDDEN = 1;
        /// Declared `native`, so a stack trace says "Native Method".
        const NATIVE = 1 << 1;
    }
}

/// What the `NullPointerException` of one instruction says.
#[repr(C)]
pub struct NullCheck {
    pub class: TypeId,
    /// As in [`MethodInfo`].
    pub index: u16,
    pub bci: u16,
    /// The two halves of the message, each UTF-8 and ended by a NUL.
    pub message: [Relative<u8>; 2],
}

/// A pointer stored as its distance from itself, which needs no relocation at start-up. Zero is null.
#[repr(transparent)]
pub struct Relative<T>(i32, PhantomData<T>);

impl<T> Relative<T> {
    pub fn get(&self) -> Option<&T> {
        let target = std::ptr::from_ref(self).expose_provenance().wrapping_add_signed(self.0 as isize);
        // SAFETY: only the compiler makes these, and it points them at a `T` in the same executable.
        (self.0 != 0).then(|| unsafe { &*std::ptr::with_exposed_provenance::<T>(target) })
    }
}
