//! The class path that the host of a shared library gives it, which comes after the classes that are built in.

use std::sync::atomic::{AtomicBool, Ordering};

use cezve_classfile::to_utf16;
use cezve_core::{Context, Ref, Word, strings};

use crate::{Class, ErrorKind, LinkError, Linked, Linker, Loader};

static IS_GIVEN: AtomicBool = AtomicBool::new(false);

impl Linker {
    /// From now on `java.class.path` is searched too.
    pub fn use_host_classes(&self) {
        IS_GIVEN.store(true, Ordering::Relaxed);
    }

    pub(crate) fn has_host_classes(&self) -> bool {
        IS_GIVEN.load(Ordering::Relaxed)
    }

    pub(super) fn load_with_host_classes(&self, context: &Context, name: &str) -> Linked<&'static Class> {
        let missing = match self.load_built_in(Loader::Application, name) {
            Err(missing @ LinkError::Failed(ErrorKind::ClassNotFound, _)) if !name.contains('.') => missing,
            built_in => return built_in,
        };
        let define =
            self.required_method("cezve/runtime/HostClasses", "define", "(Ljava/lang/String;)Ljava/lang/Class;");
        let mirror = define.call(context, &[strings::new(context, &to_utf16(name))?.to_word()])?;
        // SAFETY: the method returns a `Class` or null.
        unsafe { Option::<Ref>::from_word(mirror) }.map(Class::of_mirror).ok_or(missing)
    }
}
