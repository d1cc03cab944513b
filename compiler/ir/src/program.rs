//! What passes may ask about the whole program. The analysis answers in a build, and IR text does in tests.

use cranelift_entity::SecondaryMap;

use crate::{ClassId, FieldId, Kind, MethodId, NativeId, ObjectId, Ty};

/// A value that is known at build time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// As in [`Op::Const`](crate::Op::Const).
    Bits(i64),
    Object(ObjectId),
}

#[derive(Clone, Debug)]
pub struct ClassFacts {
    /// As in `java/lang/String` or `[I`.
    pub name: String,
    pub source_file: Option<String>,
    pub superclass: Option<ClassId>,
    /// For an array: the kind and the type of its elements.
    pub element: Option<(Kind, ClassId)>,
    pub is_interface: bool,
    /// No class, not even a late one, is a proper subtype.
    pub is_leaf: bool,
    /// It was initialised at build time.
    pub is_initialised: bool,
    /// The runtime watches its instances (finalizers, `Reference`s), so they are always really allocated.
    pub is_watched: bool,
    /// It comes from the class path, or from one of the JDK's tools, rather than from the class library.
    pub is_application: bool,
    pub instance_size: u32,
}

#[derive(Clone, Debug)]
pub struct FieldFacts {
    pub class: ClassId,
    pub name: String,
    pub kind: Kind,
    /// The declared class of a reference, if it is known.
    pub declared: Option<ClassId>,
    /// For a static field, the object that holds it.
    pub holder: Option<ObjectId>,
    pub offset: u32,
    pub is_volatile: bool,
    pub is_final: bool,
    /// Nothing writes it once its object is constructed or its class initialised, not even reflection.
    pub is_trusted: bool,
}

#[derive(Clone, Debug)]
pub struct MethodFacts {
    pub class: ClassId,
    pub name: String,
    pub descriptor: String,
    /// The receiver first.
    pub parameters: Vec<Ty>,
    /// The declared class of each parameter that is a reference, if it is known.
    pub parameter_classes: Vec<Option<ClassId>>,
    pub result: Ty,
    pub result_class: Option<ClassId>,
    pub is_static: bool,
    pub inlining: Inlining,
    /// The library marks it as one where programs spend their time, as it does those that HotSpot replaces.
    pub is_workhorse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Normal,
    Encouraged,
    Never,
}

/// Where a virtual call can go, late receivers aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Targets {
    /// No instantiated class can receive it.
    None,
    One(MethodId),
    /// A few classes, each with the method that it selects.
    Few(Vec<(ClassId, MethodId)>),
    Many,
}

/// Facts that hold from the start, so the front end may fold with them while the analysis is still running.
pub trait Program {
    fn class(&self, class: ClassId) -> &ClassFacts;
    fn field(&self, field: FieldId) -> &FieldFacts;
    fn method(&self, method: MethodId) -> &MethodFacts;
    fn is_subtype(&self, class: ClassId, of: ClassId) -> bool;
    /// The method that a receiver of exactly this class runs, if it can be called directly.
    fn select(&self, receiver: ClassId, method: MethodId) -> Option<MethodId>;
    fn class_of(&self, object: ObjectId) -> ClassId;
    /// The `Class` object, if code may refer to it.
    fn mirror(&self, class: ClassId) -> Option<ObjectId>;
    /// The class that a `Class` object stands for.
    fn mirrored(&self, object: ObjectId) -> Option<ClassId>;
    /// The value that a field has for good. `object` is `None` for a static field.
    fn constant_field(&self, object: Option<ObjectId>, field: FieldId) -> Option<Constant>;
    /// The value that an element of a `@Stable` array has for good.
    fn constant_element(&self, array: ObjectId, index: i32) -> Option<Constant>;
    fn array_length(&self, array: ObjectId) -> i32;
    /// The instance field that an `Unsafe` offset names in this class.
    fn field_at(&self, class: ClassId, offset: u32) -> Option<FieldId>;
}

/// Facts that hold once the analysis is complete.
pub trait WholeProgram: Program + Sync {
    /// Whether late classes can exist.
    fn is_open(&self) -> bool;
    /// `receiver` narrows the call to that class and its subtypes.
    fn targets(&self, method: MethodId, receiver: Option<ClassId>) -> Targets;
    /// Every method that a virtual call can run, late receivers aside, in order.
    fn implementations(&self, method: MethodId) -> Vec<MethodId>;
    /// The instantiated subtypes of a class, itself included, if there are at most `limit`. Late ones come on top.
    fn instantiated_subtypes(&self, class: ClassId, limit: usize) -> Option<Vec<ClassId>>;
    /// Whether a native runs no Java code and writes no field. It may still throw, allocate, and write arrays.
    fn is_self_contained(&self, native: NativeId) -> bool;
}

/// What the optimiser found out about a method. The default assumes the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub can_throw: bool,
    /// It checks the stack, and so polls for a safepoint, on entry. One that does not uses a bounded amount of stack
    /// before it returns or reaches a check.
    pub checks_stack: bool,
    /// It may run often enough to deserve larger and faster code.
    pub is_hot: bool,
    /// It is among the hot methods for which a build can afford the C compiler.
    pub is_hottest: bool,
}

impl Default for Summary {
    fn default() -> Self {
        Summary { can_throw: true, checks_stack: true, is_hot: false, is_hottest: false }
    }
}

pub type Summaries = SecondaryMap<MethodId, Summary>;
