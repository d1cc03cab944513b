//! The operations for each instruction.

use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;

use cezve_classfile::{Constant, Instruction, Invoke, Label, PoolIndex, kind_of, parameters, result};
use cezve_layout::Kind;

use super::opcodes::*;
use super::{Place, Translator};
use crate::code::{CallSite, Opcode, Register};

impl<'a> Translator<'a> {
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
    pub(super) fn instruction(&mut self, instruction: &'a Instruction) -> bool {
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
