//! The control-flow graph: the order of blocks, their predecessors and their dominators.

use cranelift_entity::EntityRef;

use crate::{Block, Function};

const DEAD: u32 = u32::MAX;

pub struct Cfg {
    /// The live blocks in reverse postorder.
    pub order: Vec<Block>,
    positions: Vec<u32>,
    /// The predecessors of block `b` are `predecessors[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    predecessors: Vec<Block>,
}

impl Cfg {
    pub fn new(function: &Function) -> Cfg {
        let order = Cfg::reverse_postorder(function);
        let mut positions = vec![DEAD; function.blocks.len()];
        let mut starts = vec![0; function.blocks.len() + 1];
        for (position, &block) in order.iter().enumerate() {
            positions[block.index()] = position as u32;
            function[block].terminator.successors().for_each(|successor| starts[successor.index()] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut predecessors = vec![function.entry; total as usize];
        for &block in order.iter().rev() {
            function[block].terminator.successors().for_each(|successor| {
                starts[successor.index()] -= 1;
                predecessors[starts[successor.index()] as usize] = block;
            });
        }
        Cfg { order, positions, starts, predecessors }
    }

    /// Where it can, it puts the target of a block's first edge before that of its second.
    pub fn reverse_postorder(function: &Function) -> Vec<Block> {
        let mut order = Vec::with_capacity(function.blocks.len());
        let mut seen = vec![false; function.blocks.len()];
        let mut stack = Vec::with_capacity(32);
        stack.push((function.entry, false));
        while let Some((block, is_finished)) = stack.pop() {
            if is_finished {
                order.push(block);
            } else if !std::mem::replace(&mut seen[block.index()], true) {
                stack.push((block, true));
                let unseen = function[block].terminator.successors().filter(|next| !seen[next.index()]);
                unseen.for_each(|next| stack.push((next, false)));
            }
        }
        order.reverse();
        order
    }

    /// One for each edge from a live block, in reverse postorder.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }

    /// The block's place in [`Self::order`].
    #[inline]
    pub fn position(&self, block: Block) -> u32 {
        self.positions[block.index()]
    }

    #[inline]
    pub fn is_live(&self, block: Block) -> bool {
        self.position(block) != DEAD
    }

    /// Every cycle has such an edge.
    #[inline]
    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.position(to) <= self.position(from)
    }

    /// The sources of the back edges to a block.
    #[inline]
    pub fn latches(&self, block: Block) -> &[Block] {
        let all = self.predecessors(block);
        &all[all.partition_point(|&from| !self.is_back_edge(from, block))..]
    }

    /// How many blocks the function had, dead ones included.
    pub fn block_count(&self) -> usize {
        self.positions.len()
    }
}

/// The dominator tree, by the algorithm of Cooper, Harvey and Kennedy.
pub struct Dominators {
    /// Each block's number in a preorder of the tree, and the size of its subtree.
    spans: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let (&entry, rest) = cfg.order.split_first().expect("the entry is live");
        let mut parents: Vec<Option<Block>> = vec![None; cfg.block_count()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in rest {
                let reached = |from: &Block| *from == entry || parents[from.index()].is_some();
                // The latest predecessor first keeps the climbs short when a block has very many.
                let parent = cfg.predecessors(block).iter().rev().copied().filter(reached).reduce(|mut a, mut b| {
                    while a != b {
                        let later = if cfg.position(a) > cfg.position(b) { &mut a } else { &mut b };
                        *later = parents[later.index()].expect("only the entry has no dominator");
                    }
                    a
                });
                changed |= std::mem::replace(&mut parents[block.index()], parent) != parent;
            }
        }

        let parent = |block: Block| parents[block.index()].expect("only the entry has no dominator").index();
        let mut spans = vec![(0, 1); cfg.block_count()];
        rest.iter().rev().for_each(|&block| spans[parent(block)].1 += spans[block.index()].1);
        let mut taken = vec![1; cfg.block_count()];
        for &block in rest {
            spans[block.index()].0 = spans[parent(block)].0 + taken[parent(block)];
            taken[parent(block)] += spans[block.index()].1;
        }
        Dominators { spans }
    }

    /// Both must be live. A block dominates itself.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let (start, size) = self.spans[dominator.index()];
        self.spans[block.index()].0.wrapping_sub(start) < size
    }
}
