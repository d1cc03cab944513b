//! The ways into the interpreter from machine code.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicPtr, Ordering};

use cezve_core::{Completion, Context, Returned, types};
use cezve_layout::sites::MethodInfo;
use cezve_linker::{Class, Method};

use crate::arch::{self, REGISTER_ARGUMENTS};
use crate::call::{Callee, call};
use crate::{Unwatched, Watcher, thunks};

/// A receiver and 255 slots, at most.
const MAX_ARGUMENTS: usize = 256;

type Runner = fn(&Context, &'static Method, &[u64]) -> Completion<u64>;

/// A [`Runner`], or null for the unwatched one.
static RUNNER: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());

/// Has `W` watch all code that is entered from now on.
pub fn watch_with<W: Watcher>() {
    RUNNER.store(call::<W> as Runner as *mut (), Ordering::Release);
}

/// An address at which machine code can call a method that has none of its own.
pub fn thunk(method: &'static Method) -> usize {
    thunks::new(std::ptr::from_ref(method).expose_provenance(), arch::interpret_method as *const ())
}

pub fn described(info: &MethodInfo) -> &'static Method {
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
