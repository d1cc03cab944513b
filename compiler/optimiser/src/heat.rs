//! Guesses which methods matter. Heat starts in the application, grows in loops, and fades in rare branches and among
//! the targets of a virtual call. A score is roughly the logarithm of how often a method runs.

use std::collections::BinaryHeap;

use cezve_ir::MethodId;
use cranelift_entity::SecondaryMap;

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
const FADING: i32 = 2;
/// Loops in the class library are mostly short.
const LIBRARY_LOOP: i32 = 6;
/// Any method of the application may be called back, or be part of a recursion.
const APPLICATION: i32 = 12;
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
    let is_application = |method| program.class(program.method(method).class).is_application;
    let is_initialiser = |method| program.method(method).name == "<clinit>";
    let mut seeds: Vec<_> = graph.methods.iter().copied().filter(|&method| is_application(method)).collect();
    if seeds.is_empty() {
        seeds = roots.iter().copied().filter(|&method| program.method(method).name == "main").collect();
    }
    // A method without loops is as hot as its callers make it.
    let has_loops = |method| world.methods[method].body.as_ref().is_some_and(|body| !body.loop_writes.is_empty());
    let start = |method| if has_loops(method) && !is_initialiser(method) { APPLICATION } else { WARM };

    let mut scores = SecondaryMap::with_default(i32::MIN);
    let mut dispatched = SecondaryMap::with_default(i32::MIN);
    let mut pending: BinaryHeap<_> = seeds.into_iter().map(|method| (start(method), method)).collect();
    while let Some((score, method)) = pending.pop() {
        if score <= scores[method] {
            continue;
        }
        scores[method] = score;
        let is_library = !is_application(method);
        for call in graph.calls[method].iter().filter(|call| call.frequency > 0.0) {
            let gain = (call.frequency.log2() * DOUBLING) as i32;
            let gain = match call.method == method {
                _ if is_library => gain.min(LIBRARY_LOOP) - FADING,
                true => APPLICATION,
                false => gain.max(gain / 2),
            };
            let at_call = (score + gain).min(HIGHEST);
            if call.is_virtual {
                if at_call <= dispatched[call.method] {
                    continue;
                }
                dispatched[call.method] = at_call;
            }
            let targets = graph.targets(call);
            let shared = at_call - ((targets.len().max(1) as f32).log2() * DOUBLING / 2.0) as i32;
            for &target in targets {
                let offered = if is_application(target) { at_call } else { shared };
                if offered >= LOWEST && offered > scores[target] {
                    pending.push((offered, target));
                }
            }
        }
    }
    scores
}
