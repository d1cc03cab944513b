//! Compiles the methods that code looks up by a constant name, since it will go on to call them.

use cezve_ir::{Function, Value};
use cezve_linker::{Class, Method, text_of};

use super::Solver;
use crate::cause::Cause;

/// A name that more of the application's classes share says little about any of them.
const MAX_NAMESAKES: usize = 32;

pub struct Lookup {
    /// Unless the class is computed.
    class: Option<&'static Class>,
    name: String,
    cause: Cause,
}

fn looks_up_method(method: &Method) -> bool {
    matches!(
        (method.class.name, method.name),
        ("java/lang/Class", "getMethod" | "getDeclaredMethod")
            | ("java/lang/invoke/MethodHandles$Lookup", "findVirtual" | "findStatic" | "findSpecial")
    )
}

impl Solver<'_> {
    pub(super) fn note_lookup(&mut self, function: &Function, callee: &Method, arguments: &[Value]) {
        if !looks_up_method(callee) || self.entities.methods[function.method].class.is_system() {
            return;
        }
        let constant = |of: &str| {
            let objects = arguments.iter().filter_map(|&argument| function.object(argument));
            objects.map(|id| self.entities.objects[id]).find(|&object| Class::of_object(object).name == of)
        };
        let (class, cause) = (constant("java/lang/Class").map(Class::of_mirror), Cause::Code(function.method));
        self.lookups.extend(constant("java/lang/String").map(|name| Lookup { class, name: text_of(name), cause }));
    }

    /// Says whether there were any.
    pub(super) fn follow_lookups(&mut self) -> bool {
        if !self.reached.is_open() || self.lookups.is_empty() {
            return false;
        }
        let is_made = |&(id, class): &(_, &Class)| !class.is_system() && !self.reached.classes[id].subtypes.is_empty();
        let made: Vec<_> = self.entities.classes.iter().filter(is_made).map(|(_, class)| class).collect();
        for Lookup { class, name, cause } in std::mem::take(&mut self.lookups) {
            let owners = class.map_or_else(|| made.clone(), |class| class.ancestry().collect());
            let is_named = |method: &&Method| method.name == name && !method.is_abstract();
            let methods: Vec<_> = owners.into_iter().flat_map(Class::methods).filter(is_named).collect();
            if methods.len() <= MAX_NAMESAKES {
                methods.into_iter().for_each(|method| self.add_root(method, cause));
            }
        }
        true
    }
}
