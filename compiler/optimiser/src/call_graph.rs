//! Who calls whom. A virtual call leads to a node of its own, so the graph stays linear in the size of the program.

use cezve_ir::{Function, MethodId, Op};
use cranelift_entity::{EntitySet, SecondaryMap};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::world::World;

/// A virtual call with no more targets than this may be inlined, so they are simplified first.
const FEW_TARGETS: usize = 4;

#[derive(Clone, Copy)]
struct Call {
    method: MethodId,
    is_virtual: bool,
}

#[derive(Default)]
pub struct CallGraph {
    /// The methods with bodies that the roots reach.
    pub methods: Vec<MethodId>,
    calls: SecondaryMap<MethodId, Vec<Call>>,
    /// For each method that is called virtually.
    implementations: SecondaryMap<MethodId, Option<Vec<MethodId>>>,
}

impl CallGraph {
    pub fn new(world: &World, roots: &[MethodId]) -> CallGraph {
        let mut graph = CallGraph::default();
        let (mut pending, mut seen) = (roots.to_vec(), EntitySet::new());
        while let Some(method) = pending.pop() {
            let Some(body) = world.methods[method].body.as_ref().filter(|_| seen.insert(method)) else { continue };
            graph.methods.push(method);
            let function = &body.draft.function;
            for data in function.blocks.values() {
                for &inst in &data.insts {
                    let op = function[inst].op;
                    let (Op::Call(callee) | Op::CallVirtual(callee)) = op else { continue };
                    let is_virtual = op != Op::Call(callee);
                    graph.calls[method].push(Call { method: callee, is_virtual });
                    if !is_virtual {
                        pending.push(callee);
                    } else if graph.implementations[callee].is_none() {
                        pending.extend(&*graph.implementations[callee].insert(world.program.implementations(callee)));
                    }
                }
            }
        }
        graph
    }

    pub fn implementations(&self, method: MethodId) -> &[MethodId] {
        self.implementations[method].as_deref().unwrap_or_default()
    }

    /// Each method that is called virtually, with each of its implementations.
    pub fn dispatches(&self) -> impl Iterator<Item = (MethodId, MethodId)> {
        self.implementations
            .keys()
            .flat_map(|called| self.implementations(called).iter().map(move |&target| (called, target)))
    }

    fn targets<'a>(&'a self, call: &'a Call) -> &'a [MethodId] {
        if call.is_virtual { self.implementations(call.method) } else { std::slice::from_ref(&call.method) }
    }

    /// A method comes once for each call of it.
    pub fn direct_callees(&self) -> impl Iterator<Item = MethodId> {
        let calls = self.methods.iter().flat_map(|&method| &self.calls[method]);
        calls.filter(|call| !call.is_virtual).map(|call| call.method)
    }

    pub fn only_called_once(&self, roots: &[MethodId]) -> impl Iterator<Item = MethodId> {
        let mut counts = SecondaryMap::<MethodId, u32>::new();
        self.direct_callees().for_each(|callee| counts[callee] += 1);
        self.implementations.values().flatten().flatten().chain(roots).for_each(|&method| counts[method] += 2);
        self.methods.iter().copied().filter(move |&method| counts[method] == 1)
    }

    /// Groups the methods into steps, with each callee in an earlier step than its caller, cycles aside.
    pub fn bottom_up(&self) -> Vec<Vec<MethodId>> {
        let mut unvisited = EntitySet::new();
        self.methods.iter().for_each(|&method| _ = unvisited.insert(method));
        let callees = |method: MethodId| {
            self.calls[method].iter().map(|call| self.targets(call)).filter(|all| all.len() <= FEW_TARGETS).flatten()
        };
        let mut step_after = SecondaryMap::<MethodId, usize>::new();
        let mut steps: Vec<Vec<MethodId>> = Vec::new();
        let mut stack: Vec<_> = self.methods.iter().rev().map(|&method| (method, false)).collect();
        while let Some((method, is_finished)) = stack.pop() {
            if is_finished {
                let step = callees(method).map(|&callee| step_after[callee]).max().unwrap_or(0);
                step_after[method] = step + 1;
                steps.resize_with(steps.len().max(step + 1), Vec::new);
                steps[step].push(method);
            } else if unvisited.remove(method) {
                stack.push((method, true));
                stack.extend(callees(method).filter(|&&callee| unvisited.contains(callee)).map(|&next| (next, false)));
            }
        }
        steps
    }
}

/// Finishes the roots, and whatever the finished functions call.
pub fn reach(world: &World, roots: &[MethodId], finish: impl Fn(MethodId) -> Function + Sync) -> Vec<Function> {
    let (mut seen, mut dispatched) = (EntitySet::new(), FxHashSet::default());
    let (mut functions, mut wave) = (Vec::new(), roots.to_vec());
    while !wave.is_empty() {
        wave.retain(|&method| world.methods[method].body.is_some() && seen.insert(method));
        let finished: Vec<Function> = std::mem::take(&mut wave).into_par_iter().map(&finish).collect();
        for inst in finished.iter().flat_map(|function| function.values.values()) {
            match inst.op {
                Op::Call(callee) => wave.push(callee),
                Op::CallVirtual(callee) if dispatched.insert(callee) => {
                    wave.extend(world.program.implementations(callee));
                }
                _ => {}
            }
        }
        functions.extend(finished);
    }
    functions.sort_by_key(|function| function.method);
    functions
}
