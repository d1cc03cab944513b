//! The program's own class loaders, and classes that are defined from bytes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use cezve_classfile::{ClassFile, to_utf16};
use cezve_core::heap::tenants;
use cezve_core::{Context, Ref, Word, lock, strings};
use cezve_layout::TenantId;
use rustc_hash::FxHashMap;

use super::constraints;
use super::define::Blueprint;
use crate::{Class, ErrorKind, LinkError, Linked, Linker, Loader, Origin, linker};

pub struct CustomLoader {
    pub(super) tenant: TenantId,
    /// Those that it has defined, and those that it has answered with.
    classes: Mutex<FxHashMap<&'static str, &'static Class>>,
    /// The classes whose supertypes are being loaded, each with the address of the context that does so.
    defining: Mutex<Vec<(&'static str, usize)>>,
}

crate::by_identity!(CustomLoader);

/// What `defineClass` is given.
pub struct Definition<'a> {
    pub loader: Loader,
    pub bytes: &'a [u8],
    /// The name that the caller expects, with slashes.
    pub name: Option<&'a str>,
    /// The `Module` that the class belongs to.
    pub module: Ref,
    pub is_hidden: bool,
    /// The class whose nest a hidden class joins.
    pub nestmate: Option<&'static Class>,
}

impl CustomLoader {
    pub(crate) fn new(object: Ref) -> CustomLoader {
        CustomLoader { tenant: tenants::new_tenant(object), classes: Mutex::default(), defining: Mutex::default() }
    }

    pub(crate) fn object(&self) -> Option<Ref> {
        tenants::loader_of(self.tenant)
    }

    fn classes(&self) -> MutexGuard<'_, FxHashMap<&'static str, &'static Class>> {
        lock(&self.classes)
    }

    fn defining(&self) -> MutexGuard<'_, Vec<(&'static str, usize)>> {
        lock(&self.defining)
    }

    pub(super) fn find_loaded(&self, name: &str) -> Option<&'static Class> {
        self.classes().get(name).copied()
    }

    pub(super) fn load(&'static self, context: &Context, name: &str) -> Linked<&'static Class> {
        if let Some(class) = self.find_loaded(name) {
            return Ok(class);
        }
        if self.defining().iter().any(|entry| *entry == (name, std::ptr::from_ref(context).addr())) {
            return Err(ErrorKind::ClassCircularity.with(name));
        }
        let ask = linker().required_method(
            "cezve/runtime/Loading",
            "loadClass",
            "(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/Class;",
        );
        let java_name = strings::new(context, &to_utf16(&name.replace('/', ".")))?;
        let answer = ask.call(context, &[self.object().to_word(), java_name.to_word()])?;
        // SAFETY: the method returns a `Class` or null.
        let class =
            unsafe { Option::<Ref>::from_word(answer) }.map(Class::of_mirror).filter(|class| class.name == name);
        let class = class.ok_or_else(|| ErrorKind::ClassNotFound.with(name))?;
        self.list(class)
    }

    /// Gives whichever class this loader has under that class's name from now on.
    fn list(&'static self, class: &'static Class) -> Linked<&'static Class> {
        if self.find_loaded(class.name).is_none() {
            constraints::check_answer(Loader::Custom(self), class)?;
            tenants::note_use(self.tenant, class.ty.tenant);
        }
        Ok(self.classes().entry(class.name).or_insert(class))
    }
}

impl Linker {
    pub fn define_from_bytes(&self, context: &Context, definition: &Definition) -> Linked<&'static Class> {
        static HIDDEN_CLASSES: AtomicU64 = AtomicU64::new(1);
        let Definition { loader, bytes, name: expected, module, is_hidden, nestmate } = *definition;
        let file =
            ClassFile::parse(bytes).map_err(|error| LinkError::malformed(expected.unwrap_or("<Unknown>"), &error))?;
        let mut blueprint = Blueprint::new(file, loader, Origin::Defined);
        let name = blueprint.name;
        if is_hidden {
            let serial = HIDDEN_CLASSES.fetch_add(1, Ordering::Relaxed);
            (blueprint.name, blueprint.is_hidden) =
                (format!("{}+0x{serial:016x}", expected.unwrap_or(name)).leak(), true);
        } else if let Some(expected) = expected.filter(|expected| *expected != name) {
            return Err(ErrorKind::NoClassDefFound.with(format_args!("{expected} (wrong name: {name})")));
        }

        let in_progress = (name, std::ptr::from_ref(context).addr());
        let custom = if let Loader::Custom(custom) = loader { Some(custom).filter(|_| !is_hidden) } else { None };
        custom.inspect(|custom| custom.defining().push(in_progress));
        let defined = self.define_without_mirror(blueprint, &|parent| self.load(context, loader, parent));
        custom.inspect(|custom| custom.defining().retain(|entry| *entry != in_progress));
        let (class, _) = defined?;
        constraints::share_overridden(class)?;
        self.prepare(class, Some(module));

        if let Some(nestmate) = nestmate {
            class.nest_host.get_or_init(|| nestmate.nest_host(context));
        }
        let listed = match custom {
            _ if is_hidden => class,
            Some(custom) => custom.list(class)?,
            None if self.is_prebuilt(name) => self.load_built_in(Loader::Application, name)?,
            None => self.publish(class),
        };
        if listed != class {
            return Err(ErrorKind::Linkage.with(format_args!("attempted duplicate class definition for {class}")));
        }
        Ok(class)
    }
}
