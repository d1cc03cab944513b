//! A loaded class, array type or primitive type.

use std::fmt;
use std::sync::atomic::Ordering;
use std::sync::{OnceLock, RwLock};

use cezve_archive::ContainerId;
use cezve_classfile::{Access, ClassFile, InnerClass};
use cezve_core::{Completion, Context, Ref, types};
use cezve_layout::{InitState, Kind, Shape, Type, TypeFlags};
use rustc_hash::FxHashMap;

use crate::generate::Site;
use crate::{Field, Linked, Loader, Method, Pool, linker};

pub struct Class {
    /// As the constant pool has it: `java/lang/String` or `[I`. A primitive type has its keyword, and a hidden class a
    /// suffix after a `+`.
    pub name: &'static str,
    pub loader: Loader,
    pub origin: Origin,
    /// As it was loaded, without patches. Nearly empty for an array or a primitive type.
    pub file: &'static ClassFile,
    pub ty: &'static Type,
    /// As in the class file, so `Object` for an interface.
    pub superclass: Option<&'static Class>,
    /// The direct ones.
    pub interfaces: Vec<&'static Class>,
    pub(crate) members: OnceLock<Members>,
    pub(crate) nest_host: OnceLock<&'static Class>,
    pub(crate) selections: RwLock<FxHashMap<&'static Method, &'static Method>>,
    pub(crate) verified: OnceLock<Linked<()>>,
}

crate::by_identity!(Class);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Module(ContainerId),
    /// Our own Java code.
    Library,
    ClassPath(ContainerId),
    /// Made by the linker for a lambda or a call site in this class.
    Generated(&'static Class),
    /// Given to `defineClass`.
    Defined,
    /// An array or a primitive type.
    Implicit,
}

/// What points back at the class, and so is made after it.
pub(crate) struct Members {
    /// The class file's pool, then one for each patch.
    pub pools: Vec<&'static Pool>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// Indices into `methods`, sorted by name and descriptor.
    pub method_order: Vec<u16>,
    /// Where the last instance field ends, and so where a subclass's fields may start.
    pub fields_end: u32,
    /// What a generated class serves.
    pub site: Option<Site>,
}

impl Class {
    /// The class of a type. In an executable, this reads the class file of a prebuilt type on first use.
    #[inline]
    pub fn of(ty: &'static Type) -> &'static Class {
        let linked = ty.linked.load(Ordering::Acquire);
        // SAFETY: only the linker sets this word, to the address of a leaked `Class`.
        unsafe { std::ptr::with_exposed_provenance::<Class>(linked).as_ref() }.unwrap_or_else(|| linker().adopt(ty))
    }

    pub fn of_object(object: Ref) -> &'static Class {
        Class::of(object.ty())
    }

    pub fn of_mirror(mirror: Ref) -> &'static Class {
        Class::of(types::of_mirror(mirror))
    }

    /// The `Class` object, which never moves.
    #[inline]
    pub fn mirror(&self) -> Ref {
        // SAFETY: the word holds the address of an object that never moves.
        unsafe { Ref::from_address(self.ty.mirror.load(Ordering::Acquire)) }.expect("a loaded class has a mirror")
    }

    pub(crate) fn members(&self) -> &Members {
        self.members.get().expect("a class is complete before anything sees it")
    }

    /// Those of the class file in order, then those that patches add.
    pub fn fields(&self) -> &[Field] {
        &self.members().fields
    }

    /// Those of the class file in order, then those that patches add.
    pub fn methods(&self) -> &[Method] {
        &self.members().methods
    }

    pub fn declared_field(&self, name: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    pub fn declared_method(&self, name: &str, descriptor: &str) -> Option<&Method> {
        let Members { methods, method_order, .. } = self.members();
        let method = |index: &u16| &methods[usize::from(*index)];
        let place = method_order.binary_search_by_key(&(name, descriptor), |index| method(index).signature());
        place.ok().map(|place| method(&method_order[place]))
    }

    pub fn initialiser(&self) -> Option<&Method> {
        self.declared_method("<clinit>", "()V")
    }

    /// This class, then its superclasses.
    pub fn ancestry(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.superclass)
    }

    /// Every interface that it implements or extends, directly or not.
    pub fn all_interfaces(&self) -> impl Iterator<Item = &'static Class> + use<> {
        self.ty.interfaces.get().iter().map(|id| Class::of(types::get(*id)))
    }

    pub fn component(&self) -> Option<&'static Class> {
        self.is_array().then(|| Class::of(types::get(self.ty.component)))
    }

    /// The class of arrays of this class.
    pub fn array(&self) -> &'static Class {
        Class::of(types::array_of(self.ty))
    }

    /// What is left without any array dimensions.
    pub fn element(&'static self) -> &'static Class {
        self.component().map_or(self, Class::element)
    }

    pub fn is_subtype_of(&self, other: &Class) -> bool {
        types::is_subtype(self.ty, other.ty)
    }

    pub fn is_array(&self) -> bool {
        self.ty.shape == Shape::Array
    }

    pub fn is_interface(&self) -> bool {
        self.ty.shape == Shape::Interface
    }

    pub fn is_primitive(&self) -> bool {
        self.ty.shape == Shape::Primitive
    }

    pub fn is_hidden(&self) -> bool {
        self.ty.flags.contains(TypeFlags::HIDDEN)
    }

    pub fn is_final(&self) -> bool {
        self.file.access.contains(Access::FINAL)
    }

    pub fn is_abstract(&self) -> bool {
        self.file.access.intersects(Access::ABSTRACT | Access::INTERFACE)
    }

    pub fn is_record(&self) -> bool {
        self.file.record_components.is_some() && self.superclass.is_some_and(|parent| parent.name == "java/lang/Record")
    }

    /// Whether it belongs to the JDK or to our library, whose annotations the runtime honours.
    pub fn is_system(&self) -> bool {
        match self.origin {
            Origin::Generated(host) => host.is_system(),
            Origin::Defined | Origin::Implicit => matches!(self.loader, Loader::Boot | Loader::Platform),
            origin => matches!(origin, Origin::Module(_) | Origin::Library),
        }
    }

    /// What a variable of this type holds, or `None` for `void`.
    pub fn kind(&self) -> Option<Kind> {
        match self.ty.kind {
            Kind::Reference if self.is_primitive() => None,
            kind if self.is_primitive() => Some(kind),
            _ => Some(Kind::Reference),
        }
    }

    pub fn descriptor(&self) -> String {
        match self.kind() {
            None => "V".to_owned(),
            Some(Kind::Reference) => cezve_classfile::descriptor_of(self.name),
            Some(kind) => kind.letter().to_string(),
        }
    }

    /// As in `java/lang`. Empty for the unnamed package.
    pub fn package(&self) -> &'static str {
        package_of(self.name)
    }

    /// How it is declared, if that is inside another class.
    pub fn nesting(&self) -> Option<&'static InnerClass> {
        self.file.inner_classes.iter().find(|entry| entry.inner == self.file.name)
    }

    /// The name in the source, which is empty for an anonymous class. Not for arrays.
    pub fn simple_name(&self) -> &'static str {
        match self.nesting() {
            Some(nested) => nested.simple_name.as_deref().unwrap_or_default(),
            None => self.name.rsplit('/').next().unwrap_or_default(),
        }
    }

    /// What `Class.getModifiers` returns. Not for arrays.
    pub fn modifiers(&self) -> Access {
        self.nesting().map_or(self.file.access, |nested| nested.access) - Access::SUPER - Access::MODULE
    }

    #[inline]
    pub fn is_initialised(&self) -> bool {
        self.ty.state.load(Ordering::Acquire) == InitState::Initialised as u8
    }

    #[inline]
    pub fn initialise(&self, context: &Context) -> Completion {
        if self.is_initialised() && self.is_verified() { Ok(()) } else { self.initialise_slowly(context) }
    }

    #[cold]
    fn initialise_slowly(&self, context: &Context) -> Completion {
        self.verify().map_err(|error| error.raise(context))?;
        types::initialise(context, self.ty)
    }
}

pub fn package_of(class_name: &str) -> &str {
    class_name.rsplit_once('/').map_or("", |(package, _)| package)
}

/// As `Class.getName` has it.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.ty.name.get()))
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
