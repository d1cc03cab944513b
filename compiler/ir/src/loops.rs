//! Natural loops and their nesting.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Block, Cfg, Loop};

pub struct LoopData {
    pub header: Block,
    pub parent: Option<Loop>,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<Block>,
    pub is_innermost: bool,
}

#[derive(Default)]
pub struct Loops {
    /// An inner loop comes before those around it.
    pub loops: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, Option<Loop>>,
    /// Some cycle has two entries. No loops are listed then.
    pub is_irreducible: bool,
}

impl Loops {
    pub fn new(cfg: &Cfg) -> Loops {
        let mut this = Loops::default();
        let mut stack = Vec::new();
        for &header in cfg.order.iter().rev().filter(|&&block| !cfg.latches(block).is_empty()) {
            let new = this.loops.push(LoopData { header, parent: None, blocks: vec![], is_innermost: true });
            this.innermost[header] = Some(new);
            stack.extend_from_slice(cfg.latches(header));
            while let Some(block) = stack.pop() {
                if cfg.position(block) < cfg.position(header) {
                    return Loops { is_irreducible: true, ..Loops::default() };
                }
                match this.around(block).last() {
                    None => {
                        this.innermost[block] = Some(new);
                        stack.extend_from_slice(cfg.predecessors(block));
                    }
                    Some(inner) if inner != new => {
                        this.loops[inner].parent = Some(new);
                        this.loops[new].is_innermost = false;
                        stack.extend_from_slice(cfg.predecessors(this.loops[inner].header));
                    }
                    Some(_) => {}
                }
            }
        }
        for &block in &cfg.order {
            let mut next = this.innermost[block];
            while let Some(id) = next {
                this.loops[id].blocks.push(block);
                next = this.loops[id].parent;
            }
        }
        this
    }

    #[inline]
    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost[block]
    }

    /// The loops that hold a block, from the inside out.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Loop> {
        std::iter::successors(self.innermost[block], |&id| self.loops[id].parent)
    }

    pub fn contains(&self, id: Loop, block: Block) -> bool {
        self.around(block).any(|around| around == id)
    }
}
