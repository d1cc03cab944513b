//! The walk over a function, and the building blocks that the rules share.

use std::mem::{offset_of, take};

use cezve_ir::{
    Binary, Block, Builder, Cfg, Condition, Edge, Function, Kind, Op, Order, Origin, Replacements, Symbol, Terminator,
    Ty, Unary, Value, WholeProgram,
};
use cezve_layout::{ContextHead, Helper};
use cranelift_entity::SecondaryMap;

use crate::Placement;
use crate::exceptions::Exits;

/// What to prefer where a call into the runtime is shorter, and code in line is faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Size,
    /// Speed for allocation, and for whatever is in a loop.
    Balance,
    Speed,
}

pub fn lower(function: &mut Function, placement: &dyn Placement, goal: Goal) {
    let cfg = Cfg::new(function);
    let mut uses = SecondaryMap::<Value, u32>::with_capacity(function.values.len());
    cfg.order.iter().for_each(|&block| function.for_each_use(block, |value| uses[value] += 1));

    let entry = function.entry;
    let mut lowerer = Lowerer {
        code: Builder::new(function, entry, Origin::START),
        placement,
        program: placement.program(),
        goal,
        uses,
        replacements: Replacements::default(),
        exits: Exits::default(),
        fresh: None,
        loop_end: 0,
        is_in_loop: false,
    };
    let mut fresh_after = SecondaryMap::<Block, Option<Value>>::new();
    for &block in &cfg.order {
        let inherited = cfg.predecessors(block).iter().map(|&from| fresh_after[from]);
        lowerer.fresh = inherited.reduce(|a, b| a.filter(|_| a == b)).flatten();
        lowerer.block(block, &cfg);
        fresh_after[block] = lowerer.fresh;
    }
    let replacements = lowerer.replacements;
    replacements.apply(function);
}

pub(crate) struct Lowerer<'a> {
    pub code: Builder<'a>,
    pub placement: &'a dyn Placement,
    pub program: &'a dyn WholeProgram,
    pub exits: Exits,
    /// The object that was allocated last, if there has been no safepoint since. Stores into it need no barrier.
    pub fresh: Option<Value>,
    goal: Goal,
    uses: SecondaryMap<Value, u32>,
    replacements: Replacements,
    /// One past the position of the last latch of the loops that have begun.
    loop_end: u32,
    is_in_loop: bool,
}

impl Lowerer<'_> {
    fn block(&mut self, block: Block, cfg: &Cfg) {
        let data = &mut self.code.function[block];
        let (insts, terminator, counted) = (take(&mut data.insts), take(&mut data.terminator), data.counted);
        self.code.block = block;
        if let Some(&latch) = cfg.latches(block).last() {
            self.loop_end = self.loop_end.max(cfg.position(latch) + 1);
            if !counted {
                let located = insts.iter().map(|&inst| self.code.function[inst].origin).find(|&at| at != Origin::START);
                self.code.origin = located.unwrap_or(Origin::START);
                self.poll();
            }
        }
        self.is_in_loop = cfg.position(block) < self.loop_end;

        let fused = terminator.operand().filter(|&condition| {
            let is_test = matches!(self.code.function[condition].op, Op::InstanceOf(_));
            let is_branch = matches!(terminator, Terminator::Branch { .. });
            is_test && is_branch && self.uses[condition] == 1 && insts.contains(&condition)
        });
        for inst in insts.into_iter().filter(|&inst| Some(inst) != fused) {
            self.code.origin = self.code.function[inst].origin;
            self.exits.catch = match &terminator {
                Terminator::Try { inst: tried, catch, .. } if *tried == inst => Some(catch.clone()),
                _ => None,
            };
            if let Some(new) = self.inst(inst, block) {
                self.replacements.insert(inst, new);
            }
        }
        self.exits.catch = None;

        match terminator {
            Terminator::Try { normal, .. } => self.code.terminate(Terminator::Jump(normal)),
            Terminator::Branch { condition, then, otherwise } if fused.is_some() => {
                self.branch_on_instance_of(condition, then, otherwise);
            }
            other => self.code.terminate(other),
        }
    }

    /// Gives the value that stands for the instruction's, unless it keeps its own or has none.
    fn inst(&mut self, value: Value, block: Block) -> Option<Value> {
        let inst = self.code.function[value].clone();
        let (args, ty) = (&inst.args[..], inst.ty);
        match inst.op {
            Op::Caught => {
                self.fresh = None;
                return Some(self.code.function.add_parameter(block, Ty::Ref));
            }
            Op::Binary(Binary::Rem) if ty.is_float() => {
                let helper = if ty == Ty::Float { Helper::FloatRemainder } else { Helper::DoubleRemainder };
                return Some(self.code.inst(Op::Invoke(Symbol::Helper(helper)), ty, args));
            }
            Op::Compare3(unordered) => return Some(self.compare3(args[0], args[1], unordered)),

            Op::CheckNull => self.check_null(args[0]),
            Op::CheckIndex => self.check_index(args[0], args[1]),
            Op::CheckDivisor => self.check_divisor(args[0]),
            Op::CheckCast(class) => self.check_cast(args[0], class),
            Op::CheckStore => self.check_store(args[0], args[1]),
            Op::InstanceOf(class) => return Some(self.instance_of(args[0], class)),
            Op::IsExactly(class) => return Some(self.is_exactly(args[0], class)),
            Op::IsLate => return Some(self.is_late(args[0])),
            Op::GetClass => return Some(self.class_of(args[0])),

            Op::Initialise(class) => self.initialise(class),
            Op::IsInitialised(class) => return Some(self.test_initialised(Condition::Eq, class)),
            Op::New(class) => return Some(self.new_object(value, class)),
            Op::NewArray(class) => return Some(self.new_array(value, class, args[0])),

            Op::PutField(_) | Op::PutElement(_) => self.put(value),
            Op::GetRaw(kind, order) => return Some(self.code.inst(Op::Load(kind, order, 0), ty, args)),
            Op::PutRaw(kind, order) => self.put_raw(kind, order, args),
            Op::UpdateRaw(kind, update) => return Some(self.update_raw(kind, update, args)),
            Op::CurrentThread => return Some(self.context_word(Kind::Reference, offset_of!(ContextHead, thread))),

            Op::Count => _ = self.code.effect(Op::Invoke(Symbol::Helper(Helper::Count)), args),
            Op::MonitorEnter => _ = self.helper(Helper::MonitorEnter, ty, args),
            Op::MonitorExit => _ = self.helper(Helper::MonitorExit, ty, args),
            Op::Call(method) => return Some(self.call(method, ty, args)),
            Op::CallVirtual(method) => return Some(self.call_virtual(method, ty, args)),
            Op::CallNative(native) => return Some(self.invoke(Op::Invoke(Symbol::Native(native)), ty, args)),
            Op::CallAddress => return Some(self.invoke(Op::InvokeIndirect, ty, args)),

            _ => self.keep(value),
        }
        None
    }

    fn compare3(&mut self, a: Value, b: Value, unordered: i8) -> Value {
        let sign = if unordered < 0 { -1 } else { 1 };
        let (zero, usual, other) = (self.code.int(0), self.code.int(sign), self.code.int(-sign));
        let is_equal = self.code.compare(Condition::Eq, a, b);
        let is_other = self.code.compare(if sign < 0 { Condition::Gt } else { Condition::Lt }, a, b);
        let result = self.code.inst(Op::Select, Ty::Int, &[is_equal, zero, usual]);
        self.code.inst(Op::Select, Ty::Int, &[is_other, other, result])
    }

    pub fn keep(&mut self, inst: Value) {
        self.code.function[self.code.block].insts.push(inst);
    }

    /// What is worth its size in the current block.
    pub fn goal(&self) -> Goal {
        match self.goal {
            _ if self.code.function[self.code.block].cold => Goal::Size,
            Goal::Balance if self.is_in_loop => Goal::Speed,
            goal => goal,
        }
    }

    /// A block that runs about as often as the current one.
    pub fn new_block(&mut self) -> Block {
        let block = self.code.function.add_block();
        self.code.function[block].cold = self.code.function[self.code.block].cold;
        block
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.code.function.add_block();
        self.code.function[block].cold = true;
        block
    }

    /// Takes the edge if the condition holds, and otherwise goes on in a new block.
    pub fn leave_if(&mut self, condition: Value, then: Edge) {
        let next = self.new_block();
        self.code.terminate(Terminator::Branch { condition, then, otherwise: Edge::to(next) });
        self.code.block = next;
    }

    /// Runs `body` out of line if the condition holds.
    pub fn rarely(&mut self, condition: Value, body: impl FnOnce(&mut Self)) {
        let (slow, next) = (self.cold_block(), self.new_block());
        self.code.branch(condition, slow, next);
        self.code.block = slow;
        body(self);
        self.code.jump(next, &[]);
        self.code.block = next;
    }

    /// Compares a value with a constant of its type.
    pub fn test(&mut self, condition: Condition, value: Value, constant: i64) -> Value {
        let constant = self.code.inst(Op::Const(constant), self.code.function[value].ty, &[]);
        self.code.compare(condition, value, constant)
    }

    /// Combines a value with a constant.
    pub fn apply(&mut self, op: Binary, value: Value, constant: i64) -> Value {
        let ty = if op.is_shift() { Ty::Int } else { self.code.function[value].ty };
        let constant = self.code.inst(Op::Const(constant), ty, &[]);
        self.code.binary(op, value, constant)
    }

    pub fn widen(&mut self, value: Value) -> Value {
        self.code.unary(Unary::ZeroExtend, Ty::Long, value)
    }

    pub fn load(&mut self, kind: Kind, address: &[Value], offset: i32) -> Value {
        self.code.inst(Op::Load(kind, Order::Plain, offset), kind.into(), address)
    }

    pub fn context(&mut self) -> Value {
        self.code.inst(Op::Context, Ty::Long, &[])
    }

    pub fn context_word(&mut self, kind: Kind, offset: usize) -> Value {
        let context = self.context();
        self.load(kind, &[context], offset as i32)
    }

    pub fn address(&mut self, symbol: Symbol) -> Value {
        self.code.inst(Op::Address(symbol), Ty::Long, &[])
    }
}
