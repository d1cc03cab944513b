//! The base case of a recursion, which the recursive calls can test for themselves. Half of the calls in a tree end there.

use cezve_ir::{Block, Edge, Effects, Function, Op, Origin, Terminator, Ty};
use cranelift_entity::EntitySet;

use crate::body::Body;
use crate::heap::Heap;
use crate::prune::prune;
use crate::world::World;

const MAX_SIZE: u32 = 40;

/// A body that does what this one does, by calling the method from its start wherever it would go on to recurse.
pub fn base_case(body: &Body, world: &World) -> Option<Body> {
    let function = &body.draft.function;
    let entry = &function[function.entry];
    let Terminator::Branch { then, otherwise, .. } = &entry.terminator else { return None };
    let can_repeat =
        |op: Op| world.writes(op) == Heap::NOTHING && !op.effects().intersects(Effects::WRITES | Effects::SAFEPOINT);
    let recursive_side = match [then, otherwise].map(|edge| recurses_from(function, edge.target)) {
        _ if !entry.insts.iter().all(|&inst| can_repeat(function[inst].op)) => return None,
        [true, false] => 0,
        [false, true] => 1,
        _ => return None,
    };

    let mut draft = body.draft.clone();
    let copy = &mut draft.function;
    let (again, call) =
        (copy.add_block(), copy.add_value(Op::Call(copy.method), copy.result, &entry.parameters, Origin::START));
    copy[again].insts.push(call);
    copy[again].terminator = Terminator::Return((function.result != Ty::Void).then_some(call));
    *copy[function.entry].terminator.edges_mut().nth(recursive_side)? = Edge::to(again);
    prune(copy, world);
    Some(Body { is_base_case: true, ..Body::new(draft, world) }).filter(|base| base.size <= MAX_SIZE)
}

pub fn recurses_from(function: &Function, start: Block) -> bool {
    let (mut pending, mut seen) = (vec![start], EntitySet::new());
    while let Some(block) = pending.pop() {
        if function[block].insts.iter().any(|&inst| function[inst].op == Op::Call(function.method)) {
            return true;
        }
        pending.extend(function[block].terminator.successors().filter(|&next| seen.insert(next)));
    }
    false
}
