//! Calls, dispatch, class initialisation and safepoint polls.

use std::mem::offset_of;

use cezve_ir::{ClassId, Condition, Kind, MethodId, Op, Order, Symbol, Ty, Value, Values};
use cezve_layout::{ContextHead, Helper, InitState, Type};

use crate::lowerer::Lowerer;
use crate::{Dispatch, Goal, slot_offset};

impl Lowerer<'_> {
    pub fn call(&mut self, method: MethodId, ty: Ty, args: &[Value]) -> Value {
        let call = self.invoke_unchecked(Op::Invoke(Symbol::Method(method)), ty, args);
        if self.placement.summary(method).can_throw {
            self.propagate(call);
        }
        call
    }

    pub fn call_virtual(&mut self, method: MethodId, ty: Ty, args: &[Value]) -> Value {
        let (is_open, thunk) = (self.program.is_open(), Symbol::LateDispatch(method));
        match self.placement.dispatch(method) {
            Dispatch::Direct(target) if !is_open => self.call(target, ty, args),
            Dispatch::Slot(slot) if !is_open || self.goal() == Goal::Speed => {
                let id = self.type_of(args[0]);
                let mut code = self.type_field(id, Kind::Long, slot_offset(slot) as i32);
                if is_open {
                    // A late type has no vtable, but the type space goes on far enough for the load.
                    let (is_late, thunk) = (self.is_late_type(id), self.address(thunk));
                    code = self.code.inst(Op::Select, Ty::Long, &[is_late, thunk, code]);
                }
                let args: Values = [code].into_iter().chain(args.iter().copied()).collect();
                self.invoke(Op::InvokeIndirect, ty, &args)
            }
            _ => self.invoke(Op::Invoke(thunk), ty, args),
        }
    }

    pub fn initialise(&mut self, class: ClassId) {
        if self.program.class(class).is_initialised {
            return;
        }
        let is_pending = self.test_initialised(Condition::Ne, class);
        self.rarely(is_pending, |this| {
            let id = this.type_constant(class);
            this.helper(Helper::Initialise, Ty::Void, &[id]);
        });
    }

    pub fn test_initialised(&mut self, condition: Condition, class: ClassId) -> Value {
        let id = self.type_constant(class);
        let state = self.ordered_type_field(id, Kind::Boolean, Order::Acquire, offset_of!(Type, state) as i32);
        self.test(condition, state, InitState::Initialised as i64)
    }

    /// The stack limit is negative, as a signed number, only while a safepoint is wanted.
    pub fn poll(&mut self) {
        let load = Op::Load(Kind::Long, Order::Opaque, offset_of!(ContextHead, stack_limit) as i32);
        let context = self.context();
        let limit = self.code.inst(load, Ty::Long, &[context]);
        let is_wanted = self.test(Condition::Lt, limit, 0);
        self.rarely(is_wanted, |this| {
            this.invoke_unchecked(Op::Invoke(Symbol::Helper(Helper::Safepoint)), Ty::Void, &[]);
        });
    }

    pub fn helper(&mut self, helper: Helper, ty: Ty, args: &[Value]) -> Value {
        self.invoke(Op::Invoke(Symbol::Helper(helper)), ty, args)
    }

    pub fn invoke(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let call = self.invoke_unchecked(op, ty, args);
        self.propagate(call);
        call
    }

    fn invoke_unchecked(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        self.fresh = None;
        let call = self.code.inst(op, ty, args);
        self.code.function[call].origin = self.site(self.code.origin, false);
        call
    }
}
