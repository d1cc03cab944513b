//! Decoded bytecode: one form per operation, branches by instruction index, and no subroutines.
//!
//! Locals and the stack are numbered as in the JVM, so a long or a double takes two slots.

use crate::{Kind, PoolIndex};

/// An index into [`Body::instructions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: Vec<Instruction>,
    /// One for each instruction.
    pub positions: Vec<Position>,
    /// In the order in which they are tried.
    pub handlers: Vec<Handler>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The offset in the original bytecode.
    pub bci: u16,
    /// Zero where it is unknown.
    pub line: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: Label,
    /// Exclusive.
    pub end: Label,
    pub target: Label,
    /// `None` catches everything.
    pub class: Option<PoolIndex>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Nop,
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// A string, class, method type, method handle or dynamic constant. Numbers are decoded to the forms above.
    Constant(PoolIndex),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment(u16, i16),
    /// `Kind::Byte` also serves boolean arrays.
    ArrayLoad(Kind),
    /// `Kind::Byte` also serves boolean arrays.
    ArrayStore(Kind),
    ArrayLength,
    /// Drops this many slots.
    Pop(u8),
    /// Copies the top `count` slots to below the `skip` slots under them: `dup2_x1` has count 2 and skip 1.
    Dup {
        count: u8,
        skip: u8,
    },
    Swap,
    Arithmetic(Kind, Arithmetic),
    Negate(Kind),
    Convert {
        from: Kind,
        to: Kind,
    },
    /// Pushes -1, 0 or 1, and `unordered` for a NaN.
    Compare {
        kind: Kind,
        unordered: i8,
    },
    /// Compares an int with zero, or a reference with null.
    If(Kind, Condition, Label),
    /// Compares two ints or two references.
    IfCompare(Kind, Condition, Label),
    Goto(Label),
    Switch(Box<Switch>),
    Return(Option<Kind>),
    GetStatic(PoolIndex),
    PutStatic(PoolIndex),
    GetField(PoolIndex),
    PutField(PoolIndex),
    Invoke(Invoke, PoolIndex),
    /// Pops a long, then the arguments of the `MethodType` constant, and calls the code at that address.
    /// No class file has this: method handles are built on it.
    InvokeAddress(PoolIndex),
    New(PoolIndex),
    NewPrimitiveArray(Kind),
    /// The index names the element class.
    NewReferenceArray(PoolIndex),
    /// The index names the array class.
    NewMultiArray(PoolIndex, u8),
    Throw,
    CheckCast(PoolIndex),
    InstanceOf(PoolIndex),
    MonitorEnter,
    MonitorExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Invoke {
    Virtual,
    Special,
    Static,
    Interface,
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// Sorted by key.
    pub cases: Vec<(i32, Label)>,
    pub default: Label,
}
