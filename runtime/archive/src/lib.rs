//! The files that a program reads its classes and resources from, and the archive that carries them in an executable.

mod source;

pub use source::*;
