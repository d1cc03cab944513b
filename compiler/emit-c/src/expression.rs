//! Values as C expressions, in the vocabulary of the prelude.

use cezve_ir::{Binary, Condition, Op, Symbol, Ty, Unary, Value};
use cezve_lower::Access;

use crate::body::Body;
use crate::memory::memory_order;

pub fn c_type(ty: Ty) -> &'static str {
    match ty {
        Ty::Void => "void",
        Ty::Int => "i32",
        Ty::Long => "i64",
        Ty::Float => "float",
        Ty::Double => "double",
        Ty::Ref => "ref",
    }
}

/// The type that a value is passed as.
pub fn word_type(ty: Ty) -> &'static str {
    match ty {
        Ty::Float => "i32",
        Ty::Double => "i64",
        ty => c_type(ty),
    }
}

pub fn value_of_word(word: String, ty: Ty) -> String {
    match ty {
        Ty::Float => format!("FLOAT_OF({word})"),
        Ty::Double => format!("DOUBLE_OF({word})"),
        ty => format!("({}){word}", c_type(ty)),
    }
}

/// These values have no variable.
pub fn is_spelled_at_uses(op: Op) -> bool {
    matches!(op, Op::Const(_) | Op::Object(_) | Op::Address(_) | Op::Context | Op::Compare(_))
}

fn constant(bits: i64, ty: Ty) -> String {
    let (float, double) = (f32::from_bits(bits as u32), f64::from_bits(bits as u64));
    let text = match ty {
        Ty::Int if bits == i32::MIN.into() => "-2147483647 - 1".to_owned(),
        Ty::Long if bits == i64::MIN => "-9223372036854775807L - 1".to_owned(),
        Ty::Int => bits.to_string(),
        Ty::Long => format!("{bits}L"),
        Ty::Float if float.is_finite() => format!("{float:?}f"),
        Ty::Double if double.is_finite() => format!("{double:?}"),
        Ty::Float => format!("FLOAT_OF({:#x})", bits as u32),
        Ty::Double => format!("DOUBLE_OF({bits:#x})"),
        Ty::Ref | Ty::Void => "(ref)0".to_owned(),
    };
    if text.starts_with('-') { format!("({text})") } else { text }
}

impl Body<'_, '_> {
    /// An expression that binds as tightly as a cast.
    pub fn operand(&mut self, value: Value) -> String {
        let inst = &self.function[value];
        match inst.op {
            Op::Const(bits) => constant(bits, inst.ty),
            Op::Object(object) => format!("(ref){}", self.unit.name(Symbol::Object(object))),
            Op::Address(symbol @ Symbol::TypeId(_)) => format!("ID({})", self.unit.name(symbol)),
            Op::Address(symbol) => format!("({}){}", c_type(inst.ty), self.unit.name(symbol)),
            Op::Context => "(i64)context".to_owned(),
            Op::Compare(_) => format!("(i32)({})", self.condition(value, false)),
            _ => value.to_string(),
        }
    }

    /// An operand as it is passed.
    pub fn word(&mut self, value: Value) -> String {
        match (self.function[value].ty, self.operand(value)) {
            (Ty::Float, operand) => format!("FLOAT_BITS({operand})"),
            (Ty::Double, operand) => format!("DOUBLE_BITS({operand})"),
            (_, operand) => operand,
        }
    }

    pub fn condition(&mut self, value: Value, negated: bool) -> String {
        let inst = &self.function[value];
        let Op::Compare(condition) = inst.op else {
            return format!("{} {} 0", self.operand(value), if negated { "==" } else { "!=" });
        };
        let ty = self.function[inst.args[0]].ty;
        if negated && ty.is_float() {
            return format!("!({})", self.condition(value, false));
        }
        let (a, b) = (self.operand(inst.args[0]), self.operand(inst.args[1]));
        let unsigned = if ty == Ty::Int { "(u32)" } else { "(u64)" };
        let (cast, operator) = match if negated { condition.negated() } else { condition } {
            Condition::Eq => ("", "=="),
            Condition::Ne => ("", "!="),
            Condition::Lt => ("", "<"),
            Condition::Le => ("", "<="),
            Condition::Gt => ("", ">"),
            Condition::Ge => ("", ">="),
            Condition::Below => (unsigned, "<"),
            Condition::NotBelow => (unsigned, ">="),
        };
        format!("{cast}{a} {operator} {cast}{b}")
    }

    /// What an instruction other than a call does.
    pub fn expression(&mut self, value: Value) -> String {
        let inst = &self.function[value];
        if let Some(access) = Access::of(inst, self.unit.program) {
            return self.access(access);
        }
        let args: Vec<_> = inst.args.iter().map(|&arg| self.operand(arg)).collect();
        match inst.op {
            Op::Unary(op) => unary(op, self.function[inst.args[0]].ty, inst.ty, &args[0]),
            Op::Binary(op) => binary(op, inst.ty, &args[0], &args[1]),
            Op::Fma => builtin("fma", inst.ty, &args.join(", ")),
            Op::Select => format!("{} ? {} : {}", self.condition(inst.args[0], false), args[1], args[2]),
            Op::Exception => "result.exception".to_owned(),
            Op::Atomic(kind, update) => self.atomic(kind, update, &inst.args),
            Op::Fence(order) => format!("FENCE({})", memory_order(order)),
            Op::KeepAlive => format!("KEEP_ALIVE({})", args[0]),
            op => unreachable!("lowering leaves no {op:?}"),
        }
    }
}

/// The letter that the JVM's instructions, and so the prelude's macros, have for a type.
fn letter(ty: Ty) -> char {
    match ty {
        Ty::Int => 'I',
        Ty::Float => 'F',
        Ty::Double => 'D',
        _ => 'L',
    }
}

fn builtin(name: &str, ty: Ty, args: &str) -> String {
    format!("__builtin_{name}{}({args})", if ty == Ty::Float { "f" } else { "" })
}

fn unary(op: Unary, from: Ty, to: Ty, a: &str) -> String {
    let name = match op {
        Unary::Neg if to.is_float() => return format!("-{a}"),
        Unary::Abs if to.is_float() => return builtin("fabs", to, a),
        Unary::Sqrt => return builtin("sqrt", to, a),
        Unary::Floor => return builtin("floor", to, a),
        Unary::Ceil => return builtin("ceil", to, a),
        Unary::Rint => return builtin("rint", to, a),
        Unary::Convert if from.is_float() && to.is_integer() => return format!("{}2{}({a})", letter(from), letter(to)),
        Unary::Convert => return format!("({}){a}", c_type(to)),
        Unary::ZeroExtend => return format!("(u32){a}"),
        Unary::Reinterpret if from == Ty::Float => return format!("FLOAT_BITS({a})"),
        Unary::Reinterpret if from == Ty::Double => return format!("DOUBLE_BITS({a})"),
        Unary::Reinterpret => return value_of_word(a.to_owned(), to),
        Unary::Narrow(cezve_ir::Kind::Boolean) => return format!("{a} & 1"),
        Unary::Narrow(kind) => return format!("(cezve_{}){a}", kind.name()),
        Unary::Neg => "NEG",
        Unary::Abs => "ABS",
        Unary::BitCount => "BITCOUNT",
        Unary::LeadingZeros => "CLZ",
        Unary::TrailingZeros => "CTZ",
        Unary::ReverseBytes => "BSWAP",
    };
    format!("{}{name}({a})", letter(from))
}

fn binary(op: Binary, ty: Ty, a: &str, b: &str) -> String {
    let (name, operator) = match op {
        Binary::And => return format!("{a} & {b}"),
        Binary::Or => return format!("{a} | {b}"),
        Binary::Xor => return format!("{a} ^ {b}"),
        Binary::Min => return format!("MIN({a}, {b})"),
        Binary::Max => return format!("MAX({a}, {b})"),
        Binary::Add => ("ADD", Some('+')),
        Binary::ExactAdd => return format!("({a} + {b})"),
        Binary::ExactSub => return format!("({a} - {b})"),
        Binary::Sub => ("SUB", Some('-')),
        Binary::Mul => ("MUL", Some('*')),
        Binary::Div => ("DIV", Some('/')),
        Binary::Rem => ("REM", None),
        Binary::UnsignedDiv => ("UDIV", None),
        Binary::UnsignedRem => ("UREM", None),
        Binary::Shl => ("SHL", None),
        Binary::Shr => ("SHR", None),
        Binary::Ushr => ("USHR", None),
        Binary::RotateLeft => ("ROTL", None),
        Binary::MulHigh => ("MULHI", None),
        Binary::UnsignedMulHigh => ("UMULHI", None),
    };
    match operator.filter(|_| ty.is_float()) {
        Some(operator) => format!("{a} {operator} {b}"),
        None => format!("{}{name}({a}, {b})", letter(ty)),
    }
}
