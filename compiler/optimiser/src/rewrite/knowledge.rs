//! Facts about values, each valid in the blocks that some block dominates.

use cezve_ir::{Block, Condition, MethodId, Op, Ty, Unary, Value};
use cranelift_entity::SecondaryMap;

use super::Rewriter;
use super::flow::Scopes;
use crate::fact::{Fact, Null, Range, Type};

/// A value with more notes than this loses the older ones, which keeps look-ups short.
const REMEMBERED: usize = 32;

#[derive(Default)]
pub struct Knowledge {
    /// What holds wherever the value exists.
    defined: SecondaryMap<Value, Fact>,
    /// Each includes those that were visible when it was made.
    refined: Notes<Fact>,
    /// Each says that the value is at most this other value plus this offset, without wrapping.
    pub bounds: Notes<(Value, i64)>,
}

/// A list for each value, the newest first.
pub struct Notes<T> {
    newest: SecondaryMap<Value, Option<u32>>,
    notes: Vec<(T, Block, Option<u32>)>,
}

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Notes { newest: SecondaryMap::new(), notes: Vec::new() }
    }
}

impl<T: Copy> Notes<T> {
    pub fn add(&mut self, value: Value, block: Block, note: T) {
        let older = self.newest[value].replace(self.notes.len() as u32);
        self.notes.push((note, block, older));
    }

    #[inline]
    pub fn visible(&self, value: Value, scopes: &Scopes) -> impl Iterator<Item = T> {
        let note = |index: Option<u32>| Some(&self.notes[index? as usize]);
        let all = std::iter::successors(note(self.newest[value]), move |newer| note(newer.2));
        all.take(REMEMBERED).filter(|(_, block, _)| scopes.is_visible(*block)).map(|&(note, ..)| note)
    }
}

impl Rewriter<'_> {
    pub(super) fn define(&mut self, value: Value, fact: Fact) {
        if fact != Fact::Unknown {
            self.knowledge.defined[value] = fact;
        }
    }

    /// Notes what holds from here on.
    pub(super) fn refine(&mut self, value: Value, fact: Fact) {
        let old = self.fact(value);
        let new = old.meet(fact, self.program);
        if new != old {
            self.knowledge.refined.add(value, self.block, new);
        }
    }

    #[inline]
    pub(super) fn fact(&self, value: Value) -> Fact {
        self.knowledge.refined.visible(value, &self.scopes).next().unwrap_or(self.knowledge.defined[value])
    }

    pub(super) fn range(&self, value: Value) -> Range {
        self.fact(value).range(self.out[value].ty)
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.fact(value).as_type()
    }

    pub(super) fn fact_of_pure(&self, op: Op, ty: Ty, args: &[Value]) -> Fact {
        let range = match (op, args) {
            (Op::Const(_), _) if ty == Ty::Ref => return Fact::Type(Type::NULL),
            (Op::Object(object), _) => return Fact::Type(Type::exactly(self.program.class_of(object))),
            (Op::GetClass, _) => return Fact::Type(Type::PRESENT),
            (Op::Select, &[_, a, b]) => return self.fact(a).join(self.fact(b), self.program),
            (Op::Unary(Unary::Narrow(kind)), _) => return Fact::declared(kind, None, self.program),
            _ if !ty.is_integer() => None,
            (Op::Const(bits), _) => Some(Range::new(bits, bits)),
            (Op::Unary(op), &[a]) if self.out[a].ty.is_integer() => Range::unary(op, self.out[a].ty, ty, self.range(a)),
            (Op::Binary(op), &[a, b]) => Range::binary(op, ty, self.range(a), self.range(b)),
            (Op::Compare(_) | Op::InstanceOf(_) | Op::IsExactly(_) | Op::IsLate, _) => Some(Range::BOOLEAN),
            (Op::Compare3(_), _) => Some(Range::new(-1, 1)),
            (Op::ArrayLength, _) => Some(Range::LENGTH),
            _ => None,
        };
        range.map_or(Fact::Unknown, Fact::Range)
    }

    /// Notes what follows from a condition being true or false.
    pub(super) fn assume(&mut self, condition: Value, holds: bool) {
        let range = if holds { self.range(condition).without(0) } else { Range::new(0, 0) };
        self.refine(condition, Fact::Range(range));
        let (object, of) = match (self.out[condition].op, &self.out[condition].args[..]) {
            (Op::Compare(test), &[a, b]) => {
                let test = if holds { test } else { test.negated() };
                match self.out[a].ty {
                    Ty::Int | Ty::Long => return self.assume_order(test, a, b),
                    Ty::Ref if test == Condition::Eq => (a, self.type_of(b)),
                    Ty::Ref if self.type_of(b).null == Null::Always => (a, Type::PRESENT),
                    _ => return,
                }
            }
            (Op::InstanceOf(class), &[object]) if holds => (object, Type::instance_of(class, self.program).present()),
            (Op::IsExactly(class), &[object]) if holds => (object, Type::exactly(class)),
            (Op::IsLate, &[object]) if !holds => (object, Type { is_early: true, ..Type::PRESENT }),
            _ => return,
        };
        self.refine(object, Fact::Type(of));
    }

    pub(super) fn assume_declared_parameters(&mut self, method: MethodId, args: &[Value]) {
        let facts = self.program.method(method);
        for (index, (&arg, &class)) in args.iter().zip(&facts.parameter_classes).enumerate() {
            if self.out[arg].ty == Ty::Ref {
                let declared = Type::declared(class, self.program);
                let is_receiver = index == 0 && !facts.is_static;
                self.refine(arg, Fact::Type(if is_receiver { declared.present() } else { declared }));
            }
        }
    }
}
