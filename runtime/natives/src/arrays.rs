//! Java's primitive arrays as Rust sees them, and addresses that must keep an array in place.

use std::hint::black_box;
use std::slice;

use cezve_core::{Context, Ref};

pub fn elements<T>(array: Ref) -> *mut T {
    array.elements::<T>().cast()
}

/// An offset into an object, or an address if there is none.
pub fn place<T>(base: Option<Ref>, offset: i64) -> *mut T {
    base.map_or(0, Ref::address).wrapping_add(offset as usize) as *mut T
}

/// # Safety
/// The array holds that many values of this type from that index on, and the slice is dropped before the native returns.
pub unsafe fn range<'a, T>(array: Ref, from: i32, length: i32) -> &'a [T] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(elements::<T>(array).add(from as usize), length as usize) }
}

/// # Safety
/// As for [`range`], and no other slice overlaps this one.
pub unsafe fn range_mut<'a, T>(array: Ref, from: i32, length: i32) -> &'a mut [T] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(elements::<T>(array).add(from as usize), length as usize) }
}

/// # Safety
/// The array's elements have this type, and the slice is dropped before the native returns.
pub unsafe fn whole<'a, T>(array: Ref) -> &'a [T] {
    // SAFETY: an array has its length and that many elements.
    unsafe { &*array.elements() }
}

/// Runs something that may take long while the collector goes on. The `arguments` stay on the stack meanwhile, so an
/// array that one of them points into does not move.
pub fn blocking<T>(context: &Context, arguments: &[i64], call: impl FnOnce() -> T) -> T {
    black_box(arguments);
    let result = context.blocking(call);
    black_box(arguments);
    result
}
