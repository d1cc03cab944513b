//! Calling a method, whichever way it runs.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use cezve_core::stack::{InterpretedFrame, MethodDescription};
use cezve_core::{Completion, Context, Native, Ref, Word, monitor, options};
use cezve_linker::{ErrorKind, Implementation, Method};

use crate::Watcher;
use crate::code::Code;
use crate::execute::Activation;
use crate::frame::Registers;
use crate::timing::Account;
use crate::translate::translate;

/// Calls a native method that is not one of the runtime's.
pub type ForeignCall = fn(&Context, &'static Method, &[u64]) -> Completion<u64>;

static FOREIGN_CALL: OnceLock<ForeignCall> = OnceLock::new();

pub fn set_foreign_call(call: ForeignCall) {
    FOREIGN_CALL.get_or_init(|| call);
}

/// A method, ready to be called.
pub(crate) struct Callee {
    pub arguments: usize,
    is_synchronized: bool,
    description: &'static MethodDescription,
    runs: Runs,
}

enum Runs {
    Interpreted(Code),
    Compiled(usize),
    Native(&'static Native),
    Foreign,
    Timed(Box<Callee>, &'static Account),
}

impl Callee {
    #[inline(always)]
    pub fn of(context: &Context, method: &'static Method) -> Completion<&'static Callee> {
        let prepared = method.prepared.load(Ordering::Acquire);
        // SAFETY: only `prepare` sets this word, to a leaked `Callee`.
        match unsafe { std::ptr::with_exposed_provenance::<Callee>(prepared).as_ref() } {
            Some(callee) => Ok(callee),
            None => Callee::prepare(context, method),
        }
    }

    #[cold]
    fn prepare(context: &Context, method: &'static Method) -> Completion<&'static Callee> {
        // The method has no frame yet to keep its class loaded.
        let mirror = method.class.mirror();
        let runs = match (method.implementation(), method.compiled()) {
            (Implementation::Native(native), _) => Ok(Runs::Native(native)),
            (_, Some(code)) => Ok(Runs::Compiled(code)),
            (Implementation::Bytecode, None) => translate(method).map(Runs::Interpreted),
            (Implementation::Foreign, None) => Ok(Runs::Foreign),
            (Implementation::Abstract, None) => {
                Err(ErrorKind::AbstractMethod.with(format_args!("'{}'", method.java_signature())))
            }
        };
        let callee_that = |runs| Callee {
            arguments: method.parameter_kinds().count(),
            is_synchronized: method.is_synchronized(),
            description: method.description(),
            runs,
        };
        let mut callee = callee_that(runs.map_err(|error| error.raise(context))?);
        if matches!(callee.runs, Runs::Interpreted(_)) {
            cezve_core::profile::note_interpreted([method.class.name, method.name, method.descriptor]);
        }
        if options::get().logs_interpreted {
            let account = Account::open(method, matches!(callee.runs, Runs::Interpreted(_)));
            callee = callee_that(Runs::Timed(Box::new(callee), account));
        }
        std::hint::black_box(mirror);
        let callee = Box::leak(Box::new(callee));
        method.prepared.store(std::ptr::from_ref(callee).expose_provenance(), Ordering::Release);
        Ok(callee)
    }
}

/// Calls exactly this method, without initialising its class.
#[inline]
pub(crate) fn call<W: Watcher>(context: &Context, method: &'static Method, arguments: &[u64]) -> Completion<u64> {
    run::<W>(context, method, Callee::of(context, method)?, arguments)
}

#[inline(always)]
fn run<W: Watcher>(
    context: &Context,
    method: &'static Method,
    callee: &'static Callee,
    arguments: &[u64],
) -> Completion<u64> {
    match &callee.runs {
        Runs::Compiled(code) => cezve_core::call(context, *code, arguments),
        Runs::Native(native) => {
            W::call_native(method, Some(native), arguments)?;
            cezve_core::call(context, native.code.expose_provenance(), arguments)
        }
        Runs::Interpreted(code) if let Some(entry) = code.machine.entry() => {
            cezve_core::call(context, entry, arguments)
        }
        Runs::Interpreted(code) => in_frame(context, method, callee, arguments, |frame| {
            W::step()?;
            Registers::with(code.registers, arguments, |registers| {
                Activation { context, method, code, frame, registers }.run::<W>()
            })
        }),
        Runs::Foreign => call_foreign::<W>(context, method, callee, arguments),
        Runs::Timed(callee, account) => run_timed::<W>(context, method, callee, account, arguments),
    }
}

#[cold]
#[inline(never)]
fn run_timed<W: Watcher>(
    context: &Context,
    method: &'static Method,
    callee: &'static Callee,
    account: &Account,
    arguments: &[u64],
) -> Completion<u64> {
    account.time(|| run::<W>(context, method, callee, arguments))
}

#[inline(never)]
fn call_foreign<W: Watcher>(
    context: &Context,
    method: &'static Method,
    callee: &Callee,
    arguments: &[u64],
) -> Completion<u64> {
    W::call_native(method, None, arguments)?;
    in_frame(context, method, callee, arguments, |_| match FOREIGN_CALL.get() {
        Some(call) => call(context, method, arguments),
        None => Err(ErrorKind::UnsatisfiedLink.with(format_args!("'{}'", method.java_signature())).raise(context)),
    })
}

/// Runs `body` with the method on the Java stack, and with its monitor if it is synchronized.
#[inline(always)]
fn in_frame(
    context: &Context,
    method: &'static Method,
    callee: &Callee,
    arguments: &[u64],
    body: impl FnOnce(&InterpretedFrame) -> Completion<u64>,
) -> Completion<u64> {
    let frame =
        InterpretedFrame { caller: context.interpreted.get(), method: callee.description, position: Cell::new(0) };
    context.interpreted.set(&frame);
    let outcome = context.check_stack().and_then(|()| {
        // SAFETY: the first argument of an instance method is an object.
        let owner = || if method.is_static() { method.class.mirror() } else { unsafe { Ref::from_word(arguments[0]) } };
        let locked = callee.is_synchronized.then(owner);
        locked.map_or(Ok(()), |object| monitor::enter(context, object))?;
        let outcome = body(&frame);
        locked.map_or(Ok(()), |object| monitor::exit(context, object)).and(outcome)
    });
    context.interpreted.set(frame.caller);
    outcome
}
