//! `cezve.runtime.Launcher`.

use std::sync::atomic::Ordering;

use crate::{Ref, Word, heap, natives, program, start};

natives! {
    pub const NATIVES for Launcher;

    #[Environment]
    fn argument(context, index: i32) -> Option<Ref> {
        start::arguments().get(index as usize).map(|bytes| heap::new_bytes(context, bytes)).transpose()
    }

    #[Environment]
    fn argumentCount(_) -> i32 {
        Ok(start::arguments().len() as i32)
    }

    #[Environment]
    fn runMain(context, arguments: Ref) {
        crate::call(context, program::get().main.load(Ordering::Relaxed), &[arguments.to_word()]).map(drop)
    }

    #[Environment]
    fn exit(_, status: i32) {
        start::exit(status)
    }
}
