//! Classes, objects and arrays: initialisation, allocation, type tests, fields and elements.

use cezve_classfile::PoolIndex;
use cezve_ir::{Binary, Condition, Edge, Kind, Op, Terminator, Ty, Value};
use cezve_linker::{Call, Class, Field, FieldAccess};

use crate::translator::{Step, Translator};

impl Translator<'_> {
    /// Sees to it that a class is initialised, at build time if it can be.
    pub fn initialise(&mut self, class: &'static Class) {
        // Code runs only once its own class and the superclasses are initialised, or are being so.
        let is_implied = || self.method.class.ancestry().any(|own| own == class);
        if !self.resolver.initialise(class) && !is_implied() {
            let class = self.class_id(class);
            self.effect(Op::Initialise(class), &[]);
        }
    }

    pub fn new_object(&mut self, class: &'static Class) -> Value {
        self.initialise(class);
        let class = self.class_id(class);
        self.emit(Op::New(class), Ty::Ref, &[])
    }

    pub fn new_array(&mut self, class: &'static Class, length: Value) -> Value {
        let class = self.class_id(class);
        self.emit(Op::NewArray(class), Ty::Ref, &[length])
    }

    /// Pops the lengths of this many dimensions.
    pub fn new_arrays(&mut self, class: &'static Class, dimensions: u8) -> Value {
        let mut lengths: Vec<Value> = (0..dimensions).map(|_| self.pop(Kind::Int)).collect();
        lengths.reverse();
        // A negative length throws even if an earlier one is zero.
        for &length in lengths.iter().filter(|_| dimensions > 1) {
            let zero = self.int(0);
            let is_negative = self.compare(Condition::Lt, length, zero);
            let next = self.fork(is_negative);
            self.new_array(class, length);
            self.terminate(Terminator::Unreachable);
            self.block = next;
        }
        self.fill_arrays(class, &lengths)
    }

    fn fill_arrays(&mut self, class: &'static Class, lengths: &[Value]) -> Value {
        let array = self.new_array(class, lengths[0]);
        let Some(component) = class.component().filter(|_| lengths.len() > 1) else { return array };
        let (header, zero, one) = (self.new_block(), self.int(0), self.int(1));
        self.terminate(Terminator::Jump(Edge::new(header, &[zero])));
        self.block = header;
        let index = self.function.add_parameter(header, Ty::Int);
        let has_more = self.compare(Condition::Lt, index, lengths[0]);
        let done = self.fork(has_more);
        let element = self.fill_arrays(component, &lengths[1..]);
        self.effect(Op::PutElement(Kind::Reference), &[array, index, element]);
        let next = self.binary(Binary::Add, index, one);
        self.terminate(Terminator::Jump(Edge::new(header, &[next])));
        self.block = done;
        array
    }

    pub fn instance_of(&mut self, value: Value, class: &'static Class) -> Value {
        if let Some(exact) = self.exact_class(value) {
            return self.int(exact.is_subtype_of(class).into());
        }
        if self.is_null(value) || !self.resolver.may_have_instances(class) {
            return self.int(0);
        }
        let class = self.class_id(class);
        self.append(Op::InstanceOf(class), Ty::Int, &[value])
    }

    pub fn cast(&mut self, value: Value, class: &'static Class) -> Value {
        if !self.is_null(value) && !self.exact_class(value).is_some_and(|exact| exact.is_subtype_of(class)) {
            let class = self.class_id(class);
            self.effect(Op::CheckCast(class), &[value]);
        }
        value
    }

    pub fn get_field(&mut self, index: PoolIndex, is_static: bool) -> Step<Option<Value>> {
        let access = self.linked(self.method.pool.field_read(self.resolver.context(), index, is_static))?;
        let object = (!is_static).then(|| self.pop(Kind::Reference));
        let field = match access {
            FieldAccess::Field(field) => field,
            FieldAccess::Getter(getter) if is_static => return self.call(Call::Static(getter), &[]),
            FieldAccess::Getter(getter) => return self.call(Call::Direct(getter), object.as_slice()),
        };
        self.prepare_access(object, field)?;
        let known = object.map_or(Some(None), |object| self.known_object(object).map(Some));
        if let Some(word) = known.and_then(|known| self.resolver.field_value(known, field)) {
            return Ok(Some(self.decode(field.kind.into(), word)));
        }
        let id = self.resolver.entities().fields.insert(field);
        Ok(Some(self.append(Op::GetField(id), field.kind.into(), object.as_slice())))
    }

    pub fn put_field(&mut self, index: PoolIndex, is_static: bool) -> Step {
        let field = self.linked(self.method.field_written(self.resolver.context(), index, is_static))?;
        let is_boolean = field.kind == Kind::Boolean;
        let value = if is_boolean { self.pop_narrowed(field.kind) } else { self.pop(field.kind) };
        let object = (!is_static).then(|| self.pop(Kind::Reference));
        self.prepare_access(object, field)?;
        self.has_written_final |= field.is_final() && !is_static;
        let op = Op::PutField(self.resolver.entities().fields.insert(field));
        match object {
            Some(object) => self.effect(op, &[object, value]),
            None => self.effect(op, &[value]),
        }
        Ok(())
    }

    fn prepare_access(&mut self, object: Option<Value>, field: &'static Field) -> Step {
        match object {
            Some(object) => self.check_null(object)?,
            None => self.initialise(field.class),
        }
        Ok(())
    }

    pub fn array_length(&mut self, array: Value) -> Step<Value> {
        self.check_null(array)?;
        Ok(match self.function[array].op {
            Op::NewArray(_) => self.function[array].args[0],
            _ => self.append(Op::ArrayLength, Ty::Int, &[array]),
        })
    }

    /// Pops an array and an index, and checks them.
    fn pop_element(&mut self) -> Step<(Value, Value)> {
        let (index, array) = (self.pop(Kind::Int), self.pop(Kind::Reference));
        let length = self.array_length(array)?;
        let known = self.function.bits(index).zip(self.function.bits(length));
        if !known.is_some_and(|(index, length)| (0..length).contains(&index)) {
            self.effect(Op::CheckIndex, &[index, length]);
        }
        Ok((array, index))
    }

    pub fn get_element(&mut self, kind: Kind) -> Step<Value> {
        let (array, index) = self.pop_element()?;
        Ok(self.append(Op::GetElement(kind), kind.into(), &[array, index]))
    }

    pub fn put_element(&mut self, kind: Kind) -> Step {
        let value = self.pop(kind);
        let (array, index) = self.pop_element()?;
        if kind == Kind::Reference && !self.fits(array, value) {
            self.effect(Op::CheckStore, &[array, value]);
        }
        self.effect(Op::PutElement(kind), &[array, index, value]);
        Ok(())
    }

    /// Whether it is known that the array can hold the value.
    fn fits(&mut self, array: Value, value: Value) -> bool {
        let Some(component) = self.exact_class(array).and_then(Class::component) else { return self.is_null(value) };
        let takes_all = component.superclass.is_none();
        takes_all || self.is_null(value) || self.exact_class(value).is_some_and(|exact| exact.is_subtype_of(component))
    }
}
