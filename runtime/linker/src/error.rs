//! Why something could not be linked, and the Java error that says so.

use std::fmt;

use cezve_core::{Context, Ref, Word, strings};

use crate::{Method, linker};

pub type Linked<T> = Result<T, LinkError>;

#[derive(Clone, Debug)]
pub enum LinkError {
    Failed(ErrorKind, String),
    /// A class loader threw. That happens only at run time, and is not remembered.
    Thrown(Ref),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The class does not exist; the message is its name.
    ClassNotFound,
    /// Likewise for a supertype of the class that was asked for.
    SupertypeNotFound,
    NoClassDefFound,
    ClassFormat,
    UnsupportedClassVersion,
    ClassCircularity,
    Verify,
    IncompatibleClassChange,
    NoSuchField,
    NoSuchMethod,
    IllegalAccess,
    AbstractMethod,
    Instantiation,
    UnsatisfiedLink,
    BootstrapMethod,
    Linkage,
}

impl ErrorKind {
    /// The method `static Throwable (String message)` that makes this error.
    pub fn factory(self) -> &'static Method {
        let mut name = format!("{self:?}");
        name[..1].make_ascii_lowercase();
        linker().required_method("cezve/runtime/LinkErrors", &name, "(Ljava/lang/String;)Ljava/lang/Throwable;")
    }

    pub fn with(self, message: impl fmt::Display) -> LinkError {
        LinkError::Failed(self, message.to_string())
    }
}

impl LinkError {
    pub(crate) fn malformed(class: &str, error: &cezve_classfile::Error) -> LinkError {
        let kind = match error {
            cezve_classfile::Error::TooNew(_) => ErrorKind::UnsupportedClassVersion,
            cezve_classfile::Error::Bytecode { .. } => ErrorKind::Verify,
            _ => ErrorKind::ClassFormat,
        };
        kind.with(format_args!("{class}: {error}"))
    }

    /// A class that exists but lacks a supertype is broken, not absent.
    pub(crate) fn of_supertype(self) -> LinkError {
        match self {
            LinkError::Failed(ErrorKind::ClassNotFound, name) => LinkError::Failed(ErrorKind::SupertypeNotFound, name),
            other => other,
        }
    }

    /// The exception to throw.
    #[cold]
    pub fn raise(&self, context: &Context) -> Ref {
        let made = match self {
            LinkError::Thrown(exception) => return *exception,
            LinkError::Failed(kind, message) => strings::new(context, &cezve_classfile::to_utf16(message))
                .and_then(|message| kind.factory().call(context, &[message.to_word()])),
        };
        // SAFETY: a factory returns a `Throwable`.
        made.map_or_else(|thrown| thrown, |error| unsafe { Ref::from_word(error) })
    }
}

impl From<Ref> for LinkError {
    fn from(exception: Ref) -> Self {
        LinkError::Thrown(exception)
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LinkError::Failed(ErrorKind::ClassNotFound | ErrorKind::SupertypeNotFound, name) => {
                write!(f, "class {} is missing", name.replace('/', "."))
            }
            LinkError::Failed(kind, message) => write!(f, "{kind:?}Error: {message}"),
            LinkError::Thrown(_) => f.write_str("a class loader threw an exception"),
        }
    }
}
