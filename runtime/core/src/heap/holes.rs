//! Allocation in the old generation, by bumping through the holes between its objects.

use super::space::{self, BLOCK, Space, Use};

/// A hole with this much left is kept for smaller objects.
const WORTH_KEEPING: usize = 256;
/// How many holes one object may pass over.
const ATTEMPTS: usize = 4;

#[derive(Default)]
pub(super) struct Hole {
    start: usize,
    pub cursor: usize,
    pub end: usize,
}

impl Hole {
    #[inline(always)]
    fn bump(&mut self, size: usize) -> Option<usize> {
        let address = self.cursor;
        (address + size <= self.end).then(|| {
            self.cursor += size;
            address
        })
    }

    /// Enters what was allocated in the bitmap, and says how much it is.
    fn close(&mut self) -> usize {
        let filled = self.start..self.cursor;
        if !filled.is_empty() {
            Space::get().live.set(filled.clone(), false);
        }
        *self = Hole::default();
        filled.len()
    }
}

/// No other thread allocates in the blocks that it is working through.
#[derive(Default)]
pub(super) struct Holes {
    pub current: Hole,
    /// An empty block, for the objects that do not fit the current hole.
    spill: Hole,
    /// The bytes allocated in the holes that have been closed.
    pub filled: usize,
    /// Holes are zeroed, for Java code to allocate in.
    pub zeroes: bool,
}

impl Holes {
    #[inline(always)]
    pub fn allocate(&mut self, size: usize) -> usize {
        self.current.bump(size).unwrap_or_else(|| self.allocate_slowly(size))
    }

    /// Takes back the last allocation.
    pub fn undo(&mut self, address: usize, size: usize) {
        let is_current = self.current.start <= address && self.current.cursor == address + size;
        (if is_current { &mut self.current } else { &mut self.spill }).cursor = address;
    }

    #[inline(never)]
    fn allocate_slowly(&mut self, size: usize) -> usize {
        for _ in 0..ATTEMPTS {
            if self.current.end - self.current.cursor >= WORTH_KEEPING {
                break;
            }
            self.advance();
            if let Some(address) = self.current.bump(size) {
                return address;
            }
        }
        self.spill.bump(size).unwrap_or_else(|| {
            self.filled += self.spill.close();
            let block = empty_block();
            self.spill = self.open(block, block + BLOCK);
            self.spill.cursor += size;
            // Otherwise a hole that nothing fits would hide all the later ones.
            if self.current.end - self.current.cursor < size {
                self.advance();
            }
            block
        })
    }

    fn open(&self, start: usize, end: usize) -> Hole {
        if self.zeroes {
            space::zero(start..end);
        }
        Hole { start, cursor: start, end }
    }

    fn advance(&mut self) {
        let live = Space::get().live;
        let (mut from, mut block_end) = (self.current.end, self.current.end.next_multiple_of(BLOCK));
        self.filled += self.current.close();
        loop {
            let start = live.find(from..block_end, false);
            if start < block_end {
                self.current = self.open(start, live.find(start..block_end, true));
                return;
            }
            let recycled = space::pages().with_holes.pop();
            from = recycled.unwrap_or_else(empty_block);
            block_end = from + BLOCK;
        }
    }

    /// Hands back its blocks, and says how much it has allocated.
    pub fn finish(&mut self) -> usize {
        for hole in [&mut self.current, &mut self.spill] {
            let (unused, last) = (hole.cursor, hole.end.wrapping_sub(1));
            self.filled += hole.close();
            if unused != 0 && (last / BLOCK + 1) * BLOCK - unused >= WORTH_KEEPING {
                space::pages().with_holes.push(last / BLOCK * BLOCK);
            }
        }
        std::mem::take(&mut self.filled)
    }
}

fn empty_block() -> usize {
    space::pages().take_block(Use::Old).expect("the heap has no address space left").start
}
