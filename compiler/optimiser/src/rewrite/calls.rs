//! Making calls direct, and inlining them.

use cezve_ir::{ClassId, MethodId, Op, Targets, Ty, Value, Values};

use super::flow::Exit;
use super::{Diverges, Flow, Key, Rewriter, void};
use crate::fact::{Fact, Null, Type};

/// The least part of a site's calls that gets a guard, and the part below which the rest are cold.
const MIN_SHARE: f32 = 0.15;
const NEGLIGIBLE: f32 = 0.01;

#[derive(Clone, Copy)]
struct Case {
    class: ClassId,
    target: MethodId,
    share: f32,
}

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
        let targets = self.program.targets(method, receiver.class);
        match targets {
            Targets::One(target) if !may_be_late => return self.call(target, args),
            Targets::One(target) if self.is_worth_a_guard(target, args, 1.0) => {
                return self.guard_late(method, target, args);
            }
            _ if !self.may_add_guards() => return Ok(self.dispatch(method, args)),
            _ => {}
        }
        let all = if let Targets::Few(all) = &targets { &all[..] } else { &[] };
        let cases = self.likely_cases(method, all, args);
        // With one class left, its call is direct as well.
        let last = all.iter().filter(|(class, _)| cases.iter().all(|case| case.class != *class)).collect::<Vec<_>>();
        match last[..] {
            _ if cases.is_empty() => Ok(self.dispatch(method, args)),
            [&(class, target)] if !may_be_late => {
                let share = (1.0 - cases.iter().map(|case| case.share).sum::<f32>()).max(0.0);
                self.guard_classes(method, &[&cases[..], &[Case { class, target, share }]].concat(), true, args)
            }
            _ => self.guard_classes(method, &cases, !may_be_late && !all.is_empty() && last.is_empty(), args),
        }
    }

    /// The classes that deserve a guard. `all` lists every class that is not late, if they are few.
    fn likely_cases(&self, method: MethodId, all: &[(ClassId, MethodId)], args: &[Value]) -> Vec<Case> {
        let known = self.type_of(args[0]).class;
        let is_possible = |class| {
            let test = self.available(Key::new(Op::IsExactly(class), Ty::Int, &args[..1]));
            test.is_none() && known.is_none_or(|known| self.program.is_subtype(class, known))
        };
        let guess = self.world.receivers.at(self.out.origins[self.origin]);
        let case = |&(class, share)| Some(Case { class, target: self.program.select(class, method)?, share });
        let mut cases: Vec<_> = guess.iter().filter_map(case).collect();
        let others = all.iter().filter(|(class, _)| guess.iter().all(|guessed| guessed.0 != *class));
        let share = (1.0 - guess.iter().map(|guessed| guessed.1).sum::<f32>()) / others.clone().count() as f32;
        cases.extend(others.map(|&(class, target)| Case { class, target, share }));
        cases.retain(|case| {
            case.share >= MIN_SHARE && is_possible(case.class) && self.is_worth_a_guard(case.target, args, case.share)
        });
        cases
    }

    fn dispatch(&mut self, method: MethodId, args: &[Value]) -> Value {
        let result = self.opaque(Op::CallVirtual(method), self.program.method(method).result, args);
        self.as_declared(result, method)
    }

    fn exit_with(&self, result: Value, method: MethodId) -> Exit {
        let has_result = self.program.method(method).result != Ty::Void;
        self.exit(Values::from_iter(has_result.then_some(result)))
    }

    /// The way out when no guard holds.
    fn fall_back(&mut self, method: MethodId, args: &[Value]) -> Exit {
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
        self.out[late].cold = true;
        returns.push(self.fall_back(method, args));
        self.merge_results(&returns)
    }

    /// Tests for each class in turn. Where there can be no others, the last needs no test.
    fn guard_classes(&mut self, method: MethodId, cases: &[Case], is_complete: bool, args: &[Value]) -> Flow<Value> {
        let (frequency, mut rest) = (self.frequency, 1.0);
        let mut returns = Vec::new();
        for (index, &Case { class, target, share }) in cases.iter().enumerate() {
            rest = f32::max(rest - share, 0.0);
            let mut other = None;
            if is_complete && index + 1 == cases.len() {
                self.refine(args[0], Fact::Type(Type::exactly(class)));
            } else {
                let is_exactly = self.pure(Op::IsExactly(class), Ty::Int, &args[..1]);
                let [yes, no] = self.fork(is_exactly);
                (self.out[yes].weight, self.out[no].weight) = (Some(share), Some(rest.max(NEGLIGIBLE)));
                other = Some(no);
            }
            self.frequency = frequency * share;
            self.grow(Op::Call(target), args.len());
            returns.extend(self.call(target, args).map(|result| self.exit_with(result, method)));
            other.into_iter().for_each(|other| self.enter(other));
        }
        if !is_complete {
            if rest < NEGLIGIBLE {
                (self.out[self.block].cold, self.out[self.block].weight) = (true, Some(0.0));
            }
            returns.push(self.fall_back(method, args));
        }
        self.frequency = frequency;
        self.merge_results(&returns)
    }
}
