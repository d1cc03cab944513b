//! Methods of the JDK whose calls become operations, or constants.
//!
//! Each keeps its body, which the interpreter and reflection run.

mod classes;
mod memory;
mod numbers;

use cezve_ir::{Op, Ty, Value};
use cezve_linker::Method;

use crate::calls::Outcome;
use crate::translator::Translator;

impl Translator<'_> {
    /// `None` leaves an ordinary call. A receiver has been checked.
    pub fn intrinsic(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Outcome> {
        if !method.class.is_system() {
            return None;
        }
        let value = match (method.class.name, method.name) {
            ("cezve/runtime/World", "isOpen") => {
                let is_open = self.resolver.is_open();
                Some(self.int(is_open.into()))
            }
            ("cezve/runtime/World", "isBuilding" | "isBooting") => Some(self.int(0)),
            ("cezve/runtime/World", "requireRunTime") => None,
            ("jdk/internal/reflect/Reflection", "getCallerClass") => Some(self.object(self.known_caller()?.mirror())),
            ("cezve/runtime/Calls", "call") if self.resolver.is_open() => {
                Some(self.emit(Op::CallAddress, Ty::Long, arguments))
            }
            ("java/lang/Thread", "currentThread") => Some(self.append(Op::CurrentThread, Ty::Ref, &[])),
            ("java/lang/ref/Reference", "reachabilityFence") => {
                self.effect(Op::KeepAlive, arguments);
                None
            }
            _ => {
                let computed = self.number_intrinsic(method, arguments).map(Some);
                let done = computed.or_else(|| self.memory_intrinsic(method, arguments));
                return done.map(Ok).or_else(|| self.class_intrinsic(method, arguments));
            }
        };
        Some(Ok(value))
    }
}

/// Whether a call with constant arguments may be replaced by its result at build time.
///
/// Besides those marked `@Fold`, these are the JDK's own lookups by name, which need the class linker but always give
/// the same immutable answer, and the queries that commonly feed them or decide a branch.
pub fn is_foldable(method: &Method) -> bool {
    let names: &[&str] = match method.class.name {
        "java/lang/Class" => &["getName", "getSimpleName", "getPackageName", "isAssignableFrom", "getComponentType"],
        "java/lang/invoke/MethodHandles" => &["arrayElementVarHandle", "byteArrayViewVarHandle"],
        "java/lang/invoke/MethodHandles$Lookup" => &["findVarHandle"],
        "jdk/internal/invoke/MhUtil" => &["findVarHandle"],
        "jdk/internal/misc/Unsafe" => &["getUnsafe", "objectFieldOffset", "arrayBaseOffset", "arrayIndexScale"],
        "jdk/internal/misc/VM" => &["isBooted", "isModuleSystemInited"],
        "java/nio/ByteOrder" => &["nativeOrder"],
        _ => &[],
    };
    (names.contains(&method.name) && method.class.is_system()) || method.has_annotation("Lcezve/runtime/Fold;")
}
