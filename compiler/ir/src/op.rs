//! Operations. Each comment gives the arguments in brackets.
//!
//! No operation checks its arguments unless it is a check: the front end puts the checks before it.

use cezve_layout::Helper;

use crate::{ClassId, FieldId, Kind, MethodId, NativeId, ObjectId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // At every level.
    /// A block parameter.
    Parameter,
    /// The bits of a number, an `Int` being sign-extended. For a `Ref`, zero: null.
    Const(i64),
    Object(ObjectId),
    /// `[a]`
    Unary(Unary),
    /// `[a, b]`
    Binary(Binary),
    /// `[a, b, c]`: `a * b + c`, rounded once.
    Fma,
    /// `[a, b]`: 1 or 0. With a NaN only `Ne` holds.
    Compare(Condition),
    /// `[condition, then, otherwise]`
    Select,
    Fence(Order),
    /// `[object]`: the object is reachable until here.
    KeepAlive,

    // Java's operations, which lowering removes.
    /// `[a, b]`: -1, 0 or 1, and the given result with a NaN.
    Compare3(i8),
    /// The exception that a catch edge brought.
    Caught,
    /// `[reference]`
    CheckNull,
    /// `[index, length]`
    CheckIndex,
    /// `[divisor]`
    CheckDivisor,
    /// `[reference]`: null passes.
    CheckCast(ClassId),
    /// `[array, reference]`
    CheckStore,
    /// `[reference]`: 0 for null.
    InstanceOf(ClassId),
    /// `[object]`: whether its class is exactly this one.
    IsExactly(ClassId),
    /// `[object]`: whether the analysis never saw its class instantiated.
    IsLate,
    /// `[object]`: its `Class`.
    GetClass,
    /// Initialises the class unless that is done, or under way on this thread.
    Initialise(ClassId),
    /// Whether its initialisation has ended normally.
    IsInitialised(ClassId),
    New(ClassId),
    /// `[length]`, which it checks. The class is the array's.
    NewArray(ClassId),
    /// `[object]`, or `[]` for a static field. It is as volatile as the field.
    GetField(FieldId),
    /// `[object, value]`, or `[value]` for a static field.
    PutField(FieldId),
    /// `[array]`
    ArrayLength,
    /// `[array, index]`
    GetElement(Kind),
    /// `[array, index, value]`
    PutElement(Kind),
    /// `[base, offset]`, as in `Unsafe`: a null base makes the offset an address. It need not be aligned if plain.
    GetRaw(Kind, Order),
    /// `[base, offset, value]`
    PutRaw(Kind, Order),
    /// `[base, offset, operands…]`, sequentially consistent. Gives the old value.
    UpdateRaw(Kind, Update),
    /// `[object]`
    MonitorEnter,
    /// `[object]`
    MonitorExit,
    CurrentThread,
    /// `[key, receiver or null]`: counts an event for the profile.
    Count,
    /// `[arguments…]`: calls exactly this method.
    Call(MethodId),
    /// `[receiver, arguments…]`: calls what the receiver's class selects for this class or interface method.
    CallVirtual(MethodId),
    /// `[arguments…]`
    CallNative(NativeId),
    /// `[address, arguments…]`: calls Java code that the analysis knows nothing about.
    CallAddress,

    // The machine's operations, which lowering makes.
    /// The address of the thread's context.
    Context,
    Address(Symbol),
    /// `[base]` or `[base, offset]`, plus the constant. The base is a `Ref` or a `Long`.
    Load(Kind, Order, i32),
    /// `[base, value]` or `[base, offset, value]`, plus the constant.
    Store(Kind, Order, i32),
    /// `[address, operands…]`. Gives the old value.
    Atomic(Kind, Update),
    /// `[arguments…]`: a call in Java's convention. The emitter adds the context, and turns floats into bits and back.
    Invoke(Symbol),
    /// `[address, arguments…]`
    InvokeIndirect,
    /// `[invoke]`: the exception that it returned, or null.
    Exception,
}

/// The instruction's type is that of the result, so `Convert` from `Float` to `Int` is Java's `f2i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Rint,
    /// Java's conversion between two of the four number types.
    Convert,
    /// `Int` to `Long`, without the sign.
    ZeroExtend,
    /// The same bits as another type of the same size. After lowering, also between `Ref` and `Long`.
    Reinterpret,
    /// An `Int` cut to a byte, char or short, and widened again.
    Narrow(Kind),
    /// This and the next two give an `Int`.
    BitCount,
    LeadingZeros,
    TrailingZeros,
    ReverseBytes,
}

/// With Java's meaning: results wrap, the smallest integer divided by -1 is itself, and shift counts, which are `Int`s,
/// are masked. A divisor has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    /// This and `ExactSub` are known not to wrap, so that a C compiler may widen them and step through memory.
    ExactAdd,
    ExactSub,
    Sub,
    Mul,
    Div,
    Rem,
    UnsignedDiv,
    UnsignedRem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
    RotateLeft,
    /// This and `Max` are for integers only.
    Min,
    Max,
    MulHigh,
    UnsignedMulHigh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    /// Unsigned `<`.
    Below,
    /// Unsigned `>=`.
    NotBelow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Plain,
    /// Never merged with another access or moved out of a loop, but ordering nothing else.
    Opaque,
    Acquire,
    Release,
    Volatile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Update {
    /// With the operands `expected, new`.
    CompareExchange,
    Exchange,
    Add,
}

/// Something that has an address in the executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A method's code. For one that is not compiled, the image has a thunk into the interpreter.
    Method(MethodId),
    /// A thunk that dispatches this method on a late receiver.
    LateDispatch(MethodId),
    /// The method's `MethodInfo`.
    MethodInfo(MethodId),
    Native(NativeId),
    Helper(Helper),
    Object(ObjectId),
    /// Its value is the class's `TypeId`, which is the offset of its type from the next.
    TypeId(ClassId),
    /// The base of the type space.
    Types,
}

impl Binary {
    pub fn is_commutative(self) -> bool {
        use Binary::*;
        matches!(self, Add | Mul | And | Or | Xor | Min | Max | MulHigh | UnsignedMulHigh)
    }

    /// Whether, for integers, it relies on a check of its divisor.
    pub fn divides(self) -> bool {
        matches!(self, Binary::Div | Binary::Rem | Binary::UnsignedDiv | Binary::UnsignedRem)
    }

    /// Whether the second argument is a count of bits.
    pub fn is_shift(self) -> bool {
        matches!(self, Binary::Shl | Binary::Shr | Binary::Ushr | Binary::RotateLeft)
    }
}

impl Condition {
    /// The condition that holds when this one does not, NaNs aside.
    pub fn negated(self) -> Condition {
        use Condition::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Lt => Ge,
            Le => Gt,
            Gt => Le,
            Ge => Lt,
            Below => NotBelow,
            NotBelow => Below,
        }
    }

    /// The same test with its arguments exchanged, where there is one.
    pub fn swapped(self) -> Option<Condition> {
        use Condition::*;
        match self {
            Eq | Ne => Some(self),
            Lt => Some(Gt),
            Le => Some(Ge),
            Gt => Some(Lt),
            Ge => Some(Le),
            Below | NotBelow => None,
        }
    }
}
