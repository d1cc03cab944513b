//! `-Xcheck:jni`, which stops the process at the first misuse.

mod buffers;
mod references;
mod types;

use std::cell::Cell;
use std::fmt::{Display, Write as _};
use std::io::Write as _;

pub use buffers::{buffer, lend, take_back};
use cezve_core::{Context, stack};
use cezve_layout::sites::MethodFlags;
use cezve_linker::Class;
pub use references::{delete, forget, register, resolve, strength};
pub use types::{arguments, array, call, dispatch, field, field_write, primitive_array, returned};

use crate::env::Env;
use crate::frame::NativeFrame;
use crate::functions::Function;

thread_local! {
    /// The function that is being served.
    static FUNCTION: Cell<Option<Function>> = const { Cell::new(None) };
}

/// Besides those that release or delete something.
const ALLOWED_WITH_EXCEPTION: [&str; 10] = [
    "ExceptionOccurred",
    "ExceptionDescribe",
    "ExceptionClear",
    "MonitorExit",
    "PushLocalFrame",
    "PopLocalFrame",
    "FatalError",
    "GetJavaVM",
    "DetachCurrentThread",
    "DestroyJavaVM",
];

/// Comes before anything else uses the environment.
#[cold]
pub fn thread(env: &Env, function: Function) {
    if Env::own().is_some_and(|own| std::ptr::eq(own, env)) {
        return;
    }
    let message = "the JNIEnv belongs to another thread";
    match Env::own().filter(|own| !own.context_pointer().is_null()) {
        Some(own) => own.enter(function, |_| fail(message)),
        None => abort(format_args!("JNI error in {}: {message}, and this one is not attached\n", function.name())),
    }
}

/// Gives the function that was being served.
#[cold]
pub fn begin(env: &Env, function: Function) -> Option<Function> {
    let (outer, name) = (FUNCTION.replace(Some(function)), function.name());
    if !env.critical.get().is_empty() && !name.ends_with("Critical") && name != "FatalError" {
        fail("it is called inside a critical region");
    }
    let is_allowed =
        name.starts_with("Release") || name.starts_with("Delete") || ALLOWED_WITH_EXCEPTION.contains(&name);
    if let Some(pending) = env.pending.get().filter(|_| !is_allowed) {
        fail(format_args!("it is called with {} pending", Class::of_object(pending)));
    }
    outer
}

#[cold]
pub fn end(outer: Option<Function>) {
    FUNCTION.set(outer);
}

/// The native method in progress.
fn native_method() -> Option<String> {
    let method = NativeFrame::innermost(Context::try_current()?)?.java.method;
    Some(format!("{}.{}", Class::of(cezve_core::types::get(method.class)), method.name))
}

/// The function that is being served and the native method that has called it, as far as they are known.
fn place() -> String {
    let function = FUNCTION.get().map_or("a JNI function", Function::name);
    native_method().map_or(function.to_owned(), |method| format!("{function}, called from {method}"))
}

/// Also ends the process without the option, for a misuse that is found at no cost.
#[cold]
pub fn fail(message: impl Display) -> ! {
    abort(format_args!(
        "JNI error in {}: {message}\n{}",
        place(),
        Context::try_current().map(trace).unwrap_or_default()
    ))
}

/// The Java stack, as an exception shows it.
pub fn trace(context: &Context) -> String {
    let mut text = String::new();
    let show = |frame: stack::Frame| {
        let source = match (frame.file, frame.line) {
            _ if frame.flags.contains(MethodFlags::NATIVE) => "Native Method".to_owned(),
            (None, _) => "Unknown Source".to_owned(),
            (Some(file), 0) => file.to_owned(),
            (Some(file), line) => format!("{file}:{line}"),
        };
        if !frame.flags.contains(MethodFlags::HIDDEN) {
            let _ = writeln!(text, "\tat {}.{}({source})", Class::of(cezve_core::types::get(frame.class)), frame.name);
        }
        true
    };
    // The caller may be a function that has not linked its frame to those of Java.
    crate::env::run_above_native_frame(context, || stack::walk(context, show));
    text
}

fn print(message: impl Display) {
    // SAFETY: null means every stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    let _ = write!(std::io::stderr(), "{message}");
}

#[cold]
pub fn abort(message: impl Display) -> ! {
    print(message);
    std::process::abort()
}

pub fn report_at_exit() {
    extern "C" fn report() {
        let mut leaks = [buffers::unreleased(), references::undeleted()].concat();
        leaks.sort();
        for group in leaks.chunk_by(|first, second| first == second) {
            print(format_args!("JNI leak: {} x {}\n", group.len(), group[0]));
        }
    }
    // SAFETY: the function can run at any time.
    unsafe { libc::atexit(report) };
}
