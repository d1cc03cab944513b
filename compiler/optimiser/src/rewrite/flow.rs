//! Building control flow. Every edge of a branch gets a block of its own, which holds what the edge proves.

use cezve_ir::{Block, Edge, Op, Terminator, Ty, Value, Values};
use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::ReservedValue;

use super::{Diverges, Flow, Rewriter};
use crate::fact::{Fact, Type};
use crate::heap::Heap;

/// A block that is waiting to jump somewhere with these arguments.
pub struct Exit {
    pub block: Block,
    pub args: Values,
}

/// The dominator tree, as it grows.
pub struct Scopes {
    /// The parent and depth of each block.
    tree: PrimaryMap<Block, (Block, usize)>,
    /// The dominators of the current block, by depth.
    path: Vec<Block>,
}

impl Scopes {
    pub fn new(entry: Block) -> Scopes {
        Scopes { tree: PrimaryMap::from_iter([(entry, 0)]), path: vec![entry] }
    }

    /// Whether it dominates the current block.
    #[inline]
    pub fn is_visible(&self, block: Block) -> bool {
        self.path.get(self.tree[block].1) == Some(&block)
    }

    fn enter(&mut self, mut block: Block) {
        self.path.resize(self.tree[block].1 + 1, Block::reserved_value());
        while !self.is_visible(block) {
            let (parent, depth) = self.tree[block];
            self.path[depth] = block;
            block = parent;
        }
    }

    fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            let later = if a > b { &mut a } else { &mut b };
            *later = self.tree[*later].0;
        }
        a
    }
}

impl Rewriter<'_> {
    pub(super) fn enter(&mut self, block: Block) {
        self.scopes.enter(block);
        self.block = block;
    }

    pub(super) fn block_after(&mut self, dominator: Block) -> Block {
        let block = self.out.add_block();
        self.scopes.tree.push((dominator, self.scopes.tree[dominator].1 + 1));
        self.memory.inherit(block, dominator);
        block
    }

    pub(super) fn exit(&self, args: Values) -> Exit {
        Exit { block: self.block, args }
    }

    /// Ends the block with a branch, and gives the blocks for when the condition holds and when it does not.
    pub(super) fn fork(&mut self, condition: Value) -> [Block; 2] {
        let blocks = [self.block_after(self.block), self.block_after(self.block)];
        self.terminate(Terminator::Branch { condition, then: Edge::to(blocks[0]), otherwise: Edge::to(blocks[1]) });
        for (block, holds) in [(blocks[1], false), (blocks[0], true)] {
            self.enter(block);
            self.assume(condition, holds);
        }
        blocks
    }

    /// Sends the exception of the instruction just added to the catcher.
    pub(super) fn catch(&mut self, inst: Value) {
        let (normal, landing) = (self.block_after(self.block), self.block_after(self.block));
        self.terminate(Terminator::Try { inst, normal: Edge::to(normal), catch: Edge::to(landing) });
        let exception = self.out.add_value(Op::Caught, Ty::Ref, &[], self.origin);
        self.out[landing].insts.push(exception);
        self.define(exception, Fact::Type(Type::PRESENT));
        self.memory.clobber(landing, Heap::ALL);
        self.catcher.get_or_insert_default().push(Exit { block: landing, args: Values::from_slice(&[exception]) });
        self.enter(normal);
    }

    pub(super) fn throw(&mut self, exception: Value) {
        let exit = self.exit(Values::from_slice(&[exception]));
        let Some(catcher) = &mut self.catcher else { return self.terminate(Terminator::Throw(exception)) };
        catcher.push(exit);
        self.out[self.block].cold = true;
    }

    /// Goes on where the exits meet, and gives the values that their arguments have there.
    pub(super) fn merge(&mut self, exits: &[Exit]) -> Flow<Values> {
        let (last, others) = exits.split_last().ok_or(Diverges)?;
        if others.is_empty() {
            self.enter(last.block);
            return Ok(last.args.clone());
        }
        let dominator = others.iter().rfold(last.block, |all, exit| self.scopes.common_dominator(all, exit.block));
        let block = self.block_after(dominator);
        self.memory.merge(block, exits.iter().map(|exit| exit.block));

        let mut values = last.args.clone();
        let mut edges: Vec<_> = exits.iter().map(|_| Edge::to(block)).collect();
        for (index, value) in values.iter_mut().enumerate() {
            if others.iter().any(|exit| exit.args[index] != *value) {
                *value = self.out.add_parameter(block, self.out[*value].ty);
                let fact = self.joined_fact(exits, index);
                self.define(*value, fact);
                for (exit, edge) in exits.iter().zip(&mut edges) {
                    self.enter(exit.block);
                    self.pass(exit.args[index], *value);
                    edge.args.push(exit.args[index]);
                }
            }
        }
        exits.iter().zip(edges).for_each(|(exit, edge)| self.out[exit.block].terminator = Terminator::Jump(edge));
        self.enter(block);
        Ok(values)
    }

    /// What holds for an argument on all the exits.
    pub(super) fn joined_fact(&mut self, exits: &[Exit], index: usize) -> Fact {
        let program = self.program;
        let facts = exits.iter().map(|exit| {
            self.enter(exit.block);
            self.fact(exit.args[index])
        });
        facts.reduce(|a, b| a.join(b, program)).unwrap_or_default()
    }
}
