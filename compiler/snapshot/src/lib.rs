//! The JDK, booted inside the compiler, and the static initialisers that can run there.
//!
//! It is the runtime's own linker, interpreter and heap that do the work, so there is one snapshot in a process, and it
//! belongs to the thread that booted it. That thread needs a stack of [`STACK_SIZE`].

mod boot;
mod rules;
mod transaction;

use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt::Write;

use cezve_archive::Source;
use cezve_core::{Context, Ref, stack, types};
use cezve_interpreter::Unwatched;
use cezve_linker::{Class, ErrorKind, LinkError, Loader, Method, linker};

/// The JDK boots in an interpreter, on the thread that runs the build.
pub const STACK_SIZE: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the JDK could not be booted: {0}")]
    Boot(String),
    #[error("the main class {0} is not on the class path; check its name, and give its jar or folder with -cp")]
    NoMainClass(String),
    #[error("the main class {class} cannot be loaded: {cause}")]
    BrokenMainClass { class: String, cause: String },
    #[error("{0}")]
    NoMainMethod(String),
}

/// Why a class is initialised at run time.
#[derive(Clone, Debug)]
pub struct Deferral {
    /// A sentence that starts with "it".
    pub cause: String,
}

pub struct Snapshot {
    context: &'static Context,
}

impl Snapshot {
    /// `options` are `java`'s own, in their `--name=value` form. Those for the module system count here, and
    /// `--enable-preview`.
    pub fn boot(source: &'static dyn Source, options: &[String]) -> Result<Snapshot, Error> {
        let context = Context::for_build(STACK_SIZE / 16);
        boot::boot(context, source, options).map_err(Error::Boot)?;
        Ok(Snapshot { context })
    }

    pub fn context(&self) -> &'static Context {
        self.context
    }

    pub fn main_thread(&self) -> Ref {
        self.context.thread().expect("the boot makes the main thread")
    }

    /// The `static void (String[])` that runs the program whose main class has this name, with dots or slashes.
    pub fn main_method(&self, class: &str) -> Result<&'static Method, Error> {
        let name = class.replace('.', "/");
        let loaded = linker().load(self.context, Loader::Application, &name).map_err(|error| match error {
            LinkError::Failed(ErrorKind::ClassNotFound, missing) if missing == name => {
                Error::NoMainClass(class.to_owned())
            }
            error => Error::BrokenMainClass { class: class.to_owned(), cause: error.to_string() },
        })?;
        loaded.main_adapter().map_err(Error::NoMainMethod)
    }

    /// Whether the class is initialised at build time, after trying if that has not been tried.
    pub fn initialise(&self, class: &'static Class) -> bool {
        class.is_initialised() || transaction::outermost(self.context, || class.initialise(self.context)).is_some()
    }

    /// Why the class is left to run time, if it has been.
    pub fn deferral(&self, class: &'static Class) -> Option<Deferral> {
        transaction::with(|state| state.deferred.get(class).cloned())
    }

    /// The result of calling exactly this method, unless it throws or does what an initialiser may not.
    pub fn evaluate(&self, method: &'static Method, arguments: &[u64]) -> Option<u64> {
        transaction::outermost(self.context, || transaction::call(self.context, method, arguments))
    }
}

/// Runs a program in this process, entirely in the interpreter.
pub fn interpret(
    source: &'static dyn Source,
    main_class: &str,
    options: &[String],
    arguments: &[OsString],
) -> Result<Infallible, Error> {
    let snapshot = Snapshot::boot(source, options)?;
    let main = snapshot.main_method(main_class)?;
    types::set_initialise_hook(None);
    cezve_interpreter::watch_with::<Unwatched>();
    boot::hand_over(main, snapshot.main_thread(), options, arguments)
}

/// The innermost interpreted frames, a line each.
fn describe_stack() -> String {
    const SHOWN: usize = 12;
    let (mut text, mut count) = (String::new(), 0);
    stack::walk(Context::current(), |frame| {
        let _ = write!(text, "\n    at {}.{}:{}", Class::of(types::get(frame.class)), frame.name, frame.line);
        count += 1;
        count < SHOWN
    });
    text
}
