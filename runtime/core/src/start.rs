//! From the C library's `main` to Java's.

use std::ffi::{CStr, c_char, c_int};
use std::sync::OnceLock;

use cezve_layout::{Program, Upcall};

use crate::context::STACK_RESERVE;
use crate::{Context, arch, options, program, signals, thread};

/// With the program's name first.
static ARGUMENTS: OnceLock<Vec<&'static [u8]>> = OnceLock::new();

/// With the program's name first.
pub fn arguments() -> &'static [&'static [u8]] {
    ARGUMENTS.get().map_or(&[], Vec::as_slice)
}

/// Runs an executable's program, and ends the process.
///
/// # Safety
/// The count and the arguments are those of `main`.
pub unsafe fn run(program: &'static Program, count: c_int, arguments: *const *const c_char) -> ! {
    program::install(program);
    // SAFETY: as the caller promises.
    let arguments = (0..count as usize).map(|index| unsafe { CStr::from_ptr(*arguments.add(index)) }.to_bytes());
    launch(&[], arguments.collect())
}

/// Runs the installed program, and ends the process. The first argument is its name.
pub fn launch(options: &[&[u8]], arguments: Vec<&'static [u8]>) -> ! {
    ARGUMENTS.get_or_init(|| arguments);
    if let Err(message) = options::install(options) {
        fail(&message);
    }
    let wanted = thread::stack_size(None);
    match own_stack_size() {
        // The arguments and the environment lie on the same stack, and may fill a quarter of it.
        Some(size) if size >= wanted => run_main(wanted.min(size / 4 * 3)),
        _ => {
            if let Some(main) = thread::spawn(wanted, Box::new(move || run_main(wanted - STACK_RESERVE / 4))) {
                main.join();
            }
            fail(b"The main thread could not be started.\n")
        }
    }
}

/// The size that the stack of the process's first thread can grow to, if this is that thread.
fn own_stack_size() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is valid.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 && libc::gettid() == libc::getpid() };
    is_known.then_some(limit.rlim_cur as usize)
}

#[inline(never)]
fn run_main(stack_size: usize) -> ! {
    let context = Context::attach(arch::stack_pointer(), stack_size);
    context.set_thread(thread::main_thread());
    signals::install();
    let _ = context.upcall(Upcall::Launch, &[]);
    fail(b"An exception was thrown while the program was starting or ending.\n")
}

/// It is safe in a signal handler.
pub(crate) fn print(descriptor: c_int, mut text: &[u8]) {
    while !text.is_empty() {
        // SAFETY: the pointer and the length are those of a slice.
        match unsafe { libc::write(descriptor, text.as_ptr().cast(), text.len()) } {
            written @ 1.. => text = &text[written as usize..],
            _ => return,
        }
    }
}

pub(crate) fn print_error(text: &[u8]) {
    print(libc::STDERR_FILENO, text);
}

fn fail(message: &[u8]) -> ! {
    print_error(message);
    exit(1)
}

/// Runs the C library's exit handlers, which flush what native code has printed.
pub fn exit(status: i32) -> ! {
    // SAFETY: it can be called at any time.
    unsafe { libc::exit(status) }
}
