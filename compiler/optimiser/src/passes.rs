//! The order of the passes over one method.

use cezve_ir::{Function, MethodId, Op};

use crate::Pass;
use crate::body::{Body, Draft};
use crate::escape::replace_allocations;
use crate::prune::prune;
use crate::recursion::{base_case, recurses_from};
use crate::rewrite::{Appetite, rewrite};
use crate::select::{Speculation, form_selects};
use crate::splitting::split_on_allocations;
use crate::threading::thread_jumps;
use crate::tidy::tidy;
use crate::versioning::version_loops;
use crate::world::{Heat, World};

/// Some passes take more than linear time, and so leave out a method of this size.
const HUGE: u32 = 12_000;
/// A method that is still this small after it has taken a copy of itself takes another.
const SMALL_RECURSION: u32 = 130;

/// Gives the form in which callers inline the method.
pub fn simplify(method: MethodId, world: &World) -> Body {
    let (heat, options) = (world.methods[method].heat, world.options);
    let appetite = if options.runs(Pass::Inlining) { Appetite::new(heat, options.release) } else { Appetite::NONE };
    let rounds = match heat {
        _ if world.body(method).size > HUGE => 1,
        Heat::Cold => 1,
        Heat::Warm => 3,
        Heat::Hot => 6,
    };
    inspect("the front end", &world.body(method).draft.function, world);
    let mut body = rewritten(world.body(method), appetite, world);
    for round in 1..rounds {
        if body.is_irreducible {
            break;
        }
        if options.runs(Pass::Escape)
            && let Some(draft) = replace_allocations(&body, world)
        {
            body = pruned("escape analysis", draft, world);
        }
        if options.runs(Pass::Threading)
            && heat == Heat::Hot
            && let Some(draft) = split_on_allocations(&body)
        {
            body = pruned("splitting", draft, world);
        } else if options.runs(Pass::Threading) && thread_jumps(&mut body) {
            body = pruned("threading", Draft { is_unsettled: true, ..body.draft }, world);
        }
        if !body.draft.is_unsettled {
            break;
        }
        // What the last rewrite inlines would not be cleaned up.
        body = rewritten(&body, if round + 1 < rounds { appetite } else { appetite.sated() }, world);
    }
    body
}

/// Gives the form that is compiled.
pub fn finish(method: MethodId, world: &World) -> Function {
    let (heat, options) = (world.methods[method].heat, world.options);
    let mut body = world.body(method).clone();
    let is_postponed = |op| matches!(op, Op::Call(callee) if callee == method || world.methods[callee].boxes.is_some());
    let has_postponed = body.draft.function.values.values().any(|inst| is_postponed(inst.op));
    if heat == Heat::Hot && has_postponed && options.runs(Pass::Inlining) {
        body = rewritten(&body, Appetite::LAST, world);
        if options.release && body.size <= SMALL_RECURSION && calls_itself(&body) {
            body = rewritten(&body, Appetite::LAST, world);
        }
        if body.size <= HUGE
            && calls_itself(&body)
            && let Some(base) = base_case(world.body(method), world)
        {
            body = pruned("inlining the base case", rewrite(&body, world, Appetite::LAST, Some(&base)), world);
        }
    } else if body.draft.is_unsettled && !body.loop_writes.is_empty() {
        body = rewritten(&body, Appetite::NONE, world);
    }
    if heat == Heat::Hot
        && options.runs(Pass::Loops)
        && let Some(draft) = version_loops(&body, world)
    {
        body = rewritten(&pruned("versioning", draft, world), Appetite::NONE, world);
        body = rewritten(&body, Appetite::NONE, world);
    }
    let function = tidy(body, world);
    inspect("tidying", &function, world);
    function
}

fn calls_itself(body: &Body) -> bool {
    recurses_from(&body.draft.function, body.draft.function.entry)
}

fn rewritten(body: &Body, appetite: Appetite, world: &World) -> Body {
    let mut draft = rewrite(body, world, appetite, None);
    if world.options.runs(Pass::Selects) && !body.is_irreducible {
        draft.is_unsettled |= form_selects(&mut draft.function, Speculation::Constants);
    }
    pruned("rewriting", draft, world)
}

fn pruned(pass: &str, mut draft: Draft, world: &World) -> Body {
    prune(&mut draft.function, world);
    inspect(pass, &draft.function, world);
    Body::new(draft, world)
}

fn inspect(pass: &str, function: &Function, world: &World) {
    let (program, options) = (world.program, world.options);
    let facts = program.method(function.method);
    let name = || format!("{}.{}", program.class(facts.class).name, facts.name);
    if options.print.as_ref().is_some_and(|wanted| name().contains(wanted)) {
        let heat = world.methods[function.method].heat;
        eprintln!("# {heat:?}, after {pass}\n{}", cezve_ir::print(function, program));
    }
    if options.verify
        && let Err(fault) = cezve_ir::verify(function, program)
    {
        panic!("{} is malformed after {pass}: {fault}", name());
    }
}
