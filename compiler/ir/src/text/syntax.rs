//! How operations, names and constants are spelled, for both the printer and the parser.

use cezve_layout::Helper;
use cranelift_entity::EntityRef;

use super::Listing;
use super::tokens::{Line, Result};
use crate::{
    Binary, ClassId, Condition, FieldId, Kind, MethodId, NativeId, ObjectId, Op, Order, Program, Symbol, Ty, Unary,
    Update,
};

pub trait Syntax: Sized {
    fn spell(self, program: &dyn Program) -> String;
    fn read(line: &mut Line, listing: &mut Listing) -> Result<Self>;
}

/// A variant is its word and then its fields. Those after the semicolon are spelled as their field alone.
macro_rules! words {
    ($type:ident { $($word:literal $variant:ident $(($($field:ident),*))?),* $(; $($bare:ident),*)? }) => {
        impl Syntax for $type {
            #[allow(unused_variables)]
            fn spell(self, program: &dyn Program) -> String {
                match self {
                    $($type::$variant $(($($field),*))? => {
                        [$word.to_owned() $($(, $field.spell(program))*)?].join(" ")
                    })*
                    $($($type::$bare(field) => field.spell(program),)*)?
                }
            }

            #[allow(unused_variables)]
            fn read(line: &mut Line, listing: &mut Listing) -> Result<Self> {
                $($(
                    let mut attempt = line.clone();
                    if let Ok(field) = Syntax::read(&mut attempt, listing) {
                        *line = attempt;
                        return Ok($type::$bare(field));
                    }
                )*)?
                match line.word()? {
                    $($word => {
                        $($(let $field = Syntax::read(line, listing)?;)*)?
                        Ok($type::$variant $(($($field),*))?)
                    })*
                    other => Err(line.unknown(stringify!($type), other)),
                }
            }
        }
    };
}

words!(Op {
    "parameter" Parameter, "const" Const(bits), "object" Object(object), "fma" Fma, "select" Select,
    "fence" Fence(order), "keep_alive" KeepAlive, "compare3" Compare3(unordered), "caught" Caught,
    "check_null" CheckNull, "check_index" CheckIndex, "check_divisor" CheckDivisor, "check_cast" CheckCast(class),
    "check_store" CheckStore, "instance_of" InstanceOf(class), "is_exactly" IsExactly(class), "is_late" IsLate,
    "get_class" GetClass, "initialise" Initialise(class), "new" New(class), "new_array" NewArray(class),
    "get_field" GetField(field), "put_field" PutField(field), "array_length" ArrayLength,
    "get_element" GetElement(kind), "put_element" PutElement(kind), "get_raw" GetRaw(kind, order),
    "put_raw" PutRaw(kind, order), "update_raw" UpdateRaw(kind, update), "monitor_enter" MonitorEnter,
    "monitor_exit" MonitorExit, "current_thread" CurrentThread, "call" Call(method),
    "call_virtual" CallVirtual(method), "call_native" CallNative(native), "call_address" CallAddress,
    "is_initialised" IsInitialised(class), "count" Count,
    "context" Context, "address" Address(symbol), "load" Load(kind, order, offset),
    "store" Store(kind, order, offset), "atomic" Atomic(kind, update), "invoke" Invoke(symbol),
    "invoke_indirect" InvokeIndirect, "exception" Exception;
    Unary, Binary, Compare
});
words!(Unary {
    "neg" Neg, "abs" Abs, "sqrt" Sqrt, "floor" Floor, "ceil" Ceil, "rint" Rint, "convert" Convert,
    "zero_extend" ZeroExtend, "reinterpret" Reinterpret, "narrow" Narrow(kind), "bit_count" BitCount,
    "leading_zeros" LeadingZeros, "trailing_zeros" TrailingZeros, "reverse_bytes" ReverseBytes
});
words!(Binary {
    "add" Add, "sub" Sub, "mul" Mul, "div" Div, "rem" Rem, "and" And, "or" Or, "xor" Xor, "shl" Shl, "shr" Shr,
    "ushr" Ushr, "rotate_left" RotateLeft, "min" Min, "max" Max, "mul_high" MulHigh,
    "unsigned_mul_high" UnsignedMulHigh, "exact_add" ExactAdd, "exact_sub" ExactSub,
    "unsigned_div" UnsignedDiv, "unsigned_rem" UnsignedRem
});
words!(Condition { "eq" Eq, "ne" Ne, "lt" Lt, "le" Le, "gt" Gt, "ge" Ge, "below" Below, "not_below" NotBelow });
words!(Order { "plain" Plain, "opaque" Opaque, "acquire" Acquire, "release" Release, "volatile" Volatile });
words!(Update { "compare_exchange" CompareExchange, "exchange" Exchange, "add" Add });
words!(Ty { "void" Void, "int" Int, "long" Long, "float" Float, "double" Double, "ref" Ref });
words!(Kind {
    "boolean" Boolean, "byte" Byte, "char" Char, "short" Short, "int" Int, "long" Long, "float" Float,
    "double" Double, "ref" Reference
});
words!(Symbol {
    "method" Method(method), "late_dispatch" LateDispatch(method), "method_info" MethodInfo(method),
    "native" Native(native), "helper" Helper(helper), "object" Object(object), "id" TypeId(class), "types" Types
});

/// For what is spelled as one word.
macro_rules! word {
    ($($type:ty),* : |$this:ident, $program:pat_param| $spell:expr, |$word:ident, $listing:pat_param| $read:expr) => {$(
        impl Syntax for $type {
            fn spell(self, $program: &dyn Program) -> String {
                let $this = self;
                $spell
            }

            fn read(line: &mut Line, $listing: &mut Listing) -> Result<Self> {
                line.read(stringify!($type), |$word| $read)
            }
        }
    )*};
}

word!(i8, i32, i64: |number, _| number.to_string(), |word, _| word.parse().ok());
word!(Helper: |helper, _| helper.symbol().into(), |word, _| Helper::ALL.iter().copied().find(|h| h.symbol() == word));
word!(ObjectId: |object, _| object.to_string(), |word, _| numbered(word, "object"));
word!(NativeId: |native, _| native.to_string(), |word, _| numbered(word, "native"));
word!(ClassId: |class, program| program.class(class).name.clone(), |word, listing| Some(listing.class_named(word)));
word!(FieldId: |field, program| {
    let facts = program.field(field);
    format!("{}.{}", facts.class.spell(program), facts.name)
}, |word, listing| listing.field_named(word));
word!(MethodId: |method, program| {
    let facts = program.method(method);
    let name = format!("{}.{}{}", facts.class.spell(program), facts.name, facts.descriptor);
    if facts.descriptor.is_empty() { name } else { format!("\"{name}\"") }
}, |word, listing| listing.method_named(word));

fn numbered<T: EntityRef>(word: &str, prefix: &str) -> Option<T> {
    Some(T::new(word.strip_prefix(prefix)?.parse::<u16>().ok()?.into()))
}

/// A NaN is spelled by its bits, to keep them.
pub fn spell_constant(op: Op, ty: Ty) -> Option<String> {
    Some(match (op, ty) {
        (Op::Object(object), _) => object.to_string(),
        (Op::Const(_), Ty::Ref) => "null".into(),
        (Op::Const(bits), Ty::Long) => format!("{bits}L"),
        (Op::Const(bits), Ty::Float) if f32::from_bits(bits as u32).is_nan() => format!("0x{:x}F", bits as u32),
        (Op::Const(bits), Ty::Float) => format!("{:?}F", f32::from_bits(bits as u32)),
        (Op::Const(bits), Ty::Double) if f64::from_bits(bits as u64).is_nan() => format!("0x{bits:x}D"),
        (Op::Const(bits), Ty::Double) => format!("{:?}D", f64::from_bits(bits as u64)),
        (Op::Const(bits), _) => bits.to_string(),
        _ => return None,
    })
}

pub fn read_constant(word: &str) -> Option<(Op, Ty)> {
    let hexadecimal = |digits: &str| u64::from_str_radix(digits.strip_prefix("0x")?, 16).ok();
    let (bits, ty) = if let Some(object) = numbered(word, "object") {
        return Some((Op::Object(object), Ty::Ref));
    } else if word == "null" {
        (0, Ty::Ref)
    } else if let Some(digits) = word.strip_suffix('L') {
        (digits.parse().ok()?, Ty::Long)
    } else if let Some(digits) = word.strip_suffix('F') {
        (hexadecimal(digits).or_else(|| Some(digits.parse::<f32>().ok()?.to_bits().into()))? as i64, Ty::Float)
    } else if let Some(digits) = word.strip_suffix('D') {
        (hexadecimal(digits).or_else(|| Some(digits.parse::<f64>().ok()?.to_bits()))? as i64, Ty::Double)
    } else {
        (word.parse::<i32>().ok()?.into(), Ty::Int)
    };
    Some((Op::Const(bits), ty))
}
