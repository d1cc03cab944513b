//! The natives of `cezve.runtime.Frames`.

use cezve_core::{Ref, natives, stack, strings, types};
use cezve_layout::TypeId;
use cezve_layout::sites::MethodFlags;
use cezve_linker::{Class, Method};

use crate::int_array;

natives! {
    pub const NATIVES for Frames;

    #[LinkerAndEnvironment]
    fn capture(context, with_hidden: bool, limit: i32) -> Ref {
        let mut numbers = Vec::new();
        stack::walk(context, |frame| {
            if frame.index != Method::LONE && (with_hidden || !frame.flags.contains(MethodFlags::HIDDEN)) {
                numbers.push([frame.class.0 as i32, frame.index.into(), frame.line.into(), frame.bci.map_or(-1, i32::from)]);
            }
            numbers.len() < limit as usize
        });
        int_array(context, numbers.as_flattened())
    }

    #[Linker]
    fn nullMessage(context, trace: Ref) -> Option<Ref> {
        let message = stack::null_check_of(trace).and_then(|frame| {
            let method = Class::of(types::get(frame.class)).methods().get(usize::from(frame.index))?;
            method.null_explainer()?.message(frame.bci?)
        });
        message.map(|message| strings::new(context, &cezve_classfile::to_utf16(&message.to_string()))).transpose()
    }

    #[LinkerAndEnvironment]
    fn classOf(_, id: i32) -> Ref {
        Ok(types::mirror(types::get(TypeId(id as u32))))
    }
}
