//! Native libraries, and the JNI sources that the build has linked in: the natives of `cezve.runtime.Libraries`.

use std::ffi::{CStr, CString, c_void};
use std::sync::LazyLock;

use cezve_core::stack::MethodDescription;
use cezve_core::{Ref, natives, types};
use cezve_layout::sites::MethodFlags;
use cezve_linker::Method;

use crate::env::Env;
use crate::invocation::{VM, Vm};

/// The executable or the shared library that this runtime is part of.
static OWN: LazyLock<usize> = LazyLock::new(|| {
    // SAFETY: `dladdr` fills the structure, or leaves the name null, which stands for the executable.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(linked_function as *const c_void, &mut found);
        let library = libc::dlopen(found.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if library.is_null() { libc::dlopen(std::ptr::null(), libc::RTLD_LAZY) } else { library }.expose_provenance()
    }
});

fn symbol(library: usize, name: &CStr) -> usize {
    // SAFETY: the handle is that of an open library.
    unsafe { libc::dlsym(std::ptr::with_exposed_provenance_mut(library), name.as_ptr()) }.expose_provenance()
}

pub fn linked_function(name: &str) -> Option<usize> {
    Some(symbol(*OWN, &CString::new(name).ok()?)).filter(|code| *code != 0)
}

/// The text before the first zero of a `byte[]`.
fn c_string(bytes: Ref) -> CString {
    CStr::from_bytes_until_nul(&bytes.to_vec()).unwrap_or_default().to_owned()
}

natives! {
    pub const NATIVES for Libraries;

    #[LinkerAndEnvironment]
    fn open(context, path: Ref) -> u64 {
        crate::install();
        let path = c_string(path);
        // SAFETY: the path ends with a zero.
        Ok(context.blocking(|| unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY) }.expose_provenance() as u64))
    }

    #[Environment]
    fn lastError(_) -> u64 {
        // SAFETY: it can be called at any time.
        Ok(unsafe { libc::dlerror() }.expose_provenance() as u64)
    }

    #[Environment]
    fn own(_) -> u64 {
        Ok(*OWN as u64)
    }

    #[Environment]
    fn find(context, library: u64, name: Ref) -> u64 {
        let name = c_string(name);
        // Another thread may hold the dynamic linker's lock while it waits for Java code.
        Ok(context.blocking(|| symbol(library as usize, &name) as u64))
    }

    #[Environment]
    fn close(context, library: u64) {
        // SAFETY: the handle is that of an open library.
        context.blocking(|| unsafe { libc::dlclose(std::ptr::with_exposed_provenance_mut(library as usize)) });
        Ok(())
    }

    #[LinkerAndEnvironment]
    fn runHook(context, hook: u64, from: Ref) -> u64 {
        // `FindClass` uses the loader of the class whose frame is the innermost.
        let (class, flags) = (types::of_mirror(from).id, MethodFlags::HIDDEN | MethodFlags::NATIVE);
        let frame = Box::leak(Box::new(MethodDescription { class, name: "JNI_OnLoad", file: None, index: Method::LONE, flags }));
        // SAFETY: the specification gives the hooks this type.
        let hook = unsafe { std::mem::transmute::<u64, extern "C" fn(&Vm, usize) -> u64>(hook) };
        Env::with(context, |env| env.call_out(context, frame, || (), |()| hook(&VM, 0), |version| version))
    }
}
