//! The constant pool, with references between its entries already followed.

use crate::Name;
use crate::error::{Result, malformed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolIndex(pub u16);

/// Entries keep the indices that they have in the class file.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub constants: Vec<Constant>,
    pub bootstraps: Vec<Bootstrap>,
}

impl Pool {
    pub fn utf8(&self, index: PoolIndex) -> Result<&Name> {
        match &self[index] {
            Constant::Utf8(text) => Ok(text),
            _ => Err(malformed!("constant {} is not text", index.0)),
        }
    }

    pub fn class(&self, index: PoolIndex) -> Result<&Name> {
        match &self[index] {
            Constant::Class(name) => Ok(name),
            _ => Err(malformed!("constant {} is not a class", index.0)),
        }
    }

    /// The field, method or interface method at `index`.
    pub fn member(&self, index: PoolIndex) -> Result<&MemberRef> {
        match &self[index] {
            Constant::Field(member) | Constant::Method(member) | Constant::InterfaceMethod(member) => Ok(member),
            _ => Err(malformed!("constant {} is not a field or a method", index.0)),
        }
    }
}

impl std::ops::Index<PoolIndex> for Pool {
    type Output = Constant;

    fn index(&self, index: PoolIndex) -> &Constant {
        self.constants.get(usize::from(index.0)).unwrap_or(&Constant::Unusable)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// Index 0, the slot after a long or a double, and entries that only other entries refer to.
    Unusable,
    Utf8(Name),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// A class name, or the descriptor of an array.
    Class(Name),
    /// See [`crate::to_utf16`] for lone surrogates.
    String(Name),
    Field(MemberRef),
    Method(MemberRef),
    InterfaceMethod(MemberRef),
    /// The index names a field or a method.
    MethodHandle(HandleKind, PoolIndex),
    MethodType(Name),
    Dynamic(DynamicRef),
    InvokeDynamic(DynamicRef),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemberRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DynamicRef {
    /// An index into [`Pool::bootstraps`].
    pub bootstrap: u16,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Debug)]
pub struct Bootstrap {
    pub handle: PoolIndex,
    pub arguments: Vec<PoolIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}
