//! Passing the arguments of a native method to its C function.

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering;

use cezve_core::{Completion, Context, Ref, Returned, Word, monitor, options};
use cezve_layout::{Kind, NativeLink};
use cezve_linker::Method;

use crate::arch::{self, FLOAT_REGISTERS, INTEGER_REGISTERS, JAVA_REGISTERS, QUICK_ARGUMENTS, Registers};
use crate::callable::Callable;
use crate::check;
use crate::env::Env;

/// A receiver and 255 slots, at most.
pub const MAX_ARGUMENTS: usize = 256;

/// Gives a link the entry that suits its method, and makes the first call.
///
/// # Safety
/// As for [`call_gathered`].
pub unsafe extern "C" fn link_and_call(
    context: &Context,
    link: &NativeLink,
    in_registers: &[u64; JAVA_REGISTERS],
    on_stack: *const u64,
) -> Returned {
    let method = cezve_interpreter::described(link.method);
    let is_float = |kind| matches!(kind, Kind::Float | Kind::Double);
    let fits_registers = method.parameter_kinds().count() <= QUICK_ARGUMENTS && !method.parameter_kinds().any(is_float);
    let entry = if !fits_registers || options::get().checks_jni {
        arch::enter_native_method as *const ()
    } else if method.is_synchronized() {
        call_synchronized as *const ()
    } else if matches!(method.result_kind(), None | Some(Kind::Int | Kind::Long)) {
        quick_entry::<true>(method)
    } else {
        quick_entry::<false>(method)
    };
    link.callable.store(std::ptr::from_ref(Callable::of(method)).expose_provenance(), Ordering::Release);
    link.entry.store(entry.expose_provenance(), Ordering::Release);
    // SAFETY: as the caller promises.
    unsafe { call_gathered(context, link, in_registers, on_stack) }
}

fn quick_entry<const IS_PLAIN: bool>(method: &Method) -> *const () {
    match (method.is_static(), method.parameter_kinds().any(|kind| kind == Kind::Reference)) {
        (false, _) => call_quickly::<true, false, true, IS_PLAIN> as *const (),
        (true, true) => call_quickly::<true, true, true, IS_PLAIN> as *const (),
        (true, false) => call_quickly::<true, true, false, IS_PLAIN> as *const (),
    }
}

/// The usual case, where the arguments are in the right kind of register already. A plain result is too.
#[inline(never)]
extern "C" fn call_quickly<
    const IS_CLEAN: bool,
    const IS_STATIC: bool,
    const HAS_REFERENCES: bool,
    const IS_PLAIN: bool,
>(
    context: &Context,
    a: u64,
    b: u64,
    c: u64,
    d: u64,
    link: &NativeLink,
) -> Returned {
    // SAFETY: this is the link's entry.
    let callable = unsafe { Callable::linked_by(link) };
    type Code = extern "C" fn(&Env, u64, u64, u64, u64, u64) -> arch::Result;
    // SAFETY: the word is null or an environment, and the code is zero or a C function that takes no more than these.
    let (Some(env), Some(code)) = (unsafe {
        let code = std::mem::transmute::<usize, Option<Code>>(callable.code.load(Ordering::Acquire));
        (context.jni.get().cast::<Env>().as_ref(), code)
    }) else {
        return call_slowly(context, a, b, c, d, callable);
    };
    if IS_CLEAN && !env.is_clean.get() {
        return call_quickly::<false, IS_STATIC, true, false>(context, a, b, c, d, link);
    }
    // Only this copy keeps the arguments alive and in place.
    let (kept, mirror) = ([a, b, c, d], callable.mirror.0 as u64);
    let prepare = || _ = HAS_REFERENCES.then(|| black_box(&kept));
    let body = |()| if IS_STATIC { code(env, mirror, a, b, c, d) } else { code(env, a, b, c, d, 0) };
    let finish = |result: arch::Result| if IS_PLAIN { result.integer } else { callable.returned(result) };
    env.call_out_from::<IS_CLEAN, _, _>(context, callable.description, prepare, body, finish).into()
}

extern "C" fn call_synchronized(context: &Context, a: u64, b: u64, c: u64, d: u64, link: &NativeLink) -> Returned {
    // SAFETY: this is the link's entry.
    let callable = unsafe { Callable::linked_by(link) };
    let call = if callable.is_static {
        call_quickly::<true, true, true, false>
    } else {
        call_quickly::<true, false, true, false>
    };
    with_monitor(context, callable, a, || call(context, a, b, c, d, link).completion()).into()
}

/// Holds the monitor of a synchronized method. `first` is the method's first argument, if it has any.
#[inline(always)]
fn with_monitor(
    context: &Context,
    callable: &Callable,
    first: u64,
    body: impl FnOnce() -> Completion<u64>,
) -> Completion<u64> {
    if !callable.method.is_synchronized() {
        return body();
    }
    // SAFETY: the first argument of an instance method is an object.
    let owner = if callable.is_static { callable.method.class.mirror() } else { unsafe { Ref::from_word(first) } };
    monitor::enter(context, owner)?;
    let outcome = body();
    monitor::exit(context, owner).and(outcome)
}

#[cold]
#[inline(never)]
extern "C" fn call_slowly(context: &Context, a: u64, b: u64, c: u64, d: u64, callable: &Callable) -> Returned {
    call(context, callable, [&[a, b, c, d], &[]]).into()
}

/// # Safety
/// The pointers are to the two parts of the arguments that the method takes.
pub unsafe extern "C" fn call_gathered(
    context: &Context,
    link: &NativeLink,
    in_registers: &[u64; JAVA_REGISTERS],
    on_stack: *const u64,
) -> Returned {
    // SAFETY: this is the link's entry.
    let callable = unsafe { Callable::linked_by(link) };
    let count = (callable.parameters.len() + usize::from(!callable.is_static)).saturating_sub(JAVA_REGISTERS);
    // SAFETY: as the caller promises.
    let on_stack = unsafe { std::slice::from_raw_parts(on_stack, count) };
    with_monitor(context, callable, in_registers[0], || call(context, callable, [in_registers, on_stack])).into()
}

/// The interpreter has made a frame for the method, which gives way to ours.
pub fn call_from_interpreter(context: &Context, method: &'static Method, arguments: &[u64]) -> Completion<u64> {
    let (callable, frame) = (Callable::of(method), context.interpreted.get());
    callable.bind(context)?;
    // SAFETY: the frame is live.
    context.interpreted.set(unsafe { (*frame).caller });
    let outcome = call(context, callable, [arguments, &[]]);
    context.interpreted.set(frame);
    outcome
}

/// The arguments lie on the stack, which keeps them alive and in place.
fn call(context: &Context, callable: &Callable, [first, rest]: [&[u64]; 2]) -> Completion<u64> {
    let code = callable.bind(context)?;
    Env::with(context, |env| {
        let (mut registers, mut on_stack) = (Registers::default(), [MaybeUninit::<u64>::uninit(); MAX_ARGUMENTS]);
        let (registers, on_stack) = (&mut registers, &mut on_stack);
        let prepare = move || {
            let handle = |word: u64| match env.is_checked {
                // SAFETY: the parameter is a reference.
                true => env.local(unsafe { Option::<Ref>::from_word(word) }).0 as u64,
                false => word,
            };
            let mut arguments = first.iter().chain(rest).copied();
            let receiver = if callable.is_static { Some(callable.mirror.0 as u64) } else { arguments.next() };
            registers.integers[0] = std::ptr::from_ref(env).expose_provenance() as u64;
            registers.integers[1] = handle(receiver.unwrap_or_default());
            let (mut integers, mut floats, mut stacked) = (2, 0, 0);
            for (kind, word) in callable.parameters.iter().zip(arguments) {
                let word = if *kind == Kind::Reference { handle(word) } else { word };
                let is_float = matches!(kind, Kind::Float | Kind::Double);
                if is_float && floats < FLOAT_REGISTERS {
                    registers.floats[floats] = word;
                    floats += 1;
                } else if !is_float && integers < INTEGER_REGISTERS {
                    registers.integers[integers] = word;
                    integers += 1;
                } else {
                    on_stack[stacked].write(word);
                    stacked += 1;
                }
            }
            (registers, &on_stack[..stacked])
        };
        let body = |(registers, on_stack): (&mut Registers, &[MaybeUninit<u64>])| {
            // SAFETY: the function takes what its Java declaration says.
            unsafe { arch::call(code, registers, on_stack.as_ptr().cast(), on_stack.len()) };
            arch::Result { integer: registers.integers[0], float: f64::from_bits(registers.floats[0]) }
        };
        let finish = |result| {
            if env.is_checked {
                check::returned(env, callable, result);
            }
            callable.returned(result)
        };
        let outcome = env.call_out(context, callable.description, prepare, body, finish);
        black_box((first, rest));
        outcome
    })
}
