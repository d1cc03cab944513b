//! Loads, stores and atomic updates.

use cezve_ir::{Kind, Order, Symbol, Ty, Update, Value};
use cezve_lower::{Access, Base, Place};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, StackSlotData, StackSlotKind};

use crate::arch;
use crate::translate::{Translator, type_of};

const FLAGS: MemFlagsData = MemFlagsData::new().with_notrap();

impl Translator<'_> {
    pub fn access(&mut self, access: Access) -> Option<clif::Value> {
        let (address, offset) = self.address_of(access);
        let (kind, ty) = (access.kind, type_of(access.kind.into()));
        let Some(stored) = access.stored else {
            let ins = self.out.ins();
            return Some(match kind {
                Kind::Boolean => ins.uload8(ty, FLAGS, address, offset),
                Kind::Byte => ins.sload8(ty, FLAGS, address, offset),
                Kind::Char => ins.uload16(ty, FLAGS, address, offset),
                Kind::Short => ins.sload16(ty, FLAGS, address, offset),
                _ => ins.load(ty, FLAGS, address, offset),
            });
        };
        if arch::needs_fence(access.order) {
            // An exchange is quicker than a store and a fence.
            let (address, bits) = (self.out.ins().iadd_imm_s(address, i64::from(offset)), self.bits(stored, kind));
            self.out.ins().atomic_rmw(bits_type(kind), FLAGS, AtomicRmwOp::Xchg, address, bits);
        } else {
            let stored = self.value(stored);
            match kind.size() {
                1 => self.out.ins().istore8(FLAGS, stored, address, offset),
                2 => self.out.ins().istore16(FLAGS, stored, address, offset),
                _ => self.out.ins().store(FLAGS, stored, address, offset),
            };
        }
        None
    }

    fn address_of(&mut self, access: Access) -> (clif::Value, i32) {
        let base = match access.base {
            Base::Value(base) => self.value(base),
            Base::Statics(holder) => self.address(Symbol::Object(holder)),
        };
        let Some(index) = access.index else { return (base, access.offset) };
        let scale = if access.place == Place::Element { access.kind.size() } else { 1 };
        let constant = self.function.bits(index).and_then(|index| i32::try_from(index).ok());
        if let Some(offset) = constant.and_then(|index| index.checked_mul(scale as i32)?.checked_add(access.offset)) {
            return (base, offset);
        }
        let mut distance = self.value(index);
        if self.function[index].ty == Ty::Int {
            distance = self.out.ins().uextend(I64, distance);
        }
        if scale > 1 {
            distance = self.out.ins().ishl_imm_u(distance, i64::from(scale.trailing_zeros()));
        }
        (self.out.ins().iadd(base, distance), access.offset)
    }

    pub fn atomic(&mut self, kind: Kind, update: Update, args: &[Value]) -> clif::Value {
        let (address, operand, ty) = (self.value(args[0]), self.bits(args[1], kind), bits_type(kind));
        let old = match update {
            Update::Exchange => self.out.ins().atomic_rmw(ty, FLAGS, AtomicRmwOp::Xchg, address, operand),
            Update::Add => self.out.ins().atomic_rmw(ty, FLAGS, AtomicRmwOp::Add, address, operand),
            Update::CompareExchange => {
                let new = self.bits(args[2], kind);
                self.out.ins().atomic_cas(FLAGS, address, operand, new)
            }
        };
        let old = self.widen(old, kind);
        self.value_of_word(old, kind.into())
    }

    pub fn fence(&mut self, order: Order) {
        if arch::needs_fence(order) {
            self.out.ins().fence();
        }
    }

    /// A store to the frame is a use that Cranelift cannot remove.
    pub fn keep_alive(&mut self, object: Value) {
        let slot = self.out.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3));
        let (object, address) = (self.value(object), self.out.ins().stack_addr(I64, slot, 0));
        self.out.ins().store(FLAGS, object, address, 0);
    }

    /// A value as the integer that memory holds.
    fn bits(&mut self, value: Value, kind: Kind) -> clif::Value {
        let word = self.word(value);
        if kind.size() < 4 { self.out.ins().ireduce(bits_type(kind), word) } else { word }
    }
}

fn bits_type(kind: Kind) -> clif::Type {
    clif::Type::int_with_byte_size(kind.size() as u16).expect("there is an integer of each size")
}
