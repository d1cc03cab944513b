//! Guesses at what reflection will reach in an open program, so that it is compiled. A wrong guess costs only speed.

use std::mem::take;

use cezve_classfile::{Access, Constant, Metadata, parameters, result};
use cezve_core::Ref;
use cezve_linker::{Class, Loader, Method, linker, text_of};
use rustc_hash::FxHashSet;

use super::Solver;
use crate::cause::Cause;
use crate::class_path::ClassPath;

#[derive(Default)]
pub struct Evidence {
    /// The strings and `Class` objects that the program has, and that have not been considered yet.
    clues: Vec<Ref>,
    noted: FxHashSet<Ref>,
    suspected: FxHashSet<&'static Class>,
    /// Those with every method compiled.
    whole: FxHashSet<&'static Class>,
    /// The JDK's classes that were named while the program showed no use for their area.
    set_aside: Vec<(String, Cause)>,
    reconsidered: Vec<(String, Cause)>,
    class_path: Option<ClassPath>,
}

impl Evidence {
    pub fn reconsider(&mut self) {
        self.reconsidered.append(&mut self.set_aside);
    }

    pub fn note(&mut self, object: Ref) {
        if matches!(Class::of_object(object).name, "java/lang/String" | "java/lang/Class") && self.noted.insert(object)
        {
            self.clues.push(object);
        }
    }
}

/// What a string says, or the name of a class.
pub fn clue_text(clue: Ref) -> String {
    match Class::of_object(clue).name {
        "java/lang/String" => text_of(clue),
        _ => Class::of_mirror(clue).element().to_string(),
    }
}

impl Solver<'_> {
    /// Follows the new clues, and says whether there were any.
    pub(super) fn follow_evidence(&mut self) -> bool {
        if !self.reached.is_open() || (self.evidence.clues.is_empty() && self.evidence.reconsidered.is_empty()) {
            return false;
        }
        let mut class_path = self.evidence.class_path.take().unwrap_or_else(|| ClassPath::read(linker().host.source));
        let by_resource = Cause::Root("a resource that names its class");
        let mut suspects: Vec<_> = take(&mut class_path.named).into_iter().map(|name| (name, by_resource)).collect();
        suspects.append(&mut self.evidence.reconsidered);
        for clue in take(&mut self.evidence.clues) {
            let cause = Cause::Clue(self.entities.objects.insert(clue));
            let text = clue_text(clue);
            if Class::of_object(clue).name == "java/lang/String" && may_name_jdk_class(&text) {
                suspects.push((text.clone(), cause));
            }
            let providers = class_path.services.remove(&text).unwrap_or_default();
            suspects.extend(class_path.classes_named_by(&text).into_iter().chain(providers).map(|name| (name, cause)));
        }
        while let Some((name, cause)) = suspects.pop() {
            let loaded = linker().load(self.snapshot.context(), Loader::Application, &name.replace('.', "/"));
            let Ok(class) = loaded else { continue };
            if !self.is_in_use(class) {
                self.evidence.set_aside.push((name, cause));
            } else if self.evidence.suspected.insert(class) {
                self.suspect(class, cause);
                suspects.extend(bound_with(class, &class_path).into_iter().map(|name| (name, cause)));
            }
        }
        self.evidence.class_path = Some(class_path);
        true
    }

    /// Code that uses a record or a bean, while no code makes one, expects a framework to. Says whether there was any.
    pub(super) fn suspect_data(&mut self) -> bool {
        let is_data = |class: &Class| {
            class.is_record()
                || (class.declared_method("<init>", "()V").is_some()
                    && class.methods().iter().any(|method| method.name.starts_with("set")))
        };
        let unmade = self.entities.classes.iter().filter(|&(id, class)| {
            let state = &self.reached.classes[id];
            let is_used = !(state.waiting.is_empty() && state.virtual_calls.is_empty());
            self.reached.is_open()
                && is_used
                && state.subtypes.is_empty()
                && !class.is_system()
                && !class.is_abstract()
                && is_data(class)
        });
        let unmade: Vec<_> = unmade.map(|(_, class)| class).collect();
        unmade.iter().for_each(|class| self.suspect(class, Cause::Root("calls on a class that no code instantiates")));
        !unmade.is_empty()
    }

    /// What a profile has seen is no guess, so it is compiled whichever area it is in.
    pub(super) fn add_interpreted(&mut self) {
        let cause = Cause::Root("the profile");
        for [class, name, descriptor] in &self.options.interpreted {
            let class = linker().load(self.snapshot.context(), Loader::Application, class).ok();
            let Some(method) = class.and_then(|class| class.declared_method(name, descriptor)) else { continue };
            self.exempt(method);
            if method.name == "<init>" && !method.class.is_abstract() {
                self.initialise_class(method.class, cause);
                self.instantiate(method.class, cause);
            }
            match method.name {
                "<clinit>" => self.initialise_class(method.class, cause),
                _ => self.add_root(method, cause),
            }
        }
    }

    /// Native code calls back into the class of its method, and into those of its parameters.
    pub(super) fn suspect_callbacks(&mut self, native: &'static Method, cause: Cause) {
        let named = parameters(native.descriptor).chain([result(native.descriptor)]);
        let context = self.snapshot.context();
        let named = named.filter_map(|descriptor| native.pool.load_descriptor(context, descriptor).ok());
        for class in named.map(Class::element).chain([native.class]).filter(|class| !class.is_system()) {
            self.add_whole_class(class, cause);
        }
    }

    /// A library's host may call anything on the class path.
    pub(super) fn add_class_path(&mut self) {
        for name in ClassPath::read(linker().host.source).classes {
            if let Ok(class) = linker().load(self.snapshot.context(), Loader::Application, &name.replace('.', "/")) {
                self.add_whole_class(class, Cause::Root("the library's host"));
            }
        }
    }

    fn add_whole_class(&mut self, class: &'static Class, cause: Cause) {
        if self.evidence.whole.insert(class) {
            self.suspect(class, cause);
            for method in class.methods().iter().filter(|method| !method.is_abstract() && method.name != "<clinit>") {
                self.add_root(method, cause);
            }
        }
    }

    fn suspect(&mut self, class: &'static Class, cause: Cause) {
        self.initialise_class(class, cause);
        if !class.file.access.intersects(Access::ABSTRACT | Access::INTERFACE) {
            self.instantiate(class, cause);
        }
        if class.is_system() {
            // The JDK names its providers, and only constructs them.
            let constructors = class.methods().iter().filter(|method| method.name == "<init>" && method.is_public());
            constructors.for_each(|constructor| self.add_root(constructor, cause));
        }
        for owner in class.ancestry().take_while(|owner| !owner.is_system()) {
            for method in owner.methods().iter().filter(|method| is_likely_reflected(method, owner == class)) {
                self.add_root(method, cause);
            }
        }
    }
}

/// Whether it has the form of a class name, in a package that the JDK keeps to itself.
fn may_name_jdk_class(text: &str) -> bool {
    let is_internal = ["sun.", "com.sun.", "jdk."].iter().any(|start| text.starts_with(start));
    let package = text.rsplit_once('.').filter(|(_, name)| is_internal && name.starts_with(char::is_uppercase));
    package.is_some_and(|(package, _)| linker().host.source.module_of(&package.replace('.', "/")).is_some())
}

fn is_annotated(metadata: &Metadata) -> bool {
    metadata.get("RuntimeVisibleAnnotations").is_some()
}

/// Constructors, factories, accessors, and whatever is annotated.
fn is_likely_reflected(method: &Method, is_own: bool) -> bool {
    let count = parameters(method.descriptor).count();
    let is_component = || method.class.is_record() && method.class.declared_field(method.name).is_some();
    let is_deprecated = || method.declaration.metadata.get("Deprecated").is_some();
    match method.name {
        _ if method.is_abstract() || is_deprecated() => false,
        "<clinit>" => false,
        "<init>" => is_own && (count == 0 || !method.is_private()),
        "readObject" | "writeObject" | "readResolve" | "writeReplace" => true,
        _ if is_annotated(&method.declaration.metadata) => true,
        _ if method.is_static() => is_own && method.is_public(),
        name if count == 0 => {
            method.is_public() && (name.starts_with("get") || name.starts_with("is") || is_component())
        }
        name => method.is_public() && count == 1 && name.starts_with("set"),
    }
}

/// The classes in the signatures and annotations of a record or an annotated class, which a framework that binds it
/// goes on to bind.
fn bound_with(class: &Class, class_path: &ClassPath) -> Vec<String> {
    let file = class.file;
    let members =
        file.fields.iter().map(|field| &field.metadata).chain(file.methods.iter().map(|method| &method.metadata));
    let is_bound = |metadata: &Metadata| is_annotated(metadata) && metadata.get("Deprecated").is_none();
    if !class.is_record() && !members.chain([&file.metadata]).any(is_bound) {
        return Vec::new();
    }
    let texts = file.pool.constants.iter().filter_map(|constant| match constant {
        Constant::Utf8(text) if text.starts_with(['L', '[']) && text.ends_with(';') => Some(text),
        _ => None,
    });
    texts.flat_map(|text| class_path.classes_in(text.as_bytes())).collect()
}
