//! A field, and where its value lies.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use cezve_classfile::Access;
use cezve_core::{Context, Ref, Word};
use cezve_layout::Kind;

use crate::{Class, Method, Pool, linker};

pub struct Field {
    pub class: &'static Class,
    /// Its place in [`Class::fields`].
    pub index: u16,
    pub name: &'static str,
    pub descriptor: &'static str,
    pub access: Access,
    pub kind: Kind,
    /// In an instance, or in the [`holder`](Self::holder) of a static field.
    pub offset: u32,
    pub declaration: &'static cezve_classfile::Field,
    pub(crate) pool: &'static Pool,
    pub(crate) exposed: AtomicBool,
}

crate::by_identity!(Field);

impl Field {
    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }

    pub fn is_final(&self) -> bool {
        self.access.contains(Access::FINAL)
    }

    pub fn is_volatile(&self) -> bool {
        self.access.contains(Access::VOLATILE)
    }

    /// Whether a patch added it, in which case reflection does not show it.
    pub fn is_added(&self) -> bool {
        usize::from(self.index) >= self.class.file.fields.len()
    }

    /// Whether its value never changes once it is not the default.
    pub fn is_stable(&self) -> bool {
        self.annotation("Ljdk/internal/vm/annotation/Stable;").is_some()
    }

    /// Whether nothing, not even reflection, changes it after its class is initialised or its object constructed.
    pub fn is_trusted(&self) -> bool {
        let class = self.class;
        let is_stream = class.name == "java/lang/System" && matches!(self.name, "in" | "out" | "err");
        self.is_final() && !is_stream && (self.is_static() || class.is_hidden() || class.is_record())
    }

    /// The method that `@Precomputed` names.
    pub fn precomputed_by(&self) -> Option<&'static Method> {
        let name = self.annotation("Lcezve/runtime/Precomputed;")??;
        self.class.methods().iter().find(|method| method.name == name && method.descriptor.starts_with("()"))
    }

    /// The array that holds a static field. It never moves.
    #[inline]
    pub fn holder(&self) -> Option<Ref> {
        let layout = self.is_static().then(|| linker().mirror_layout())?;
        self.class.mirror().get_ref(if self.kind == Kind::Reference {
            layout.static_references
        } else {
            layout.static_values
        })
    }

    /// The offset, for code that will reach the field without naming it.
    pub fn expose(&self) -> u32 {
        self.exposed.store(true, Ordering::Relaxed);
        self.offset
    }

    pub fn is_exposed(&self) -> bool {
        self.exposed.load(Ordering::Relaxed)
    }

    /// Its value in an instance, or in the holder of a static field, as it would travel in a register.
    #[inline(always)]
    pub fn read(&self, holder: Ref) -> u64 {
        holder.get_word(self.kind, self.offset)
    }

    /// # Safety
    /// The word is a value of the field's type.
    #[inline(always)]
    pub unsafe fn write(&self, context: &Context, holder: Ref, word: u64) {
        match self.kind {
            // SAFETY: as the caller promises.
            Kind::Reference => holder.set_ref(context, self.offset, unsafe { Word::from_word(word) }),
            Kind::Long | Kind::Double => holder.set(self.offset, word as i64),
            Kind::Int | Kind::Float => holder.set(self.offset, word as i32),
            Kind::Boolean => holder.set(self.offset, word as i8 & 1),
            Kind::Byte => holder.set(self.offset, word as i8),
            Kind::Char | Kind::Short => holder.set(self.offset, word as i16),
        }
    }

    /// Whether `assert` statements of a class on the class path read it. An executable's options decide its value, even
    /// if the class was initialised at build time.
    pub(crate) fn is_assertion_flag(&self) -> bool {
        let is_flag = self.name == "$assertionsDisabled" && self.descriptor == "Z" && self.is_static();
        is_flag && matches!(self.class.origin, crate::Origin::ClassPath(_))
    }

    /// The patch method `get$name`, which answers reads from outside the library.
    pub fn getter(&self) -> Option<&'static Method> {
        let added = self.class.methods().get(self.class.file.methods.len()..)?;
        added.iter().find(|method| method.name.strip_prefix("get$") == Some(self.name))
    }

    fn annotation(&self, descriptor: &str) -> Option<Option<&'static str>> {
        self.pool.system_annotation(&self.declaration.metadata, descriptor)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.name)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
