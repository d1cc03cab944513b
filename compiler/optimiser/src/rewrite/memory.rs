//! Loads that repeat an earlier load or store.
//!
//! Each block knows the history of memory on the way to it, as a chain of events, and a load searches it backwards.
//! Trusted fields need no history: their loads are numbered like pure operations.

use cezve_ir::{Binary, Block, Constant, FieldId, Kind, Op, Ty, Value};
use cranelift_entity::{EntitySet, SecondaryMap};

use super::{Key, Rewriter, void};
use crate::fact::{Fact, Range};
use crate::heap::{Heap, Place, Slot, is_allocation};

/// How many events a load looks back.
const HORIZON: usize = 96;

#[derive(Clone, Copy)]
enum Event {
    Clobbered(Heap),
    Allocated(Value),
    Loaded(Place, Value),
    Stored(Place, Value),
}

#[derive(Default)]
pub struct Memory {
    /// Each with the one before it.
    events: Vec<(Event, Option<u32>)>,
    latest: SecondaryMap<Block, Option<u32>>,
    /// The objects that another value may refer to.
    leaked: EntitySet<Value>,
    /// Changes when a constructor writes a trusted field that may already have been read.
    epoch: u32,
}

impl Memory {
    fn record(&mut self, block: Block, event: Event) {
        let previous = self.latest[block].replace(self.events.len() as u32);
        self.events.push((event, previous));
    }

    pub fn inherit(&mut self, block: Block, from: Block) {
        self.latest[block] = self.latest[from];
    }

    pub fn clobber(&mut self, block: Block, heap: Heap) {
        if heap != Heap::NOTHING {
            self.record(block, Event::Clobbered(heap));
        }
    }

    pub fn allocate(&mut self, block: Block, object: Value) {
        self.record(block, Event::Allocated(object));
    }

    pub fn leak(&mut self, value: Value) {
        self.leaked.insert(value);
    }

    /// Keeps the history that the predecessors share, and then clobbers what any of them wrote since.
    pub fn merge(&mut self, block: Block, predecessors: impl DoubleEndedIterator<Item = Block>) {
        let mut written = Heap::NOTHING;
        let shared = predecessors.rev().map(|predecessor| self.latest[predecessor]).reduce(|mut a, mut b| {
            while a != b {
                let later = if a > b { &mut a } else { &mut b };
                let (event, previous) = self.events[later.unwrap_or_default() as usize];
                match event {
                    Event::Clobbered(heap) => written |= heap,
                    Event::Stored(place, _) => written |= place.heap(),
                    Event::Allocated(_) | Event::Loaded(..) => {}
                }
                *later = previous;
            }
            a
        });
        self.latest[block] = shared.flatten();
        self.clobber(block, written);
    }

    fn history(&self, block: Block) -> impl Iterator<Item = Event> {
        let event = |index: Option<u32>| Some(&self.events[index? as usize]);
        std::iter::successors(event(self.latest[block]), move |later| event(later.1)).take(HORIZON).map(|entry| entry.0)
    }
}

impl<'a> Rewriter<'a> {
    pub(super) fn load(&mut self, place: Place, op: Op, ty: Ty, args: &[Value]) -> Value {
        match self.constant_at(place) {
            Some(Constant::Bits(bits)) => {
                return self.number(ty, if ty == Ty::Int { (bits as i32).into() } else { bits });
            }
            Some(Constant::Object(object)) => return self.constant(Op::Object(object), ty),
            None => {}
        }
        let (kind, declared) = match place.slot {
            Slot::Field(field) => (self.program.field(field).kind, self.program.field(field).declared),
            Slot::Element(kind, _) => (kind, self.element_of(args[0])),
        };
        let string_field = match place.slot {
            Slot::Field(field) => self.string_field(field),
            Slot::Element(..) => None,
        };
        if let (Some("coder"), Op::GetField(coder), &[string]) = (string_field, op, args) {
            self.load_bytes_early(string, coder);
        }
        let is_volatile = self.world.writes(op) != Heap::NOTHING;
        let trusted = self.trusted_key(place, ty);
        let known = match trusted {
            Some(key) => self.available(key),
            None if is_volatile => None,
            None => self.last_event_at(place).map(|event| match event {
                Event::Loaded(_, value) | Event::Stored(_, value) => value,
                _ => self.number(ty, 0),
            }),
        };
        let fact = match Fact::declared(kind, declared, self.program) {
            Fact::Type(of) if string_field == Some("value") => Fact::Type(of.present()),
            _ if string_field == Some("coder") => Fact::Range(Range::BOOLEAN),
            declared => declared,
        };
        if let Some(known) = known {
            let value = self.as_stored(kind, known);
            self.refine(value, fact);
            return value;
        }

        let value = if is_volatile { self.opaque(op, ty, args) } else { self.append(op, ty, args) };
        self.define(value, fact);
        match trusted {
            Some(key) => _ = self.numbered.insert(key, (value, self.block)),
            None => self.memory.record(self.block, Event::Loaded(place, value)),
        }
        value
    }

    fn string_field(&self, field: FieldId) -> Option<&'a str> {
        let facts = self.program.field(field);
        (facts.is_trusted && self.program.class(facts.class).name == "java/lang/String").then_some(&facts.name)
    }

    /// Both arms of a test of a string's coder need its bytes. Loaded before the test, they serve later tests too.
    fn load_bytes_early(&mut self, string: Value, coder: FieldId) {
        let facts = self.program.field(coder);
        let is_bytes = |field: &FieldId| self.string_field(*field) == Some("value");
        let field = (0..self.program.class(facts.class).instance_size)
            .step_by(8)
            .filter_map(|offset| self.program.field_at(facts.class, offset))
            .find(is_bytes);
        // A constructor may not have set them yet.
        let is_complete = !is_allocation(&self.out, string)
            && self.inlining.iter().all(|&method| {
                let method = self.program.method(method);
                method.class != facts.class || method.name != "<init>"
            });
        if let Some(field) = field.filter(|_| is_complete) {
            let bytes = self.load(
                Place { slot: Slot::Field(field), base: Some(string) },
                Op::GetField(field),
                Ty::Ref,
                &[string],
            );
            self.pure(Op::ArrayLength, Ty::Int, &[bytes]);
        }
    }

    pub(super) fn store(&mut self, place: Place, value: Value, op: Op, args: &[Value]) -> Value {
        let is_zero = self.out.bits(value) == Some(0);
        let is_fresh =
            place.base.is_some_and(|base| is_allocation(&self.out, base) && !self.memory.leaked.contains(base));
        let is_trusted = self.trusted_key(place, Ty::Void).is_some();
        if is_zero && is_fresh && !is_trusted && matches!(self.last_event_at(place), Some(Event::Allocated(_))) {
            return void();
        }
        if self.world.writes(op) == Heap::ALL {
            return self.opaque(op, Ty::Void, args);
        }
        self.memory.leak(value);
        self.append(op, Ty::Void, args);
        if let (true, Slot::Field(field)) = (is_trusted, place.slot) {
            let was_read = self.available(self.field_key(field, place.base, self.out[value].ty)).is_some();
            self.memory.epoch += u32::from(!is_fresh || was_read);
            // Escape analysis may store the default, before a constructor that is still to be called.
            if !is_zero {
                self.remember_field(field, place.base, value);
            }
        } else {
            self.memory.record(self.block, Event::Stored(place, value));
        }
        void()
    }

    /// Notes the value that a trusted field has for good.
    pub(super) fn remember_field(&mut self, field: FieldId, object: Option<Value>, value: Value) {
        self.numbered.insert(self.field_key(field, object, self.out[value].ty), (value, self.block));
    }

    fn field_key(&self, field: FieldId, object: Option<Value>, ty: Ty) -> Key {
        Key::new(Op::GetField(field), ty, &[object.unwrap_or(void()), Value::from_u32(self.memory.epoch)])
    }

    fn trusted_key(&self, place: Place, ty: Ty) -> Option<Key> {
        let Slot::Field(field) = place.slot else { return None };
        self.program.field(field).is_trusted.then(|| self.field_key(field, place.base, ty))
    }

    /// Code that never runs may read an object as the wrong class, so that is tested first.
    fn constant_at(&self, place: Place) -> Option<Constant> {
        let program = self.program;
        match (place.slot, place.base) {
            (Slot::Field(field), None) => program.constant_field(None, field),
            (Slot::Field(field), Some(base)) => {
                let object = self.out.object(base)?;
                let has_field = program.is_subtype(program.class_of(object), program.field(field).class);
                has_field.then(|| program.constant_field(Some(object), field))?
            }
            (Slot::Element(kind, index), base) => {
                let (array, index) = (self.out.object(base?)?, self.out.bits(index)? as i32);
                let has_kind =
                    program.class(program.class_of(array)).element?.0.max(Kind::Byte) == kind.max(Kind::Byte);
                (has_kind && (0..program.array_length(array)).contains(&index))
                    .then(|| program.constant_element(array, index))?
            }
        }
    }

    /// The event that gave the place its value, unless something may have changed it since.
    fn last_event_at(&self, place: Place) -> Option<Event> {
        let heap = place.heap();
        for event in self.memory.history(self.block) {
            match event {
                Event::Allocated(object) if place.base == Some(object) => return Some(event),
                Event::Loaded(other, _) | Event::Stored(other, _) if other == place => return Some(event),
                Event::Stored(other, _) if other.heap() == heap && self.may_alias(place, other) => break,
                Event::Clobbered(written) if written.meets(heap) => break,
                _ => {}
            }
        }
        None
    }

    fn may_alias(&self, a: Place, b: Place) -> bool {
        let as_sum = |index: Value| match self.out.bits(index) {
            Some(bits) => (void(), bits),
            None => self.with_constant(index, Binary::Add).unwrap_or((index, 0)),
        };
        let may_share_slot = match (a.slot, b.slot) {
            (Slot::Element(_, i), Slot::Element(_, j)) => as_sum(i).0 != as_sum(j).0 || as_sum(i).1 == as_sum(j).1,
            (a, b) => a == b,
        };
        may_share_slot && !a.base.zip(b.base).is_some_and(|(a, b)| self.are_distinct(a, b))
    }
}
