//! What a collection has yet to scan, and how its threads share that.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::{Ref, lock};

/// The most that one thread takes from the others at a time.
const MAX_SHARE: usize = 4096;
const SPINS: usize = 2000;

/// An object, or a row of slots.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub start: usize,
    /// What to do with the object, or else the end of the row.
    pub end: usize,
}

impl Work {
    /// The trace has reached the object.
    pub const REACHED: usize = 0;
    /// It has been stored into, and has lost its barrier bit.
    pub const REMEMBERED: usize = 1;
    /// It is an array whose stores have been remembered one by one.
    pub const COUNTED: usize = 2;
    /// It is no object, but a single slot.
    pub const SLOT: usize = 3;

    #[inline(always)]
    pub fn new(object: Ref, reason: usize) -> Work {
        Work { start: object.address(), end: reason }
    }

    #[inline(always)]
    pub fn slots(addresses: Range<usize>) -> Work {
        Work { start: addresses.start, end: addresses.end }
    }
}

#[derive(Default)]
struct State {
    shares: Vec<Vec<Work>>,
    busy: usize,
    idle: usize,
}

#[derive(Default)]
pub(super) struct Pool {
    state: Mutex<State>,
    changed: Condvar,
    /// How many more threads are idle than there are shares.
    hungry: AtomicUsize,
    changes: AtomicUsize,
}

impl Pool {
    /// Counts the calling thread as busy, until it calls [`Pool::take`].
    pub fn join(&self) {
        lock(&self.state).busy += 1;
    }

    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        self.hungry.load(Relaxed) != 0
    }

    /// Gives away some of a stack. In a short one the subgraphs shrink steeply from the bottom up, so only every second
    /// entry makes a fair share.
    pub fn give(&self, stack: &mut Vec<Work>) {
        let (length, mut is_given) = (stack.len(), false);
        let alternate = |_: &mut Work| {
            is_given = !is_given;
            is_given
        };
        let share = if length > 2 * MAX_SHARE {
            stack.split_off(length - MAX_SHARE)
        } else {
            stack.extract_if(.., alternate).collect()
        };
        let mut state = lock(&self.state);
        state.shares.push(share);
        self.publish(&state);
        self.changed.notify_one();
    }

    fn publish(&self, state: &State) {
        self.hungry.store(state.idle.saturating_sub(state.shares.len()), Relaxed);
        self.changes.fetch_add(1, Relaxed);
    }

    /// Waits for more work, or until no thread has any.
    pub fn take(&self) -> Option<Vec<Work>> {
        let mut state = lock(&self.state);
        (state.busy, state.idle) = (state.busy - 1, state.idle + 1);
        let must_wait = |state: &mut State| state.shares.is_empty() && state.busy > 0;
        self.publish(&state);
        if must_wait(&mut state) {
            let seen = self.changes.load(Relaxed);
            drop(state);
            (0..SPINS).take_while(|_| self.changes.load(Relaxed) == seen).for_each(|_| std::hint::spin_loop());
            state = self.changed.wait_while(lock(&self.state), must_wait).unwrap_or_else(PoisonError::into_inner);
        }
        state.idle -= 1;
        let share = state.shares.pop();
        match share {
            Some(_) => state.busy += 1,
            None => self.changed.notify_all(),
        }
        self.publish(&state);
        share
    }
}
