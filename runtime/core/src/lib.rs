//! The heart of the runtime: objects, the collector, threads and monitors. It knows types, but no class files.

pub mod native;
mod object;

pub use native::{Completion, Native, Returned, Word};
pub use object::Ref;
