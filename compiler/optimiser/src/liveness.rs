//! Where a reference is still needed, worked out for those that are asked about.

use cezve_ir::{Block, Cfg, Function, Ty, Value};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

pub struct Liveness<'a> {
    function: &'a Function,
    cfg: Cfg,
    /// Each reference with a block that uses it, sorted.
    uses: Vec<(Value, Block)>,
    homes: SecondaryMap<Value, Option<Block>>,
    live_at_start: FxHashMap<Value, EntitySet<Block>>,
}

impl<'a> Liveness<'a> {
    pub fn new(function: &'a Function) -> Self {
        let (mut uses, mut homes) = (Vec::new(), SecondaryMap::with_capacity(function.values.len()));
        for (block, data) in &function.blocks {
            data.parameters.iter().chain(&data.insts).for_each(|&value| homes[value] = Some(block));
            function
                .for_each_use(block, |value| uses.extend((function[value].ty == Ty::Ref).then_some((value, block))));
        }
        uses.sort_unstable();
        Liveness { function, cfg: Cfg::new(function), uses, homes, live_at_start: FxHashMap::default() }
    }

    pub fn is_live(&mut self, value: Value, block: Block) -> bool {
        let live = self.live_at_start.entry(value).or_insert_with(|| {
            let uses = &self.uses[self.uses.partition_point(|pair| pair.0 < value)..];
            let mut pending: Vec<_> = uses.iter().take_while(|pair| pair.0 == value).map(|pair| pair.1).collect();
            let mut live = EntitySet::with_capacity(self.function.blocks.len());
            while let Some(block) = pending.pop() {
                if self.homes[value] != Some(block) && live.insert(block) {
                    pending.extend(self.cfg.predecessors(block));
                }
            }
            live
        });
        live.contains(block)
    }
}
