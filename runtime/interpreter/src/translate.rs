//! From stack bytecode to register operations.
//!
//! Each local has a register, and so has each place on the stack. Loading a local emits nothing: the place only notes
//! where its value is, until a branch, a call or a store to that local needs it in its own register.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicU64};

use cezve_classfile::{Arithmetic, Body, Condition, Constant, Instruction, Invoke, Label, PoolIndex};
use cezve_classfile::{kind_of, parameters, result};
use cezve_layout::Kind;
use cezve_linker::{ErrorKind, Linked, Method};

use crate::code::{CallSite, Code, Handler, Op, Opcode, Pc, Register, Switch};

/// A `dup` form moves places through the registers just above the stack.
const SPARE_REGISTERS: u16 = 6;

#[derive(Clone, Copy)]
struct Place {
    register: Register,
    /// It counts as two slots for `pop2` and `dup2`.
    is_wide: bool,
}

struct Translator<'a> {
    method: &'a Method,
    body: &'a Body,
    locals: Vec<Register>,
    stack: Vec<Place>,
    /// For each branch target that has been reached, which places of its stack are wide.
    shapes: Vec<Option<Vec<bool>>>,
    /// The method asks for a collection, and so could notice a dead object that a register still refers to.
    is_forgetful: bool,
    at: Label,
    /// Operations from here on run one after another, so the last of them may still be changed.
    block_start: usize,
    ops: Vec<Op>,
    positions: Vec<u32>,
    calls: Vec<CallSite>,
    switches: Vec<&'a cezve_classfile::Switch>,
}

pub(crate) fn translate(method: &Method) -> Linked<Code> {
    let body = &*method.passing_body()?;
    let registers =
        u16::try_from(usize::from(body.max_locals) + usize::from(body.max_stack) + usize::from(SPARE_REGISTERS));
    let registers =
        registers.map_err(|_| ErrorKind::Verify.with(format_args!("the frame of {method} is too large")))?;
    let mut shapes = vec![None; body.instructions.len() + 1];
    shapes[0] = Some(Vec::new());
    for handler in &body.handlers {
        shapes[handler.target.0 as usize] = Some(vec![false]);
    }
    let calls_gc = |instruction: &Instruction| match instruction {
        Instruction::Invoke(_, index) => method.pool.constants.member(*index).is_ok_and(|callee| callee.name == "gc"),
        _ => false,
    };
    let mut translator = Translator {
        method,
        body,
        locals: local_registers(method, body.max_locals),
        stack: Vec::new(),
        shapes,
        is_forgetful: body.instructions.iter().any(calls_gc),
        at: Label(0),
        block_start: 0,
        ops: Vec::new(),
        positions: Vec::new(),
        calls: Vec::new(),
        switches: Vec::new(),
    };
    let starts = translator.run();
    Ok(translator.finish(&starts, registers))
}

/// Numbers the locals so that the arguments come first, one register each.
fn local_registers(method: &Method, max_locals: u16) -> Vec<Register> {
    let is_argument = method.parameter_kinds().flat_map(|kind| (0..kind.slots()).map(|half| half == 0));
    let (mut next_argument, mut next_other) = (0, method.parameter_kinds().count() as u16);
    let number = |is_argument| {
        let next = if is_argument { &mut next_argument } else { &mut next_other };
        *next += 1;
        Register(*next - 1)
    };
    is_argument.chain(std::iter::repeat(false)).take(max_locals.into()).map(number).collect()
}

impl<'a> Translator<'a> {
    /// Translates the reachable code, and gives the first operation of each instruction.
    fn run(&mut self) -> Vec<Pc> {
        let instructions = &self.body.instructions;
        let mut is_boundary = vec![false; instructions.len() + 1];
        let bounds = self.body.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.target]);
        for label in instructions.iter().flat_map(Instruction::labels).chain(bounds) {
            is_boundary[label.0 as usize] = true;
        }
        // Code that only a later branch reaches is skipped for want of its stack's shape, and takes another pass.
        loop {
            let (mut starts, mut skipped, mut falls_through) = (Vec::new(), Vec::new(), false);
            for (at, instruction) in instructions.iter().enumerate() {
                if falls_through && is_boundary[at] {
                    self.settle(0);
                } else if !falls_through && let Some(shape) = self.shapes[at].clone() {
                    self.stack.clear();
                    shape.into_iter().for_each(|is_wide| _ = self.push_place(is_wide));
                    falls_through = true;
                }
                if is_boundary[at] {
                    self.block_start = self.ops.len();
                }
                starts.push(Pc(self.ops.len() as u32));
                self.at = Label(at as u32);
                if falls_through {
                    falls_through = self.instruction(instruction);
                } else {
                    skipped.push(at);
                }
            }
            starts.push(Pc(self.ops.len() as u32));
            if skipped.iter().all(|at| self.shapes[*at].is_none()) {
                return starts;
            }
            (self.ops, self.positions, self.calls, self.switches, self.block_start) = Default::default();
        }
    }

    fn finish(self, starts: &[Pc], registers: u16) -> Code {
        let pc = |label: Label| starts[label.0 as usize];
        let caught = self.own_register(0);
        let mut ops = self.ops;
        for op in
            ops.iter_mut().filter(|op| (Opcode::Jump as u16..=Opcode::IfNotNull as u16).contains(&(op.opcode as u16)))
        {
            *op.extra.get_mut() = pc(Label(*op.extra.get_mut() as u32)).0.into();
        }
        let switch = |switch: &&cezve_classfile::Switch| Switch {
            cases: switch.cases.iter().map(|(key, target)| (*key, pc(*target))).collect(),
            default: pc(switch.default),
        };
        let handler = |handler: &cezve_classfile::Handler| Handler {
            covers: pc(handler.start)..pc(handler.end),
            target: pc(handler.target),
            class: handler.class,
        };
        Code {
            ops: ops.into(),
            positions: self.positions.into(),
            calls: self.calls.into(),
            switches: self.switches.iter().map(switch).collect(),
            handlers: self.body.handlers.iter().map(handler).collect(),
            registers,
            caught,
            machine: Default::default(),
        }
    }

    fn position(&self) -> u32 {
        let position = self.body.positions[self.at.0 as usize];
        u32::from(position.line) << 16 | u32::from(position.bci)
    }

    fn emit(&mut self, opcode: Opcode, [a, b, c]: [Register; 3], extra: u64) {
        self.ops.push(Op { opcode, a, b, c, extra: AtomicU64::new(extra) });
        self.positions.push(self.position());
    }

    fn own_register(&self, depth: usize) -> Register {
        Register(self.body.max_locals + depth as u16)
    }

    fn push_place(&mut self, is_wide: bool) -> Register {
        let register = self.own_register(self.stack.len());
        self.stack.push(Place { register, is_wide });
        register
    }

    fn pop(&mut self) -> Register {
        self.stack.pop().expect("the code is verified").register
    }

    /// Emits an operation whose result goes on the stack.
    fn produce(&mut self, kind: Kind, opcode: Opcode, b: Register, c: Register, extra: u64) {
        let a = self.push_place(kind.slots() == 2);
        self.emit(opcode, [a, b, c], extra);
    }

    fn constant(&mut self, kind: Kind, bits: u64) {
        self.produce(kind, Opcode::Const, Register(0), Register(0), bits);
    }

    fn unary(&mut self, kind: Kind, opcode: Opcode, c: Register, extra: u64) {
        let operand = self.pop();
        self.produce(kind, opcode, operand, c, extra);
    }

    fn binary(&mut self, kind: Kind, opcode: Opcode, extra: u64) {
        let second = self.pop();
        self.unary(kind, opcode, second, extra);
    }

    fn settle_place(&mut self, depth: usize) {
        let (own, current) = (self.own_register(depth), self.stack[depth].register);
        if own != current {
            self.emit(Opcode::Move, [own, current, Register(0)], 0);
            self.stack[depth].register = own;
        }
    }

    /// Puts the places from this depth up into their own registers, and gives the first of those.
    fn settle(&mut self, depth: usize) -> Register {
        (depth..self.stack.len()).for_each(|depth| self.settle_place(depth));
        self.own_register(depth)
    }

    /// Pops operands that must lie side by side.
    fn pop_row(&mut self, count: usize) -> Register {
        let depth = self.stack.len() - count;
        let first = self.settle(depth);
        self.stack.truncate(depth);
        first
    }

    /// The register of a local that is about to change.
    fn overwrite(&mut self, local: u16) -> Register {
        let register = self.locals[usize::from(local)];
        for depth in 0..self.stack.len() {
            if self.stack[depth].register == register {
                self.settle_place(depth);
            }
        }
        register
    }

    /// The last operation, if it has just produced the value that was popped from `register` and nothing else uses it.
    fn producer_of(&mut self, register: Register) -> Option<&mut Op> {
        let is_own = register == self.own_register(self.stack.len());
        let is_put = |op: &Op| {
            use Opcode::*;
            matches!(op.opcode, StoreByte | Store16 | Store32 | Store64 | StoreReference | PutField | PutStatic)
        };
        self.ops[self.block_start..].last_mut().filter(|op| is_own && op.a == register && !is_put(op))
    }

    fn store(&mut self, local: u16) {
        let (value, target) = (self.pop(), self.overwrite(local));
        match self.producer_of(value) {
            Some(op) => op.a = target,
            None => self.emit(Opcode::Move, [target, value, Register(0)], 0),
        }
        // A statement that sets a variable to null means to let an object go.
        if self.stack.is_empty() && self.body.instructions[..self.at.0 as usize].last() == Some(&Instruction::Null) {
            self.forget_from(self.own_register(0));
        }
    }

    /// Clears the registers above the stack, since the collector takes any word for a reference.
    fn forget_from(&mut self, first: Register) {
        for dead in first.0..self.own_register(usize::from(self.body.max_stack + SPARE_REGISTERS)).0 {
            self.emit(Opcode::Const, [Register(dead), Register(0), Register(0)], 0);
        }
        self.block_start = self.ops.len();
    }

    /// How many places make up the `slots` slots that lie under the top `above` places.
    fn places(&self, above: usize, slots: u8) -> usize {
        let mut left = i32::from(slots);
        let takes = |place: &&Place| (left > 0, left -= 1 + i32::from(place.is_wide)).0;
        self.stack.iter().rev().skip(above).take_while(takes).count()
    }

    /// Replaces the top `count` places with those at the given positions among them.
    fn shuffle(&mut self, count: usize, order: impl Iterator<Item = usize>) {
        let depth = self.stack.len() - count;
        let spare = self.own_register(self.stack.len() + 2);
        let mut old = self.stack.split_off(depth);
        for (place, spare) in old.iter_mut().zip(spare.0..) {
            self.emit(Opcode::Move, [Register(spare), place.register, Register(0)], 0);
            place.register = Register(spare);
        }
        for Place { register, is_wide } in order.map(|position| old[position]) {
            let own = self.push_place(is_wide);
            self.emit(Opcode::Move, [own, register, Register(0)], 0);
        }
    }

    fn duplicate(&mut self, count: u8, skip: u8) {
        let copied = self.places(0, count);
        let all = copied + self.places(copied, skip);
        if skip == 0 {
            // A copy may share the register of a place below it, which cannot change before the copy is popped.
            self.stack.extend_from_within(self.stack.len() - copied..);
        } else {
            self.shuffle(all, (all - copied..all).chain(0..all));
        }
    }

    fn reach(&mut self, target: Label) {
        self.shapes[target.0 as usize].get_or_insert_with(|| self.stack.iter().map(|place| place.is_wide).collect());
    }

    fn branch(&mut self, opcode: Opcode, b: Register, c: Register, target: Label) {
        self.settle(0);
        self.reach(target);
        self.emit(opcode, [Register(0), b, c], target.0.into());
    }

    fn descriptor(&self, index: PoolIndex) -> &'static str {
        match &self.method.pool.constants[index] {
            Constant::Field(member) | Constant::Method(member) | Constant::InterfaceMethod(member) => {
                &member.descriptor
            }
            Constant::Dynamic(site) | Constant::InvokeDynamic(site) => &site.descriptor,
            Constant::MethodType(descriptor) => descriptor,
            _ => "Ljava/lang/Object;",
        }
    }

    fn kind_at(&self, index: PoolIndex) -> Kind {
        kind_of(self.descriptor(index)).unwrap_or(Kind::Reference)
    }

    /// `more` counts the operands that the descriptor does not show.
    fn call(&mut self, opcode: Opcode, index: PoolIndex, more: usize, extra: u64) {
        let descriptor = self.descriptor(index);
        let count = parameters(descriptor).count() + more;
        let (first, count) = (self.pop_row(count), Register(count as u16));
        if self.is_forgetful {
            self.forget_from(Register(first.0 + count.0));
        }
        match kind_of(result(descriptor)) {
            Some(kind) => self.produce(kind, opcode, first, count, extra),
            None => self.emit(opcode, [first, first, count], extra),
        }
    }

    /// Returns whether the next instruction can follow this one.
    fn instruction(&mut self, instruction: &'a Instruction) -> bool {
        use Opcode::*;
        let none = Register(0);
        let pooled = |index: &PoolIndex| Register(index.0);
        match instruction {
            Instruction::Nop => {}
            Instruction::Null => self.constant(Kind::Reference, 0),
            Instruction::Int(value) => self.constant(Kind::Int, *value as u64),
            Instruction::Long(value) => self.constant(Kind::Long, *value as u64),
            Instruction::Float(value) => self.constant(Kind::Float, value.to_bits().into()),
            Instruction::Double(value) => self.constant(Kind::Double, value.to_bits()),
            Instruction::Constant(index) => self.produce(self.kind_at(*index), Constant, none, pooled(index), 0),
            Instruction::Load(kind, local) => {
                self.stack.push(Place { register: self.locals[usize::from(*local)], is_wide: kind.slots() == 2 });
            }
            Instruction::Store(_, local) => self.store(*local),
            Instruction::Increment(local, amount) => {
                let register = self.overwrite(*local);
                self.emit(AddConst, [register, register, none], *amount as u64);
            }
            Instruction::ArrayLoad(kind) => self.binary(*kind, load_opcode(*kind), 0),
            Instruction::ArrayStore(kind) => {
                let (value, index, array) = (self.pop(), self.pop(), self.pop());
                self.emit(store_opcode(*kind), [value, array, index], 0);
            }
            Instruction::ArrayLength => self.unary(Kind::Int, ArrayLength, none, 0),
            Instruction::Pop(slots) => self.stack.truncate(self.stack.len() - self.places(0, *slots)),
            Instruction::Dup { count, skip } => self.duplicate(*count, *skip),
            Instruction::Swap => self.shuffle(2, [1, 0].into_iter()),
            Instruction::Arithmetic(kind, operation) => self.binary(*kind, arithmetic_opcode(*kind, *operation), 0),
            Instruction::Negate(kind) => {
                self.unary(*kind, by_kind(*kind, [NegInt, NegLong, NegFloat, NegDouble]), none, 0)
            }
            Instruction::Convert { from, to } => self.unary(*to, conversion_opcode(*from, *to), none, 0),
            Instruction::Compare { kind, unordered } => {
                self.binary(
                    Kind::Int,
                    by_kind(*kind, [CompareLong, CompareLong, CompareFloat, CompareDouble]),
                    *unordered as u64,
                );
            }
            Instruction::If(kind, condition, target) => {
                let operand = self.pop();
                let on_int = [IfZero, IfNotZero, IfNegative, IfNotNegative, IfPositive, IfNotPositive];
                self.branch(by_condition(*kind, *condition, on_int, [IfNull, IfNotNull]), operand, none, *target);
            }
            Instruction::IfCompare(kind, condition, target) => {
                let (second, first) = (self.pop(), self.pop());
                let opcode = by_condition(*kind, *condition, [IfEq, IfNe, IfLt, IfGe, IfGt, IfLe], [IfSame, IfNotSame]);
                self.branch(opcode, first, second, *target);
            }
            Instruction::Goto(target) => self.branch(Jump, none, none, *target),
            Instruction::Switch(switch) => {
                let key = self.pop();
                self.settle(0);
                instruction.labels().for_each(|target| self.reach(target));
                self.emit(Switch, [none, key, none], self.switches.len() as u64);
                self.switches.push(switch);
            }
            Instruction::Return(kind) => {
                if let Some(narrow) = self.method.result_kind().filter(|kind| *kind < Kind::Int) {
                    self.unary(Kind::Int, conversion_opcode(Kind::Int, narrow), none, 0);
                }
                let value = if kind.is_some() {
                    self.pop()
                } else {
                    self.constant(Kind::Int, 0);
                    self.pop()
                };
                self.emit(Return, [none, value, none], 0);
            }
            Instruction::GetStatic(index) => self.produce(self.kind_at(*index), GetStatic, none, pooled(index), 0),
            Instruction::GetField(index) => self.unary(self.kind_at(*index), GetField, pooled(index), 0),
            Instruction::PutStatic(index) => {
                let value = self.pop();
                self.emit(PutStatic, [value, none, pooled(index)], 0);
            }
            Instruction::PutField(index) => {
                let (value, object) = (self.pop(), self.pop());
                self.emit(PutField, [value, object, pooled(index)], 0);
            }
            Instruction::Invoke(invoke, index) => {
                let has_receiver =
                    !matches!(invoke, cezve_classfile::Invoke::Static | cezve_classfile::Invoke::Dynamic);
                self.call(Invoke, *index, has_receiver.into(), self.calls.len() as u64);
                self.add_call_site(*invoke, *index);
            }
            Instruction::InvokeAddress(index) => self.call(InvokeAddress, *index, 1, 0),
            Instruction::New(index) => self.produce(Kind::Reference, New, none, pooled(index), 0),
            Instruction::NewPrimitiveArray(kind) => self.unary(Kind::Reference, NewPrimitiveArray, none, *kind as u64),
            Instruction::NewReferenceArray(index) => self.unary(Kind::Reference, NewReferenceArray, pooled(index), 0),
            Instruction::NewMultiArray(index, dimensions) => {
                let first = self.pop_row(usize::from(*dimensions));
                self.produce(Kind::Reference, NewMultiArray, first, pooled(index), u64::from(*dimensions));
            }
            Instruction::CheckCast(index) => {
                let object = self.stack.last().expect("the code is verified").register;
                self.emit(CheckCast, [none, object, pooled(index)], 0);
            }
            Instruction::InstanceOf(index) => self.unary(Kind::Int, InstanceOf, pooled(index), 0),
            Instruction::Throw | Instruction::MonitorEnter | Instruction::MonitorExit => {
                let opcode = match instruction {
                    Instruction::Throw => Throw,
                    Instruction::MonitorEnter => MonitorEnter,
                    _ => MonitorExit,
                };
                let object = self.pop();
                self.emit(opcode, [none, object, none], 0);
            }
        }
        instruction.falls_through()
    }

    fn add_call_site(&mut self, invoke: Invoke, index: PoolIndex) {
        let (at, position) = (self.at, self.position());
        self.calls.push(CallSite { invoke, index, at, position, call: OnceLock::new(), last: AtomicPtr::default() });
    }
}

/// Picks among the opcodes for int, long, float and double.
fn by_kind(kind: Kind, opcodes: [Opcode; 4]) -> Opcode {
    opcodes[kind.widened() as usize - Kind::Int as usize]
}

fn by_condition(kind: Kind, condition: Condition, on_int: [Opcode; 6], on_reference: [Opcode; 2]) -> Opcode {
    if kind == Kind::Reference { on_reference[condition as usize] } else { on_int[condition as usize] }
}

fn arithmetic_opcode(kind: Kind, operation: Arithmetic) -> Opcode {
    use Opcode::*;
    let shift = |int, long| if kind == Kind::Long { long } else { int };
    match operation {
        Arithmetic::Add => by_kind(kind, [AddInt, AddLong, AddFloat, AddDouble]),
        Arithmetic::Sub => by_kind(kind, [SubInt, SubLong, SubFloat, SubDouble]),
        Arithmetic::Mul => by_kind(kind, [MulInt, MulLong, MulFloat, MulDouble]),
        Arithmetic::Div => by_kind(kind, [DivInt, DivLong, DivFloat, DivDouble]),
        Arithmetic::Rem => by_kind(kind, [RemInt, RemLong, RemFloat, RemDouble]),
        Arithmetic::Shl => shift(ShlInt, ShlLong),
        Arithmetic::Shr => shift(ShrInt, ShrLong),
        Arithmetic::Ushr => shift(UshrInt, UshrLong),
        Arithmetic::And => And,
        Arithmetic::Or => Or,
        Arithmetic::Xor => Xor,
    }
}

fn conversion_opcode(from: Kind, to: Kind) -> Opcode {
    use Opcode::*;
    match to {
        Kind::Boolean => IntToBoolean,
        Kind::Byte => IntToByte,
        Kind::Char => IntToChar,
        Kind::Short => IntToShort,
        // Only the low half of an int's register counts.
        Kind::Int | Kind::Reference => by_kind(from, [Move, Move, FloatToInt, DoubleToInt]),
        Kind::Long => by_kind(from, [IntToLong, Move, FloatToLong, DoubleToLong]),
        Kind::Float => by_kind(from, [IntToFloat, LongToFloat, Move, DoubleToFloat]),
        Kind::Double => by_kind(from, [IntToDouble, LongToDouble, FloatToDouble, Move]),
    }
}

fn load_opcode(kind: Kind) -> Opcode {
    match kind {
        Kind::Boolean | Kind::Byte => Opcode::LoadByte,
        Kind::Char => Opcode::LoadChar,
        Kind::Short => Opcode::LoadShort,
        Kind::Int | Kind::Float => Opcode::Load32,
        Kind::Long | Kind::Double | Kind::Reference => Opcode::Load64,
    }
}

fn store_opcode(kind: Kind) -> Opcode {
    match kind {
        Kind::Boolean | Kind::Byte => Opcode::StoreByte,
        Kind::Char | Kind::Short => Opcode::Store16,
        Kind::Int | Kind::Float => Opcode::Store32,
        Kind::Long | Kind::Double => Opcode::Store64,
        Kind::Reference => Opcode::StoreReference,
    }
}
