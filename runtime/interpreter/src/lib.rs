//! The interpreter, which runs static initialisers at build time and whatever an open executable has not compiled.
//!
//! A method's bytecode is translated once into register operations. Frames lie on the machine stack, where the collector
//! scans them like any others, and interpreted methods have entry points in Java's calling convention.

mod arch;
mod call;
mod code;
mod dispatch;
mod entry;
mod execute;
mod frame;
mod jit;
mod objects;
pub mod thunks;
mod timing;
mod translate;
mod watch;

pub use call::{ForeignCall, set_foreign_call};
pub use dispatch::select;
pub use entry::{described, thunk, watch_with};
pub use watch::{Unwatched, Watcher};
