//! Functions: blocks with parameters, holding instructions.

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use crate::{Block, MethodId, Op, Origin, Value};

/// The type of a value. Booleans and the narrow integers are `Int`; raw addresses are `Long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Void,
    Int,
    Long,
    Float,
    Double,
    Ref,
}

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Function {
    pub method: MethodId,
    pub result: Ty,
    /// Its parameters are the method's, the receiver first. Nothing jumps to it.
    pub entry: Block,
    /// Those that the entry does not reach are dead, and are ignored.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// Those that no live block lists are dead, and are ignored.
    pub values: PrimaryMap<Value, Inst>,
    pub origins: PrimaryMap<Origin, OriginData>,
}

#[derive(Clone, Debug)]
pub struct BlockData {
    /// Each is an [`Op::Parameter`].
    pub parameters: Values,
    pub insts: Vec<Value>,
    pub terminator: Terminator,
    /// It is expected to run rarely.
    pub cold: bool,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Ty,
    pub args: Values,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OriginData {
    pub method: MethodId,
    pub bci: u16,
    pub line: u16,
    /// The call that `method` was inlined at.
    pub caller: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub target: Block,
    pub args: Values,
}

/// An exception from an instruction leaves the function, unless a [`Terminator::Try`] names that instruction.
#[derive(Clone, Debug, PartialEq)]
pub enum Terminator {
    Jump(Edge),
    /// Tests an `Int` against zero.
    Branch { condition: Value, then: Edge, otherwise: Edge },
    /// The cases are sorted by key.
    Switch { value: Value, cases: Vec<(i32, Edge)>, default: Edge },
    /// `inst` is the last instruction of the block. If it throws, control takes `catch`, and its value does not exist.
    /// The target of `catch` starts with [`Op::Caught`], and only such edges lead to it.
    Try { inst: Value, normal: Edge, catch: Edge },
    Return(Option<Value>),
    /// Leaves the function with an exception, which is not null. A `throw` inside a `try` is a jump to the handlers.
    Throw(Value),
    Unreachable,
}

impl Function {
    /// A function whose entry block has no parameters and is [`Terminator::Unreachable`].
    pub fn new(method: MethodId, result: Ty) -> Function {
        let mut blocks = PrimaryMap::new();
        let entry = blocks.push(BlockData::default());
        Function { method, result, entry, blocks, values: PrimaryMap::new(), origins: PrimaryMap::new() }
    }
}

impl Default for BlockData {
    fn default() -> Self {
        BlockData { parameters: Values::new(), insts: Vec::new(), terminator: Terminator::Unreachable, cold: false }
    }
}
