//! Arithmetic on constants, with Java's meaning.

use std::cmp::Ordering;

use cezve_ir::{Binary, Condition, Kind, Op, Ty, Unary};

/// The bits that an operation of type `ty` gives for these bits, as in [`Op::Const`].
///
/// It declines a zero divisor, and arithmetic that gives a NaN, whose bits are the target processor's choice.
pub fn evaluate(op: Op, ty: Ty, args: &[(Ty, i64)]) -> Option<i64> {
    let bits = match (op, args) {
        (Op::Unary(Unary::Reinterpret), &[(_, a)]) => a,
        (Op::Unary(op), &[(from, a)]) if from.is_float() => float_unary(op, ty, real(from, a))?,
        (Op::Unary(op), &[(from, a)]) => integer_unary(op, from, ty, a)?,
        (Op::Binary(op), &[(_, a), (_, b)]) if ty.is_float() => float_binary(op, ty, real(ty, a), real(ty, b))?,
        (Op::Binary(op), &[(_, a), (_, b)]) => integer_binary(op, ty, a, b)?,
        (Op::Compare(Condition::Below), &[(_, a), (_, b)]) => ((a as u64) < b as u64).into(),
        (Op::Compare(Condition::NotBelow), &[(_, a), (_, b)]) => (a as u64 >= b as u64).into(),
        (Op::Compare(condition), &[(of, a), (_, b)]) => holds(condition, order(of, a, b)).into(),
        (Op::Compare3(unordered), &[(of, a), (_, b)]) => order(of, a, b).map_or(unordered, |order| order as i8).into(),
        (Op::Select, &[(_, condition), (_, then), (_, otherwise)]) => [otherwise, then][usize::from(condition != 0)],
        _ => return None,
    };
    Some(match ty {
        Ty::Int => (bits as i32).into(),
        Ty::Float => (bits as u32).into(),
        _ => bits,
    })
}

/// For a condition with a sign. `None` is the order of a NaN.
pub(crate) fn holds(condition: Condition, order: Option<Ordering>) -> bool {
    order.map_or(condition == Condition::Ne, |order| match condition {
        Condition::Eq => order.is_eq(),
        Condition::Ne => order.is_ne(),
        Condition::Lt | Condition::Below => order.is_lt(),
        Condition::Le => order.is_le(),
        Condition::Gt => order.is_gt(),
        Condition::Ge | Condition::NotBelow => order.is_ge(),
    })
}

fn order(ty: Ty, a: i64, b: i64) -> Option<Ordering> {
    if ty.is_float() { real(ty, a).partial_cmp(&real(ty, b)) } else { Some(a.cmp(&b)) }
}

/// Floats are computed as doubles. Rounding twice is harmless for the basic operations, since a double has more than
/// twice the digits.
pub(crate) fn real(ty: Ty, bits: i64) -> f64 {
    if ty == Ty::Float { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

pub(crate) fn real_bits(ty: Ty, value: f64) -> Option<i64> {
    let bits = if ty == Ty::Float { (value as f32).to_bits().into() } else { value.to_bits() };
    (!value.is_nan()).then_some(bits as i64)
}

fn float_unary(op: Unary, ty: Ty, a: f64) -> Option<i64> {
    let value = match op {
        Unary::Convert if ty == Ty::Int => return Some((a as i32).into()),
        Unary::Convert if ty == Ty::Long => return Some(a as i64),
        Unary::Convert => a,
        Unary::Neg => -a,
        Unary::Abs => a.abs(),
        Unary::Sqrt => a.sqrt(),
        Unary::Floor => a.floor(),
        Unary::Ceil => a.ceil(),
        Unary::Rint => a.round_ties_even(),
        _ => return None,
    };
    real_bits(ty, value)
}

fn float_binary(op: Binary, ty: Ty, a: f64, b: f64) -> Option<i64> {
    let value = match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Rem => a % b,
        _ => return None,
    };
    real_bits(ty, value)
}

pub(crate) fn width(ty: Ty) -> u32 {
    if ty == Ty::Int { 32 } else { 64 }
}

fn unsigned(ty: Ty, bits: i64) -> u64 {
    bits as u64 & u64::MAX >> (64 - width(ty))
}

fn integer_unary(op: Unary, from: Ty, ty: Ty, a: i64) -> Option<i64> {
    let unused = 64 - width(from);
    Some(match op {
        Unary::Neg => a.wrapping_neg(),
        Unary::Abs => a.wrapping_abs(),
        Unary::Convert if ty == Ty::Float => (a as f32).to_bits().into(),
        Unary::Convert if ty == Ty::Double => (a as f64).to_bits() as i64,
        Unary::Convert => a,
        Unary::ZeroExtend => unsigned(from, a) as i64,
        Unary::Narrow(Kind::Byte) => (a as i8).into(),
        Unary::Narrow(Kind::Char) => (a as u16).into(),
        Unary::Narrow(Kind::Short) => (a as i16).into(),
        Unary::BitCount => unsigned(from, a).count_ones().into(),
        Unary::LeadingZeros => (unsigned(from, a).leading_zeros() - unused).into(),
        Unary::TrailingZeros => a.trailing_zeros().min(width(from)).into(),
        Unary::ReverseBytes => a.swap_bytes() >> unused,
        _ => return None,
    })
}

fn integer_binary(op: Binary, ty: Ty, a: i64, b: i64) -> Option<i64> {
    let count = b as u32 % width(ty);
    Some(match op {
        _ if op.divides() && b == 0 => return None,
        Binary::UnsignedDiv => (unsigned(ty, a) / unsigned(ty, b)) as i64,
        Binary::UnsignedRem => (unsigned(ty, a) % unsigned(ty, b)) as i64,
        Binary::Add | Binary::ExactAdd => a.wrapping_add(b),
        Binary::Sub | Binary::ExactSub => a.wrapping_sub(b),
        Binary::Mul => a.wrapping_mul(b),
        Binary::Div => a.wrapping_div(b),
        Binary::Rem => a.wrapping_rem(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl => a << count,
        Binary::Shr => a >> count,
        Binary::Ushr => (unsigned(ty, a) >> count) as i64,
        Binary::RotateLeft if ty == Ty::Int => (a as i32).rotate_left(count).into(),
        Binary::RotateLeft => a.rotate_left(count),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::MulHigh => ((i128::from(a) * i128::from(b)) >> width(ty)) as i64,
        Binary::UnsignedMulHigh => ((u128::from(unsigned(ty, a)) * u128::from(unsigned(ty, b))) >> width(ty)) as i64,
    })
}
