//! Allocation, by bumping the context's cursor over zeroed memory.

use std::mem::offset_of;

use cezve_ir::{Binary, Block, ClassId, Condition, Edge, Kind, Op, Order, Ty, Unary, Value};
use cezve_layout::object::{ALIGNMENT, ELEMENTS_OFFSET, LENGTH_OFFSET, MAX_INLINE_ALLOCATION, TYPE_OFFSET};
use cezve_layout::{ContextHead, Helper};

use crate::Goal;
use crate::lowerer::Lowerer;

/// The runtime makes arrays up to this length young, so that the first stores into them need no barrier.
const MAX_FRESH_LENGTH: i64 = 64;

impl Lowerer<'_> {
    pub fn new_object(&mut self, inst: Value, class: ClassId) -> Value {
        let (facts, id) = (self.program.class(class), self.type_constant(class));
        let object = if facts.is_watched || facts.instance_size > MAX_INLINE_ALLOCATION || self.goal() == Goal::Size {
            self.helper(Helper::NewObject, Ty::Ref, &[id])
        } else {
            let (slow, size) = (self.cold_block(), self.code.long(facts.instance_size.into()));
            let object = self.bump(size, id, slow);
            self.join(object, slow, Helper::NewObject, &[id])
        };
        self.fresh = Some(inst);
        object
    }

    pub fn new_array(&mut self, inst: Value, class: ClassId, length: Value) -> Value {
        let (kind, _) = self.program.class(class).element.expect("the class is an array");
        let (element_size, id) = (i64::from(kind.size()), self.type_constant(class));
        let max_length = i64::from(MAX_INLINE_ALLOCATION - ELEMENTS_OFFSET) / element_size;
        let (padded_header, mask) = (i64::from(ELEMENTS_OFFSET + ALIGNMENT - 1), -i64::from(ALIGNMENT));
        let constant = self.code.function.bits(length);

        let is_inline = match constant {
            Some(length) => (0..=max_length).contains(&length) && self.goal() != Goal::Size,
            None => self.goal() == Goal::Speed,
        };
        let array = if is_inline {
            let slow = self.cold_block();
            let size = if let Some(length) = constant {
                self.code.long((length * element_size + padded_header) & mask)
            } else {
                let is_large_or_negative = self.test(Condition::NotBelow, length, max_length + 1);
                self.leave_if(is_large_or_negative, Edge::to(slow));
                let count = self.widen(length);
                let bytes = self.apply(Binary::Shl, count, element_size.trailing_zeros().into());
                let padded = self.apply(Binary::Add, bytes, padded_header);
                self.apply(Binary::And, padded, mask)
            };
            let array = self.bump(size, id, slow);
            self.code.effect(Op::Store(Kind::Int, Order::Plain, LENGTH_OFFSET as i32), &[array, length]);
            self.join(array, slow, Helper::NewArray, &[id, length])
        } else {
            self.helper(Helper::NewArray, Ty::Ref, &[id, length])
        };
        self.fresh = constant.is_some_and(|length| length <= MAX_FRESH_LENGTH).then_some(inst);
        array
    }

    fn bump(&mut self, size: Value, id: Value, slow: Block) -> Value {
        let start = self.context_word(Kind::Long, offset_of!(ContextHead, cursor));
        let end = self.code.binary(Binary::Add, start, size);
        let limit = self.context_word(Kind::Long, offset_of!(ContextHead, limit));
        let is_full = self.code.compare(Condition::Below, limit, end);
        self.leave_if(is_full, Edge::to(slow));

        let context = self.context();
        self.code.effect(Op::Store(Kind::Long, Order::Plain, offset_of!(ContextHead, cursor) as i32), &[context, end]);
        let object = self.code.unary(Unary::Reinterpret, Ty::Ref, start);
        self.code.effect(Op::Store(Kind::Int, Order::Plain, TYPE_OFFSET as i32), &[object, id]);
        object
    }

    /// Fills the slow path with a call, and merges its result with that of the fast path.
    fn join(&mut self, object: Value, slow: Block, helper: Helper, args: &[Value]) -> Value {
        // A thread that gets the object through a race must find its header.
        self.code.effect(Op::Fence(Order::Release), &[]);
        let done = self.new_block();
        self.code.jump(done, &[object]);
        self.code.block = slow;
        let object = self.helper(helper, Ty::Ref, args);
        self.code.jump(done, &[object]);
        self.code.block = done;
        self.code.function.add_parameter(done, Ty::Ref)
    }
}
