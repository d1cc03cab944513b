//! Changing a function that is already built.

use std::mem::take;

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Block, BlockData, Cfg, Edge, Function, Inst, Origin, OriginData, Terminator, Value};

/// Values that others stand for. They are collected first, so that one sweep rewrites all the uses.
#[derive(Default)]
pub struct Replacements {
    map: SecondaryMap<Value, PackedOption<Value>>,
}

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        self.map[old] = self.resolve(new).into();
    }

    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.map[value].expand() {
            value = next;
        }
        value
    }

    pub fn is_empty(&self) -> bool {
        self.map.is_empty()
    }

    pub fn apply(&self, function: &mut Function) {
        if !self.is_empty() {
            function.map_uses(|value| self.resolve(value));
        }
    }
}

impl Function {
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for block in self.blocks.values_mut() {
            for &inst in &block.insts {
                self.values[inst].args.iter_mut().for_each(|arg| *arg = map(*arg));
            }
            block.terminator.map_uses(&mut map);
        }
    }

    /// Puts a new block on the edge that comes `index`th in [`Terminator::edges`]. It must not be a catch edge.
    pub fn split_edge(&mut self, block: Block, index: usize) -> Block {
        let middle = self.blocks.next_key();
        let edge = self[block].terminator.edges_mut().nth(index).expect("the edge exists");
        let edge = std::mem::replace(edge, Edge::to(middle));
        let cold = self[block].cold || self[edge.target].cold;
        self.blocks.push(BlockData { terminator: Terminator::Jump(edge), cold, ..BlockData::default() })
    }

    /// Drops what is dead, and numbers the rest in reverse postorder.
    pub fn compact(&mut self) {
        _ = self.renumber(&Cfg::reverse_postorder(self));
    }

    /// Keeps only these blocks, which must be closed under successors, and numbers everything in their order. Gives
    /// the new number of each value that was kept.
    pub fn renumber(&mut self, order: &[Block]) -> impl Fn(Value) -> Option<Value> + use<> {
        let mut new_block = vec![Block::reserved_value(); self.blocks.len()];
        let mut new_value = vec![Value::reserved_value(); self.values.len()];
        let mut origins = OriginCopier::new(&self.origins);
        let count = order.iter().map(|&block| self[block].parameters.len() + self[block].insts.len()).sum();
        let mut values: PrimaryMap<Value, Inst> = PrimaryMap::with_capacity(count);
        let mut blocks: PrimaryMap<Block, BlockData> = PrimaryMap::with_capacity(order.len());
        for &block in order {
            let mut data = take(&mut self.blocks[block]);
            for value in data.parameters.iter_mut().chain(&mut data.insts) {
                let old = &mut self.values[*value];
                let inst = Inst { args: take(&mut old.args), origin: origins.copy(old.origin), ..*old };
                new_value[value.0 as usize] = values.push(inst);
                *value = new_value[value.0 as usize];
            }
            new_block[block.0 as usize] = blocks.push(data);
        }
        (self.origins, self.values, self.blocks) = (origins.new, values, blocks);
        self.entry = new_block[self.entry.0 as usize];
        self.map_uses(|value| new_value[value.0 as usize]);
        for block in self.blocks.values_mut() {
            block.terminator.edges_mut().for_each(|edge| edge.target = new_block[edge.target.0 as usize]);
            if let Terminator::Try { inst, .. } = &mut block.terminator {
                *inst = new_value[inst.0 as usize];
            }
        }
        move |value| Some(new_value[value.0 as usize]).filter(|new| !new.is_reserved_value())
    }
}

/// Keeps the origins that are asked for.
struct OriginCopier<'a> {
    old: &'a PrimaryMap<Origin, OriginData>,
    new: PrimaryMap<Origin, OriginData>,
    copies: SecondaryMap<Origin, PackedOption<Origin>>,
}

impl<'a> OriginCopier<'a> {
    fn new(old: &'a PrimaryMap<Origin, OriginData>) -> Self {
        let mut copier = Self { old, new: PrimaryMap::new(), copies: SecondaryMap::with_capacity(old.len()) };
        copier.copy(Origin::START);
        copier
    }

    fn copy(&mut self, origin: Origin) -> Origin {
        self.copies[origin].expand().unwrap_or_else(|| {
            let caller = self.old[origin].caller.map(|caller| self.copy(caller));
            let copy = self.new.push(OriginData { caller, ..self.old[origin] });
            self.copies[origin] = copy.into();
            copy
        })
    }
}
