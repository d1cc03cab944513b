//! The stacks of virtual threads.
//!
//! Frames hold addresses within their own stack, so each thread keeps one range of addresses for life. The ranges are cut
//! from a few large mappings. Only the threads that have run lately have memory there: the others are *stowed*, with their
//! few hundred bytes of frames copied out and their pages given back.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use cezve_layout::Upcall;

use crate::parking::{Parker, Signal};
use crate::{Context, Ref, Stack, arch, heap, lock};

const STACK_SIZE: usize = 1 << 20;
const STACKS_PER_MAPPING: usize = 1024;
/// How many suspended threads keep their pages, and how many ended ones.
const MAX_RESIDENT: usize = 4096;
const MAX_WARM: usize = 256;
/// Pages are given back in batches, since neighbours then need only one system call.
const BATCH: usize = 64;

/// Why a virtual thread has left its carrier.
#[derive(Clone, Copy)]
pub(crate) enum Suspension {
    Ended,
    /// Java code has asked for it.
    Yielded,
    /// It wants to enter a monitor.
    Blocked,
    /// It is in `Object.wait`, for at most this long.
    Waiting(Option<Duration>),
}

#[derive(Default)]
struct State {
    is_suspended: bool,
    /// It is in the registry's list of that name.
    is_resident: bool,
    is_recent: bool,
    stowed: Option<Box<[usize]>>,
}

pub(crate) struct Continuation {
    /// The lowest address of its stack.
    start: usize,
    suspension: Cell<Suspension>,
    state: Mutex<State>,
}

#[derive(Default)]
struct Registry {
    all: Vec<&'static Context>,
    /// Those that have run since the last collection. No other stack refers to a young object.
    recent: Vec<&'static Context>,
    /// Those that may be suspended with their pages in memory, the oldest first.
    resident: VecDeque<&'static Context>,
    /// Those whose threads have ended, with their pages and without.
    warm: Vec<&'static Context>,
    cold: Vec<&'static Context>,
    unused: Range<usize>,
}

static REGISTRY: Mutex<Option<Registry>> = Mutex::new(None);
/// The threads that have been given their turn at a monitor, and what the thread that schedules them sleeps on.
static UNBLOCKED: Mutex<VecDeque<&'static Context>> = Mutex::new(VecDeque::new());
static UNBLOCKER: Parker = Parker::new();

fn with_registry<T>(act: impl FnOnce(&mut Registry) -> T) -> T {
    act(lock(&REGISTRY).get_or_insert_default())
}

/// A context whose first resumption runs this virtual thread.
pub(crate) fn create(thread: Ref) -> &'static Context {
    let context = with_registry(|registry| {
        registry.warm.pop().or_else(|| registry.cold.pop()).unwrap_or_else(|| {
            if registry.unused.is_empty() {
                let mapping = heap::reserve(STACKS_PER_MAPPING * STACK_SIZE);
                registry.unused = mapping.start..mapping.end;
                heap::advise(registry.unused.clone(), libc::MADV_NOHUGEPAGE);
            }
            let (start, suspension) = (registry.unused.start, Cell::new(Suspension::Ended));
            registry.unused.start += STACK_SIZE;
            let context = Context::new(Some(Continuation { start, suspension, state: Mutex::default() }));
            registry.all.push(context);
            context
        })
    });
    let base = context.stack_range().end;
    context.set_thread(Some(thread));
    context.replace_stack(Stack::below(base, STACK_SIZE));
    // SAFETY: the stack is this context's, and no thread is using it.
    context.exit.set(unsafe { arch::first_frame(base, run, context) });
    context.stack_top.set(base);
    context.mark_recent(context.state());
    context
}

extern "C" fn run(context: &Context) -> ! {
    // The Java side reports whatever the thread throws.
    let _ = context.upcall(Upcall::RunContinuation, &[]);
    context.suspend(Suspension::Ended);
    unreachable!("a virtual thread has been resumed after its end")
}

impl Context {
    fn own_continuation(&self) -> &Continuation {
        self.continuation.as_ref().expect("it is a virtual thread")
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.own_continuation().state)
    }

    fn stack_range(&self) -> Range<usize> {
        self.own_continuation().start..self.own_continuation().start + STACK_SIZE
    }

    fn mark_recent(&'static self, mut state: MutexGuard<State>) {
        if !std::mem::replace(&mut state.is_recent, true) {
            drop(state);
            with_registry(|registry| registry.recent.push(self));
        }
    }

    /// Runs a virtual thread on this platform thread, until it is suspended.
    pub(crate) fn resume(&self, thread: &'static Context) -> Suspension {
        let mut state = thread.state();
        thread.unstow(&mut state);
        state.is_suspended = false;
        thread.mark_recent(state);

        let outer = self.exit.get();
        hand_over(self, thread);
        thread.partner.store(std::ptr::from_ref(self).cast_mut(), Ordering::Release);
        self.partner.store(std::ptr::from_ref(thread).cast_mut(), Ordering::Release);
        arch::with_registers_saved(|saved| {
            self.stack_top.set(saved.addr());
            // SAFETY: the thread is new or suspended, and its frames are in place.
            unsafe { arch::switch(self.exit.as_ptr(), thread.exit.replace(std::ptr::null())) };
        });
        self.partner.store(std::ptr::null_mut(), Ordering::Release);
        hand_over(thread, self);
        self.exit.set(outer);

        let suspension = thread.own_continuation().suspension.get();
        if matches!(suspension, Suspension::Ended) {
            thread.retire()
        } else {
            thread.set_aside()
        }
        suspension
    }

    /// Returns to the carrier, and comes back when some carrier resumes this virtual thread.
    pub(crate) fn suspend(&self, why: Suspension) {
        self.own_continuation().suspension.set(why);
        // SAFETY: the carrier is suspended in `resume`.
        unsafe { arch::switch(self.exit.as_ptr(), self.carrier().exit.get()) };
    }

    fn set_aside(&'static self) {
        self.stack_top.set(self.exit.get().addr());
        let mut state = self.state();
        state.is_suspended = true;
        if !std::mem::replace(&mut state.is_resident, true) {
            drop(state);
            let oldest = with_registry(|registry| {
                registry.resident.push_back(self);
                (registry.resident.len() >= MAX_RESIDENT + BATCH).then(|| registry.resident.drain(..BATCH).collect())
            });
            oldest.into_iter().for_each(stow);
        }
    }

    fn retire(&'static self) {
        self.set_thread(None);
        self.replace_stack(Stack::default());
        self.stack_top.set(0);
        self.parker.take(Signal::ALERT);
        let surplus: Option<Vec<_>> = with_registry(|registry| {
            registry.warm.push(self);
            (registry.warm.len() >= MAX_WARM + BATCH).then(|| registry.warm.drain(..BATCH).collect())
        });
        if let Some(mut surplus) = surplus {
            discard(surplus.iter().copied());
            with_registry(|registry| registry.cold.append(&mut surplus));
        }
    }

    fn frames(&self) -> *mut [usize] {
        let (top, base) = (self.stack_top.get(), self.stack().base);
        std::ptr::slice_from_raw_parts_mut(
            std::ptr::with_exposed_provenance_mut(top),
            (base - top) / size_of::<usize>(),
        )
    }

    fn unstow(&self, state: &mut State) {
        if let Some(stowed) = state.stowed.take() {
            // SAFETY: the thread is suspended, and the words came from there.
            unsafe { (*self.frames()).copy_from_slice(&stowed) };
        }
    }

    /// Puts the frames of a thread that is not running where a trace can follow them.
    pub(crate) fn make_inspectable(&'static self) {
        if self.is_virtual() && self.state().stowed.is_some() {
            self.unstow(&mut self.state());
            self.state().is_resident = true;
            with_registry(|registry| registry.resident.push_back(self));
        }
    }
}

/// The allocation buffer stays with the platform thread.
fn hand_over(from: &Context, to: &Context) {
    to.head.cursor.set(from.head.cursor.take());
    to.head.limit.set(from.head.limit.take());
    Context::set_current(Some(to.as_static()));
}

fn stow(threads: Vec<&'static Context>) {
    // Each stays locked until its pages are gone, so none is resumed meanwhile.
    let mut locked: Vec<_> = threads.into_iter().map(|thread| (thread, thread.state())).collect();
    locked.retain_mut(|(thread, state)| {
        state.is_resident = false;
        // SAFETY: the thread is suspended.
        state.stowed = state.is_suspended.then(|| unsafe { Box::from(&*thread.frames()) });
        state.is_suspended
    });
    discard(locked.iter().map(|(thread, _)| *thread));
}

fn discard(threads: impl Iterator<Item = &'static Context>) {
    let mut starts: Vec<_> = threads.map(|thread| thread.stack_range().start).collect();
    starts.sort_unstable();
    for run in starts.chunk_by(|lower, higher| lower + STACK_SIZE == *higher) {
        heap::discard(run[0]..run[0] + run.len() * STACK_SIZE);
    }
}

/// Java is stopped.
pub(crate) fn visit_memory(only_recent: bool, visit: &mut dyn FnMut(Range<usize>)) {
    let Some(registry) = &mut *lock(&REGISTRY) else { return };
    for thread in if only_recent { &registry.recent } else { &registry.all } {
        let state = thread.state();
        let stack = state.stowed.as_ref().map_or(thread.stack_top.get()..thread.stack().base, |words| {
            words.as_ptr().expose_provenance()..words.as_ptr_range().end.addr()
        });
        thread.visit_memory(stack, visit);
    }
    registry.recent.retain(|thread| {
        let mut state = thread.state();
        state.is_recent = !state.is_suspended && thread.thread().is_some();
        state.is_recent
    });
}

pub(crate) fn unblock(thread: &'static Context) {
    lock(&UNBLOCKED).push_back(thread);
    UNBLOCKER.send(Signal::PERMIT);
}

/// Waits for a thread that can go on. It may have done so already, or even have ended.
pub(crate) fn next_unblocked(context: &Context) -> Option<Ref> {
    loop {
        let next = lock(&UNBLOCKED).pop_front();
        match next {
            Some(thread) => return thread.thread(),
            None if UNBLOCKER.take(Signal::PERMIT) => {}
            None => context.blocking(|| UNBLOCKER.sleep(Signal::PERMIT, None)),
        }
    }
}
