//! `cezve.runtime.Continuations`.

use super::scheduler::{context_of, handle_of};
use crate::continuation::{self, Suspension};
use crate::parking::Signal;
use crate::{Ref, natives};

natives! {
    pub const NATIVES for Continuations;

    #[Environment]
    fn create(_, thread: Ref) -> u64 {
        Ok(handle_of(continuation::create(thread)))
    }

    // `Continuations.java` names the results.
    #[Environment]
    fn resume(context, handle: u64, is_interrupted: bool) -> i64 {
        if is_interrupted {
            context_of(handle).parker.send(Signal::ALERT);
        }
        Ok(match context.resume(context_of(handle)) {
            Suspension::Ended => -3,
            Suspension::Yielded => -2,
            Suspension::Blocked => -1,
            Suspension::Waiting(time) => time.map_or(0, |time| time.as_millis() as i64 + 1),
        })
    }

    #[Environment]
    fn suspend(context) -> bool {
        let is_free = context.is_virtual() && context.pins.get() == 0;
        Ok(is_free.then(|| context.suspend(Suspension::Yielded)).is_some())
    }

    #[Nothing]
    fn pin(context, change: i32) {
        context.pins.update(|pins| pins.saturating_add_signed(change));
        Ok(())
    }

    #[Environment]
    fn nextUnblocked(context) -> Option<Ref> {
        Ok(continuation::next_unblocked(context))
    }
}
