//! What an open executable's class linker needs to carry on where the compiler's left off.

use std::sync::atomic::AtomicUsize;

use crate::sites::MethodInfo;
use crate::{Slice, TypeId};

/// The symbol of an open executable's [`Linkage`].
pub const LINKAGE_SYMBOL: &str = "cezve_linkage";
/// What the C `main` of a closed executable jumps to.
pub const CLOSED_MAIN_SYMBOL: &str = "cezve_main_closed";
/// What the C `main` of an open executable jumps to.
pub const OPEN_MAIN_SYMBOL: &str = "cezve_main_open";
/// What the thunk of a method that is not compiled jumps to, with its `MethodInfo` in the scratch register (`r10`).
pub const INTERPRET_SYMBOL: &str = "cezve_interpret";
/// What the thunk that dispatches a method on a late receiver jumps to, likewise.
pub const DISPATCH_LATE_SYMBOL: &str = "cezve_dispatch_late";
/// The first entry of every [`NativeLink`].
pub const LINK_NATIVE_SYMBOL: &str = "cezve_link_native";

/// How compiled code reaches a JNI function. The method's thunk jumps to the entry, with this record in place of the
/// fifth argument, and that argument in the first result register.
#[repr(C)]
pub struct NativeLink {
    pub entry: AtomicUsize,
    /// JNI's record of the method, once the entry is not the first.
    pub callable: AtomicUsize,
    pub method: &'static MethodInfo,
}

#[repr(C)]
pub struct Linkage {
    pub archive: Slice<u8>,
    /// Every class and interface that the build loaded, sorted by name. Their types have every flag as it was.
    pub classes: Slice<PrebuiltClass>,
    /// In the order of `Kind::PRIMITIVES`, then `void`.
    pub primitives: [TypeId; 9],
    /// The class linker's own root in the heap image.
    pub root: usize,
}

#[repr(C)]
pub struct PrebuiltClass {
    /// As the class linker has it.
    pub name: Slice<u8>,
    pub compiled: Slice<CompiledMethod>,
    pub id: TypeId,
    pub is_verified: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct CompiledMethod {
    pub code: usize,
    /// Its place among the class linker's methods of the class.
    pub index: u16,
}
