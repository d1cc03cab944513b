//! Gives a short block a copy for the predecessors that decide its branch or its call.
//! The next rewrite folds the copies.

use cezve_ir::{Block, Cfg, Function, Op, Terminator, Ty, Value};
use smallvec::SmallVec;

use crate::body::{Body, block_size};
use crate::duplicate::Duplicator;
use crate::heap::is_allocation;

const MAX_SIZE: u32 = 14;

/// What an argument tells about a test of it.
#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Constant(Value),
    Allocated(Op),
    /// A condition, which the copy can branch on directly.
    Test(Value),
}

/// Tells whether it changed anything, in which case the body must be rebuilt from its draft.
pub fn thread_jumps(body: &mut Body) -> bool {
    let function = &mut body.draft.function;
    let cfg = Cfg::new(function);
    let mut duplicator = Duplicator::default();
    let mut changed = false;
    // Later blocks go first, so that a copy inherits edges that are final.
    for &block in cfg.order.iter().rev().filter(|&&block| body.frequencies[block] > 0.0) {
        let Some(index) = tested_parameter(function, block) else { continue };
        if block == function.entry || !cfg.latches(block).is_empty() || block_size(function, block) > MAX_SIZE {
            continue;
        }
        let mut copies = SmallVec::<[(Clue, Block); 4]>::new();
        for &from in cfg.predecessors(block) {
            let Terminator::Jump(edge) = &function[from].terminator else { continue };
            let Some(clue) = clue(function, edge.args[index]) else { continue };
            let known = copies.iter().find(|(other, _)| *other == clue).map(|&(_, copy)| copy);
            let copy = known.unwrap_or_else(|| duplicator.copy(function, &[block])[&block]);
            copies.push((clue, copy));
            function[from].terminator.edges_mut().for_each(|edge| edge.target = copy);
            changed = true;
        }
    }
    if changed {
        duplicator.repair(function);
    }
    changed
}

/// The position of the parameter on which the block's branch depends alone, or that it dispatches on.
fn tested_parameter(function: &Function, block: Block) -> Option<usize> {
    let data = &function[block];
    let mut calls = data.insts.iter().filter(|&&inst| matches!(function[inst].op, Op::CallVirtual(_)));
    if let Some(index) = calls.find_map(|&call| data.parameters.iter().position(|&it| it == function[call].args[0])) {
        return Some(index);
    }
    let (Terminator::Branch { condition: value, .. } | Terminator::Switch { value, .. }) = data.terminator else {
        return None;
    };
    let tested = match (function[value].op, &function[value].args[..]) {
        (Op::Compare(_), &[a, b]) if function[b].op.is_constant() => a,
        (Op::InstanceOf(_) | Op::IsExactly(_), &[object]) => object,
        _ => value,
    };
    data.parameters.iter().position(|&parameter| parameter == tested)
}

fn clue(function: &Function, arg: Value) -> Option<Clue> {
    match function[arg].op {
        op if op.is_constant() => Some(Clue::Constant(arg)),
        op if is_allocation(function, arg) => Some(Clue::Allocated(op)),
        Op::Compare(_) | Op::InstanceOf(_) if function[arg].ty == Ty::Int => Some(Clue::Test(arg)),
        _ => None,
    }
}
