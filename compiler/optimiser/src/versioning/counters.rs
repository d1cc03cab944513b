//! The range that an index covers over a whole loop. The tests compute it in `long`s, where nothing wraps.

use cezve_ir::{Binary, Block, Condition, Op, Terminator, Ty, Unary, Value};

use super::Versioner;

const MAX_DEPTH: u32 = 4;

/// An `int` parameter of the loop that moves steadily towards a limit.
#[derive(Clone, Copy)]
pub struct Counter {
    /// It holds in the blocks that `body` dominates.
    span: Span,
    body: Block,
}

/// The least and the greatest value, as `long`s.
#[derive(Clone, Copy)]
struct Span {
    low: Value,
    high: Value,
}

/// The exit test of a loop, as the counter passes it.
struct Exit {
    test: Condition,
    limit: Value,
    body: Block,
}

impl Versioner<'_> {
    /// Adds the tests under which the comparison holds whenever the block runs, if they can be found.
    pub(super) fn require_order(&mut self, test: Condition, a: Value, b: Value, block: Block) -> Option<()> {
        let (test, a, b) = match test {
            Condition::Gt | Condition::Ge => (test.swapped()?, b, a),
            Condition::Lt | Condition::Le | Condition::Below => (test, a, b),
            _ => return None,
        };
        // Two counters may well stay in order although their ranges overlap.
        self.invariant(a).or(self.invariant(b))?;
        (self.has_span(a, block, MAX_DEPTH) && self.has_span(b, block, MAX_DEPTH)).then_some(())?;
        self.note_exact(a);
        let (a, b) = (self.span(a), self.span(b));
        let least = self.code.long(if test == Condition::Below { 0 } else { i32::MIN.into() });
        let greatest = self.code.long(i32::MAX.into());
        self.require_that(Condition::Le, least, a.low);
        self.require_that(if test == Condition::Le { test } else { Condition::Lt }, a.high, b.low);
        self.require_that(Condition::Le, b.high, greatest);
        Some(())
    }

    /// For a value whose span is about to be held to an `int`: does the same for its parts, so that none wraps.
    fn note_exact(&mut self, value: Value) -> Option<()> {
        let inst = &self.source[value];
        let home = self.usual.iter().copied().find(|&block| self.source[block].insts.contains(&value))?;
        let is_sum = matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub)) && self.invariant(value).is_none();
        (is_sum && self.has_span(value, home, MAX_DEPTH) && self.exact.insert(value)).then_some(())?;
        for &part in &inst.args {
            if self.invariant(part).is_none() && self.source[part].op != Op::Parameter && !self.exact.contains(&part) {
                let span = self.span(part);
                let (least, greatest) = (self.code.long(i32::MIN.into()), self.code.long(i32::MAX.into()));
                self.require_that(Condition::Le, least, span.low);
                self.require_that(Condition::Le, span.high, greatest);
                self.note_exact(part);
            }
        }
        Some(())
    }

    fn require_that(&mut self, test: Condition, a: Value, b: Value) {
        let holds = self.code.compare(test, a, b);
        self.require(holds);
    }

    fn has_span(&mut self, value: Value, block: Block, depth: u32) -> bool {
        let source = self.source;
        match (source[value].op, &source[value].args[..]) {
            _ if self.invariant(value).is_some() => true,
            (Op::Parameter, _) => {
                self.counter(value).is_some_and(|counter| self.analyses.dominators.dominates(counter.body, block))
            }
            _ if depth == 0 => false,
            (Op::Binary(Binary::Add | Binary::Sub), &[a, b]) => {
                self.invariant(a).or(self.invariant(b)).is_some()
                    && self.has_span(a, block, depth - 1)
                    && self.has_span(b, block, depth - 1)
            }
            // Only a counter itself is scaled, so that the product fits a `long`.
            (Op::Binary(Binary::Mul), &[a, b]) => {
                self.invariant(a).or(self.invariant(b)).is_some()
                    && self.has_span(a, block, 0)
                    && self.has_span(b, block, 0)
            }
            (Op::Binary(Binary::Shl), &[a, count]) => source.bits(count).is_some() && self.has_span(a, block, 0),
            _ => false,
        }
    }

    fn span(&mut self, value: Value) -> Span {
        if let Some(value) = self.invariant(value) {
            let wide = self.widen(value);
            return Span { low: wide, high: wide };
        }
        let source = self.source;
        let (Op::Binary(op), &[a, b]) = (source[value].op, &source[value].args[..]) else {
            return self.counters[&value].expect("it has a span").span;
        };
        let a = self.span(a);
        if op == Binary::Shl {
            let count = self.code.int(source.bits(b).expect("it has a span") as i32 & 31);
            return Span { low: self.code.binary(op, a.low, count), high: self.code.binary(op, a.high, count) };
        }
        let b = self.span(b);
        let (for_low, for_high) = if op == Binary::Sub { (b.high, b.low) } else { (b.low, b.high) };
        let (low, high) = (self.code.binary(op, a.low, for_low), self.code.binary(op, a.high, for_high));
        if op != Binary::Mul {
            return Span { low, high };
        }
        Span { low: self.code.binary(Binary::Min, low, high), high: self.code.binary(Binary::Max, low, high) }
    }

    fn widen(&mut self, value: Value) -> Value {
        self.code.unary(Unary::Convert, Ty::Long, value)
    }

    fn counter(&mut self, parameter: Value) -> Option<Counter> {
        if let Some(&known) = self.counters.get(&parameter) {
            return known;
        }
        let counter = self.find_counter(parameter);
        self.counters.insert(parameter, counter);
        counter
    }

    /// Adds the tests under which the parameter reaches its limit without wrapping.
    fn find_counter(&mut self, parameter: Value) -> Option<Counter> {
        let index = self.source[self.header].parameters.iter().position(|&one| one == parameter)?;
        let step = self.step(parameter, index)?;
        let Exit { test, limit, body } = self.exit(parameter)?;
        let bits = self.code.function.bits(step);
        let (rises, margin) = match (test, bits) {
            (Condition::Lt, _) | (Condition::Ne, Some(1)) => (true, -1),
            (Condition::Le, _) => (true, 0),
            (Condition::Gt, _) | (Condition::Ne, Some(-1)) => (false, 1),
            (Condition::Ge, _) => (false, 0),
            _ => return None,
        };
        bits.is_none_or(|bits| (bits > 0) == rises).then_some(())?;

        let start = self.code.function[self.start].parameters[index];
        let [start, limit, step] = [start, limit, step].map(|value| self.widen(value));
        let (zero, margin) = (self.code.long(0), self.code.long(margin));
        let last = self.code.binary(Binary::Add, limit, margin);
        let beyond = self.code.binary(Binary::Add, last, step);
        let (onward, within, end) =
            if rises { (Condition::Gt, Condition::Le, i32::MAX) } else { (Condition::Lt, Condition::Ge, i32::MIN) };
        let end = self.code.long(end.into());
        self.require_that(onward, step, zero);
        self.require_that(within, beyond, end);
        for block in self.usual.iter().copied().filter(|&block| self.analyses.dominators.dominates(body, block)) {
            let is_next = |inst: &&Value| self.latches.iter().any(|&latch| self.passed(latch, index) == Some(**inst));
            let next: Vec<_> = self.source[block].insts.iter().filter(is_next).collect();
            self.exact.extend(next);
        }
        if test == Condition::Ne {
            self.require_that(within, start, limit);
        }
        Some(Counter {
            span: if rises { Span { low: start, high: last } } else { Span { low: last, high: start } },
            body,
        })
    }

    fn passed(&self, latch: Block, index: usize) -> Option<Value> {
        Some(self.source[latch].terminator.edges().next()?.args[index])
    }

    /// What every usual back edge adds to the parameter.
    fn step(&self, parameter: Value, index: usize) -> Option<Value> {
        let mut steps = self.latches.iter().map(|&latch| {
            let next = &self.source[self.passed(latch, index)?];
            match (next.op, next.ty, &next.args[..]) {
                (Op::Binary(Binary::Add), Ty::Int, &[a, b] | &[b, a]) if a == parameter => self.invariant(b),
                _ => None,
            }
        });
        let first = steps.next()??;
        steps.all(|step| step == Some(first)).then_some(first)
    }

    fn exit(&self, parameter: Value) -> Option<Exit> {
        self.usual.iter().find_map(|&block| {
            let Terminator::Branch { condition, then, otherwise } = &self.source[block].terminator else { return None };
            let (Op::Compare(test), &[a, b]) = (self.source[*condition].op, &self.source[*condition].args[..]) else {
                return None;
            };
            let (test, limit) = match (a == parameter, b == parameter) {
                (true, _) => (test, self.invariant(b)?),
                (_, true) => (test.swapped()?, self.invariant(a)?),
                _ => return None,
            };
            let repeats = |body| self.latches.iter().all(|&latch| self.analyses.dominators.dominates(body, latch));
            let ways = [(test, then.target, otherwise.target), (test.negated(), otherwise.target, then.target)];
            let is_expected = |exit| self.analyses.body.frequencies[exit] > 0.0;
            let (test, body, _) = ways.into_iter().find(|&(_, body, exit)| repeats(body) && is_expected(exit))?;
            Some(Exit { test, limit, body })
        })
    }
}
