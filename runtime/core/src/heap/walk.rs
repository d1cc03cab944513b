//! Finding the objects in a stretch of memory, and the references in an object.

use std::ops::Range;

use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_layout::{Kind, Shape, Type, TypeId};

use super::large;
use super::space::{BLOCK, PAGE, Space, Use};
use crate::{Ref, Word};

pub(super) const SLOT: usize = REFERENCE_SIZE as usize;

/// The address of a word that holds a reference.
#[derive(Clone, Copy)]
pub(super) struct Slot(pub usize);

impl Slot {
    #[inline(always)]
    pub fn get(self) -> usize {
        // SAFETY: slots are made for the fields of objects and for roots. Racing collectors write the same value.
        unsafe { std::ptr::with_exposed_provenance::<usize>(self.0).read_volatile() }
    }

    #[inline(always)]
    pub fn set(self, address: usize) {
        // SAFETY: as above.
        unsafe { std::ptr::with_exposed_provenance_mut::<usize>(self.0).write_volatile(address) }
    }
}

/// For an address that the collector's own tables or a slot show to be that of an object.
#[inline(always)]
pub(super) fn object_at(address: usize) -> Ref {
    // SAFETY: see above.
    unsafe { Ref::from_word(address as u64) }
}

/// The objects that lie end to end from the start of the range, up to its end or to zeroed memory.
pub(super) fn packed(range: Range<usize>) -> impl Iterator<Item = Ref> {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let object = (next < range.end).then(|| object_at(next)).filter(|object| object.type_id() != TypeId::NONE)?;
        next += object.size();
        Some(object)
    })
}

pub(super) fn old_block(space: &Space, block: usize) -> impl Iterator<Item = Ref> {
    let (live, mut next) = (space.live, block);
    std::iter::from_fn(move || {
        let object =
            Some(live.find(next..block + BLOCK, true)).filter(|start| *start < block + BLOCK).map(object_at)?;
        next = object.address() + object.size();
        Some(object)
    })
}

/// The start of each old block and old large object, with which it is.
pub(super) fn old_pages(space: &Space, extent: Range<usize>) -> impl Iterator<Item = (usize, Use)> {
    let mut next = extent.start;
    std::iter::from_fn(move || {
        while next < extent.end {
            let (start, purpose) = (next, space.use_of(next));
            next += if purpose == Use::Old { BLOCK } else { PAGE };
            if matches!(purpose, Use::Old | Use::OldLarge) {
                return Some((start, purpose));
            }
        }
        None
    })
}

pub(super) fn old_objects(space: &Space, extent: Range<usize>, visit: &mut dyn FnMut(Ref)) {
    for (start, purpose) in old_pages(space, extent) {
        if purpose == Use::Old { old_block(space, start).for_each(&mut *visit) } else { visit(large::object_in(start)) }
    }
}

/// The fields in the reference map of an instance, the last first, so that the first ends up on top of a stack.
#[inline(always)]
pub(super) fn near_fields(object: Ref, ty: &Type) -> impl Iterator<Item = Slot> + use<> {
    let mut map = ty.reference_map;
    std::iter::from_fn(move || {
        let index = map.checked_ilog2()?;
        map ^= 1 << index;
        Some(Slot(object.address() + index as usize * SLOT))
    })
}

pub(super) fn far_fields(object: Ref, ty: &Type) -> impl Iterator<Item = Slot> + use<> {
    ty.far_references.get().iter().map(move |offset| Slot(object.address() + *offset as usize))
}

/// Whether an instance has far fields or a referent.
#[inline(always)]
pub(super) fn is_unusual(ty: &Type) -> bool {
    ty.shape != Shape::Instance || !ty.far_references.get().is_empty()
}

/// The addresses of the elements of an array of references.
#[inline(always)]
pub(super) fn elements(array: Ref) -> Range<usize> {
    let start = array.address() + ELEMENTS_OFFSET as usize;
    start..start + array.length() as usize * SLOT
}

#[inline]
pub(super) fn referent(reference: Ref) -> Slot {
    Slot(reference.address() + crate::program::known().reference_referent as usize)
}

/// Every reference in an object, weak or not.
pub(super) fn for_each_slot(object: Ref, visit: &mut dyn FnMut(Slot)) {
    let ty = object.ty();
    if ty.shape != Shape::Array {
        let referent = (ty.shape != Shape::Instance).then(|| referent(object));
        near_fields(object, ty).chain(far_fields(object, ty)).chain(referent).for_each(visit);
    } else if ty.kind == Kind::Reference {
        elements(object).step_by(SLOT).map(Slot).for_each(visit);
    }
}
