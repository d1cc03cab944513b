//! Emptying the nursery.

use std::sync::atomic::Ordering::Relaxed;

use super::collect::Heap;
use super::policy::Survivors;
use super::roots::Pins;
use super::space::{self, BLOCK, MAX_SMALL_OBJECT, PAGE, Space, Use};
use super::trace::{Goal, Tracer};
use super::walk::{self, object_at};
use super::work::Work;
use super::{allocate, barrier, handles, large, references};
use crate::status::BARRIER;
use crate::{Ref, thread};

impl Heap {
    /// Moves the young objects that are alive into the old generation, and makes the pinned ones old where they are.
    pub fn promote(&mut self) -> Survivors {
        let (space, mut tracer) = (Space::get(), Tracer::new(Goal::Promote));
        // Blocks are handed out from the lowest address up.
        let mut blocks = self.young.iter().filter(|start| space.use_of(**start) == Use::Young);
        tracer.elders_end = blocks.nth(blocks.clone().count() / 2).copied().unwrap_or_default();
        tracer.stack = self.retire_buffers();
        let mut pins = Pins::find(Use::Young);
        let mut kept = Vec::new();
        pins.resolve(&mut |object| {
            tracer.pin(object);
            if object.size() <= MAX_SMALL_OBJECT {
                self.policy.promoted += object.size();
                space.live.set(object.address()..object.address() + object.size(), false);
                let block = object.address() / BLOCK * BLOCK;
                kept.extend(Some(block).filter(|block| kept.last() != Some(block)));
            }
        });
        references::complete(&mut tracer, true);
        handles::age();
        let survivors = tracer.finish();
        self.policy.promoted += survivors.all;

        let mut pages = space::pages();
        kept.iter().for_each(|&block| space.set_use(block..block + BLOCK, Use::Old));
        pages.with_holes.append(&mut kept);
        for start in self.young.drain(..) {
            match space.use_of(start) {
                Use::Young => pages.free(start, BLOCK),
                Use::YoungLarge if large::object_in(start).status().load(Relaxed) & BARRIER == 0 => {
                    pages.free(start, large::footprint(large::object_in(start).size()));
                }
                Use::YoungLarge => self.policy.promoted += promote_large(start),
                _ => {}
            }
        }
        pages.rewind();
        self.allocated = 0;
        survivors
    }

    /// Makes every young object old where it is, dead or alive, which needs no trace.
    pub fn promote_all(&mut self) {
        let space = Space::get();
        for work in self.retire_buffers().into_iter().filter(|work| work.end < Work::SLOT) {
            barrier::rearm(object_at(work.start));
        }
        for start in self.young.drain(..) {
            self.policy.promoted +=
                if space.use_of(start) == Use::Young { promote_block(start) } else { promote_large(start) };
        }
        handles::age();
        references::age();
        self.allocated = 0;
    }

    /// Gives what the write barrier has remembered.
    fn retire_buffers(&mut self) -> Vec<Work> {
        let mut remembered = Vec::new();
        thread::for_each_carrier(&mut |carrier| {
            self.policy.promoted += allocate::retire_buffer(carrier);
            carrier.buffers.with(|buffers| remembered.append(&mut buffers.remembered));
        });
        remembered
    }
}

/// This and the next give the bytes that have become old.
fn promote_block(block: usize) -> usize {
    let objects = walk::packed(block..block + BLOCK).inspect(|object| barrier::rearm(*object));
    let size = objects.map(Ref::size).sum();
    Space::get().live.set(block..block + size, false);
    Space::get().set_use(block..block + BLOCK, Use::Old);
    size
}

fn promote_large(first_page: usize) -> usize {
    let object = large::object_in(first_page);
    barrier::rearm(object);
    Space::get().set_use(first_page..first_page + PAGE, Use::OldLarge);
    large::footprint(object.size())
}
