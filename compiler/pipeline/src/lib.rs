//! Drives a build, from class files to an executable or a C project.

mod error;
mod options;
mod summary;

use std::path::Path;

pub use error::*;
pub use options::*;
pub use summary::*;

/// Writes an executable or a shared library. After an error, `output` is as it was.
pub fn build(_job: &Job, _output: &Path) -> Result<Summary> {
    Err(Error::Unsupported("building"))
}

/// Writes a C project into `folder`, whose Makefile makes `dist/build/<name>`.
pub fn translate(_job: &Job, _folder: &Path, _name: &str) -> Result<Summary> {
    Err(Error::Unsupported("translating"))
}

/// Explains why a class or method is in the program, or with `open`, why the program is open.
pub fn why(_job: &Job, _what: &str) -> Result<String> {
    Err(Error::Unsupported("explaining"))
}
