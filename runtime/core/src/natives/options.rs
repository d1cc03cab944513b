//! `cezve.runtime.Options`.

use crate::{Ref, heap, natives, options};

natives! {
    pub const NATIVES for Options;

    #[Environment]
    fn property(context, index: i32) -> Option<Ref> {
        options::get().properties.get(index as usize).map(|bytes| heap::new_bytes(context, bytes)).transpose()
    }

    #[Environment]
    fn assertion(context, index: i32) -> Option<Ref> {
        options::get().assertions.get(index as usize).map(|bytes| heap::new_bytes(context, bytes)).transpose()
    }
}
