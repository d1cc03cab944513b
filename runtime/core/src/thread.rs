//! Starting platform threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use cezve_layout::Upcall;

use crate::context::STACK_RESERVE;
use crate::parking::Signal;
use crate::{Context, Ref, arch, lock, options};

const DEFAULT_STACK_SIZE: usize = 8 << 20;
/// An interpreted frame here is about this many times the size of one on HotSpot, for which sizes are chosen.
const STACK_FACTOR: usize = 4;

static HAS_OTHERS: AtomicBool = AtomicBool::new(false);
/// The contexts of threads that have ended.
static IDLE: Mutex<Vec<&'static Context>> = Mutex::new(Vec::new());

/// Whether there has ever been a second thread. Until then nothing needs to be atomic.
#[inline(always)]
pub(crate) fn has_others() -> bool {
    HAS_OTHERS.load(Ordering::Relaxed)
}

/// The stack for a thread that asks for this many bytes, or for the default.
pub(crate) fn stack_size(requested: Option<usize>) -> usize {
    let scaled = requested.or(options::get().stack_size).map(|size| size.saturating_mul(STACK_FACTOR).min(16 << 30));
    scaled.map_or(DEFAULT_STACK_SIZE, |size| size + 2 * STACK_RESERVE)
}

/// A context for a thread that has not started.
pub(crate) fn prepare(thread: Ref) -> &'static Context {
    HAS_OTHERS.store(true, Ordering::Relaxed);
    let context = lock(&IDLE).pop().unwrap_or_else(Context::new);
    context.parker.take(Signal::PERMIT.or(Signal::ALERT));
    context.set_thread(Some(thread));
    context
}

/// Says whether the system allowed another thread.
pub(crate) fn start(context: &'static Context, stack_size: usize) -> bool {
    let run = move || {
        context.mount(arch::stack_pointer(), stack_size - STACK_RESERVE / 4);
        // The Java side reports whatever the thread throws.
        let _ = context.upcall(Upcall::RunThread, &[]);
        context.set_thread(None);
        lock(&IDLE).push(context);
    };
    std::thread::Builder::new().stack_size(stack_size).spawn(run).is_ok()
}
