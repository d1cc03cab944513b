//! Stores, and the write barrier that follows those of references.

use cezve_ir::{Binary, Condition, Kind, Op, Order, Symbol, Ty, Unary, Update, Value, Values};
use cezve_layout::Helper;
use cezve_layout::object::{BARRIER_BIT, REFERENCE_SIZE, STATUS_OFFSET};

use crate::lowerer::Lowerer;
use crate::{Access, Base};

impl Lowerer<'_> {
    /// Stores a field or an element.
    pub fn put(&mut self, inst: Value) {
        self.keep(inst);
        let access = Access::of(&self.code.function[inst], self.program).expect("it is a store");
        let Some(stored) = access.stored.filter(|_| access.kind == Kind::Reference) else { return };
        let object = match access.base {
            Base::Value(object) => object,
            Base::Statics(holder) => self.code.inst(Op::Object(holder), Ty::Ref, &[]),
        };
        self.barrier(object, stored, |this| {
            let Some(index) = access.index else { return this.code.long(access.offset.into()) };
            let index = this.widen(index);
            let scaled = this.apply(Binary::Shl, index, REFERENCE_SIZE.trailing_zeros().into());
            this.apply(Binary::Add, scaled, access.offset.into())
        });
    }

    pub fn put_raw(&mut self, kind: Kind, order: Order, args: &[Value]) {
        self.code.effect(Op::Store(kind, order, 0), args);
        if kind == Kind::Reference {
            self.barrier(args[0], args[2], |_| args[1]);
        }
    }

    pub fn update_raw(&mut self, kind: Kind, update: Update, args: &[Value]) -> Value {
        let (base, offset, operands) = (args[0], args[1], &args[2..]);
        let args: Values = [self.interior(base, offset)].into_iter().chain(operands.iter().copied()).collect();
        let old = self.code.inst(Op::Atomic(kind, update), kind.into(), &args);
        if kind == Kind::Reference {
            self.barrier(base, operands[operands.len() - 1], |_| offset);
        }
        old
    }

    fn barrier(&mut self, object: Value, stored: Value, offset: impl FnOnce(&mut Self) -> Value) {
        // The collector need not hear of a constant, which is null or immortal.
        if self.fresh == Some(object) || self.code.function[stored].op.is_constant() {
            return;
        }
        let status = self.load(Kind::Boolean, &[object], STATUS_OFFSET as i32);
        let bit = self.apply(Binary::And, status, BARRIER_BIT.into());
        let is_watched = self.test(Condition::Ne, bit, 0);
        self.rarely(is_watched, |this| {
            let offset = offset(this);
            let slot = this.interior(object, offset);
            this.code.effect(Op::Invoke(Symbol::Helper(Helper::WriteBarrier)), &[object, slot]);
        });
    }

    fn interior(&mut self, object: Value, offset: Value) -> Value {
        let address = self.code.unary(Unary::Reinterpret, Ty::Long, object);
        self.code.binary(Binary::Add, address, offset)
    }
}
