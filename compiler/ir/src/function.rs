//! Functions: blocks with parameters, holding instructions.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use crate::{Block, Kind, MethodId, ObjectId, Op, Origin, Value};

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

impl From<Kind> for Ty {
    fn from(kind: Kind) -> Ty {
        match kind {
            Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short | Kind::Int => Ty::Int,
            Kind::Long => Ty::Long,
            Kind::Float => Ty::Float,
            Kind::Double => Ty::Double,
            Kind::Reference => Ty::Ref,
        }
    }
}

impl Ty {
    pub fn is_integer(self) -> bool {
        matches!(self, Ty::Int | Ty::Long)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Ty::Float | Ty::Double)
    }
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

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    /// Each is an [`Op::Parameter`].
    pub parameters: Values,
    pub insts: Vec<Value>,
    pub terminator: Terminator,
    /// It is expected to run rarely.
    pub cold: bool,
    /// It heads a loop that ends soon enough to need no safepoint.
    pub counted: bool,
    /// From a profile: how often the branch before it came here, to be weighed against the branch's other targets.
    pub weight: Option<f32>,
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
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Terminator {
    Jump(Edge),
    /// Tests an `Int` against zero.
    Branch {
        condition: Value,
        then: Edge,
        otherwise: Edge,
    },
    /// The cases are sorted by key.
    Switch {
        value: Value,
        cases: Vec<(i32, Edge)>,
        default: Edge,
    },
    /// `inst` is the last instruction of the block. If it throws, control takes `catch`, and its value does not exist.
    /// The target of `catch` starts with [`Op::Caught`], and only such edges lead to it.
    Try {
        inst: Value,
        normal: Edge,
        catch: Edge,
    },
    Return(Option<Value>),
    /// Leaves the function with an exception, which is not null. A `throw` inside a `try` is a jump to the handlers.
    Throw(Value),
    #[default]
    Unreachable,
}

impl Origin {
    /// The start of the function's own method.
    pub const START: Origin = Origin(0);
}

impl Function {
    /// A function whose entry block has no parameters and is [`Terminator::Unreachable`].
    pub fn new(method: MethodId, result: Ty) -> Function {
        let mut blocks = PrimaryMap::new();
        let entry = blocks.push(BlockData::default());
        let mut origins = PrimaryMap::new();
        origins.push(OriginData { method, bci: 0, line: 0, caller: None });
        Function { method, result, entry, blocks, values: PrimaryMap::new(), origins }
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    pub fn add_parameter(&mut self, block: Block, ty: Ty) -> Value {
        let parameter = self.add_value(Op::Parameter, ty, &[], Origin::START);
        self[block].parameters.push(parameter);
        parameter
    }

    /// An instruction that no block lists yet.
    #[inline]
    pub fn add_value(&mut self, op: Op, ty: Ty, args: &[Value], origin: Origin) -> Value {
        self.values.push(Inst { op, ty, args: Values::from_slice(args), origin })
    }

    /// The bits of an [`Op::Const`].
    #[inline]
    pub fn bits(&self, value: Value) -> Option<i64> {
        if let Op::Const(bits) = self[value].op { Some(bits) } else { None }
    }

    /// The identity of an [`Op::Object`].
    #[inline]
    pub fn object(&self, value: Value) -> Option<ObjectId> {
        if let Op::Object(object) = self[value].op { Some(object) } else { None }
    }

    /// The exception that the block starts with, if it is a handler.
    pub fn caught(&self, block: Block) -> Option<Value> {
        self[block].insts.first().copied().filter(|&first| self[first].op == Op::Caught)
    }

    /// Calls `visit` for each value that the block's instructions and terminator use.
    pub fn for_each_use(&self, block: Block, mut visit: impl FnMut(Value)) {
        self[block].insts.iter().flat_map(|&inst| &self[inst].args).for_each(|&arg| visit(arg));
        self[block].terminator.for_each_use(visit);
    }
}

macro_rules! index {
    ($index:ident, $arena:ident, $data:ident) => {
        impl Index<$index> for Function {
            type Output = $data;

            #[inline]
            fn index(&self, index: $index) -> &$data {
                &self.$arena[index]
            }
        }

        impl IndexMut<$index> for Function {
            #[inline]
            fn index_mut(&mut self, index: $index) -> &mut $data {
                &mut self.$arena[index]
            }
        }
    };
}

index!(Block, blocks, BlockData);
index!(Value, values, Inst);

impl Edge {
    pub fn to(target: Block) -> Edge {
        Edge { target, args: Values::new() }
    }

    pub fn new(target: Block, args: &[Value]) -> Edge {
        Edge { target, args: Values::from_slice(args) }
    }
}

impl Terminator {
    /// The cases of a switch come before its default, and otherwise the order is that of the fields.
    #[inline]
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = &Edge> {
        let (cases, first, second): (&[(i32, Edge)], _, _) = match self {
            Self::Jump(edge) => (&[], Some(edge), None),
            Self::Branch { then: first, otherwise: second, .. } | Self::Try { normal: first, catch: second, .. } => {
                (&[], Some(first), Some(second))
            }
            Self::Switch { cases, default, .. } => (cases, Some(default), None),
            Self::Return(_) | Self::Throw(_) | Self::Unreachable => (&[], None, None),
        };
        cases.iter().map(|(_, edge)| edge).chain(first).chain(second)
    }

    #[inline]
    pub fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let (cases, first, second): (&mut [(i32, Edge)], _, _) = match self {
            Self::Jump(edge) => (&mut [], Some(edge), None),
            Self::Branch { then: first, otherwise: second, .. } | Self::Try { normal: first, catch: second, .. } => {
                (&mut [], Some(first), Some(second))
            }
            Self::Switch { cases, default, .. } => (cases, Some(default), None),
            Self::Return(_) | Self::Throw(_) | Self::Unreachable => (&mut [], None, None),
        };
        cases.iter_mut().map(|(_, edge)| edge).chain(first).chain(second)
    }

    #[inline]
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.edges().map(|edge| edge.target)
    }

    /// The value that it tests, returns or throws.
    #[inline]
    pub fn operand(&self) -> Option<Value> {
        match *self {
            Self::Branch { condition: value, .. } | Self::Switch { value, .. } | Self::Throw(value) => Some(value),
            Self::Return(value) => value,
            Self::Jump(_) | Self::Try { .. } | Self::Unreachable => None,
        }
    }

    /// Visits the operand and the arguments of the edges. Naming an instruction in a `Try` is not a use.
    #[inline]
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        self.operand().into_iter().for_each(&mut visit);
        self.edges().for_each(|edge| edge.args.iter().for_each(|&arg| visit(arg)));
    }

    #[inline]
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        if let Self::Branch { condition: value, .. }
        | Self::Switch { value, .. }
        | Self::Throw(value)
        | Self::Return(Some(value)) = self
        {
            *value = map(*value);
        }
        self.edges_mut().for_each(|edge| edge.args.iter_mut().for_each(|arg| *arg = map(*arg)));
    }
}
