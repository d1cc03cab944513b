//! Arithmetic and bit operations that are one instruction.

use cezve_ir::{Binary, Op, Ty, Unary, Value};
use cezve_linker::Method;

use crate::translator::{Translator, result_type};

impl Translator<'_> {
    pub(super) fn number_intrinsic(&mut self, method: &Method, arguments: &[Value]) -> Option<Value> {
        let class = method.class.name.strip_prefix("java/lang/")?;
        let is_integer = self.function[*arguments.first()?].ty.is_integer();
        let op = match (class, method.name) {
            ("Math" | "StrictMath", name) => match name {
                "abs" => Op::Unary(Unary::Abs),
                "sqrt" => Op::Unary(Unary::Sqrt),
                "floor" => Op::Unary(Unary::Floor),
                "ceil" => Op::Unary(Unary::Ceil),
                "rint" => Op::Unary(Unary::Rint),
                "fma" => Op::Fma,
                "min" if is_integer => Op::Binary(Binary::Min),
                "max" if is_integer => Op::Binary(Binary::Max),
                "multiplyHigh" => Op::Binary(Binary::MulHigh),
                "unsignedMultiplyHigh" => Op::Binary(Binary::UnsignedMulHigh),
                _ => return None,
            },
            ("Integer" | "Long", name) => match name {
                "bitCount" => Op::Unary(Unary::BitCount),
                "numberOfLeadingZeros" => Op::Unary(Unary::LeadingZeros),
                "numberOfTrailingZeros" => Op::Unary(Unary::TrailingZeros),
                "reverseBytes" => Op::Unary(Unary::ReverseBytes),
                "toUnsignedLong" => Op::Unary(Unary::ZeroExtend),
                "divideUnsigned" | "remainderUnsigned" => {
                    self.effect(Op::CheckDivisor, &arguments[1..]);
                    Op::Binary(if name == "divideUnsigned" { Binary::UnsignedDiv } else { Binary::UnsignedRem })
                }
                "rotateLeft" => Op::Binary(Binary::RotateLeft),
                "rotateRight" => {
                    let distance = self.unary(Unary::Neg, Ty::Int, arguments[1]);
                    return Some(self.binary(Binary::RotateLeft, arguments[0], distance));
                }
                _ => return None,
            },
            ("Float", "floatToRawIntBits" | "intBitsToFloat") => Op::Unary(Unary::Reinterpret),
            ("Double", "doubleToRawLongBits" | "longBitsToDouble") => Op::Unary(Unary::Reinterpret),
            _ => return None,
        };
        Some(self.compute(op, result_type(method.descriptor), arguments))
    }
}
