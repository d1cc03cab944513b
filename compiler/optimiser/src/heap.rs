//! Sets of memory locations, coarse enough to fit two words.

use std::ops::{BitOr, BitOrAssign};

use cezve_ir::{FieldId, Function, Kind, Op, Value};
use cranelift_entity::EntityRef;

/// One bit for each kind of array, and the rest shared among the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heap(u128);

const ARRAY_BITS: usize = Kind::Reference as usize + 1;

impl Heap {
    pub const NOTHING: Heap = Heap(0);
    pub const ARRAYS: Heap = Heap((1 << ARRAY_BITS) - 1);
    pub const ALL: Heap = Heap(u128::MAX);

    pub fn field(field: FieldId) -> Heap {
        Heap(1 << (ARRAY_BITS + field.index() % (u128::BITS as usize - ARRAY_BITS)))
    }

    /// Bytecode does not tell booleans from bytes.
    pub fn elements(kind: Kind) -> Heap {
        Heap(1 << kind.max(Kind::Byte) as usize)
    }

    pub fn meets(self, other: Heap) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Heap {
    type Output = Heap;

    fn bitor(self, other: Heap) -> Heap {
        Heap(self.0 | other.0)
    }
}

impl BitOrAssign for Heap {
    fn bitor_assign(&mut self, other: Heap) {
        self.0 |= other.0;
    }
}

/// A field of an object, a static field, or an element of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub slot: Slot,
    pub base: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Field(FieldId),
    Element(Kind, Value),
}

impl Place {
    /// The place that an instruction reads or writes, and the value that it writes.
    pub fn accessed(op: Op, args: &[Value]) -> Option<(Place, Option<Value>)> {
        let (slot, base, stored) = match (op, args) {
            (Op::GetField(field), _) => (Slot::Field(field), args.first().copied(), None),
            (Op::PutField(field), [base @ .., value]) => (Slot::Field(field), base.first().copied(), Some(*value)),
            (Op::GetElement(kind), &[array, index]) => (Slot::Element(kind, index), Some(array), None),
            (Op::PutElement(kind), &[array, index, value]) => (Slot::Element(kind, index), Some(array), Some(value)),
            _ => return None,
        };
        Some((Place { slot, base }, stored))
    }

    pub fn heap(self) -> Heap {
        match self.slot {
            Slot::Field(field) => Heap::field(field),
            Slot::Element(kind, _) => Heap::elements(kind),
        }
    }
}

pub fn is_allocation(function: &Function, value: Value) -> bool {
    matches!(function[value].op, Op::New(_) | Op::NewArray(_))
}
