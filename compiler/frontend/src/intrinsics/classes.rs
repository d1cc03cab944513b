//! Reflection on classes that are known at build time, which then needs no class linker at run time.

use cezve_classfile::Access;
use cezve_ir::{Block, Condition, Edge, Op, Terminator, Ty, Value};
use cezve_linker::{Call, Class, ErrorKind, LinkError, Loader, Method, linker, text_of};

use crate::calls::Outcome;
use crate::exceptions::lookup_failure;
use crate::translator::Translator;

impl Translator<'_> {
    pub(super) fn class_intrinsic(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Outcome> {
        let value = match (method.class.name, method.name, arguments) {
            ("java/lang/Object", "getClass", &[object]) => match self.exact_class(object) {
                Some(class) => self.object(class.mirror()),
                None => self.append(Op::GetClass, Ty::Ref, arguments),
            },
            ("java/lang/Class", "isInstance", &[class, object]) => {
                let class = self.known_class(class).filter(|class| !class.is_primitive())?;
                self.instance_of(object, class)
            }
            ("java/lang/Class", "forName", &[name]) => return self.for_name(name, self.method.class.loader, true),
            ("java/lang/Class", "forName", &[name, initialises, loader]) if self.is_null(loader) => {
                return self.for_name(name, Loader::Boot, self.function.bits(initialises)? != 0);
            }
            ("java/lang/Class", "getResourceAsStream", &[class, name]) => {
                const RESOURCES: &str = "cezve/runtime/Resources";
                let owner = self.known_class(class)?;
                let is_own = owner == self.method.class || !owner.is_system();
                self.known_object(name)
                    .filter(|_| is_own && self.method.class.name != RESOURCES && !self.resolver.is_open())?;
                let descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/io/InputStream;";
                let open = linker().required_method(RESOURCES, "open", descriptor);
                return Some(self.call(Call::Static(open), arguments));
            }
            ("java/lang/reflect/Array", "newInstance", &[class, length]) if self.function[length].ty == Ty::Int => {
                let class = self.known_class(class).filter(|class| class.kind().is_some() && !class.is_array())?;
                self.new_array(class.array(), length)
            }
            ("java/lang/invoke/MethodHandles", "lookup", []) if !self.method.is_generated() => {
                let descriptor = "(Ljava/lang/Class;)Ljava/lang/invoke/MethodHandles$Lookup;";
                let with_caller = method.class.declared_method("lookupIn", descriptor)?;
                let caller = self.object(self.method.class.mirror());
                return Some(self.call(Call::Static(with_caller), &[caller]));
            }
            // The JDK's own lookups are known to have access.
            ("java/lang/invoke/MethodHandles$Lookup", "ensureInitialized", &[_, class]) => {
                self.known_class(class)
                    .filter(|_| self.method.class.is_system())
                    .map(|class| self.initialise(class))?;
                class
            }
            ("jdk/internal/misc/Unsafe", "ensureClassInitialized", &[_, class]) => {
                self.known_class(class).map(|class| self.initialise(class))?;
                return Some(Ok(None));
            }
            ("jdk/internal/misc/Unsafe", "allocateInstance", &[_, class]) => {
                let is_concrete = |class: &&Class| !class.modifiers().intersects(Access::ABSTRACT | Access::INTERFACE);
                let class = self.known_class(class).filter(is_concrete)?;
                self.new_object(class)
            }
            ("cezve/runtime/Linking", "enumValues", &[class]) => {
                let enums = self.resolver.enums()?;
                self.enum_values(class, &enums)
            }
            ("cezve/runtime/Throwables", "another", &[model, argument]) => {
                let throwables = self.resolver.subtypes(linker().required_class("java/lang/Throwable"))?;
                let parameter = if method.descriptor.contains("String") { "String" } else { "Throwable" };
                self.another(model, &throwables, &format!("(Ljava/lang/{parameter};)V"), &[argument])
            }
            ("cezve/runtime/Throwables", "another", &[model]) => {
                let throwables = self.resolver.subtypes(linker().required_class("java/lang/Throwable"))?;
                self.another(model, &throwables, "()V", &[])
            }
            _ => return None,
        };
        Some(Ok(Some(value)))
    }

    /// A new object of the model's class, which is one of these, or null if reflection could not call the constructor.
    fn another(&mut self, model: Value, classes: &[&'static Class], descriptor: &str, arguments: &[Value]) -> Value {
        let (wanted, done) = (self.append(Op::GetClass, Ty::Ref, &[model]), self.new_block());
        for &class in classes.iter().filter(|class| class.file.access.contains(Access::PUBLIC)) {
            let Some(constructor) = class.declared_method("<init>", descriptor).filter(|it| it.is_public()) else {
                continue;
            };
            let mirror = self.object(class.mirror());
            let is_wanted = self.compare(Condition::Eq, wanted, mirror);
            let next = self.fork(is_wanted);
            let object = self.new_object(class);
            if self.call(Call::Direct(constructor), &[&[object], arguments].concat()).is_ok() {
                self.terminate(Terminator::Jump(Edge::new(done, &[object])));
            }
            self.block = next;
            self.shared.forget_checks();
        }
        self.or_null(done)
    }

    /// Ends a search whose finds have jumped to `done`.
    fn or_null(&mut self, done: Block) -> Value {
        let null = self.constant(Ty::Ref, 0);
        self.terminate(Terminator::Jump(Edge::new(done, &[null])));
        self.block = done;
        self.function.add_parameter(done, Ty::Ref)
    }

    /// Searches the enums in turn. `Class` caches the result, so it happens once for each.
    fn enum_values(&mut self, wanted: Value, enums: &[&'static Class]) -> Value {
        let done = self.new_block();
        for &class in enums {
            let values = class.declared_method("values", &format!("()[{}", class.descriptor()));
            let Some(values) = values.filter(|method| method.is_static()) else { continue };
            let mirror = self.object(class.mirror());
            let is_wanted = self.compare(Condition::Eq, wanted, mirror);
            let next = self.fork(is_wanted);
            let known = self.resolver.initialise(class).then(|| self.resolver.evaluate(values, &[])).flatten();
            let outcome = match known {
                Some(word) => Ok(Some(self.decode(Ty::Ref, word))),
                None => self.call(Call::Static(values), &[]),
            };
            if let Ok(constants) = outcome {
                self.terminate(Terminator::Jump(Edge::new(done, constants.as_slice())));
            }
            self.block = next;
            self.shared.forget_checks();
        }
        self.or_null(done)
    }

    fn known_class(&mut self, mirror: Value) -> Option<&'static Class> {
        self.known_object(mirror).map(Class::of_mirror)
    }

    fn for_name(&mut self, name: Value, loader: Loader, initialises: bool) -> Option<Outcome> {
        let name = text_of(self.known_object(name)?);
        if self.method.is_generated() || name.contains(['/', '[']) {
            return None;
        }
        match linker().load(self.resolver.context(), loader, &name.replace('.', "/")) {
            Ok(class) => {
                if initialises {
                    self.initialise(class);
                }
                Some(Ok(Some(self.object(class.mirror()))))
            }
            // In an open executable, the class may have been defined by then.
            Err(_) if self.resolver.is_open() => None,
            Err(LinkError::Failed(ErrorKind::ClassNotFound, missing)) if missing.replace('/', ".") == name => {
                Some(Err(self.throw_new(lookup_failure("classNotFound"), &name)))
            }
            Err(error) => Some(Err(self.fail(error))),
        }
    }
}
