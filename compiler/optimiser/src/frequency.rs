//! How often each block runs for one run of the entry, from a profile's weights or from the shape of the code.

use cezve_ir::{Block, Cfg, Function, Loops, Terminator};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

/// The odds of leaving a loop at one test, without a profile.
const EXIT_ODDS: f32 = 1.0 / 9.0;
const MAX_TRIPS: f32 = 1000.0;
const MAX_GUESSED_TRIPS: f32 = 10.0;

/// A cold block has a frequency of zero.
pub type Frequencies = SecondaryMap<Block, f32>;

pub fn frequencies(function: &Function, cfg: &Cfg, loops: &Loops) -> Frequencies {
    let mut estimator = Estimator {
        function,
        cfg,
        loops,
        is_doomed: doomed_blocks(function, cfg),
        trips: SecondaryMap::with_default(1.0),
        frequencies: SecondaryMap::with_capacity(function.blocks.len()),
    };
    for (id, data) in &loops.loops {
        let repeats = estimator.spread(&data.blocks);
        let is_measured = data.blocks.iter().all(|&block| {
            let exits = function[block].terminator.successors().filter(|&next| !loops.contains(id, next));
            exits.filter(|&exit| !estimator.is_doomed[exit]).all(|exit| function[exit].weight.is_some())
        });
        let trips = (1.0 - repeats).max(0.0).recip();
        estimator.trips[data.header] = trips.min(if is_measured { MAX_TRIPS } else { MAX_GUESSED_TRIPS });
    }
    estimator.spread(&cfg.order);
    estimator.frequencies
}

/// The blocks that are marked cold or handle an exception, or that always lead to such a block or to a throw.
fn doomed_blocks(function: &Function, cfg: &Cfg) -> SecondaryMap<Block, bool> {
    let mut is_doomed = SecondaryMap::with_capacity(function.blocks.len());
    for &block in cfg.order.iter().rev() {
        let data = &function[block];
        let catches = function.caught(block).is_some();
        let returns = matches!(data.terminator, Terminator::Return(_));
        is_doomed[block] = data.cold || catches || !returns && data.terminator.successors().all(|next| is_doomed[next]);
    }
    is_doomed
}

struct Estimator<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    loops: &'a Loops,
    is_doomed: SecondaryMap<Block, bool>,
    /// For a loop's header, how often it runs each time that the loop is entered.
    trips: SecondaryMap<Block, f32>,
    frequencies: Frequencies,
}

impl Estimator<'_> {
    /// Lets one run of the first block flow through the others, and gives the part that comes back.
    fn spread(&mut self, blocks: &[Block]) -> f32 {
        blocks.iter().for_each(|&block| self.frequencies[block] = 0.0);
        self.frequencies[blocks[0]] = 1.0;
        let mut repeats = 0.0;
        for &block in blocks {
            self.frequencies[block] *= self.trips[block];
            let terminator = &self.function[block].terminator;
            let weights = self.weights(block, terminator);
            let share = self.frequencies[block] / weights.iter().sum::<f32>().max(f32::EPSILON);
            for (next, weight) in terminator.successors().zip(weights) {
                if next == blocks[0] {
                    repeats += share * weight;
                } else if !self.cfg.is_back_edge(block, next) {
                    self.frequencies[next] += share * weight;
                }
            }
        }
        repeats
    }

    fn weights(&self, block: Block, terminator: &Terminator) -> SmallVec<[f32; 4]> {
        match terminator {
            Terminator::Jump(_) => return SmallVec::from_slice(&[1.0]),
            Terminator::Try { .. } => return SmallVec::from_slice(&[1.0, 0.0]),
            _ => {}
        }
        let measured: Option<SmallVec<_>> = terminator.successors().map(|next| self.function[next].weight).collect();
        if let Some(weights) = measured.filter(|weights| weights.iter().any(|&weight| weight > 0.0)) {
            return weights;
        }
        let has_hope = terminator.successors().any(|next| !self.is_doomed[next]);
        let guess = |next: Block| match self.loops.innermost(block) {
            _ if self.function[next].cold || has_hope && self.is_doomed[next] => 0.0,
            Some(around) if !self.loops.contains(around, next) => EXIT_ODDS,
            _ => 1.0,
        };
        terminator.successors().map(guess).collect()
    }
}
