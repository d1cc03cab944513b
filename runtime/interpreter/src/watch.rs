//! How the compiler sees what the code that it runs does.

use cezve_core::{Completion, Native, Ref};
use cezve_linker::{Class, Field, Method};

/// Each method is called before the act that it names, and may stop it with an exception.
#[allow(unused_variables)]
pub trait Watcher {
    /// Whether hot methods become machine code, which calls none of these.
    const COMPILES: bool = false;

    /// A call, or a jump backwards.
    #[inline(always)]
    fn step() -> Completion {
        Ok(())
    }

    /// `object` is the holder of a static field.
    #[inline(always)]
    fn read_field(object: Ref, field: &'static Field) -> Completion {
        Ok(())
    }

    #[inline(always)]
    fn write_field(object: Ref, field: &'static Field) -> Completion {
        Ok(())
    }

    #[inline(always)]
    fn read_element(array: Ref) -> Completion {
        Ok(())
    }

    #[inline(always)]
    fn write_element(array: Ref, offset: u64) -> Completion {
        Ok(())
    }

    #[inline(always)]
    fn instantiate(class: &'static Class) -> Completion {
        Ok(())
    }

    /// An array of this many elements.
    #[inline(always)]
    fn allocate(length: i32) -> Completion {
        Ok(())
    }

    /// `native` is `None` for a method that is not one of the runtime's.
    #[inline(always)]
    fn call_native(method: &'static Method, native: Option<&Native>, arguments: &[u64]) -> Completion {
        Ok(())
    }

    /// Whether Java code must not catch this exception.
    #[inline(always)]
    fn is_uncatchable(exception: Ref) -> bool {
        false
    }
}

pub struct Unwatched;

impl Watcher for Unwatched {
    const COMPILES: bool = true;
}
