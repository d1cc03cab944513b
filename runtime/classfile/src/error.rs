//! What can be wrong with a class file.

use crate::Version;

/// The caller adds the name of the class or method.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Java's `ClassFormatError`.
    #[error("the class file is truncated; build or download it again")]
    Truncated,
    /// Java's `UnsupportedClassVersionError`.
    #[error(
        "class file version {}.{} is not supported, as the newest is {} (Java 25); compile with `--release 25` or lower",
        .0.major, .0.minor, Version::NEWEST
    )]
    TooNew(Version),
    /// Java's `ClassFormatError`.
    #[error("the class file is malformed ({0}); build or download it again")]
    Malformed(String),
    /// Java's `VerifyError`.
    #[error("the bytecode is invalid ({0}); compile the class again")]
    Bytecode(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

macro_rules! malformed {
    ($($format:tt)*) => { $crate::Error::Malformed(format!($($format)*)) };
}
pub(crate) use malformed;

/// Returns [`Error::Malformed`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($format:tt)*) => {
        if !$condition {
            return Err($crate::error::malformed!($($format)*));
        }
    };
}
pub(crate) use require;
