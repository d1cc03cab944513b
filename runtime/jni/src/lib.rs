//! The Java Native Interface, and the calls of `java.lang.foreign`.
//!
//! A local reference is the object's own address, which the collector pins, so a call marshals no references. Java
//! code runs only on stacks whose bounds are known: a call that arrives on any other moves to one of ours.
//!
//! Every pointer that comes from C is trusted as the JNI specification describes it. `-Xcheck:jni` tests that trust.

mod arch;
mod callable;
mod check;
mod downcall;
mod env;
mod foreign;
mod frame;
mod functions;
mod handle;
mod invocation;
mod libraries;
mod locals;
mod stacks;

use cezve_core::{Completion, Context, Native, Ref, Word, strings};
use cezve_linker::linker;

pub use invocation::{create_vm, created_vm, default_arguments};
pub use jni_sys::JavaVMInitArgs;

pub const NATIVES: &[&[Native]] = &[foreign::NATIVES, libraries::NATIVES];

/// Lets the program's native methods be called.
pub fn install() {
    cezve_interpreter::set_foreign_call(downcall::call_from_interpreter);
}

/// Calls a method of `cezve.runtime.Jni`, where no two have the same name.
fn call_java<T: Word>(context: &Context, name: &str, arguments: &[u64]) -> Completion<T> {
    let method = linker().required_class("cezve/runtime/Jni").methods().iter().find(|method| method.name == name);
    let word = method.expect("the class library has the method").call(context, arguments)?;
    // SAFETY: each caller names the type that its method returns.
    Ok(unsafe { T::from_word(word) })
}

/// A new exception of a class of the JDK, or whatever was thrown while it was being made.
#[cold]
fn exception(context: &Context, class: &str, message: impl std::fmt::Display) -> Ref {
    let message = strings::new(context, &cezve_classfile::to_utf16(&message.to_string()));
    let made = message.and_then(|text| functions::new_throwable(context, linker().required_class(class), Some(text)));
    made.unwrap_or_else(|thrown| thrown)
}
