//! The SSA intermediate representation, from the front end's Java operations down to what an emitter spells out.

mod builder;
mod cfg;
mod edit;
mod effects;
mod entities;
mod function;
mod loops;
mod op;
mod program;
mod text;
mod verify;

pub use builder::*;
pub use cezve_layout::Kind;
pub use cfg::*;
pub use edit::*;
pub use effects::*;
pub use entities::*;
pub use function::*;
pub use loops::*;
pub use op::*;
pub use program::*;
pub use text::{Listing, SyntaxError, print};
pub use verify::verify;
