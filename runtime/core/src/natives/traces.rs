//! `cezve.runtime.Traces`.

use cezve_layout::TypeId;
use cezve_layout::sites::MethodFlags;

use crate::stack::{self, Frame};
use crate::{Ref, heap, natives, program, safepoint, strings, thread, types};

/// HotSpot's limit.
const MAX_DEPTH: usize = 1024;
/// Room for the hidden frames among them.
const MAX_RECORDED: usize = MAX_DEPTH + MAX_DEPTH / 2;
const NATIVE_LINE: i64 = -2;
const UNKNOWN_LINE: i64 = -1;

natives! {
    pub const NATIVES for Traces;

    #[Nothing]
    fn record(context, owner: Ref) -> Ref {
        let mut words = Vec::with_capacity(64);
        words.push(owner.type_id().0.into());
        stack::record(context, MAX_RECORDED, &mut words);
        heap::new_array_of(context, types::get(program::known().long_array), &words)
    }

    #[Environment]
    fn recordOther(context, thread: Ref, handle: u64) -> Ref {
        let (other, mut words) = (super::scheduler::context_of(handle), vec![thread.type_id().0.into()]);
        safepoint::stop_others(context, || {
            if other.thread() == Some(thread) {
                other.make_inspectable();
                stack::record(other, MAX_RECORDED, &mut words);
            }
        });
        heap::new_array_of(context, types::get(program::known().long_array), &words)
    }

    #[Environment]
    fn awaitOthersOutside(context, class: Ref) {
        let (class, mut seen_outside) = (types::of_mirror(class).id, vec![std::ptr::from_ref(context.carrier())]);
        let mut are_all_outside = || {
            let mut is_any_inside = false;
            thread::for_each_carrier(&mut |carrier| {
                let mut is_inside = false;
                if !seen_outside.contains(&std::ptr::from_ref(carrier)) {
                    stack::walk(carrier.mounted(), |frame| {
                        is_inside = frame.class == class;
                        !is_inside
                    });
                    seen_outside.extend((!is_inside).then_some(std::ptr::from_ref(carrier)));
                }
                is_any_inside |= is_inside;
            });
            !is_any_inside
        };
        while !safepoint::stop_others(context, &mut are_all_outside) {
            context.blocking(|| std::thread::sleep(std::time::Duration::from_micros(50)));
        }
        Ok(())
    }

    #[Nothing]
    fn frames(context, trace: Ref) -> Ref {
        let recorded = trace.to_vec::<u64>();
        let owner = types::get(TypeId(recorded[0] as u32));
        let is_own = |frame: &Frame, name| frame.name == name && types::is_subtype(owner, types::get(frame.class));
        let (mut frames, mut is_filling, mut is_constructing) = (Vec::new(), true, true);
        let visit = |frame: Frame| {
            if !frame.flags.contains(MethodFlags::HIDDEN) {
                is_filling &= is_own(&frame, "fillInStackTrace");
                is_constructing &= is_filling || is_own(&frame, "<init>");
                frames.extend((!is_constructing).then(|| describe(&frame)));
            }
            frames.len() < MAX_DEPTH
        };
        // SAFETY: the array comes from `record`, and none gets into the image.
        unsafe { stack::replay(&recorded[1..], visit) };
        heap::new_array_of(context, types::get(program::known().long_array), frames.as_flattened())
    }

    #[Nothing]
    fn nullMessage(context, trace: Ref) -> Option<Ref> {
        let checks = program::get().null_checks.get();
        let place = stack::null_check_of(trace).and_then(|frame| {
            let wanted = (frame.class.0, frame.index, frame.bci?);
            checks.binary_search_by_key(&wanted, |check| (check.class.0, check.index, check.bci)).ok()
        });
        let message = place.map(|place| checks[place].message.iter().filter_map(stack::text).collect::<String>());
        message.map(|message| strings::from_utf8(context, message.as_bytes())).transpose()
    }

    #[Nothing]
    fn classOf(_, id: i64) -> Ref {
        Ok(types::mirror(types::get(TypeId(id as u32))))
    }

    #[Nothing]
    fn text(context, address: u64, length: i64) -> Option<Ref> {
        // SAFETY: `describe` took both from a static string.
        let bytes = || unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(address as usize), length as usize) };
        (address != 0).then(|| strings::from_utf8(context, bytes())).transpose()
    }
}

/// `Traces.java` names these six words.
fn describe(frame: &Frame) -> [i64; 6] {
    let text =
        |text: Option<&str>| text.map_or([0, 0], |text| [text.as_ptr().expose_provenance() as i64, text.len() as i64]);
    let line = match frame.line {
        _ if frame.flags.contains(MethodFlags::NATIVE) => NATIVE_LINE,
        0 => UNKNOWN_LINE,
        line => line.into(),
    };
    let ([name, name_length], [file, file_length]) = (text(Some(frame.name)), text(frame.file));
    [frame.class.0.into(), name, name_length, file, file_length, line]
}
