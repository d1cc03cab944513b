//! The trace that copies. Its stack holds slots, so objects end up in the order of a depth-first walk.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use cezve_layout::object::STATUS_OFFSET;
use cezve_layout::{Kind, Shape, Type, TypeId};

use super::barrier;
use super::space::{Space, Use};
use super::trace::{Goal, STEPS, Tracer};
use super::walk::{self, SLOT, Slot, object_at};
use super::work::Work;
use crate::object::array_size;
use crate::status::BARRIER;
use crate::{Ref, arch, types};

/// Set in a header that has been replaced by the object's new address. Type ids are even.
const FORWARDED: u64 = 1;
/// The barrier bit in a header. An object in young pages has it if it survives where it is.
const OLD: u64 = (BARRIER as u64) << (8 * STATUS_OFFSET);
const READ_AHEAD: usize = 2048;

#[inline(always)]
fn header<'a>(address: usize) -> &'a AtomicU64 {
    // SAFETY: it is the first word of an object, and Java is stopped.
    unsafe { AtomicU64::from_ptr(std::ptr::with_exposed_provenance_mut(address)) }
}

impl Tracer {
    /// The bits of a header that say that its object has been dealt with.
    #[inline(always)]
    fn settled(&self) -> u64 {
        if self.goal == Goal::Promote { FORWARDED | OLD } else { FORWARDED }
    }

    pub(super) fn evacuated(&self, address: usize) -> Option<usize> {
        if !self.space.use_of(address).is_young() {
            return Some(address);
        }
        let word = header(address).load(Ordering::Acquire);
        (word & self.settled() != 0).then(|| destination(address, word))
    }

    pub(super) fn promote_in_place(&mut self, object: Ref) {
        let is_new = object.status().load(Ordering::Relaxed) & BARRIER == 0;
        if is_new && object.status().fetch_or(BARRIER, Ordering::Relaxed) & BARRIER == 0 {
            self.stack.push(Work::new(object, Work::REACHED));
        }
    }

    #[inline(never)]
    pub(super) fn evacuate_some(&mut self) {
        let (space, settled) = (self.space, self.settled());
        for _ in 0..STEPS {
            match self.stack.pop() {
                Some(Work { start, end: Work::SLOT }) => self.evacuate(&space, Slot(start), settled),
                Some(work) => self.take_up(work),
                None => return,
            }
        }
    }

    #[inline(never)]
    pub(super) fn take_up(&mut self, Work { start, end }: Work) {
        let space = self.space;
        if end > Work::SLOT {
            return self.queue_slots(&space, start..end);
        }
        let object = object_at(start);
        if end != Work::REACHED {
            barrier::rearm(object);
        }
        if end != Work::COUNTED {
            self.queue_references(&space, object, object.ty());
        }
    }

    /// Has the slot updated at once.
    pub(super) fn evacuate_root(&mut self, slot: Slot) {
        let space = self.space;
        self.evacuate(&space, slot, self.settled());
    }

    #[inline(always)]
    fn evacuate(&mut self, space: &Space, slot: Slot, settled: u64) {
        let address = slot.get();
        match space.use_of(address) {
            Use::Young => {}
            Use::YoungLarge => return self.promote_in_place(object_at(address)),
            _ => return,
        }
        let word = header(address).load(Ordering::Acquire);
        if word & settled != 0 {
            return slot.set(destination(address, word));
        }
        // What was allocated a little later is likely to be reached soon.
        arch::prefetch(address + READ_AHEAD);
        let ty = types::get(TypeId(word as u32));
        let is_array = ty.shape == Shape::Array;
        let size = if is_array { array_size(ty, object_at(address).length()) } else { ty.size as usize };
        let copy = self.holes.allocate(size);
        copy_body(address, copy, size);
        header(copy).store(word | OLD, Ordering::Relaxed);
        let forward = copy as u64 | FORWARDED;
        if !self.is_shared {
            header(address).store(forward, Ordering::Relaxed);
        } else if let Err(won) = header(address).compare_exchange(word, forward, Ordering::AcqRel, Ordering::Acquire) {
            self.holes.undo(copy, size);
            return slot.set(destination(address, won));
        }
        slot.set(copy);
        self.elders += if address < self.elders_end { size } else { 0 };
        self.queue_references(space, object_at(copy), ty);
    }

    #[inline(always)]
    fn queue_references(&mut self, space: &Space, object: Ref, ty: &Type) {
        if ty.shape == Shape::Array {
            if ty.kind == Kind::Reference {
                self.queue_slots(space, walk::elements(object));
            }
            return;
        }
        for slot in walk::near_fields(object, ty) {
            self.queue(space, slot);
        }
        if walk::is_unusual(ty) {
            self.scan_unusual(object, ty);
        }
    }

    #[inline(never)]
    fn queue_slots(&mut self, space: &Space, slots: Range<usize>) {
        for slot in self.first_chunk(slots).step_by(SLOT).rev() {
            self.queue(space, Slot(slot));
        }
    }

    #[inline(always)]
    pub(super) fn queue(&mut self, space: &Space, slot: Slot) {
        let address = slot.get();
        if space.use_of(address).is_young() {
            arch::prefetch(address);
            self.stack.push(Work { start: slot.0, end: Work::SLOT });
        }
    }
}

#[inline(always)]
fn destination(address: usize, settled_header: u64) -> usize {
    if settled_header & FORWARDED != 0 { (settled_header - FORWARDED) as usize } else { address }
}

/// Copies an object, though perhaps not its header. Two overlapping moves cover most objects without a loop.
#[inline(always)]
fn copy_body(from: usize, to: usize, size: usize) {
    #[inline(always)]
    fn copy(from: usize, to: usize, length: usize) {
        let (source, target) =
            (std::ptr::with_exposed_provenance::<u8>(from), std::ptr::with_exposed_provenance_mut(to));
        // SAFETY: the bytes lie within the object and within the room that was allocated for it.
        unsafe { std::ptr::copy_nonoverlapping(source, target, length) };
    }
    let copy_ends = |length: usize| {
        copy(from, to, length);
        copy(from + size - length, to + size - length, length);
    };
    match size {
        ..16 => {}
        16..=32 => copy_ends(16),
        33..=64 => copy_ends(32),
        _ => copy(from, to, size),
    }
}
