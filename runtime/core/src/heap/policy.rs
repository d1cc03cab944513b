//! When to collect, and how much memory to keep.
//!
//! The nursery starts small, and grows while collecting it takes a noticeable share of the time. The old generation is
//! marked whenever it has grown by its *headroom*, a fraction of what was alive the last time.

use std::time::Duration;

use super::space::{BLOCK, Space};
use crate::{machine, options};

const MEGABYTE: usize = 1 << 20;
const FIRST_NURSERY: usize = 4 * MEGABYTE;
/// What the nursery may grow to however little is alive.
const USUAL_NURSERY: usize = 32 * MEGABYTE;
const MIN_HEADROOM: usize = 16 * MEGABYTE;
/// Up to this size the old generation may double between two markings.
const DOUBLING_LIMIT: usize = 32 * MEGABYTE;
/// The nursery grows if more than this part of the time goes to collecting it, and shrinks below the second.
const GROW_SHARE: u32 = 40;
const SHRINK_SHARE: u32 = 1000;

/// The most that the heap may hold, in bytes. By default a quarter of the memory, as on the JVM.
pub fn limit() -> usize {
    options::get().max_heap.unwrap_or_else(|| machine::memory() / 4).max(2 * MEGABYTE).min(Space::get().capacity())
}

pub(super) struct Policy {
    /// How much may be allocated between two collections.
    pub nursery: usize,
    /// What the last marking found.
    pub live: usize,
    /// What has entered the old generation since.
    pub promoted: usize,
    /// The pages in use just after it.
    marked_pages: usize,
}

impl Policy {
    pub const fn new() -> Policy {
        Policy { nursery: FIRST_NURSERY, live: 0, promoted: 0, marked_pages: 0 }
    }

    pub fn headroom(&self) -> usize {
        let wanted = (self.live / 3).max(self.live.min(DOUBLING_LIMIT)).max(MIN_HEADROOM);
        wanted.max(options::get().initial_heap.unwrap_or(0).saturating_sub(self.live))
    }

    /// Whether a collection that leaves these pages in use must go on to the old generation.
    pub fn wants_marking(&self, pages: usize, request: usize) -> bool {
        let growth = self.promoted.max(pages.saturating_sub(self.marked_pages));
        let is_near_limit = |size: usize| size + request + margin() > limit();
        growth >= self.headroom()
            || is_near_limit(self.live + self.promoted)
            || (is_near_limit(pages) && pages + request > self.marked_pages + margin())
    }

    /// Whether the holes among the live objects are more than promotion will fill, given what marking has found.
    pub fn wants_compaction(&self, live: usize, pages: usize, request: usize) -> bool {
        let (holes, headroom) = (pages - live, Policy { live, ..*self }.headroom());
        let were_passed_over = self.marked_pages.saturating_sub(self.live) > headroom / 2
            && pages.saturating_sub(self.marked_pages) > headroom / 2;
        holes > headroom * 3 / 2 || were_passed_over || (holes > margin() && pages + request + margin() > limit())
    }

    /// Soft references give way once memory is short.
    pub fn clears_soft(&self) -> bool {
        self.live > limit() / 4 * 3
    }

    pub fn has_room_for(&self, request: usize) -> bool {
        self.live + self.promoted + request + margin() <= limit()
    }

    pub fn marked(&mut self, live: usize, pages: usize) {
        (self.live, self.promoted, self.marked_pages) = (live, 0, pages);
    }

    /// The memory that will be needed before the next marking.
    pub fn worth_keeping(&self) -> usize {
        (self.live + self.headroom() + self.nursery).min(limit())
    }

    /// Follows each collection of a heap that has no young generation.
    pub fn allocate_in_headroom(&mut self) {
        self.nursery = self.headroom().min(limit().saturating_sub(self.live)).max(8 * BLOCK);
    }

    /// Follows each collection, with the time that evacuation took and that which the program had before it.
    pub fn resize_nursery(&mut self, pause: Duration, running: Duration) {
        if pause * GROW_SHARE > running {
            self.nursery *= 2;
        } else if pause * SHRINK_SHARE < running {
            self.nursery -= self.nursery / 4;
        }
        let most = USUAL_NURSERY.max(self.live / 12).max(machine::processors() * 4 * MEGABYTE);
        let room = limit().saturating_sub(self.live + self.promoted) / 2;
        self.nursery = self.nursery.clamp(FIRST_NURSERY, most).min(room).max(8 * BLOCK);
    }
}

/// With less than this left, a program would do little but collect.
fn margin() -> usize {
    limit() / 50
}
