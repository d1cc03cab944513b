//! The process's one class linker.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, OnceLock};

use cezve_archive::{ContainerId, Source};
use cezve_core::{Completion, Context, Native, Ref, lock, strings};
use cezve_layout::{Kind, Linkage};
use rustc_hash::FxHashMap;

use crate::class::package_of;
use crate::generate::Site;
use crate::load::{Library, MirrorLayout};
use crate::{Class, Linked, Loader, Method};

/// What the linker needs from the program that it is part of.
#[derive(Clone, Copy)]
pub struct Host {
    pub source: &'static dyn Source,
    pub natives: &'static [&'static [&'static [Native]]],
    /// Gives an entry point to a method without machine code.
    pub thunk: fn(&'static Method) -> usize,
}

pub struct Linker {
    pub host: Host,
    pub(crate) library: Library,
    /// In an executable, what the build has left.
    pub(crate) linkage: Option<&'static Linkage>,
    pub(crate) base_module: ContainerId,
    pub(crate) root: OnceLock<Ref>,
    /// False early in the boot.
    pub(crate) has_mirrors: AtomicBool,
    pub(crate) mirror_layout: OnceLock<MirrorLayout>,
    pub(crate) primitives: [OnceLock<&'static Class>; 9],
    var_handle_layout: OnceLock<VarHandleLayout>,
    natives: OnceLock<FxHashMap<&'static str, &'static Native>>,
    built_in: Mutex<FxHashMap<&'static str, &'static Class>>,
    sites: Mutex<FxHashMap<Site, &'static Class>>,
    loaded: Mutex<Vec<&'static Class>>,
}

/// The offsets of the fields that lead from a variable handle to the class that implements it.
pub(crate) struct VarHandleLayout {
    pub exact: u32,
    pub form: u32,
    pub implementation: u32,
}

static LINKER: OnceLock<Linker> = OnceLock::new();

#[inline]
pub fn linker() -> &'static Linker {
    LINKER.get().expect("the class linker is started before anything needs it")
}

/// The characters of a Java string, as a class file's names have them.
pub fn text_of(string: Ref) -> String {
    cezve_classfile::from_utf16(&strings::to_utf16(string))
}

impl Linker {
    pub(crate) fn install(host: Host, linkage: Option<&'static Linkage>) -> &'static Linker {
        cezve_core::types::set_linked_initialiser(|context, ty| linker().run_initialiser(context, Class::of(ty)));
        LINKER.get_or_init(|| Linker {
            host,
            library: Library::new(host.source),
            linkage,
            base_module: host.source.module_of("java/lang").expect("a JDK has java.base"),
            root: OnceLock::new(),
            has_mirrors: AtomicBool::new(linkage.is_some()),
            mirror_layout: OnceLock::new(),
            primitives: Default::default(),
            var_handle_layout: OnceLock::new(),
            natives: OnceLock::new(),
            built_in: Mutex::default(),
            sites: Mutex::default(),
            loaded: Mutex::default(),
        })
    }

    pub(crate) fn built_in_classes(&self) -> MutexGuard<'_, FxHashMap<&'static str, &'static Class>> {
        lock(&self.built_in)
    }

    pub(crate) fn site_classes(&self) -> MutexGuard<'_, FxHashMap<Site, &'static Class>> {
        lock(&self.sites)
    }

    /// Lists a class with the built-in loaders, and gives whichever class has its name there.
    pub(crate) fn publish(&self, class: &'static Class) -> &'static Class {
        let listed = *self.built_in_classes().entry(class.name).or_insert(class);
        if listed == class {
            self.record(class);
        }
        listed
    }

    pub(crate) fn record(&self, class: &'static Class) {
        lock(&self.loaded).push(class);
    }

    /// The classes and interfaces of the built-in loaders, the generated ones too, in the order of their loading.
    pub fn loaded_classes(&self) -> Vec<&'static Class> {
        lock(&self.loaded).clone()
    }

    /// A class of the JDK or of our library, without which nothing can run.
    pub fn required_class(&self, name: &str) -> &'static Class {
        self.load_built_in(Loader::Boot, name).unwrap_or_else(|error| panic!("the class library is broken: {error}"))
    }

    pub fn required_method(&self, class: &str, name: &str, descriptor: &str) -> &'static Method {
        let method = self.required_class(class).declared_method(name, descriptor);
        method.unwrap_or_else(|| panic!("the class library lacks {class}.{name}{descriptor}"))
    }

    /// The offset of an instance field.
    pub fn required_offset(&self, class: &str, name: &str) -> u32 {
        let field = self.required_class(class).declared_field(name);
        field.unwrap_or_else(|| panic!("the class library lacks {class}.{name}")).offset
    }

    /// Loads every class that has a patch, which checks that each patch fits this JDK.
    pub fn check_patches(&self) -> Vec<crate::LinkError> {
        let mut targets: Vec<_> = self.library.targets().collect();
        targets.dedup();
        let is_present = |target: &&str| {
            self.host.source.module_of(package_of(target)).is_none_or(|module| self.is_resolved(module))
        };
        targets
            .into_iter()
            .filter(is_present)
            .filter_map(|target| self.load_built_in(Loader::Application, target).err())
            .collect()
    }

    pub(crate) fn native(&self, method: &Method) -> Option<&'static Native> {
        let class = method.class.name.strip_prefix("cezve/runtime/").filter(|_| method.class.is_system())?;
        let all = || {
            self.host
                .natives
                .iter()
                .copied()
                .flatten()
                .copied()
                .flatten()
                .map(|native| (native.symbol, native))
                .collect()
        };
        self.natives.get_or_init(all).get(&*cezve_core::native::symbol(class, method.name)).copied()
    }

    pub(crate) fn var_handle_layout(&self) -> &VarHandleLayout {
        self.var_handle_layout.get_or_init(|| VarHandleLayout {
            exact: self.required_offset("java/lang/invoke/VarHandle", "exact"),
            form: self.required_offset("java/lang/invoke/VarHandle", "vform"),
            implementation: self.required_offset("java/lang/invoke/VarForm", "implClass"),
        })
    }

    /// The class's own part of its initialisation.
    pub fn run_initialiser(&self, context: &Context, class: &'static Class) -> Completion {
        class.initialiser().map_or(Ok(0), |method| cezve_core::call(context, method.entry(), &[])).map(drop)
    }

    /// The class of a primitive type, or of `void` for `None`.
    pub fn primitive(&self, kind: Option<Kind>) -> &'static Class {
        let index = kind.map_or(Kind::PRIMITIVES.len(), |kind| kind as usize);
        self.primitives[index].get_or_init(|| self.define_primitive(kind, index))
    }

    pub(crate) fn load_system(&self, name: &str) -> Linked<&'static Class> {
        match name.strip_prefix('[') {
            None => self.load_built_in(Loader::Boot, name),
            Some(element) => match cezve_classfile::kind_of(element) {
                Some(Kind::Reference) => self.load_system(cezve_classfile::class_name_of(element)).map(Class::array),
                kind => Ok(self.primitive(kind).array()),
            },
        }
    }
}
