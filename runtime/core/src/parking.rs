//! How a thread sleeps until another wakes it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use crate::Context;

/// A reason to wake up. It stays set until the sleeper takes it.
#[derive(Clone, Copy)]
pub(crate) struct Signal(u32);

impl Signal {
    /// `LockSupport.unpark`.
    pub const PERMIT: Signal = Signal(1);
    /// `Thread.interrupt`.
    pub const ALERT: Signal = Signal(1 << 1);
    /// It has been taken off a monitor's queue.
    pub const TURN: Signal = Signal(1 << 2);

    pub const fn or(self, other: Signal) -> Signal {
        Signal(self.0 | other.0)
    }
}

const ASLEEP: u32 = 1 << 31;

#[derive(Default)]
pub(crate) struct Parker(AtomicU32);

impl Parker {
    pub fn send(&self, signal: Signal) {
        if self.0.fetch_or(signal.0, Ordering::SeqCst) & ASLEEP != 0 {
            self.futex(libc::FUTEX_WAKE, 1, None);
        }
    }

    /// Clears a signal, and says whether it was set.
    pub fn take(&self, signal: Signal) -> bool {
        self.0.fetch_and(!signal.0, Ordering::SeqCst) & signal.0 != 0
    }

    fn futex(&self, operation: i32, value: u32, timeout: Option<&libc::timespec>) {
        // SAFETY: the word and the timeout are valid during the call.
        unsafe {
            libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation | libc::FUTEX_PRIVATE_FLAG, value, timeout)
        };
    }

    fn sleep(&self, signals: Signal, deadline: Option<Instant>) {
        loop {
            let seen = self.0.fetch_or(ASLEEP, Ordering::SeqCst) | ASLEEP;
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if seen & signals.0 != 0 || left.is_some_and(|left| left.is_zero()) {
                break;
            }
            let timeout =
                left.map(|left| libc::timespec { tv_sec: left.as_secs() as i64, tv_nsec: left.subsec_nanos().into() });
            self.futex(libc::FUTEX_WAIT, seen, timeout.as_ref());
        }
        self.0.fetch_and(!ASLEEP, Ordering::SeqCst);
    }
}

impl Context {
    /// Returns once one of the signals is set or the deadline has passed.
    pub(crate) fn sleep(&self, signals: Signal, deadline: Option<Instant>) {
        self.blocking(|| self.parker.sleep(signals, deadline));
    }
}

/// No time means no limit.
pub(crate) fn deadline_after(nanoseconds: i64) -> Option<Instant> {
    (nanoseconds > 0).then(|| Instant::now().checked_add(std::time::Duration::from_nanos(nanoseconds as u64)))?
}
