//! `cezve.runtime.Heap`.

use crate::{natives, options};

natives! {
    pub const NATIVES for Heap;

    #[Environment]
    fn limit(_) -> i64 {
        // SAFETY: it only asks.
        let physical = || unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) };
        Ok(options::get().max_heap.map_or_else(|| physical() / 4, |size| size as i64))
    }
}
