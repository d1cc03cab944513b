//! How a thread sleeps until another wakes it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crate::Context;
use crate::continuation::{self, Suspension};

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
/// A virtual thread has left its carrier to wait, or is about to.
const SUSPENDED: u32 = 1 << 30;

#[derive(Default)]
pub(crate) struct Parker(AtomicU32);

pub(crate) fn futex(word: &AtomicU32, operation: i32, value: u32, timeout: Option<&libc::timespec>) {
    // SAFETY: the word and the timeout are valid during the call.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), operation | libc::FUTEX_PRIVATE_FLAG, value, timeout) };
}

impl Parker {
    pub const fn new() -> Parker {
        Parker(AtomicU32::new(0))
    }

    /// Clears a signal, and says whether it was set.
    pub fn take(&self, signal: Signal) -> bool {
        self.0.fetch_and(!signal.0, Ordering::SeqCst) & signal.0 != 0
    }

    /// Says whether the thread is a suspended virtual one, which this cannot wake. It is safe in a signal handler.
    pub fn send(&self, signal: Signal) -> bool {
        let before = self.0.fetch_or(signal.0, Ordering::SeqCst);
        if before & ASLEEP != 0 && before & signal.0 != signal.0 {
            futex(&self.0, libc::FUTEX_WAKE, 1, None);
        }
        before & SUSPENDED != 0
    }

    fn wait(&self, how: u32, signals: Signal, deadline: Option<Instant>, pause: &dyn Fn(u32, Option<Duration>)) {
        loop {
            let seen = self.0.fetch_or(how, Ordering::SeqCst) | how;
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if seen & signals.0 != 0 || left.is_some_and(|left| left.is_zero()) {
                break;
            }
            pause(seen, left);
        }
        self.0.fetch_and(!how, Ordering::SeqCst);
    }

    /// Returns once one of the signals is set or the deadline has passed. The thread is outside Java.
    pub fn sleep(&self, signals: Signal, deadline: Option<Instant>) {
        self.wait(ASLEEP, signals, deadline, &|seen, left| {
            let timeout =
                left.map(|left| libc::timespec { tv_sec: left.as_secs() as i64, tv_nsec: left.subsec_nanos().into() });
            futex(&self.0, libc::FUTEX_WAIT, seen, timeout.as_ref());
        });
    }
}

impl Context {
    /// Waits for its turn at a monitor, or for one of the signals. A virtual thread frees its carrier if it can.
    pub(crate) fn await_turn(&self, signals: Signal, deadline: Option<Instant>) {
        if !self.is_virtual() || self.pins.get() > 0 {
            return self.blocking(|| self.parker.sleep(signals, deadline));
        }
        self.parker.wait(SUSPENDED, signals, deadline, &|_, left| {
            let is_entering = self.is_blocked.load(Ordering::Relaxed);
            self.suspend(if is_entering { Suspension::Blocked } else { Suspension::Waiting(left) });
        });
    }

    pub(crate) fn give_turn(&'static self) {
        if self.parker.send(Signal::TURN) {
            continuation::unblock(self);
        }
    }
}

/// No time means no limit.
pub(crate) fn deadline_after(nanoseconds: i64) -> Option<Instant> {
    (nanoseconds > 0).then(|| Instant::now().checked_add(Duration::from_nanos(nanoseconds as u64)))?
}
