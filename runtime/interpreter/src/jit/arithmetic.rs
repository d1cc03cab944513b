//! The templates that compute a value from registers.

use super::assembler::*;
use super::function::Function;
use crate::code::{Op, Opcode};

impl Function {
    pub fn arithmetic(&mut self, op: &Op) {
        use Opcode::*;
        let (b, c) = (self.slot(op.b), self.slot(op.c));
        let is_long = matches!(
            op.opcode,
            AddLong | SubLong | MulLong | DivLong | RemLong | ShlLong | ShrLong | UshrLong | NegLong
        );
        let is_double = matches!(op.opcode, AddDouble | SubDouble | MulDouble | DivDouble | CompareDouble);
        let binary = |asm: &mut Assembler, code: Code| _ = asm.emit(LOAD.wide(), RAX, b).emit(code, RAX, c);
        let shift = |asm: &mut Assembler, way| {
            _ = asm.emit(LOAD.wide(), RAX, b).emit(LOAD, RCX, c).emit(SHIFT.wide_if(is_long), way, RAX)
        };
        let asm = &mut self.asm;
        match op.opcode {
            Move => _ = asm.emit(LOAD.wide(), RAX, b),
            Const => _ = asm.constant(RAX, op.extra()),
            AddConst => _ = asm.emit(LOAD, RAX, b).with_constant(WITH_CONSTANT, group::ADD, RAX, op.extra() as i32),
            AddInt | AddLong => binary(asm, ADD.wide_if(is_long)),
            SubInt | SubLong => binary(asm, SUB.wide_if(is_long)),
            MulInt | MulLong => binary(asm, IMUL.wide_if(is_long)),
            And => binary(asm, AND.wide()),
            Or => binary(asm, OR.wide()),
            Xor => binary(asm, XOR.wide()),
            ShlInt | ShlLong => shift(asm, group::SHL),
            ShrInt | ShrLong => shift(asm, group::SAR),
            UshrInt | UshrLong => shift(asm, group::SHR),
            NegInt | NegLong => _ = asm.emit(LOAD.wide(), RAX, b).emit(UNARY.wide_if(is_long), group::NEG, RAX),
            DivInt | DivLong | RemInt | RemLong => self.divide(op, is_long),
            NegFloat => _ = asm.constant(RAX, 1 << 31).emit(XOR, RAX, b),
            NegDouble => _ = asm.constant(RAX, 1 << 63).emit(XOR.wide(), RAX, b),
            IntToLong => _ = asm.emit(LOAD_I32.wide(), RAX, b),
            IntToByte => _ = asm.emit(LOAD_I8, RAX, b),
            IntToChar => _ = asm.emit(LOAD_U16, RAX, b),
            IntToShort => _ = asm.emit(LOAD_I16, RAX, b),
            IntToBoolean => _ = asm.constant(RAX, 1).emit(AND, RAX, b),
            CompareLong => {
                binary(asm, CMP.wide());
                self.order(When::Greater, When::Less);
            }
            CompareFloat | CompareDouble => {
                asm.emit(REAL_LOAD.real(is_double), XMM0, b).emit(
                    if is_double { COMPARE_DOUBLE } else { COMPARE_FLOAT },
                    XMM0,
                    c,
                );
                self.interpret_if(When::Unordered);
                self.order(When::Above, When::Below);
            }
            FloatToInt | FloatToLong | DoubleToInt | DoubleToLong => {
                let is_long = matches!(op.opcode, FloatToLong | DoubleToLong);
                asm.emit(FROM_REAL.real(matches!(op.opcode, DoubleToInt | DoubleToLong)).wide_if(is_long), RAX, b);
                // The processor gives the least number for whatever is out of range.
                asm.with_constant(WITH_CONSTANT.wide_if(is_long), group::CMP, RAX, 1);
                self.interpret_if(When::Overflow);
            }
            AddFloat | AddDouble => return self.real(op, REAL_ADD, is_double),
            SubFloat | SubDouble => return self.real(op, REAL_SUB, is_double),
            MulFloat | MulDouble => return self.real(op, REAL_MUL, is_double),
            DivFloat | DivDouble => return self.real(op, REAL_DIV, is_double),
            IntToFloat => return self.convert(op, TO_REAL.real(false)),
            IntToDouble => return self.convert(op, TO_REAL.real(true)),
            LongToFloat => return self.convert(op, TO_REAL.real(false).wide()),
            LongToDouble => return self.convert(op, TO_REAL.real(true).wide()),
            FloatToDouble => return self.convert(op, REAL_RESIZE.real(false)),
            DoubleToFloat => return self.convert(op, REAL_RESIZE.real(true)),
            _ => return self.interpret(),
        }
        self.result(op);
    }

    /// The interpreter takes the divisors 0 and -1, on which the processor can trap.
    fn divide(&mut self, op: &Op, is_long: bool) {
        self.load(RCX, op.c).emit(LEA.wide_if(is_long), RAX, Operand::Memory(RCX, 1));
        self.asm.with_constant(WITH_CONSTANT.wide_if(is_long), group::CMP, RAX, 1);
        self.interpret_if(When::NotAbove);
        // cqo, or cdq
        self.load(RAX, op.b).raw(if is_long { &[0x48, 0x99] } else { &[0x99] }).emit(
            UNARY.wide_if(is_long),
            group::IDIV,
            RCX,
        );
        if matches!(op.opcode, Opcode::RemInt | Opcode::RemLong) {
            self.asm.emit(LOAD.wide(), RAX, RDX);
        }
    }

    /// Turns the flags into 1, 0 or -1.
    fn order(&mut self, greater: When, less: When) {
        self.asm.set_if(greater, RAX).set_if(less, RCX).emit(SUB, RAX, RCX).emit(LOAD_I8, RAX, RAX);
    }

    fn real(&mut self, op: &Op, code: Code, is_double: bool) {
        let [a, b, c] = [op.a, op.b, op.c].map(|register| self.slot(register));
        self.asm.emit(REAL_LOAD.real(is_double), XMM0, b).emit(code.real(is_double), XMM0, c).emit(STORE_BITS, XMM0, a);
    }

    fn convert(&mut self, op: &Op, code: Code) {
        let [a, b] = [op.a, op.b].map(|register| self.slot(register));
        self.asm.emit(CLEAR, XMM0, XMM0).emit(code, XMM0, b).emit(STORE_BITS, XMM0, a);
    }
}
