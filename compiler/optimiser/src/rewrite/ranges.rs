//! Order among integers, proved on demand, and the checks that it removes.

use cezve_ir::{Binary, Condition, Op, Unary, Value};

use super::{Flow, Rewriter, void};
use crate::fact::{Fact, Range};

/// How many steps a proof may take, and how many bounds of a value it tries.
const PROOF_DEPTH: u32 = 4;
const PROOF_WIDTH: usize = 3;

impl Rewriter<'_> {
    pub(super) fn check_index(&mut self, index: Value, length: Value) -> Flow<Value> {
        match self.decide_order(Condition::Below, index, length) {
            Some(true) => return Ok(void()),
            Some(false) => return self.fail(Op::CheckIndex, &[index, length]),
            None => self.once(Op::CheckIndex, &[index, length]),
        };
        self.assume_order(Condition::Below, index, length);
        Ok(void())
    }

    pub(super) fn check_divisor(&mut self, divisor: Value) -> Flow<Value> {
        match self.range(divisor) {
            range if !range.contains(0) => Ok(void()),
            range if range.single().is_some() => self.fail(Op::CheckDivisor, &[divisor]),
            range => {
                self.once(Op::CheckDivisor, &[divisor]);
                self.refine(divisor, Fact::Range(range.without(0)));
                Ok(void())
            }
        }
    }

    pub(super) fn decide_order(&self, test: Condition, a: Value, b: Value) -> Option<bool> {
        [true, false].into_iter().find(|&holds| self.proves(if holds { test } else { test.negated() }, a, b))
    }

    fn proves(&self, test: Condition, a: Value, b: Value) -> bool {
        let at_most = |a, b, offset| self.is_at_most(a, b, offset, PROOF_DEPTH);
        match test {
            Condition::Eq => a == b,
            Condition::Ne => at_most(a, b, -1) || at_most(b, a, -1),
            Condition::Lt => at_most(a, b, -1),
            Condition::Le => at_most(a, b, 0),
            Condition::Gt => at_most(b, a, -1),
            Condition::Ge => at_most(b, a, 0),
            Condition::Below => self.range(a).low >= 0 && at_most(a, b, -1),
            Condition::NotBelow => self.range(b).low >= 0 && (self.range(a).high < 0 || at_most(b, a, 0)),
        }
    }

    /// Whether `a <= b + offset`, in arithmetic that does not wrap.
    fn is_at_most(&self, a: Value, b: Value, offset: i128, depth: u32) -> bool {
        if a == b {
            return offset >= 0;
        }
        if i128::from(self.range(a).high) <= i128::from(self.range(b).low) + offset {
            return true;
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        let above_a = |bound: Value, by: i64| self.is_at_most(bound, b, offset - i128::from(by), depth);
        let below_b = |bound: Value, by: i64| self.is_at_most(a, bound, offset + i128::from(by), depth);
        let is_natural = |value| self.range(value).low >= 0;
        let mut bounds = self.knowledge.bounds.visible(a, &self.scopes).take(PROOF_WIDTH);
        if bounds.any(|(bound, by)| above_a(bound, by)) {
            return true;
        }

        // A sum that wraps upwards only gets smaller, and one that wraps downwards only larger.
        let by_a = match (self.out[a].op, &self.out[a].args[..]) {
            (Op::Binary(Binary::Add), &[x, y]) => {
                (is_natural(y) || is_natural(x) || self.is_exact(a)) && above_a(x, self.range(y).high)
            }
            (Op::Binary(Binary::Sub), &[x, y]) => self.is_exact(a) && is_natural(y) && above_a(x, -self.range(y).low),
            (Op::Binary(Binary::And), &[x, y]) => is_natural(y) && above_a(y, 0) || is_natural(x) && above_a(x, 0),
            (Op::Binary(Binary::Min), &[x, y]) => above_a(x, 0) || above_a(y, 0),
            (Op::Binary(Binary::Rem), &[_, y]) => is_natural(y) && above_a(y, -1),
            (Op::Binary(Binary::Shr | Binary::Ushr | Binary::Div | Binary::UnsignedDiv), &[x, _]) => {
                is_natural(x) && above_a(x, 0)
            }
            _ => false,
        };
        by_a || match (self.out[b].op, &self.out[b].args[..]) {
            (Op::Binary(Binary::Add), &[x, y]) => {
                (self.range(y).high <= 0 || self.is_exact(b)) && below_b(x, self.range(y).low)
            }
            (Op::Binary(Binary::Max), &[x, y]) => below_b(x, 0) || below_b(y, 0),
            _ => false,
        }
    }

    /// Whether the instruction is a binary operation that does not wrap.
    pub(super) fn is_exact(&self, value: Value) -> bool {
        let inst = &self.out[value];
        let Op::Binary(op) = inst.op else { return false };
        Range::binary(op, inst.ty, self.range(inst.args[0]), self.range(inst.args[1])).is_some()
    }

    pub(super) fn assume_order(&mut self, test: Condition, a: Value, b: Value) {
        match test {
            Condition::Eq => {
                self.assume_at_most(a, b, 0);
                self.assume_at_most(b, a, 0);
            }
            Condition::Ne => {
                if let Some(excluded) = self.range(b).single() {
                    self.refine(a, Fact::Range(self.range(a).without(excluded)));
                } else if self.proves(Condition::Le, a, b) {
                    self.assume_at_most(a, b, -1);
                }
            }
            Condition::Lt => self.assume_at_most(a, b, -1),
            Condition::Le => self.assume_at_most(a, b, 0),
            Condition::Gt => self.assume_at_most(b, a, -1),
            Condition::Ge => self.assume_at_most(b, a, 0),
            Condition::Below if self.range(b).low >= 0 => {
                self.refine(a, Fact::Range(Range::new(0, self.range(a).high.max(0))));
                self.assume_at_most(a, b, -1);
            }
            Condition::Below | Condition::NotBelow => {}
        }
    }

    /// Notes that `a <= b + offset`, where the offset is 0 or -1.
    pub(super) fn assume_at_most(&mut self, a: Value, b: Value, offset: i64) {
        let (range_a, range_b) = (self.range(a), self.range(b));
        self.narrow_range(a, Range::new(range_a.low, range_b.high.saturating_add(offset)));
        self.narrow_range(b, Range::new(range_a.low.saturating_sub(offset), range_b.high));
        if range_a.single().is_none() && range_b.single().is_none() {
            self.knowledge.bounds.add(a, self.block, (b, offset));
        }
    }

    /// Also narrows the `int` that the value was widened from.
    fn narrow_range(&mut self, value: Value, range: Range) {
        let range = self.range(value).meet(range);
        self.refine(value, Fact::Range(range));
        if let (Op::Unary(Unary::Convert), &[from]) = (self.out[value].op, &self.out[value].args[..])
            && self.out[from].ty == cezve_ir::Ty::Int
        {
            self.narrow_range(from, range);
        }
    }
}
