//! What the two traces of the heap have in common: evacuation, which empties the young pages, and marking.
//!
//! A trace starts on one thread, and calls in helpers only once it has proved to be long.

use std::ops::Range;
use std::sync::Mutex;

use cezve_layout::{Shape, Type, TypeId};

use super::holes::Holes;
use super::policy::Survivors;
use super::space::Space;
use super::walk::{self, SLOT, Slot};
use super::work::{Pool, Work};
use super::{roots, tenants};
use crate::{Ref, lock, machine, options, thread};

/// The bytes of an array that are scanned at a time.
const CHUNK: usize = 64 * SLOT;
/// The objects in a round, after which a thread looks whether others want work.
pub(super) const STEPS: usize = 512;
/// The rounds after which helpers are worth starting.
const ROUNDS_ALONE: usize = 128;
/// A shorter stack is more likely to be following a list than to hold much work.
const WORTH_SHARING: usize = 4;
const MAX_THREADS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Empties the young pages.
    Promote,
    /// Empties old blocks that have been made young again. All that is in them is known to be alive.
    Compact,
    Mark {
        clears_soft: bool,
    },
}

pub(super) struct Tracer {
    pub space: Space,
    pub goal: Goal,
    /// Other threads are tracing too.
    pub is_shared: bool,
    /// The type of array whose elements need not be references.
    pub ambiguous: TypeId,
    pub stack: Vec<Work>,
    pub holes: Holes,
    /// The bytes that it has moved from below `elders_end`.
    pub elders: usize,
    pub elders_end: usize,
    /// The `Reference`s whose referents had not been reached when they were scanned.
    pub discovered: Vec<Ref>,
}

impl Tracer {
    pub fn new(goal: Goal) -> Tracer {
        Tracer {
            space: *Space::get(),
            goal,
            is_shared: false,
            ambiguous: roots::foreign().map_or(TypeId::NONE, |foreign| foreign.ambiguous),
            stack: Vec::new(),
            holes: Holes::default(),
            elders: 0,
            elders_end: 0,
            discovered: Vec::new(),
        }
    }

    fn is_marking(&self) -> bool {
        matches!(self.goal, Goal::Mark { .. })
    }

    /// Keeps what a root refers to, and updates the root.
    pub fn root(&mut self, root: &mut usize) {
        let slot = Slot(std::ptr::from_mut(root).expose_provenance());
        if self.is_marking() { self.follow(slot) } else { self.evacuate_root(slot) }
    }

    /// Keeps an object where it is.
    pub fn pin(&mut self, object: Ref) {
        if self.is_marking() {
            self.stack.push(Work::new(object, Work::REACHED))
        } else {
            self.promote_in_place(object)
        }
    }

    /// Keeps all that an object refers to. The trace does not decide the fate of the object itself.
    pub fn scan_root(&mut self, object: Ref) {
        if self.is_marking() {
            self.reach_references(Space::get(), object, object.ty());
        } else {
            self.take_up(Work::new(object, Work::REACHED));
            while !self.stack.is_empty() {
                self.evacuate_some();
            }
        }
    }

    /// Where an object is now, unless the trace has not reached it.
    pub fn survivor(&self, address: usize) -> Option<usize> {
        if self.is_marking() {
            let is_inside = self.space.contains(address);
            if is_inside { self.space.live.get(address) } else { !tenants::is_unreached(address) }.then_some(address)
        } else {
            self.evacuated(address)
        }
    }

    /// What it has moved.
    pub fn finish(mut self) -> Survivors {
        Survivors { all: self.holes.finish(), elders: self.elders }
    }

    /// Reaches all that can be reached from what has been so far.
    pub fn complete(&mut self) {
        self.drain();
        while self.is_marking() && tenants::scan_reached(self) {
            self.drain();
        }
    }

    fn drain(&mut self) {
        let mut rounds = if options::get().stress.is_some() { 2 } else { ROUNDS_ALONE };
        while !self.stack.is_empty() {
            self.round();
            rounds = rounds.saturating_sub(1);
            let is_long = rounds == 0 && self.stack.len() >= WORTH_SHARING;
            if is_long && self.goal != Goal::Compact && machine::processors() > 1 {
                return self.complete_together();
            }
        }
    }

    fn complete_together(&mut self) {
        let (goal, elders_end, pool, helpers) = (self.goal, self.elders_end, Pool::default(), Mutex::new(Vec::new()));
        let help = || {
            let mut helper = Tracer { elders_end, ..Tracer::new(goal) };
            pool.join();
            helper.work_with(&pool);
            let outcome = (std::mem::take(&mut helper.discovered), helper.finish());
            lock(&helpers).push(outcome);
        };
        pool.join();
        thread::with_helpers(machine::processors().min(MAX_THREADS) - 1, &help, || self.work_with(&pool));
        for (discovered, survivors) in lock(&helpers).drain(..) {
            self.discovered.extend(discovered);
            self.holes.filled += survivors.all;
            self.elders += survivors.elders;
        }
    }

    fn work_with(&mut self, pool: &Pool) {
        self.is_shared = true;
        loop {
            while !self.stack.is_empty() {
                self.round();
                if self.stack.len() >= WORTH_SHARING && pool.is_wanted() {
                    pool.give(&mut self.stack);
                }
            }
            let Some(mut share) = pool.take() else { break };
            self.stack.append(&mut share);
        }
        self.is_shared = false;
    }

    fn round(&mut self) {
        if self.is_marking() { self.mark_some() } else { self.evacuate_some() }
    }

    fn follow(&mut self, slot: Slot) {
        if self.is_marking() { self.reach(Space::get(), slot) } else { self.queue(Space::get(), slot) }
    }

    /// Leaves the rest of a row on the stack. Halving it makes pieces that are worth another thread's taking.
    #[inline(always)]
    pub fn first_chunk(&mut self, mut slots: Range<usize>) -> Range<usize> {
        while slots.len() > CHUNK {
            let middle = slots.start + slots.len() / 2 / SLOT * SLOT;
            self.stack.push(Work::slots(middle..slots.end));
            slots.end = middle;
        }
        slots
    }

    /// The fields of an instance that its type's map leaves out.
    #[cold]
    #[inline(never)]
    pub fn scan_unusual(&mut self, object: Ref, ty: &Type) {
        walk::far_fields(object, ty).for_each(|slot| self.follow(slot));
        let is_strong = match self.goal {
            _ if ty.shape == Shape::Instance => return,
            Goal::Compact => true,
            Goal::Mark { clears_soft: true } => false,
            _ => ty.shape == Shape::SoftReference,
        };
        if is_strong || self.survivor(walk::referent(object).get()).is_some() {
            self.follow(walk::referent(object));
        } else {
            self.discovered.push(object);
        }
    }
}
