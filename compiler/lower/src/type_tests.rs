//! Questions about an object's type.

use std::mem::offset_of;

use cezve_ir::{Binary, ClassId, Condition, Edge, Kind, Op, Order, Symbol, Terminator, Ty, Value};
use cezve_layout::object::TYPE_OFFSET;
use cezve_layout::{Helper, Type, TypeId, test_bit};

use crate::TypeTest;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn instance_of(&mut self, reference: Value, class: ClassId) -> Value {
        let done = self.new_block();
        let (no, is_null) = (self.code.int(0), self.test(Condition::Eq, reference, 0));
        self.leave_if(is_null, Edge::new(done, &[no]));
        let answer = self.type_test(reference, class, true);
        self.code.jump(done, &[answer]);
        self.code.block = done;
        self.code.function.add_parameter(done, Ty::Int)
    }

    /// Ends the block with an `InstanceOf` whose only use is this branch.
    pub fn branch_on_instance_of(&mut self, test: Value, then: Edge, otherwise: Edge) {
        let test = &self.code.function[test];
        let (Op::InstanceOf(class), reference) = (test.op, test.args[0]) else { unreachable!("it is a type test") };
        let is_null = self.test(Condition::Eq, reference, 0);
        self.leave_if(is_null, otherwise.clone());
        let condition = self.type_test(reference, class, true);
        self.code.terminate(Terminator::Branch { condition, then, otherwise });
    }

    pub fn check_cast(&mut self, reference: Value, class: ClassId) {
        self.unless_null(reference, |this| {
            let (fails, id) = (this.type_test(reference, class, false), this.type_constant(class));
            this.fault_if(fails, Helper::ThrowClassCast, &[reference, id]);
        });
    }

    /// Nearly every array is an `Object[]`, or is given objects of exactly its element type.
    pub fn check_store(&mut self, array: Value, element: Value) {
        let done = self.new_block();
        let array_type = self.type_of(array);
        let object_array = self.type_constant(self.placement.object_array());
        let takes_anything = self.code.compare(Condition::Eq, array_type, object_array);
        self.leave_if(takes_anything, Edge::to(done));
        self.unless_null(element, |this| {
            let wanted = this.type_field(array_type, Kind::Int, offset_of!(Type, component) as i32);
            let given = this.type_of(element);
            let differs = this.code.compare(Condition::Ne, given, wanted);
            this.rarely(differs, |this| _ = this.helper(Helper::CheckStore, Ty::Void, &[array, element]));
        });
        self.code.jump(done, &[]);
        self.code.block = done;
    }

    pub fn is_exactly(&mut self, object: Value, class: ClassId) -> Value {
        let (id, wanted) = (self.type_of(object), self.type_constant(class));
        self.code.compare(Condition::Eq, id, wanted)
    }

    pub fn is_late(&mut self, object: Value) -> Value {
        let id = self.type_of(object);
        self.is_late_type(id)
    }

    pub fn is_late_type(&mut self, id: Value) -> Value {
        let first = self.type_constant(self.placement.first_late_class());
        self.code.compare(Condition::NotBelow, id, first)
    }

    pub fn class_of(&mut self, object: Value) -> Value {
        let id = self.type_of(object);
        self.type_field(id, Kind::Reference, offset_of!(Type, mirror) as i32)
    }

    pub fn type_of(&mut self, object: Value) -> Value {
        self.load(Kind::Int, &[object], TYPE_OFFSET as i32)
    }

    pub fn type_constant(&mut self, class: ClassId) -> Value {
        let number = Op::Const((self.placement.type_id(class).0 as i32).into());
        self.code.inst(
            if self.placement.names_types() { Op::Address(Symbol::TypeId(class)) } else { number },
            Ty::Int,
            &[],
        )
    }

    pub fn type_field(&mut self, id: Value, kind: Kind, offset: i32) -> Value {
        self.ordered_type_field(id, kind, Order::Plain, offset)
    }

    pub fn ordered_type_field(&mut self, id: Value, kind: Kind, order: Order, offset: i32) -> Value {
        let distance = match self.code.function.bits(id) {
            Some(bits) => self.code.long(bits),
            None => self.widen(id),
        };
        let address = [self.address(Symbol::Types), distance];
        self.code.inst(Op::Load(kind, order, offset), kind.into(), &address)
    }

    /// Whether "the object is an instance of the class" is as true as `expected`.
    fn type_test(&mut self, object: Value, class: ClassId, expected: bool) -> Value {
        let id = self.type_of(object);
        let (condition, value, constant) = match self.placement.type_test(class) {
            TypeTest::Never => return self.code.int((!expected).into()),
            TypeTest::Range(first, last) if first == last => (Condition::Eq, id, self.type_constant(first)),
            TypeTest::Range(first, last) => {
                let (first, last) = (self.type_constant(first), self.type_constant(last));
                let count = match self.code.function.bits(first).zip(self.code.function.bits(last)) {
                    Some((first, last)) => self.code.int((last - first + 1) as i32),
                    None => {
                        let span = self.code.binary(Binary::Sub, last, first);
                        self.apply(Binary::Add, span, 1)
                    }
                };
                (Condition::Below, self.code.binary(Binary::Sub, id, first), count)
            }
            TypeTest::Display(depth) => {
                let offset = offset_of!(Type, display) + depth as usize * size_of::<TypeId>();
                (Condition::Eq, self.type_field(id, Kind::Int, offset as i32), self.type_constant(class))
            }
            TypeTest::Bit(number) => {
                let (offset, mask) = test_bit(number);
                let bits = self.type_field(id, Kind::Boolean, offset);
                (Condition::Ne, self.apply(Binary::And, bits, mask.into()), self.code.int(0))
            }
        };
        self.code.compare(if expected { condition } else { condition.negated() }, value, constant)
    }

    fn unless_null(&mut self, reference: Value, body: impl FnOnce(&mut Self)) {
        let (present, done) = (self.new_block(), self.new_block());
        let is_present = self.test(Condition::Ne, reference, 0);
        self.code.branch(is_present, present, done);
        self.code.block = present;
        body(self);
        self.code.jump(done, &[]);
        self.code.block = done;
    }
}
