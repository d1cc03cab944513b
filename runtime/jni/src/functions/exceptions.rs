//! The pending exception.

use std::ffi::c_char;

use cezve_core::{Completion, Context, Ref, Word};
use cezve_linker::{Class, ErrorKind, linker};

use super::classes::allocate;
use super::strings::{name_from_c, new_string_from_c};
use super::{Entry, Function, Status, entry, functions};
use crate::env::Env;
use crate::handle::Handle;
use crate::{call_java, check};

pub(super) const ALL: &[&[Entry]] = &[FUNCTIONS, &[entry!(ExceptionCheck)]];

pub fn new_throwable(context: &Context, class: &'static Class, message: Option<Ref>) -> Completion<Ref> {
    let descriptor = if message.is_some() { "(Ljava/lang/String;)V" } else { "()V" };
    let missing = || ErrorKind::NoSuchMethod.with(format_args!("{class}.<init>{descriptor}")).raise(context);
    let constructor = class.declared_method("<init>", descriptor).ok_or_else(missing)?;
    let throwable = allocate(context, class)?;
    constructor.call(context, &[throwable.to_word(), message.to_word()][..=usize::from(message.is_some())])?;
    Ok(throwable)
}

fn throwable_class(class: &'static Class) -> &'static Class {
    if !class.is_subtype_of(linker().required_class("java/lang/Throwable")) {
        check::fail(format_args!("{class} cannot be thrown"));
    }
    class
}

/// It follows nearly every call, and needs nothing of Java.
extern "C" fn ExceptionCheck(env: &Env) -> bool {
    if env.is_checked {
        check::thread(env, Function::new("ExceptionCheck"));
    }
    env.pending.get().is_some()
}

functions! {
    const FUNCTIONS;

    enter fn Throw(env, _, throwable: Handle) -> Status {
        throwable_class(Class::of_object(throwable.object()));
        env.pending.set(throwable.get());
        Ok(().into())
    }

    enter fn ThrowNew(env, context, class: Handle, message: *const c_char) -> Status {
        env.pending.set(None);
        let throwable = new_throwable(context, throwable_class(class.class()), new_string_from_c(context, message)?)?;
        env.pending.set(Some(throwable));
        Ok(().into())
    }

    enter fn ExceptionOccurred(env, _) -> Handle {
        Ok(env.local(env.pending.get()))
    }

    enter fn ExceptionDescribe(env, context) {
        // What goes wrong while it is printed is dropped, as on the JVM.
        let _ = env.pending.take().map(|thrown| call_java::<()>(context, "describe", &[thrown.to_word()]));
        Ok(())
    }

    leaf fn ExceptionClear(env, _) {
        env.pending.set(None)
    }

    enter fn FatalError(env, context, message: *const c_char) {
        check::abort(format_args!("FATAL ERROR in native method: {}\n{}", name_from_c(message), check::trace(context)))
    }
}
