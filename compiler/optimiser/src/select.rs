//! Turns a branch that only chooses between values into `Select`s.

use cezve_ir::{Binary, Block, Cfg, Edge, Function, Op, Terminator, Ty, Unary, Value};

/// How much of its arms a branch may compute in vain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speculation {
    /// Nothing is lost by choosing between 0 and 1, whereas other arms know things that a select cannot.
    Constants,
    Arithmetic,
}

const MAX_SELECTS: usize = 2;

/// Each edge of a branch must have a block of its own. Tells whether it changed anything.
pub fn form_selects(function: &mut Function, speculation: Speculation) -> bool {
    let mut changed = false;
    for block in Cfg::reverse_postorder(function).into_iter().rev() {
        let Terminator::Branch { condition, then, otherwise } = &function[block].terminator else { continue };
        let (condition, arms) = (*condition, [then.target, otherwise.target]);
        let [Some(a), Some(b)] = arms.map(|arm| cheap_arm(function, arm, speculation)) else { continue };
        let mut differing = a.args.iter().zip(&b.args).filter(|(a, b)| a != b);
        let is_cheap = a.target == b.target
            && differing.clone().count() <= MAX_SELECTS
            && differing.all(|(&a, &b)| match speculation {
                Speculation::Constants => {
                    [a, b].iter().all(|&it| function[it].ty == Ty::Int && matches!(function.bits(it), Some(0 | 1)))
                }
                Speculation::Arithmetic => function[a].ty.is_integer(),
            });
        if !is_cheap || is_lopsided(function, arms) {
            continue;
        }
        let (mut edge, other) = (a.clone(), b.args.clone());
        for arm in arms {
            let insts = std::mem::take(&mut function[arm].insts);
            function[block].insts.extend(insts);
        }
        for (a, b) in edge.args.iter_mut().zip(other).filter(|(a, b)| *a != b) {
            *a = choose(function, condition, *a, b);
            function[block].insts.push(*a);
        }
        function[block].terminator = Terminator::Jump(edge);
        changed = true;
    }
    changed
}

/// A step of one is added as a number, since a C compiler may turn a select back into a branch.
fn choose(function: &mut Function, condition: Value, a: Value, b: Value) -> Value {
    let follows = |next: Value, value: Value| match (function[next].op, function[next].ty, &function[next].args[..]) {
        (Op::Binary(Binary::Add), Ty::Int, &[base, step]) => base == value && function.bits(step) == Some(1),
        _ => false,
    };
    let (op, args) = match function[condition].op {
        Op::Compare(_) if follows(a, b) => (Op::Binary(Binary::Add), &[b, condition][..]),
        Op::Compare(_) if follows(b, a) => (Op::Binary(Binary::Sub), &[b, condition][..]),
        _ => (Op::Select, &[condition, a, b][..]),
    };
    function.add_value(op, function[b].ty, args, function[condition].origin)
}

/// A processor predicts such a branch, and then need not wait for its condition.
fn is_lopsided(function: &Function, arms: [Block; 2]) -> bool {
    const ODDS: f32 = 8.0;
    let [a, b] = arms.map(|arm| function[arm].weight);
    a.zip(b).is_some_and(|(a, b)| a.max(b) > ODDS * a.min(b))
}

fn cheap_arm(function: &Function, arm: Block, speculation: Speculation) -> Option<&Edge> {
    use Binary::*;
    let data = &function[arm];
    let Terminator::Jump(edge) = &data.terminator else { return None };
    let is_cheap = match data.insts[..] {
        [] => true,
        [only] if speculation == Speculation::Arithmetic && function[only].ty.is_integer() => matches!(
            function[only].op,
            Op::Binary(Add | Sub | And | Or | Xor | Shl | Shr | Ushr) | Op::Unary(Unary::Neg) | Op::Compare(_)
        ),
        _ => false,
    };
    (is_cheap && !data.cold && data.parameters.is_empty()).then_some(edge)
}
