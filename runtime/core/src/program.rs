//! The program that this process runs.

use std::sync::atomic::{AtomicPtr, Ordering};

use cezve_layout::{Known, Program};

static PROGRAM: AtomicPtr<Program> = AtomicPtr::new(std::ptr::null_mut());

/// Comes before anything else in the runtime is used. The boot installs a second one once it knows the first classes.
pub fn install(program: &'static Program) {
    crate::types::set_base(program.type_base);
    PROGRAM.store(std::ptr::from_ref(program).cast_mut(), Ordering::Release);
}

#[inline(always)]
pub fn get() -> &'static Program {
    // SAFETY: `install` has stored a static reference.
    unsafe { &*PROGRAM.load(Ordering::Relaxed) }
}

#[inline(always)]
pub fn known() -> &'static Known {
    &get().known
}
