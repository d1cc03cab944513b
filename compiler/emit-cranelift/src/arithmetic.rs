//! Java's arithmetic in Cranelift's instructions.

use cezve_ir::{Binary, Condition, Kind, Op, Ty, Unary, Value};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData};

use crate::translate::{Translator, type_of};

impl Translator<'_> {
    pub fn unary(&mut self, op: Unary, ty: Ty, operand: Value) -> clif::Value {
        let (from, to, a) = (self.function[operand].ty, type_of(ty), self.value(operand));
        let ins = self.out.ins();
        let count = match op {
            Unary::BitCount => ins.popcnt(a),
            Unary::LeadingZeros => ins.clz(a),
            Unary::TrailingZeros => ins.ctz(a),
            Unary::Neg => return if ty.is_float() { ins.fneg(a) } else { ins.ineg(a) },
            Unary::Abs => return if ty.is_float() { ins.fabs(a) } else { ins.iabs(a) },
            Unary::Sqrt => return ins.sqrt(a),
            Unary::Floor => return ins.floor(a),
            Unary::Ceil => return ins.ceil(a),
            Unary::Rint => return ins.nearest(a),
            Unary::ReverseBytes => return ins.bswap(a),
            Unary::ZeroExtend => return ins.uextend(I64, a),
            Unary::Reinterpret if type_of(from) == to => return a,
            Unary::Reinterpret => return ins.bitcast(to, MemFlagsData::new(), a),
            Unary::Narrow(Kind::Boolean) => return ins.band_imm_u(a, 1),
            Unary::Narrow(kind) => {
                let narrow = ins.ireduce(if kind.size() == 1 { I8 } else { I16 }, a);
                return self.widen(narrow, kind);
            }
            Unary::Convert => {
                return match (from, ty) {
                    (Ty::Int, Ty::Long) => ins.sextend(I64, a),
                    (Ty::Long, Ty::Int) => ins.ireduce(I32, a),
                    (Ty::Float, Ty::Double) => ins.fpromote(to, a),
                    (Ty::Double, Ty::Float) => ins.fdemote(to, a),
                    (Ty::Float | Ty::Double, _) => ins.fcvt_to_sint_sat(to, a),
                    _ => ins.fcvt_from_sint(to, a),
                };
            }
        };
        if from == Ty::Long { self.out.ins().ireduce(I32, count) } else { count }
    }

    /// Makes an `Int` of a value that is narrower.
    pub fn widen(&mut self, value: clif::Value, kind: Kind) -> clif::Value {
        match kind {
            Kind::Byte | Kind::Short => self.out.ins().sextend(I32, value),
            Kind::Boolean | Kind::Char => self.out.ins().uextend(I32, value),
            _ => value,
        }
    }

    pub fn binary(&mut self, op: Binary, ty: Ty, left: Value, right: Value) -> clif::Value {
        let (a, b) = (self.value(left), self.value(right));
        let ins = self.out.ins();
        match op {
            Binary::Add if ty.is_float() => ins.fadd(a, b),
            Binary::Sub if ty.is_float() => ins.fsub(a, b),
            Binary::Mul if ty.is_float() => ins.fmul(a, b),
            Binary::Div if ty.is_float() => ins.fdiv(a, b),
            Binary::Add | Binary::ExactAdd => ins.iadd(a, b),
            Binary::Sub | Binary::ExactSub => ins.isub(a, b),
            Binary::Mul => ins.imul(a, b),
            Binary::Div if self.function.bits(right).is_some_and(|divisor| divisor != -1) => ins.sdiv(a, b),
            Binary::Div => self.divide(type_of(ty), a, b),
            Binary::Rem => ins.srem(a, b),
            Binary::UnsignedDiv => ins.udiv(a, b),
            Binary::UnsignedRem => ins.urem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::Shl => ins.ishl(a, b),
            Binary::Shr => ins.sshr(a, b),
            Binary::Ushr => ins.ushr(a, b),
            Binary::RotateLeft => ins.rotl(a, b),
            Binary::Min => ins.smin(a, b),
            Binary::Max => ins.smax(a, b),
            Binary::MulHigh => ins.smulhi(a, b),
            Binary::UnsignedMulHigh => ins.umulhi(a, b),
        }
    }

    /// The smallest integer divided by -1 would trap, so this divides the negation by 1 instead.
    fn divide(&mut self, ty: clif::Type, a: clif::Value, b: clif::Value) -> clif::Value {
        let is_minus_one = self.out.ins().icmp_imm_s(IntCC::Equal, b, -1);
        let (negated, one) = (self.out.ins().ineg(a), self.out.ins().iconst(ty, 1));
        let dividend = self.out.ins().select(is_minus_one, negated, a);
        let divisor = self.out.ins().select(is_minus_one, one, b);
        self.out.ins().sdiv(dividend, divisor)
    }

    /// A value that is zero when the condition is. A comparison comes right before its user, to share the flags.
    pub fn condition(&mut self, value: Value) -> clif::Value {
        let inst = &self.function[value];
        let Op::Compare(condition) = inst.op else { return self.value(value) };
        let (a, b) = (self.value(inst.args[0]), self.value(inst.args[1]));
        let (integer, float) = match condition {
            Condition::Eq => (IntCC::Equal, FloatCC::Equal),
            Condition::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
            Condition::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Condition::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Condition::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Condition::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            Condition::Below => (IntCC::UnsignedLessThan, FloatCC::LessThan),
            Condition::NotBelow => (IntCC::UnsignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
        };
        let ins = self.out.ins();
        if self.function[inst.args[0]].ty.is_float() { ins.fcmp(float, a, b) } else { ins.icmp(integer, a, b) }
    }
}
