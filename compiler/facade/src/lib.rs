//! Shows a program to injected C as XMLVM did, through headers and thunks over our own layout.
//!
//! Whatever C does to Java, apart from touching fields and elements, it does by calling a *bridge*: a generated static
//! method that the analysis takes as a root. So no later phase needs to know about C.

mod exposed;
mod files;
mod mentions;

use std::collections::{BTreeMap, HashSet};

use cezve_archive::{ContainerId, ContainerKind, Source};
use cezve_classfile::Constant;
use cezve_classfile::jni_symbols;
use cezve_linker::{Class, Field, Implementation, Loader, Method, linker};
use cezve_skeletons::Declared;
pub use mentions::Mentions;

use crate::exposed::{Context, Exposed, Function};

/// The Java half of `xmlvm.h`.
const SUPPORT: &str = "cezve/runtime/Injected";
const UTILITIES: &str = include_str!("../../../templates/facade/xmlvm-util.h");

/// What C that is yet to be written gets of the JDK.
const USUAL: &str = "java_lang_Object_getClass__ java_lang_Object_hashCode__ java_lang_Object_toString__ \
    java_lang_Object_equals___java_lang_Object java_lang_Class java_lang_String_length__ java_lang_String_charAt___int \
    java_lang_Integer_valueOf___int java_lang_Integer_intValue__ java_lang_Long_valueOf___long java_lang_Long_longValue__ \
    java_lang_Error java_lang_OutOfMemoryError java_lang_Exception java_lang_RuntimeException java_io_IOException \
    java_lang_IllegalArgumentException java_lang_IllegalStateException java_lang_NullPointerException \
    java_lang_UnsupportedOperationException java_lang_IndexOutOfBoundsException java_lang_ArithmeticException \
    java_lang_ArrayIndexOutOfBoundsException java_io_FileNotFoundException";

pub struct Facade {
    classes: Vec<Exposed>,
    mentions: Mentions,
}

/// Whether all of the C code has been seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Code {
    Given,
    /// People will fill in skeletons after the translation, and may name anything near the natives.
    ToCome,
}

impl Facade {
    /// `None` where no native method is left to injected C.
    pub fn new(
        source: &dyn Source,
        thread: &cezve_core::Context,
        mut mentions: Mentions,
        code: Code,
    ) -> Option<Facade> {
        let (application, _) = Declared::all(source);
        if code == Code::ToCome {
            mentions.add(USUAL.as_bytes());
        }
        if code == Code::ToCome || mentions.has("xmlvm-util") {
            mentions.add(UTILITIES.as_bytes());
        }
        let uses_libraries = application.iter().any(loads_library);
        let is_injected = |method: &'static Method, name: &str| {
            let is_jni =
                || jni_symbols(method.class.name, method.name, method.descriptor).iter().any(|it| mentions.has(it));
            let is_native = !method.class.is_system() && matches!(method.implementation(), Implementation::Foreign);
            is_native && (mentions.has(name) || !uses_libraries && !is_jni())
        };
        let load = |name: &str| linker().load(thread, Loader::Application, name).ok();
        let has_injected = |declared: &&Declared| {
            let methods =
                declared.has_natives().then(|| load(&declared.file.name)).flatten().map_or(&[][..], Class::methods);
            declared.methods().zip(methods).any(|((_, name), method)| is_injected(method, &name))
        };
        let owners: Vec<_> = application.iter().filter(has_injected).collect();
        owners.first()?;

        let is_wanted = |class: &&Declared| {
            let is_folder = source.containers()[class.container.0 as usize].kind == ContainerKind::Folder;
            let is_near = |owner: &Declared| {
                owner.container == class.container && (is_folder || package(owner) == package(class))
            };
            mentions.has_class(&class.name)
                || owners.iter().any(|owner| owner.name == class.name || code == Code::ToCome && is_near(owner))
        };
        let names = application.iter().filter(is_wanted).map(|class| class.file.name.to_string());
        let names = names.chain(mentions.library_classes(source)).chain([SUPPORT.to_owned()]);
        let classes = names
            .filter_map(|name| load(&name).or_else(|| (name == SUPPORT).then(|| linker().required_class(SUPPORT))));
        let classes: BTreeMap<_, _> = classes.flat_map(Class::ancestry).map(|class| (class.name, class)).collect();

        let by_name: BTreeMap<_, _> = application.iter().map(|class| (&*class.file.name, class)).collect();
        let overridden = overridden(&by_name);
        let is_overridden =
            |method: &'static Method| overridden.contains(&(method.class.name, method.name, method.descriptor));
        let context = Context { mentions: &mentions, is_overridden: &is_overridden, is_injected: &is_injected };
        let c_name = |class: &Class| {
            by_name.get(class.name).map_or_else(|| cezve_mangle::class(class.name), |it| it.name.clone())
        };
        let expose = |class: &'static Class| {
            let declared = Declared { file: class.file.clone(), container: ContainerId::LIBRARY, name: c_name(class) };
            Exposed::new(class, &declared, class.ancestry().map(c_name).collect(), &context)
        };
        Some(Facade { classes: classes.into_values().map(expose).collect(), mentions })
    }

    fn entries(&self) -> impl Iterator<Item = &Function> {
        self.classes.iter().flat_map(|class| &class.entries)
    }

    /// The methods that C calls.
    pub fn bridges(&self) -> impl Iterator<Item = &'static Method> {
        self.entries().map(|entry| entry.method)
    }

    /// The fields that C may read and write.
    pub fn fields(&self) -> impl Iterator<Item = &'static Field> {
        self.classes.iter().flat_map(|class| class.fields.iter().copied())
    }

    /// The methods that C implements, each with whether it has yet.
    pub fn natives(&self) -> impl Iterator<Item = (&'static Method, bool)> {
        let natives = self.classes.iter().flat_map(|class| &class.natives);
        natives.map(|native| (native.method, self.mentions.implements(&native.name)))
    }

    /// The class of what `XMLVM_MALLOC` gives.
    pub fn scanned_memory() -> &'static Class {
        linker().required_class("cezve/runtime/Injected$Word").array()
    }
}

fn package(class: &Declared) -> &str {
    class.file.name.rsplit_once('/').unwrap_or_default().0
}

fn loads_library(class: &Declared) -> bool {
    class.file.pool.constants.iter().any(|constant| match constant {
        Constant::Method(method) => {
            matches!(
                (&*method.class, &*method.name),
                ("java/lang/System" | "java/lang/Runtime", "load" | "loadLibrary")
            )
        }
        _ => false,
    })
}

/// Each class with the name and descriptor of each method that one of its subclasses declares.
fn overridden<'a>(classes: &BTreeMap<&str, &'a Declared>) -> HashSet<(&'a str, &'a str, &'a str)> {
    let superclass = |class: &&'a Declared| classes.get(class.file.superclass.as_deref()?).copied();
    let mut overridden = HashSet::new();
    for class in classes.values() {
        // A class may claim to extend itself.
        for ancestor in std::iter::successors(superclass(class), superclass).take(classes.len()) {
            overridden.extend(class.file.methods.iter().map(|it| (&*ancestor.file.name, &*it.name, &*it.descriptor)));
        }
    }
    overridden
}
