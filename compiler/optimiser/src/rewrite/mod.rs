//! The main pass. It copies a function in reverse postorder, and simplifies each instruction with all that the code
//! before it proves. Inlining copies the callee in the same way, so that what one call's arguments decide is never
//! copied, and a call that becomes direct is inlined in turn.
//!
//! A check gives no value. What relies on it is safe because it stays behind the check.

mod algebra;
mod calls;
mod flow;
mod induction;
mod inlining;
mod knowledge;
mod memory;
mod objects;
mod ranges;
mod walk;

use cezve_ir::{Block, Function, MethodId, Op, Origin, Terminator, Ty, Value, Values, WholeProgram};
use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::FxHashMap;

use self::flow::{Exit, Scopes};
use self::induction::Induction;
pub use self::inlining::Appetite;
use self::knowledge::Knowledge;
use self::memory::Memory;
use crate::body::{Body, Draft, inst_size};
use crate::fact::{Fact, Null, Type};
use crate::heap::{Heap, Place};
use crate::world::World;

/// A base case is inlined in place of the method itself.
pub fn rewrite(body: &Body, world: &World, appetite: Appetite, base_case: Option<&Body>) -> Draft {
    if body.is_irreducible {
        return Draft { is_unsettled: false, ..body.draft.clone() };
    }
    let source = &body.draft.function;
    let mut out = Function::new(source.method, source.result);
    out.origins[Origin::START] = source.origins[Origin::START];
    out.values.reserve(source.values.len() * 2);
    out.blocks.reserve(source.blocks.len() * 2);
    let parameters = &source[source.entry].parameters;
    let args: Values = parameters.iter().map(|&parameter| out.add_parameter(out.entry, source[parameter].ty)).collect();
    let mut rewriter = Rewriter {
        world,
        program: world.program,
        appetite,
        base_case,
        block: out.entry,
        origin: Origin::START,
        frequency: 1.0,
        scopes: Scopes::new(out.entry),
        knowledge: Knowledge::default(),
        memory: Memory::default(),
        induction: Induction::default(),
        numbered: FxHashMap::with_capacity_and_hasher(source.values.len(), Default::default()),
        constants: Vec::new(),
        catcher: None,
        inlining: vec![source.method],
        size: body.size,
        is_unsettled: false,
        out,
    };
    rewriter.assume_declared_parameters(source.method, &args);
    let returns = rewriter.copy(body, &args, None);
    rewriter.finish(returns, body)
}

/// Control does not get past this point.
struct Diverges;

type Flow<T> = Result<T, Diverges>;

/// Stands for the value of an instruction that has none.
fn void() -> Value {
    Value::reserved_value()
}

/// Instructions with the same key give the same value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    ty: Ty,
    args: [Value; 3],
}

impl Key {
    fn new(op: Op, ty: Ty, args: &[Value]) -> Key {
        Key { op, ty, args: std::array::from_fn(|index| args.get(index).copied().unwrap_or(void())) }
    }
}

struct Rewriter<'a> {
    world: &'a World<'a>,
    program: &'a dyn WholeProgram,
    appetite: Appetite,
    base_case: Option<&'a Body>,
    out: Function,
    /// Where instructions go. It has no terminator yet, and so dominates no other block.
    block: Block,
    origin: Origin,
    /// Of the current block, for one run of the function.
    frequency: f32,
    scopes: Scopes,
    knowledge: Knowledge,
    memory: Memory,
    induction: Induction,
    /// The latest value for each key, and the block from which on it is available.
    numbered: FxHashMap<Key, (Value, Block)>,
    /// These go to the top of the entry block.
    constants: Vec<Value>,
    /// Inside a `try`: the ways to its handler, each with the exception.
    catcher: Option<Vec<Exit>>,
    /// The methods being copied, the outermost first.
    inlining: Vec<MethodId>,
    /// The function's size with what has been inlined so far.
    size: u32,
    is_unsettled: bool,
}

impl Rewriter<'_> {
    /// Adds an instruction, or whatever simpler thing does the same.
    fn emit(&mut self, op: Op, ty: Ty, args: &[Value]) -> Flow<Value> {
        match op {
            Op::Const(_) | Op::Object(_) => Ok(self.constant(op, ty)),
            Op::CheckIndex => self.check_index(args[0], args[1]),
            Op::CheckDivisor => self.check_divisor(args[0]),
            Op::CheckNull => self.check_null(args[0]),
            Op::CheckCast(class) => self.check_cast(args[0], class),
            Op::CheckStore => Ok(self.check_store(args[0], args[1])),
            Op::Initialise(class) => Ok(self.initialise(class)),
            Op::New(class) | Op::NewArray(class) => Ok(self.allocate(op, class, args)),
            Op::KeepAlive if self.out[args[0]].op.is_constant() => Ok(void()),
            Op::Call(method) => self.call(method, args),
            Op::CallVirtual(method) => self.call_virtual(method, args),
            _ if op.is_pure() => Ok(self.pure(op, ty, args)),
            _ => Ok(match Place::accessed(op, args) {
                Some((place, None)) => self.load(place, op, ty, args),
                Some((place, Some(value))) => self.store(place, value, op, args),
                None => self.opaque(op, ty, args),
            }),
        }
    }

    /// Adds an instruction as it is.
    fn append(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let value = self.out.add_value(op, ty, args, self.origin);
        self.out[self.block].insts.push(value);
        if self.catcher.is_some() && self.world.can_throw(op) {
            self.catch(value);
        }
        value
    }

    /// Adds an instruction of which only the effects are known.
    fn opaque(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        args.iter().for_each(|&arg| self.memory.leak(arg));
        let value = self.append(op, ty, args);
        let writes = match op {
            Op::PutRaw(_, cezve_ir::Order::Plain) if self.element_of(args[0]).is_some() => Heap::ARRAYS,
            _ => self.world.writes(op),
        };
        self.memory.clobber(self.block, writes);
        match op {
            Op::GetRaw(kind, _) => self.define(value, Fact::declared(kind, None, self.program)),
            Op::CurrentThread => self.define(value, Fact::Type(Type::PRESENT)),
            _ => {}
        }
        value
    }

    fn pure(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        if let Some(simpler) = self.simplify(op, ty, args) {
            return simpler;
        }
        let key = Key::new(op, ty, args);
        if let Some(known) = self.available(key) {
            return self.settled(known);
        }
        let fact = self.fact_of_pure(op, ty, args);
        if let Some(constant) = self.only_value(fact, ty) {
            return constant;
        }
        if op == Op::Select {
            args.iter().for_each(|&arg| self.memory.leak(arg));
        }
        let value = self.append(op, ty, args);
        self.define(value, fact);
        self.note_step(value);
        self.numbered.insert(key, (value, self.block));
        value
    }

    /// For an instruction that does nothing when it is repeated.
    fn once(&mut self, op: Op, args: &[Value]) -> Value {
        let key = Key::new(op, Ty::Void, args);
        if self.available(key).is_none() {
            let value = self.append(op, Ty::Void, args);
            self.memory.clobber(self.block, self.world.writes(op));
            self.numbered.insert(key, (value, self.block));
        }
        void()
    }

    /// For a check that cannot pass.
    fn fail(&mut self, check: Op, args: &[Value]) -> Flow<Value> {
        self.append(check, Ty::Void, args);
        Err(Diverges)
    }

    fn available(&self, key: Key) -> Option<Value> {
        self.numbered.get(&key).filter(|(_, block)| self.scopes.is_visible(*block)).map(|&(value, _)| value)
    }

    fn constant(&mut self, op: Op, ty: Ty) -> Value {
        let key = Key::new(op, ty, &[]);
        self.available(key).unwrap_or_else(|| {
            let value = self.out.add_value(op, ty, &[], Origin::START);
            self.define(value, self.fact_of_pure(op, ty, &[]));
            self.constants.push(value);
            self.numbered.insert(key, (value, self.out.entry));
            value
        })
    }

    fn number(&mut self, ty: Ty, bits: i64) -> Value {
        self.constant(Op::Const(bits), ty)
    }

    fn truth(&mut self, holds: bool) -> Value {
        self.number(Ty::Int, holds.into())
    }

    fn only_value(&mut self, fact: Fact, ty: Ty) -> Option<Value> {
        match fact {
            Fact::Range(range) => Some(self.number(ty, range.single()?)),
            Fact::Type(of) if of.null == Null::Always => Some(self.number(ty, 0)),
            _ => None,
        }
    }

    /// A constant, if the value is known here.
    fn settled(&mut self, value: Value) -> Value {
        if self.out[value].op.is_constant() {
            return value;
        }
        self.only_value(self.fact(value), self.out[value].ty).unwrap_or(value)
    }

    fn terminate(&mut self, terminator: Terminator) {
        self.out[self.block].terminator = terminator;
    }

    /// Counts code that the function did not have.
    fn grow(&mut self, op: Op, arguments: usize) {
        self.size += inst_size(op, arguments);
    }

    fn finish(mut self, returns: Vec<Exit>, body: &Body) -> Draft {
        let result = if self.out.result == Ty::Void { Fact::Unknown } else { self.joined_fact(&returns, 0) };
        for exit in returns {
            self.out[exit.block].terminator = Terminator::Return(exit.args.first().copied());
        }
        let carried = self.carried_by_loops();
        let is_unsettled = self.is_unsettled || carried.len() > body.draft.carried.len();
        let entry = self.out.entry;
        self.out[entry].insts.splice(..0, self.constants);
        Draft { function: self.out, carried, result, is_unsettled }
    }
}
