//! The write barrier, which remembers the old objects that may refer to young ones.
//!
//! An old object has its barrier bit until the first store into it, and gets it back from the next collection. A long
//! array keeps the bit, and has single stores remembered, until there have been so many that scanning it costs less.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use cezve_layout::Shape;
use cezve_layout::object::LENGTH_OFFSET;

use super::space::Space;
use super::walk::{SLOT, Slot};
use super::work::Work;
use crate::status::{BARRIER, ROOT};
use crate::{Context, Ref, lock, world};

const LONG_ARRAY: i32 = 128;
/// A call of the barrier costs about as much as scanning this many elements.
const CALL_COST: usize = 16;
/// The padding after an array's length holds what its stores have cost since the last collection.
const COST_OFFSET: u32 = LENGTH_OFFSET + 4;

/// The immortal objects that have ever been stored into. No other can refer to the heap.
pub(super) static WRITTEN_IMMORTALS: Mutex<Vec<Ref>> = Mutex::new(Vec::new());

/// Follows a store of a reference into the object, at the address `slot`.
#[inline(always)]
pub fn write_barrier(context: &Context, object: Ref, slot: usize) {
    write_barrier_range(context, object, slot, SLOT);
}

/// Follows stores of any references among these bytes of the object.
#[inline(always)]
pub fn write_barrier_range(context: &Context, object: Ref, start: usize, length: usize) {
    if object.status().load(Relaxed) & BARRIER != 0 {
        remember(context, object, start, length);
    }
}

fn remember(context: &Context, object: Ref, start: usize, length: usize) {
    if world::is_building() || length == 0 {
        return;
    }
    let (space, status) = (Space::get(), object.status());
    if !space.contains(object.address()) && status.load(Relaxed) & ROOT == 0 {
        add_root(object);
    }
    let push = |work| context.carrier().buffers.with(|buffers| buffers.remembered.push(work));
    if object.ty().shape == Shape::Array && object.length() > LONG_ARRAY {
        let (before, count) = (object.get::<u32>(COST_OFFSET) as usize, length / SLOT);
        let cost = before + CALL_COST + count;
        if cost < object.length() as usize {
            object.set(COST_OFFSET, cost as u32);
            if before == 0 {
                push(Work::new(object, Work::COUNTED));
            }
            if count > 1 || space.use_of(Slot(start).get()).is_young() {
                push(Work::slots(start..start + length));
            }
            return;
        }
    }
    if !context.is_alone() {
        status.fetch_and(!BARRIER, Relaxed);
    } else {
        status.store(status.load(Relaxed) & !BARRIER, Relaxed);
    }
    push(Work::new(object, Work::REMEMBERED));
}

#[cold]
fn add_root(object: Ref) {
    if object.status().fetch_or(ROOT, Relaxed) & ROOT == 0 {
        lock(&WRITTEN_IMMORTALS).push(object);
    }
}

/// Has the next store into a remembered object noticed again. Java is stopped.
#[inline]
pub(super) fn rearm(object: Ref) {
    object.status().store(object.status().load(Relaxed) | BARRIER, Relaxed);
    if object.ty().shape == Shape::Array {
        object.set(COST_OFFSET, 0u32);
    }
}
