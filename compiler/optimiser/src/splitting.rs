//! Where a new object meets objects of unknown class and then drives a loop, as an iterator does after a guarded call,
//! gives it a copy of that loop. There its calls are direct, and it need not be allocated.

use cezve_ir::{Block, Cfg, Op, Terminator, Ty, Value};
use cranelift_entity::EntitySet;

use crate::body::{Body, Draft, block_size};
use crate::duplicate::Duplicator;
use crate::liveness::Liveness;

const MAX_SIZE: u32 = 300;
/// A function of this size gets no more copies.
const MAX_TOTAL_SIZE: u32 = 1500;

pub fn split_on_allocations(body: &Body) -> Option<Draft> {
    let source = &body.draft.function;
    let repeated = repeated_receivers(body);
    if repeated.is_empty() || body.size > MAX_TOTAL_SIZE {
        return None;
    }
    let (cfg, mut liveness) = (Cfg::new(source), Liveness::new(source));
    let (mut draft, mut duplicator, mut taken) = (None, Duplicator::default(), EntitySet::new());
    for (block, data) in source.blocks.iter().skip(1).rev().filter(|&(block, _)| cfg.latches(block).is_empty()) {
        let is_repeated = |parameter: &Value| {
            repeated.iter().any(|(value, frequency)| value == parameter && *frequency > 2.0 * body.frequencies[block])
        };
        let Some(index) = data.parameters.iter().position(is_repeated) else { continue };
        let brings_new = |from: &Block| match &source[*from].terminator {
            Terminator::Jump(edge) => matches!(source[edge.args[index]].op, Op::New(_)),
            _ => false,
        };
        let likeliest = cfg
            .predecessors(block)
            .iter()
            .copied()
            .filter(brings_new)
            .max_by(|&a, &b| body.frequencies[a].total_cmp(&body.frequencies[b]));
        let Some(from) = likeliest.filter(|&from| body.frequencies[from] >= body.frequencies[block] / 4.0) else {
            continue;
        };
        let later = cfg.order[cfg.position(block) as usize..].iter().copied();
        let region: Vec<_> =
            later.filter(|&other| other == block || liveness.is_live(data.parameters[index], other)).collect();
        let size: u32 = region.iter().map(|&block| block_size(source, block)).sum();
        if size <= MAX_SIZE && !region.iter().chain([&from]).any(|&block| taken.contains(block)) {
            let function = &mut draft.get_or_insert_with(|| body.draft.clone()).function;
            let copy = duplicator.copy(function, &region)[&block];
            function[from].terminator.edges_mut().for_each(|edge| edge.target = copy);
            region.iter().chain([&from]).for_each(|&block| _ = taken.insert(block));
        }
    }
    let mut draft = draft?;
    duplicator.repair(&mut draft.function);
    Some(Draft { is_unsettled: true, ..draft })
}

/// The parameters that are dispatched on in a loop, and how often.
fn repeated_receivers(body: &Body) -> Vec<(Value, f32)> {
    let function = &body.draft.function;
    let mut found = Vec::new();
    for (block, data) in function.blocks.iter().filter(|_| !body.loop_writes.is_empty()) {
        for inst in data.insts.iter().map(|&inst| &function[inst]) {
            if let (Op::CallVirtual(_) | Op::IsExactly(_) | Op::IsLate | Op::GetField(_), Some(&receiver)) =
                (inst.op, inst.args.first())
                && (function[receiver].op, function[receiver].ty) == (Op::Parameter, Ty::Ref)
            {
                found.push((receiver, body.frequencies[block]));
            }
        }
    }
    found
}
