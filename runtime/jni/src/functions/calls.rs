//! Calls of Java methods and constructors.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use cezve_core::{Completion, Context, Ref, Word};
use cezve_layout::Kind;
use cezve_linker::{Class, ErrorKind};

use super::classes::{allocate, reflected_member};
use super::strings::name_from_c;
use super::{Entry, Function, entry, functions};
use crate::arch::{self, VaList, variadic};
use crate::callable::{Callable, from_c};
use crate::downcall::MAX_ARGUMENTS;
use crate::env::Env;
use crate::handle::Handle;
use crate::{call_java, check};

/// Where a call's arguments come from.
trait Arguments {
    /// As C has it.
    fn next(&mut self, kind: Kind) -> u64;
}

impl Arguments for &mut VaList {
    #[inline(always)]
    fn next(&mut self, kind: Kind) -> u64 {
        // SAFETY: C code passes what the method takes, with a `float` promoted.
        let word = unsafe { VaList::next(self, matches!(kind, Kind::Float | Kind::Double)) };
        if kind == Kind::Float { (f64::from_bits(word) as f32).to_word() } else { word }
    }
}

/// An array of `jvalue`s.
impl Arguments for *const u64 {
    #[inline(always)]
    fn next(&mut self, _: Kind) -> u64 {
        // SAFETY: C code passes what the method takes.
        unsafe { std::mem::replace(self, self.add(1)).read_volatile() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dispatch {
    Virtual,
    Nonvirtual,
    Static,
    Constructor,
}

/// What tells one function of the table from the others of its family.
struct Form {
    function: Function,
    dispatch: Dispatch,
    result: Option<Kind>,
}

/// The `target` is an object or a class.
#[inline(never)]
fn call(env: &Env, target: Handle, callable: &Callable, mut source: impl Arguments, form: &Form) -> arch::Result {
    let word = env.enter(
        form.function,
        #[inline(always)]
        move |context| {
            let (mut words, mut method) = ([MaybeUninit::uninit(); MAX_ARGUMENTS], callable.method);
            if env.is_checked {
                check::call(
                    target,
                    callable,
                    matches!(form.dispatch, Dispatch::Static | Dispatch::Constructor),
                    form.result,
                );
                check::dispatch(callable, form.dispatch == Dispatch::Static, form.dispatch == Dispatch::Constructor);
            }
            let receiver = match form.dispatch {
                Dispatch::Static => None,
                Dispatch::Constructor => Some(allocate(context, target.class())?),
                _ => Some(target.get().ok_or_else(|| context.null_pointer())?),
            };
            words[0].write(receiver.to_word());
            for (word, kind) in words[1..].iter_mut().zip(&callable.parameters) {
                let given = source.next(*kind);
                word.write(if *kind == Kind::Int { given } else { from_c(*kind, given) });
            }
            // SAFETY: these have just been written.
            let words = unsafe { words[..=callable.parameters.len()].assume_init_ref() };
            if env.is_checked {
                check::arguments(context, method, &words[1..]);
            }
            if let Some(receiver) = receiver.filter(|_| form.dispatch == Dispatch::Virtual && callable.is_overridable) {
                method = cezve_interpreter::select(context, receiver, method)?;
            }
            // Compiled code that calls nothing does not check the stack, and C code never does.
            context.check_stack()?;
            let word = cezve_core::call(context, method.entry(), &words[usize::from(receiver.is_none())..])?;
            Ok(match callable.result {
                _ if form.dispatch == Dispatch::Constructor => env.local(receiver).0 as u64,
                // SAFETY: the method returns a reference.
                Some(Kind::Reference) => env.local(unsafe { Option::<Ref>::from_word(word) }).0 as u64,
                _ => word,
            })
        },
    );
    arch::Result::both(word)
}

fn find(
    context: &Context,
    class: Handle,
    names: [*const c_char; 2],
    is_static: bool,
) -> Completion<Option<&'static Callable>> {
    let (class, [name, descriptor]): (&Class, _) = (class.class(), names.map(name_from_c));
    class.initialise(context)?;
    match class.find_method(&name, &descriptor).filter(|method| method.is_static() == is_static) {
        Some(method) => Ok(Some(Callable::of(method))),
        None if names[0].is_null() => {
            find(context, Handle::direct(Some(class.mirror())), [c"<init>".as_ptr(), names[1]], false)
        }
        None => {
            let prefix = if is_static { "static " } else { "" };
            Err(ErrorKind::NoSuchMethod
                .with(format_args!("{prefix}{}.{name}{descriptor}", class.descriptor()))
                .raise(context))
        }
    }
}

functions! {
    const LOOKUPS;

    enter fn GetMethodID(env, context, class: Handle, name: *const c_char, descriptor: *const c_char) -> Option<&'static Callable> {
        find(context, class, [name, descriptor], false)
    }

    enter fn GetStaticMethodID(env, context, class: Handle, name: *const c_char, descriptor: *const c_char) -> Option<&'static Callable> {
        find(context, class, [name, descriptor], true)
    }

    enter fn FromReflectedMethod(env, context, reflected: Handle) -> Option<&'static Callable> {
        let (class, slot) = reflected_member(context, reflected)?;
        Ok(class.methods().get(slot).map(Callable::of))
    }

    enter fn ToReflectedMethod(env, context, _class: Handle, callable: &Callable) -> Handle {
        let arguments = [callable.mirror.0 as u64, callable.method.index.into(), (callable.method.name == "<init>").to_word()];
        Ok(env.local(call_java::<Option<Ref>>(context, "reflectMethod", &arguments)?))
    }
}

/// Defines the three forms of one call, with `$fixed` parameters before the arguments.
macro_rules! forms {
    ($dispatch:ident, $result:expr, $fixed:tt $(with $class:ident)?, $dots:ident $list:ident $array:ident) => {{
        const fn form(name: &'static str) -> Form {
            Form { function: Function::new(name), dispatch: Dispatch::$dispatch, result: $result }
        }

        extern "C" fn dots(env: &Env, target: Handle, $($class: Handle,)? method: &Callable, list: &mut VaList) -> arch::Result {
            call(env, target, method, list, const { &form(stringify!($dots)) })
        }

        variadic!($dots, dots, $fixed);

        // The caller's list stays where it is, as it does on the JVM.
        extern "C" fn $list(env: &Env, target: Handle, $($class: Handle,)? method: &Callable, list: &VaList) -> arch::Result {
            call(env, target, method, &mut { *list }, const { &form(stringify!($list)) })
        }

        extern "C" fn $array(env: &Env, target: Handle, $($class: Handle,)? method: &Callable, values: *const u64) -> arch::Result {
            call(env, target, method, values, const { &form(stringify!($array)) })
        }

        &[entry!($dots), entry!($list), entry!($array)]
    }};
}

macro_rules! calls {
    ($($result:expr, $($virtual:ident)*, $($nonvirtual:ident)*, $($static:ident)*;)*) => {
        pub(super) const ALL: &[&[Entry]] = &[
            LOOKUPS,
            forms!(Constructor, None, 3, NewObject NewObjectV NewObjectA),
            $(
                forms!(Virtual, $result, 3, $($virtual)*),
                forms!(Nonvirtual, $result, 4 with _class, $($nonvirtual)*),
                forms!(Static, $result, 3, $($static)*),
            )*
        ];
    };
}

calls! {
    Some(Kind::Boolean),
        CallBooleanMethod CallBooleanMethodV CallBooleanMethodA,
        CallNonvirtualBooleanMethod CallNonvirtualBooleanMethodV CallNonvirtualBooleanMethodA,
        CallStaticBooleanMethod CallStaticBooleanMethodV CallStaticBooleanMethodA;
    Some(Kind::Byte),
        CallByteMethod CallByteMethodV CallByteMethodA,
        CallNonvirtualByteMethod CallNonvirtualByteMethodV CallNonvirtualByteMethodA,
        CallStaticByteMethod CallStaticByteMethodV CallStaticByteMethodA;
    Some(Kind::Char),
        CallCharMethod CallCharMethodV CallCharMethodA,
        CallNonvirtualCharMethod CallNonvirtualCharMethodV CallNonvirtualCharMethodA,
        CallStaticCharMethod CallStaticCharMethodV CallStaticCharMethodA;
    Some(Kind::Short),
        CallShortMethod CallShortMethodV CallShortMethodA,
        CallNonvirtualShortMethod CallNonvirtualShortMethodV CallNonvirtualShortMethodA,
        CallStaticShortMethod CallStaticShortMethodV CallStaticShortMethodA;
    Some(Kind::Int),
        CallIntMethod CallIntMethodV CallIntMethodA,
        CallNonvirtualIntMethod CallNonvirtualIntMethodV CallNonvirtualIntMethodA,
        CallStaticIntMethod CallStaticIntMethodV CallStaticIntMethodA;
    Some(Kind::Long),
        CallLongMethod CallLongMethodV CallLongMethodA,
        CallNonvirtualLongMethod CallNonvirtualLongMethodV CallNonvirtualLongMethodA,
        CallStaticLongMethod CallStaticLongMethodV CallStaticLongMethodA;
    Some(Kind::Float),
        CallFloatMethod CallFloatMethodV CallFloatMethodA,
        CallNonvirtualFloatMethod CallNonvirtualFloatMethodV CallNonvirtualFloatMethodA,
        CallStaticFloatMethod CallStaticFloatMethodV CallStaticFloatMethodA;
    Some(Kind::Double),
        CallDoubleMethod CallDoubleMethodV CallDoubleMethodA,
        CallNonvirtualDoubleMethod CallNonvirtualDoubleMethodV CallNonvirtualDoubleMethodA,
        CallStaticDoubleMethod CallStaticDoubleMethodV CallStaticDoubleMethodA;
    Some(Kind::Reference),
        CallObjectMethod CallObjectMethodV CallObjectMethodA,
        CallNonvirtualObjectMethod CallNonvirtualObjectMethodV CallNonvirtualObjectMethodA,
        CallStaticObjectMethod CallStaticObjectMethodV CallStaticObjectMethodA;
    None,
        CallVoidMethod CallVoidMethodV CallVoidMethodA,
        CallNonvirtualVoidMethod CallNonvirtualVoidMethodV CallNonvirtualVoidMethodA,
        CallStaticVoidMethod CallStaticVoidMethodV CallStaticVoidMethodA;
}
