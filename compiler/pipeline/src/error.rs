//! Why a build fails.

use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's program cannot be built.
    #[error("{0}")]
    Program(String),
    #[error("cannot run the C compiler `{command}`: {cause}\nInstall gcc or clang, or name one in the variable CC.")]
    NoCompiler { command: String, cause: io::Error },
    #[error("{action} failed:\n{output}")]
    Compiler { action: String, output: String },
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{0} is not supported")]
    Unsupported(&'static str),
}
