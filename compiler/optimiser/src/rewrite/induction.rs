//! The parameters of loops: what one rewrite sees on the back edges, the next assumes at the header.

use cezve_ir::{Binary, Block, Edge, Op, Terminator, Ty, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Rewriter;
use crate::body::Carried;
use crate::fact::{Fact, Null, Range};
use crate::heap::Heap;

#[derive(Default)]
pub struct Induction {
    headers: Vec<Block>,
    /// The arguments for each parameter inside a loop, with what held on their edges. A header's first is the entry's.
    sources: FxHashMap<Value, SmallVec<[(Value, Fact); 2]>>,
    /// For a header's parameter, the header's last. Later values are inside the loop.
    last_sibling: FxHashMap<Value, Value>,
    /// The sums that do not wrap: what was added to, and the range of the change.
    steps: FxHashMap<Value, (Value, Range)>,
}

impl Rewriter<'_> {
    /// Jumps to a new loop header, and gives its parameters.
    pub(super) fn open_loop<'c>(
        &mut self,
        initial: &[Value],
        carried: impl Iterator<Item = Option<&'c Carried>>,
        writes: Heap,
    ) -> Values {
        let header = self.block_after(self.block);
        self.terminate(Terminator::Jump(Edge::new(header, initial)));
        self.enter(header);
        self.memory.clobber(header, writes);
        self.induction.headers.push(header);
        for (&start, carried) in initial.iter().zip(carried) {
            let parameter = self.out.add_parameter(header, self.out[start].ty);
            self.pass(start, parameter);
            let Some(carried) = carried else { continue };
            self.define(parameter, self.fact(start).join(carried.fact, self.program));
            if carried.never_falls {
                self.refine(parameter, Fact::Range(Range { low: self.range(start).low, ..self.range(parameter) }));
            }
            if carried.never_rises {
                self.assume_at_most(parameter, start, 0);
            }
        }
        let parameters = self.out[header].parameters.clone();
        self.induction.last_sibling.extend(parameters.iter().filter_map(|&one| Some((one, *parameters.last()?))));
        parameters
    }

    pub(super) fn close_loop(&mut self, header: Block, args: Values) {
        args.iter().zip(self.out[header].parameters.clone()).for_each(|(&arg, parameter)| self.pass(arg, parameter));
        self.terminate(Terminator::Jump(Edge { target: header, args }));
    }

    /// Notes that the current block passes an argument to a parameter.
    pub(super) fn pass(&mut self, arg: Value, parameter: Value) {
        self.memory.leak(arg);
        if !self.induction.headers.is_empty() {
            let fact = self.fact(arg);
            self.induction.sources.entry(parameter).or_default().push((arg, fact));
        }
    }

    /// For the instruction just added.
    pub(super) fn note_step(&mut self, value: Value) {
        let inst = &self.out[value];
        if self.induction.headers.is_empty() || !inst.ty.is_integer() {
            return;
        }
        let step = match (inst.op, &inst.args[..]) {
            (Op::Binary(Binary::Add), &[base, change]) => Some((base, self.range(change))),
            (Op::Binary(Binary::Sub), &[base, change]) => {
                Range::binary(Binary::Sub, inst.ty, Range::new(0, 0), self.range(change)).map(|change| (base, change))
            }
            _ => None,
        };
        if let Some(step) = step.filter(|_| self.is_exact(value)) {
            self.induction.steps.insert(value, step);
        }
    }

    /// Also marks the loops that count an `int` up or down.
    pub(super) fn carried_by_loops(&mut self) -> FxHashMap<Value, Carried> {
        let mut all = FxHashMap::default();
        for &header in &self.induction.headers {
            for parameter in self.out[header].parameters.clone() {
                let back = &self.induction.sources[&parameter][1..];
                let ty = self.out[parameter].ty;
                let moves = |is_allowed| ty.is_integer() && self.moves_only_by(parameter, is_allowed);
                let (never_falls, never_rises) = (moves(|change| change.low >= 0), moves(|change| change.high <= 0));
                let always_moves =
                    back.iter().all(|(arg, _)| self.induction.steps.get(arg).is_some_and(|s| !s.1.contains(0)));
                let fact = self.carried_fact(parameter);
                self.out[header].counted |= ty == Ty::Int && always_moves && (never_falls || never_rises);
                if fact != Fact::Unknown || never_falls || never_rises {
                    all.insert(parameter, Carried { fact, never_falls, never_rises });
                }
            }
        }
        all
    }

    /// Visits what the back edges pass, and through each parameter that `visit` returns, what is passed to that.
    fn trace_back(&self, parameter: Value, mut visit: impl FnMut(Value, Fact) -> Option<Value>) {
        let mut pending = self.induction.sources[&parameter][1..].to_vec();
        let mut seen = FxHashSet::from_iter([parameter]);
        while let Some((arg, fact)) = pending.pop() {
            if let Some(inner) = visit(arg, fact).filter(|&inner| seen.insert(inner)) {
                pending.extend(&self.induction.sources[&inner]);
            }
        }
    }

    /// Whether the value is the loop's parameter, or a parameter inside the loop.
    fn is_traceable(&self, value: Value, parameter: Value) -> bool {
        let is_inner =
            || self.induction.last_sibling[&parameter] < value && self.induction.sources.contains_key(&value);
        value == parameter || is_inner()
    }

    fn moves_only_by(&self, parameter: Value, is_allowed: fn(Range) -> bool) -> bool {
        let mut holds = true;
        self.trace_back(parameter, |mut value, _| {
            while let Some(&(base, _)) = self.induction.steps.get(&value).filter(|(_, change)| is_allowed(*change)) {
                value = base;
            }
            holds &= self.is_traceable(value, parameter);
            holds.then_some(value)
        });
        holds
    }

    fn carried_fact(&self, parameter: Value) -> Fact {
        let mut joined: Option<Fact> = None;
        self.trace_back(parameter, |value, fact| {
            let may_know_more =
                value == parameter || self.out[value].ty == Ty::Ref && fact.as_type().null == Null::Maybe;
            if may_know_more && self.is_traceable(value, parameter) {
                return Some(value);
            }
            joined = Some(joined.map_or(fact, |joined| joined.join(fact, self.program)));
            None
        });
        joined.unwrap_or_default()
    }
}
