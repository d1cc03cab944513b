//! Identities of the pure operations. A constant goes on the right, so that each rule needs one form.

use cezve_ir::{Binary, Condition, Kind, Op, Ty, Unary, Value};
use smallvec::SmallVec;

use super::Rewriter;
use crate::evaluate::{evaluate, holds, real, real_bits, width};
use crate::fact::{Fact, Range};

impl Rewriter<'_> {
    pub(super) fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.pure(Op::Binary(op), self.out[a].ty, &[a, b])
    }

    fn with_number(&mut self, op: Binary, a: Value, bits: i64) -> Value {
        let b = self.number(if op.is_shift() { Ty::Int } else { self.out[a].ty }, bits);
        self.binary(op, a, b)
    }

    pub(super) fn compare(&mut self, test: Condition, a: Value, b: Value) -> Value {
        self.pure(Op::Compare(test), Ty::Int, &[a, b])
    }

    pub(super) fn compare_with_zero(&mut self, test: Condition, a: Value) -> Value {
        let zero = self.number(self.out[a].ty, 0);
        self.compare(test, a, zero)
    }

    /// The value as it reads back from a place of this kind.
    pub(super) fn as_stored(&mut self, kind: Kind, value: Value) -> Value {
        match kind {
            Kind::Boolean => self.with_number(Binary::And, value, u8::MAX.into()),
            Kind::Byte | Kind::Char | Kind::Short => self.pure(Op::Unary(Unary::Narrow(kind)), Ty::Int, &[value]),
            _ => value,
        }
    }

    pub(super) fn simplify(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        if args.iter().all(|&arg| self.out.bits(arg).is_some()) {
            let bits: SmallVec<[_; 3]> =
                args.iter().filter_map(|&a| Some((self.out[a].ty, self.out.bits(a)?))).collect();
            if let Some(bits) = evaluate(op, ty, &bits) {
                return Some(self.number(ty, bits));
            }
        }
        match (op, args) {
            (Op::Unary(op), &[a]) => self.simplify_unary(op, ty, a),
            (Op::Binary(op), &[a, b]) if ty.is_float() => self.simplify_float(op, ty, a, b),
            (Op::Binary(op), &[a, b]) => self.simplify_integer(op, ty, a, b),
            (Op::Compare(test), &[a, b]) => self.simplify_compare(test, a, b),
            (Op::Select, &[condition, a, b]) => self.simplify_select(condition, a, b),
            (_, &[object]) => self.simplify_query(op, object),
            _ => None,
        }
    }

    /// The arguments of a value that is this operation.
    pub(super) fn args_of<const N: usize>(&self, value: Value, op: Op) -> Option<[Value; N]> {
        let inst = &self.out[value];
        if inst.op == op { inst.args[..].try_into().ok() } else { None }
    }

    /// The arguments of a value that is this operation with a constant.
    pub(super) fn with_constant(&self, value: Value, op: Binary) -> Option<(Value, i64)> {
        let [a, b] = self.args_of(value, Op::Binary(op))?;
        Some((a, self.out.bits(b)?))
    }

    /// The `int` that a `long` was widened from.
    fn widened_from(&self, value: Value) -> Option<Value> {
        let [from] = self.args_of(value, Op::Unary(Unary::Convert))?;
        (self.out[value].ty == Ty::Long && self.out[from].ty == Ty::Int).then_some(from)
    }

    fn simplify_unary(&mut self, op: Unary, ty: Ty, a: Value) -> Option<Value> {
        match op {
            Unary::Neg | Unary::Reinterpret | Unary::ReverseBytes => self.args_of(a, Op::Unary(op)).map(|[x]| x),
            Unary::Abs if ty.is_integer() && self.range(a).low >= 0 => Some(a),
            Unary::Convert if ty == Ty::Int => self.widened_from(a),
            Unary::Narrow(kind) => {
                self.range(a).is_within(Fact::declared(kind, None, self.program).range(ty)).then_some(a)
            }
            _ => None,
        }
    }

    /// Dividing by a power of two is multiplying by its reciprocal, exactly.
    fn simplify_float(&mut self, op: Binary, ty: Ty, a: Value, b: Value) -> Option<Value> {
        let divisor = real(ty, self.out.bits(b).filter(|_| op == Binary::Div)?);
        let is_power_of_two = divisor.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let reciprocal =
            real_bits(ty, divisor.recip()).filter(|_| is_power_of_two && (1e-30..1e30).contains(&divisor))?;
        Some(self.with_number(Binary::Mul, a, reciprocal))
    }

    fn simplify_integer(&mut self, op: Binary, ty: Ty, a: Value, b: Value) -> Option<Value> {
        use Binary::*;
        if let Some(bits) = self.out.bits(b) {
            return self.simplify_with_constant(op, ty, a, bits);
        }
        if op.is_commutative() && self.out.bits(a).is_some() {
            return Some(self.binary(op, b, a));
        }
        match op {
            // It needs no care for a divisor of -1.
            Div if self.range(a).low >= 0 && self.range(b).low >= 0 => Some(self.binary(UnsignedDiv, a, b)),
            Sub | Xor if a == b => Some(self.number(ty, 0)),
            And | Or if a == b => Some(a),
            Min | Max => self.decide_order(Condition::Le, a, b).map(|less| if less == (op == Min) { a } else { b }),
            Sub => match self.args_of(a, Op::Binary(Add))? {
                [x, y] | [y, x] if x == b => Some(y),
                _ => None,
            },
            _ => None,
        }
    }

    fn simplify_with_constant(&mut self, op: Binary, ty: Ty, a: Value, b: i64) -> Option<Value> {
        use Binary::*;
        let range = self.range(a);
        let is_power_of_two = b > 0 && b.count_ones() == 1;
        match (op, b) {
            (Add | Or | Xor, 0) | (Mul | Div, 1) | (And, -1) => Some(a),
            (Mul | And, 0) | (Rem, 1 | -1) => Some(self.number(ty, 0)),
            _ if op.is_shift() && (b as u32).is_multiple_of(width(ty)) => Some(a),
            (Mul | Div, -1) => Some(self.pure(Op::Unary(Unary::Neg), ty, &[a])),
            (Sub, _) => Some(self.with_number(Add, a, evaluate(Op::Unary(Unary::Neg), ty, &[(ty, b)])?)),
            (Div, _) if is_power_of_two && range.low >= 0 => Some(self.with_number(Shr, a, b.trailing_zeros().into())),
            (Rem, _) if is_power_of_two && range.low >= 0 => Some(self.with_number(And, a, b - 1)),
            (And, _) if b & b.wrapping_add(1) == 0 && range.is_within(Range::new(0, b)) => Some(a),
            (Min, _) if range.high <= b => Some(a),
            (Max, _) if range.low >= b => Some(a),
            (Add | Mul | And | Or | Xor, _) => {
                let (x, inner) = self.with_constant(a, op)?;
                Some(self.with_number(op, x, evaluate(Op::Binary(op), ty, &[(ty, inner), (ty, b)])?))
            }
            _ => None,
        }
    }

    fn simplify_compare(&mut self, test: Condition, a: Value, b: Value) -> Option<Value> {
        if self.out[a].op.is_constant()
            && !self.out[b].op.is_constant()
            && let Some(swapped) = test.swapped()
        {
            return Some(self.compare(swapped, b, a));
        }
        match self.out[a].ty {
            Ty::Ref => return self.simplify_identity(test, a, b),
            Ty::Int | Ty::Long => {}
            _ => return None,
        }
        if let Some(decided) = self.decide_order(test, a, b) {
            return Some(self.truth(decided));
        }
        if let Some(a) = self.widened_from(a) {
            let small = self.out.bits(b).filter(|&bits| Range::of(Ty::Int).contains(bits));
            let b = self.widened_from(b).or_else(|| Some(self.number(Ty::Int, small?)))?;
            return Some(self.compare(test, a, b));
        }
        self.simplify_sign_test(test, a, self.out.bits(b)?)
    }

    fn simplify_sign_test(&mut self, test: Condition, a: Value, b: i64) -> Option<Value> {
        let is_equality = matches!(test, Condition::Eq | Condition::Ne);
        test.swapped()?;
        match (self.out[a].op, &self.out[a].args[..], b) {
            (Op::Compare3(unordered), &[x, y], 0) => {
                let holds_for_nan = self.out[x].ty.is_float() && holds(test, Some(unordered.cmp(&0)));
                if holds_for_nan && !is_equality {
                    let opposite = self.compare(test.negated(), x, y);
                    return Some(self.compare_with_zero(Condition::Eq, opposite));
                }
                Some(self.compare(test, x, y))
            }
            (Op::Compare(inner), &[x, y], 0) if test == Condition::Eq && !self.out[x].ty.is_float() => {
                Some(self.compare(inner.negated(), x, y))
            }
            // The sign of a remainder does not matter here.
            (Op::Binary(Binary::Rem), &[x, divisor], 0) if is_equality => {
                let divisor = self.out.bits(divisor).filter(|&bits| bits > 0 && bits.count_ones() == 1)?;
                let low_bits = self.with_number(Binary::And, x, divisor - 1);
                Some(self.compare_with_zero(test, low_bits))
            }
            (Op::Select, &[condition, x, y], _) => {
                let [x, y] =
                    [self.out.bits(x)?, self.out.bits(y)?].map(|bits| self.truth(holds(test, Some(bits.cmp(&b)))));
                Some(self.pure(Op::Select, Ty::Int, &[condition, x, y]))
            }
            _ => {
                let is_truth = self.out[a].ty == Ty::Int && self.range(a).is_within(Range::BOOLEAN);
                (is_truth && matches!((test, b), (Condition::Ne, 0) | (Condition::Eq, 1))).then_some(a)
            }
        }
    }

    fn simplify_select(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        if a == b || !self.range(condition).contains(0) {
            return Some(a);
        }
        let is_int = self.out[a].ty == Ty::Int;
        match (self.out.bits(condition), self.out.bits(a), self.out.bits(b)) {
            (Some(_), ..) => return Some(b),
            (_, Some(1), Some(0)) if is_int => return Some(self.compare_with_zero(Condition::Ne, condition)),
            (_, Some(0), Some(1)) if is_int => return Some(self.compare_with_zero(Condition::Eq, condition)),
            _ => {}
        }
        let picks_lesser = match (self.out[condition].op, &self.out[condition].args[..]) {
            (_, compared) if !self.out[a].ty.is_integer() || compared != [a, b] && compared != [b, a] => return None,
            (Op::Compare(Condition::Lt | Condition::Le), &[x, _]) => x == a,
            (Op::Compare(Condition::Gt | Condition::Ge), &[x, _]) => x == b,
            _ => return None,
        };
        Some(self.binary(if picks_lesser { Binary::Min } else { Binary::Max }, a, b))
    }
}
