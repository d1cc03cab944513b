//! The last pass: marks what is cold, and drops the empty blocks that the other passes keep on edges.

use cezve_ir::{Block, Cfg, Edge, Function, Loops, Terminator, Ty, Value};
use rustc_hash::FxHashMap;

use crate::Pass;
use crate::body::Body;
use crate::select::{Speculation, form_selects};
use crate::world::World;

pub fn tidy(body: Body, world: &World) -> Function {
    let mut function = body.draft.function;
    if body.is_irreducible {
        return function;
    }
    for (block, data) in function.blocks.iter_mut() {
        data.cold = body.frequencies[block] == 0.0;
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
    (is_empty && data.cold == function[onward.target].cold && data.weight.is_none()).then_some(onward)
}
