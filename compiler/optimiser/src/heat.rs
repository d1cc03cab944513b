//! Guesses which methods matter. Heat starts in the application, grows in loops, and fades in rare branches and among
//! the targets of a virtual call. A score is roughly the logarithm of how often a method runs.

use std::collections::BinaryHeap;

use cezve_ir::{ClassId, MethodId, Op};
use cranelift_entity::{EntitySet, SecondaryMap};

use crate::call_graph::CallGraph;
use crate::world::{Heat, World};

/// Scores count quarters of a doubling.
const DOUBLING: f32 = 4.0;
const HIGHEST: i32 = 40;
const HOT: i32 = 12;
const WARM: i32 = 0;
/// Below this a method passes nothing on, or the loops of the class library would heat one another.
const LOWEST: i32 = -8;
/// What a call within the class library loses.
const FADING: i32 = 1;
/// Loops in the class library are mostly short.
const LIBRARY_LOOP: i32 = 6;
/// For a method of the application that has a loop, or may be called back.
const APPLICATION: i32 = 16;
/// The total size of the hot methods, by default and for a release.
const BUDGETS: [u32; 2] = [150_000, 400_000];

pub fn estimate(world: &mut World, graph: &CallGraph, roots: &[MethodId]) {
    let scores = scores(world, graph, roots);
    let mut ranking = graph.methods.clone();
    ranking.sort_by_key(|&method| std::cmp::Reverse(scores[method]));
    let mut budget = BUDGETS[usize::from(world.options.release)];
    for method in ranking {
        budget = budget.saturating_sub(world.body(method).size);
        world.methods[method].heat = match scores[method] {
            HOT.. if budget > 0 => Heat::Hot,
            WARM.. => Heat::Warm,
            _ => Heat::Cold,
        };
    }
}

/// `work` counts the method's calls and branches in a profile. What the training missed may still be used.
pub fn measured(work: u64, guessed: Heat) -> Heat {
    match work {
        2000.. => Heat::Hot,
        100.. => Heat::Warm,
        _ => guessed.min(Heat::Warm),
    }
}

fn scores(world: &World, graph: &CallGraph, roots: &[MethodId]) -> SecondaryMap<MethodId, i32> {
    let program = world.program;
    let never = || SecondaryMap::with_default(i32::MIN);
    let mut spread = Spread {
        world,
        graph,
        scores: never(),
        dispatched: never(),
        made: SecondaryMap::with_default(i32::MIN),
        overrides: SecondaryMap::new(),
        pending: BinaryHeap::new(),
    };
    let mut is_callback = EntitySet::new();
    for (called, target) in graph.dispatches() {
        spread.overrides[program.method(target).class].push((called, target));
        is_callback.insert(target);
    }
    let mut seeds: Vec<_> = graph.methods.iter().copied().filter(|&method| spread.is_application(method)).collect();
    if seeds.is_empty() {
        seeds = roots.iter().copied().filter(|&method| program.method(method).name == "main").collect();
    }
    for method in seeds {
        let has_loops = world.methods[method].body.as_ref().is_some_and(|body| !body.loop_writes.is_empty());
        let may_repeat = is_callback.contains(method) || has_loops && program.method(method).name != "<clinit>";
        spread.offer(method, if may_repeat { APPLICATION } else { WARM });
    }
    while let Some((score, method)) = spread.pending.pop() {
        if score == spread.scores[method] {
            spread.visit(method, score);
        }
    }
    spread.scores
}

struct Spread<'a> {
    world: &'a World<'a>,
    graph: &'a CallGraph,
    scores: SecondaryMap<MethodId, i32>,
    /// The highest score of a virtual call of each method, and of an allocation of each class or its subclasses.
    dispatched: SecondaryMap<MethodId, i32>,
    made: SecondaryMap<ClassId, i32>,
    /// For each class: the methods that are called virtually, with its own implementations.
    overrides: SecondaryMap<ClassId, Vec<(MethodId, MethodId)>>,
    pending: BinaryHeap<(i32, MethodId)>,
}

impl Spread<'_> {
    fn is_application(&self, method: MethodId) -> bool {
        self.world.program.class(self.world.program.method(method).class).is_application
    }

    fn offer(&mut self, method: MethodId, score: i32) {
        if score >= LOWEST && score > self.scores[method] && self.world.methods[method].body.is_some() {
            self.scores[method] = score;
            self.pending.push((score, method));
        }
    }

    fn visit(&mut self, method: MethodId, score: i32) {
        let (body, program, is_library) = (self.world.body(method), self.world.program, !self.is_application(method));
        let function = &body.draft.function;
        for (block, data) in function.blocks.iter().filter(|&(block, _)| body.frequencies[block] > 0.0) {
            let gain = (body.frequencies[block].log2() * DOUBLING) as i32;
            let gain = if is_library { gain.max(gain * 2 / 3).min(LIBRARY_LOOP) - FADING } else { gain.max(gain / 2) };
            let here = (score + gain).min(HIGHEST);
            for &inst in &data.insts {
                match function[inst].op {
                    Op::Call(callee) if callee == method && !is_library => self.offer(callee, HIGHEST),
                    Op::Call(callee) => self.offer(callee, here),
                    Op::CallVirtual(callee) => self.dispatch(callee, here),
                    Op::New(class) => self.make(class, here),
                    Op::Object(object) => self.make(program.class_of(object), here),
                    _ => {}
                }
            }
        }
    }

    /// The targets share the heat, but for those of the application and of classes that are made as often.
    fn dispatch(&mut self, method: MethodId, score: i32) {
        if score <= self.dispatched[method] {
            return;
        }
        self.dispatched[method] = score;
        let targets = self.graph.implementations(method);
        let shared = score - ((targets.len().max(1) as f32).log2() * DOUBLING / 2.0) as i32;
        for &target in targets {
            let made =
                if self.is_application(target) { score } else { self.made[self.world.program.method(target).class] };
            self.offer(target, made.clamp(shared, score));
        }
    }

    fn make(&mut self, class: ClassId, score: i32) {
        if score > self.made[class] {
            self.made[class] = score;
            for index in 0..self.overrides[class].len() {
                let (called, target) = self.overrides[class][index];
                self.offer(target, score.min(self.dispatched[called]));
            }
            self.world.program.class(class).superclass.into_iter().for_each(|parent| self.make(parent, score));
        }
    }
}
