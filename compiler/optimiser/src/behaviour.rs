//! What callers may assume about a method that they do not inline.

use cezve_ir::{Op, Terminator};
use cranelift_entity::EntityRef;

use crate::body::Body;
use crate::fact::Fact;
use crate::heap::Heap;
use crate::world::World;

/// The bytes of stack that a chain of functions may use without a check. The runtime's margin is far larger.
const UNCHECKED_STACK: u32 = 4096;

/// The default assumes the worst.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    /// On the way to a normal return.
    pub writes: Heap,
    pub can_throw: bool,
    pub can_return: bool,
    pub result: Fact,
    pub stack: Stack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stack {
    Undecided,
    /// It checks the stack on entry.
    Checked,
    /// It uses at most this many bytes before it returns or reaches a check.
    Bounded(u32),
}

impl Default for Behaviour {
    fn default() -> Self {
        Behaviour {
            writes: Heap::ALL,
            can_throw: true,
            can_return: true,
            result: Fact::Unknown,
            stack: Stack::Undecided,
        }
    }
}

impl Behaviour {
    pub fn of(body: &Body, world: &World) -> Behaviour {
        let function = &body.draft.function;
        let returning = returning_blocks(body);
        let (mut writes, mut can_throw, mut deepest_callee) = (Heap::NOTHING, false, Some(0));
        for (block, data) in &function.blocks {
            can_throw |= matches!(data.terminator, Terminator::Throw(_));
            for &inst in &data.insts {
                let op = function[inst].op;
                let is_caught = matches!(data.terminator, Terminator::Try { inst: tried, .. } if tried == inst);
                can_throw |= !is_caught && world.can_throw(op);
                deepest_callee = deepest_callee.zip(unchecked_stack(op, world)).map(|(a, b)| a.max(b));
                if returning[block.index()] {
                    writes |= world.writes(op);
                }
            }
        }
        let frame = 64 + 8 * function.values.len() as u32;
        let used = deepest_callee.map(|callee| callee + frame).filter(|&used| used <= UNCHECKED_STACK);
        let stack = used.map_or(Stack::Checked, Stack::Bounded);
        let can_return = returning[function.entry.index()];
        Behaviour { writes, can_throw: can_throw || used.is_none(), can_return, result: body.draft.result, stack }
    }
}

/// `None` where the operation may be part of a recursion. The first member of a cycle to be decided calls one that is
/// not, so every cycle has a check.
fn unchecked_stack(op: Op, world: &World) -> Option<u32> {
    match op {
        Op::Call(method) => match world.methods[method].behaviour.stack {
            Stack::Undecided => None,
            Stack::Checked => Some(0),
            Stack::Bounded(bytes) => Some(bytes),
        },
        Op::CallNative(native) if world.program.is_self_contained(native) => Some(0),
        Op::CallNative(_) | Op::CallVirtual(_) | Op::CallAddress | Op::Initialise(_) => None,
        _ => Some(0),
    }
}

/// The blocks from which a return can be reached.
fn returning_blocks(body: &Body) -> Vec<bool> {
    let blocks = &body.draft.function.blocks;
    let mut returning = vec![false; blocks.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (block, data) in blocks.iter().rev() {
            let returns = matches!(data.terminator, Terminator::Return(_))
                || data.terminator.successors().any(|next| returning[next.index()]);
            changed |= std::mem::replace(&mut returning[block.index()], returns) != returns;
        }
    }
    returning
}
