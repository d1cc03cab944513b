//! `cezve.runtime.Signals`.

use crate::{Ref, natives, signals, start};

natives! {
    pub const NATIVES for Signals;

    #[Environment]
    fn handle(_, signal: i32, handler: i64) -> i64 {
        Ok(signals::handle(signal, handler as usize).map_or(-1, |before| before as i64))
    }

    #[Environment]
    fn raise(context, signal: i32) {
        // SAFETY: it takes no pointer.
        context.blocking(|| unsafe { libc::raise(signal) });
        Ok(())
    }

    #[Environment]
    fn print(context, text: Ref) {
        let text = text.to_vec();
        context.blocking(|| start::print(libc::STDOUT_FILENO, &text));
        Ok(())
    }

    #[Environment]
    fn next(context) -> i32 {
        Ok(signals::next(context))
    }
}
