//! Loads, stores and atomic updates.

use std::mem::offset_of;

use cezve_ir::{Kind, Op, Order, Symbol, Ty, Update, Value};
use cezve_layout::ContextHead;
use cezve_layout::object::TYPE_OFFSET;
use cezve_lower::{Access, Base, Place};

use crate::body::Body;
use crate::expression::value_of_word;

const CONTEXT_FIELDS: [(usize, &str); 5] = [
    (offset_of!(ContextHead, stack_limit), "stack_limit"),
    (offset_of!(ContextHead, cursor), "cursor"),
    (offset_of!(ContextHead, limit), "limit"),
    (offset_of!(ContextHead, thread), "thread"),
    (offset_of!(ContextHead, is_alone), "is_alone"),
];

pub fn memory_order(order: Order) -> &'static str {
    match order {
        Order::Plain | Order::Opaque => "RELAXED",
        Order::Acquire => "ACQUIRE",
        Order::Release => "RELEASE",
        Order::Volatile => "SEQ_CST",
    }
}

/// C's atomic operations are for integers and pointers.
fn atomic_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Float => Kind::Int.name(),
        Kind::Double => Kind::Long.name(),
        kind => kind.name(),
    }
}

impl Body<'_, '_> {
    pub fn access(&mut self, access: Access) -> String {
        let place = self.place(access);
        // The context declares as volatile what must be read each time.
        let is_plain = access.order == Order::Plain || self.base_op(access) == Some(Op::Context);
        let (order, kind) = (memory_order(access.order), atomic_kind(access.kind));
        match access.stored {
            None if is_plain => place,
            None => value_of_word(format!("LOAD({order}, {kind}, {place})"), access.kind.into()),
            Some(stored) if is_plain => format!("{place} = {}", self.narrowed(stored, access.kind)),
            Some(stored) if Ty::from(access.kind).is_float() => {
                format!("STORE({order}, {kind}, {place}, {})", self.word(stored))
            }
            Some(stored) => format!("STORE({order}, {kind}, {place}, {})", self.narrowed(stored, access.kind)),
        }
    }

    pub fn atomic(&mut self, kind: Kind, update: Update, args: &[Value]) -> String {
        let name = match update {
            Update::CompareExchange => "COMPARE_EXCHANGE",
            Update::Exchange => "EXCHANGE",
            Update::Add => "FETCH_ADD",
        };
        let args: Vec<_> = args.iter().map(|&arg| self.word(arg)).collect();
        value_of_word(format!("{name}({}, {})", atomic_kind(kind), args.join(", ")), kind.into())
    }

    fn narrowed(&mut self, value: Value, kind: Kind) -> String {
        let operand = self.operand(value);
        if kind.size() < 4 { format!("(cezve_{}){operand}", kind.name()) } else { operand }
    }

    fn place(&mut self, access: Access) -> String {
        let base = match access.base {
            Base::Value(base) => self.operand(base),
            Base::Statics(holder) => self.unit.name(Symbol::Object(holder)),
        };
        let (kind, offset, index) = (access.kind.name(), access.offset, access.index.map(|index| self.operand(index)));
        match (access.place, self.base_op(access), index) {
            (Place::Field(field), ..) => format!("FIELD({}, {base})", self.unit.field(field)),
            (Place::Length, ..) => format!("LENGTH({base})"),
            (Place::Element, _, index) => format!("ELEMENT({kind}, {base}, {})", index.unwrap_or_default()),
            (_, Some(Op::Context), _) => {
                let field = CONTEXT_FIELDS.iter().find(|field| field.0 == offset as usize);
                format!("context->{}", field.expect("the prelude declares this field").1)
            }
            (_, Some(Op::Address(Symbol::Types)), Some(id)) => format!("TYPE_FIELD({kind}, {id}, {offset})"),
            // A new object's type is stored as raw memory, so that no store that publishes the object can pass it.
            (_, _, None) if offset == TYPE_OFFSET as i32 && access.stored.is_none() => format!("TYPE_OF({base})"),
            (_, _, None) => format!("RAW({kind}, {base}, {offset})"),
            (_, _, Some(index)) => format!("RAW({kind}, {base}, {index})"),
        }
    }

    fn base_op(&self, access: Access) -> Option<Op> {
        if let Base::Value(base) = access.base { Some(self.function[base].op) } else { None }
    }
}
