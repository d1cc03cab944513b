//! How compiled code reaches a JNI function without passing through the interpreter.

use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use cezve_layout::sites::MethodInfo;
use cezve_linker::Method;

pub(crate) const SLOTS: usize = 1 << 12;

/// The latest shortcut for each `MethodInfo`. Those lie side by side, so their addresses rarely collide.
pub(crate) static TABLE: [AtomicPtr<Shortcut>; SLOTS] = [const { AtomicPtr::new(std::ptr::null_mut()) }; SLOTS];

#[repr(C)]
pub struct Shortcut {
    entry: usize,
    info: AtomicUsize,
}

impl Shortcut {
    /// The entry is zero, or code that stands in for the method. It gets this value in place of the fifth argument, and
    /// that argument in the first result register.
    pub fn new(entry: usize) -> Shortcut {
        Shortcut { entry, info: AtomicUsize::new(0) }
    }

    /// Sends later calls through the method's shortcut, if it has one.
    #[inline]
    pub(crate) fn open(info: &MethodInfo, method: &Method) {
        let address = std::ptr::with_exposed_provenance_mut::<Shortcut>(method.foreign.load(Ordering::Acquire));
        // SAFETY: the word is zero, or points at a record that starts with a shortcut and is never freed.
        if let Some(shortcut) = unsafe { address.as_ref() }.filter(|shortcut| shortcut.entry != 0) {
            let info = std::ptr::from_ref(info).addr();
            shortcut.info.store(info, Ordering::Relaxed);
            TABLE[info / 16 % SLOTS].store(address, Ordering::Release);
        }
    }
}
