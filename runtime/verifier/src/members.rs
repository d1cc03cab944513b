//! The instructions that use fields and call methods.

use cezve_classfile::{Constant, Instruction, Invoke, MemberRef, PoolIndex, parameter_slots, parameters, result};

use crate::types::Type;
use crate::{Hierarchy, Verified, Verifier, invalid, require};

impl<'a, H: Hierarchy> Verifier<'a, H> {
    fn member(&self, index: PoolIndex) -> Verified<&'a MemberRef, H> {
        self.class.pool.member(index).map_err(|error| invalid!("{error}"))
    }

    /// A protected member of another package is reached only through this class and its subclasses.
    fn check_protected(&self, member: &MemberRef, receiver: Type) -> Verified<(), H> {
        let is_array_clone = receiver.is_array() && &*member.name == "clone";
        if receiver != self.own_type() && !is_array_clone && self.hierarchy.is_protected_elsewhere(member) {
            let is_own = receiver != Type::OBJECT && self.is_assignable(receiver, self.own_type())?;
            require!(is_own, "Bad access to protected data: {receiver} is not assignable to {}", self.own_type());
        }
        Ok(())
    }

    fn pop_receiver(&mut self, member: &MemberRef) -> Verified<(), H> {
        let receiver = self.pop(Type::of_name(&member.class))?;
        self.check_protected(member, receiver)
    }

    pub(crate) fn get_field(&mut self, index: PoolIndex, is_static: bool) -> Verified<(), H> {
        let field = self.member(index)?;
        if !is_static {
            self.pop_receiver(field)?;
        }
        self.push(Type::of_descriptor(&field.descriptor))
    }

    pub(crate) fn put_field(&mut self, index: PoolIndex, is_static: bool) -> Verified<(), H> {
        let field = self.member(index)?;
        self.pop(Type::of_descriptor(&field.descriptor))?;
        let is_own = || {
            let mut declared = self.class.fields.iter();
            field.class == self.class.name
                && declared.any(|it| it.name == field.name && it.descriptor == field.descriptor)
        };
        match self.frame.stack.last() {
            _ if is_static => Ok(()),
            Some(Type::UninitialisedThis) if is_own() => self.pop_slot().map(drop),
            _ => self.pop_receiver(field),
        }
    }

    pub(crate) fn invoke(&mut self, invoke: Invoke, index: PoolIndex) -> Verified<(), H> {
        let (descriptor, is_in_interface) = match &self.class.pool[index] {
            Constant::InvokeDynamic(site) => (&site.descriptor, false),
            constant => (&self.member(index)?.descriptor, matches!(constant, Constant::InterfaceMethod(_))),
        };
        let is_allowed = !is_in_interface || invoke == Invoke::Interface || self.class.version.major >= 52;
        require!(is_allowed, "Illegal type at constant pool entry {}", index.0);
        self.pop_arguments(descriptor)?;
        match invoke {
            Invoke::Static | Invoke::Dynamic => {}
            Invoke::Virtual => self.pop_receiver(self.member(index)?)?,
            Invoke::Interface => drop(self.pop(Type::of_name(&self.member(index)?.class))?),
            Invoke::Special => match self.member(index)? {
                constructor if &*constructor.name == "<init>" => self.construct(constructor)?,
                method => self.call_exactly(method, is_in_interface)?,
            },
        }
        match result(descriptor) {
            "V" => Ok(()),
            returned => self.push(Type::of_descriptor(returned)),
        }
    }

    fn pop_arguments(&mut self, descriptor: &str) -> Verified<(), H> {
        let start = self.frame.stack.len().checked_sub(parameter_slots(descriptor));
        let start = start.ok_or_else(|| invalid!("Operand stack underflow"))?;
        let mut slot = start;
        for wanted in parameters(descriptor).map(Type::of_descriptor) {
            let found = self.frame.stack[slot];
            let fits = self.is_assignable(found, wanted)?;
            require!(fits, "Bad type on operand stack: {found} is not assignable to {wanted}");
            slot += 1 + usize::from(wanted.is_wide());
        }
        self.frame.stack.truncate(start);
        Ok(())
    }

    fn call_exactly(&mut self, method: &MemberRef, is_in_interface: bool) -> Verified<(), H> {
        let class = self.class;
        let is_direct = method.class == class.name || class.interfaces.contains(&method.class);
        let is_inherited =
            is_direct || (!is_in_interface && self.ancestry(&class.name)?.any(|it| it == &*method.class));
        require!(is_inherited, "Bad invokespecial instruction: {} is not a supertype", method.class);
        self.pop(self.own_type()).map(drop)
    }

    fn construct(&mut self, constructor: &'a MemberRef) -> Verified<(), H> {
        let (object, named) = (self.pop_slot()?, Type::of_name(&constructor.class));
        let initialised = match object {
            Type::UninitialisedThis => {
                let is_superclass = self.class.superclass.as_ref() == Some(&constructor.class);
                require!(is_superclass || named == self.own_type(), "Bad <init> method call: it belongs to {named}");
                self.frame.is_constructing = false;
                self.own_type()
            }
            Type::Uninitialised(at) if let Instruction::New(index) = self.body.instructions[at as usize] => {
                require!(self.class_at(index)? == named, "Call to wrong <init> method: it belongs to {named}");
                self.check_protected(constructor, named)?;
                named
            }
            _ => return Err(invalid!("Bad operand type when invoking <init>: {object}")),
        };
        self.frame.replace(object, initialised);
        Ok(())
    }
}
