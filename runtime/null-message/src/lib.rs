//! The message of a `NullPointerException` that an instruction raises, worded as HotSpot words it.

mod sources;

use std::fmt;

use cezve_classfile::{
    Access, Body, Instruction, Invoke, Kind, MemberRef, Method, Pool, PoolIndex, class_name_of, kind_of,
    parameter_slots, parameters,
};

use crate::sources::Sources;

/// How many steps of an expression are spelled out.
const MAX_DETAIL: u8 = 5;

/// The two halves of a message, which many messages share.
pub struct Message {
    /// As in `Cannot read field "next"`.
    pub action: String,
    /// As in ` because "this.head" is null`, or empty.
    pub cause: String,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.action, self.cause)
    }
}

/// Explains the instructions of one verified method.
pub struct Explainer<'a> {
    method: &'a Method,
    pool: &'a Pool,
    body: &'a Body,
    sources: Sources,
}

impl<'a> Explainer<'a> {
    pub fn new(method: &'a Method, pool: &'a Pool, body: &'a Body) -> Self {
        Explainer { method, pool, body, sources: Sources::new(pool, body) }
    }

    /// `None` if the instruction at this offset needs no object, or if it calls a constructor, which is where the
    /// program makes an exception of its own.
    pub fn message(&self, bci: u16) -> Option<Message> {
        let at = self.instruction_at(bci)?;
        let (action, depth) = self.action(&self.body.instructions[at])?;
        let cause = self.sources.operand(at, depth).and_then(|source| {
            let is_call = matches!(self.body.instructions[source], Instruction::Invoke(..));
            let prefix = if is_call { "the return value of " } else { "" };
            Some(format!(" because {prefix}\"{}\" is null", self.expression(at, depth, MAX_DETAIL)?))
        });
        Some(Message { action, cause: cause.unwrap_or_default() })
    }

    /// Whether what the instruction needs may come from outside its class: it is anything but a field.
    pub fn needs_argument(&self, bci: u16) -> bool {
        let source = self
            .instruction_at(bci)
            .and_then(|at| self.sources.operand(at, self.action(&self.body.instructions[at])?.1));
        !source.is_some_and(|at| {
            matches!(self.body.instructions[at], Instruction::GetField(_) | Instruction::GetStatic(_))
        })
    }

    fn instruction_at(&self, bci: u16) -> Option<usize> {
        self.body.positions.iter().position(|position| position.bci == bci)
    }

    /// What the instruction could not do, and how many slots lie above the reference that it needed.
    fn action(&self, instruction: &Instruction) -> Option<(String, usize)> {
        let array = |kind: Kind| match kind {
            Kind::Byte => "byte/boolean",
            Kind::Reference => "object",
            kind => kind.name(),
        };
        Some(match *instruction {
            Instruction::ArrayLoad(kind) => (format!("Cannot load from {} array", array(kind)), 1),
            Instruction::ArrayStore(kind) => {
                (format!("Cannot store to {} array", array(kind)), 1 + usize::from(kind.slots()))
            }
            Instruction::ArrayLength => ("Cannot read the array length".to_owned(), 0),
            Instruction::Throw => ("Cannot throw exception".to_owned(), 0),
            Instruction::MonitorEnter => ("Cannot enter synchronized block".to_owned(), 0),
            Instruction::MonitorExit => ("Cannot exit synchronized block".to_owned(), 0),
            Instruction::GetField(index) => (format!("Cannot read field \"{}\"", self.member(index)?.name), 0),
            Instruction::PutField(index) => {
                let field = self.member(index)?;
                (format!("Cannot assign field \"{}\"", field.name), sources::slots(&field.descriptor))
            }
            Instruction::Invoke(Invoke::Virtual | Invoke::Special | Invoke::Interface, index) => {
                let method = self.member(index).filter(|method| &*method.name != "<init>")?;
                (format!("Cannot invoke \"{}\"", method_name(method)), parameter_slots(&method.descriptor))
            }
            _ => return None,
        })
    }

    /// The source text, more or less, of the operand that lies `depth` slots down before the instruction `user`.
    fn expression(&self, user: usize, depth: usize, detail: u8) -> Option<String> {
        let at = self.sources.operand(user, depth).filter(|_| detail > 0)?;
        Some(match self.body.instructions[at] {
            Instruction::Load(Kind::Int | Kind::Reference, local) => self.local(local, at, user),
            Instruction::Null => "null".to_owned(),
            Instruction::Int(value) if i16::try_from(value).is_ok() => value.to_string(),
            Instruction::ArrayLoad(Kind::Int | Kind::Reference) => {
                let part = |depth, detail| self.expression(at, depth, detail).unwrap_or_else(|| "...".to_owned());
                format!("{}[{}]", part(1, detail - 1), part(0, detail))
            }
            Instruction::GetStatic(index) => {
                self.member(index).map(|field| format!("{}.{}", class_name(&field.class), field.name))?
            }
            Instruction::GetField(index) => {
                let object = self.expression(at, 0, detail - 1).map(|object| object + ".");
                format!("{}{}", object.unwrap_or_default(), self.member(index)?.name)
            }
            Instruction::Invoke(_, index) => method_name(self.member(index)?),
            _ => return None,
        })
    }

    fn local(&self, local: u16, at: usize, user: usize) -> String {
        let code = self.method.code.as_ref();
        if let Some(name) = code.and_then(|code| code.local_name(self.pool, local, self.body.positions[at].bci)) {
            return name.to_owned();
        }
        let is_instance = !self.method.access.contains(Access::STATIC);
        let mut end = usize::from(is_instance);
        let parameter = parameters(&self.method.descriptor).position(|descriptor| {
            end += sources::slots(descriptor);
            usize::from(local) < end
        });
        match parameter {
            _ if self.sources.is_assigned(user, local) => format!("<local{local}>"),
            _ if is_instance && local == 0 => "this".to_owned(),
            Some(index) => format!("<parameter{}>", index + 1),
            None => format!("<local{local}>"),
        }
    }

    fn member(&self, index: PoolIndex) -> Option<&'a MemberRef> {
        self.pool.member(index).ok()
    }
}

fn class_name(name: &str) -> String {
    let is_familiar = matches!(name, "java/lang/Object" | "java/lang/String");
    if is_familiar { name["java/lang/".len()..].to_owned() } else { name.replace('/', ".") }
}

fn method_name(method: &MemberRef) -> String {
    let parameters: Vec<_> = parameters(&method.descriptor).map(type_name).collect();
    format!("{}.{}({})", class_name(&method.class), method.name, parameters.join(", "))
}

fn type_name(descriptor: &str) -> String {
    match (descriptor.strip_prefix('['), kind_of(descriptor)) {
        (Some(component), _) => type_name(component) + "[]",
        (_, Some(kind)) if kind != Kind::Reference => kind.name().to_owned(),
        // Among parameters, HotSpot also shortens the names that only start like the familiar ones.
        _ => match class_name_of(descriptor).strip_prefix("java/lang/") {
            Some(simple) if simple.starts_with("Object") || simple.starts_with("String") => simple.to_owned(),
            _ => class_name_of(descriptor).replace('/', "."),
        },
    }
}
