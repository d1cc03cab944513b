//! Class files as plain data: the parsed form, descriptors, and decoded bytecode.
//!
//! Nothing here knows about other classes. The linker also builds these values directly, for the classes it generates.

mod class;
mod descriptor;
mod instruction;
mod pool;

pub use cezve_layout::Kind;
pub use class::*;
pub use descriptor::*;
pub use instruction::*;
pub use pool::*;

/// A class, member or attribute name, or a descriptor. Class names have slashes, as in `java/lang/String`.
pub type Name = std::sync::Arc<str>;
