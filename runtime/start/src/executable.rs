//! What an executable's C `main` goes on to. The linker drops the one that is not used, and all that only it needs.

use std::ffi::{c_char, c_int};

use cezve_archive::Archive;
use cezve_core::start;
use cezve_layout::{Linkage, Program};
use cezve_linker::{Host, Linker};
// Only compiled code calls these.
use cezve_stubs as _;

unsafe extern "C" {
    safe static cezve_program: Program;
    safe static cezve_linkage: Linkage;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_main_closed(count: c_int, arguments: *const *const c_char) -> ! {
    // SAFETY: these are the arguments of `main`.
    unsafe { start::run(&cezve_program, count, arguments) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_main_open(count: c_int, arguments: *const *const c_char) -> ! {
    open_program();
    // SAFETY: these are the arguments of `main`.
    unsafe { start::run(&cezve_program, count, arguments) }
}

pub(crate) fn open_program() {
    cezve_core::program::install(&cezve_program);
    let source = Box::leak(Box::new(Archive::open(cezve_linkage.archive.get())));
    Linker::resume(Host { source, natives: crate::NATIVES, thunk: cezve_interpreter::thunk }, &cezve_linkage);
    cezve_jni::install();
}
