//! The first reason for which each thing was reached.

use cezve_ir::{ClassId, FieldId, MethodId, ObjectId};

#[derive(Clone, Copy)]
pub enum Cause {
    /// Something outside the program's code needs it, as in "the runtime".
    Root(&'static str),
    /// This method's code calls, allocates or names it.
    Code(MethodId),
    /// Likewise, but on the way to an exception or from one.
    ColdCode(MethodId),
    /// A virtual call of this method selects it for this class.
    Dispatch(MethodId, ClassId),
    /// It is the class of this object of the image, or an element of this array.
    Object(ObjectId),
    /// It is held by this field of an object, or by this static field.
    Field(Option<ObjectId>, FieldId),
    /// Reflection is likely to reach it, because the program has this string or `Class` object.
    Clue(ObjectId),
    /// It is the `Class` object of a type that the executable has.
    Mirror,
}

impl Cause {
    pub fn code(self) -> Option<MethodId> {
        if let Cause::Code(method) | Cause::ColdCode(method) = self { Some(method) } else { None }
    }
}

/// A cause, and when it came up.
#[derive(Clone, Copy)]
pub struct Reason {
    pub cause: Cause,
    pub time: u32,
}
