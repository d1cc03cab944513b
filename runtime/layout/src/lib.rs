//! The formats that the compiler writes and the runtime reads, each defined once.
//!
//! # The calling convention
//! A Java method is a C function whose first argument is the thread's [`ContextHead`]. Every other argument is one
//! 64-bit integer: floats travel as their bits, and only the low half of a 32-bit value counts, with narrower values
//! widened to `int`. It returns a value and an exception in two integer registers; the exception is null when the
//! method completed normally. The runtime's natives follow the same convention.

mod context;
mod helper;
mod kind;
mod linkage;
pub mod object;
mod program;
pub mod sites;
mod types;
mod upcall;

pub use context::*;
pub use helper::*;
pub use kind::*;
pub use linkage::*;
pub use program::*;
pub use types::*;
pub use upcall::*;
