//! The two traces of the heap: evacuation, which moves what is young into the old generation, and marking.
//!
//! A trace starts on one thread, and calls in helpers only once it has proved to be long.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use cezve_layout::object::STATUS_OFFSET;
use cezve_layout::{Kind, Shape, Type, TypeId};

use super::holes::Holes;
use super::space::{MAX_SMALL_OBJECT, Space, Use};
use super::walk::{self, SLOT, Slot, object_at};
use super::work::{Pool, Work};
use super::{barrier, roots};
use crate::object::array_size;
use crate::status::BARRIER;
use crate::{Ref, arch, lock, machine, options, thread, types};

/// Set in a header that has been replaced by the object's new address. Type ids are even.
const FORWARDED: u64 = 1;
/// The barrier bit in a header. An object in young pages has it if it survives where it is.
const OLD: u64 = (BARRIER as u64) << (8 * STATUS_OFFSET);
/// The bytes of an array that are scanned at a time.
const CHUNK: usize = 256 * SLOT;
/// How many objects the marker fetches ahead.
const LOOKAHEAD: usize = 8;
/// The steps between two looks at whether other threads want work.
const STEPS: usize = 128;
/// The rounds of steps after which helpers are worth starting.
const ROUNDS_ALONE: usize = 256;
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
    space: Space,
    goal: Goal,
    /// Other threads are tracing too.
    is_shared: bool,
    /// The bits of a header that keep its object from moving.
    staying: u64,
    /// The type of array whose elements need not be references.
    ambiguous: TypeId,
    stack: Vec<Work>,
    holes: Holes,
    /// The `Reference`s whose referents had not been reached when they were scanned.
    pub discovered: Vec<Ref>,
}

#[inline(always)]
fn header<'a>(address: usize) -> &'a AtomicU64 {
    // SAFETY: it is the first word of an object, and Java is stopped.
    unsafe { AtomicU64::from_ptr(std::ptr::with_exposed_provenance_mut(address)) }
}

impl Tracer {
    pub fn new(goal: Goal) -> Tracer {
        Tracer {
            space: *Space::get(),
            goal,
            is_shared: false,
            staying: if goal == Goal::Promote { OLD } else { 0 },
            ambiguous: roots::foreign().map_or(TypeId::NONE, |foreign| foreign.ambiguous),
            stack: Vec::new(),
            holes: Holes::default(),
            discovered: Vec::new(),
        }
    }

    pub fn is_marking(&self) -> bool {
        matches!(self.goal, Goal::Mark { .. })
    }

    pub fn add(&mut self, work: &mut Vec<Work>) {
        self.stack.append(work);
    }

    /// Keeps what a root refers to, and updates the root.
    pub fn root(&mut self, root: &mut usize) {
        let slot = Slot(std::ptr::from_mut(root).expose_provenance());
        if self.is_marking() { self.visit::<true>(slot) } else { self.visit::<false>(slot) }
    }

    /// Keeps an object where it is.
    pub fn pin(&mut self, object: Ref) {
        if self.is_marking() || object.status().fetch_or(BARRIER, Ordering::Relaxed) & BARRIER == 0 {
            self.stack.push(Work::new(object, Work::REACHED));
        }
    }

    /// Keeps all that an object refers to. The trace does not decide the fate of the object itself.
    pub fn scan_root(&mut self, object: Ref) {
        if self.is_marking() {
            self.scan::<true>(object, object.ty());
        } else {
            self.scan::<false>(object, object.ty());
            while !self.stack.is_empty() {
                self.evacuate_some();
            }
        }
    }

    /// Where an object is now, unless the trace has not reached it.
    #[inline]
    pub fn survivor(&self, address: usize) -> Option<usize> {
        if self.is_marking() {
            return (!self.space.contains(address) || self.space.live.get(address)).then_some(address);
        } else if !self.space.use_of(address).is_young() {
            return Some(address);
        }
        let word = header(address).load(Ordering::Acquire);
        if word & FORWARDED != 0 {
            Some((word - FORWARDED) as usize)
        } else {
            (word & self.staying != 0).then_some(address)
        }
    }

    /// How many bytes it has moved.
    pub fn finish(mut self) -> usize {
        self.holes.finish()
    }

    /// Reaches all that can be reached from what has been so far.
    pub fn complete(&mut self) {
        let mut rounds = if options::get().stress.is_some() { 4 } else { ROUNDS_ALONE };
        while !self.stack.is_empty() {
            self.step();
            rounds = rounds.saturating_sub(1);
            if rounds == 0 && self.stack.len() > 1 && self.goal != Goal::Compact && machine::processors() > 1 {
                return self.complete_together();
            }
        }
    }

    fn complete_together(&mut self) {
        let (goal, pool, results) = (self.goal, Pool::default(), Mutex::new((Vec::new(), 0)));
        let help = || {
            let mut helper = Tracer::new(goal);
            pool.join();
            helper.work_with(&pool);
            let mut results = lock(&results);
            results.0.append(&mut helper.discovered);
            results.1 += helper.finish();
        };
        pool.join();
        thread::with_helpers(machine::processors().min(MAX_THREADS) - 1, &help, || self.work_with(&pool));
        let mut results = lock(&results);
        self.discovered.append(&mut results.0);
        self.holes.filled += results.1;
    }

    fn work_with(&mut self, pool: &Pool) {
        self.is_shared = true;
        loop {
            while !self.stack.is_empty() {
                self.step();
                if self.stack.len() > 1 && pool.is_wanted() {
                    pool.give(&mut self.stack);
                }
            }
            let Some(mut share) = pool.take() else { break };
            self.stack.append(&mut share);
        }
        self.is_shared = false;
    }

    fn step(&mut self) {
        if self.is_marking() { self.mark_some() } else { self.evacuate_some() }
    }

    #[inline(never)]
    fn evacuate_some(&mut self) {
        for _ in 0..STEPS {
            let Some(Work { start, end }) = self.stack.pop() else { return };
            if end > Work::COUNTED {
                self.scan_slots::<false>(start..end);
                continue;
            }
            let object = object_at(start);
            if end != Work::REACHED {
                barrier::rearm(object);
            }
            if end != Work::COUNTED {
                self.scan::<false>(object, object.ty());
            }
        }
    }

    /// Objects wait in a short queue between the stack and being looked at, while the processor fetches them.
    #[inline(never)]
    fn mark_some(&mut self) {
        let (mut queue, mut first, mut end) = ([0; LOOKAHEAD], 0, 0);
        loop {
            while end - first < LOOKAHEAD && end < STEPS {
                let Some(work) = self.stack.pop() else { break };
                if work.end != Work::REACHED {
                    self.scan_slots::<true>(work.start..work.end);
                    continue;
                }
                arch::prefetch(work.start);
                queue[end % LOOKAHEAD] = work.start;
                end += 1;
            }
            if first == end {
                return;
            }
            let object = object_at(queue[first % LOOKAHEAD]);
            first += 1;
            let (ty, size) = (object.ty(), object.size());
            let marked = object.address()..object.address() + if size > MAX_SMALL_OBJECT { SLOT } else { size };
            if self.space.live.set(marked, self.is_shared) {
                self.scan::<true>(object, ty);
            }
        }
    }

    #[inline(always)]
    fn scan<const MARKS: bool>(&mut self, object: Ref, ty: &Type) {
        if ty.shape != Shape::Array {
            walk::fields(object, ty, |slot| self.visit::<MARKS>(slot));
            if ty.shape != Shape::Instance {
                self.discover(object, ty);
            }
        } else if ty.kind == Kind::Reference {
            if MARKS && ty.id == self.ambiguous {
                return self.scan_ambiguous(object);
            }
            self.scan_slots::<MARKS>(walk::elements(object));
        }
    }

    #[inline(never)]
    fn scan_slots<const MARKS: bool>(&mut self, mut slots: Range<usize>) {
        // Halving leaves pieces that are worth another thread's taking.
        while slots.len() > CHUNK {
            let middle = slots.start + slots.len() / 2 / SLOT * SLOT;
            self.stack.push(Work::slots(middle..slots.end));
            slots.end = middle;
        }
        slots.step_by(SLOT).for_each(|slot| self.visit::<MARKS>(Slot(slot)));
    }

    #[cold]
    fn scan_ambiguous(&mut self, array: Ref) {
        for word in walk::elements(array).step_by(SLOT).map(|slot| Slot(slot).get()) {
            self.stack.extend(roots::resolve_while_marking(word).map(|object| Work::new(object, Work::REACHED)));
        }
    }

    #[cold]
    fn discover(&mut self, reference: Ref, ty: &Type) {
        let slot = walk::referent(reference);
        let is_strong = match self.goal {
            Goal::Compact => true,
            Goal::Mark { clears_soft: true } => false,
            _ => ty.shape == Shape::SoftReference,
        };
        if is_strong || self.survivor(slot.get()).is_some() {
            if self.is_marking() { self.visit::<true>(slot) } else { self.visit::<false>(slot) }
        } else {
            self.discovered.push(reference);
        }
    }

    #[inline(always)]
    fn visit<const MARKS: bool>(&mut self, slot: Slot) {
        let address = slot.get();
        if MARKS {
            if self.space.contains(address) && !self.space.live.get(address) {
                self.stack.push(Work { start: address, end: Work::REACHED });
            }
            return;
        }
        match self.space.use_of(address) {
            Use::Young => slot.set(self.evacuate(address)),
            Use::YoungLarge => self.pin(object_at(address)),
            _ => {}
        }
    }

    #[inline(always)]
    fn evacuate(&mut self, address: usize) -> usize {
        let word = header(address).load(Ordering::Acquire);
        if word & (FORWARDED | self.staying) != 0 {
            return if word & FORWARDED != 0 { (word - FORWARDED) as usize } else { address };
        }
        let ty = types::get(TypeId(word as u32));
        let size =
            if ty.shape == Shape::Array { array_size(ty, object_at(address).length()) } else { ty.size as usize };
        let copy = self.holes.allocate(size);
        copy_body(address, copy, size);
        header(copy).store(word | OLD, Ordering::Relaxed);
        let forward = copy as u64 | FORWARDED;
        if !self.is_shared {
            header(address).store(forward, Ordering::Relaxed);
        } else if let Err(won) = header(address).compare_exchange(word, forward, Ordering::AcqRel, Ordering::Acquire) {
            self.holes.undo(copy, size);
            return (won - FORWARDED) as usize;
        }
        if walk::has_references(ty) {
            self.stack.push(Work { start: copy, end: Work::REACHED });
        }
        copy
    }
}

/// Copies an object, though perhaps not its header. Two overlapping moves cover most objects without a loop.
#[inline(always)]
fn copy_body(from: usize, to: usize, size: usize) {
    let copy = |offset: usize, length: usize| {
        let target = std::ptr::with_exposed_provenance_mut::<u8>(to + offset);
        // SAFETY: the bytes lie within the object and within the room that was allocated for it.
        unsafe { target.copy_from_nonoverlapping(std::ptr::with_exposed_provenance(from + offset), length) };
    };
    match size {
        ..16 => {}
        16..=32 => [0, size - 16].into_iter().for_each(|offset| copy(offset, 16)),
        33..=64 => [0, size - 32].into_iter().for_each(|offset| copy(offset, 32)),
        _ => copy(0, size),
    }
}
