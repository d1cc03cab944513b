//! Signals: those that Java code handles, the thread dump on `SIGQUIT`, and the report of a crash.

use std::ffi::{c_int, c_void};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use cezve_layout::Upcall;
use cezve_layout::sites::MethodFlags;

use crate::parking::{Parker, Signal};
use crate::start::print_error;
use crate::{Context, arch, stack, thread, types};

/// How `jdk.internal.misc.Signal` names a Java handler. The default and "ignore" have the same numbers as in C.
const IN_JAVA: usize = 2;
const FAULTS: [(c_int, &str); 5] = [
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGABRT, "SIGABRT"),
];
const ENDINGS: [c_int; 3] = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM];
const MAX_FRAMES: usize = 100;

static PENDING: AtomicU64 = AtomicU64::new(0);
static DISPATCHER: Parker = Parker::new();
static IS_DUMP_WANTED: AtomicBool = AtomicBool::new(false);

/// Sets a handler, or only asks, and returns the one before.
fn exchange(signal: c_int, handler: Option<usize>, flags: c_int) -> Option<usize> {
    // SAFETY: zeroes are a valid action, and each handler has the form that its flags say.
    unsafe {
        let (mut new, mut old): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        (new.sa_sigaction, new.sa_flags) = (handler.unwrap_or_default(), flags | libc::SA_RESTART);
        let new = handler.map_or(std::ptr::null(), |_| &raw const new);
        (libc::sigaction(signal, new, &mut old) == 0).then_some(old.sa_sigaction)
    }
}

/// For an executable. A library leaves its host's signals alone.
pub(crate) fn install() {
    exchange(libc::SIGQUIT, Some((request_dump as *const ()).addr()), 0);
    for signal in ENDINGS {
        if exchange(signal, Some((end as *const ()).addr()), 0) == Some(libc::SIG_IGN) {
            exchange(signal, Some(libc::SIG_IGN), 0);
        }
    }
    for (signal, _) in FAULTS {
        let flags = libc::SA_SIGINFO | libc::SA_RESETHAND | libc::SA_ONSTACK;
        exchange(signal, Some((report_crash as *const ()).addr()), flags);
    }
}

/// Starts a thread that runs the `Thread` from an upcall, once `wait` has returned. Until then Java knows nothing of it.
fn start_service(maker: Upcall, wait: fn()) -> bool {
    let size = thread::stack_size(None);
    let run = move || {
        wait();
        let context = Context::attach(arch::stack_pointer(), size / 8 * 7);
        arch::with_registers_saved(|_| context.serve(maker));
        context.detach();
    };
    thread::spawn(size, Box::new(run)).is_some()
}

/// What the JDK's handler comes to when there is no shutdown hook.
extern "C" fn end(signal: c_int) {
    // SAFETY: it can be called at any time.
    unsafe { libc::_exit(128 + signal) }
}

extern "C" fn note(signal: c_int) {
    PENDING.fetch_or(1 << (signal - 1), Ordering::SeqCst);
    DISPATCHER.send(Signal::PERMIT);
}

/// Follows the rules of the JVM, and returns the handler before unless they forbid the change.
pub(crate) fn handle(signal: c_int, handler: usize) -> Option<usize> {
    static STARTED: Once = Once::new();
    if matches!(signal, libc::SIGFPE | libc::SIGILL | libc::SIGSEGV | libc::SIGQUIT) {
        return None;
    }
    // A process that was started with `nohup`, or in the background, keeps ignoring these.
    if ENDINGS.contains(&signal) && exchange(signal, None, 0) == Some(libc::SIG_IGN) {
        return Some(libc::SIG_IGN);
    }
    if handler == IN_JAVA {
        STARTED.call_once(|| _ = start_service(Upcall::DispatchSignals, || DISPATCHER.sleep(Signal::PERMIT, None)));
    }
    let ours = (note as *const ()).addr();
    let before = exchange(signal, Some(if handler == IN_JAVA { ours } else { handler }), 0)?;
    Some(if before == ours { IN_JAVA } else { before })
}

/// Waits for a signal that Java code handles.
pub(crate) fn next(context: &Context) -> c_int {
    loop {
        DISPATCHER.take(Signal::PERMIT);
        match PENDING.load(Ordering::SeqCst).trailing_zeros() {
            u64::BITS => context.blocking(|| DISPATCHER.sleep(Signal::PERMIT, None)),
            bit => {
                PENDING.fetch_and(!(1 << bit), Ordering::SeqCst);
                return bit as c_int + 1;
            }
        }
    }
}

/// No thread waits for this rare signal, so one is started now. A thread in Java may be inside `malloc`, and puts that
/// off until its next safepoint. One outside is nearly always in a system call.
extern "C" fn request_dump(_: c_int) {
    IS_DUMP_WANTED.store(true, Ordering::SeqCst);
    match Context::try_current().filter(|context| !context.is_outside.load(Ordering::Relaxed)) {
        Some(context) => context.head.stack_limit.store(usize::MAX, Ordering::Relaxed),
        None => take_up_request(),
    }
}

pub(crate) fn take_up_request() {
    if IS_DUMP_WANTED.load(Ordering::Relaxed) && IS_DUMP_WANTED.swap(false, Ordering::SeqCst) {
        start_service(Upcall::DumpThreads, || ());
    }
}

/// The handler has been reset, so the signal ends the process afterwards. It allocates nothing.
extern "C" fn report_crash(signal: c_int, _: *mut libc::siginfo_t, state: *mut c_void) {
    let print = |parts: &[&str]| parts.iter().for_each(|part| print_error(part.as_bytes()));
    let name = FAULTS.iter().find(|(number, _)| *number == signal).map_or("", |(_, name)| name);
    print(&["\nThe program has crashed with ", name, ".\n"]);
    if let Some(context) = Context::try_current() {
        // SAFETY: the kernel passes the state of the interrupted thread.
        let (registers, mut count) = (arch::interrupted_at(unsafe { &*state.cast() }), 0);
        stack::walk_after_fault(context, registers, |frame| {
            let class = str::from_utf8(types::get(frame.class).name.get()).unwrap_or_default();
            if !frame.flags.contains(MethodFlags::HIDDEN) {
                print(&["\tat ", class, ".", frame.name, "("]);
                match frame.file {
                    _ if frame.flags.contains(MethodFlags::NATIVE) => print(&["Native Method"]),
                    Some(file) => print(&[file, ":", decimal(frame.line, &mut [0; 5])]),
                    None => print(&["Unknown Source"]),
                }
                print(&[")\n"]);
            }
            count += 1;
            count < MAX_FRAMES
        });
    }
    // SAFETY: it is delivered when this handler returns.
    unsafe { libc::raise(signal) };
}

fn decimal(number: u16, digits: &mut [u8; 5]) -> &str {
    let count = number.checked_ilog10().unwrap_or(0) + 1;
    (0..count).for_each(|place| digits[(count - 1 - place) as usize] = b'0' + (number / 10u16.pow(place) % 10) as u8);
    str::from_utf8(&digits[..count as usize]).unwrap_or_default()
}
