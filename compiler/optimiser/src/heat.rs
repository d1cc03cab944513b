//! Guesses which methods matter. Heat starts in the application, grows in loops, and fades in rare branches and among
//! the targets of a virtual call. A score is roughly the logarithm of how often a method runs.

use std::collections::BinaryHeap;

use cezve_ir::{ClassId, Function, MethodId, Op, Summaries};
use cranelift_entity::{EntitySet, SecondaryMap};

use crate::call_graph::CallGraph;
use crate::world::{Heat, Method, World};

/// Scores count quarters of a doubling.
const DOUBLING: f32 = 4.0;
const HOT: i32 = 8;
const WARM: i32 = 0;
/// Below this a method passes nothing on, or the loops of the class library would heat one another.
const LOWEST: i32 = -8;
/// What any call loses, and what a virtual call loses to a class that is made just as often.
const FADING: i32 = 1;
const INDIRECTION: i32 = 6;
/// An object that is made often is probably used, even where the heat has faded on the way to the call.
const UNSEEN_CALL: i32 = 14;
/// For a method of the application that has a loop, or may be called back.
const APPLICATION: i32 = 16;
const RECURSIVE: i32 = 36;
/// A smaller workhorse of the JDK takes its heat from its callers.
const WORKHORSE_SIZE: u32 = 100;
/// What a loop adds when the hot methods are ranked.
const LOOPING: i32 = 8;
/// How many instructions the hottest methods may have, which the C compiler needs about 70 seconds of one core for.
const HOTTEST_BUDGET: usize = 200_000;

/// The application and the class library are judged apart. The figures were fitted to profiles of real programs.
struct Climate {
    highest: i32,
    /// The most that a call gains from its loops. Those of the class library are mostly short.
    steepest: i32,
    /// The part of a branch's odds that counts against the calls in it.
    doubt: f32,
    /// What a target loses each time that the number of a virtual call's targets doubles.
    sharing: f32,
    /// The total size of the hot methods, and of those with the warm ones, which bound the build's time.
    budgets: [u32; 2],
}

/// By whether the method is the application's.
const CLIMATES: [Climate; 2] = [
    Climate { highest: 40, steepest: 4, doubt: 0.75, sharing: 5.0, budgets: [80_000, 250_000] },
    Climate { highest: 52, steepest: 52, doubt: 0.5, sharing: 3.0, budgets: [300_000, u32::MAX] },
];

pub fn estimate(world: &mut World, graph: &CallGraph) {
    let scores = scores(world, graph);
    let mut ranking = graph.methods.clone();
    ranking.sort_by_key(|&method| std::cmp::Reverse(scores[method]));
    let mut totals = [0; 2];
    for method in ranking {
        let side = usize::from(is_application(world, method));
        totals[side] += world.body(method).size;
        world.methods[method].score = scores[method];
        world.methods[method].heat = match scores[method] {
            HOT.. if totals[side] <= CLIMATES[side].budgets[0] => Heat::Hot,
            WARM.. if totals[side] <= CLIMATES[side].budgets[1] => Heat::Warm,
            _ => Heat::Cold,
        };
    }
}

fn is_application(world: &World, method: MethodId) -> bool {
    world.program.class(world.program.method(method).class).is_application
}

/// `work` counts the method's calls and branches in a profile. What the training missed may still be used.
pub fn measure(method: &mut Method, work: u64) {
    method.score = ((work as f32).log2() * DOUBLING) as i32;
    method.heat = match work {
        2000.. => Heat::Hot,
        100.. => Heat::Warm,
        _ => method.heat.min(Heat::Warm),
    };
}

/// Marks the hot functions, and the hottest among them. One that every caller has inlined is there only for the
/// interpreter and reflection.
pub fn summarise(world: &World, graph: &CallGraph, functions: &[Function], summaries: &mut Summaries) {
    let mut is_inlined = SecondaryMap::<MethodId, bool>::new();
    graph.direct_callees().for_each(|callee| is_inlined[callee] = true);
    graph.dispatches().for_each(|(_, target)| is_inlined[target] = false);
    for inst in functions.iter().flat_map(|function| function.values.values()) {
        if let Op::Call(callee) = inst.op {
            is_inlined[callee] = false;
        }
    }
    let is_hot =
        |function: &&Function| world.methods[function.method].heat == Heat::Hot && !is_inlined[function.method];
    let mut hot: Vec<_> = functions.iter().filter(is_hot).collect();
    hot.sort_by_key(|function| {
        let has_loops = !world.body(function.method).loop_writes.is_empty();
        std::cmp::Reverse(world.methods[function.method].score + i32::from(has_loops) * LOOPING)
    });
    let mut total = 0;
    for function in hot {
        total += function.values.len();
        (summaries[function.method].is_hot, summaries[function.method].is_hottest) = (true, total <= HOTTEST_BUDGET);
    }
}

fn scores(world: &World, graph: &CallGraph) -> SecondaryMap<MethodId, i32> {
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
    for &method in graph.methods.iter().filter(|&&method| is_application(world, method)) {
        let has_loops = !world.body(method).loop_writes.is_empty();
        let may_repeat = is_callback.contains(method) || has_loops && program.method(method).name != "<clinit>";
        spread.offer(method, if may_repeat { APPLICATION } else { WARM });
    }
    for &method in graph.methods.iter().filter(|&&method| program.method(method).is_workhorse) {
        if world.body(method).size >= WORKHORSE_SIZE {
            spread.offer(method, APPLICATION);
        }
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
    fn climate(&self, method: MethodId) -> &'static Climate {
        &CLIMATES[usize::from(is_application(self.world, method))]
    }

    fn offer(&mut self, method: MethodId, score: i32) {
        if score >= LOWEST && score > self.scores[method] && self.world.methods[method].body.is_some() {
            self.scores[method] = score;
            self.pending.push((score, method));
        }
    }

    fn visit(&mut self, method: MethodId, score: i32) {
        let (body, program, climate) = (self.world.body(method), self.world.program, self.climate(method));
        let function = &body.draft.function;
        for (block, data) in function.blocks.iter().filter(|&(block, _)| body.frequencies[block] > 0.0) {
            let gain = body.frequencies[block].log2() * DOUBLING;
            let gain = (gain.max(gain * climate.doubt) as i32).min(climate.steepest) - FADING;
            let here = (score + gain).min(climate.highest);
            for &inst in &data.insts {
                match function[inst].op {
                    Op::Call(callee) if callee == method && is_application(self.world, method) => {
                        self.offer(callee, RECURSIVE)
                    }
                    Op::Call(callee) => self.offer(callee, here),
                    Op::CallVirtual(callee) => self.dispatch(callee, here),
                    Op::New(class) => self.make(class, here),
                    Op::Object(object) => self.make(program.class_of(object), here),
                    _ => {}
                }
            }
        }
    }

    /// The targets share the heat, but for those of classes that are made often.
    fn dispatch(&mut self, method: MethodId, score: i32) {
        if score <= self.dispatched[method] {
            return;
        }
        self.dispatched[method] = score;
        let targets = self.graph.implementations(method);
        let doublings = (targets.len().max(1) as f32).log2();
        for &target in targets {
            let shared = score - (doublings * self.climate(target).sharing) as i32;
            let made = self.made[self.world.program.method(target).class];
            self.offer(target, made.saturating_sub(INDIRECTION).clamp(shared, score));
        }
    }

    fn make(&mut self, class: ClassId, score: i32) {
        if score > self.made[class] {
            self.made[class] = score;
            for index in 0..self.overrides[class].len() {
                let (called, target) = self.overrides[class][index];
                self.offer(target, (score - INDIRECTION).min(self.dispatched[called]).max(score - UNSEEN_CALL));
            }
            self.world.program.class(class).superclass.into_iter().for_each(|parent| self.make(parent, score));
        }
    }
}
