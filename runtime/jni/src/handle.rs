//! The references that C code holds.

use std::mem::ManuallyDrop;

use cezve_core::heap::Global;
use cezve_core::{Ref, Word};
use cezve_linker::Class;

use crate::check;

/// A `jobject`: an object's address, or something else with a tag in its low bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Handle(pub usize);

/// With the numbers of `jobjectRefType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Local = 1,
    Global = 2,
    Weak = 3,
}

const TAGS: usize = 7;
const GLOBAL: usize = 2;
const WEAK: usize = 4;
/// The other bits are a number that the checker has given out.
pub const CHECKED: usize = 6;

impl Handle {
    pub const NULL: Handle = Handle(0);

    #[inline(always)]
    pub fn direct(object: Option<Ref>) -> Handle {
        Handle(object.to_word() as usize)
    }

    pub fn global(object: Ref) -> Handle {
        Handle(Global::new(object).into_raw() | GLOBAL)
    }

    pub fn weak(object: Ref) -> Handle {
        Handle(Global::weak(object).into_raw() | WEAK)
    }

    pub fn is_checked(self) -> bool {
        self.0 & TAGS == CHECKED
    }

    #[inline(always)]
    pub fn get(self) -> Option<Ref> {
        // SAFETY: C code passes only references that are valid.
        unsafe {
            match self.0 & TAGS {
                0 => Ref::from_address(self.0),
                CHECKED => check::resolve(self),
                _ => ManuallyDrop::new(Global::from_raw(self.0 & !TAGS)).get(),
            }
        }
    }

    /// Where JNI does not allow null.
    #[inline(always)]
    pub fn object(self) -> Ref {
        self.get().unwrap_or_else(|| check::fail("a reference is null"))
    }

    #[inline]
    pub fn class(self) -> &'static Class {
        let object = self.object();
        if object.type_id() != cezve_core::program::known().class {
            check::fail(format_args!("an instance of {} is not a class", Class::of_object(object)));
        }
        Class::of_mirror(object)
    }

    pub fn strength(self) -> Option<Strength> {
        match self.0 & TAGS {
            _ if self == Handle::NULL => None,
            GLOBAL => Some(Strength::Global),
            WEAK => Some(Strength::Weak),
            CHECKED => check::strength(self),
            _ => Some(Strength::Local),
        }
    }

    /// Frees a global or weak reference.
    pub fn delete(self) {
        if matches!(self.0 & TAGS, GLOBAL | WEAK) {
            // SAFETY: C code deletes it once.
            drop(unsafe { Global::from_raw(self.0 & !TAGS) });
        }
    }
}
