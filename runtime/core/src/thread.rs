//! Platform threads: starting them, adopting those that native code has started, and finding them all.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once};

use cezve_layout::Upcall;

use crate::context::STACK_RESERVE;
use crate::parking::Signal;
use crate::{Context, Ref, Stack, arch, continuation, lock, monitor, options, program, safepoint};

const DEFAULT_STACK_SIZE: usize = 8 << 20;
/// For threads that run no Java.
pub(crate) const SMALL_STACK_SIZE: usize = 512 << 10;
/// An interpreted frame here is about this many times the size of one on HotSpot, for which sizes are chosen.
const STACK_FACTOR: usize = 4;

/// How many threads may run Java. While there is only one, nothing needs to be atomic.
static ACTIVE: Mutex<usize> = Mutex::new(0);
/// The contexts of all platform threads. Those that have none count as outside Java, with an empty stack.
static ALL: Mutex<Vec<&'static Context>> = Mutex::new(Vec::new());
static IDLE: Mutex<Vec<&'static Context>> = Mutex::new(Vec::new());
static EXIT_HOOKS: Mutex<Vec<fn(&Context)>> = Mutex::new(Vec::new());

pub(crate) static STARTED: AtomicUsize = AtomicUsize::new(0);
pub(crate) static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Counts one more thread that may run Java, or one fewer. No other thread is in Java if it has been alone.
fn count_active(change: isize) {
    let mut active = lock(&ACTIVE);
    let before = *active;
    *active = before.wrapping_add_signed(change);
    if before <= 1 || *active <= 1 {
        for_each_carrier(&mut |carrier| carrier.head.is_alone.store((*active <= 1).into(), Ordering::Release));
    }
}

/// Whether there has ever been a second thread.
pub(crate) fn are_several() -> bool {
    lock(&ALL).len() > 1
}

pub(crate) fn count() -> usize {
    let idle = lock(&IDLE);
    lock(&ALL).len() - idle.len()
}

pub fn main_thread() -> Option<Ref> {
    // SAFETY: it is the address of an immortal object.
    unsafe { Ref::from_address(program::get().main_thread.load(Ordering::Relaxed)) }
}

/// Has a function called, in Java, at the end of each platform thread.
pub fn on_exit(hook: fn(&Context)) {
    lock(&EXIT_HOOKS).push(hook);
}

pub(crate) fn for_each_carrier(visit: &mut dyn FnMut(&'static Context)) {
    lock(&ALL).iter().copied().for_each(visit);
}

/// Visits the words in which threads may have references, perhaps only those written since the last collection.
pub(crate) fn visit_memory(only_recent: bool, visit: &mut dyn FnMut(Range<usize>)) {
    for_each_carrier(&mut |carrier| carrier.visit_memory(carrier.stack_top.get()..carrier.stack().base, visit));
    continuation::visit_memory(only_recent, visit);
}

/// The stack for a thread that asks for this many bytes, or for the default.
pub(crate) fn stack_size(requested: Option<usize>) -> usize {
    let scaled = requested.or(options::get().stack_size).map(|size| size.saturating_mul(STACK_FACTOR).min(16 << 30));
    scaled.map_or(DEFAULT_STACK_SIZE, |size| size + 2 * STACK_RESERVE)
}

fn take_context() -> &'static Context {
    static PREPARED: Once = Once::new();
    let idle = lock(&IDLE).pop();
    let context = idle.unwrap_or_else(|| {
        let (context, mut all) = (Context::new(None), lock(&ALL));
        context.is_outside.store(true, Ordering::Relaxed);
        if !all.is_empty() {
            PREPARED.call_once(safepoint::prepare);
        }
        all.push(context);
        context
    });
    context.parker.take(Signal::PERMIT.or(Signal::ALERT));
    STARTED.fetch_add(1, Ordering::Relaxed);
    PEAK.fetch_max(count(), Ordering::Relaxed);
    context
}

/// A context for a thread that has not started. The caller is in Java.
pub(crate) fn prepare(thread: Option<Ref>) -> &'static Context {
    let context = take_context();
    count_active(1);
    context.set_thread(thread);
    context
}

/// Says whether the system allowed another thread. If not, the context is given up.
pub(crate) fn start(context: &'static Context, stack_size: usize, run: impl FnOnce(&Context) + Send + 'static) -> bool {
    let body = move || {
        context.adopt(Stack::below(arch::stack_pointer(), stack_size - STACK_RESERVE / 4));
        // Its own frame keeps all that it holds below the base.
        arch::with_registers_saved(|_| run(context));
        context.detach();
        count_active(-1);
    };
    let is_started = spawn(stack_size, Box::new(body)).is_some();
    if !is_started {
        context.set_thread(None);
        lock(&IDLE).push(context);
        count_active(-1);
    }
    is_started
}

impl Context {
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.head.is_alone.load(Ordering::Acquire) != 0
    }

    /// Makes the calling thread, whose stack has this size below `base`, a Java thread. It is in Java afterwards, and
    /// has no `Thread` object yet.
    pub fn attach(base: usize, size: usize) -> &'static Context {
        static ATTACHED: AtomicUsize = AtomicUsize::new(0);
        let context = take_context();
        context.adopt(Stack::below(base, size));
        // It is counted for good, so that a thread that comes and goes does not stop the others each time.
        if ATTACHED.load(Ordering::Acquire) < 2 {
            safepoint::stop_others(context, || {
                count_active(1);
                ATTACHED.fetch_add(1, Ordering::Release);
            });
        }
        context
    }

    fn adopt(&'static self, stack: Stack) {
        self.enter_java();
        self.replace_stack(stack);
        Context::set_current(Some(self));
    }

    /// Ends the calling thread's life as a Java thread. The context must not be used afterwards.
    pub fn detach(&self) {
        self.enter_java();
        let hooks = lock(&EXIT_HOOKS).clone();
        hooks.into_iter().for_each(|hook| hook(self));
        monitor::exit_all(self);
        self.set_thread(None);
        self.jni.set(std::ptr::null());
        self.replace_stack(Stack::default());
        Context::set_current(None);
        self.stack_top.set(0);
        self.is_outside.store(true, Ordering::Release);
        lock(&IDLE).push(self.as_static());
    }

    /// The thread is not running, and its stack is, or has been copied to, this memory.
    pub(crate) fn visit_memory(&self, stack: Range<usize>, visit: &mut dyn FnMut(Range<usize>)) {
        let thread = self.head.thread.as_ptr().expose_provenance();
        [stack, thread..thread + size_of::<usize>(), self.locks.memory()].into_iter().for_each(visit);
    }

    /// Runs the `Thread` that an upcall makes. The main thread stands in as its parent.
    pub(crate) fn serve(&self, maker: Upcall) {
        self.set_thread(main_thread());
        // A full heap is no reason to go without the thread that may relieve it.
        let thread = crate::heap::overdrawn(self, || self.upcall(maker, &[]));
        // SAFETY: the upcall returns a `Thread`.
        if let Ok(thread) = thread.map(|thread| unsafe { Ref::from_address(thread as usize) }) {
            self.set_thread(thread);
            let _ = self.upcall(Upcall::Serve, &[]);
        }
    }
}

/// A daemon thread of the runtime, which is started when it first has work. While it rests, the program may be alone.
pub(crate) struct Service {
    pub upcall: Upcall,
    state: Mutex<Duty>,
}

enum Duty {
    Absent,
    /// Whether work has arrived since it last looked.
    Working(bool),
    Resting(&'static Context),
}

impl Service {
    pub const fn new(upcall: Upcall) -> Service {
        Service { upcall, state: Mutex::new(Duty::Absent) }
    }

    /// The caller is in Java.
    pub fn wake(&'static self) {
        let mut state = lock(&self.state);
        let serve = |context: &Context| {
            context.serve(self.upcall);
            *lock(&self.state) = Duty::Absent;
        };
        match std::mem::replace(&mut *state, Duty::Working(true)) {
            Duty::Absent if !start(prepare(None), stack_size(None), serve) => *state = Duty::Absent,
            Duty::Resting(context) => {
                count_active(1);
                context.parker.send(Signal::TURN);
            }
            _ => {}
        }
    }

    /// Returns once there may be more work.
    pub fn rest(&self, context: &Context) {
        let mut state = lock(&self.state);
        if let Duty::Working(true) = std::mem::replace(&mut *state, Duty::Working(false)) {
            return;
        }
        *state = Duty::Resting(context.as_static());
        count_active(-1);
        drop(state);
        context.await_turn(Signal::TURN, None);
        context.parker.take(Signal::TURN);
    }
}

/// A thread of the system. Dropping this lets it run on.
pub(crate) struct Spawned(libc::pthread_t);

type Task = Box<dyn FnOnce() + Send>;

/// The standard library's threads would add their names, hooks and panic handling to every executable.
pub(crate) fn spawn(stack_size: usize, task: Task) -> Option<Spawned> {
    extern "C" fn run(task: *mut libc::c_void) -> *mut libc::c_void {
        // SAFETY: it is the box below, which this thread now owns.
        (unsafe { Box::from_raw(task.cast::<Task>()) })();
        std::ptr::null_mut()
    }
    let (task, mut thread, mut attributes) = (Box::into_raw(Box::new(task)), 0, std::mem::MaybeUninit::uninit());
    // SAFETY: the attributes are initialised before they are used, and the box is freed by exactly one thread.
    unsafe {
        libc::pthread_attr_init(attributes.as_mut_ptr());
        libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), stack_size);
        let failure = libc::pthread_create(&mut thread, attributes.as_ptr(), run, task.cast());
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        if failure != 0 {
            drop(Box::from_raw(task));
        }
        (failure == 0).then(|| Spawned(thread))
    }
}

impl Spawned {
    pub fn join(self) {
        // SAFETY: it has been neither joined nor detached.
        unsafe { libc::pthread_join(std::mem::ManuallyDrop::new(self).0, std::ptr::null_mut()) };
    }
}

impl Drop for Spawned {
    fn drop(&mut self) {
        // SAFETY: it has been neither joined nor detached.
        unsafe { libc::pthread_detach(self.0) };
    }
}

/// Runs `help` on up to this many new threads while this one runs `own`, and waits for them all.
pub(crate) fn with_helpers(count: usize, help: &(dyn Fn() + Sync), own: impl FnOnce()) {
    // SAFETY: the threads are joined before the borrow ends.
    let help = unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(help) };
    let helpers: Vec<_> = (0..count).map_while(|_| spawn(SMALL_STACK_SIZE, Box::new(help))).collect();
    own();
    helpers.into_iter().for_each(Spawned::join);
}
