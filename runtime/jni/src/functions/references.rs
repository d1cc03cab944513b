//! Local, global and weak references.

use cezve_core::Ref;

use super::{Entry, Status, functions};
use crate::check;
use crate::env::Env;
use crate::handle::{Handle, Strength};

pub(super) const ALL: &[&[Entry]] = &[FUNCTIONS];

/// HotSpot's limit on what can be asked for. More can be made.
const MAX_CAPACITY: i32 = 1 << 16;

fn keep(env: &Env, handle: Handle, strength: Strength, make: fn(Ref) -> Handle) -> Handle {
    handle
        .get()
        .map_or(Handle::NULL, |object| if env.is_checked { check::register(object, strength) } else { make(object) })
}

fn delete(env: &Env, handle: Handle, strength: Strength) {
    if env.is_checked { check::delete(handle, strength) } else { handle.delete() }
}

fn capacity(wanted: i32) -> Status {
    if (0..=MAX_CAPACITY).contains(&wanted) { ().into() } else { Status::default() }
}

functions! {
    const FUNCTIONS;

    enter fn NewLocalRef(env, _, handle: Handle) -> Handle {
        Ok(env.local(handle.get()))
    }

    enter fn DeleteLocalRef(env, _, handle: Handle) {
        match handle {
            Handle::NULL => {}
            _ if env.is_checked => check::delete(handle, Strength::Local),
            _ => env.delete_local(handle),
        }
        Ok(())
    }

    leaf fn EnsureLocalCapacity(env, _, wanted: i32) -> Status {
        capacity(wanted)
    }

    enter fn PushLocalFrame(env, _, wanted: i32) -> Status {
        let status = capacity(wanted);
        if status.0 == jni_sys::JNI_OK {
            env.push_frame();
        }
        Ok(status)
    }

    enter fn PopLocalFrame(env, _, result: Handle) -> Handle {
        let result = result.get();
        env.pop_frame();
        Ok(env.local(result))
    }

    enter fn NewGlobalRef(env, _, handle: Handle) -> Handle {
        Ok(keep(env, handle, Strength::Global, Handle::global))
    }

    leaf fn DeleteGlobalRef(env, _, handle: Handle) {
        delete(env, handle, Strength::Global)
    }

    enter fn NewWeakGlobalRef(env, _, handle: Handle) -> Handle {
        Ok(keep(env, handle, Strength::Weak, Handle::weak))
    }

    leaf fn DeleteWeakGlobalRef(env, _, handle: Handle) {
        delete(env, handle, Strength::Weak)
    }

    leaf fn IsSameObject(env, _, first: Handle, second: Handle) -> bool {
        first.get() == second.get()
    }

    leaf fn GetObjectRefType(env, _, handle: Handle) -> i32 {
        handle.strength().map_or(0, |strength| strength as i32)
    }
}
