//! `cezve.runtime.Classes`.

use std::sync::atomic::Ordering;

use cezve_layout::sites::MethodFlags;
use cezve_layout::{InitState, TypeFlags, TypeId};

use crate::stack::{self, Frame};
use crate::{Ref, natives, strings, types};

natives! {
    pub const NATIVES for Classes;

    #[Nothing]
    fn name(context, mirror: Ref) -> Ref {
        strings::from_utf8(context, types::of_mirror(mirror).name.get())
    }

    #[Nothing]
    fn superclass(_, mirror: Ref) -> Option<Ref> {
        Ok(types::superclass(types::of_mirror(mirror)).map(types::mirror))
    }

    #[Nothing]
    fn isSubtype(_, mirror: Ref, of: Ref) -> bool {
        Ok(types::is_subtype(types::of_mirror(mirror), types::of_mirror(of)))
    }

    #[Nothing]
    fn isHidden(_, mirror: Ref) -> bool {
        Ok(types::of_mirror(mirror).flags.contains(TypeFlags::HIDDEN))
    }

    #[Nothing]
    fn isInitialised(_, mirror: Ref) -> bool {
        Ok(types::of_mirror(mirror).state.load(Ordering::Acquire) == InitState::Initialised as u8)
    }

    #[Nothing]
    fn caller(context) -> Option<Ref> {
        // The first two frames are `getCallerClass` and the method that asks.
        let (mut skipped, mut asker, mut caller) = (0, None, None);
        stack::walk(context, |frame| {
            if skipped < 2 {
                skipped += 1;
                asker = Some((frame.class, frame.name));
            } else if !is_plumbing(&frame) && !is_patch_of(&frame, asker) {
                caller = Some(types::get(frame.class));
            }
            caller.is_none()
        });
        Ok(caller.map(types::mirror))
    }
}

/// Whether a frame only passes on a call that was made through reflection or a method handle.
fn is_plumbing(frame: &Frame) -> bool {
    let class = types::get(frame.class).name.get();
    let is_hidden = frame.flags.contains(MethodFlags::HIDDEN);
    (class == b"java.lang.reflect.Method" && frame.name == "invoke")
        || (class.starts_with(b"jdk.internal.reflect.") && frame.name.starts_with("invoke"))
        || class.starts_with(b"cezve.")
        || (is_hidden && class.starts_with(b"java.lang.invoke."))
}

/// A patch that calls the method it has replaced is a hidden frame of the same name.
fn is_patch_of(frame: &Frame, method: Option<(TypeId, &str)>) -> bool {
    frame.flags.contains(MethodFlags::HIDDEN) && method == Some((frame.class, frame.name))
}
