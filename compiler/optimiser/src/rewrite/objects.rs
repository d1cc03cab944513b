//! Tests and checks on references, and allocation.

use cezve_ir::{ClassId, Condition, Kind, Op, Ty, Value};

use super::{Flow, Rewriter, void};
use crate::fact::{Fact, Null, Range, Type};
use crate::heap::is_allocation;

/// A class with no more instantiated subtypes than this has each of them tried.
const FEW_SUBTYPES: usize = 4;

impl Rewriter<'_> {
    pub(super) fn check_null(&mut self, object: Value) -> Flow<Value> {
        match self.type_of(object).null {
            Null::Never => {}
            Null::Always => return self.fail(Op::CheckNull, &[object]),
            Null::Maybe => {
                self.append(Op::CheckNull, Ty::Void, &[object]);
                self.refine(object, Fact::Type(Type::PRESENT));
            }
        }
        Ok(void())
    }

    pub(super) fn check_cast(&mut self, object: Value, class: ClassId) -> Flow<Value> {
        let of = self.type_of(object);
        match (of.null, self.decide_instance(of, class)) {
            (Null::Always, _) => return Ok(void()),
            (_, Some(true)) => void(),
            (Null::Never, Some(false)) => return self.fail(Op::CheckCast(class), &[object]),
            _ => self.once(Op::CheckCast(class), &[object]),
        };
        self.refine(object, Fact::Type(Type::instance_of(class, self.program)));
        Ok(void())
    }

    pub(super) fn check_store(&mut self, array: Value, object: Value) -> Value {
        let of = self.type_of(object);
        let came_from_array = self.args_of(object, Op::GetElement(Kind::Reference)).is_some_and(|[a, _]| a == array);
        let element = self.element_of(array).filter(|_| self.type_of(array).is_exact);
        if of.null == Null::Always
            || came_from_array
            || element.is_some_and(|e| self.decide_instance(of, e) == Some(true))
        {
            return void();
        }
        self.once(Op::CheckStore, &[array, object])
    }

    pub(super) fn element_of(&self, array: Value) -> Option<ClassId> {
        Some(self.program.class(self.type_of(array).class?).element?.1)
    }

    pub(super) fn initialise(&mut self, class: ClassId) -> Value {
        if self.program.class(class).is_initialised { void() } else { self.once(Op::Initialise(class), &[]) }
    }

    pub(super) fn allocate(&mut self, op: Op, class: ClassId, args: &[Value]) -> Value {
        let object = self.append(op, Ty::Ref, args);
        self.define(object, Fact::Type(Type::exactly(class)));
        args.iter().for_each(|&length| self.refine(length, Fact::Range(Range::LENGTH)));
        self.memory.allocate(self.block, object);
        object
    }

    /// Whether an object of this type is an instance of the class.
    fn decide_instance(&self, of: Type, class: ClassId) -> Option<bool> {
        let program = self.program;
        let tested = program.class(class);
        if tested.superclass.is_none() && !tested.is_interface && tested.element.is_none() {
            return Some(true);
        }
        if let Some(known) = of.class {
            let is_subtype = program.is_subtype(known, class);
            if is_subtype || of.is_exact {
                return Some(is_subtype);
            }
            let facts = program.class(known);
            let may_overlap = facts.is_interface || tested.is_interface || facts.element.and(tested.element).is_some();
            if !may_overlap && !program.is_subtype(class, known) {
                return Some(false);
            }
        }
        if self.possible_classes(class, 0).is_some() {
            return Some(false);
        }
        let possible = self.possible_classes(of.class?, FEW_SUBTYPES)?;
        [true, false].into_iter().find(|&answer| possible.iter().all(|&one| program.is_subtype(one, class) == answer))
    }

    /// Every class that an instance of this one can have. New array types can appear in any program.
    fn possible_classes(&self, class: ClassId, limit: usize) -> Option<Vec<ClassId>> {
        let is_fixed = !self.program.is_open() && self.program.class(class).element.is_none();
        let all = is_fixed.then(|| self.program.instantiated_subtypes(class, limit))??;
        all.iter().all(|&one| self.program.class(one).element.is_none()).then_some(all)
    }

    fn exact_class(&self, of: Type) -> Option<ClassId> {
        of.exact_class().or_else(|| self.possible_classes(of.class?, 1)?.pop())
    }

    pub(super) fn simplify_query(&mut self, op: Op, object: Value) -> Option<Value> {
        let of = self.type_of(object);
        let answer = match op {
            Op::InstanceOf(_) if of.null == Null::Always => false,
            Op::InstanceOf(class) => match self.decide_instance(of, class)? {
                true => return Some(self.compare_with_zero(Condition::Ne, object)),
                false => false,
            },
            Op::IsExactly(class) => match self.exact_class(of) {
                Some(exact) => exact == class,
                None => of.class.filter(|&known| !self.program.is_subtype(class, known)).map(|_| false)?,
            },
            Op::IsLate if of.is_early || !self.program.is_open() => false,
            Op::GetClass => {
                return Some(self.constant(Op::Object(self.program.mirror(self.exact_class(of)?)?), Ty::Ref));
            }
            Op::ArrayLength => match self.out[object].op {
                Op::NewArray(_) => return Some(self.out[object].args[0]),
                Op::Object(array) if self.element_of(object).is_some() => {
                    return Some(self.number(Ty::Int, self.program.array_length(array).into()));
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(self.truth(answer))
    }

    pub(super) fn simplify_identity(&mut self, test: Condition, a: Value, b: Value) -> Option<Value> {
        if let Some([object]) = self.args_of(a, Op::GetClass)
            && let Some(class) = self.out.object(b).and_then(|mirror| self.program.mirrored(mirror))
            && self.possible_classes(class, 1).is_some_and(|all| all == [class])
        {
            let is_exactly = self.pure(Op::IsExactly(class), Ty::Int, &[object]);
            return Some(self.compare_with_zero(test.negated(), is_exactly));
        }
        let (of_a, of_b) = (self.type_of(a), self.type_of(b));
        let are_distinct = match (of_a.null, of_b.null) {
            (Null::Never, Null::Always) | (Null::Always, Null::Never) => true,
            (Null::Never, _) | (_, Null::Never) => {
                of_a.exact_class().zip(of_b.exact_class()).is_some_and(|(a, b)| a != b)
            }
            _ => false,
        };
        (a == b || are_distinct || self.are_distinct(a, b)).then(|| self.truth((a == b) == (test == Condition::Eq)))
    }

    /// Whether two references differ by where they come from. An allocation differs from all that is older.
    pub(super) fn are_distinct(&self, a: Value, b: Value) -> bool {
        let is_constant = |value: Value| self.out[value].op.is_constant();
        let is_newer = |new, old| is_allocation(&self.out, new) && (old < new || is_constant(old));
        a != b && (is_constant(a) && is_constant(b) || is_newer(a, b) || is_newer(b, a))
    }
}
