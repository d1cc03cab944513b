//! What a shared library exports: the three functions that start JNI's invocation API.

use std::ffi::c_int;

use cezve_jni::JavaVMInitArgs;

#[unsafe(no_mangle)]
extern "C" fn JNI_GetDefaultJavaVMInitArgs(arguments: &JavaVMInitArgs) -> c_int {
    cezve_jni::default_arguments(arguments)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn JNI_CreateJavaVM(vm: *mut *const (), env: *mut *const (), arguments: &JavaVMInitArgs) -> c_int {
    // SAFETY: the host passes what the specification asks for.
    unsafe {
        let created = cezve_jni::create_vm(arguments, crate::executable::open_program);
        [*vm, *env] = created.unwrap_or_default();
        created.err().unwrap_or(0)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn JNI_GetCreatedJavaVMs(vms: *mut *const (), room: c_int, count: *mut c_int) -> c_int {
    let vm = cezve_jni::created_vm();
    // SAFETY: the host passes what the specification asks for.
    unsafe {
        vm.filter(|_| room > 0).inspect(|vm| *vms = *vm);
        count.as_mut().into_iter().for_each(|count| *count = vm.is_some().into());
    }
    0
}
