//! Emptying the nursery.

use std::sync::atomic::Ordering::Relaxed;

use super::collect::Heap;
use super::policy::Survivors;
use super::roots::Pins;
use super::space::{self, BLOCK, MAX_SMALL_OBJECT, PAGE, Space, Use};
use super::trace::{Goal, Tracer};
use super::walk::{self, object_at};
use super::work::Work;
use super::{allocate, barrier, handles, references};
use crate::status::BARRIER;
use crate::thread;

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
            match (space.use_of(start), object_at(start)) {
                (Use::Young, _) => pages.free(start, BLOCK),
                (Use::YoungLarge, object) if object.status().load(Relaxed) & BARRIER == 0 => {
                    pages.free(start, object.size());
                }
                (Use::YoungLarge, object) => {
                    space.set_use(start..start + PAGE, Use::OldLarge);
                    self.policy.promoted += object.size();
                }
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
            let is_block = space.use_of(start) == Use::Young;
            let mut end = start;
            for object in walk::packed(start..start + if is_block { BLOCK } else { 1 }) {
                barrier::rearm(object);
                end += object.size();
            }
            if is_block {
                space.live.set(start..end, false);
                space.set_use(start..start + BLOCK, Use::Old);
            } else {
                space.set_use(start..start + PAGE, Use::OldLarge);
            }
            self.policy.promoted += end - start;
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
