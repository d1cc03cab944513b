//! Arrays and direct buffers.

use std::ops::Range;

use cezve_core::{Completion, Context, Ref, heap, types};
use cezve_layout::Kind;
use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_linker::linker;

use super::{Entry, functions};
use crate::env::Env;
use crate::handle::Handle;
use crate::{call_java, check, exception};

/// An array whose elements are of this kind, or of any kind.
#[inline(always)]
fn array_of(env: &Env, handle: Handle, kind: Option<Kind>) -> Ref {
    let array = handle.object();
    if env.is_checked {
        check::array(array, kind);
    }
    array
}

/// The elements of an array of primitives, as bytes.
#[inline(always)]
fn contents(array: Ref) -> *mut [u8] {
    std::ptr::slice_from_raw_parts_mut(
        array.pointer(ELEMENTS_OFFSET),
        array.length() as usize * array.ty().size as usize,
    )
}

fn slot(context: &Context, array: Ref, index: i32) -> Completion<u64> {
    match (0..array.length()).contains(&index) {
        true => Ok(u64::from(ELEMENTS_OFFSET) + index as u64 * u64::from(REFERENCE_SIZE)),
        false => Err(context.index_out_of_bounds(index, array.length())),
    }
}

fn store(context: &Context, array: Ref, index: i32, value: Option<Ref>) -> Completion {
    let slot = slot(context, array, index)?;
    if let Some(value) = value.filter(|value| !types::is_subtype(value.ty(), types::get(array.ty().component))) {
        return Err(context.array_store(value));
    }
    array.set_ref(context, slot, value);
    Ok(())
}

#[inline(always)]
fn region(context: &Context, array: Ref, start: i32, length: i32) -> Completion<Range<usize>> {
    if start >= 0 && length >= 0 && start <= array.length() - length {
        return Ok(start as usize..(start + length) as usize);
    }
    Err(out_of_bounds(context, array, start, length))
}

#[cold]
fn out_of_bounds(context: &Context, array: Ref, start: i32, length: i32) -> Ref {
    let end = i64::from(start) + i64::from(length);
    let message = match length {
        ..0 => format!("Length {length} is negative"),
        _ => format!("Array region {start}..{end} out of bounds for length {}", array.length()),
    };
    exception(context, "java/lang/ArrayIndexOutOfBoundsException", message)
}

/// Memory for C code to use until it releases it.
pub(super) fn lend(env: &Env, context: &Context, size: usize, is_copy: Option<&mut u8>) -> Completion<*mut u8> {
    is_copy.into_iter().for_each(|flag| *flag = 1);
    // SAFETY: any size can be asked for.
    let buffer = if env.is_checked { check::lend(size) } else { unsafe { libc::malloc(size.max(1)) }.cast() };
    if buffer.is_null() { Err(context.plain_fault(cezve_layout::Fault::OutOfMemory)) } else { Ok(buffer) }
}

pub(super) fn take_back(env: &Env, buffer: *mut u8) {
    // SAFETY: it comes from `lend`.
    if env.is_checked { check::take_back(buffer) } else { unsafe { libc::free(buffer.cast()) } }
}

fn lend_copy(env: &Env, context: &Context, array: Ref, is_copy: Option<&mut u8>) -> Completion<*mut u8> {
    let elements = contents(array);
    let buffer = lend(env, context, elements.len(), is_copy)?;
    // SAFETY: the buffer has this size.
    unsafe { buffer.copy_from_nonoverlapping(elements.cast(), elements.len()) };
    Ok(buffer)
}

fn release_copy(env: &Env, array: Ref, buffer: *mut u8, mode: i32) {
    let elements = contents(array);
    if env.is_checked {
        check::buffer(buffer, Some(elements.len()));
    }
    if mode != jni_sys::JNI_ABORT {
        // SAFETY: the buffer is a copy of this array.
        unsafe { buffer.copy_to_nonoverlapping(elements.cast(), elements.len()) };
    }
    if mode != jni_sys::JNI_COMMIT {
        take_back(env, buffer);
    }
}

/// The address and the capacity of a direct buffer.
fn direct_buffer(buffer: Handle) -> Option<(usize, i32)> {
    static LAYOUT: std::sync::OnceLock<(&cezve_layout::Type, [u32; 2])> = std::sync::OnceLock::new();
    let (direct, [address, capacity]) = *LAYOUT.get_or_init(|| {
        let offsets = ["address", "capacity"].map(|name| linker().required_offset("java/nio/Buffer", name));
        (linker().required_class("sun/nio/ch/DirectBuffer").ty, offsets)
    });
    let buffer = buffer.get().filter(|buffer| types::is_subtype(buffer.ty(), direct))?;
    Some((buffer.get(address), buffer.get(capacity)))
}

functions! {
    const ANY;

    leaf fn GetArrayLength(env, _, array: Handle) -> i32 {
        array_of(env, array, None).length()
    }

    enter fn NewObjectArray(env, context, length: i32, class: Handle, initial: Handle) -> Handle {
        let (component, initial) = (class.class(), initial.get());
        component.element().initialise(context)?;
        let array = heap::new_array(context, types::array_of(component.ty), length)?;
        if initial.is_some() {
            (0..length).try_for_each(|index| store(context, array, index, initial))?;
        }
        Ok(env.local(array))
    }

    enter fn GetObjectArrayElement(env, context, array: Handle, index: i32) -> Handle {
        let array = array_of(env, array, Some(Kind::Reference));
        Ok(env.local(array.get_ref(slot(context, array, index)?)))
    }

    enter fn SetObjectArrayElement(env, context, array: Handle, index: i32, value: Handle) {
        store(context, array_of(env, array, Some(Kind::Reference)), index, value.get())
    }

    leaf fn GetPrimitiveArrayCritical(env, context, array: Handle, is_copy: Option<&mut u8>) -> *mut u8 {
        let array = array_of(env, array, None);
        env.critical.with(|pinned| pinned.push(array.address()));
        if env.is_checked {
            check::primitive_array(array);
            return lend_copy(env, context, array, is_copy).unwrap_or_default();
        }
        is_copy.into_iter().for_each(|flag| *flag = 0);
        array.pointer(ELEMENTS_OFFSET)
    }

    leaf fn ReleasePrimitiveArrayCritical(env, _, array: Handle, elements: *mut u8, mode: i32) {
        let array = array_of(env, array, None);
        if env.is_checked {
            release_copy(env, array, elements, mode);
            if mode == jni_sys::JNI_COMMIT {
                return;
            }
        }
        env.unpin(array);
    }

    enter fn NewDirectByteBuffer(env, context, address: u64, capacity: u64) -> Handle {
        Ok(env.local(call_java::<Ref>(context, "newDirectBuffer", &[address, capacity])?))
    }

    enter fn GetDirectBufferAddress(env, _, buffer: Handle) -> usize {
        Ok(direct_buffer(buffer).map_or(0, |(address, _)| address))
    }

    enter fn GetDirectBufferCapacity(env, _, buffer: Handle) -> i64 {
        Ok(direct_buffer(buffer).map_or(-1, |(_, capacity)| capacity.into()))
    }
}

impl Env {
    #[inline(always)]
    pub(super) fn unpin(&self, object: Ref) {
        self.critical.with(|pinned| {
            if let Some(index) = pinned.iter().rposition(|address| *address == object.address()) {
                pinned.swap_remove(index);
            }
        });
    }
}

macro_rules! primitive_arrays {
    ($($module:ident: $type:ty, $kind:ident, $new:ident, $get:ident, $release:ident, $read:ident, $write:ident;)*) => {
        $(mod $module {
            use super::*;

            const KIND: Option<Kind> = Some(Kind::$kind);

            functions! {
                pub const ALL;

                enter fn $new(env, context, length: i32) -> Handle {
                    Ok(env.local(heap::new_array(context, types::array_of(linker().primitive(KIND).ty), length)?))
                }

                enter fn $get(env, context, array: Handle, is_copy: Option<&mut u8>) -> *mut u8 {
                    lend_copy(env, context, array_of(env, array, KIND), is_copy)
                }

                leaf fn $release(env, _, array: Handle, elements: *mut u8, mode: i32) {
                    release_copy(env, array_of(env, array, KIND), elements, mode)
                }

                enter fn $read(env, context, array: Handle, start: i32, length: i32, buffer: *mut $type) {
                    let array = array_of(env, array, KIND);
                    let range = region(context, array, start, length)?;
                    if !range.is_empty() {
                        // SAFETY: the range is inside the array, and the buffer is as large.
                        unsafe { buffer.copy_from(array.elements::<$type>().cast::<$type>().add(range.start), range.len()) };
                    }
                    Ok(())
                }

                enter fn $write(env, context, array: Handle, start: i32, length: i32, buffer: *const $type) {
                    let array = array_of(env, array, KIND);
                    let range = region(context, array, start, length)?;
                    if !range.is_empty() {
                        // SAFETY: the range is inside the array, and the buffer is as large.
                        unsafe { buffer.copy_to(array.elements::<$type>().cast::<$type>().add(range.start), range.len()) };
                    }
                    Ok(())
                }
            }
        })*

        pub(super) const ALL: &[&[Entry]] = &[ANY, $($module::ALL),*];
    };
}

primitive_arrays! {
    booleans: u8, Boolean, NewBooleanArray, GetBooleanArrayElements, ReleaseBooleanArrayElements, GetBooleanArrayRegion,
        SetBooleanArrayRegion;
    bytes: i8, Byte, NewByteArray, GetByteArrayElements, ReleaseByteArrayElements, GetByteArrayRegion,
        SetByteArrayRegion;
    chars: u16, Char, NewCharArray, GetCharArrayElements, ReleaseCharArrayElements, GetCharArrayRegion,
        SetCharArrayRegion;
    shorts: i16, Short, NewShortArray, GetShortArrayElements, ReleaseShortArrayElements, GetShortArrayRegion,
        SetShortArrayRegion;
    ints: i32, Int, NewIntArray, GetIntArrayElements, ReleaseIntArrayElements, GetIntArrayRegion,
        SetIntArrayRegion;
    longs: i64, Long, NewLongArray, GetLongArrayElements, ReleaseLongArrayElements, GetLongArrayRegion,
        SetLongArrayRegion;
    floats: f32, Float, NewFloatArray, GetFloatArrayElements, ReleaseFloatArrayElements, GetFloatArrayRegion,
        SetFloatArrayRegion;
    doubles: f64, Double, NewDoubleArray, GetDoubleArrayElements, ReleaseDoubleArrayElements, GetDoubleArrayRegion,
        SetDoubleArrayRegion;
}
