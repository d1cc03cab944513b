//! Runs C code that holds objects without roots or barriers, as code written for XMLVM does.
//!
//! The facade's thunks call the functions here. While such code runs, its thread is outside Java, so it may wait for as
//! long as it likes. It still touches objects, so a collection has to [`freeze`] it.

mod arch;
mod finalizers;
mod freeze;

use std::cell::Cell;
use std::ffi::c_char;
use std::ptr::null;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;
use std::{process, slice, thread};

use cezve_core::{Context, Returned, Word, heap};
use cezve_layout::TypeId;

use crate::arch::Body;
pub use crate::finalizers::NATIVES;

#[repr(C)]
struct Native {
    body: Body,
    signature: *const c_char,
    class: &'static Natives,
}

/// What the natives of one class share.
#[repr(C)]
struct Natives {
    /// Zero, then the context of the thread that runs the initialiser, then [`PREPARED`].
    state: AtomicUsize,
    initialiser: Body,
}

const PREPARED: usize = 1;

/// A run of C code that has not returned.
struct Call {
    outer: *const Call,
    signature: *const c_char,
    /// Its frames lie between these two addresses, while it is calling Java.
    top: AtomicUsize,
    bottom: AtomicUsize,
    /// What is on its way between C and Java, and so is in neither's frames.
    crossing: AtomicU64,
}

unsafe extern "C" {
    static stdout: *mut libc::FILE;
    fn __fpending(file: *mut libc::FILE) -> usize;
}

/// Java writes to the descriptor at once, so C's output keeps its place only if it does not stay in a buffer.
fn flush() {
    // SAFETY: the stream is the C library's own.
    unsafe {
        if __fpending(stdout) > 0 {
            libc::fflush(stdout);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn cezve_injected_start(scanned_memory: TypeId) {
    heap::share_with_c(heap::Foreign { stop: freeze::stop, resume: freeze::resume, ambiguous: scanned_memory });
}

/// Runs a native method for Java.
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_injected_run(context: &Context, native: &Native, arguments: *const u64) -> Returned {
    let (state, me) = (&native.class.state, std::ptr::from_ref(context).addr());
    while ![PREPARED, me].contains(&state.load(Ordering::Acquire)) {
        if state.compare_exchange(0, me, Ordering::Acquire, Ordering::Relaxed).is_err() {
            context.blocking(|| thread::sleep(Duration::from_micros(100)));
            continue;
        }
        // SAFETY: the initialiser takes nothing.
        let returned = unsafe { run(context, native.signature, native.class.initialiser, null()) };
        state.store(if returned.exception.is_none() { PREPARED } else { 0 }, Ordering::Release);
        if returned.exception.is_some() {
            return returned;
        }
    }
    // SAFETY: the thunk has passed what its body takes.
    unsafe { run(context, native.signature, native.body, arguments) }
}

unsafe fn run(context: &Context, signature: *const c_char, body: Body, arguments: *const u64) -> Returned {
    let thread = freeze::Thread::current();
    let outer = thread.innermost.get();
    let call = Call { outer, signature, top: 0.into(), bottom: usize::MAX.into(), crossing: 0.into() };
    thread.innermost.set(&call);
    let returned = context.blocking(|| {
        thread.enter_c();
        // SAFETY: as the caller promises.
        let returned = unsafe { arch::call_marked(arguments, body, &call.top) };
        call.crossing.store(returned.exception.map_or(returned.value, Word::to_word), Ordering::Relaxed);
        flush();
        thread.leave_c();
        returned
    });
    thread.innermost.set(outer);
    returned
}

fn innermost<'a>() -> &'a Call {
    // SAFETY: a call is listed only while it runs.
    unsafe { freeze::Thread::current().innermost.get().as_ref() }.unwrap_or_else(|| {
        eprintln!("Injected C may use Java only inside a native method, and on the thread that called it.");
        process::abort()
    })
}

/// Calls a bridge for C. If it throws, the native method ends with its exception.
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_injected_call(code: usize, arguments: *const u64, count: usize) -> u64 {
    struct Request<'a> {
        call: &'a Call,
        code: usize,
        arguments: &'a [u64],
        threw: Cell<bool>,
    }

    unsafe extern "C" fn serve(request: *const u64) -> u64 {
        // SAFETY: it is the request below.
        let Request { call, code, arguments, threw } = unsafe { &*request.cast::<Request>() };
        let (thread, context) = (freeze::Thread::current(), Context::current());
        thread.leave_c();
        context.reenter(|| {
            let completion = cezve_core::call(context, *code, arguments);
            threw.set(completion.is_err());
            call.crossing.store(completion.unwrap_or_else(Word::to_word), Ordering::Relaxed);
        });
        thread.enter_c();
        call.crossing.load(Ordering::Relaxed)
    }

    flush();
    let call = innermost();
    // SAFETY: the thunk has passed this many words. Between here and the mark are only frames of C.
    unsafe {
        let request = Request { call, code, arguments: slice::from_raw_parts(arguments, count), threw: false.into() };
        let word = arch::call_marked((&raw const request).cast(), serve, &call.bottom).value;
        if request.threw.get() { arch::throw_to(call.top.load(Ordering::Relaxed), word) } else { word }
    }
}

#[unsafe(no_mangle)]
extern "C" fn xmlvm_current_native() -> *const c_char {
    innermost().signature
}
