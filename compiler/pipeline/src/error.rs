//! Why a build fails.

use std::io;
use std::path::{Path, PathBuf};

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
    #[error(transparent)]
    Snapshot(#[from] cezve_snapshot::Error),
    #[error("this cezve was built without its runtime\nBuild it again without CEZVE_SKIP_RUNTIME.")]
    NoRuntime,
    #[error(
        "`{0}` cannot name the executable in a Makefile\nGive it a name of letters, digits and `._+-` with --name."
    )]
    Name(String),
    #[error("{} is in the way, and cezve did not write it\nMove it, or translate into another folder.", .0.display())]
    Foreign(PathBuf),
}

impl Error {
    pub(crate) fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { action, path: path.to_owned(), cause }
    }
}
