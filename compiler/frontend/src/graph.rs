//! What a method shares with those that are expanded into it, and the last steps of a translation.

use std::mem::replace;

use cezve_ir::{Cfg, Function, Op, Terminator, Ty, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// What the loops of a method are taken to be like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loops {
    /// A span is first reached from an earlier one, so frames can be merged once all the earlier ones are translated.
    Reducible,
    /// Every span takes its whole frame as parameters.
    Any,
}

pub struct Shared {
    pub loops: Loops,
    /// A loop was not as assumed, so the function is wrong.
    pub is_irreducible: bool,
    pub receiver: Option<Value>,
    /// They are in no block until the end.
    pub constants: FxHashMap<(Op, Ty), Value>,
    /// For each reference, the last stretch of straight code in which it was checked for null.
    checked_in: SecondaryMap<Value, u32>,
    stretch: u32,
}

impl Shared {
    pub fn new(loops: Loops, receiver: Option<Value>) -> Shared {
        let (constants, checked_in) = Default::default();
        Shared { loops, is_irreducible: false, receiver, constants, checked_in, stretch: 1 }
    }

    /// Notes that a reference is checked for null, and says whether that is needed.
    pub fn note_check(&mut self, value: Value) -> bool {
        replace(&mut self.checked_in[value], self.stretch) != self.stretch
    }

    /// Control has come here from elsewhere.
    pub fn forget_checks(&mut self) {
        self.stretch += 1;
    }

    /// Marks as cold whatever can only end in an exception, and puts the constants that are used in the entry block.
    pub fn finish(self, mut function: Function) -> Option<Function> {
        if self.is_irreducible {
            return None;
        }
        let mut is_used = SecondaryMap::<Value, bool>::with_capacity(function.values.len());
        for block in Cfg::reverse_postorder(&function).into_iter().rev() {
            function.for_each_use(block, |value| is_used[value] = true);
            let terminator = &function[block].terminator;
            let may_be_cold = block != function.entry && !matches!(terminator, Terminator::Return(_));
            function[block].cold |= may_be_cold && terminator.successors().all(|next| function[next].cold);
        }
        let mut constants: Vec<Value> = self.constants.into_values().filter(|value| is_used[*value]).collect();
        constants.sort_unstable();
        let entry = function.entry;
        function[entry].insts.splice(0..0, constants);
        Some(function)
    }
}
