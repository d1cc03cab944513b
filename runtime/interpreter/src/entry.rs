//! The ways into the interpreter from machine code.

use std::mem::MaybeUninit;
use std::sync::Mutex;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use cezve_core::{Completion, Context, Returned, types};
use cezve_layout::sites::MethodInfo;
use cezve_linker::{Class, Method};

use crate::arch::{self, REGISTER_ARGUMENTS, THUNK_SIZE};
use crate::call::{Callee, call};
use crate::{Unwatched, Watcher};

/// A receiver and 255 slots, at most.
const MAX_ARGUMENTS: usize = 256;
const PAGE: usize = 4096;

type Runner = fn(&Context, &'static Method, &[u64]) -> Completion<u64>;

/// A [`Runner`], or null for the unwatched one.
static RUNNER: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());

/// Has `W` watch all code that is entered from now on.
pub fn watch_with<W: Watcher>() {
    RUNNER.store(call::<W> as Runner as *mut (), Ordering::Release);
}

/// An address at which machine code can call a method that has none of its own.
pub fn thunk(method: &'static Method) -> usize {
    // Thunks are all alike and read their method from the page after theirs, so no page is writable and executable.
    static NEXT: Mutex<usize> = Mutex::new(0);
    let mut next = NEXT.lock().expect("the lock is not poisoned");
    if next.is_multiple_of(PAGE) {
        *next = thunk_pages();
    }
    let thunk = *next;
    *next += THUNK_SIZE;
    let words =
        [std::ptr::from_ref(method).expose_provenance(), (arch::interpret_method as *const ()).expose_provenance()];
    // SAFETY: these two words of the data page belong to this thunk alone.
    unsafe { std::ptr::with_exposed_provenance_mut::<[usize; 2]>(thunk + PAGE).write(words) };
    thunk
}

/// Has a thunk jump straight to the machine code that its method has been given.
pub(crate) fn redirect(thunk: usize, code: usize) {
    let target = std::ptr::with_exposed_provenance_mut(thunk + PAGE + size_of::<usize>());
    // SAFETY: it is the thunk's second word, which is aligned and which only the thunk reads.
    unsafe { AtomicUsize::from_ptr(target) }.store(code, Ordering::Release);
}

fn thunk_pages() -> usize {
    let (writable, private) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping is new, so nothing else refers to what is written and protected here.
    unsafe {
        let pages = libc::mmap(std::ptr::null_mut(), 2 * PAGE, writable, private, -1, 0);
        assert!(pages != libc::MAP_FAILED, "no memory for the interpreter's entry points");
        std::slice::from_raw_parts_mut(pages.cast(), PAGE / THUNK_SIZE).fill(arch::thunk_code(PAGE as u32));
        assert_eq!(libc::mprotect(pages, PAGE, libc::PROT_READ | libc::PROT_EXEC), 0, "code cannot be mapped");
        pages.expose_provenance()
    }
}

pub(crate) fn described(info: &MethodInfo) -> &'static Method {
    &Class::of(types::get(info.class)).methods()[usize::from(info.index)]
}

/// # Safety
/// The pointers are to the two parts of the arguments that the method takes.
pub(crate) unsafe extern "C" fn enter_described(
    context: &Context,
    info: &MethodInfo,
    in_registers: *const u64,
    on_stack: *const u64,
) -> Returned {
    // SAFETY: as the caller promises.
    unsafe { enter_method(context, described(info), in_registers, on_stack) }
}

/// # Safety
/// The pointers are to the two parts of the arguments that the method takes.
pub(crate) unsafe extern "C" fn enter_method(
    context: &Context,
    method: &'static Method,
    in_registers: *const u64,
    on_stack: *const u64,
) -> Returned {
    let count = match Callee::of(context, method) {
        Ok(callee) => callee.arguments,
        Err(exception) => return Completion::<u64>::Err(exception).into(),
    };
    // SAFETY: only `watch_with` sets it, to a `Runner`.
    let watched = unsafe { std::mem::transmute::<*mut (), Option<Runner>>(RUNNER.load(Ordering::Acquire)) };
    let run = watched.unwrap_or(call::<Unwatched>);
    // SAFETY: the first arguments are in the registers, and the rest on the stack.
    unsafe {
        if count <= REGISTER_ARGUMENTS {
            run(context, method, std::slice::from_raw_parts(in_registers, count)).into()
        } else {
            let parts = [(in_registers, REGISTER_ARGUMENTS), (on_stack, count - REGISTER_ARGUMENTS)];
            run_joined(run, context, method, parts.map(|(start, length)| std::slice::from_raw_parts(start, length)))
                .into()
        }
    }
}

/// Kept apart, so that only calls with many arguments have a large frame.
#[inline(never)]
fn run_joined(run: Runner, context: &Context, method: &'static Method, [first, rest]: [&[u64]; 2]) -> Completion<u64> {
    let mut joined = [MaybeUninit::uninit(); MAX_ARGUMENTS];
    let joined = &mut joined[..first.len() + rest.len()];
    joined.iter_mut().zip(first.iter().chain(rest)).for_each(|(slot, word)| _ = slot.write(*word));
    // SAFETY: each element has just been written.
    run(context, method, unsafe { joined.assume_init_ref() })
}
