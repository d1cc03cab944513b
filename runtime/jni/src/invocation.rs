//! The invocation API: starting and ending Java in a C program, and attaching its threads.

use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicU8, Ordering};

use cezve_core::{Completion, Context, Word, options};
use jni_sys::{JNI_EDETACHED, JNI_EEXIST, JNI_EINVAL, JNI_ERR, JNI_EVERSION, JNI_OK, JavaVMInitArgs};

use crate::env::Env;
use crate::frame::NativeFrame;
use crate::functions::{Function, Status, new_string_from_c};
use crate::handle::Handle;
use crate::{arch, call_java};

/// A `JavaVM`.
#[repr(C)]
pub struct Vm(&'static Functions);

#[repr(C)]
struct Functions {
    reserved: [usize; 3],
    destroy: extern "C" fn(&Vm) -> i32,
    attach: Attach,
    detach: extern "C" fn(&Vm) -> i32,
    get_env: extern "C" fn(&Vm, &mut Option<&'static Env>, i32) -> i32,
    attach_as_daemon: Attach,
}

const _: () = assert!(size_of::<Functions>() == size_of::<jni_sys::JNIInvokeInterface_>());

type Attach = extern "C" fn(&Vm, &mut Option<&'static Env>, Option<&AttachArguments>) -> i32;

#[repr(C)]
struct AttachArguments {
    version: i32,
    name: *const c_char,
    group: Handle,
}

pub static VM: Vm = Vm(&Functions {
    reserved: [0; 3],
    destroy,
    attach: attach::<false>,
    detach,
    get_env,
    attach_as_daemon: attach::<true>,
});

const UNBORN: u8 = 0;
const RUNNING: u8 = 1;
const DESTROYED: u8 = 2;

/// Only a shared library's ever changes.
static STATE: AtomicU8 = AtomicU8::new(UNBORN);

fn is_supported(version: i32) -> bool {
    use jni_sys::*;
    let old = [JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6, JNI_VERSION_1_8];
    let new = [JNI_VERSION_9, JNI_VERSION_10, JNI_VERSION_19, JNI_VERSION_20, JNI_VERSION_21, JNI_VERSION_24];
    old.contains(&version) || new.contains(&version)
}

/// The environment of the current thread, if that is a Java thread.
fn attached() -> Option<&'static Env> {
    Env::own().filter(|env| !env.context_pointer().is_null()).or_else(|| {
        let context = Context::try_current().filter(|context| !context.is_virtual())?;
        let left_at = context.enter_java();
        let env = Env::of_platform_thread(context);
        // SAFETY: the stack is as it was when Java code left it.
        unsafe { context.leave_java(left_at) };
        Some(env)
    })
}

extern "C" fn get_env(_: &Vm, env: &mut Option<&'static Env>, version: i32) -> i32 {
    *env = None;
    match attached() {
        None => JNI_EDETACHED,
        Some(_) if !is_supported(version) => JNI_EVERSION,
        found => {
            *env = found;
            JNI_OK
        }
    }
}

/// The highest address and the size of the current thread's stack, or no size if the thread is not on it.
fn thread_stack() -> (usize, usize) {
    let (mut low, mut size, here) = (std::ptr::null_mut(), 0, arch::stack_pointer());
    // SAFETY: the attributes are made, read and destroyed here.
    unsafe {
        let mut attributes = std::mem::zeroed();
        if libc::pthread_getattr_np(libc::pthread_self(), &mut attributes) == 0 {
            libc::pthread_attr_getstack(&attributes, &mut low, &mut size);
            libc::pthread_attr_destroy(&mut attributes);
        }
    }
    if (low.addr()..low.addr() + size).contains(&here) { (low.addr() + size, size) } else { (here, 0) }
}

/// Makes the current thread a Java thread, and has `start` give it a `Thread` object.
fn adopt_thread(function: Function, start: impl FnOnce(&Context) -> Completion) -> Option<&'static Env> {
    let (base, size) = thread_stack();
    let context = Context::attach(base, size);
    let env = Env::of_platform_thread(context);
    env.is_attached_by_c.set(true);
    // SAFETY: the stack has no Java frames.
    unsafe { context.leave_java(base) };
    if env.enter(function, |context| start(context).map(Status::from)).0 == JNI_OK {
        return Some(env);
    }
    context.detach();
    None
}

extern "C" fn attach<const IS_DAEMON: bool>(
    _: &Vm,
    env: &mut Option<&'static Env>,
    given: Option<&AttachArguments>,
) -> i32 {
    let given = given.filter(|given| is_supported(given.version));
    let start = |context: &Context| {
        let name = new_string_from_c(context, given.map_or(std::ptr::null(), |given| given.name))?;
        let group = given.and_then(|given| given.group.get());
        call_java(context, "attach", &[name.to_word(), group.to_word(), IS_DAEMON.to_word()])
    };
    let is_running = STATE.load(Ordering::Acquire) != DESTROYED;
    *env = attached().or_else(|| is_running.then(|| adopt_thread(Function::new("AttachCurrentThread"), start))?);
    if env.is_some() { JNI_OK } else { JNI_ERR }
}

/// The environment of a thread that has called an upcall stub. One that has to be attached stays so until it ends.
pub fn attach_for_upcall() -> Option<&'static Env> {
    struct Attachment;

    impl Drop for Attachment {
        fn drop(&mut self) {
            detach(&VM);
        }
    }

    thread_local!(static ATTACHMENT: Attachment = const { Attachment });
    attached().or_else(|| {
        let mut env = None;
        attach::<true>(&VM, &mut env, None);
        ATTACHMENT.with(|_| env)
    })
}

/// Whether Java code is waiting for the C code that is running.
fn has_java_frames(env: &Env) -> bool {
    !env.is_attached_by_c.get() || env.stacks.get().len() > 1 || NativeFrame::innermost(env.context()).is_some()
}

/// Gives a pending exception to the thread's handler, and runs a method of the library that ends the thread.
fn end_thread(function: &'static str, method: &str, env: &Env) -> i32 {
    if has_java_frames(env) {
        return JNI_ERR;
    }
    env.enter(Function::new(function), |context| call_java::<()>(context, method, &[env.pending.take().to_word()]));
    env.context().detach();
    JNI_OK
}

extern "C" fn detach(_: &Vm) -> i32 {
    attached().map_or(JNI_OK, |env| end_thread("DetachCurrentThread", "detach", env))
}

extern "C" fn destroy(vm: &Vm) -> i32 {
    let (mut env, name) = (None, c"DestroyJavaVM".as_ptr());
    if STATE.load(Ordering::Acquire) == RUNNING {
        attach::<false>(
            vm,
            &mut env,
            Some(&AttachArguments { version: jni_sys::JNI_VERSION_1_2, name, group: Handle::NULL }),
        );
    }
    let status = env.map_or(JNI_ERR, |env| end_thread("DestroyJavaVM", "destroy", env));
    if status == JNI_OK {
        STATE.store(DESTROYED, Ordering::Release);
    }
    status
}

/// `JNI_GetDefaultJavaVMInitArgs`.
pub fn default_arguments(arguments: &JavaVMInitArgs) -> i32 {
    if is_supported(arguments.version) && arguments.version != jni_sys::JNI_VERSION_1_1 { JNI_OK } else { JNI_ERR }
}

/// `JNI_GetCreatedJavaVMs`: the one `JavaVM`, if it is running.
pub fn created_vm() -> Option<*const ()> {
    (STATE.load(Ordering::Acquire) == RUNNING).then_some((&raw const VM).cast())
}

/// `JNI_CreateJavaVM`: the `JavaVM` and the `JNIEnv`, or a status. `load` installs the program.
///
/// # Safety
/// The arguments are as the specification describes them.
pub unsafe fn create_vm(arguments: &JavaVMInitArgs, load: fn()) -> Result<[*const (); 2], i32> {
    if default_arguments(arguments) != JNI_OK {
        return Err(JNI_EVERSION);
    }
    // SAFETY: as the caller promises.
    let text = |index| unsafe { CStr::from_ptr((*arguments.options.add(index)).optionString) }.to_bytes();
    let mut given: Vec<_> = (0..arguments.nOptions.max(0) as usize).map(text).collect();
    // Native access needs no permission, and no signal has a handler to leave out.
    given.retain(|option| !option.starts_with(b"--enable-native-access=") && *option != b"-Xrs");
    given.retain(|option| options::is_known(option) || !arguments.ignoreUnrecognized);
    match STATE.compare_exchange(UNBORN, RUNNING, Ordering::AcqRel, Ordering::Acquire) {
        Ok(_) => load(),
        Err(state) => return Err(if state == RUNNING { JNI_EEXIST } else { JNI_ERR }),
    }
    if let Err(message) = options::install(&given) {
        eprint!("{}", String::from_utf8_lossy(&message));
        STATE.store(UNBORN, Ordering::Release);
        return Err(JNI_EINVAL);
    }
    if given.iter().any(|option| option.starts_with(b"-Djava.class.path=")) {
        cezve_linker::linker().use_host_classes();
    }
    let env = adopt_thread(Function::new("JNI_CreateJavaVM"), |context| {
        context.set_thread(cezve_core::thread::main_thread());
        call_java(context, "start", &[])
    });
    Ok([(&raw const VM).cast(), std::ptr::from_ref(env.ok_or(JNI_ERR)?).cast()])
}
