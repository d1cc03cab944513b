//! A method as JNI sees it: a `jmethodID`, and for a native method the C function that it is bound to.

use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_classfile::{Access, jni_symbols, to_utf16};
use cezve_core::stack::MethodDescription;
use cezve_core::{Completion, Context, Word, strings};
use cezve_layout::{Kind, NativeLink};
use cezve_linker::{ErrorKind, Implementation, Method};

use crate::handle::Handle;
use crate::{arch, call_java, libraries};

pub struct Callable {
    /// The C function, or zero.
    pub code: AtomicUsize,
    pub mirror: Handle,
    pub description: &'static MethodDescription,
    pub result: Option<Kind>,
    pub is_static: bool,
    pub is_overridable: bool,
    /// Without the receiver.
    pub parameters: Box<[Kind]>,
    pub method: &'static Method,
}

impl Callable {
    pub fn of(method: &'static Method) -> &'static Callable {
        let mut address = method.foreign.load(Ordering::Acquire);
        if address == 0 {
            let is_static = method.is_static();
            let new = Box::into_raw(Box::new(Callable {
                code: AtomicUsize::new(0),
                mirror: Handle::direct(Some(method.class.mirror())),
                description: method.description(),
                result: method.result_kind(),
                is_static,
                is_overridable: method.is_overridable(),
                parameters: method.parameter_kinds().skip(usize::from(!is_static)).collect(),
                method,
            }));
            let new = new.expose_provenance();
            let raced = method.foreign.compare_exchange(0, new, Ordering::AcqRel, Ordering::Acquire);
            address = raced.err().unwrap_or(new);
        }
        // SAFETY: only this function sets the word, to a leaked `Callable`.
        unsafe { &*std::ptr::with_exposed_provenance(address) }
    }

    /// # Safety
    /// The link's entry is not its first.
    #[inline(always)]
    pub unsafe fn linked_by(link: &NativeLink) -> &'static Callable {
        // SAFETY: the word was set, to a leaked `Callable`, before the entry.
        unsafe { &*std::ptr::with_exposed_provenance(link.callable.load(Ordering::Acquire)) }
    }

    pub fn can_be_bound(method: &Method) -> bool {
        method.access.contains(Access::NATIVE) && matches!(method.implementation(), Implementation::Foreign)
    }

    /// The C function, which is looked for by its names unless one has been registered.
    #[inline]
    pub fn bind(&self, context: &Context) -> Completion<usize> {
        match self.code.load(Ordering::Acquire) {
            0 => self.look_up(context).inspect(|code| self.code.store(*code, Ordering::Release)),
            code => Ok(code),
        }
    }

    #[cold]
    fn look_up(&self, context: &Context) -> Completion<usize> {
        let method = self.method;
        for symbol in jni_symbols(method.class.name, method.name, method.descriptor) {
            let name = strings::new(context, &to_utf16(method.name))?;
            let arguments =
                [self.mirror.0 as u64, name.to_word(), strings::from_utf8(context, symbol.as_bytes())?.to_word()];
            let loaded = Some(call_java::<u64>(context, "findNative", &arguments)? as usize).filter(|code| *code != 0);
            if let Some(code) = loaded.or_else(|| libraries::linked_function(&symbol)) {
                return Ok(code);
            }
        }
        let is_desktop =
            method.class.is_system() && ["awt", "java2d"].iter().any(|part| method.class.name.contains(part));
        let reason = if is_desktop { ": cezve does not support windows or drawing with AWT and Swing" } else { "" };
        Err(ErrorKind::UnsatisfiedLink.with(format_args!("'{}'{reason}", method.java_signature())).raise(context))
    }

    /// What C has returned, as Java has it.
    #[inline(always)]
    pub fn returned(&self, result: arch::Result) -> u64 {
        match self.result {
            None | Some(Kind::Int | Kind::Long) => result.integer,
            Some(Kind::Float | Kind::Double) => result.float.to_bits(),
            Some(kind) => from_c(kind, result.integer),
        }
    }
}

/// C leaves the high bits of a narrow value undefined.
#[inline(always)]
pub fn from_c(kind: Kind, word: u64) -> u64 {
    match kind {
        Kind::Boolean => (word as u8 != 0).to_word(),
        Kind::Byte => (word as i8).to_word(),
        Kind::Char => (word as u16).to_word(),
        Kind::Short => (word as i16).to_word(),
        Kind::Int | Kind::Long | Kind::Float | Kind::Double => word,
        Kind::Reference => Handle(word as usize).get().to_word(),
    }
}
