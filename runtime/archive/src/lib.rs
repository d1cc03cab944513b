//! The files that a program reads its classes and resources from, and the archive that carries them in an executable.

mod carried;
mod format;
mod jar;
mod read;
mod source;
mod write;

pub use carried::Carried;
pub use jar::{Deflated, write_jar};
pub use read::Archive;
pub use source::*;
pub use write::write;
