//! One view of the loads and stores that lowering leaves.

use cezve_ir::{FieldId, Inst, Kind, ObjectId, Op, Order, Program, Value};
use cezve_layout::object::{ELEMENTS_OFFSET, LENGTH_OFFSET};

/// A load or a store at `base + index + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub place: Place,
    pub kind: Kind,
    pub order: Order,
    pub base: Base,
    /// For an element, an `Int` that counts elements and is not negative. Otherwise a `Long` that counts bytes.
    pub index: Option<Value>,
    pub offset: i32,
    /// What a store writes.
    pub stored: Option<Value>,
}

/// Accesses of different places or kinds never overlap, unless one of them is `Raw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Field(FieldId),
    Element,
    Length,
    Raw,
}

#[derive(Clone, Copy, Debug)]
pub enum Base {
    Value(Value),
    /// The holder of a static field.
    Statics(ObjectId),
}

impl Access {
    pub fn of(inst: &Inst, program: &dyn Program) -> Option<Access> {
        let (stored, address) = match (inst.op, inst.args.split_last()) {
            (Op::PutField(_) | Op::PutElement(_) | Op::Store(..), Some((&stored, address))) => (Some(stored), address),
            _ => (None, &inst.args[..]),
        };
        let (place, kind, order, offset, holder) = match inst.op {
            Op::GetField(id) | Op::PutField(id) => {
                let field = program.field(id);
                let order = if field.is_volatile { Order::Volatile } else { Order::Plain };
                (Place::Field(id), field.kind, order, field.offset as i32, field.holder)
            }
            Op::GetElement(kind) | Op::PutElement(kind) => {
                (Place::Element, kind, Order::Plain, ELEMENTS_OFFSET as i32, None)
            }
            Op::ArrayLength => (Place::Length, Kind::Int, Order::Plain, LENGTH_OFFSET as i32, None),
            Op::Load(kind, order, offset) | Op::Store(kind, order, offset) => (Place::Raw, kind, order, offset, None),
            _ => return None,
        };
        let base = holder.map_or_else(|| Base::Value(address[0]), Base::Statics);
        Some(Access { place, kind, order, base, index: address.get(1).copied(), offset, stored })
    }
}
