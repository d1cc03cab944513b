//! A method, and what runs when it is called.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_classfile::{Access, Body, Invoke, Label, Metadata, PoolIndex, kind_of, parameters, result};
use cezve_core::heap::tenants;
use cezve_core::stack::MethodDescription;
use cezve_core::{Completion, Context, Native};
use cezve_layout::Kind;
use cezve_layout::sites::MethodFlags;
use cezve_null_message::Explainer;

use crate::generate::{self, Generated};
use crate::signature::JavaSignature;
use crate::{Call, Class, ErrorKind, Field, Linked, Pool, VarHandleSite, leak, linker};

pub struct Method {
    pub class: &'static Class,
    /// Its place in [`Class::methods`], or [`Method::LONE`].
    pub index: u16,
    pub name: &'static str,
    pub descriptor: &'static str,
    /// As it runs, so a patched native is not native here.
    pub access: Access,
    /// As reflection shows it.
    pub declaration: &'static cezve_classfile::Method,
    /// What its code refers to.
    pub pool: &'static Pool,
    /// The interpreter's own form of the code.
    pub prepared: AtomicUsize,
    /// JNI's own record of it.
    pub foreign: AtomicUsize,
    pub(crate) definition: &'static cezve_classfile::Method,
    pub(crate) provenance: Provenance,
    /// Annotations besides those of the definition: of what a patch replaced, or of a patch's mere declaration.
    pub(crate) marks: Vec<(&'static Pool, &'static Metadata)>,
    /// Boxed, since most methods never need it.
    body: OnceLock<Box<Linked<Body>>>,
    description: OnceLock<&'static MethodDescription>,
    compiled: AtomicUsize,
    entry: AtomicUsize,
}

crate::by_identity!(Method);

#[derive(Clone, Copy)]
pub(crate) enum Provenance {
    Declared,
    /// A patch has replaced it.
    Replaced {
        calls_original: bool,
    },
    /// A patch has added it.
    Added,
    /// What a patch has replaced, kept under another name.
    Original,
    /// It is a member of a generated class.
    Member,
    /// It is generated for a call site, and no class lists it.
    Lone(Option<&'static VarHandleSite>),
}

#[derive(Clone, Copy)]
pub enum Implementation {
    Bytecode,
    /// One of the runtime's.
    Native(&'static Native),
    /// A native of the program's, or one of the JDK's that no patch implements.
    Foreign,
    Abstract,
}

impl Method {
    /// The index of a generated method that no class lists. An open executable cannot find one again.
    pub const LONE: u16 = u16::MAX;

    pub(crate) fn new(pool: &'static Pool, index: u16, definition: &'static cezve_classfile::Method) -> Method {
        Method {
            class: pool.owner,
            index,
            name: &definition.name,
            descriptor: &definition.descriptor,
            access: definition.access,
            declaration: definition,
            pool,
            prepared: AtomicUsize::new(0),
            foreign: AtomicUsize::new(0),
            definition,
            provenance: Provenance::Declared,
            marks: Vec::new(),
            body: OnceLock::new(),
            description: OnceLock::new(),
            compiled: AtomicUsize::new(0),
            entry: AtomicUsize::new(0),
        }
    }

    pub(crate) fn generated(class: &'static Class, index: u16, mut code: Generated, provenance: Provenance) -> Method {
        let pool = code.take_pool(class);
        Method {
            provenance,
            body: OnceLock::from(Box::new(Ok(code.body))),
            ..Method::new(pool, index, leak(code.declaration))
        }
    }

    pub(crate) fn lone(host: &'static Class, code: Generated) -> &'static Method {
        Method::lone_with(host, code, None)
    }

    pub(crate) fn lone_with(
        host: &'static Class,
        code: Generated,
        site: Option<&'static VarHandleSite>,
    ) -> &'static Method {
        leak(Method::generated(host, Method::LONE, code, Provenance::Lone(site)))
    }

    pub(crate) fn signature(&self) -> (&'static str, &'static str) {
        (self.name, self.descriptor)
    }

    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }

    pub fn is_public(&self) -> bool {
        self.access.contains(Access::PUBLIC)
    }

    pub(crate) fn is_virtual(&self) -> bool {
        !self.is_static() && !self.is_private() && self.name != "<init>"
    }

    pub fn is_private(&self) -> bool {
        self.access.contains(Access::PRIVATE)
    }

    pub fn is_package_private(&self) -> bool {
        !self.access.intersects(Access::PUBLIC | Access::PROTECTED | Access::PRIVATE)
    }

    pub fn is_abstract(&self) -> bool {
        self.access.contains(Access::ABSTRACT)
    }

    pub fn is_synchronized(&self) -> bool {
        self.access.contains(Access::SYNCHRONIZED)
    }

    pub fn is_overridable(&self) -> bool {
        let is_fixed = self.access.intersects(Access::STATIC | Access::PRIVATE | Access::FINAL);
        !is_fixed && !self.class.is_final() && self.name != "<init>"
    }

    /// Whether the linker made it for a call site, and no class lists it. If compiled code calls it, it must be compiled.
    pub fn is_generated(&self) -> bool {
        self.index == Method::LONE
    }

    /// Whether a patch added it, in which case reflection does not show it.
    pub fn is_added(&self) -> bool {
        matches!(self.provenance, Provenance::Added | Provenance::Original)
    }

    pub fn var_handle_site(&self) -> Option<&'static VarHandleSite> {
        if let Provenance::Lone(site) = self.provenance { site } else { None }
    }

    /// Whether a method of the JDK or of our library has an annotation, such as `Lcezve/runtime/Fold;`.
    pub fn has_annotation(&self, descriptor: &str) -> bool {
        let mut all = self.marks.iter().copied().chain([(self.pool, &self.definition.metadata)]);
        all.any(|(pool, metadata)| pool.system_annotation(metadata, descriptor).is_some())
    }

    pub fn is_caller_sensitive(&self) -> bool {
        self.has_annotation("Ljdk/internal/reflect/CallerSensitive;")
    }

    /// The receiver first.
    pub fn parameter_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let receiver = (!self.is_static()).then_some(Kind::Reference);
        receiver.into_iter().chain(parameters(self.descriptor).filter_map(kind_of))
    }

    pub fn result_kind(&self) -> Option<Kind> {
        kind_of(result(self.descriptor))
    }

    pub fn implementation(&self) -> Implementation {
        if self.is_abstract() {
            Implementation::Abstract
        } else if !self.access.contains(Access::NATIVE) || self.only_registers_natives() {
            Implementation::Bytecode
        } else {
            linker().native(self).map_or(Implementation::Foreign, Implementation::Native)
        }
    }

    /// The JDK's natives that prepare its C code, of which we have none.
    fn only_registers_natives(&self) -> bool {
        self.class.is_system()
            && self.descriptor == "()V"
            && matches!(self.name, "registerNatives" | "initIDs" | "initNative")
    }

    /// The code, for [`Implementation::Bytecode`].
    pub fn body(&self) -> Linked<&Body> {
        self.class.verify()?;
        self.body.get_or_init(|| Box::new(self.decode())).as_ref().as_ref().map_err(Clone::clone)
    }

    /// Like [`Method::body`], for a caller that needs it only once.
    pub fn passing_body(&self) -> Linked<Cow<'_, Body>> {
        self.class.verify()?;
        if self.body.get().is_some() { self.body().map(Cow::Borrowed) } else { self.decode().map(Cow::Owned) }
    }

    fn decode(&self) -> Linked<Body> {
        let Some(code) = &self.definition.code else { return Ok(generate::empty_body()) };
        code.decode(self.pool.constants).map_err(|error| ErrorKind::Verify.with(format_args!("{self}: {error}")))
    }

    /// What the invoke instruction at `at` does.
    pub fn call_at(&self, context: &Context, at: Label, invoke: Invoke, index: PoolIndex) -> Linked<Call> {
        match generate::own_site(context, self, at, index) {
            Some(site) => site.map(Call::Static),
            None => self.pool.call(context, invoke, index),
        }
    }

    /// The field that a `putstatic` or a `putfield` in this method writes.
    pub fn field_written(&self, context: &Context, index: PoolIndex, is_static: bool) -> Linked<&'static Field> {
        let field = self.pool.field_of_kind(context, index, is_static)?;
        let (what, initialiser) = if is_static { ("static", "<clinit>") } else { ("non-static", "<init>") };
        let refusal = if !field.is_final() || self.class.is_system() {
            return Ok(field);
        } else if field.class != self.class {
            format!("class ({}) than the field's declaring class", self.class)
        } else if self.name != initialiser && self.class.file.version.major >= 53 {
            format!("method ({}) than the initializer method {initialiser} ", self.name)
        } else {
            return Ok(field);
        };
        Err(ErrorKind::IllegalAccess
            .with(format_args!("Update to {what} final field {field} attempted from a different {refusal}")))
    }

    /// What words the messages of its `NullPointerException`s, unless its code is not the class file's own.
    pub fn null_explainer(&self) -> Option<Explainer<'_>> {
        let is_own = matches!(self.provenance, Provenance::Declared | Provenance::Original);
        let body = is_own.then(|| self.body().ok())??;
        Some(Explainer::new(self.definition, self.pool.constants, body))
    }

    /// How a stack trace shows it.
    pub fn description(&self) -> &MethodDescription {
        self.description.get_or_init(|| {
            let is_hidden = match self.provenance {
                Provenance::Replaced { calls_original: true } | Provenance::Added | Provenance::Lone(_) => true,
                _ => {
                    self.class.is_hidden()
                        || self.class.name.starts_with("cezve/")
                        || self.has_annotation("Ljdk/internal/vm/annotation/Hidden;")
                }
            };
            let mut flags = MethodFlags::empty();
            flags.set(MethodFlags::HIDDEN, is_hidden);
            flags.set(MethodFlags::NATIVE, self.declaration.access.contains(Access::NATIVE));
            let (name, file) = (&*self.declaration.name, self.class.file.source_file.as_deref());
            let description = MethodDescription { class: self.class.ty.id, name, file, index: self.index, flags };
            // Each frame points at it, which keeps the class loaded.
            tenants::keep_for(self.class.ty.tenant, description)
        })
    }

    /// Its machine code, if it is compiled or is one of the runtime's natives.
    pub fn compiled(&self) -> Option<usize> {
        match (self.compiled.load(Ordering::Relaxed), self.implementation()) {
            (_, Implementation::Native(native)) => Some(native.code.expose_provenance()),
            (0, _) => None,
            (code, _) => Some(code),
        }
    }

    pub(crate) fn set_compiled(&self, code: usize) {
        self.compiled.store(code, Ordering::Relaxed);
    }

    /// An address that calls it in Java's convention, however it runs. It does not initialise the class.
    #[inline]
    pub fn entry(&'static self) -> usize {
        let mut entry = self.entry.load(Ordering::Acquire);
        if entry == 0 {
            entry = self.compiled().unwrap_or_else(|| (linker().host.thunk)(self));
            self.entry.store(entry, Ordering::Release);
        }
        entry
    }

    /// Calls exactly this method, after initialising the class of a static one.
    pub fn call(&'static self, context: &Context, arguments: &[u64]) -> Completion<u64> {
        if self.is_static() {
            self.class.initialise(context)?;
        }
        cezve_core::call(context, self.entry(), arguments)
    }

    pub fn java_signature(&self) -> impl fmt::Display + use<> {
        JavaSignature { class: self.class, name: self.name, descriptor: self.descriptor }
    }
}

/// As in `java.lang.String.charAt(I)C`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{}", self.class, self.name, self.descriptor)
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
