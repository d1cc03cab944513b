//! Stores, and the write barrier that follows those of references.

use std::mem::offset_of;

use cezve_ir::{Binary, Condition, Edge, Kind, Op, Order, Symbol, Ty, Unary, Update, Value, Values};
use cezve_layout::object::{BARRIER_BIT, REFERENCE_SIZE, STATUS_OFFSET};
use cezve_layout::{ContextHead, Helper};

use crate::lowerer::Lowerer;
use crate::{Access, Base, Goal};

impl Lowerer<'_> {
    /// Stores a field or an element.
    pub fn put(&mut self, inst: Value) {
        let access = Access::of(&self.code.function[inst], self.program).expect("it is a store");
        match (access.base, access.stored) {
            (Base::Value(object), Some(stored)) if access.order == Order::Volatile && self.goal() != Goal::Size => {
                let unfenced = Op::Store(access.kind, Order::Release, access.offset);
                self.by_company(
                    None,
                    |this| Some(this.code.effect(unfenced, &[object, stored])),
                    |this| {
                        this.keep(inst);
                        None
                    },
                );
            }
            _ => self.keep(inst),
        }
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
        let atomic = |this: &mut Self| Some(this.code.inst(Op::Atomic(kind, update), kind.into(), &args));
        let old = if self.goal() == Goal::Size || !matches!(kind, Kind::Int | Kind::Long | Kind::Reference) {
            atomic(self)
        } else {
            self.by_company(Some((kind, base)), |this| Some(this.update_alone(kind, update, &args)), atomic)
        };
        let old = old.expect("an update has a result");
        if kind == Kind::Reference {
            self.barrier(base, operands[operands.len() - 1], |_| offset);
        }
        old
    }

    /// Does without an atomic instruction while the thread is the only one. That holds only for objects: memory outside
    /// the heap may be shared with other processes. `update` has the kind of the result, and the object or null.
    fn by_company(
        &mut self,
        update: Option<(Kind, Value)>,
        alone: impl FnOnce(&mut Self) -> Option<Value>,
        among_others: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let (shared, done, context) = (self.new_block(), self.new_block(), self.context());
        let load = Op::Load(Kind::Long, Order::Opaque, offset_of!(ContextHead, is_alone) as i32);
        let is_alone = self.code.inst(load, Ty::Long, &[context]);
        for word in [is_alone].into_iter().chain(update.map(|(_, object)| object)) {
            let is_zero = self.test(Condition::Eq, word, 0);
            self.leave_if(is_zero, Edge::to(shared));
        }
        let result = alone(self);
        self.code.jump(done, update.and(result).as_slice());
        self.code.block = shared;
        let result = among_others(self);
        self.code.jump(done, update.and(result).as_slice());
        self.code.block = done;
        update.map(|(kind, _)| self.code.function.add_parameter(done, kind.into()))
    }

    /// The arguments are those of [`Op::Atomic`].
    fn update_alone(&mut self, kind: Kind, update: Update, args: &[Value]) -> Value {
        let old = self.code.inst(Op::Load(kind, Order::Acquire, 0), kind.into(), &args[..1]);
        let new = match update {
            Update::Exchange => args[1],
            Update::Add => self.code.binary(Binary::Add, old, args[1]),
            Update::CompareExchange => {
                let is_expected = self.code.compare(Condition::Eq, old, args[1]);
                self.code.inst(Op::Select, kind.into(), &[is_expected, args[2], old])
            }
        };
        self.code.effect(Op::Store(kind, Order::Release, 0), &[args[0], new]);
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
