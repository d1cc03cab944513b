//! Monitors. An object's header says only whether it is locked: each thread lists the locks that it holds, and threads
//! that wait are queued by the object's address, which their own stacks pin.

use std::cell::UnsafeCell;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use cezve_layout::Fault;

use crate::parking::Signal;
use crate::status::{CONTENDED, LOCKED};
use crate::{Completion, Context, Ref, lock};

const SPINS: u32 = 100;
/// How many of a thread's latest locks are searched before the object is looked at.
const RECENT: usize = 2;
const QUEUES: usize = 64;

#[derive(Clone, Copy)]
struct Held {
    object: Ref,
    /// An earlier entry has the same object.
    is_nested: bool,
}

/// In the order of locking.
#[derive(Default)]
pub(crate) struct HeldLocks(UnsafeCell<Vec<Held>>);

impl HeldLocks {
    #[inline(always)]
    fn with<T>(&self, act: impl FnOnce(&mut Vec<Held>) -> T) -> T {
        // SAFETY: only the owning thread comes here, and no caller comes here again from `act`.
        act(unsafe { &mut *self.0.get() })
    }

    /// Words that pin the objects. The owner is stopped.
    pub fn memory(&self) -> Range<usize> {
        let Range { start, end } = self.with(|locks| locks.as_ptr_range());
        start.expose_provenance()..end.addr()
    }
}

struct Waiter {
    object: Ref,
    context: &'static Context,
    /// It is in `wait`, and wants the lock only once it is notified.
    is_waiting: bool,
}

fn queue_of(object: Ref) -> MutexGuard<'static, Vec<Waiter>> {
    static ALL: [Mutex<Vec<Waiter>>; QUEUES] = [const { Mutex::new(Vec::new()) }; QUEUES];
    lock(&ALL[(object.address() >> 4) % QUEUES])
}

#[inline(always)]
fn try_lock(context: &Context, object: Ref) -> bool {
    let status = object.status().load(Ordering::Relaxed);
    if status & LOCKED != 0 {
        false
    } else if context.is_alone() {
        object.status().store(status | LOCKED, Ordering::Relaxed);
        true
    } else {
        object.status().fetch_or(LOCKED, Ordering::Acquire) & LOCKED == 0
    }
}

#[inline(always)]
fn unlock(context: &Context, object: Ref) {
    let status = if context.is_alone() {
        let status = object.status().load(Ordering::Relaxed);
        object.status().store(status & !LOCKED, Ordering::Relaxed);
        status
    } else {
        object.status().fetch_sub(LOCKED, Ordering::Release)
    };
    if status & CONTENDED != 0 {
        wake_entrant(object);
    }
}

#[cold]
#[inline(never)]
fn wake_entrant(object: Ref) {
    let mut queue = queue_of(object);
    let is_entrant = |waiter: &Waiter| waiter.object == object && !waiter.is_waiting;
    if let Some(first) = queue.iter().position(is_entrant) {
        queue.remove(first).context.give_turn();
    }
    if !queue.iter().any(is_entrant) {
        object.status().fetch_and(!CONTENDED, Ordering::Relaxed);
    }
}

#[cold]
fn lock_slowly(context: &Context, object: Ref) {
    loop {
        for _ in 0..SPINS {
            if try_lock(context, object) {
                return context.is_blocked.store(false, Ordering::Relaxed);
            }
            std::hint::spin_loop();
        }
        let mut queue = queue_of(object);
        if object.status().fetch_or(CONTENDED, Ordering::Relaxed) & LOCKED != 0 {
            queue.push(Waiter { object, context: context.as_static(), is_waiting: false });
            drop(queue);
            context.is_blocked.store(true, Ordering::Relaxed);
            context.await_turn(Signal::TURN, None);
            context.parker.take(Signal::TURN);
        }
    }
}

pub fn holds(context: &Context, object: Ref) -> bool {
    context.locks.with(|locks| locks.iter().rev().any(|held| held.object == object))
}

/// The common cases make no call, and so save no register.
#[inline(always)]
pub fn enter(context: &Context, object: Ref) -> Completion {
    let is_entered = context.locks.with(|locks| {
        let is_nested = locks.iter().rev().take(RECENT).any(|held| held.object == object);
        let is_entered = locks.len() < locks.capacity() && (is_nested || try_lock(context, object));
        if is_entered {
            locks.spare_capacity_mut()[0].write(Held { object, is_nested });
            // SAFETY: the element has just been written.
            unsafe { locks.set_len(locks.len() + 1) };
        }
        is_entered
    });
    if is_entered { Ok(()) } else { enter_slowly(context, object) }
}

#[cold]
#[inline(never)]
fn enter_slowly(context: &Context, object: Ref) -> Completion {
    let is_nested = !try_lock(context, object) && {
        let is_held = holds(context, object);
        (!is_held).then(|| lock_slowly(context, object));
        is_held
    };
    context.locks.with(|locks| locks.push(Held { object, is_nested }));
    Ok(())
}

#[inline(always)]
pub fn exit(context: &Context, object: Ref) -> Completion {
    match context.locks.with(|locks| locks.pop_if(|last| last.object == object)) {
        Some(held) => held.release(context),
        None => return exit_out_of_order(context, object),
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn exit_out_of_order(context: &Context, object: Ref) -> Completion {
    let take = |locks: &mut Vec<Held>| Some(locks.remove(locks.iter().rposition(|held| held.object == object)?));
    context.locks.with(take).map(|held| held.release(context)).ok_or_else(|| context.plain_fault(Fault::NotOwner))
}

impl Held {
    #[inline(always)]
    fn release(self, context: &Context) {
        if !self.is_nested {
            unlock(context, self.object);
        }
    }
}

/// Native code may end a thread that still holds monitors.
pub(crate) fn exit_all(context: &Context) {
    while let Some(held) = context.locks.with(Vec::pop) {
        held.release(context);
    }
}

fn require_owner(context: &Context, object: Ref) -> Completion {
    if holds(context, object) { Ok(()) } else { Err(context.plain_fault(Fault::NotOwner)) }
}

/// Gives up the lock until a notification, an alert or the deadline, and says whether it was notified.
pub(crate) fn wait(context: &Context, object: Ref, deadline: Option<Instant>) -> Completion<bool> {
    require_owner(context, object)?;
    queue_of(object).push(Waiter { object, context: context.as_static(), is_waiting: true });
    unlock(context, object);
    context.await_turn(Signal::TURN.or(Signal::ALERT), deadline);
    let was_notified = {
        let mut queue = queue_of(object);
        context.parker.take(Signal::TURN);
        let place = queue.iter().position(|waiter| std::ptr::eq(waiter.context, context));
        place.is_none_or(|place| !queue.remove(place).is_waiting)
    };
    lock_slowly(context, object);
    Ok(was_notified)
}

/// Queues up to `count` waiting threads for the lock.
pub(crate) fn notify(context: &Context, object: Ref, count: usize) -> Completion {
    require_owner(context, object)?;
    for waiter in queue_of(object).iter_mut().filter(|waiter| waiter.object == object && waiter.is_waiting).take(count)
    {
        waiter.is_waiting = false;
        waiter.context.is_blocked.store(true, Ordering::Relaxed);
        object.status().fetch_or(CONTENDED, Ordering::Relaxed);
    }
    Ok(())
}
