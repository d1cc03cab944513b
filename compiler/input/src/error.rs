//! Why an input cannot be read.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} does not exist\nCheck the path, or build the jar first.", .0.display())]
    Missing(PathBuf),
    #[error("cannot read {}: {cause}\nCheck the path and its permissions.", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{jar} is truncated, damaged or not a jar: {cause}\nBuild or download it again.")]
    Damaged { jar: String, cause: String },
    #[error("{jar} is refused: {cause}\nIf it is genuine, unpack it and put the folder on the class path.")]
    TooBig { jar: String, cause: String },
    #[error("{} is damaged\nInstall the JDK again, or name another with --jdk.", .0.display())]
    Modules(PathBuf),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound => Error::Missing(path.to_owned()),
            _ => Error::Unreadable { path: path.to_owned(), cause },
        }
    }
}
