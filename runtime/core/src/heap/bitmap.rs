//! One bit for each word of the heap.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const WORD: usize = 8;
/// The bytes of heap that one cell of the bitmap stands for.
const SPAN: usize = 64 * WORD;

/// Every address given to it lies in the heap.
#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    /// Where the cell for address zero would be.
    origin: usize,
}

#[inline(always)]
fn bit(address: usize) -> usize {
    address / WORD % 64
}

impl Bitmap {
    pub const fn size_for(heap_size: usize) -> usize {
        heap_size / 64
    }

    /// # Safety
    /// The table is large enough for the heap, and lasts for ever.
    pub unsafe fn new(table: usize, heap_start: usize) -> Bitmap {
        Bitmap { origin: table.wrapping_sub(Bitmap::size_for(heap_start)) }
    }

    #[inline(always)]
    fn cell(self, address: usize) -> &'static AtomicU64 {
        // SAFETY: see the type.
        unsafe { &*std::ptr::with_exposed_provenance(self.origin.wrapping_add(address / SPAN * size_of::<u64>())) }
    }

    #[inline(always)]
    pub fn get(self, address: usize) -> bool {
        self.cell(address).load(Relaxed) >> bit(address) & 1 != 0
    }

    /// Sets the bits of a range that is not empty, and says whether the first was clear. If `is_shared`, other threads
    /// may be setting bits too.
    #[inline(always)]
    pub fn set(self, range: Range<usize>, is_shared: bool) -> bool {
        let add = |address: usize, bits: u64| {
            let cell = self.cell(address);
            if is_shared {
                return cell.fetch_or(bits, Relaxed);
            }
            let old = cell.load(Relaxed);
            cell.store(old | bits, Relaxed);
            old
        };
        let (first, last) = (range.start, range.end - 1);
        let (from_first, to_last) = (u64::MAX << bit(first), u64::MAX >> (63 - bit(last)));
        if first / SPAN == last / SPAN {
            return add(first, from_first & to_last) >> bit(first) & 1 == 0;
        }
        (first / SPAN + 1..last / SPAN).for_each(|index| self.cell(index * SPAN).store(u64::MAX, Relaxed));
        add(last, to_last);
        add(first, from_first) >> bit(first) & 1 == 0
    }

    /// The first address of the range whose bit has this value, or else its end, which is that of a page.
    #[inline]
    pub fn find(self, range: Range<usize>, value: bool) -> usize {
        let mut address = range.start;
        while address < range.end {
            let cell = self.cell(address).load(Relaxed);
            match (if value { cell } else { !cell }) >> bit(address) {
                0 => address = (address / SPAN + 1) * SPAN,
                bits => return address + bits.trailing_zeros() as usize * WORD,
            }
        }
        range.end
    }

    /// Of whole pages.
    pub fn clear(self, range: Range<usize>) {
        // SAFETY: see the type. Nothing else uses the cells of pages that are being cleared.
        unsafe { self.cell(range.start).as_ptr().write_bytes(0, range.len() / SPAN) };
    }

    /// The bytes of these whole pages whose bits are set.
    pub fn count(self, range: Range<usize>) -> usize {
        let ones = |address| match self.cell(address).load(Relaxed) {
            0 => 0,
            u64::MAX => 64,
            cell => cell.count_ones() as usize,
        };
        range.step_by(SPAN).map(ones).sum::<usize>() * WORD
    }
}

/// Sets bits while other threads do too. Neighbours share one atomic operation, at the price that two threads may both be
/// told that a bit was clear.
pub(super) struct Batch {
    bitmap: Bitmap,
    /// An address in a cell, and the bits that the cell has yet to get.
    waiting: [(usize, u64); Batch::CELLS],
}

impl Batch {
    const CELLS: usize = 64;

    pub fn new(bitmap: Bitmap) -> Batch {
        Batch { bitmap, waiting: [(0, 0); Batch::CELLS] }
    }

    /// Like [`Bitmap::set`].
    #[inline(always)]
    pub fn set(&mut self, range: Range<usize>) -> bool {
        let (first, last) = (range.start, range.end - 1);
        if self.bitmap.get(first) {
            return false;
        } else if first / SPAN != last / SPAN {
            return self.bitmap.set(range, true);
        }
        let (address, bits) = &mut self.waiting[first / SPAN % Batch::CELLS];
        if *address / SPAN != first / SPAN {
            if *bits != 0 {
                self.bitmap.cell(*address).fetch_or(*bits, Relaxed);
            }
            (*address, *bits) = (first, 0);
        }
        let was_clear = *bits >> bit(first) & 1 == 0;
        *bits |= u64::MAX << bit(first) & u64::MAX >> (63 - bit(last));
        was_clear
    }

    pub fn flush(self) {
        for (address, bits) in self.waiting.into_iter().filter(|(_, bits)| *bits != 0) {
            self.bitmap.cell(address).fetch_or(bits, Relaxed);
        }
    }
}
