//! The basic blocks of bytecode, and the order in which to translate them.

use cezve_classfile::{Body, Handler, Label};

/// A run of instructions that is entered only at its start, and has the same handlers throughout.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: Label,
    /// Exclusive.
    pub end: Label,
    /// It is the target of an edge from itself or from a later span.
    pub is_loop_header: bool,
}

pub struct Spans {
    /// Those that the entry reaches, in reverse postorder.
    pub order: Vec<Span>,
    /// For the first instruction of a span, the span's place in the order.
    places: Vec<u32>,
}

const UNSEEN: u32 = u32::MAX;

impl Spans {
    pub fn new(body: &Body) -> Spans {
        let starts = starts(body);
        let end_of =
            |start: Label| (start.0 + 1..).map(Label).find(|at| starts[at.0 as usize]).expect("the end is one");

        let mut places = vec![UNSEEN; starts.len()];
        let mut is_open = vec![false; starts.len()];
        let mut is_header = vec![false; starts.len()];
        let mut order = Vec::new();
        let mut stack = vec![(Label(0), None)];
        while let Some((start, finished)) = stack.pop() {
            let index = start.0 as usize;
            if let Some(end) = finished {
                is_open[index] = false;
                order.push(Span { start, end, is_loop_header: is_header[index] });
            } else if places[index] == UNSEEN {
                let end = end_of(start);
                (places[index], is_open[index]) = (0, true);
                stack.push((start, Some(end)));
                let caught = handlers_at(body, start).map(|handler| handler.target);
                for next in successors(body, end).chain(caught) {
                    is_header[next.0 as usize] |= is_open[next.0 as usize];
                    stack.push((next, None));
                }
            }
        }
        order.reverse();
        (0..).zip(&order).for_each(|(place, span)| places[span.start.0 as usize] = place);
        Spans { order, places }
    }

    pub fn place(&self, start: Label) -> usize {
        self.places[start.0 as usize] as usize
    }
}

/// In the order in which they are tried.
pub fn handlers_at(body: &Body, at: Label) -> impl Iterator<Item = &Handler> {
    body.handlers.iter().filter(move |handler| (handler.start..handler.end).contains(&at))
}

/// Whether a span starts at each label, the one past the last instruction included.
fn starts(body: &Body) -> Vec<bool> {
    let mut starts = vec![false; body.instructions.len() + 1];
    let mut mark = |label: Label| starts[label.0 as usize] = true;
    mark(Label(body.instructions.len() as u32));
    body.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.target]).for_each(&mut mark);
    for (next, instruction) in (1..).map(Label).zip(&body.instructions) {
        instruction.labels().for_each(&mut mark);
        if !instruction.falls_through() || instruction.labels().next().is_some() {
            mark(next);
        }
    }
    starts
}

/// Where control goes from the instruction before `next`, exceptions aside.
fn successors(body: &Body, next: Label) -> impl Iterator<Item = Label> {
    let last = &body.instructions[next.0 as usize - 1];
    last.falls_through().then_some(next).into_iter().chain(last.labels())
}
