//! Copies blocks, and afterwards lets each use of a copied value see whichever definition reaches it.

use std::collections::VecDeque;

use cezve_ir::{Block, BlockData, Cfg, Function, Terminator, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

#[derive(Default)]
pub struct Duplicator {
    /// For each original value, all its definitions and their blocks.
    definitions: FxHashMap<Value, SmallVec<[(Block, Value); 2]>>,
}

impl Duplicator {
    /// Gives the copy of each block. Nothing leads to them yet, and their edges to other blocks are the originals'.
    pub fn copy(&mut self, function: &mut Function, originals: &[Block]) -> FxHashMap<Block, Block> {
        let blocks: FxHashMap<_, _> = originals.iter().map(|&block| (block, function.add_block())).collect();
        let mut values = FxHashMap::default();
        for &block in originals {
            let mut data: BlockData = function[block].clone();
            for value in data.parameters.iter_mut().chain(&mut data.insts) {
                let copy = function.values.push(function[*value].clone());
                let definitions = self.definitions.entry(*value).or_insert_with(|| smallvec![(block, *value)]);
                definitions.push((blocks[&block], copy));
                values.insert(std::mem::replace(value, copy), copy);
            }
            function[blocks[&block]] = data;
        }
        let map = |value: Value| values.get(&value).copied().unwrap_or(value);
        for block in originals {
            let data = &mut function.blocks[blocks[block]];
            data.insts.iter().for_each(|&inst| function.values[inst].args.iter_mut().for_each(|arg| *arg = map(*arg)));
            data.terminator.map_uses(map);
            data.terminator
                .edges_mut()
                .for_each(|edge| edge.target = *blocks.get(&edge.target).unwrap_or(&edge.target));
            if let Terminator::Try { inst, .. } = &mut data.terminator {
                *inst = map(*inst);
            }
        }
        blocks
    }

    /// Call it once the edges are final. It adds more parameters than are needed.
    pub fn repair(self, function: &mut Function) {
        let cfg = Cfg::new(function);
        let mut repair = Repair {
            definitions: self.definitions,
            cfg: &cfg,
            arriving: FxHashMap::default(),
            unfilled: VecDeque::new(),
        };
        for &block in &cfg.order {
            for index in 0..function[block].insts.len() {
                let inst = function[block].insts[index];
                for position in 0..function[inst].args.len() {
                    function[inst].args[position] = repair.reaching(function, function[inst].args[position], block);
                }
            }
            let mut terminator = std::mem::take(&mut function[block].terminator);
            terminator.map_uses(|value| repair.reaching(function, value, block));
            function[block].terminator = terminator;
        }
        while let Some((value, block)) = repair.unfilled.pop_front() {
            for edges in cfg.predecessors(block).chunk_by(|a, b| a == b) {
                let arg = repair.reaching(function, value, edges[0]);
                let edges = function[edges[0]].terminator.edges_mut().filter(|edge| edge.target == block);
                edges.for_each(|edge| edge.args.push(arg));
            }
        }
    }
}

struct Repair<'a> {
    definitions: FxHashMap<Value, SmallVec<[(Block, Value); 2]>>,
    cfg: &'a Cfg,
    /// What stands for an original value at the start of a block.
    arriving: FxHashMap<(Value, Block), Value>,
    /// The new parameters that still lack arguments, in the order in which they were added.
    unfilled: VecDeque<(Value, Block)>,
}

impl Repair<'_> {
    /// What stands for the value at the end of the block.
    fn reaching(&mut self, function: &mut Function, value: Value, start: Block) -> Value {
        let Some(definitions) = self.definitions.get(&value) else { return value };
        let mut block = start;
        let found = loop {
            if let Some(&(_, definition)) = definitions.iter().find(|(home, _)| *home == block) {
                break definition;
            }
            if let Some(&known) = self.arriving.get(&(value, block)) {
                break known;
            }
            if let &[only] = self.cfg.predecessors(block) {
                block = only;
                continue;
            }
            debug_assert!(block != function.entry, "a definition reaches each use");
            let parameter = function.add_parameter(block, function[value].ty);
            self.arriving.insert((value, block), parameter);
            self.unfilled.push_back((value, block));
            break parameter;
        };
        self.arriving.insert((value, start), found);
        found
    }
}
