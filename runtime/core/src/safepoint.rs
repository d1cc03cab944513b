//! Stopping every Java thread.
//!
//! A thread is either in Java, where it checks its stack limit often, or outside, where it touches no object that is not
//! pinned. Crossing costs it no fence: the thread that stops the others has the kernel run one on each processor.

use std::sync::atomic::{AtomicU32, Ordering, compiler_fence, fence};
use std::time::Duration;

use crate::parking::futex;
use crate::{Context, arch, thread};

const STOPPING: u32 = 1;
const HAS_SLEEPERS: u32 = 2;
/// The kernel cannot run fences for other threads, so each runs its own.
const UNASSISTED: u32 = 4;

static STATE: AtomicU32 = AtomicU32::new(0);

fn membarrier(command: libc::c_int) -> bool {
    // SAFETY: it takes no pointer.
    unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
}

/// Comes before the first stop of a second thread. It is much quicker while the process still has only one.
pub(crate) fn prepare() {
    if !membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) {
        STATE.fetch_or(UNASSISTED, Ordering::SeqCst);
    }
}

impl Context {
    /// From now on collections go ahead without this thread. With an address of zero it stays in Java.
    ///
    /// # Safety
    /// Every reference that the thread has, those in registers too, lies between this address and its stack's base.
    #[inline(always)]
    pub unsafe fn leave_java(&self, stack_top: usize) {
        if stack_top != 0 {
            self.stack_top.set(stack_top);
            self.is_outside.store(true, Ordering::Release);
        }
    }

    /// Waits out a collection. Returns what [`Context::leave_java`] was given, or zero if the thread was in Java.
    #[inline(always)]
    pub fn enter_java(&self) -> usize {
        if !self.is_outside.load(Ordering::Relaxed) {
            std::hint::cold_path();
            return 0;
        }
        self.return_to_java()
    }

    /// [`Context::enter_java`] for a thread that is known to be outside.
    #[inline(always)]
    pub fn return_to_java(&self) -> usize {
        self.is_outside.store(false, Ordering::Relaxed);
        compiler_fence(Ordering::SeqCst);
        if STATE.load(Ordering::Acquire) != 0 {
            self.await_resumption();
        }
        self.stack_top.get()
    }

    #[cold]
    #[inline(never)]
    fn await_resumption(&self) {
        loop {
            fence(Ordering::SeqCst);
            if STATE.load(Ordering::Acquire) & STOPPING == 0 {
                return;
            }
            self.is_outside.store(true, Ordering::Release);
            let seen = STATE.fetch_or(HAS_SLEEPERS, Ordering::SeqCst) | HAS_SLEEPERS;
            if seen & STOPPING != 0 {
                futex(&STATE, libc::FUTEX_WAIT, seen, None);
            }
            self.is_outside.store(false, Ordering::Relaxed);
        }
    }

    /// Runs code that may take long, and that touches no object unless the stack pins it.
    #[inline]
    pub fn blocking<T>(&self, body: impl FnOnce() -> T) -> T {
        arch::with_registers_saved(|saved| {
            let outer = self.exit.replace(saved);
            // SAFETY: the registers have just been saved there.
            unsafe { self.leave_java(saved.addr()) };
            let result = body();
            self.enter_java();
            self.exit.set(outer);
            result
        })
    }

    /// Runs Java from within [`Context::blocking`], on the same stack. Traces pass over the frames in between.
    pub fn reenter<T>(&self, body: impl FnOnce() -> T) -> T {
        let stack_top = self.enter_java();
        let result = arch::as_if_called_from(self.exit.get(), body);
        // SAFETY: the thread is where it was when it left Java before.
        unsafe { self.leave_java(stack_top) };
        result
    }

    /// The check in a loop.
    #[inline(always)]
    pub fn poll(&self) {
        if self.head.stack_limit.load(Ordering::Relaxed) == usize::MAX {
            self.safepoint();
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn safepoint(&self) {
        self.head.stack_limit.store(self.stack().limit, Ordering::Relaxed);
        crate::signals::take_up_request();
        self.blocking(|| ());
    }
}

/// Runs `work` while no other thread is in Java. Returns nothing if another has stopped this one instead.
pub(crate) fn try_stop_others<T>(context: &Context, work: impl FnOnce() -> T) -> Option<T> {
    if STATE.fetch_or(STOPPING, Ordering::SeqCst) & STOPPING != 0 {
        context.safepoint();
        return None;
    }
    Some(context.blocking(|| {
        await_others(context.carrier());
        let result = work();
        // It must not wait for the next stop before it has used what this one has done.
        context.is_outside.store(false, Ordering::Relaxed);
        if STATE.fetch_and(UNASSISTED, Ordering::SeqCst) & HAS_SLEEPERS != 0 {
            futex(&STATE, libc::FUTEX_WAKE, i32::MAX as u32, None);
        }
        result
    }))
}

pub(crate) fn stop_others<T>(context: &Context, mut work: impl FnMut() -> T) -> T {
    loop {
        if let Some(result) = try_stop_others(context, &mut work) {
            return result;
        }
    }
}

fn await_others(own: &Context) {
    if !thread::are_several() {
        return;
    }
    membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED);
    for round in 0.. {
        let mut is_running = false;
        thread::for_each_carrier(&mut |carrier| {
            let context = carrier.mounted();
            let is_outside = context.is_outside.load(Ordering::Acquire) && std::ptr::eq(context, carrier.mounted());
            if !is_outside && !std::ptr::eq(carrier, own) {
                // It is asked again in each round, so a thread that has just set its own limit loses no request.
                context.head.stack_limit.store(usize::MAX, Ordering::Relaxed);
                is_running = true;
            }
        });
        match round {
            _ if !is_running => break,
            ..8 => (0..16).for_each(|_| std::hint::spin_loop()),
            8..64 => std::thread::yield_now(),
            _ => std::thread::sleep(Duration::from_micros(20)),
        }
    }
}
