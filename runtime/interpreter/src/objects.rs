//! The operations on fields, arrays and types.

use std::sync::atomic::{Ordering, fence};

use cezve_core::{Completion, Context, Plain, Ref, Word, heap, types};
use cezve_layout::Kind;
use cezve_layout::object::ELEMENTS_OFFSET;
use cezve_linker::{Class, Field, FieldAccess, Linked, Loadable, linker};

use crate::Watcher;
use crate::call::call;
use crate::code::Op;
use crate::execute::Activation;

impl Activation<'_> {
    #[cold]
    fn resolve<T>(&self, op: &Op, resolve: impl FnOnce(&Context) -> Linked<T>) -> Completion<T> {
        resolve(self.at(op)).map_err(|error| error.raise(self.context))
    }

    #[inline(always)]
    fn class(&self, op: &Op, resolve: impl FnOnce(&Context) -> Linked<&'static Class>) -> Completion<&'static Class> {
        // SAFETY: the operations that come here remember a class.
        unsafe { op.remembered() }.map_or_else(|| self.resolve(op, resolve).map(|class| op.remember(class)), Ok)
    }

    #[inline(always)]
    fn named_class(&self, op: &Op) -> Completion<&'static Class> {
        self.class(op, |context| self.method.pool.class(context, op.pool_index()))
    }

    /// The array, and the offset of the element.
    #[inline(always)]
    fn element<T>(&self, op: &Op) -> Completion<(Ref, u64)> {
        let (array, index) = (self.object(op)?, self.registers.get::<i32>(op.c));
        if index as u32 >= array.length() as u32 {
            return Err(self.at(op).index_out_of_bounds(index, array.length()));
        }
        Ok((array, u64::from(ELEMENTS_OFFSET) + index as u64 * size_of::<T>() as u64))
    }

    #[inline(always)]
    pub fn load_element<W: Watcher, T: Word + Plain>(&self, op: &Op) -> Completion {
        let (array, offset) = self.element::<T>(op)?;
        W::read_element(array)?;
        self.registers.set(op.a, array.get::<T>(offset));
        Ok(())
    }

    #[inline(always)]
    pub fn store_element<W: Watcher, T: Word + Plain>(&self, op: &Op) -> Completion {
        let (array, offset) = self.element::<T>(op)?;
        W::write_element(array, offset)?;
        array.set::<T>(offset, self.registers.get(op.a));
        Ok(())
    }

    #[inline(always)]
    pub fn store_byte<W: Watcher>(&self, op: &Op) -> Completion {
        let ((array, offset), value) = (self.element::<i8>(op)?, self.registers.get::<i8>(op.a));
        W::write_element(array, offset)?;
        array.set(offset, if value & !1 != 0 && array.ty().kind == Kind::Boolean { value & 1 } else { value });
        Ok(())
    }

    pub fn store_reference<W: Watcher>(&self, op: &Op) -> Completion {
        let ((array, offset), value) = (self.element::<Ref>(op)?, self.registers.get::<Option<Ref>>(op.a));
        if let Some(misfit) = value.filter(|value| !types::is_subtype(value.ty(), types::get(array.ty().component))) {
            return Err(self.at(op).array_store(misfit));
        }
        W::write_element(array, offset)?;
        array.set_ref(self.context, offset, value);
        Ok(())
    }

    /// What holds the field: the operand, or the statics of its initialised class.
    #[inline(always)]
    fn holder(&self, op: &Op, field: &Field, is_static: bool) -> Completion<Ref> {
        if !is_static {
            return self.object(op);
        }
        if !field.class.is_initialised() {
            field.class.initialise(self.at(op))?;
        }
        Ok(field.holder().expect("a static field has a holder"))
    }

    #[inline(always)]
    pub fn get_field<W: Watcher>(&self, op: &Op, is_static: bool) -> Completion {
        // SAFETY: the operations that come here remember a field.
        let field: &Field = match unsafe { op.remembered() } {
            Some(field) => field,
            None => {
                match self.resolve(op, |context| self.method.pool.field_read(context, op.pool_index(), is_static))? {
                    FieldAccess::Field(field) => op.remember(field),
                    FieldAccess::Getter(getter) => return self.call_getter::<W>(op, getter),
                }
            }
        };
        let holder = self.holder(op, field, is_static)?;
        W::read_field(holder, field)?;
        self.registers.set(op.a, field.read(holder));
        Ok(())
    }

    #[cold]
    fn call_getter<W: Watcher>(&self, op: &Op, getter: &'static cezve_linker::Method) -> Completion {
        let receiver = if getter.is_static() {
            getter.class.initialise(self.context).map(|()| None)
        } else {
            self.object(op).map(Some)
        };
        self.registers.set(op.a, call::<W>(self.context, getter, receiver?.map(Word::to_word).as_slice())?);
        Ok(())
    }

    #[inline(always)]
    pub fn put_field<W: Watcher>(&self, op: &Op, is_static: bool) -> Completion {
        // SAFETY: the operations that come here remember a field.
        let field: &Field = match unsafe { op.remembered() } {
            Some(field) => field,
            None => {
                op.remember(self.resolve(op, |context| self.method.field_written(context, op.pool_index(), is_static))?)
            }
        };
        let holder = self.holder(op, field, is_static)?;
        W::write_field(holder, field)?;
        // SAFETY: verified code stores a value of the field's type.
        unsafe { field.write(self.context, holder, self.registers.get(op.a)) };
        if field.is_volatile() {
            fence(Ordering::SeqCst);
        }
        Ok(())
    }

    pub fn constant<W: Watcher>(&self, op: &Op) -> Completion<u64> {
        // An immortal object is remembered by its address.
        if op.extra() != 0 {
            return Ok(op.extra());
        }
        let object = match self.resolve(op, |context| self.method.pool.constant(context, op.pool_index()))? {
            Loadable::Object(object) => object,
            Loadable::Class(class) => class.mirror(),
            Loadable::Call(method) => {
                return method.class.initialise(self.context).and_then(|()| call::<W>(self.context, method, &[]));
            }
        };
        op.extra.store(object.to_word(), Ordering::Release);
        Ok(object.to_word())
    }

    pub fn new_object<W: Watcher>(&self, op: &Op) -> Completion<Ref> {
        let class = self.class(op, |context| self.method.pool.instantiable_class(context, op.pool_index()))?;
        class.initialise(self.at(op))?;
        W::instantiate(class)?;
        heap::new_object(self.context, class.ty)
    }

    fn new_array<W: Watcher>(&self, op: &Op, class: &Class, length: i32) -> Completion<Ref> {
        W::allocate(length)?;
        heap::new_array(self.at(op), class.ty, length)
    }

    pub fn new_primitive_array<W: Watcher>(&self, op: &Op, kind: Kind) -> Completion<Ref> {
        self.new_array::<W>(op, linker().primitive(Some(kind)).array(), self.registers.get(op.b))
    }

    pub fn new_reference_array<W: Watcher>(&self, op: &Op) -> Completion<Ref> {
        let class = self.class(op, |context| self.method.pool.class(context, op.pool_index()).map(Class::array))?;
        self.new_array::<W>(op, class, self.registers.get(op.b))
    }

    pub fn new_multi_array<W: Watcher>(&self, op: &Op) -> Completion<Ref> {
        let class = self.resolve(op, |context| self.method.pool.class(context, op.pool_index()))?;
        let lengths = self.registers.row(op.b, op.extra() as u16);
        match lengths.iter().find(|length| (**length as i32) < 0) {
            Some(negative) => self.new_array::<W>(op, class, *negative as i32),
            None => self.fill_dimensions::<W>(op, class, lengths),
        }
    }

    fn fill_dimensions<W: Watcher>(&self, op: &Op, class: &'static Class, lengths: &[u64]) -> Completion<Ref> {
        let array = self.new_array::<W>(op, class, lengths[0] as i32)?;
        if let (Some(component), [_, inner @ ..]) = (class.component(), lengths)
            && !inner.is_empty()
        {
            for offset in (u64::from(ELEMENTS_OFFSET)..).step_by(size_of::<Ref>()).take(array.length() as usize) {
                array.set_ref(self.context, offset, Some(self.fill_dimensions::<W>(op, component, inner)?));
            }
        }
        Ok(array)
    }

    #[inline]
    pub fn instance_of(&self, op: &Op) -> Completion<bool> {
        let Some(object) = self.registers.get::<Option<Ref>>(op.b) else { return Ok(false) };
        Ok(types::is_subtype(object.ty(), self.named_class(op)?.ty))
    }

    #[inline]
    pub fn check_cast(&self, op: &Op) -> Completion {
        match self.registers.get::<Option<Ref>>(op.b) {
            Some(object) if !self.instance_of(op)? => Err(self.at(op).class_cast(object, self.named_class(op)?.ty)),
            _ => Ok(()),
        }
    }
}
