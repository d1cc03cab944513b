//! Removes the parameters that always get the same value, and all that is computed for nothing.

use cezve_ir::{Block, Cfg, Function, Op, Replacements, Terminator, Value};
use cranelift_entity::EntityRef;

use crate::world::World;

pub fn prune(function: &mut Function, world: &World) {
    let order = Cfg::reverse_postorder(function);
    let sources = Sources::new(function, &order);
    let copies = find_copies(&sources);
    let is_used = find_used(function, &order, &sources, &copies, world);
    let Function { blocks, values, entry, .. } = function;
    for &block in &order {
        let mut terminator = std::mem::take(&mut blocks[block].terminator);
        for edge in terminator.edges_mut().filter(|edge| !edge.args.is_empty()) {
            let mut parameters = blocks[edge.target].parameters.iter();
            edge.args.retain(|_| parameters.next().is_some_and(|parameter| is_used[parameter.index()]));
        }
        terminator.map_uses(|value| copies.resolve(value));
        blocks[block].terminator = match terminator {
            Terminator::Try { inst, normal, .. } if !is_used[inst.index()] => Terminator::Jump(normal),
            other => other,
        };
    }
    for &block in &order {
        let data = &mut blocks[block];
        data.parameters.retain(|parameter| block == *entry || is_used[parameter.index()]);
        data.insts.retain(|inst| is_used[inst.index()]);
        if !copies.is_empty() {
            data.insts
                .iter()
                .for_each(|&inst| values[inst].args.iter_mut().for_each(|arg| *arg = copies.resolve(*arg)));
        }
    }
}

/// The pairs of a parameter and an argument, sorted.
struct Sources(Vec<(Value, Value)>);

impl Sources {
    fn new(function: &Function, order: &[Block]) -> Sources {
        let mut pairs = Vec::new();
        for &block in order {
            function[block].terminator.edges().for_each(|edge| {
                pairs.extend(function[edge.target].parameters.iter().copied().zip(edge.args.iter().copied()));
            });
        }
        pairs.sort_unstable();
        Sources(pairs)
    }

    fn of(&self, parameter: Value) -> impl Iterator<Item = Value> {
        let start = self.0.partition_point(|pair| pair.0 < parameter);
        self.0[start..].iter().take_while(move |pair| pair.0 == parameter).map(|pair| pair.1)
    }
}

/// Removing one parameter can leave another with a single source, so it sweeps until nothing changes.
fn find_copies(sources: &Sources) -> Replacements {
    let mut copies = Replacements::default();
    let mut open: Vec<_> = sources.0.chunk_by(|a, b| a.0 == b.0).collect();
    loop {
        let before = open.len();
        open.retain(|pairs| {
            let parameter = pairs[0].0;
            let mut others = pairs.iter().map(|pair| copies.resolve(pair.1)).filter(|&arg| arg != parameter);
            let only = others.next().filter(|&first| others.all(|arg| arg == first));
            only.map(|only| copies.insert(parameter, only)).is_none()
        });
        if open.len() == before {
            return copies;
        }
    }
}

fn find_used(
    function: &Function,
    order: &[Block],
    sources: &Sources,
    copies: &Replacements,
    world: &World,
) -> Vec<bool> {
    let mut is_used = vec![false; function.values.len()];
    let mut pending = Vec::with_capacity(function.values.len());
    for &block in order {
        pending.extend(function[block].insts.iter().filter(|&&inst| !world.is_removable(function[inst].op)));
        pending.extend(function[block].terminator.operand());
    }
    while let Some(value) = pending.pop() {
        let value = copies.resolve(value);
        if !std::mem::replace(&mut is_used[value.index()], true) {
            match function[value].op {
                Op::Parameter => pending.extend(sources.of(value)),
                _ => pending.extend_from_slice(&function[value].args),
            }
        }
    }
    is_used
}
