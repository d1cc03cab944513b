//! Whole-program optimisation of the IR.
//!
//! Callees are simplified before their callers, which may inline them. Once every method has had its turn, those that
//! are still called are finished: their loops are versioned and their blocks laid out. Methods of one step run in
//! parallel and see only the results of earlier steps, so the output does not depend on scheduling.

mod behaviour;
mod body;
mod call_graph;
mod duplicate;
mod escape;
mod evaluate;
mod fact;
mod frequency;
mod heap;
mod heat;
mod liveness;
mod options;
mod passes;
mod predict;
mod profile;
mod prune;
mod receivers;
mod recursion;
mod rewrite;
mod select;
mod splitting;
mod threading;
mod tidy;
mod versioning;
mod world;

use cezve_ir::{Function, MethodId, Summaries, Summary, WholeProgram};
use cranelift_entity::EntitySet;
use rayon::prelude::*;

use crate::behaviour::{Behaviour, Stack};
use crate::body::{Body, Draft};
use crate::call_graph::CallGraph;
pub use crate::evaluate::evaluate;
pub use crate::options::{Options, Pass};
pub use crate::profile::Profile;
use crate::profile::{Classes, Measured};
use crate::receivers::Receivers;
use crate::world::{World, boxed_field};

pub struct Optimised {
    /// Sorted by method, with their blocks in reverse postorder.
    pub functions: Vec<Function>,
    pub summaries: Summaries,
}

/// `roots` are the methods that something other than these functions may call. The rest stay only if a call does.
pub fn optimise(
    mut functions: Vec<Function>,
    roots: &[MethodId],
    program: &dyn WholeProgram,
    options: &Options,
) -> Optimised {
    functions.sort_by_key(|function| function.method);
    if options.instrument {
        functions.par_iter_mut().for_each(|function| profile::instrument(function, program));
    }
    let measured = options.profile.as_ref().map(|profile| {
        let classes = Classes::new(&functions, program);
        functions.par_iter_mut().map(|function| profile.apply(function, &classes, program)).collect::<Vec<_>>()
    });
    if options.is_off {
        return Optimised { functions, summaries: Summaries::new() };
    }
    let mut replacers = EntitySet::new();
    replacers.extend(
        functions.iter().filter(|function| predict::replaces_array(function, program)).map(|function| function.method),
    );
    functions.par_iter_mut().for_each(|function| predict::predict(function, &replacers, program));
    let mut world = World { program, options, methods: Default::default(), receivers: Receivers::default() };
    let bodies: Vec<_> = functions.into_par_iter().map(|function| Body::new(Draft::new(function), &world)).collect();
    for body in bodies {
        let method = body.draft.function.method;
        world.methods[method].boxes = boxed_field(method, program);
        world.methods[method].body = Some(Box::new(body));
    }

    let graph = CallGraph::new(&world, roots);
    heat::estimate(&mut world, &graph);
    world.receivers = Receivers::estimate(&world, &graph);
    for Measured { method, work, receivers } in measured.into_iter().flatten() {
        heat::measure(&mut world.methods[method], work);
        receivers.into_iter().for_each(|(site, guess)| world.receivers.insert(site, guess));
    }
    graph.only_called_once(roots).for_each(|method| world.methods[method].has_one_caller = true);
    for step in graph.bottom_up() {
        let simplify = |&method| {
            let body = passes::simplify(method, &world);
            (Behaviour::of(&body, &world), body)
        };
        let results: Vec<_> = step.par_iter().map(simplify).collect();
        for (&method, (behaviour, body)) in step.iter().zip(results) {
            (world.methods[method].behaviour, world.methods[method].body) = (behaviour, Some(Box::new(body)));
        }
    }

    let functions = call_graph::reach(&world, roots, |method| passes::finish(method, &world));
    let mut summaries = Summaries::new();
    for function in &functions {
        let method = &world.methods[function.method];
        summaries[function.method] = Summary {
            can_throw: method.behaviour.can_throw,
            checks_stack: !matches!(method.behaviour.stack, Stack::Bounded(_)),
            ..Summary::default()
        };
    }
    heat::summarise(&world, &graph, &functions, &mut summaries);
    Optimised { functions, summaries }
}
