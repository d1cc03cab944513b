//! The last pass: marks what is cold, and drops the empty blocks that the other passes keep on edges.

use cezve_ir::{Binary, Block, Cfg, Condition, Edge, Function, Loops, Op, Terminator, Ty, Value};
use rustc_hash::FxHashMap;

use crate::Pass;
use crate::body::Body;
use crate::heap::Heap;
use crate::select::{Speculation, form_selects};
use crate::world::World;

pub fn tidy(body: Body, world: &World) -> Function {
    let mut function = body.draft.function;
    if body.is_irreducible {
        return function;
    }
    for (block, data) in function.blocks.iter_mut() {
        data.cold = body.frequencies[block] == 0.0;
        // It may be waiting for a thread that waits for the collector.
        data.counted &= body.loop_writes.get(&block) != Some(&Heap::ALL);
    }
    if world.options.runs(Pass::Selects) {
        form_selects(&mut function, Speculation::Arithmetic);
    }
    let cfg = Cfg::new(&function);
    if !body.loop_writes.is_empty() {
        poll_in_outer_loops(&mut function, &cfg);
    }
    share_landings(&mut function, &cfg);
    skip_empty_blocks(&mut function, &cfg);
    let cfg = Cfg::new(&function);
    fuse_range_tests(&mut function, &cfg);
    function.compact();
    function
}

/// Counted loops inside one another can run for hours.
fn poll_in_outer_loops(function: &mut Function, cfg: &Cfg) {
    for data in Loops::new(cfg).loops.values().filter(|data| !data.is_innermost) {
        let seldom_repeats = cfg.latches(data.header).iter().all(|&latch| function[latch].cold);
        function[data.header].counted &= seldom_repeats && !function[data.header].cold;
    }
}

/// Instructions whose exceptions go on to the same handler in the same way need one block between them.
fn share_landings(function: &mut Function, cfg: &Cfg) {
    let mut landings = FxHashMap::<(Block, Vec<Option<Value>>), Block>::default();
    for &block in &cfg.order {
        let Terminator::Try { catch, .. } = &function[block].terminator else { continue };
        let landing = &function[catch.target];
        let (&[caught], Terminator::Jump(onward)) = (&landing.insts[..], &landing.terminator) else { continue };
        if catch.args.is_empty() && cfg.predecessors(onward.target).len() > 1 {
            let args = onward.args.iter().map(|&arg| Some(arg).filter(|&arg| arg != caught)).collect();
            let shared = *landings.entry((onward.target, args)).or_insert(catch.target);
            function[block].terminator.edges_mut().last().expect("it has a catch edge").target = shared;
        }
    }
}

/// `index < 0 || index >= length` is one test without a sign.
fn fuse_range_tests(function: &mut Function, cfg: &Cfg) {
    for &block in &cfg.order {
        let Some(([index, zero], [negative, natural])) = less_than(function, block) else { continue };
        let Some(([other, length], [_, beyond])) = less_than(function, natural.target) else { continue };
        let second = &function[natural.target];
        let is_pair = function.bits(zero) == Some(0) && other == index && negative == beyond && second.insts.len() == 1;
        if is_pair && is_length(function, length) && cfg.predecessors(natural.target) == [block] {
            let (test, natural) = (second.insts[0], natural.clone());
            function[test].op = Op::Compare(if function[test].op == Op::Compare(Condition::Lt) {
                Condition::Below
            } else {
                Condition::NotBelow
            });
            function[block].terminator = Terminator::Jump(natural);
        }
    }
}

/// For a block that branches on `a < b`: the operands, and the edges for when it holds and when it does not.
fn less_than(function: &Function, block: Block) -> Option<([Value; 2], [&Edge; 2])> {
    let Terminator::Branch { condition, then, otherwise } = &function[block].terminator else { return None };
    let operands =
        function[*condition].args[..].try_into().ok().filter(|_| function[block].insts.contains(condition))?;
    match function[*condition].op {
        Op::Compare(Condition::Lt) => Some((operands, [then, otherwise])),
        Op::Compare(Condition::Ge) => Some((operands, [otherwise, then])),
        _ => None,
    }
}

fn is_length(function: &Function, value: Value) -> bool {
    match function[value].op {
        Op::Binary(Binary::Shr) => is_length(function, function[value].args[0]),
        Op::Const(bits) => bits >= 0 && function[value].ty == Ty::Int,
        op => op == Op::ArrayLength,
    }
}

fn skip_empty_blocks(function: &mut Function, cfg: &Cfg) {
    for &block in cfg.order.iter().rev() {
        let mut terminator = std::mem::take(&mut function[block].terminator);
        // The value of a tried instruction exists only in the block that follows it.
        let is_fixed = matches!(terminator, Terminator::Try { inst, .. } if function[inst].ty != Ty::Void);
        for edge in terminator.edges_mut().filter(|_| !is_fixed) {
            if let Some(onward) = passes_on(function, cfg, edge.target) {
                *edge = onward.clone();
            }
        }
        function[block].terminator = terminator;
    }
}

/// The edge of a block that does nothing else, is no loop header, and says nothing about how likely it is.
fn passes_on<'f>(function: &'f Function, cfg: &Cfg, block: Block) -> Option<&'f Edge> {
    let data = &function[block];
    let Terminator::Jump(onward) = &data.terminator else { return None };
    let is_empty = data.insts.is_empty() && data.parameters.is_empty() && cfg.latches(block).is_empty();
    (is_empty && data.cold == function[onward.target].cold && (data.cold || data.weight.is_none())).then_some(onward)
}
