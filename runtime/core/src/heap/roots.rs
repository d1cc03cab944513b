//! The roots that pin: words on stacks and in C's memory, which may or may not point at or into an object.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use cezve_layout::TypeId;

use super::bitmap::Bitmap;
use super::handles::{self, Strength};
use super::space::{BLOCK, Space, Use};
use super::walk::{self, SLOT, Slot, object_at};
use super::{large, tenants};
use crate::{Ref, lock, thread};

/// Visits words that pin what they point into, as those on a stack do. Java is stopped meanwhile.
pub type RootFinder = fn(&mut dyn FnMut(&[usize]));

/// C code that keeps references where it likes, and stores them without a barrier.
pub struct Foreign {
    /// Stops that code, and visits all the memory in which it may have a reference.
    pub stop: fn(visit: &mut dyn FnMut(Range<usize>)),
    pub resume: fn(),
    /// A type of array of references whose elements may be anything.
    pub ambiguous: TypeId,
}

static FINDERS: Mutex<Vec<RootFinder>> = Mutex::new(Vec::new());
static FOREIGN: OnceLock<Foreign> = OnceLock::new();
/// The objects as they were before the marking in progress, if ambiguous arrays need them.
static BEFORE_MARKING: OnceLock<Bitmap> = OnceLock::new();

pub fn add_conservative_roots(finder: RootFinder) {
    lock(&FINDERS).push(finder);
}

/// From now on nothing moves, and every collection marks the whole heap. Comes before the first allocation.
pub fn share_with_c(foreign: Foreign) {
    FOREIGN.get_or_init(|| foreign);
}

#[inline]
pub(super) fn foreign() -> Option<&'static Foreign> {
    FOREIGN.get()
}

/// Gathers ambiguous words, so that each block is searched only once for the objects that they point into.
pub(super) struct Pins {
    space: &'static Space,
    /// `Young` or `Old`.
    generation: Use,
    /// The blocks that are pointed into.
    pub blocks: Vec<usize>,
    large: Vec<Ref>,
}

impl Pins {
    /// Those of the stacks and of the runtime.
    pub fn find(generation: Use) -> Pins {
        let mut pins = Pins { space: Space::get(), generation, blocks: Vec::new(), large: Vec::new() };
        let only_young = generation == Use::Young;
        thread::visit_memory(only_young, &mut |memory| pins.add_words(memory));
        handles::update(Strength::Pinned, only_young, &mut |root| pins.add(*root));
        lock(&FINDERS).iter().for_each(|finder| finder(&mut |words| words.iter().for_each(|word| pins.add(*word))));
        pins
    }

    #[inline]
    pub fn add(&mut self, word: usize) {
        if self.space.contains(word) {
            self.add_inside(word);
        } else if self.generation == Use::Old {
            tenants::reach_address(word);
        }
    }

    pub fn add_words(&mut self, memory: Range<usize>) {
        let words = memory.start.next_multiple_of(SLOT)..memory.end / SLOT * SLOT;
        words.step_by(SLOT).for_each(|address| self.add(Slot(address).get()));
    }

    fn add_inside(&mut self, word: usize) {
        let (purpose, block, hints) = (self.space.use_of(word), word / BLOCK * BLOCK, self.space.hints);
        if purpose == self.generation {
            if !hints.get(word) {
                if hints.find(block..block + BLOCK, true) == block + BLOCK {
                    self.blocks.push(block);
                }
                hints.set(word..word + 1, false);
            }
        } else if let Some(object) = large_object(self.space, word) {
            let is_wanted = self.space.use_of(object.address()).is_young() == self.generation.is_young();
            self.large.extend(Some(object).filter(|object| is_wanted && self.large.last() != Some(object)));
        }
    }

    /// Visits the objects that are pointed into, a large one perhaps more than once.
    pub fn resolve(&mut self, visit: &mut dyn FnMut(Ref)) {
        let hints = self.space.hints;
        for &block in &self.blocks {
            let mut hint = hints.find(block..block + BLOCK, true);
            let mut check = |object: Ref| {
                let end = object.address() + object.size();
                if hint < object.address() {
                    hint = hints.find(object.address()..block + BLOCK, true);
                }
                if hint < end {
                    visit(object);
                    hint = hints.find(end..block + BLOCK, true);
                }
                hint < block + BLOCK
            };
            match self.generation {
                Use::Young => walk::packed(block..block + BLOCK).all(&mut check),
                _ => walk::old_block(self.space, block).all(&mut check),
            };
            hints.clear(block..block + BLOCK);
        }
        self.large.drain(..).for_each(visit);
    }
}

fn large_object(space: &Space, word: usize) -> Option<Ref> {
    let is_large = matches!(space.use_of(word), Use::YoungLarge | Use::OldLarge | Use::Rest);
    is_large.then(|| large::object_in(space.large_start(word)))
}

/// Notes where the objects of a block start, before marking clears its bits.
pub(super) fn keep_starts(space: &Space, block: usize) {
    let starts = *BEFORE_MARKING.get_or_init(|| space.new_bitmap());
    starts.clear(block..block + BLOCK);
    walk::old_block(space, block).for_each(|object| _ = starts.set(object.address()..object.address() + 1, false));
}

/// The object that a word points into, among those that [`keep_starts`] has noted.
pub(super) fn resolve_while_marking(word: usize) -> Option<Ref> {
    let space = Space::get();
    if space.use_of(word) != Use::Old {
        return large_object(space, word);
    }
    let starts = BEFORE_MARKING.get()?;
    let start = (word / BLOCK * BLOCK..word + 1).step_by(SLOT).rev().find(|address| starts.get(*address))?;
    Some(object_at(start)).filter(|object| word < start + object.size())
}
