//! `cezve.runtime.Monitors`.

use crate::parking::deadline_after;
use crate::{Ref, monitor, natives};

natives! {
    pub const NATIVES for Monitors;

    #[Nothing]
    fn isHeld(context, object: Ref) -> bool {
        Ok(monitor::holds(context, object))
    }

    #[Environment]
    fn sleepOn(context, object: Ref, nanoseconds: i64) -> bool {
        monitor::wait(context, object, deadline_after(nanoseconds))
    }

    #[Nothing]
    fn wake(context, object: Ref, count: i32) {
        monitor::notify(context, object, count as usize)
    }
}
