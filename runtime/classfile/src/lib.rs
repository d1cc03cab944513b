//! Class files as plain data: the parsed form, descriptors, and decoded bytecode.
//!
//! Nothing here knows about other classes. The linker also builds these values directly, for the classes it generates.

mod annotation;
mod class;
mod decode;
mod descriptor;
mod error;
mod instruction;
mod jni;
mod parse;
mod pool;
mod reader;
mod text;

pub use annotation::Annotation;
pub use cezve_layout::Kind;
pub use class::*;
pub use descriptor::*;
pub use error::Error;
pub use instruction::*;
pub use jni::*;
pub use pool::*;
pub use reader::Reader;
pub use text::*;

/// A class, member or attribute name, or a descriptor. Class names have slashes, as in `java/lang/String`.
pub type Name = arcstr::ArcStr;
