//! Allocation, and the references that Rust code keeps.

mod global;
mod immortal;

use cezve_layout::object::{BARRIER_BIT, HEADER_SIZE, LENGTH_OFFSET, STATUS_OFFSET, TYPE_OFFSET};
use cezve_layout::{Fault, Shape, Type};

pub use global::Global;
pub use immortal::reserve;

use crate::object::array_size;
use crate::{Completion, Context, Plain, Ref, Word, program, status, types};

/// HotSpot's limit.
const MAX_ARRAY_LENGTH: i32 = i32::MAX - 2;

fn format(address: usize, ty: &Type) -> Ref {
    // SAFETY: the memory is zeroed and is given its type at once.
    let object = unsafe { Ref::from_word(address as u64) };
    object.set(TYPE_OFFSET, ty.id.0);
    object
}

pub fn new_object(_context: &Context, ty: &'static Type) -> Completion<Ref> {
    Ok(new_immortal_object(ty))
}

pub fn new_array(context: &Context, ty: &'static Type, length: i32) -> Completion<Ref> {
    match length {
        ..0 => Err(context.fault(Fault::NegativeArraySize, [None, None], [length, 0])),
        0..=MAX_ARRAY_LENGTH => Ok(new_immortal_array(ty, length)),
        _ => Err(context.plain_fault(Fault::ArrayTooLarge)),
    }
}

/// An array of primitives with these elements, which are not in the heap.
pub fn new_array_of<T: Plain>(context: &Context, ty: &'static Type, elements: &[T]) -> Completion<Ref> {
    assert_eq!(ty.size as usize, size_of::<T>());
    let array = new_array(context, ty, elements.len().try_into().unwrap_or(i32::MAX))?;
    // SAFETY: the array is new, and its elements have this size.
    unsafe { (*array.elements()).copy_from_slice(elements) };
    Ok(array)
}

pub fn new_bytes(context: &Context, bytes: &[u8]) -> Completion<Ref> {
    new_array_of(context, types::get(program::known().byte_array), bytes)
}

/// An object that never moves or dies. Making one is no safepoint.
pub fn new_immortal_object(ty: &'static Type) -> Ref {
    format(immortal::allocate(ty.size as usize), ty)
}

pub fn new_immortal_array(ty: &'static Type, length: i32) -> Ref {
    let array = format(immortal::allocate(array_size(ty, length)), ty);
    array.set(LENGTH_OFFSET, length);
    array
}

/// From now on the object neither moves nor dies.
pub fn make_immortal(_object: Ref) {}

/// What `Object.clone` returns.
pub fn clone(context: &Context, object: Ref) -> Completion<Ref> {
    let ty = object.ty();
    let copy =
        if ty.shape == Shape::Array { new_array(context, ty, object.length()) } else { new_object(context, ty) }?;
    let body = |object: Ref| object.pointer::<u8>(HEADER_SIZE);
    // SAFETY: both objects have this size.
    unsafe { body(copy).copy_from_nonoverlapping(body(object), object.size() - HEADER_SIZE as usize) };
    write_barrier_range(context, copy, body(copy).addr(), object.size() - HEADER_SIZE as usize);
    Ok(copy)
}

/// Follows a store of a reference into the object, at the address `slot`.
#[inline(always)]
pub fn write_barrier(_context: &Context, _object: Ref, _slot: usize) {}

/// Follows stores of any references among these bytes of the object.
#[inline]
pub fn write_barrier_range(_context: &Context, _object: Ref, _start: usize, _length: usize) {}

/// The status word that an object of the build has in the image.
pub fn image_status(object: Ref) -> u32 {
    object.get::<u32>(STATUS_OFFSET) & status::HASH | u32::from(BARRIER_BIT)
}
