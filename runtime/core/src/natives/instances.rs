//! `cezve.runtime.Instances`.

use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_layout::{Kind, Shape, TypeFlags};

use crate::{Context, Ref, heap, natives, strings, types};

natives! {
    pub const NATIVES for Instances;

    #[Nothing]
    fn classOf(_, object: Ref) -> Ref {
        Ok(types::mirror(object.ty()))
    }

    #[Nothing]
    fn identityHash(context, object: Ref) -> i32 {
        Ok(object.identity_hash(context))
    }

    #[Nothing]
    fn copy(context, object: Ref) -> Option<Ref> {
        object.ty().flags.contains(TypeFlags::CLONEABLE).then(|| heap::clone(context, object)).transpose()
    }

    #[Nothing]
    fn intern(_, string: Ref) -> Ref {
        Ok(strings::intern(string))
    }

    #[Nothing]
    fn newArray(context, component: Ref, length: i32) -> Ref {
        heap::new_array(context, types::array_of(types::of_mirror(component)), length)
    }

    #[Nothing]
    fn length(_, object: Ref) -> i32 {
        Ok(if object.ty().shape == Shape::Array { object.length() } else { -1 })
    }

    // Any class can be instantiated this way, which only an open executable is ready for.
    #[Linker]
    fn allocate(context, mirror: Ref) -> Ref {
        let ty = types::of_mirror(mirror);
        types::initialise(context, ty)?;
        heap::new_object(context, ty)
    }

    #[Arrays]
    fn copyElements(context, from: Option<Ref>, start: i32, to: Option<Ref>, place: i32, count: i32) -> bool {
        Ok(from.zip(to).is_some_and(|(from, to)| copy_elements(context, from, start, to, place, count)))
    }

    #[Arrays]
    fn copyBytes(_, from: Ref, start: i32, to: Ref, place: i32, count: i32) {
        // SAFETY: the library has checked both ranges.
        unsafe { move_bytes(element(from, start, 1), element(to, place, 1), count as usize) };
        Ok(())
    }
}

/// `memmove`, without the call for the short copies that strings are built from. Aligned words are never torn.
///
/// # Safety
/// Both ranges are valid.
#[inline(always)]
unsafe fn move_bytes(from: *const u8, to: *mut u8, length: usize) {
    /// Copies the first and the last `T` of the range, which together cover it.
    #[inline(always)]
    unsafe fn move_ends<T>(from: *const u8, to: *mut u8, length: usize) {
        let last = length - size_of::<T>();
        // SAFETY: the range is valid, and holds a `T`.
        unsafe {
            let ends = [0, last].map(|offset| (offset, from.add(offset).cast::<T>().read_unaligned()));
            ends.into_iter().for_each(|(offset, end)| to.add(offset).cast::<T>().write_unaligned(end));
        }
    }
    // SAFETY: the caller's promise.
    unsafe {
        match length {
            0 => {}
            1 => move_ends::<u8>(from, to, length),
            2..4 => move_ends::<u16>(from, to, length),
            4..8 => move_ends::<u32>(from, to, length),
            8..=16 => move_ends::<u64>(from, to, length),
            17..=32 => move_ends::<u128>(from, to, length),
            _ => to.copy_from(from, length),
        }
    }
}

#[inline(always)]
fn element_offset(index: i32, size: u32) -> u64 {
    u64::from(ELEMENTS_OFFSET) + index as u64 * u64::from(size)
}

#[inline(always)]
fn element(array: Ref, index: i32, size: u32) -> *mut u8 {
    array.pointer(element_offset(index, size))
}

/// Copies as `System.arraycopy` does, or as much as it would, and says whether all went well.
#[inline(always)]
fn copy_elements(context: &Context, from: Ref, start: i32, to: Ref, place: i32, count: i32) -> bool {
    let (from_type, to_type) = (from.ty(), to.ty());
    let is_alike = from_type.shape == Shape::Array && to_type.shape == Shape::Array && from_type.kind == to_type.kind;
    if !is_alike || (start | place | count) < 0 || count > from.length() - start || count > to.length() - place {
        return false;
    }
    if from_type.kind == Kind::Reference {
        return copy_references(context, from, start, to, place, count as usize);
    }
    let size = from_type.size;
    // SAFETY: both ranges are within their arrays, whose elements are alike.
    unsafe { move_bytes(element(from, start, size), element(to, place, size), count as usize * size as usize) };
    true
}

#[inline(never)]
fn copy_references(context: &Context, from: Ref, start: i32, to: Ref, place: i32, count: usize) -> bool {
    if !types::is_subtype(from.ty(), to.ty()) {
        return copy_fitting(context, from, start, to, place, count);
    }
    let (target, length) = (element(to, place, REFERENCE_SIZE), count * REFERENCE_SIZE as usize);
    // SAFETY: the caller has checked both ranges.
    unsafe { move_bytes(element(from, start, REFERENCE_SIZE), target, length) };
    heap::write_barrier_range(context, to, target.addr(), length);
    true
}

/// Stops at the first element that does not fit. Each is read once, since another thread may change the source.
#[inline(never)]
fn copy_fitting(context: &Context, from: Ref, start: i32, to: Ref, place: i32, count: usize) -> bool {
    let component = types::get(to.ty().component);
    let offset = |first: i32, index: usize| element_offset(first + index as i32, REFERENCE_SIZE);
    (0..count).all(|index| {
        let value = from.get_ref(offset(start, index));
        let fits = value.is_none_or(|value| types::is_subtype(value.ty(), component));
        fits.then(|| to.set_ref(context, offset(place, index), value)).is_some()
    })
}
