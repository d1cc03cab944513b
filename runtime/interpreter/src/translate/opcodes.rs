//! The opcode for each kind of operand.

use cezve_classfile::{Arithmetic, Condition};
use cezve_layout::Kind;

use crate::code::Opcode;

/// Picks among the opcodes for int, long, float and double.
pub(super) fn by_kind(kind: Kind, opcodes: [Opcode; 4]) -> Opcode {
    opcodes[kind.widened() as usize - Kind::Int as usize]
}

pub(super) fn by_condition(kind: Kind, condition: Condition, on_int: [Opcode; 6], on_reference: [Opcode; 2]) -> Opcode {
    if kind == Kind::Reference { on_reference[condition as usize] } else { on_int[condition as usize] }
}

pub(super) fn arithmetic_opcode(kind: Kind, operation: Arithmetic) -> Opcode {
    use Opcode::*;
    let shift = |int, long| if kind == Kind::Long { long } else { int };
    match operation {
        Arithmetic::Add => by_kind(kind, [AddInt, AddLong, AddFloat, AddDouble]),
        Arithmetic::Sub => by_kind(kind, [SubInt, SubLong, SubFloat, SubDouble]),
        Arithmetic::Mul => by_kind(kind, [MulInt, MulLong, MulFloat, MulDouble]),
        Arithmetic::Div => by_kind(kind, [DivInt, DivLong, DivFloat, DivDouble]),
        Arithmetic::Rem => by_kind(kind, [RemInt, RemLong, RemFloat, RemDouble]),
        Arithmetic::Shl => shift(ShlInt, ShlLong),
        Arithmetic::Shr => shift(ShrInt, ShrLong),
        Arithmetic::Ushr => shift(UshrInt, UshrLong),
        Arithmetic::And => And,
        Arithmetic::Or => Or,
        Arithmetic::Xor => Xor,
    }
}

pub(super) fn conversion_opcode(from: Kind, to: Kind) -> Opcode {
    use Opcode::*;
    match to {
        Kind::Boolean => IntToBoolean,
        Kind::Byte => IntToByte,
        Kind::Char => IntToChar,
        Kind::Short => IntToShort,
        // Only the low half of an int's register counts.
        Kind::Int | Kind::Reference => by_kind(from, [Move, Move, FloatToInt, DoubleToInt]),
        Kind::Long => by_kind(from, [IntToLong, Move, FloatToLong, DoubleToLong]),
        Kind::Float => by_kind(from, [IntToFloat, LongToFloat, Move, DoubleToFloat]),
        Kind::Double => by_kind(from, [IntToDouble, LongToDouble, FloatToDouble, Move]),
    }
}

pub(super) fn load_opcode(kind: Kind) -> Opcode {
    match kind {
        Kind::Boolean | Kind::Byte => Opcode::LoadByte,
        Kind::Char => Opcode::LoadChar,
        Kind::Short => Opcode::LoadShort,
        Kind::Int | Kind::Float => Opcode::Load32,
        Kind::Long | Kind::Double | Kind::Reference => Opcode::Load64,
    }
}

pub(super) fn store_opcode(kind: Kind) -> Opcode {
    match kind {
        Kind::Boolean | Kind::Byte => Opcode::StoreByte,
        Kind::Char | Kind::Short => Opcode::Store16,
        Kind::Int | Kind::Float => Opcode::Store32,
        Kind::Long | Kind::Double => Opcode::Store64,
        Kind::Reference => Opcode::StoreReference,
    }
}
