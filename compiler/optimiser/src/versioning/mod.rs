//! Gives an innermost loop a fast version, which has only the usual paths, and none of the loads and checks that tests
//! before it can settle.
//!
//! When such a test fails, or the fast version meets a cold path, the original finishes that one iteration and the
//! tests run again. So every exception is thrown where it was, and a cold call does not make the loop reload its fields.

mod counters;
mod hoisting;

use cezve_ir::{
    Binary, Block, Builder, Cfg, Dominators, Edge, Function, LoopData, Loops, Op, Origin, Terminator, Ty, Value, Values,
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::counters::Counter;
use crate::body::{Body, Draft, block_size};
use crate::duplicate::Duplicator;
use crate::heap::Heap;
use crate::world::World;

/// The largest loop, by default and for a release.
const MAX_SIZES: [u32; 2] = [200, 400];
/// A block that runs in fewer of the iterations stays out of the fast version.
const UNUSUAL: f32 = 0.01;

/// Each loop must be entered by one jump, as it is after a rewrite.
pub fn version_loops(body: &Body, world: &World) -> Option<Draft> {
    if body.loop_writes.is_empty() {
        return None;
    }
    let cfg = Cfg::new(&body.draft.function);
    let (loops, dominators) = (Loops::new(&cfg), Dominators::new(&cfg));
    let mut draft = body.draft.clone();
    let mut duplicator = Duplicator::default();
    let mut changed = false;
    for data in loops.loops.values().filter(|data| data.is_innermost) {
        let analyses = Analyses { body, world, cfg: &cfg, dominators: &dominators };
        if let Some(versioner) = Versioner::new(analyses, data, &mut draft.function) {
            changed |= versioner.run(&mut duplicator);
        }
    }
    changed.then(|| {
        duplicator.repair(&mut draft.function);
        draft
    })
}

#[derive(Clone, Copy)]
struct Analyses<'a> {
    body: &'a Body,
    world: &'a World<'a>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
}

struct Versioner<'a> {
    analyses: Analyses<'a>,
    source: &'a Function,
    header: Block,
    /// The blocks of the loop that the fast version has, and those of them that repeat it.
    usual: Vec<Block>,
    latches: Vec<Block>,
    writes: Heap,
    /// All that the loop defines.
    inside: FxHashSet<Value>,
    /// It appends to the tests.
    code: Builder<'a>,
    /// The first of the tests. It has the header's parameters, and takes its place.
    start: Block,
    failure: Block,
    /// What the tests have computed in advance.
    hoisted: FxHashMap<Value, Value>,
    /// The checks that cannot fail, and the branches that go one way, in the fast version.
    settled: FxHashSet<Value>,
    decided: FxHashMap<Block, Edge>,
    counters: FxHashMap<Value, Option<Counter>>,
    /// The sums that the tests keep from wrapping.
    exact: FxHashSet<Value>,
    /// What the fast version saves in each iteration.
    gain: u32,
}

impl<'a> Versioner<'a> {
    fn new(analyses: Analyses<'a>, data: &LoopData, function: &'a mut Function) -> Option<Self> {
        let Analyses { body, world, cfg, .. } = analyses;
        let (source, header) = (&body.draft.function, data.header);
        let is_usual = |block: &Block| body.frequencies[*block] > body.frequencies[header] * UNUSUAL;
        let usual: Vec<_> = data.blocks.iter().copied().filter(is_usual).collect();
        let latches: Vec<_> = cfg.latches(header).iter().copied().filter(is_usual).collect();
        let size: u32 = usual.iter().map(|&block| block_size(source, block)).sum();
        let ops = || usual.iter().flat_map(|&block| &source[block].insts).map(|&inst| source[inst].op);
        let writes =
            ops().filter(|op| !matches!(op, Op::Initialise(_))).fold(Heap::NOTHING, |all, op| all | world.writes(op));
        // Beside a call of unknown code there is little to gain.
        if latches.is_empty() || size > MAX_SIZES[usize::from(world.options.release)] || writes == Heap::ALL {
            return None;
        }
        let inside = data.blocks.iter().flat_map(|&block| source[block].parameters.iter().chain(&source[block].insts));
        let (start, failure) = (function.add_block(), function.add_block());
        let initial: Values =
            source[header].parameters.iter().map(|&p| function.add_parameter(start, source[p].ty)).collect();
        function[failure].cold = true;
        function[failure].terminator = Terminator::Jump(Edge::new(header, &initial));
        function[start].counted = source[header].counted;
        Some(Versioner {
            analyses,
            source,
            header,
            usual,
            latches,
            writes,
            inside: inside.copied().collect(),
            code: Builder::new(function, start, Origin::START),
            start,
            failure,
            hoisted: FxHashMap::default(),
            settled: FxHashSet::default(),
            decided: FxHashMap::default(),
            counters: FxHashMap::default(),
            exact: FxHashSet::default(),
            gain: 0,
        })
    }

    /// Tells whether it was worth doing. If not, nothing leads to the tests.
    fn run(mut self, duplicator: &mut Duplicator) -> bool {
        self.settle_all();
        if self.gain == 0 {
            return false;
        }
        let function = &mut *self.code.function;
        let copies = duplicator.copy(function, &self.usual);
        for &block in &self.usual {
            let fast = copies[&block];
            let mut terminator = std::mem::take(&mut function[fast].terminator);
            for (index, original) in self.source[block].insts.iter().enumerate() {
                if self.exact.contains(original) {
                    let sum = function[fast].insts[index];
                    let adds = function[sum].op == Op::Binary(Binary::Add);
                    function[sum].op = Op::Binary(if adds { Binary::ExactAdd } else { Binary::ExactSub });
                }
                // It stays as a copy of the hoisted value, since uses after the loop still look for it here.
                if let Some(&value) = self.hoisted.get(original) {
                    let inst = function[fast].insts[index];
                    let always = function.add_value(Op::Const(1), Ty::Int, &[], Origin::START);
                    function.blocks[self.start].insts.push(always);
                    (function[inst].op, function[inst].args) =
                        (Op::Select, Values::from_slice(&[always, value, value]));
                }
            }
            let mut originals = self.source[block].insts.iter();
            function[fast].insts.retain(|_| !originals.next().is_some_and(|inst| self.settled.contains(inst)));
            if let Terminator::Try { inst, normal, .. } = &terminator
                && function[fast].insts.last() != Some(inst)
            {
                terminator = Terminator::Jump(normal.clone());
            }
            if let Some(edge) = self.decided.get(&block) {
                terminator = Terminator::Jump(Edge::to(*copies.get(&edge.target).unwrap_or(&edge.target)));
            }
            function[fast].terminator = terminator;
        }
        for &from in self.analyses.cfg.predecessors(self.header) {
            function[from].terminator.edges_mut().for_each(|edge| edge.target = self.start);
        }
        let fast_header = copies[&self.header];
        function[fast_header].counted |= self.counters.values().any(Option::is_some);
        let initial = function[self.start].parameters.clone();
        self.code.jump(fast_header, &initial);
        true
    }

    /// Goes on to the fast version only if the condition holds.
    fn require(&mut self, condition: Value) {
        let next = self.code.function.add_block();
        self.code.branch(condition, next, self.failure);
        self.code.block = next;
    }

    /// The value before the loop, if the loop does not change it.
    fn invariant(&self, value: Value) -> Option<Value> {
        if self.inside.contains(&value) { self.hoisted.get(&value).copied() } else { Some(value) }
    }
}
