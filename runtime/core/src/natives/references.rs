//! `cezve.runtime.References`.

use crate::heap::references::{CLEARED, UNFINALIZED};
use crate::{Ref, natives};

natives! {
    pub const NATIVES for References;

    #[Nothing]
    fn expect(_) {
        Ok(())
    }

    #[Environment]
    fn nextCleared(_) -> Option<Ref> {
        Ok(CLEARED.take())
    }

    #[Environment]
    fn nextUnfinalized(_) -> Option<Ref> {
        Ok(UNFINALIZED.take())
    }

    #[Environment]
    fn rest(context, is_finalizer: bool) {
        if is_finalizer { &UNFINALIZED } else { &CLEARED }.service.rest(context);
        Ok(())
    }

    #[Environment]
    fn clearedCount(_) -> i32 {
        Ok(CLEARED.len() as i32)
    }

    #[Environment]
    fn unfinalizedCount(_) -> i32 {
        Ok(UNFINALIZED.len() as i32)
    }
}
