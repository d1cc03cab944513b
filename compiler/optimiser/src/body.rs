//! A function as the passes hand it on, and as it is kept ready for rewriting and inlining.

use cezve_ir::{Block, BlockData, Cfg, Function, Loops, Op, Terminator, Value};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use crate::fact::Fact;
use crate::frequency::{Frequencies, frequencies};
use crate::heap::{Heap, is_allocation};
use crate::world::World;

/// A function, with what the last rewrite found out about it.
#[derive(Clone)]
pub struct Draft {
    pub function: Function,
    /// For the parameters of loop headers. A rewrite meets a header before the back edges, so it relies on the last.
    pub carried: FxHashMap<Value, Carried>,
    pub result: Fact,
    /// Another rewrite is likely to find more.
    pub is_unsettled: bool,
}

/// What the back edges of a loop pass to a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    pub fact: Fact,
    pub never_falls: bool,
    pub never_rises: bool,
}

impl Draft {
    pub fn new(function: Function) -> Draft {
        Draft { function, carried: FxHashMap::default(), result: Fact::Unknown, is_unsettled: true }
    }
}

/// Its blocks are all live, and numbered in reverse postorder.
#[derive(Clone)]
pub struct Body {
    pub draft: Draft,
    pub frequencies: Frequencies,
    /// What each loop writes, by its header.
    pub loop_writes: FxHashMap<Block, Heap>,
    /// Such a function is left as it is.
    pub is_irreducible: bool,
    /// Roughly, in machine instructions. Cold code counts half.
    pub size: u32,
    /// A bit for each parameter whose class decides a call or a test.
    pub dispatches_on: u32,
    pub returns_allocation: bool,
    /// Its call of its own method stands for the call that it is inlined at.
    pub is_base_case: bool,
    /// Short blocks that only choose a successor. No other block uses their values, so each arrival may have a copy.
    pub junctions: EntitySet<Block>,
}

impl Body {
    pub fn new(mut draft: Draft, world: &World) -> Body {
        let renumbered = draft.function.renumber(&Cfg::reverse_postorder(&draft.function));
        draft.carried =
            draft.carried.drain().filter_map(|(value, carried)| Some((renumbered(value)?, carried))).collect();

        let function = &draft.function;
        let cfg = Cfg::new(function);
        let loops = Loops::new(&cfg);
        let frequencies = frequencies(function, &cfg, &loops);
        let ops = |block: Block| function[block].insts.iter().map(|&inst| function[inst].op);
        let writes = |blocks: &[Block]| {
            blocks.iter().flat_map(|&block| ops(block)).fold(Heap::NOTHING, |all, op| all | world.writes(op))
        };
        let loop_writes = loops.loops.values().map(|data| (data.header, writes(&data.blocks))).collect();
        let size = |block| {
            if frequencies[block] > 0.0 { block_size(function, block) } else { block_size(function, block) / 2 }
        };
        let returns_allocation = function.blocks.values().any(|data| match data.terminator {
            Terminator::Return(Some(value)) => is_allocation(function, value),
            _ => false,
        });
        Body {
            size: function.blocks.keys().map(size).sum(),
            dispatches_on: dispatching_parameters(function, world),
            is_irreducible: loops.is_irreducible,
            returns_allocation,
            is_base_case: false,
            junctions: junctions(function, &cfg),
            loop_writes,
            frequencies,
            draft,
        }
    }
}

fn junctions(function: &Function, cfg: &Cfg) -> EntitySet<Block> {
    let is_short =
        |data: &BlockData| data.insts.len() <= 2 && data.insts.iter().all(|&inst| function[inst].op.is_pure());
    let mut junctions = EntitySet::new();
    let mut owners = vec![None; function.values.len()];
    for (block, data) in
        function.blocks.iter().skip(1).filter(|(_, data)| !data.parameters.is_empty() && is_short(data))
    {
        if cfg.latches(block).is_empty() && data.terminator.successors().next().is_some() {
            junctions.insert(block);
            data.parameters.iter().chain(&data.insts).for_each(|value| owners[value.as_u32() as usize] = Some(block));
        }
    }
    for block in function.blocks.keys().filter(|_| !junctions.is_empty()).collect::<Vec<_>>() {
        function.for_each_use(block, |value| {
            if let Some(owner) = owners[value.as_u32() as usize].filter(|&owner| owner != block) {
                junctions.remove(owner);
            }
        });
    }
    junctions
}

pub fn inst_size(op: Op, arguments: usize) -> u32 {
    match op {
        Op::Const(_) | Op::Object(_) | Op::Caught | Op::Fence(_) | Op::KeepAlive => 0,
        Op::CheckNull | Op::CheckIndex | Op::CheckDivisor | Op::IsExactly(_) | Op::IsLate => 2,
        Op::CheckCast(_) | Op::InstanceOf(_) | Op::Initialise(_) => 4,
        Op::CheckStore | Op::New(_) | Op::MonitorEnter | Op::MonitorExit => 7,
        Op::NewArray(_) => 10,
        Op::Call(_) | Op::CallNative(_) | Op::CallAddress => 4 + arguments as u32,
        Op::CallVirtual(_) => 6 + arguments as u32,
        _ => 1,
    }
}

pub fn block_size(function: &Function, block: Block) -> u32 {
    let insts = function[block].insts.iter().map(|&inst| inst_size(function[inst].op, function[inst].args.len()));
    insts.sum::<u32>() + function[block].terminator.edges().count().saturating_sub(1) as u32
}

fn dispatching_parameters(function: &Function, world: &World) -> u32 {
    let parameters = &function[function.entry].parameters;
    // What an object holds in a field is often known along with it, as with a lambda's captures.
    let bit = |mut value: Value| {
        if let (Op::GetField(_), &[holder]) = (function[value].op, &function[value].args[..]) {
            value = holder;
        }
        parameters.iter().take(u32::BITS as usize).position(|&parameter| parameter == value).map_or(0, |n| 1 << n)
    };
    let mut bits = 0;
    for inst in function.values.values() {
        let mask = match inst.op {
            Op::CallVirtual(_) | Op::InstanceOf(_) | Op::IsExactly(_) | Op::GetClass => 1,
            Op::Call(callee) => world.methods[callee].body.as_ref().map_or(0, |body| body.dispatches_on),
            _ => continue,
        };
        bits |=
            inst.args.iter().zip(0..u32::BITS).filter(|(_, n)| mask >> n & 1 != 0).fold(0, |all, (&a, _)| all | bit(a));
    }
    bits
}
