//! `cezve.runtime.Heap`.

use crate::{heap, natives};

natives! {
    pub const NATIVES for Heap;

    #[Environment]
    fn limit(_) -> i64 {
        Ok(heap::limit() as i64)
    }

    #[Environment]
    fn committed(context) -> i64 {
        Ok(heap::usage(context).committed as i64)
    }

    #[Environment]
    fn used(context) -> i64 {
        Ok(heap::usage(context).used as i64)
    }

    #[Environment]
    fn collect(context) {
        heap::collect(context);
        Ok(())
    }
}
