//! The heap's address space, and what each of its pages is used for.
//!
//! Small objects lie in aligned *blocks* of pages. A large object has a run of pages to itself, and never moves.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use cezve_layout::Region;

use super::bitmap::Bitmap;
use crate::{lock, machine, options};

pub(super) const PAGE: usize = 4 << 10;
pub(super) const BLOCK: usize = 32 << 10;
pub(super) const MAX_SMALL_OBJECT: usize = 12 << 10;
const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Use {
    /// Free, zeroed, and not in memory.
    Fresh,
    Free,
    /// Part of a block that the next evacuation empties.
    Young,
    /// The first page of a large object that no collection has seen.
    YoungLarge,
    /// Part of a block whose objects are the runs of [`Space::live`].
    Old,
    OldLarge,
    /// A later page of a large object.
    Rest,
}

impl Use {
    #[inline(always)]
    pub fn is_young(self) -> bool {
        matches!(self, Use::Young | Use::YoungLarge)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Space {
    start: usize,
    size: usize,
    uses: &'static [AtomicU8],
    /// Set for every word of an old small object. Marking also sets it for the first word of a large one.
    pub live: Bitmap,
    /// The words that an ambiguous root points at, while roots are being found.
    pub hints: Bitmap,
}

static SPACE: OnceLock<Space> = OnceLock::new();

fn try_reserve(size: usize) -> Option<usize> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the mapping is new.
    let start = unsafe { libc::mmap(std::ptr::null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    (start != libc::MAP_FAILED).then(|| start.expose_provenance())
}

/// Zeroed address space, which takes memory only where it is touched.
pub fn reserve(size: usize) -> Region {
    let start = try_reserve(size).expect("the process has no address space left");
    Region { start, end: start + size }
}

/// Gives the memory of whole pages back to the system. They read as zero afterwards.
pub(crate) fn discard(range: Range<usize>) {
    advise(range, libc::MADV_DONTNEED);
}

pub(crate) fn advise(range: Range<usize>, advice: i32) {
    // SAFETY: callers name pages of their own, whose contents are either kept or no longer needed.
    unsafe { libc::madvise(std::ptr::with_exposed_provenance_mut(range.start), range.len(), advice) };
}

pub(super) fn zero(range: Range<usize>) {
    // SAFETY: callers have just been given this memory.
    unsafe { std::ptr::with_exposed_provenance_mut::<u8>(range.start).write_bytes(0, range.len()) };
}

impl Space {
    #[inline]
    pub fn get() -> &'static Space {
        SPACE.get_or_init(Space::new)
    }

    /// Much more than the limit, so that a large object still finds a gap, and a collection always has room to copy.
    fn new() -> Space {
        let limit = options::get().max_heap.unwrap_or_else(|| machine::physical_memory() / 4);
        let mut size = (limit.min(16 << 40) * 4 + (256 << 20)).next_multiple_of(HUGE_PAGE);
        let start = loop {
            match try_reserve(HUGE_PAGE + size + size / PAGE + 2 * Bitmap::size_for(size)) {
                Some(start) => break start.next_multiple_of(HUGE_PAGE),
                None if size > 4 * HUGE_PAGE => size = (size / 2).next_multiple_of(HUGE_PAGE),
                None => panic!("the process has no address space left"),
            }
        };
        let bitmap = |number| start + size + size / PAGE + number * Bitmap::size_for(size);
        // SAFETY: the three tables follow the heap in the zeroed mapping, which is never unmapped.
        unsafe {
            let uses = std::slice::from_raw_parts(std::ptr::with_exposed_provenance(start + size), size / PAGE);
            Space { start, size, uses, live: Bitmap::new(bitmap(0), start), hints: Bitmap::new(bitmap(1), start) }
        }
    }

    pub fn new_bitmap(&self) -> Bitmap {
        // SAFETY: the mapping has the right size, and is never unmapped.
        unsafe { Bitmap::new(reserve(Bitmap::size_for(self.size)).start, self.start) }
    }

    /// The most that a limit can be.
    pub fn capacity(&self) -> usize {
        self.size / 2
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    /// Any address outside the heap is `Fresh`.
    #[inline(always)]
    pub fn use_of(&self, address: usize) -> Use {
        // SAFETY: the table holds only values of `Use`.
        let read = |entry: &AtomicU8| unsafe { std::mem::transmute::<u8, Use>(entry.load(Relaxed)) };
        self.uses.get(address.wrapping_sub(self.start) / PAGE).map_or(Use::Fresh, read)
    }

    pub fn set_use(&self, pages: Range<usize>, to: Use) {
        let entries = &self.uses[(pages.start - self.start) / PAGE..(pages.end - self.start).div_ceil(PAGE)];
        entries.iter().for_each(|entry| entry.store(to as u8, Relaxed));
    }

    /// The first page of the large object that has this one.
    pub fn large_start(&self, address: usize) -> usize {
        let last = (address - self.start) / PAGE;
        let first = self.uses[..=last].iter().rposition(|entry| entry.load(Relaxed) != Use::Rest as u8);
        self.start + first.unwrap_or_default() * PAGE
    }
}

/// Hands out pages, the lowest first.
pub(super) struct Pages {
    /// How far from the start any page has been used.
    top: usize,
    /// For each power of two, an offset below which no run of that many pages has been found since pages were freed.
    cursors: [usize; 40],
    block_cursor: usize,
    /// In bytes.
    pub used: usize,
    /// The bytes that are used or `Free`.
    pub resident: usize,
    /// The old blocks with room between their objects, the next to be filled last.
    pub with_holes: Vec<usize>,
}

/// Pages that have just been handed out.
pub(super) struct Grant {
    pub start: usize,
    /// What comes after this address is zero.
    pub dirty_end: usize,
}

pub(super) fn pages() -> MutexGuard<'static, Pages> {
    static PAGES: Mutex<Pages> =
        Mutex::new(Pages { top: 0, cursors: [0; 40], block_cursor: 0, used: 0, resident: 0, with_holes: Vec::new() });
    lock(&PAGES)
}

impl Pages {
    /// All the pages that have ever been used.
    pub fn extent(&self) -> Range<usize> {
        Space::get().start..Space::get().start + self.top
    }

    pub fn take_block(&mut self, purpose: Use) -> Option<Grant> {
        let space = Space::get();
        let is_free = |offset: &usize| {
            space.uses[offset / PAGE..][..BLOCK / PAGE].iter().all(|entry| entry.load(Relaxed) <= Use::Free as u8)
        };
        let offset = (self.block_cursor..space.size).step_by(BLOCK).find(is_free)?;
        self.block_cursor = offset + BLOCK;
        Some(self.take(space, offset..offset + BLOCK, purpose))
    }

    /// The size is that of whole pages.
    pub fn take_large(&mut self, size: usize, purpose: Use) -> Option<Grant> {
        let space = Space::get();
        let cursor = &mut self.cursors[(size / PAGE).ilog2() as usize];
        let (mut start, mut clear_end) = (*cursor, *cursor);
        // From the end of the candidate backwards, so that one look can skip all of it.
        while let Some(taken) = (clear_end / PAGE..(start + size).min(self.top) / PAGE)
            .rfind(|page| space.uses[*page].load(Relaxed) > Use::Free as u8)
        {
            (start, clear_end) = ((taken + 1) * PAGE, (start + size).min(self.top));
        }
        if start + size > space.capacity() * 3 / 2 {
            return None;
        }
        *cursor = start + size;
        let grant = self.take(space, start..start + size, Use::Rest);
        space.set_use(grant.start..grant.start + PAGE, purpose);
        Some(grant)
    }

    fn take(&mut self, space: &Space, offsets: Range<usize>, purpose: Use) -> Grant {
        // A program that stays small is spared the memory of a huge page.
        if self.top <= HUGE_PAGE && offsets.end > HUGE_PAGE {
            advise(space.start + HUGE_PAGE..space.start + space.size, libc::MADV_HUGEPAGE);
        }
        self.top = self.top.max(offsets.end);
        self.used += offsets.len();
        let range = space.start + offsets.start..space.start + offsets.end;
        let mut grant = Grant { start: range.start, dirty_end: range.start };
        for page in range.clone().step_by(PAGE) {
            match space.use_of(page) {
                Use::Fresh => self.resident += PAGE,
                _ => grant.dirty_end = page + PAGE,
            }
        }
        space.set_use(range, purpose);
        grant
    }

    pub fn free(&mut self, start: usize, size: usize) {
        Space::get().set_use(start..start + size, Use::Free);
        self.used -= size;
    }

    /// Lets the search find the pages that have been freed.
    pub fn rewind(&mut self) {
        (self.cursors, self.block_cursor) = ([0; 40], 0);
    }

    /// Gives free pages back to the system, the highest first, until no more than this is resident.
    pub fn shrink_to(&mut self, resident: usize) {
        let (space, extent) = (Space::get(), self.extent());
        let mut end = extent.end;
        while end > extent.start && self.resident > resident.max(self.used) {
            let mut start = end;
            while start > extent.start && space.use_of(start - PAGE) == Use::Free && self.resident > resident {
                (start, self.resident) = (start - PAGE, self.resident - PAGE);
            }
            if start < end {
                discard(start..end);
                space.set_use(start..end, Use::Fresh);
            }
            end = start.saturating_sub(PAGE);
        }
    }
}
