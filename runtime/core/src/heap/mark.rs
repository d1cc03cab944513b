//! The trace that moves nothing. Its stack holds objects that may not have been marked yet.

use std::ops::Range;

use cezve_layout::{Kind, Shape, TenantId, Type};

use super::bitmap::Batch;
use super::space::{MAX_SMALL_OBJECT, Space};
use super::trace::{STEPS, Tracer};
use super::walk::{self, SLOT, Slot, object_at};
use super::work::Work;
use super::{roots, tenants};
use crate::{Ref, arch};

/// Objects wait in a queue of this length between the stack and being looked at, while the processor fetches them.
const LOOKAHEAD: usize = 32;
const NEIGHBOURS: usize = 128;

impl Tracer {
    #[inline(never)]
    pub(super) fn mark_some(&mut self) {
        let (space, mut queue, mut first, mut end) = (self.space, [0; LOOKAHEAD], 0, 0);
        let mut batch = Batch::new(space.live);
        loop {
            while end - first < LOOKAHEAD && end < STEPS {
                let Some(work) = self.stack.pop() else { break };
                if work.end != Work::REACHED {
                    self.reach_slots(&space, work.start..work.end);
                    continue;
                }
                arch::prefetch(work.start);
                // Evacuation puts what an object refers to right after it.
                arch::prefetch(work.start + NEIGHBOURS);
                queue[end % LOOKAHEAD] = work.start;
                end += 1;
            }
            if first == end {
                return batch.flush();
            }
            let object = object_at(queue[first % LOOKAHEAD]);
            first += 1;
            let (ty, size) = (object.ty(), object.size());
            let marked = object.address()..object.address() + if size > MAX_SMALL_OBJECT { SLOT } else { size };
            if if self.is_shared { batch.set(marked) } else { space.live.set(marked, false) } {
                if ty.tenant != TenantId::NONE {
                    tenants::reach(ty.tenant);
                }
                self.reach_references(&space, object, ty);
            }
        }
    }

    #[inline(always)]
    pub(super) fn reach_references(&mut self, space: &Space, object: Ref, ty: &Type) {
        if ty.shape != Shape::Array {
            for slot in walk::near_fields(object, ty) {
                self.reach(space, slot);
            }
            if walk::is_unusual(ty) {
                self.scan_unusual(object, ty);
            }
        } else if ty.kind == Kind::Reference && ty.id == self.ambiguous {
            self.reach_ambiguous(object);
        } else if ty.kind == Kind::Reference {
            self.reach_slots(space, walk::elements(object));
        }
    }

    #[inline(never)]
    fn reach_slots(&mut self, space: &Space, slots: Range<usize>) {
        for slot in self.first_chunk(slots).step_by(SLOT).rev() {
            self.reach(space, Slot(slot));
        }
    }

    #[cold]
    fn reach_ambiguous(&mut self, array: Ref) {
        for word in walk::elements(array).step_by(SLOT).map(|slot| Slot(slot).get()) {
            self.stack.extend(roots::resolve_while_marking(word).map(|object| Work::new(object, Work::REACHED)));
        }
    }

    #[inline(always)]
    pub(super) fn reach(&mut self, space: &Space, slot: Slot) {
        let address = slot.get();
        if !space.contains(address) {
            tenants::reach_address(address);
        } else if !space.live.get(address) {
            self.stack.push(Work { start: address, end: Work::REACHED });
        }
    }
}
