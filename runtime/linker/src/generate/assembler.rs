//! Writes the body and the pool of one generated method.

use cezve_classfile::{
    Access, Body, Condition, Constant, Handler, Instruction, Invoke, Label, MemberRef, PoolIndex, Position,
    class_name_of, kind_of, parameters, result, to_utf16,
};
use cezve_core::{Ref, strings};
use cezve_layout::Kind;

use crate::pool::{Resolved, Role};
use crate::{Call, Class, Field, Loadable, Pool, leak};

pub(super) const OBJECT: &str = "Ljava/lang/Object;";
pub(super) const STRING: &str = "Ljava/lang/String;";
/// The Java helpers of generated code.
pub(super) const SITES: &str = "cezve/runtime/Sites";

/// No generated method stacks more than its locals and this many slots.
const SPARE_STACK: u16 = 20;

pub(crate) struct Generated {
    pub declaration: cezve_classfile::Method,
    pub body: Body,
    constants: Vec<Constant>,
    presets: Vec<(PoolIndex, Resolved)>,
}

impl Generated {
    pub fn take_pool(&mut self, owner: &'static Class) -> &'static Pool {
        let constants =
            cezve_classfile::Pool { constants: std::mem::take(&mut self.constants), bootstraps: Vec::new() };
        let pool = Pool::new(owner, leak(constants), Role::Generated);
        self.presets.iter().for_each(|(index, resolved)| pool.preset(*index, *resolved));
        pool
    }
}

/// A local variable of the method.
#[derive(Clone, Copy)]
pub(super) struct Local {
    pub kind: Kind,
    slot: u16,
}

/// A branch whose target is not written yet.
#[must_use]
pub(super) struct Forward(usize);

pub(super) struct Assembler {
    method: Generated,
    /// The receiver first.
    pub parameters: Vec<Local>,
}

impl Assembler {
    pub fn new(access: Access, name: &str, descriptor: &str) -> Assembler {
        let declaration =
            cezve_classfile::Method { access, name: name.into(), descriptor: descriptor.into(), ..Default::default() };
        let method =
            Generated { declaration, body: Body::default(), constants: vec![Constant::Unusable], presets: vec![] };
        let mut code = Assembler { method, parameters: Vec::new() };
        let receiver = (!access.contains(Access::STATIC)).then_some(Kind::Reference);
        code.parameters = receiver
            .into_iter()
            .chain(parameters(descriptor).filter_map(kind_of))
            .map(|kind| code.local(kind))
            .collect();
        code
    }

    pub fn new_static(name: &str, descriptor: &str) -> Assembler {
        Assembler::new(Access::STATIC | Access::SYNTHETIC, name, descriptor)
    }

    /// Returns what is on the stack.
    pub fn finish(mut self) -> Generated {
        if self.method.body.instructions.last() != Some(&Instruction::Throw) {
            self.leave();
        }
        let body = &mut self.method.body;
        body.max_stack = body.max_locals + SPARE_STACK;
        body.positions = vec![Position::default(); body.instructions.len()];
        self.method
    }

    pub fn leave(&mut self) {
        let kind = kind_of(result(&self.method.declaration.descriptor));
        self.emit(Instruction::Return(kind.map(Kind::widened)));
    }

    pub fn emit(&mut self, instruction: Instruction) -> &mut Self {
        self.method.body.instructions.push(instruction);
        self
    }

    pub fn local(&mut self, kind: Kind) -> Local {
        let slot = self.method.body.max_locals;
        self.method.body.max_locals += kind.slots();
        Local { kind, slot }
    }

    pub fn load(&mut self, local: Local) -> &mut Self {
        self.emit(Instruction::Load(local.kind.widened(), local.slot))
    }

    pub fn store(&mut self, local: Local) -> &mut Self {
        self.emit(Instruction::Store(local.kind.widened(), local.slot))
    }

    /// Pops a value into a new local.
    pub fn keep(&mut self, kind: Kind) -> Local {
        let local = self.local(kind);
        self.store(local);
        local
    }

    pub fn load_parameters(&mut self) -> &mut Self {
        for local in self.parameters.clone() {
            self.load(local);
        }
        self
    }

    pub fn dup(&mut self) -> &mut Self {
        self.emit(Instruction::Dup { count: 1, skip: 0 })
    }

    pub fn int(&mut self, value: i32) -> &mut Self {
        self.emit(Instruction::Int(value))
    }

    pub fn here(&self) -> Label {
        Label(self.method.body.instructions.len() as u32)
    }

    /// Pops an int or a reference, and branches if it compares so with zero or null.
    pub fn branch_if(&mut self, kind: Kind, condition: Condition) -> Forward {
        self.emit(Instruction::If(kind, condition, Label(0)));
        Forward(self.method.body.instructions.len() - 1)
    }

    pub fn land(&mut self, Forward(branch): Forward) {
        let here = self.here();
        if let Instruction::If(_, _, target) = &mut self.method.body.instructions[branch] {
            *target = here;
        }
    }

    /// The next instruction handles whatever is thrown in the range.
    pub fn catch_all(&mut self, start: Label, end: Label) {
        let target = self.here();
        self.method.body.handlers.push(Handler { start, end, target, class: None });
    }

    pub fn intern(&mut self, constant: Constant) -> PoolIndex {
        self.method.constants.push(constant);
        PoolIndex(self.method.constants.len() as u16 - 1)
    }

    fn preset(&mut self, resolved: Resolved) -> PoolIndex {
        let member = |class: &Class, name: &str, descriptor: &str| MemberRef {
            class: class.name.into(),
            name: name.into(),
            descriptor: descriptor.into(),
        };
        let index = self.intern(match resolved {
            Resolved::Class(class) => Constant::Class(class.name.into()),
            Resolved::Field(field) => Constant::Field(member(field.class, field.name, field.descriptor)),
            Resolved::Method(method) => Constant::Method(member(method.class, method.name, method.descriptor)),
            Resolved::Object(string) => Constant::String(crate::text_of(string).into()),
            Resolved::Failed(..) => Constant::Unusable,
        });
        self.method.presets.push((index, resolved));
        index
    }

    pub fn with_class(&mut self, instruction: fn(PoolIndex) -> Instruction, class: &'static Class) -> &mut Self {
        let index = self.preset(Resolved::Class(class));
        self.emit(instruction(index))
    }

    /// The class is loaded when the instruction first runs.
    pub fn with_class_named(&mut self, instruction: fn(PoolIndex) -> Instruction, name: &str) -> &mut Self {
        let index = self.intern(Constant::Class(name.into()));
        self.emit(instruction(index))
    }

    pub fn with_field(&mut self, instruction: fn(PoolIndex) -> Instruction, field: &MemberRef) -> &mut Self {
        let index = self.intern(Constant::Field(field.clone()));
        self.emit(instruction(index))
    }

    pub fn with_resolved_field(
        &mut self,
        instruction: fn(PoolIndex) -> Instruction,
        field: &'static Field,
    ) -> &mut Self {
        let index = self.preset(Resolved::Field(field));
        self.emit(instruction(index))
    }

    pub fn get_field(&mut self, field: &'static Field) -> &mut Self {
        self.with_resolved_field(Instruction::GetField, field)
    }

    fn object(&mut self, immortal: Ref) -> &mut Self {
        let index = self.preset(Resolved::Object(immortal));
        self.emit(Instruction::Constant(index))
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.object(strings::intern_constant(&to_utf16(text)))
    }

    pub fn push(&mut self, loadable: Loadable) -> &mut Self {
        match loadable {
            Loadable::Object(object) => self.object(object),
            Loadable::Class(class) => self.with_class(Instruction::Constant, class),
            Loadable::Call(method) => self.call(Call::Static(method)),
        }
    }

    pub fn call(&mut self, call: Call) -> &mut Self {
        let invoke = match call {
            Call::Static(_) => Invoke::Static,
            Call::Direct(_) => Invoke::Special,
            Call::Virtual(_) | Call::Interface(..) => Invoke::Virtual,
        };
        let index = self.preset(Resolved::Method(call.method()));
        self.emit(Instruction::Invoke(invoke, index))
    }

    /// Calls a method of a class, which is loaded when the call first runs.
    pub fn invoke(&mut self, invoke: Invoke, class: &str, name: &str, descriptor: &str) -> &mut Self {
        let member = MemberRef { class: class.into(), name: name.into(), descriptor: descriptor.into() };
        let index = self.intern(Constant::Method(member));
        self.emit(Instruction::Invoke(invoke, index))
    }

    pub fn invoke_static(&mut self, class: &str, name: &str, descriptor: &str) -> &mut Self {
        self.invoke(Invoke::Static, class, name, descriptor)
    }

    pub fn invoke_address(&mut self, descriptor: &str) -> &mut Self {
        let index = self.intern(Constant::MethodType(descriptor.into()));
        self.emit(Instruction::InvokeAddress(index))
    }

    /// Pushes an array of a class, with each element pushed by `element`.
    pub fn array<T, E>(
        &mut self,
        class: &str,
        items: &[T],
        mut element: impl FnMut(&mut Self, &T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.int(items.len() as i32).with_class_named(Instruction::NewReferenceArray, class);
        for (position, item) in items.iter().enumerate() {
            self.dup().int(position as i32);
            element(self, item)?;
            self.emit(Instruction::ArrayStore(Kind::Reference));
        }
        Ok(())
    }

    /// Turns the top of the stack from one type into another: drops, casts, boxes, unboxes or widens it.
    pub fn convert(&mut self, from: &str, to: &str) -> &mut Self {
        match (kind_of(from), kind_of(to)) {
            _ if from == to => self,
            (None, _) => self.emit(Instruction::Null),
            (Some(from), None) => self.emit(Instruction::Pop(from.slots() as u8)),
            (Some(Kind::Reference), Some(Kind::Reference)) if to == OBJECT => self,
            (Some(Kind::Reference), Some(Kind::Reference)) => {
                self.with_class_named(Instruction::CheckCast, class_name_of(to))
            }
            (Some(Kind::Reference), Some(to)) => {
                let kind = unboxed(from).unwrap_or(to);
                let is_number = !matches!(kind, Kind::Boolean | Kind::Char);
                let holder = if is_number && unboxed(from).is_none() { "java/lang/Number" } else { wrapper(kind) };
                self.with_class_named(Instruction::CheckCast, holder);
                self.invoke(Invoke::Virtual, holder, &format!("{}Value", kind.name()), &format!("(){}", kind.letter()));
                self.widen(kind, to)
            }
            (Some(from), Some(Kind::Reference)) => {
                let kind = unboxed(to).unwrap_or(from);
                self.widen(from, kind).invoke_static(
                    wrapper(kind),
                    "valueOf",
                    &format!("({})L{};", kind.letter(), wrapper(kind)),
                )
            }
            (Some(from), Some(to)) => self.widen(from, to),
        }
    }

    fn widen(&mut self, from: Kind, to: Kind) -> &mut Self {
        let (from, to) = (from.widened(), to.widened());
        if from == to { self } else { self.emit(Instruction::Convert { from, to }) }
    }
}

/// The class that boxes a primitive.
pub(super) fn wrapper(kind: Kind) -> &'static str {
    match kind {
        Kind::Boolean => "java/lang/Boolean",
        Kind::Byte => "java/lang/Byte",
        Kind::Char => "java/lang/Character",
        Kind::Short => "java/lang/Short",
        Kind::Int => "java/lang/Integer",
        Kind::Long => "java/lang/Long",
        Kind::Float => "java/lang/Float",
        Kind::Double => "java/lang/Double",
        Kind::Reference => "java/lang/Object",
    }
}

fn unboxed(descriptor: &str) -> Option<Kind> {
    Kind::PRIMITIVES.into_iter().find(|kind| wrapper(*kind) == class_name_of(descriptor))
}

/// A method descriptor from the field descriptors of its parts.
pub(super) fn method_descriptor<'a>(parameters: impl IntoIterator<Item = &'a str>, result: &str) -> String {
    format!("({}){result}", parameters.into_iter().collect::<String>())
}

/// `Object` for any reference type.
pub(super) fn erased(descriptor: &str) -> &str {
    if kind_of(descriptor) == Some(Kind::Reference) { OBJECT } else { descriptor }
}
