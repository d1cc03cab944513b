//! What the passes know about the program while it is being optimised.

use cezve_ir::{Effects, FieldId, MethodId, Op, Order, WholeProgram};
use cezve_layout::object::HEADER_SIZE;
use cranelift_entity::SecondaryMap;

use crate::Options;
use crate::behaviour::Behaviour;
use crate::body::Body;
use crate::heap::Heap;
use crate::receivers::Receivers;

/// It changes only between the parallel steps, so no result depends on scheduling.
pub struct World<'a> {
    pub program: &'a dyn WholeProgram,
    pub options: &'a Options,
    pub methods: SecondaryMap<MethodId, Method>,
    pub receivers: Receivers,
}

#[derive(Clone, Default)]
pub struct Method {
    /// Its best form so far. A method without one is interpreted or native.
    pub body: Option<Box<Body>>,
    pub behaviour: Behaviour,
    pub heat: Heat,
    /// Orders the hot methods. It is roughly a logarithm of their work.
    pub score: i32,
    /// One call is the only way to it, so inlining it copies no code.
    pub has_one_caller: bool,
    /// For `Integer.valueOf` and its like: the field in which the result holds the argument.
    pub boxes: Option<FieldId>,
}

/// How much effort and code a method deserves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    /// It runs a few times at most.
    #[default]
    Cold,
    Warm,
    Hot,
}

impl World<'_> {
    pub fn body(&self, method: MethodId) -> &Body {
        self.methods[method].body.as_deref().expect("the method is compiled")
    }

    /// Whether each access must stay where it is. The collector clears the referent of a `Reference` at any time.
    fn is_shared(&self, field: FieldId) -> bool {
        let facts = self.program.field(field);
        facts.is_volatile || facts.name == "referent" && self.program.class(facts.class).is_watched
    }

    pub fn can_throw(&self, op: Op) -> bool {
        if let Op::Call(method) = op { self.methods[method].behaviour.can_throw } else { op.can_throw() }
    }

    /// What may read differently once the operation has completed normally. Trusted fields never do.
    pub fn writes(&self, op: Op) -> Heap {
        match op {
            Op::GetField(field) | Op::PutField(field) if self.is_shared(field) => Heap::ALL,
            Op::PutField(field) if self.program.field(field).is_trusted => Heap::NOTHING,
            Op::PutField(field) => Heap::field(field),
            Op::PutElement(kind) => Heap::elements(kind),
            Op::Call(method) if self.methods[method].boxes.is_some() => Heap::NOTHING,
            Op::Call(method) => self.methods[method].behaviour.writes,
            Op::CallNative(native) if self.program.is_self_contained(native) => Heap::ARRAYS,
            Op::Fence(Order::Release) | Op::KeepAlive | Op::Count => Heap::NOTHING,
            Op::Caught => Heap::ALL,
            _ if op.effects().contains(Effects::WRITES) => Heap::ALL,
            _ => Heap::NOTHING,
        }
    }

    /// Whether an instruction may go when its value is unused. Running out of memory is no effect to keep.
    pub fn is_removable(&self, op: Op) -> bool {
        match op {
            Op::GetField(field) => !self.program.field(field).is_volatile,
            Op::New(class) => !self.program.class(class).is_watched,
            Op::Call(method) => self.methods[method].boxes.is_some(),
            Op::Caught => false,
            _ => Effects::READS.contains(op.effects()),
        }
    }
}

/// See [`Method::boxes`].
pub fn boxed_field(method: MethodId, program: &dyn WholeProgram) -> Option<FieldId> {
    const BOXES: [&str; 7] = ["Byte", "Character", "Short", "Integer", "Long", "Float", "Double"];
    let facts = program.method(method);
    let class = program.class(facts.class).name.strip_prefix("java/lang/")?;
    let takes_primitive = matches!(facts.parameters[..], [ty] if ty != cezve_ir::Ty::Ref);
    (facts.name == "valueOf" && takes_primitive && BOXES.contains(&class))
        .then(|| program.field_at(facts.class, HEADER_SIZE))?
}
