//! Holds C code still during a collection, and shows the collector where it may keep pointers.
//!
//! A thread that is in C gets a signal, which puts its registers on its stack, and waits in the handler. One that is not
//! cannot get into C until the collection is over.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::{mem, ptr, slice, thread};

use cezve_core::program;

use crate::{Call, arch};

/// The one that the Boehm collector uses, and so the one that code written for XMLVM leaves alone.
const SIGNAL: c_int = libc::SIGPWR;
/// The collector allocates, so it cannot freeze a thread inside malloc. One that is in the C library this many times in
/// a row is busy with something else there.
const PATIENCE: u32 = 2000;
/// Frames further apart than this are on different stacks.
const LARGEST_STACK: usize = 1 << 30;

/// One during a collection.
static COLLECTING: AtomicU32 = AtomicU32::new(0);
/// The threads that have run C. Records are reused, and never freed.
static THREADS: Mutex<Vec<&'static Thread>> = Mutex::new(Vec::new());
static C_LIBRARY: OnceLock<Range<usize>> = OnceLock::new();

#[derive(Default)]
pub struct Thread {
    pub(crate) innermost: Cell<*const Call>,
    id: Cell<libc::pthread_t>,
    is_taken: AtomicBool,
    is_in_c: AtomicBool,
    is_frozen: AtomicBool,
    /// Where its registers are while it is frozen, which is below all its frames.
    registers: AtomicUsize,
    /// How often it has put off being frozen.
    refusals: AtomicU32,
}

// SAFETY: its cells change only while their thread is in Java, and others read them only while Java is stopped.
unsafe impl Sync for Thread {}

struct Release;

impl Drop for Release {
    fn drop(&mut self) {
        CURRENT.take().inspect(|thread| thread.is_taken.store(false, SeqCst));
    }
}

thread_local! {
    static CURRENT: Cell<Option<&'static Thread>> = const { Cell::new(None) };
    static RELEASE: Release = const { Release };
}

fn threads() -> MutexGuard<'static, Vec<&'static Thread>> {
    cezve_core::lock(&THREADS)
}

impl Thread {
    #[inline]
    pub fn current() -> &'static Thread {
        CURRENT.get().unwrap_or_else(Thread::register)
    }

    #[cold]
    fn register() -> &'static Thread {
        let mut threads = threads();
        let free = threads.iter().position(|thread| !thread.is_taken.load(SeqCst)).unwrap_or(threads.len());
        if free == threads.len() {
            threads.push(Box::leak(Box::default()));
        }
        threads[free].is_taken.store(true, SeqCst);
        // SAFETY: it can be called at any time.
        threads[free].id.set(unsafe { libc::pthread_self() });
        CURRENT.set(Some(threads[free]));
        let _ = RELEASE.try_with(|_| ());
        threads[free]
    }

    /// Either the collector sees the flag, or this sees the collection.
    #[inline]
    pub fn enter_c(&self) {
        self.is_in_c.store(true, SeqCst);
        wait_for_collection();
    }

    #[inline]
    pub fn leave_c(&self) {
        self.is_in_c.store(false, SeqCst);
    }

    /// Says whether it was in C.
    fn freeze(&self) -> bool {
        self.refusals.store(0, SeqCst);
        let mut signals = 0;
        while self.is_in_c.load(SeqCst) {
            if self.is_frozen.load(SeqCst) {
                return true;
            }
            if signals == self.refusals.load(SeqCst) {
                // SAFETY: the thread cannot end, as it would have to pass through Java.
                unsafe { libc::pthread_kill(self.id.get(), SIGNAL) };
                signals += 1;
            }
            thread::yield_now();
        }
        false
    }
}

#[inline]
fn wait_for_collection() {
    while COLLECTING.load(SeqCst) != 0 {
        futex(libc::FUTEX_WAIT, 1);
    }
}

#[cold]
fn futex(operation: c_int, value: c_int) {
    // SAFETY: the word is static, and `errno` is this thread's. The interrupted code must not see it change.
    unsafe {
        let (errno, operation) = (*libc::__errno_location(), operation | libc::FUTEX_PRIVATE_FLAG);
        libc::syscall(libc::SYS_futex, COLLECTING.as_ptr(), operation, value, ptr::null::<libc::timespec>());
        *libc::__errno_location() = errno;
    }
}

extern "C" fn on_signal(_: c_int, _: *mut libc::siginfo_t, state: &libc::ucontext_t) {
    let Some(thread) = CURRENT.get().filter(|thread| thread.is_in_c.load(SeqCst)) else { return };
    let may_be_allocating = C_LIBRARY.get().is_some_and(|library| arch::may_be_allocating(state, library));
    if may_be_allocating && thread.refusals.load(SeqCst) < PATIENCE {
        thread.refusals.fetch_add(1, SeqCst);
        return;
    }
    thread.registers.store(ptr::from_ref(state).addr(), SeqCst);
    // The next collection may begin before this thread wakes, and must then find it frozen or send another signal.
    while COLLECTING.load(SeqCst) != 0 {
        thread.is_frozen.store(true, SeqCst);
        wait_for_collection();
        thread.is_frozen.store(false, SeqCst);
    }
}

/// The segments of the program and of its libraries that have this permission.
fn segments(permission: u32) -> Vec<Range<usize>> {
    type Found = (u32, Vec<Range<usize>>);
    unsafe extern "C" fn add(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the loader describes a loaded object, and passes the pointer from below on.
        let (object, (permission, ranges)) = unsafe { (&*object, &mut *found.cast::<Found>()) };
        // SAFETY: as above.
        let headers = unsafe { slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
        for header in headers.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & *permission != 0) {
            let start = (object.dlpi_addr + header.p_vaddr) as usize;
            ranges.push(start..start + header.p_memsz as usize);
        }
        0
    }
    let mut found: Found = (permission, Vec::new());
    // SAFETY: the callback expects this pointer.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut found).cast()) };
    found.1
}

fn install_handler() -> Range<usize> {
    // SAFETY: zeroes are a valid action, and the handler has the signature that these flags promise.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigaction(SIGNAL, &action, ptr::null_mut());
    }
    let inside = libc::gnu_get_libc_version as *const () as usize;
    segments(libc::PF_X).into_iter().find(|code| code.contains(&inside)).unwrap_or_default()
}

pub fn stop(visit: &mut dyn FnMut(Range<usize>)) {
    C_LIBRARY.get_or_init(install_handler);
    // Both of these take locks that a frozen thread might hold.
    let (globals, threads) = (segments(libc::PF_W), threads().clone());
    COLLECTING.store(1, SeqCst);
    let frozen: Vec<_> = threads.iter().map(|thread| thread.freeze()).collect();

    let mut visit = |Range { start, end }: Range<usize>| {
        let words = start.next_multiple_of(align_of::<usize>())..end & !(align_of::<usize>() - 1);
        if !words.is_empty() {
            visit(words);
        }
    };
    for (thread, was_frozen) in threads.into_iter().zip(frozen) {
        // SAFETY: the calls lie on the stack of a thread that cannot return from them now.
        let follow = |call: *const Call| unsafe { call.as_ref() };
        let mut frozen_at = was_frozen.then(|| thread.registers.load(SeqCst));
        for call in std::iter::successors(follow(thread.innermost.get()), |call| follow(call.outer)) {
            let frames = frozen_at.take().unwrap_or(call.bottom.load(SeqCst))..call.top.load(Relaxed);
            visit(call.crossing.as_ptr().addr()..call.crossing.as_ptr().addr() + size_of::<u64>());
            if frames.len() < LARGEST_STACK {
                visit(frames);
            }
        }
    }
    // The collector knows the image exactly, and the spare types are vast and have no pointers that it needs.
    let mut skipped = [program::get().image, program::get().spare_types];
    skipped.sort_by_key(|region| region.start);
    for Range { mut start, end } in globals {
        for region in skipped {
            visit(start..region.start.min(end));
            start = start.max(region.end);
        }
        visit(start..end);
    }
}

pub fn resume() {
    COLLECTING.store(0, SeqCst);
    futex(libc::FUTEX_WAKE, c_int::MAX);
}
