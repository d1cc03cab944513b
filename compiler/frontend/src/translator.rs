//! The state of one translation: the abstract frame, and the emitting and folding of operations.

use cezve_classfile::{Body, Label, Position, kind_of, result};
use cezve_core::{Ref, Word};
use cezve_ir::{
    Binary, Block, ClassId, Condition, Edge, Function, Kind, Op, Origin, OriginData, Terminator, Ty, Unary, Value,
};
use cezve_linker::{Class, Method};
use smallvec::SmallVec;

use crate::Resolver;
use crate::exceptions::Landing;
use crate::expand::Expansion;
use crate::flow::Flow;
use crate::graph::Shared;

/// Control does not go on from here: the current block has its terminator.
pub struct Ended;

pub type Step<T = ()> = Result<T, Ended>;

/// The locals, then the operand stack. The upper half of a long or a double is `None`, like a local that is not set.
pub type Frame = Vec<Option<Value>>;

static NO_BODY: Body =
    Body { max_stack: 0, max_locals: 0, instructions: Vec::new(), positions: Vec::new(), handlers: Vec::new() };

pub struct Translator<'a> {
    pub resolver: &'a mut dyn Resolver,
    pub function: &'a mut Function,
    pub shared: &'a mut Shared,
    pub method: &'static Method,
    pub body: &'static Body,
    pub block: Block,
    pub origin: Origin,
    pub at: Label,
    pub frame: Frame,
    pub flow: Flow,
    pub landing: Option<Landing>,
    /// What a synchronized method has locked.
    pub monitor: Option<Value>,
    /// How the method is left, if it is being expanded into a caller.
    pub expansion: Option<Expansion>,
    pub has_written_final: bool,
}

impl<'a> Translator<'a> {
    pub fn new(
        method: &'static Method,
        resolver: &'a mut dyn Resolver,
        (function, shared): (&'a mut Function, &'a mut Shared),
        block: Block,
        origin: Origin,
    ) -> Self {
        Translator {
            resolver,
            function,
            shared,
            method,
            body: &NO_BODY,
            block,
            origin,
            at: Label(0),
            frame: Frame::new(),
            flow: Flow::default(),
            landing: None,
            monitor: None,
            expansion: None,
            has_written_final: false,
        }
    }

    pub fn push(&mut self, value: Value) {
        self.frame.push(Some(value));
        if matches!(self.function[value].ty, Ty::Long | Ty::Double) {
            self.frame.push(None);
        }
    }

    pub fn pop(&mut self, kind: Kind) -> Value {
        let slot = self.frame.len() - usize::from(kind.slots());
        let value = self.frame[slot].expect("the bytecode is verified");
        self.frame.truncate(slot);
        value
    }

    pub fn class_id(&mut self, class: &'static Class) -> ClassId {
        self.resolver.entities().classes.insert(class)
    }

    pub fn constant(&mut self, ty: Ty, bits: i64) -> Value {
        self.intern(Op::Const(bits), ty)
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.constant(Ty::Int, value.into())
    }

    pub fn object(&mut self, object: Ref) -> Value {
        let id = self.resolver.entities().objects.insert(object);
        self.intern(Op::Object(id), Ty::Ref)
    }

    fn intern(&mut self, op: Op, ty: Ty) -> Value {
        *self.shared.constants.entry((op, ty)).or_insert_with(|| self.function.add_value(op, ty, &[], Origin::START))
    }

    /// The constant that a word of Java's calling convention stands for.
    pub fn decode(&mut self, ty: Ty, word: u64) -> Value {
        match ty {
            Ty::Int => self.int(word as i32),
            Ty::Float => self.constant(ty, (word as u32).into()),
            // SAFETY: the resolver gives references as the addresses of objects, and nothing is collected in a build.
            Ty::Ref if word != 0 => self.object(unsafe { Ref::from_word(word) }),
            _ => self.constant(ty, word as i64),
        }
    }

    /// The inverse of [`Self::decode`], for a value that is a constant.
    pub fn encode(&mut self, value: Value) -> Option<u64> {
        self.known_object(value).map(Word::to_word).or(self.function.bits(value).map(|bits| bits as u64))
    }

    pub fn known_object(&mut self, value: Value) -> Option<Ref> {
        self.function.object(value).map(|id| self.resolver.entities().objects[id])
    }

    /// The class of a reference that is known not to be null.
    pub fn exact_class(&mut self, value: Value) -> Option<&'static Class> {
        match self.function[value].op {
            Op::New(class) | Op::NewArray(class) => Some(self.resolver.entities().classes[class]),
            _ => self.known_object(value).map(Class::of_object),
        }
    }

    pub fn is_null(&self, value: Value) -> bool {
        self.function.bits(value) == Some(0)
    }

    /// Whether a reference is not null wherever it is used.
    pub fn is_never_null(&self, value: Value) -> bool {
        self.shared.receiver == Some(value)
            || matches!(self.function[value].op, Op::Object(_) | Op::New(_) | Op::NewArray(_) | Op::Caught)
    }

    /// Only what can appear in a stack trace needs the exact instruction. For the rest, the line will do.
    pub fn update_origin(&mut self, is_exact: bool) {
        let Position { bci, line } = self.body.positions.get(self.at.0 as usize).copied().unwrap_or_default();
        let last = self.function.origins[self.origin];
        if last.line != line || (last.bci != bci && is_exact) {
            self.origin = self.function.origins.push(OriginData { bci, line, ..last });
        }
    }

    /// Appends an instruction whose exception, if it has one, leaves the function.
    pub fn append(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        self.update_origin(op.can_throw());
        let value = self.function.add_value(op, ty, args, self.origin);
        self.function[self.block].insts.push(value);
        value
    }

    /// Appends an instruction, with an edge to the handlers if it can throw.
    pub fn emit(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let landing = if op.can_throw() { self.landing_block() } else { None };
        let inst = self.append(op, ty, args);
        if let Some(landing) = landing {
            let next = self.new_block();
            self.terminate(Terminator::Try { inst, normal: Edge::to(next), catch: Edge::to(landing) });
            self.block = next;
        }
        inst
    }

    pub fn effect(&mut self, op: Op, args: &[Value]) {
        self.emit(op, Ty::Void, args);
    }

    /// Gives the result of an operation on numbers, as a constant if the arguments are.
    pub fn compute(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let typed = |&arg: &Value| Some((self.function[arg].ty, self.function.bits(arg)?));
        let known: Option<SmallVec<[(Ty, i64); 3]>> = args.iter().map(typed).collect();
        match known.and_then(|known| cezve_optimiser::evaluate(op, ty, &known)) {
            Some(bits) => self.constant(ty, bits),
            None => self.append(op, ty, args),
        }
    }

    pub fn unary(&mut self, op: Unary, ty: Ty, a: Value) -> Value {
        self.compute(Op::Unary(op), ty, &[a])
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.compute(Op::Binary(op), self.function[a].ty, &[a, b])
    }

    pub fn compare(&mut self, condition: Condition, a: Value, b: Value) -> Value {
        if self.function[a].ty == Ty::Ref {
            let differ = |a: Value, b: Value| {
                let are_constants = self.function[a].op.is_constant() && self.function[b].op.is_constant();
                are_constants || (self.is_null(a) && self.is_never_null(b))
            };
            if a == b || differ(a, b) || differ(b, a) {
                return self.int(((a == b) == (condition == Condition::Eq)).into());
            }
        }
        self.compute(Op::Compare(condition), Ty::Int, &[a, b])
    }

    /// A block that is as cold as the current one.
    pub fn new_block(&mut self) -> Block {
        let block = self.function.add_block();
        self.function[block].cold = self.function[self.block].cold;
        block
    }

    pub fn terminate(&mut self, terminator: Terminator) -> Ended {
        self.function[self.block].terminator = terminator;
        Ended
    }

    /// Ends the block with a branch to two new ones, moves to the first, and gives the second.
    pub fn fork(&mut self, condition: Value) -> Block {
        let (then, otherwise) = (self.new_block(), self.new_block());
        self.terminate(Terminator::Branch { condition, then: Edge::to(then), otherwise: Edge::to(otherwise) });
        self.block = then;
        otherwise
    }
}

pub fn result_type(descriptor: &str) -> Ty {
    kind_of(result(descriptor)).map_or(Ty::Void, Ty::from)
}
