//! Where the analysis starts, and what turning open adds.

use cezve_core::native::{Native, Needs};
use cezve_ir::NativeId;
use cezve_layout::{Known, Upcall};
use cezve_linker::{Class, Field, Implementation, Loader, Method, linker};

use super::Solver;
use crate::cause::Cause;

const RUNTIME: Cause = Cause::Root("the runtime");
/// What the class linker, and the code that it generates at run time, call all the time.
const INTERPRETERS_HELPERS: [&str; 4] =
    ["java/lang/invoke/Handles", "cezve/runtime/Sites", "cezve/runtime/Loading", "cezve/runtime/Modules"];

pub fn upcall_method(upcall: Upcall) -> &'static Method {
    let (class, name, descriptor) = upcall.method();
    linker().required_method(class, name, descriptor)
}

pub fn needs_linker(native: &Native) -> bool {
    matches!(native.needs, Needs::Linker | Needs::LinkerAndEnvironment)
}

impl Solver<'_> {
    pub(super) fn add_roots(&mut self) {
        let options = self.options;
        if options.open == Some(true) {
            self.turn_open(Cause::Root("the build's options"));
        }
        let class_named = |name| linker().load(self.snapshot.context(), Loader::Boot, name).expect("the JDK has it");
        let classes: Vec<_> = Known::TYPES.iter().map(|name| class_named(name)).collect();
        let fields: Vec<_> =
            Known::FIELDS.iter().flat_map(|(class, name)| class_named(class).declared_field(name)).collect();
        classes.into_iter().for_each(|class| self.instantiate(class, RUNTIME));
        for field in fields {
            // The runtime sets a final field only in an object that it makes.
            self.access(field, !field.is_final() || field.is_added(), RUNTIME);
        }
        self.reach_object(self.snapshot.main_thread(), RUNTIME);
        self.add_upcalls(|needed_by| needed_by.is_none());
        options.main.into_iter().for_each(|main| self.add_root(main, Cause::Root("the start of the program")));
        if options.main.is_none() {
            self.turn_open(Cause::Root("the library's host"));
            self.add_class_path();
        }

        let cause = Cause::Root("native code");
        options.extra.methods.iter().for_each(|method| self.add_root(method, cause));
        options.extra.fields.iter().for_each(|field| self.access(field, true, cause));
        for &class in &options.extra.classes {
            self.initialise_class(class, cause);
            self.instantiate(class, cause);
        }
        for &method in &options.extra.virtual_calls {
            let id = self.entities.methods.insert(method);
            self.call_virtually(id, cause);
        }
    }

    fn access(&mut self, field: &'static Field, writes: bool, cause: Cause) {
        if field.is_static() {
            self.initialise_class(field.class, cause);
        }
        let id = self.entities.fields.insert(field);
        self.read(id, cause);
        if writes {
            self.write(id);
        }
    }

    /// Adds a method that something other than compiled code calls.
    pub(super) fn add_root(&mut self, method: &'static Method, cause: Cause) {
        if method.is_static() {
            self.initialise_class(method.class, cause);
        }
        let id = self.entities.methods.insert(method);
        self.reached.roots.push(id);
        self.reach_method(id, cause);
    }

    pub(super) fn add_upcalls(&mut self, is_needed: impl Fn(Option<&str>) -> bool) {
        for &upcall in Upcall::ALL.iter().filter(|upcall| is_needed(upcall.needed_by())) {
            self.add_root(upcall_method(upcall), RUNTIME);
        }
    }

    pub(super) fn call_native(&mut self, native: NativeId, cause: Cause) {
        let method = self.entities.natives[native];
        let (true, Implementation::Native(native)) = (self.natives.insert(native), method.implementation()) else {
            return;
        };
        self.add_upcalls(|needed_by| needed_by == Some(native.symbol));
        if needs_linker(native) {
            self.turn_open(cause);
        }
    }

    pub(super) fn turn_open(&mut self, cause: Cause) {
        if self.reached.open.is_none() && self.options.open != Some(false) {
            self.reached.open = Some(cause);
            self.refute_all();
            // The interpreter can call any native.
            self.add_upcalls(|_| true);
            self.add_interpreted();
            // Only proxies call this, and they are made at run time.
            let handler = linker().required_class("java/lang/reflect/InvocationHandler");
            for method in handler.methods().iter().filter(|method| method.is_abstract()) {
                let id = self.entities.methods.insert(method);
                self.call_virtually(id, Cause::Root("proxies"));
            }
            let classes = INTERPRETERS_HELPERS.iter().map(|name| linker().required_class(name));
            for method in classes.flat_map(Class::methods).filter(|method| method.is_static() && !method.is_private()) {
                self.add_root(method, Cause::Root("the interpreter"));
            }
        }
    }
}
