//! Carrying on in an executable: the build's types get their classes back, one at a time as they are needed.

use cezve_classfile::{Access, ClassFile};
use cezve_core::{Context, Ref, types};
use cezve_layout::object::HEADER_SIZE;
use cezve_layout::{Kind, Linkage, PrebuiltClass, Shape, Type, TypeFlags};

use crate::generate::Site;
use crate::{Class, Host, Linker, Loader, Origin, leak};

impl Linker {
    /// Starts the linker of an open executable. It reads nothing yet.
    pub fn resume(host: Host, linkage: &'static Linkage) {
        // SAFETY: the compiler wrote the address of an image object here.
        let root = unsafe { Ref::from_address(linkage.root) }.expect("an open executable has a root");
        Linker::install(host, Some(linkage)).root.get_or_init(|| root);
    }

    fn find_prebuilt(&self, name: &str) -> Option<&'static PrebuiltClass> {
        let classes = self.linkage?.classes.get();
        classes.binary_search_by(|class| class.name.get().cmp(name.as_bytes())).ok().map(|place| &classes[place])
    }

    /// Whether the build loaded a class of this name.
    pub fn is_prebuilt(&self, name: &str) -> bool {
        self.find_prebuilt(name).is_some()
    }

    /// Whether the build has verified the class.
    pub(crate) fn was_verified(&self, class: &Class) -> bool {
        self.prebuilt(class.name, class.origin).is_some_and(|prebuilt| prebuilt.is_verified)
    }

    /// The names of the classes that a built-in loader has defined, at build time or since.
    pub fn names_of_classes(&self, loader: Loader) -> Vec<&'static str> {
        let (object, field) = (self.object_of_loader(loader), cezve_core::program::known().class_loader);
        let prebuilt = self.linkage.iter().flat_map(|linkage| linkage.classes.get());
        let prebuilt = prebuilt.filter(|class| types::mirror(types::get(class.id)).get_ref(field) == object);
        let loaded = self.loaded_classes().into_iter().filter(|class| class.loader == loader).map(|class| class.name);
        prebuilt.filter_map(|class| str::from_utf8(class.name.get()).ok()).chain(loaded).collect()
    }

    pub(super) fn prebuilt(&self, name: &str, origin: Origin) -> Option<&'static PrebuiltClass> {
        let is_repeatable = |origin| !matches!(origin, Origin::Defined);
        match origin {
            Origin::Generated(host) => self.find_prebuilt(name).filter(|_| is_repeatable(host.origin)),
            _ => self.find_prebuilt(name).filter(|_| is_repeatable(origin)),
        }
    }

    /// The class of a type that has none yet.
    #[cold]
    pub(crate) fn adopt(&self, ty: &'static Type) -> &'static Class {
        let java_name = String::from_utf8_lossy(ty.name.get());
        let found = match ty.shape {
            Shape::Array => return self.array_class(ty),
            Shape::Primitive => return self.primitive(Some(ty.kind).filter(|kind| *kind != Kind::Reference)),
            _ if ty.flags.contains(TypeFlags::HIDDEN) => {
                let (context, name) = (Context::current(), java_name.replace('/', "+").replace('.', "/"));
                Site::named(context, &name).and_then(|site| site.class(context).ok())
            }
            _ => self.load_built_in(Loader::Application, &java_name.replace('.', "/")).ok(),
        };
        found.unwrap_or_else(|| panic!("the executable is damaged: it has no class file for {java_name}"))
    }

    fn array_class(&self, ty: &'static Type) -> &'static Class {
        let component = Class::of(types::get(ty.component));
        let name = format!("[{}", component.descriptor());
        let access = (component.file.access & Access::PUBLIC) | Access::FINAL | Access::ABSTRACT;
        let interfaces = ["java/lang/Cloneable", "java/io/Serializable"].map(|name| self.required_class(name));
        implicit_class(
            &name,
            access,
            component.loader,
            ty,
            Some(self.required_class("java/lang/Object")),
            interfaces.into(),
        )
    }

    pub(crate) fn define_primitive(&self, kind: Option<Kind>, index: usize) -> &'static Class {
        let name = kind.map_or("void", Kind::name);
        let ty = match self.linkage {
            Some(linkage) => types::get(linkage.primitives[index]),
            None => types::define(Type { kind: kind.unwrap_or(Kind::Reference), ..Type::new(Shape::Primitive, name) }),
        };
        implicit_class(name, Access::PUBLIC | Access::FINAL | Access::ABSTRACT, Loader::Boot, ty, None, Vec::new())
    }
}

fn implicit_class(
    name: &str,
    access: Access,
    loader: Loader,
    ty: &'static Type,
    superclass: Option<&'static Class>,
    interfaces: Vec<&'static Class>,
) -> &'static Class {
    let file = leak(ClassFile { access, name: name.into(), ..ClassFile::default() });
    let class = leak(Class::new(&file.name, loader, Origin::Implicit, file, ty, superclass, interfaces));
    class.complete(Vec::new(), Vec::new(), Vec::new(), HEADER_SIZE, None);
    class.claim_type()
}
