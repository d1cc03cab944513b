//! When to collect, and how much memory to keep.
//!
//! The old generation is marked whenever it has grown by its *headroom*, a fraction of what was alive the last time.
//! The nursery and the headroom start small, and grow only once the pauses that this would have saved outweigh the
//! cost of touching more memory.

use std::time::Duration;

use super::space::{BLOCK, Space};
use crate::{machine, options};

const MEGABYTE: usize = 1 << 20;
const SMALL_LIMIT: usize = 126 * MEGABYTE;
const FIRST_NURSERY: usize = 4 * MEGABYTE;
/// What the nursery may grow to however little is alive.
const USUAL_NURSERY: usize = 32 * MEGABYTE;
/// While the live data and the nursery take less than this, the nursery grows without proof that it helps.
const SMALL_HEAP: usize = 64 * MEGABYTE;
const MIN_HEADROOM: usize = 16 * MEGABYTE;
/// Up to this size the old generation may double between two markings.
const DOUBLING_LIMIT: usize = 32 * MEGABYTE;
/// Up to this size the old generation may grow further, if marking it is slow.
const SMALL_OLD_GENERATION: usize = 128 * MEGABYTE;
/// For one nursery that was nearly all alive.
const TRUSTED_NURSERIES: u32 = 3;
/// A saving counts if it is more than this part of the time, and memory is given up below the second.
const GROW_SHARE: u32 = 80;
const SHRINK_SHARE: u32 = 1000;
/// About what the system takes to provide a megabyte.
const PRICE: Duration = Duration::from_micros(400);

/// How long a collection took, and how long the program ran since the last one of its kind.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub pause: Duration,
    pub running: Duration,
}

/// The bytes that outlived a nursery.
#[derive(Clone, Copy, Default)]
pub(super) struct Survivors {
    pub all: usize,
    /// Those that were allocated in its first half.
    pub elders: usize,
}

impl Survivors {
    /// Whether objects die as they wait. If not, a larger nursery would copy just as much.
    fn thin_out(self) -> bool {
        self.elders * 8 <= self.all * 3
    }
}

/// The pauses that more memory would have saved.
#[derive(Clone, Copy)]
struct Savings(Duration);

impl Savings {
    /// Adds a part of a pause, and says whether the sum now pays for this many bytes.
    fn pay_for(&mut self, bytes: usize, timing: Timing, part: u32) -> bool {
        let saved = timing.pause / part;
        self.0 += if saved * GROW_SHARE > timing.running { saved } else { Duration::ZERO };
        let pays = self.0 > PRICE * (bytes / MEGABYTE) as u32;
        self.0 = if pays { Duration::ZERO } else { self.0 };
        pays
    }
}

/// The most that the heap may hold, in bytes. As on the JVM, the default is a quarter of the memory, or up to half of
/// very little.
pub fn limit() -> usize {
    let default = || (machine::memory() / 4).max((machine::memory() / 2).min(SMALL_LIMIT));
    options::get().max_heap.unwrap_or_else(default).max(2 * MEGABYTE).min(Space::get().capacity())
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
    /// The headroom that slow marking has earned.
    earned_headroom: usize,
    /// How many more nurseries are taken to be alive as a whole.
    trusted_nurseries: u32,
    nursery_savings: Savings,
    headroom_savings: Savings,
}

impl Policy {
    pub const fn new() -> Policy {
        Policy {
            nursery: FIRST_NURSERY,
            live: 0,
            promoted: 0,
            marked_pages: 0,
            earned_headroom: 0,
            trusted_nurseries: 0,
            nursery_savings: Savings(Duration::ZERO),
            headroom_savings: Savings(Duration::ZERO),
        }
    }

    pub fn headroom(&self) -> usize {
        let earned = self.earned_headroom.min(SMALL_OLD_GENERATION.saturating_sub(self.live));
        let wanted = (self.live / 5 * 2).max(self.live.clamp(MIN_HEADROOM, DOUBLING_LIMIT)).max(earned);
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

    /// Follows each evacuation that allocation has caused.
    pub fn resize_nursery(&mut self, timing: Timing, survivors: Survivors) {
        let old = self.live + self.promoted;
        let is_useful = |size: usize| survivors.thin_out() || size + self.live <= SMALL_HEAP;
        let part = if survivors.thin_out() { 2 } else { 6 };
        if is_useful(2 * self.nursery) && self.nursery_savings.pay_for(self.nursery, timing, part) {
            self.nursery *= 2;
        } else if !is_useful(self.nursery) || timing.pause * SHRINK_SHARE < timing.running {
            self.nursery -= self.nursery / 4;
        }
        // A large heap gets collections that are long enough to share out.
        let least = FIRST_NURSERY.max(self.live / 16);
        let most = USUAL_NURSERY.max(self.live / 4).max(machine::processors() * FIRST_NURSERY);
        self.nursery = self.nursery.clamp(least, most).min(limit().saturating_sub(old) / 2).max(8 * BLOCK);
    }

    /// A program that is building up its data gains nothing from having it copied.
    pub fn note_survival(&mut self, survived: usize, allocated: usize) {
        self.trusted_nurseries = if survived > allocated / 8 * 7 { TRUSTED_NURSERIES } else { 0 };
    }

    /// Says whether this nursery is taken to be alive as a whole, and counts it if so.
    pub fn trust_nursery(&mut self) -> bool {
        let is_trusted = self.trusted_nurseries > 0;
        self.trusted_nurseries -= u32::from(is_trusted);
        is_trusted
    }

    /// Follows each marking. It has no timing if the program asked for it.
    pub fn resize_headroom(&mut self, timing: Option<Timing>) {
        let headroom = self.headroom();
        match timing {
            Some(timing) if self.headroom_savings.pay_for(headroom, timing, 2) => self.earned_headroom = 2 * headroom,
            Some(timing) if timing.pause * SHRINK_SHARE >= timing.running => {}
            _ => self.earned_headroom /= 2,
        }
    }
}

/// With less than this left, a program would do little but collect.
fn margin() -> usize {
    limit() / 50
}
