//! Control flow: walks the spans in order, and merges the frames that arrive at each into block parameters.

use std::convert::Infallible;
use std::mem::take;

use cezve_classfile::{Instruction, Label, Switch};
use cezve_ir::{Block, Edge, Op, Order, Terminator, Ty, Value, Values};
use cezve_linker::{ErrorKind, Implementation};
use smallvec::SmallVec;

use crate::blocks::{Span, Spans};
use crate::graph::Loops;
use crate::translator::{Ended, Frame, Step, Translator};

#[derive(Default)]
pub struct Flow {
    spans: Option<Spans>,
    entries: Vec<Entry>,
    /// The place of the span that is being translated, and the first that may still be waiting.
    current: usize,
    next: usize,
    /// How often each local is assigned, up to twice. One that is assigned once has the same value all through a loop.
    assignments: Vec<u8>,
}

/// How control enters a span.
#[derive(Default)]
struct Entry {
    block: Option<Block>,
    arrivals: SmallVec<[(Block, Frame); 1]>,
    /// The slot that each parameter stands for, once the span is translated.
    slots: Option<Vec<usize>>,
}

impl Flow {
    fn spans(&self) -> &Spans {
        self.spans.as_ref().expect("the method has bytecode")
    }

    /// The start of the span that is being translated.
    pub fn start(&self) -> Label {
        self.spans().order[self.current].start
    }
}

impl Translator<'_> {
    pub fn run(&mut self, arguments: &[Value]) {
        let Err(Ended) = self.enter(arguments);
        while let Some(span) = self.next_span() {
            let Err(Ended) = self.translate_span(span);
        }
    }

    fn enter(&mut self, arguments: &[Value]) -> Step<Infallible> {
        let method = self.method;
        arguments.iter().for_each(|&argument| self.push(argument));
        self.refuse_left_out(arguments)?;
        if method.is_synchronized() {
            let monitor = if method.is_static() { self.object(method.class.mirror()) } else { arguments[0] };
            self.effect(Op::MonitorEnter, &[monitor]);
            self.monitor = Some(monitor);
        }
        let error = match method.implementation() {
            Implementation::Bytecode => return self.enter_bytecode(),
            Implementation::Abstract => ErrorKind::AbstractMethod,
            Implementation::Foreign if !self.resolver.is_bound(method) => ErrorKind::UnsatisfiedLink,
            Implementation::Foreign | Implementation::Native(_) => {
                let result = self.call_native(method, arguments)?;
                return Err(self.leave(result));
            }
        };
        Err(self.fail(error.with(format_args!("'{}'", method.java_signature()))))
    }

    fn enter_bytecode(&mut self) -> Step<Infallible> {
        let body = self.linked(self.method.body())?;
        let spans = Spans::new(body);
        let flow = &mut self.flow;
        flow.entries.resize_with(spans.order.len(), Entry::default);
        flow.spans = Some(spans);
        flow.assignments = vec![1; self.frame.len()];
        flow.assignments.resize(body.max_locals.into(), 0);
        for instruction in &body.instructions {
            if let Instruction::Store(_, local) | Instruction::Increment(local, _) = instruction {
                let count = &mut flow.assignments[usize::from(*local)];
                *count = 2.min(*count + 1);
            }
        }
        self.body = body;
        self.frame.resize(body.max_locals.into(), None);
        let first = self.entry_block(0);
        self.flow.entries[0].arrivals.push((self.block, take(&mut self.frame)));
        Err(self.terminate(Terminator::Jump(Edge::to(first))))
    }

    /// Moves to the first span that something has reached.
    fn next_span(&mut self) -> Option<Span> {
        let flow = &mut self.flow;
        flow.current = (flow.next..flow.entries.len()).find(|&place| !flow.entries[place].arrivals.is_empty())?;
        flow.next = flow.current + 1;
        let (place, span) = (flow.current, flow.spans().order[flow.current]);
        let mut arrivals = take(&mut flow.entries[place].arrivals);
        self.block = self.entry_block(place);
        self.function[self.block].cold = arrivals.iter().all(|(from, _)| self.function[*from].cold);

        let takes_all = self.shared.loops == Loops::Any;
        let mut slots = Vec::new();
        self.shared.forget_checks();
        if arrivals.len() == 1 && !span.is_loop_header && !takes_all {
            self.frame = take(&mut arrivals[0].1);
        } else {
            self.frame = arrivals[0].1.clone();
            for slot in 0..self.frame.len() {
                let Some(first) = self.frame[slot] else { continue };
                let ty = self.function[first].ty;
                let mut values = arrivals.iter().map(|(_, frame)| frame[slot]);
                let may_change = span.is_loop_header && self.flow.assignments.get(slot) != Some(&1);
                if !values.clone().all(|value| value.is_some_and(|value| self.function[value].ty == ty)) {
                    self.frame[slot] = None;
                } else if takes_all || may_change || values.any(|value| value != Some(first)) {
                    self.frame[slot] = Some(self.function.add_parameter(self.block, ty));
                    slots.push(slot);
                }
            }
            for (from, frame) in arrivals.iter().filter(|_| !slots.is_empty()) {
                let args: Values = slots.iter().map(|&slot| frame[slot].expect("it is set on every edge")).collect();
                let edges = self.function[*from].terminator.edges_mut();
                edges.filter(|edge| edge.target == self.block).for_each(|edge| edge.args = args.clone());
            }
        }
        self.flow.entries[place].slots = Some(slots);
        Some(span)
    }

    fn translate_span(&mut self, span: Span) -> Step<Infallible> {
        for at in span.start.0..span.end.0 {
            self.at = Label(at);
            self.instruction(&self.body.instructions[at as usize])?;
        }
        Err(self.jump(span.end))
    }

    fn entry_block(&mut self, place: usize) -> Block {
        *self.flow.entries[place].block.get_or_insert_with(|| self.function.add_block())
    }

    /// An edge from the current block, with the current frame. If its target is still to be translated, it gets its
    /// arguments then.
    pub fn edge_to(&mut self, target: Label) -> Edge {
        let place = self.flow.spans().place(target);
        let mut edge = Edge::to(self.entry_block(place));
        let entry = &mut self.flow.entries[place];
        let Some(slots) = entry.slots.clone() else {
            if entry.arrivals.last().is_none_or(|(from, _)| *from != self.block) {
                entry.arrivals.push((self.block, self.frame.clone()));
            }
            self.shared.is_irreducible |= place < self.flow.current && self.shared.loops == Loops::Reducible;
            self.flow.next = self.flow.next.min(place);
            return edge;
        };
        for (index, slot) in slots.into_iter().enumerate() {
            // A local that holds something else by now is not read before it is assigned again.
            let ty = self.function[self.function[edge.target].parameters[index]].ty;
            let value = self.frame[slot].filter(|value| self.function[*value].ty == ty);
            edge.args.push(value.unwrap_or_else(|| self.constant(ty, 0)));
        }
        edge
    }

    pub fn jump(&mut self, target: Label) -> Ended {
        let edge = self.edge_to(target);
        self.terminate(Terminator::Jump(edge))
    }

    /// Goes to `target` if the condition holds, and else to the next instruction.
    pub fn branch(&mut self, condition: Value, target: Label) -> Ended {
        let next = Label(self.at.0 + 1);
        if let Some(bits) = self.function.bits(condition) {
            return self.jump(if bits != 0 { target } else { next });
        }
        let (then, otherwise) = (self.edge_to(target), self.edge_to(next));
        self.terminate(Terminator::Branch { condition, then, otherwise })
    }

    pub fn switch(&mut self, value: Value, switch: &Switch) -> Ended {
        if let Some(bits) = self.function.bits(value) {
            let case = switch.cases.iter().find(|(key, _)| i64::from(*key) == bits);
            return self.jump(case.map_or(switch.default, |(_, target)| *target));
        }
        let cases = switch.cases.iter().map(|(key, target)| (*key, self.edge_to(*target))).collect();
        let default = self.edge_to(switch.default);
        self.terminate(Terminator::Switch { value, cases, default })
    }

    pub fn leave(&mut self, result: Option<Value>) -> Ended {
        if self.has_written_final {
            self.append(Op::Fence(Order::Release), Ty::Void, &[]);
        }
        self.unlock();
        match &mut self.expansion {
            Some(expansion) => expansion.returns.push((self.block, result)),
            None => self.function[self.block].terminator = Terminator::Return(result),
        }
        Ended
    }

    /// Leaves the monitor of a synchronized method.
    pub fn unlock(&mut self) {
        if let Some(monitor) = self.monitor {
            self.append(Op::MonitorExit, Ty::Void, &[monitor]);
        }
    }
}
