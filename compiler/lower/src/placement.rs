//! What lowering and the emitters ask about the executable.

use cezve_ir::{ClassId, MethodId, Summary, Symbol, WholeProgram};
use cezve_layout::TypeId;

/// Where things are in the executable, which is decided after optimisation.
pub trait Placement: Sync {
    fn program(&self) -> &dyn WholeProgram;
    fn summary(&self, method: MethodId) -> Summary;
    fn type_id(&self, class: ClassId) -> TypeId;
    fn type_test(&self, class: ClassId) -> TypeTest;
    /// Whether code leaves the ids of types to the linker, and so stays the same when they move.
    fn names_types(&self) -> bool;
    /// Types from this one's on are late.
    fn first_late_class(&self) -> ClassId;
    /// `Object[]`.
    fn object_array(&self) -> ClassId;
    fn dispatch(&self, method: MethodId) -> Dispatch;
    /// A C identifier, unique in the executable, that seldom changes from one build to the next.
    fn symbol_name(&self, symbol: Symbol) -> String;
}

/// How compiled code tests that an object is an instance of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Never,
    /// The object's type is in this inclusive range.
    Range(ClassId, ClassId),
    /// The display of the object's type has the class at this depth.
    Display(u32),
    /// See [`cezve_layout::test_bit`].
    Bit(u32),
}

/// Where a virtual call goes, unless its receiver is late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    Nowhere,
    Direct(MethodId),
    /// Through this entry of the vtable, which serves class and interface methods alike.
    Slot(u32),
}

/// The distance from a type to an entry of its vtable.
pub const fn slot_offset(slot: u32) -> u32 {
    size_of::<cezve_layout::Type>() as u32 + slot * size_of::<usize>() as u32
}

/// The path of a method's source file, from the root of the packages.
pub fn source_path(program: &dyn WholeProgram, method: MethodId) -> String {
    let class = program.class(program.method(method).class);
    let folder = class.name.rfind('/').map_or("", |slash| &class.name[..=slash]);
    class.source_file.as_ref().map_or_else(|| format!("{}.class", class.name), |file| format!("{folder}{file}"))
}
