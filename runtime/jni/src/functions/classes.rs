//! Classes, objects and their monitors, and the binding of native methods.

use std::ffi::c_char;
use std::sync::atomic::Ordering;

use cezve_core::{Completion, Context, Ref, Word, heap, monitor, program, types};
use cezve_linker::{Class, ErrorKind, Loader, linker};
use jni_sys::JNINativeMethod;

use super::strings::{name_from_c, new_string_from_c};
use super::{Entry, Status, functions};
use crate::callable::Callable;
use crate::env::Env;
use crate::frame::NativeFrame;
use crate::handle::Handle;
use crate::invocation::{VM, Vm};
use crate::{call_java, exception};

pub(super) const ALL: &[&[Entry]] = &[FUNCTIONS];

pub(super) fn allocate(context: &Context, class: &'static Class) -> Completion<Ref> {
    if class.is_abstract() || class.is_array() || class.is_primitive() || class.ty.id == program::known().class {
        return Err(exception(context, "java/lang/InstantiationException", class));
    }
    class.initialise(context)?;
    heap::new_object(context, class.ty)
}

/// The initialised class of a `Field`, `Method` or `Constructor`, and the member's place in it.
pub(super) fn reflected_member(context: &Context, reflected: Handle) -> Completion<(&'static Class, usize)> {
    let member = reflected.object();
    let field = |name| Class::of_object(member).declared_field(name).map(|field| field.offset);
    let (class, slot) = field("clazz").zip(field("slot")).unwrap_or_else(|| crate::check::fail("it is not a member"));
    let class = Handle::direct(member.get_ref(class)).class();
    class.initialise(context)?;
    Ok((class, member.get::<i32>(slot) as usize))
}

/// That of the native method in progress. On a foreign stack, that of the one on the thread's own.
fn loader(env: &Env) -> Loader {
    let frame = NativeFrame::innermost(env.context()).or_else(|| env.home().native_frame());
    let class = frame.map(|frame| Class::of(types::get(frame.java.method.class)));
    class.filter(|class| !class.is_system()).map_or(Loader::Application, |class| class.loader)
}

fn register(context: &Context, class: &'static Class, native: &JNINativeMethod) -> Completion {
    let (name, descriptor) = (name_from_c(native.name), name_from_c(native.signature));
    let refusal = match class.ancestry().find_map(|class| class.declared_method(&name, &descriptor)) {
        Some(method) if Callable::can_be_bound(method) => {
            Callable::of(method).code.store(native.fnPtr.expose_provenance(), Ordering::Release);
            return Ok(());
        }
        Some(method) => format!("Method '{}' is not declared as native", method.java_signature()),
        None => format!("Method '{class}.{name}{descriptor}' name or signature does not match"),
    };
    Err(ErrorKind::NoSuchMethod.with(refusal).raise(context))
}

functions! {
    const FUNCTIONS;

    leaf fn GetVersion(env, _) -> i32 {
        jni_sys::JNI_VERSION_24
    }

    leaf fn GetJavaVM(env, _, vm: &mut Option<&Vm>) -> Status {
        *vm = Some(&VM);
        ().into()
    }

    enter fn DefineClass(env, context, name: *const c_char, loader: Handle, bytes: *const u8, length: i32) -> Handle {
        let name = new_string_from_c(context, name)?;
        // SAFETY: C code passes this many bytes.
        let bytes = if length > 0 { unsafe { std::slice::from_raw_parts(bytes, length as usize) } } else { &[] };
        let arguments = [name.to_word(), heap::new_bytes(context, bytes)?.to_word(), loader.get().to_word()];
        Ok(env.local(call_java::<Ref>(context, "defineClass", &arguments)?))
    }

    enter fn FindClass(env, context, name: *const c_char) -> Handle {
        let name = name_from_c(name);
        let found = linker().load(context, loader(env), cezve_classfile::class_name_of(&name));
        let class = found.map_err(|error| error.raise(context))?;
        class.initialise(context)?;
        Ok(env.class(class.ty))
    }

    enter fn GetSuperclass(env, _, class: Handle) -> Handle {
        let class = class.class();
        let superclass = class.superclass.filter(|_| !class.is_interface());
        Ok(superclass.map_or(Handle::NULL, |superclass| env.class(superclass.ty)))
    }

    enter fn IsAssignableFrom(env, _, class: Handle, target: Handle) -> bool {
        Ok(class.class().is_subtype_of(target.class()))
    }

    enter fn GetModule(env, context, class: Handle) -> Handle {
        class.get().ok_or_else(|| context.null_pointer())?;
        Ok(env.local(class.class().element().mirror().get_ref(program::known().class_module)))
    }

    enter fn AllocObject(env, context, class: Handle) -> Handle {
        Ok(env.local(allocate(context, class.class())?))
    }

    enter fn GetObjectClass(env, _, object: Handle) -> Handle {
        Ok(env.class(object.object().ty()))
    }

    enter fn IsInstanceOf(env, _, object: Handle, class: Handle) -> bool {
        let class = class.class();
        Ok(object.get().is_none_or(|object| types::is_subtype(object.ty(), class.ty)))
    }

    enter fn IsVirtualThread(env, _, object: Handle) -> bool {
        let base = linker().required_class("java/lang/BaseVirtualThread");
        Ok(object.get().is_some_and(|object| types::is_subtype(object.ty(), base.ty)))
    }

    enter fn MonitorEnter(env, context, object: Handle) -> Status {
        monitor::enter(context, object.get().ok_or_else(|| context.null_pointer())?).map(Status::from)
    }

    enter fn MonitorExit(env, context, object: Handle) -> Status {
        monitor::exit(context, object.get().ok_or_else(|| context.null_pointer())?).map(Status::from)
    }

    enter fn RegisterNatives(env, context, class: Handle, natives: *const JNINativeMethod, count: i32) -> Status {
        let class = class.class();
        // SAFETY: C code passes this many.
        (0..count.max(0) as usize).try_for_each(|at| register(context, class, unsafe { &*natives.add(at) })).map(Status::from)
    }

    enter fn UnregisterNatives(env, _, class: Handle) -> Status {
        let natives = class.class().methods().iter().filter(|method| Callable::can_be_bound(method));
        natives.for_each(|method| Callable::of(method).code.store(0, Ordering::Release));
        Ok(().into())
    }
}
