//! A class and its members.

use crate::{Name, Pool, PoolIndex};

bitflags::bitflags! {
    /// The access flags of a class, field or method. Some bits mean different things for each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Access: u16 {
        const PUBLIC = 0x0001;
        const PRIVATE = 0x0002;
        const PROTECTED = 0x0004;
        const STATIC = 0x0008;
        const FINAL = 0x0010;
        const SUPER = 0x0020;
        const SYNCHRONIZED = 0x0020;
        const VOLATILE = 0x0040;
        const BRIDGE = 0x0040;
        const TRANSIENT = 0x0080;
        const VARARGS = 0x0080;
        const NATIVE = 0x0100;
        const INTERFACE = 0x0200;
        const ABSTRACT = 0x0400;
        const STRICT = 0x0800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
        const MODULE = 0x8000;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
}

impl Version {
    /// The major version of Java 25.
    pub const NEWEST: u16 = 69;
}

#[derive(Clone, Debug, Default)]
pub struct ClassFile {
    pub version: Version,
    pub access: Access,
    pub name: Name,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub pool: Pool,
    pub source_file: Option<Name>,
    pub nest_host: Option<Name>,
    pub nest_members: Vec<Name>,
    pub permitted_subclasses: Option<Vec<Name>>,
    pub inner_classes: Vec<InnerClass>,
    pub enclosing_method: Option<EnclosingMethod>,
    pub record_components: Option<Vec<RecordComponent>>,
    pub metadata: Metadata,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    pub constant_value: Option<PoolIndex>,
    pub metadata: Metadata,
}

#[derive(Clone, Debug, Default)]
pub struct Method {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    pub code: Option<Code>,
    pub metadata: Metadata,
}

/// A `Code` attribute, still encoded: most methods of a loaded class never run.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub attribute: Box<[u8]>,
}

/// The attributes that only reflection reads, still encoded.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub attributes: Vec<(Name, Box<[u8]>)>,
}

impl Metadata {
    /// The body of the attribute `name`, such as `Signature` or `RuntimeVisibleAnnotations`.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.attributes.iter().find(|(found, _)| **found == *name).map(|(_, bytes)| &**bytes)
    }
}

#[derive(Clone, Debug)]
pub struct InnerClass {
    pub inner: Name,
    pub outer: Option<Name>,
    pub simple_name: Option<Name>,
    pub access: Access,
}

#[derive(Clone, Debug)]
pub struct EnclosingMethod {
    pub class: Name,
    /// Name and descriptor.
    pub method: Option<(Name, Name)>,
}

#[derive(Clone, Debug)]
pub struct RecordComponent {
    pub name: Name,
    pub descriptor: Name,
    pub metadata: Metadata,
}
