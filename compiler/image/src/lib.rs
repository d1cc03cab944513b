//! All of an executable but its compiled code: types, vtables, the heap image and the runtime's tables.
//!
//! A [`Layout`] is decided first, because code is generated against it. The data is written afterwards, when it is known
//! which objects, thunks and method descriptions the code refers to.

mod heap;
mod layout;
mod linkage;
mod liveness;
mod methods;
mod names;
mod null_checks;
mod program;
mod types;
mod vtables;
mod writer;

pub use layout::Layout;
pub use names::native_symbol;
pub use writer::{Contents, Entry, write};
