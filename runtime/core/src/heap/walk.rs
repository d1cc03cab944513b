//! Finding the objects in a stretch of memory, and the references in an object.

use std::ops::Range;

use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_layout::{Kind, Shape, Type, TypeId};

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
        if purpose == Use::Old { old_block(space, start).for_each(&mut *visit) } else { visit(object_at(start)) }
    }
}

/// Whether a collector has anything to do inside such an object.
#[inline(always)]
pub(super) fn has_references(ty: &Type) -> bool {
    match ty.shape {
        Shape::Instance => ty.reference_map != 0 || !ty.far_references.get().is_empty(),
        _ => ty.kind == Kind::Reference,
    }
}

/// The reference fields of an instance, apart from a referent.
#[inline(always)]
pub(super) fn fields(object: Ref, ty: &Type, mut visit: impl FnMut(Slot)) {
    let (mut map, mut far) = (ty.reference_map, ty.far_references.get().iter());
    loop {
        let offset = if map != 0 {
            let offset = map.trailing_zeros() as usize * SLOT;
            map &= map - 1;
            offset
        } else if let Some(offset) = far.next() {
            *offset as usize
        } else {
            return;
        };
        visit(Slot(object.address() + offset));
    }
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
