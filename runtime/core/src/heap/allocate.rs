//! Finding zeroed memory for an object when the thread's buffer has none.

use std::cell::UnsafeCell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use cezve_layout::Fault;

use super::collect::{self, Cause, heap};
use super::holes::Holes;
use super::space::{self, BLOCK, Grant, MAX_SMALL_OBJECT, Use};
use super::work::Work;
use super::{Global, large, policy, roots};
use crate::{Completion, Context, Ref, options};

/// How far the errors that report a full heap may take it past its limit.
const OVERDRAFT: usize = 4 << 20;
/// An object of this size makes the heap give back as much of its free memory as it could not use.
const HUGE_OBJECT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Contents {
    /// The end of the allocation buffer. Under stress the context's limit is lower.
    end: usize,
    /// What the write barrier has noted since the last collection.
    pub remembered: Vec<Work>,
    /// Where objects go if none may move.
    holes: Holes,
    /// Allocation ignores the heap's limit.
    is_overdrawn: bool,
}

/// The collector's part of a platform thread, which it lends to the virtual threads that it carries.
#[derive(Default)]
pub(crate) struct Buffers(UnsafeCell<Contents>);

impl Buffers {
    #[inline(always)]
    pub(super) fn with<T>(&self, act: impl FnOnce(&mut Contents) -> T) -> T {
        // SAFETY: only the owning thread comes here, or the collector while it is stopped, and `act` does not come again.
        act(unsafe { &mut *self.0.get() })
    }
}

#[inline(always)]
pub(super) fn allocate(context: &Context, size: usize) -> Completion<usize> {
    let start = context.head.cursor.get();
    if size <= MAX_SMALL_OBJECT && start + size <= context.head.limit.get() {
        context.head.cursor.set(start + size);
        return Ok(start);
    }
    allocate_slowly(context, size)
}

#[inline(never)]
fn allocate_slowly(context: &Context, size: usize) -> Completion<usize> {
    if crate::world::is_building() {
        return Ok(super::immortal::allocate(size));
    }
    static ALLOCATIONS: AtomicUsize = AtomicUsize::new(1);
    let stress = options::get().stress;
    if stress.is_some_and(|every| ALLOCATIONS.fetch_add(1, Ordering::Relaxed).is_multiple_of(every)) {
        collect::collect(context, Cause::Stress);
    }
    let mut is_entitled = context.carrier().buffers.with(|buffers| buffers.is_overdrawn);
    let address = loop {
        let found = if size > MAX_SMALL_OBJECT { large(size, is_entitled) } else { small(context, size, is_entitled) };
        match found {
            Some(address) => break address,
            None if is_entitled => return Err(out_of_memory(context)),
            None => match collect::collect(context, Cause::Allocation(size)) {
                Some(false) => return Err(out_of_memory(context)),
                outcome => is_entitled = outcome.is_some(),
            },
        }
    };
    if stress.is_some() {
        context.head.limit.set(0);
    }
    Ok(address)
}

/// Takes young pages, unless it is time for a collection.
fn take_young(size: usize, is_entitled: bool, take: impl FnOnce(&mut space::Pages) -> Option<Grant>) -> Option<usize> {
    let mut heap = heap();
    let nursery = heap.policy.nursery.min(options::get().max_heap.map_or(usize::MAX, |limit| limit / 2));
    if !is_entitled && heap.allocated + size > nursery {
        return None;
    }
    let mut pages = space::pages();
    let resident = pages.resident;
    let Grant { start, dirty_end } = take(&mut pages)?;
    if size >= HUGE_OBJECT {
        let kept = resident.max(pages.used + nursery);
        pages.shrink_to(kept);
    }
    drop(pages);
    heap.allocated += size;
    heap.young.push(start);
    heap.resumed.get_or_insert_with(Instant::now);
    drop(heap);
    space::zero(start..dirty_end.min(start + size));
    Some(start)
}

fn large(size: usize, is_entitled: bool) -> Option<usize> {
    let purpose = if roots::foreign().is_some() { Use::OldLarge } else { Use::YoungLarge };
    let size = large::footprint(size);
    take_young(size, is_entitled, |pages| pages.take_large(size, purpose)).map(large::address_in)
}

fn small(context: &Context, size: usize, is_entitled: bool) -> Option<usize> {
    context.carrier().buffers.with(|buffers| {
        let mut start = context.head.cursor.get();
        if start + size > buffers.end {
            if roots::foreign().is_some() {
                return unmoving(context, buffers, size, is_entitled);
            }
            start = take_young(BLOCK, is_entitled, |pages| pages.take_block(Use::Young))?;
            buffers.end = start + BLOCK;
        }
        context.head.cursor.set(start + size);
        context.head.limit.set(buffers.end);
        Some(start)
    })
}

/// Makes a hole of the old generation the thread's buffer.
#[cold]
fn unmoving(context: &Context, buffers: &mut Contents, size: usize, is_entitled: bool) -> Option<usize> {
    let holes = &mut buffers.holes;
    if holes.filled >= BLOCK / 4 {
        let mut heap = heap();
        heap.allocated += std::mem::take(&mut holes.filled);
        if !is_entitled && heap.allocated > heap.policy.nursery {
            return None;
        }
    }
    (holes.zeroes, holes.current.cursor) = (true, context.head.cursor.get());
    let address = holes.allocate(size);
    buffers.end = holes.current.end;
    context.head.cursor.set(holes.current.cursor);
    context.head.limit.set(buffers.end);
    Some(address)
}

/// Takes a stopped thread's buffer away, and says how many bytes that has added to the old generation.
pub(super) fn retire_buffer(carrier: &Context) -> usize {
    let head = &carrier.mounted().head;
    let (cursor, _) = (head.cursor.take(), head.limit.take());
    carrier.buffers.with(|buffers| {
        buffers.end = 0;
        if buffers.holes.zeroes {
            buffers.holes.current.cursor = cursor;
        }
        buffers.holes.finish()
    })
}

#[cold]
fn out_of_memory(context: &Context) -> Ref {
    /// For a program that keeps all its errors.
    static FIRST: OnceLock<Global> = OnceLock::new();
    let is_exhausted = heap().used() > policy::limit() + OVERDRAFT;
    if let Some(error) = FIRST.get().and_then(Global::get).filter(|_| is_exhausted) {
        return error;
    }
    assert!(!context.carrier().buffers.with(|buffers| buffers.is_overdrawn), "the heap has no address space left");
    let error = overdrawn(context, || context.plain_fault(Fault::OutOfMemory));
    FIRST.get_or_init(|| Global::new(error));
    error
}

/// Runs Java code that allocates little, and must not fail for want of memory.
pub(crate) fn overdrawn<T>(context: &Context, body: impl FnOnce() -> T) -> T {
    let set = |to| context.carrier().buffers.with(|buffers| buffers.is_overdrawn = to);
    set(true);
    let result = context.pinned(body);
    set(false);
    result
}
