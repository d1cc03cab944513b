//! Whole-program optimisation of the IR.

mod evaluate;

pub use evaluate::evaluate;
