//! Making calls direct, and inlining them.

use cezve_ir::{ClassId, MethodId, Op, Targets, Ty, Value, Values};

use super::flow::Exit;
use super::{Diverges, Flow, Rewriter, void};
use crate::fact::{Fact, Null, Type};

impl Rewriter<'_> {
    pub(super) fn call(&mut self, method: MethodId, args: &[Value]) -> Flow<Value> {
        let (callee, facts) = (&self.world.methods[method], self.program.method(method));
        let result = match self.inlinable(method, args, self.frequency) {
            Some(body) => {
                self.size += body.size;
                self.is_unsettled |= body.draft.function.blocks.len() > 1 || !self.is_tiny(body, args);
                self.assume_declared_parameters(method, args);
                self.inlining.push(method);
                let returns = self.copy(body, args, Some(self.origin));
                self.inlining.pop();
                self.merge_results(&returns)?
            }
            None if callee.behaviour.can_return => self.opaque(Op::Call(method), facts.result, args),
            None => {
                self.opaque(Op::Call(method), facts.result, args);
                return Err(Diverges);
            }
        };
        if facts.result != Ty::Void {
            self.refine(result, callee.behaviour.result);
        }
        if let Some(field) = callee.boxes {
            self.refine(result, Fact::Type(Type::exactly(facts.class)));
            self.remember_field(field, Some(result), args[0]);
        }
        Ok(self.as_declared(result, method))
    }

    fn merge_results(&mut self, returns: &[Exit]) -> Flow<Value> {
        Ok(self.merge(returns)?.first().copied().unwrap_or(void()))
    }

    fn as_declared(&mut self, result: Value, method: MethodId) -> Value {
        let facts = self.program.method(method);
        if facts.result == Ty::Ref {
            self.refine(result, Fact::Type(Type::declared(facts.result_class, self.program)));
        }
        result
    }

    pub(super) fn call_virtual(&mut self, method: MethodId, args: &[Value]) -> Flow<Value> {
        let receiver = self.type_of(args[0]);
        if receiver.null == Null::Always {
            return Err(Diverges);
        }
        // A receiver need not implement the interface that it is called through.
        let fits = |class| self.program.is_subtype(class, self.program.method(method).class);
        if let Some(target) = receiver.exact_class().filter(|&c| fits(c)).and_then(|c| self.program.select(c, method)) {
            return self.call(target, args);
        }
        let may_be_late = self.program.is_open() && !receiver.is_early;
        match self.program.targets(method, receiver.class) {
            Targets::One(target) if !may_be_late => self.call(target, args),
            Targets::One(target) if self.is_worth_a_guard(target, args, 1) => self.guard_late(method, target, args),
            Targets::Few(cases) if self.is_worth_guards(&cases, args) => {
                self.guard_classes(method, &cases, !may_be_late, args)
            }
            _ => Ok(self.dispatch(method, args)),
        }
    }

    fn dispatch(&mut self, method: MethodId, args: &[Value]) -> Value {
        let result = self.opaque(Op::CallVirtual(method), self.program.method(method).result, args);
        self.as_declared(result, method)
    }

    fn exit_with(&self, result: Value, method: MethodId) -> Exit {
        let has_result = self.program.method(method).result != Ty::Void;
        self.exit(Values::from_iter(has_result.then_some(result)))
    }

    /// The way out when no guard holds. Being cold, it gets no guards of its own.
    fn fall_back(&mut self, method: MethodId, args: &[Value]) -> Exit {
        self.out[self.block].cold = true;
        self.grow(Op::CallVirtual(method), args.len());
        let result = self.dispatch(method, args);
        self.exit_with(result, method)
    }

    fn guard_late(&mut self, method: MethodId, target: MethodId, args: &[Value]) -> Flow<Value> {
        let is_late = self.pure(Op::IsLate, Ty::Int, &args[..1]);
        if self.out.bits(is_late).is_some() {
            return Ok(self.dispatch(method, args));
        }
        let [late, early] = self.fork(is_late);
        self.enter(early);
        let mut returns = Vec::from_iter(self.call(target, args).map(|result| self.exit_with(result, method)));
        self.enter(late);
        returns.push(self.fall_back(method, args));
        self.merge_results(&returns)
    }

    /// Tests for each class in turn. Where there can be no others, the last needs no test.
    fn guard_classes(
        &mut self,
        method: MethodId,
        cases: &[(ClassId, MethodId)],
        is_complete: bool,
        args: &[Value],
    ) -> Flow<Value> {
        let frequency = self.frequency;
        self.frequency /= cases.len() as f32;
        let mut returns = Vec::new();
        for (index, &(class, target)) in cases.iter().enumerate() {
            let is_last = index + 1 == cases.len();
            let mut other = None;
            if is_complete && is_last {
                self.refine(args[0], Fact::Type(Type::exactly(class)));
            } else {
                let is_exactly = self.pure(Op::IsExactly(class), Ty::Int, &args[..1]);
                other = Some(self.fork(is_exactly)[1]);
            }
            self.grow(Op::Call(target), args.len());
            returns.extend(self.call(target, args).map(|result| self.exit_with(result, method)));
            other.into_iter().for_each(|other| self.enter(other));
        }
        if !is_complete {
            returns.push(self.fall_back(method, args));
        }
        self.frequency = frequency;
        self.merge_results(&returns)
    }
}
