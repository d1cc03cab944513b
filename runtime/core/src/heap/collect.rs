//! A collection, step by step. Each empties the nursery; some go on to mark the old generation, and a few to compact it.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::barrier::WRITTEN_IMMORTALS;
use super::policy::{self, Policy, Timing};
use super::roots::{self, Pins};
use super::space::{self, BLOCK, PAGE, Space, Use};
use super::trace::{Goal, Tracer};
use super::{immortal, large, references, tenants, verify, walk};
use crate::{Context, arch, lock, options, safepoint};

/// A block with less room than this is not worth searching for holes.
const MIN_FREE: usize = BLOCK / 16;
/// Compaction empties the sparsest blocks, to a precision of this many bytes, and none that is nearly full.
const GRADE: usize = BLOCK / 16;
const SPARSE_GRADES: usize = 12;
/// Under stress, one collection in so many promotes the whole nursery.
const STRESS_KEEPING_ALL: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// There is no room for this many bytes.
    Allocation(usize),
    Request,
    Stress,
}

pub(super) struct Heap {
    pub policy: Policy,
    /// The young blocks and large objects.
    pub young: Vec<usize>,
    /// The bytes handed out since the last collection.
    pub allocated: usize,
    pub collections: usize,
    pub paused: Duration,
    /// When the last collection ended.
    pub resumed: Option<Instant>,
    last_marked: Option<Instant>,
}

pub(super) fn heap() -> MutexGuard<'static, Heap> {
    static HEAP: Mutex<Heap> = Mutex::new(Heap {
        policy: Policy::new(),
        young: Vec::new(),
        allocated: 0,
        collections: 0,
        paused: Duration::ZERO,
        resumed: None,
        last_marked: None,
    });
    lock(&HEAP)
}

/// Says whether there is room for the allocation, or nothing if another thread has stopped Java first.
pub(super) fn collect(context: &Context, cause: Cause) -> Option<bool> {
    let has_room = safepoint::try_stop_others(context, || heap().collect(cause))?;
    references::hand_over();
    arch::wipe_dead_stack();
    Some(has_room)
}

impl Heap {
    pub fn used(&self) -> usize {
        self.policy.live + self.policy.promoted + self.allocated
    }

    fn collect(&mut self, cause: Cause) -> bool {
        let (started, before) = (Instant::now(), self.used());
        let request = if let Cause::Allocation(size) = cause { size } else { 0 };
        let is_shared_with_c = roots::foreign().is_some();
        let keeps_all = match cause {
            Cause::Allocation(_) => self.policy.trust_nursery(),
            Cause::Request => false,
            Cause::Stress => self.collections.is_multiple_of(STRESS_KEEPING_ALL),
        };
        let allocated = self.allocated;
        let survivors = if keeps_all && !is_shared_with_c {
            self.promote_all();
            None
        } else {
            Some(self.promote())
        };
        let (promoted, pages) = (Instant::now(), space::pages().used);

        // Under stress, marking and verifying take about as long as all the collections in between.
        let is_stressed = options::get().stress.is_some_and(|allocations| {
            self.collections.is_multiple_of(2 + (pages + immortal::size()) / allocations.saturating_mul(1024))
        });
        let is_full =
            is_stressed || is_shared_with_c || cause == Cause::Request || self.policy.wants_marking(pages, request);
        let mut kind = "young";
        if is_full {
            kind = self.collect_old(self.policy.clears_soft(), is_stressed, request);
            if !self.policy.has_room_for(request) && request < policy::limit() {
                kind = self.collect_old(true, is_stressed, request);
            }
            let now = Instant::now();
            let previous = self.last_marked.replace(now).filter(|_| cause != Cause::Request);
            self.policy.resize_headroom(previous.map(|last| Timing { pause: now - promoted, running: started - last }));
        }
        if is_shared_with_c {
            self.policy.allocate_in_headroom();
        } else if let Some(survivors) = survivors.filter(|_| cause != Cause::Request) {
            let running = started - self.resumed.unwrap_or(started);
            self.policy.resize_nursery(Timing { pause: promoted - started, running }, survivors);
            self.policy.note_survival(survivors.all, allocated);
        }
        let mut pages = space::pages();
        if is_full {
            // A little more is kept than is needed, so that a steady program does not fault the same pages in again.
            pages.shrink_to(self.policy.worth_keeping() / 8 * 9);
        }
        pages.rewind();

        let ended = Instant::now();
        (self.collections, self.paused, self.resumed) =
            (self.collections + 1, self.paused + (ended - started), Some(ended));
        if options::get().logs_collections {
            let (after, resident, micros) =
                (self.used() >> 10, pages.resident >> 10, (ended - started).as_micros() as u64);
            let (number, before, whole, part) = (self.collections, before >> 10, micros / 1000, micros % 1000);
            let line = format!("[gc] {number} {kind} {before}K->{after}K({resident}K) {whole}.{part:03}ms\n");
            crate::start::print_error(line.as_bytes());
        }
        self.policy.has_room_for(request)
    }

    fn collect_old(&mut self, clears_soft: bool, is_stressed: bool, request: usize) -> &'static str {
        let can_move = roots::foreign().is_none();
        if is_stressed && can_move {
            verify::check_heap();
        }
        let pinned_blocks = mark(clears_soft);
        let (live, sparse) = sweep();
        let compacts = can_move && (is_stressed || self.policy.wants_compaction(live, space::pages().used, request));
        if compacts {
            let most = if is_stressed { usize::MAX } else { self.policy.nursery.max(live / 4) };
            compact(&pinned_blocks, &sparse, most);
            if is_stressed {
                verify::check_heap();
            }
        }
        self.policy.marked(live, space::pages().used);
        if compacts { "compacting" } else { "full" }
    }
}

/// Leaves the live objects in the bitmap, and returns the blocks in which some may be pinned.
fn mark(clears_soft: bool) -> Vec<usize> {
    let (space, mut tracer, mut pins) = (Space::get(), Tracer::new(Goal::Mark { clears_soft }), Pins::find(Use::Old));
    let foreign = roots::foreign();
    if let Some(foreign) = foreign {
        (foreign.stop)(&mut |memory| pins.add_words(memory));
    }
    pins.resolve(&mut |object| tracer.pin(object));
    let extent = space::pages().extent();
    for (start, purpose) in walk::old_pages(space, extent) {
        if purpose == Use::Old && foreign.is_some() {
            roots::keep_starts(space, start);
        }
        space.live.clear(start..start + if purpose == Use::Old { BLOCK } else { PAGE });
    }
    match foreign {
        Some(_) => immortal::for_each(&mut |object| tracer.scan_root(object)),
        None => lock(&WRITTEN_IMMORTALS).iter().for_each(|object| tracer.scan_root(*object)),
    }
    references::complete(&mut tracer, false);
    tenants::unload_unreached();
    if let Some(foreign) = foreign {
        (foreign.resume)();
    }
    pins.blocks
}

/// Frees the pages in which nothing is marked. Returns the live bytes, and those in the blocks of each grade.
fn sweep() -> (usize, [usize; SPARSE_GRADES]) {
    let (space, mut pages) = (Space::get(), space::pages());
    let (mut live, mut sparse) = (0, [0; SPARSE_GRADES]);
    pages.with_holes.clear();
    for (start, purpose) in walk::old_pages(space, pages.extent()) {
        if purpose == Use::OldLarge {
            let object = large::object_in(start);
            let size = large::footprint(object.size());
            if space.live.get(object.address()) {
                live += size
            } else {
                pages.free(start, size)
            }
            space.live.clear(start..start + PAGE);
            continue;
        }
        let size = space.live.count(start..start + BLOCK);
        live += size;
        sparse.get_mut(size / GRADE).into_iter().for_each(|total| *total += size);
        if size == 0 {
            pages.free(start, BLOCK);
        } else if size <= BLOCK - MIN_FREE {
            pages.with_holes.push(start);
        }
    }
    pages.with_holes.reverse();
    pages.rewind();
    (live, sparse)
}

/// Moves up to `most` bytes out of the sparsest blocks, by calling them young and every other object a root.
fn compact(pinned_blocks: &[usize], sparse: &[usize; SPARSE_GRADES], mut most: usize) {
    let (space, extent) = (Space::get(), space::pages().extent());
    let mut last_grade = if most == usize::MAX { usize::MAX } else { SPARSE_GRADES - 1 };
    for (grade, &size) in sparse.iter().enumerate().take(SPARSE_GRADES - 1) {
        let Some(left) = most.checked_sub(size) else {
            last_grade = grade;
            break;
        };
        most = left;
    }

    pinned_blocks.iter().for_each(|&block| _ = space.hints.set(block..block + 1, false));
    let mut emptied = Vec::new();
    for (block, _) in walk::old_pages(space, extent.clone()).filter(|(_, purpose)| *purpose == Use::Old) {
        let size = space.live.count(block..block + BLOCK);
        let is_chosen = size / GRADE < last_grade || (size / GRADE == last_grade && size <= most);
        if is_chosen && !space.hints.get(block) {
            most -= if size / GRADE == last_grade { size } else { 0 };
            space.set_use(block..block + BLOCK, Use::Young);
            space.live.clear(block..block + BLOCK);
            emptied.push(block);
        }
    }
    pinned_blocks.iter().for_each(|&block| space.hints.clear(block..block + PAGE));
    space::pages().with_holes.retain(|block| space.use_of(*block) == Use::Old);

    let mut tracer = Tracer::new(Goal::Compact);
    lock(&WRITTEN_IMMORTALS).iter().for_each(|object| tracer.scan_root(*object));
    tenants::for_each_object(&mut |object| tracer.scan_root(object));
    walk::old_objects(space, extent, &mut |object| tracer.scan_root(object));
    references::complete(&mut tracer, false);
    tracer.finish();
    let mut pages = space::pages();
    emptied.into_iter().for_each(|block| pages.free(block, BLOCK));
}
