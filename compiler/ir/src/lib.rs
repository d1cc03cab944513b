//! The SSA intermediate representation, from the front end's Java operations down to what an emitter spells out.

mod entities;
mod function;
mod op;
mod program;

pub use cezve_layout::Kind;
pub use entities::*;
pub use function::*;
pub use op::*;
pub use program::*;
