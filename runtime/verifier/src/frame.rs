//! The types of the locals and of the operand stack, slot by slot.

use cezve_classfile::{Access, Kind, parameters};

use crate::types::Type;
use crate::{Hierarchy, Verified, Verifier, invalid, require};

#[derive(Default)]
pub struct Frame<'a> {
    /// Those past the end have no value.
    pub locals: Vec<Type<'a>>,
    pub stack: Vec<Type<'a>>,
    /// The constructor has yet to call another one.
    pub is_constructing: bool,
}

impl Clone for Frame<'_> {
    fn clone(&self) -> Self {
        Frame { locals: self.locals.clone(), stack: self.stack.clone(), is_constructing: self.is_constructing }
    }

    fn clone_from(&mut self, source: &Self) {
        self.locals.clone_from(&source.locals);
        self.stack.clone_from(&source.stack);
        self.is_constructing = source.is_constructing;
    }
}

impl<'a> Frame<'a> {
    pub fn local(&self, slot: usize) -> Type<'a> {
        self.locals.get(slot).copied().unwrap_or(Type::Top)
    }

    pub fn store(&mut self, slot: usize, ty: Type<'a>) {
        let end = slot + 1 + usize::from(ty.is_wide());
        self.locals.resize(end.max(self.locals.len()), Type::Top);
        // What is left of a long or a double has no value.
        if slot > 0 && self.locals[slot - 1].is_wide() {
            self.locals[slot - 1] = Type::Top;
        }
        if self.local(end) == Type::High {
            self.locals[end] = Type::Top;
        }
        self.locals[end - 1] = Type::High;
        self.locals[slot] = ty;
    }

    pub fn replace(&mut self, old: Type, new: Type<'a>) {
        self.locals.iter_mut().chain(&mut self.stack).filter(|ty| **ty == old).for_each(|ty| *ty = new);
    }
}

/// Adds the one or two slots of a value.
pub fn append<'a>(slots: &mut Vec<Type<'a>>, ty: Type<'a>) {
    slots.push(ty);
    if ty.is_wide() {
        slots.push(Type::High);
    }
}

impl<'a, H: Hierarchy> Verifier<'a, H> {
    pub(crate) fn entry_frame(&self) -> Frame<'a> {
        let is_constructing = &*self.method.name == "<init>" && self.class.superclass.is_some();
        let mut frame = Frame { is_constructing, ..Frame::default() };
        if !self.method.access.contains(Access::STATIC) {
            frame.locals.push(if is_constructing { Type::UninitialisedThis } else { self.own_type() });
        }
        parameters(&self.method.descriptor).for_each(|ty| append(&mut frame.locals, Type::of_descriptor(ty)));
        frame
    }

    pub(crate) fn push(&mut self, ty: Type<'a>) -> Verified<(), H> {
        append(&mut self.frame.stack, ty);
        self.check_depth()
    }

    pub(crate) fn check_depth(&self) -> Verified<(), H> {
        require!(self.frame.stack.len() <= self.body.max_stack.into(), "Operand stack overflow");
        Ok(())
    }

    pub(crate) fn pop_slot(&mut self) -> Verified<Type<'a>, H> {
        self.frame.stack.pop().ok_or_else(|| invalid!("Operand stack underflow"))
    }

    /// Gives the type that it had.
    pub(crate) fn pop(&mut self, wanted: Type) -> Verified<Type<'a>, H> {
        let top = self.pop_slot()?;
        let found = if top == Type::High { self.pop_slot()? } else { top };
        require!(
            self.is_assignable(found, wanted)?,
            "Bad type on operand stack: {found} is not assignable to {wanted}"
        );
        Ok(found)
    }

    /// A reference need not be initialised.
    pub(crate) fn pop_kind(&mut self, kind: Kind) -> Verified<Type<'a>, H> {
        if kind != Kind::Reference {
            return self.pop(Type::Number(kind.widened()));
        }
        let found = self.pop_slot()?;
        require!(found.is_reference(), "Bad type on operand stack: {found} is not a reference");
        Ok(found)
    }

    /// Where the top `count` slots start, which must be whole values.
    pub(crate) fn split(&self, count: u8) -> Verified<usize, H> {
        let stack = &self.frame.stack;
        let start = stack.len().checked_sub(count.into()).ok_or_else(|| invalid!("Operand stack underflow"))?;
        let is_whole = stack.get(start) != Some(&Type::High) && !stack[start..].contains(&Type::Top);
        require!(is_whole, "Bad type on operand stack: a long or a double would be split");
        Ok(start)
    }
}
