//! A constant pool that resolves each entry on first use, and remembers the outcome.

use std::sync::OnceLock;

use cezve_classfile::{Constant, Invoke, MemberRef, Metadata, PoolIndex, class_name_of, kind_of};
use cezve_core::{Context, Ref, strings};
use cezve_layout::Kind;

use crate::load::{CONSTRUCTOR, constraints};
use crate::signature::JavaSignature;
use crate::{Class, ErrorKind, Field, LinkError, Linked, Loader, Method, access, generate, leak, linker};

pub struct Pool {
    /// The class on whose behalf it resolves.
    pub owner: &'static Class,
    pub constants: &'static cezve_classfile::Pool,
    pub(crate) role: Role,
    resolved: OnceLock<Box<[OnceLock<Resolved>]>>,
}

crate::by_identity!(Pool);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// That of a class file.
    Ordinary,
    /// That of a patch or a library class: it sees the whole JDK, and fields as they are stored.
    Library,
    /// That of generated code, for which access was checked when it was generated.
    Generated,
}

#[derive(Clone, Copy)]
pub(crate) enum Resolved {
    Class(&'static Class),
    Field(&'static Field),
    Method(&'static Method),
    /// An immortal object.
    Object(Ref),
    Failed(ErrorKind, &'static String),
}

/// What `ldc` pushes.
#[derive(Clone, Copy)]
pub enum Loadable {
    /// An interned string, or another immortal object.
    Object(Ref),
    /// Its mirror.
    Class(&'static Class),
    /// The result of this static method, which takes nothing.
    Call(&'static Method),
}

#[derive(Clone, Copy)]
pub enum FieldAccess {
    Field(&'static Field),
    /// A read that is answered by calling this method directly. It takes the object unless the field is static.
    Getter(&'static Method),
}

/// The method takes the same kinds of argument, and gives the same kind of result, as the call site.
#[derive(Clone, Copy)]
pub enum Call {
    /// The method's class must be initialised first.
    Static(&'static Method),
    /// The receiver must not be null.
    Direct(&'static Method),
    /// What the receiver's class selects.
    Virtual(&'static Method),
    /// Like `Virtual`, once the receiver is known to implement the interface, which no verifier checks.
    Interface(&'static Method, &'static Class),
}

impl Call {
    pub fn method(self) -> &'static Method {
        match self {
            Call::Static(method) | Call::Direct(method) | Call::Virtual(method) | Call::Interface(method, _) => method,
        }
    }

    /// The call of a resolved method, other than one through `super`.
    pub fn of(method: &'static Method, named: &'static Class) -> Call {
        if method.is_static() {
            Call::Static(method)
        } else if !method.is_overridable() || named.is_array() {
            Call::Direct(method)
        } else if named.is_interface() {
            Call::Interface(method, named)
        } else {
            Call::Virtual(method)
        }
    }
}

impl Pool {
    pub(crate) fn new(owner: &'static Class, constants: &'static cezve_classfile::Pool, role: Role) -> &'static Pool {
        leak(Pool { owner, constants, role, resolved: OnceLock::new() })
    }

    /// Settles an entry of a generated pool, which may stand for something that no name reaches.
    pub(crate) fn preset(&self, index: PoolIndex, resolved: Resolved) {
        self.slot(index).get_or_init(|| resolved);
    }

    fn slot(&self, index: PoolIndex) -> &OnceLock<Resolved> {
        let slots = self.resolved.get_or_init(|| self.constants.constants.iter().map(|_| OnceLock::new()).collect());
        &slots[usize::from(index.0)]
    }

    fn resolve(&self, index: PoolIndex, resolve: impl FnOnce() -> Linked<Resolved>) -> Linked<Resolved> {
        let slot = self.slot(index);
        let outcome = match slot.get() {
            Some(outcome) => *outcome,
            None => {
                let outcome = match resolve() {
                    Ok(resolved) => resolved,
                    Err(LinkError::Failed(kind, message)) => Resolved::Failed(kind, leak(message)),
                    Err(thrown) => return Err(thrown),
                };
                *slot.get_or_init(|| outcome)
            }
        };
        match outcome {
            Resolved::Failed(kind, message) => Err(kind.with(message)),
            resolved => Ok(resolved),
        }
    }

    fn wrong_entry(&self, index: PoolIndex) -> LinkError {
        ErrorKind::Verify.with(format_args!("Illegal type at constant pool entry {} in class {}", index.0, self.owner))
    }

    fn checks_access(&self) -> bool {
        self.role == Role::Ordinary && !self.owner.is_system()
    }

    /// Loads a class or an array type as this pool's code sees it, without checking access.
    pub fn load(&self, context: &Context, name: &str) -> Linked<&'static Class> {
        if self.owner.is_hidden() && name == &*self.owner.file.name {
            return Ok(self.owner);
        }
        linker().load(context, self.loader(), name)
    }

    fn loader(&self) -> Loader {
        let sees_all = self.role != Role::Ordinary && !matches!(self.owner.loader, Loader::Custom(_));
        if sees_all { Loader::Application } else { self.owner.loader }
    }

    /// The class, if it is loaded already.
    pub fn find_loaded(&self, name: &str) -> Option<&'static Class> {
        linker().find_loaded(self.loader(), name)
    }

    /// The type that a field descriptor or `V` names, without checking access.
    pub fn load_descriptor(&self, context: &Context, descriptor: &str) -> Linked<&'static Class> {
        match kind_of(descriptor) {
            Some(Kind::Reference) => self.load(context, class_name_of(descriptor)),
            kind => Ok(linker().primitive(kind)),
        }
    }

    fn accessible_class(&self, context: &Context, name: &str) -> Linked<&'static Class> {
        let class = self.load(context, name)?;
        if self.checks_access() {
            access::check_class(context, self.owner, class)?;
        }
        Ok(class)
    }

    pub fn class(&self, context: &Context, index: PoolIndex) -> Linked<&'static Class> {
        let resolved = self.resolve(index, || match &self.constants[index] {
            Constant::Class(name) => self.accessible_class(context, name).map(Resolved::Class),
            _ => Err(self.wrong_entry(index)),
        })?;
        let Resolved::Class(class) = resolved else { return Err(self.wrong_entry(index)) };
        Ok(class)
    }

    /// The class for a `new` instruction.
    pub fn instantiable_class(&self, context: &Context, index: PoolIndex) -> Linked<&'static Class> {
        let class = self.class(context, index)?;
        if class.is_abstract() {
            return Err(ErrorKind::Instantiation.with(class));
        }
        class.verify().map(|()| class)
    }

    pub fn constant(&'static self, context: &Context, index: PoolIndex) -> Linked<Loadable> {
        let resolved = self.resolve(index, || match &self.constants[index] {
            Constant::Class(name) => self.accessible_class(context, name).map(Resolved::Class),
            Constant::String(text) => Ok(Resolved::Object(strings::intern_constant(&cezve_classfile::to_utf16(text)))),
            Constant::MethodType(_) | Constant::MethodHandle(..) | Constant::Dynamic(_) => {
                generate::constant(context, self, index).map(Resolved::Method)
            }
            _ => Err(self.wrong_entry(index)),
        })?;
        match resolved {
            Resolved::Object(object) => Ok(Loadable::Object(object)),
            Resolved::Class(class) => Ok(Loadable::Class(class)),
            Resolved::Method(method) => Ok(Loadable::Call(method)),
            _ => Err(self.wrong_entry(index)),
        }
    }

    pub(crate) fn member(&self, index: PoolIndex) -> Linked<&'static MemberRef> {
        self.constants.member(index).map_err(|_| self.wrong_entry(index))
    }

    pub fn field(&self, context: &Context, index: PoolIndex) -> Linked<&'static Field> {
        let resolved = self.resolve(index, || {
            let MemberRef { class, name, descriptor } = self.member(index)?;
            let named = self.accessible_class(context, class)?;
            let field = named.find_field(name, descriptor).ok_or_else(|| {
                let ty = JavaSignature::type_name(descriptor);
                ErrorKind::NoSuchField.with(format_args!("Class {named} does not have member field '{ty} {name}'"))
            })?;
            if self.checks_access() {
                access::check_field(context, self.owner, named, field)?;
                constraints::share(self.owner, field.class, field.name, field.descriptor)?;
            }
            Ok(Resolved::Field(field))
        })?;
        let Resolved::Field(field) = resolved else { return Err(self.wrong_entry(index)) };
        Ok(field)
    }

    /// The field of a `getstatic`, `getfield`, `putstatic` or `putfield`.
    pub(crate) fn field_of_kind(&self, context: &Context, index: PoolIndex, is_static: bool) -> Linked<&'static Field> {
        let field = self.field(context, index)?;
        if field.is_static() != is_static {
            let expected = if is_static { "static" } else { "non-static" };
            return Err(ErrorKind::IncompatibleClassChange.with(format_args!("Expected {expected} field {field}")));
        }
        if is_static {
            field.class.verify()?;
        }
        Ok(field)
    }

    /// What a `getstatic` or a `getfield` does.
    pub fn field_read(&self, context: &Context, index: PoolIndex, is_static: bool) -> Linked<FieldAccess> {
        let field = self.field_of_kind(context, index, is_static)?;
        let getter = match self.role {
            Role::Library => None,
            _ if field.is_assertion_flag() => Some(generate::assertion_flag(field.class)),
            _ => field.getter(),
        };
        Ok(getter.map_or(FieldAccess::Field(field), FieldAccess::Getter))
    }

    /// The method that an entry names. For a signature-polymorphic one, that is a static method generated for it.
    pub fn method(&'static self, context: &Context, index: PoolIndex) -> Linked<&'static Method> {
        let resolved = self.resolve(index, || {
            if matches!(self.constants[index], Constant::InvokeDynamic(_)) {
                return generate::standard_site(context, self, index).map(Resolved::Method);
            }
            let member @ MemberRef { class, name, descriptor } = self.member(index)?;
            let named = self.accessible_class(context, class)?;
            if named.is_interface() != matches!(self.constants[index], Constant::InterfaceMethod(_)) {
                let (found, expected) =
                    if named.is_interface() { ("interface", "class") } else { ("class", "interface") };
                let message = match named.find_method(name, descriptor).filter(|method| method.is_static()) {
                    Some(method) => {
                        let tag = if named.is_interface() { "InterfaceMethodref" } else { "Methodref" };
                        format!("Method '{}' must be {tag} constant", method.java_signature())
                    }
                    None => format!("Found {found} {named}, but {expected} was expected"),
                };
                return Err(ErrorKind::IncompatibleClassChange.with(message));
            }
            if named.polymorphic_method(name).is_some() {
                return generate::polymorphic_call(context, self, index, member).map(Resolved::Method);
            }
            let name = if self.role == Role::Library && **name == *CONSTRUCTOR { "<init>" } else { name };
            let method = named.find_method(name, descriptor).ok_or_else(|| {
                ErrorKind::NoSuchMethod.with(format_args!("'{}'", JavaSignature { class: named, name, descriptor }))
            })?;
            if self.checks_access() {
                access::check_method(context, self.owner, named, method)?;
                constraints::share(self.owner, method.class, method.name, method.descriptor)?;
            }
            Ok(Resolved::Method(method))
        })?;
        let Resolved::Method(method) = resolved else { return Err(self.wrong_entry(index)) };
        Ok(method)
    }

    /// What an invoke instruction does, unless it runs a bootstrap method of the program's own.
    pub(crate) fn call(&'static self, context: &Context, invoke: Invoke, index: PoolIndex) -> Linked<Call> {
        let method = self.method(context, index)?;
        if self.role == Role::Generated || invoke == Invoke::Dynamic || method.is_generated() {
            let is_special = invoke == Invoke::Special && !method.is_static();
            return Ok(if is_special { Call::Direct(method) } else { Call::of(method, method.class) });
        }
        if method.is_static() != (invoke == Invoke::Static) {
            let expected = if method.is_static() { "Expecting non-static" } else { "Expected static" };
            let message = format!("{expected} method '{}'", method.java_signature());
            return Err(ErrorKind::IncompatibleClassChange.with(message));
        }
        if method.is_static() {
            return method.class.verify().map(|()| Call::Static(method));
        }
        let named = self.load(context, &self.member(index)?.class)?;
        if invoke != Invoke::Special {
            return Ok(Call::of(method, named));
        }
        self.owner.select_special(named, method).map(Call::Direct)
    }

    /// An annotation, and its string value if it has one. Only those in the JDK and our library count.
    pub(crate) fn system_annotation(
        &self,
        metadata: &'static Metadata,
        descriptor: &str,
    ) -> Option<Option<&'static str>> {
        let mut annotations = self.owner.is_system().then(|| metadata.annotations(self.constants))?;
        annotations.find(|annotation| annotation.descriptor == descriptor).map(|annotation| annotation.value)
    }
}
