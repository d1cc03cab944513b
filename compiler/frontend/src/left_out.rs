//! Lookups by name in a program that is closed by force, which fail as they do when nothing has that name.

use cezve_classfile::{parameters, to_utf16};
use cezve_core::strings;
use cezve_ir::{Ty, Value};
use cezve_linker::{Call, Method, linker};

use crate::translator::{Step, Translator};

const CLASS: &str = "Ljava/lang/Class;";
const STRING: &str = "Ljava/lang/String;";

/// The method of `cezve.runtime.Lookups` that makes this lookup's exception.
fn failure_of(method: &Method) -> Option<&'static str> {
    const LOOKUP: &str = "java/lang/invoke/MethodHandles$Lookup";
    match (method.class.name, method.name) {
        // Given a module, it answers null, which could not name the cause.
        ("java/lang/Class", "forName") if method.descriptor.starts_with("(Ljava/lang/String;") => Some("noClass"),
        ("java/lang/ClassLoader" | "jdk/internal/loader/BuiltinClassLoader", "loadClass") | (LOOKUP, "findClass") => {
            method.descriptor.starts_with("(Ljava/lang/String;").then_some("noClass")
        }
        ("java/lang/Class", "getMethod" | "getDeclaredMethod" | "getConstructor" | "getDeclaredConstructor")
        | (LOOKUP, "findStatic" | "findVirtual" | "findSpecial" | "findConstructor") => Some("noMethod"),
        ("java/lang/Class", "getField" | "getDeclaredField")
        | (LOOKUP, "findGetter" | "findSetter" | "findStaticGetter" | "findStaticSetter")
        | (LOOKUP, "findVarHandle" | "findStaticVarHandle") => Some("noField"),
        _ => None,
    }
}

impl Translator<'_> {
    /// Ends the method at once if it is such a lookup.
    pub fn refuse_left_out(&mut self, arguments: &[Value]) -> Step {
        let method = self.method;
        let Some(failure) = failure_of(method).filter(|_| self.resolver.leaves_out_lookup()) else { return Ok(()) };
        let receiver = (!method.is_static()).then(|| method.class.descriptor());
        let types = || receiver.as_deref().into_iter().chain(parameters(method.descriptor));
        let first = |wanted| types().position(|ty| ty == wanted).map(|index| arguments[index]);
        let owner = first(CLASS).unwrap_or_else(|| self.constant(Ty::Ref, 0));
        let name = first(STRING).unwrap_or_else(|| self.object(strings::intern_constant(&to_utf16("<init>"))));
        let descriptor = format!("({CLASS}{STRING})Ljava/lang/Throwable;");
        let factory = linker().required_method("cezve/runtime/Lookups", failure, &descriptor);
        let exception = self.call(Call::Static(factory), &[owner, name])?;
        Err(self.throw(exception.expect("a factory has a result")))
    }
}
