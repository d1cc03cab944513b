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
use crate::{Completion, Context, Ref, lock, thread};

const SPINS: u32 = 100;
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
fn try_lock(object: Ref) -> bool {
    if thread::has_others() {
        return object.status().fetch_or(LOCKED, Ordering::Acquire) & LOCKED == 0;
    }
    let status = object.status().load(Ordering::Relaxed);
    object.status().store(status | LOCKED, Ordering::Relaxed);
    status & LOCKED == 0
}

#[inline(always)]
fn unlock(object: Ref) {
    if !thread::has_others() {
        object.status().store(object.status().load(Ordering::Relaxed) & !LOCKED, Ordering::Relaxed);
    } else if object.status().fetch_sub(LOCKED, Ordering::Release) & CONTENDED != 0 {
        wake_entrant(object);
    }
}

#[cold]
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
            if object.status().load(Ordering::Relaxed) & LOCKED == 0 && try_lock(object) {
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

#[inline]
pub fn enter(context: &Context, object: Ref) -> Completion {
    let mut is_nested = false;
    if !try_lock(object) {
        is_nested = holds(context, object);
        if !is_nested {
            lock_slowly(context, object);
        }
    }
    context.locks.with(|locks| locks.push(Held { object, is_nested }));
    Ok(())
}

#[inline]
pub fn exit(context: &Context, object: Ref) -> Completion {
    let held = context.locks.with(|locks| match locks.last() {
        Some(last) if last.object == object => locks.pop(),
        _ => locks.iter().rposition(|held| held.object == object).map(|place| locks.remove(place)),
    });
    if !held.ok_or_else(|| context.plain_fault(Fault::NotOwner))?.is_nested {
        unlock(object);
    }
    Ok(())
}

/// Native code may end a thread that still holds monitors.
pub(crate) fn exit_all(context: &Context) {
    while let Some(held) = context.locks.with(Vec::pop) {
        (!held.is_nested).then(|| unlock(held.object));
    }
}

fn require_owner(context: &Context, object: Ref) -> Completion {
    if holds(context, object) { Ok(()) } else { Err(context.plain_fault(Fault::NotOwner)) }
}

/// Gives up the lock until a notification, an alert or the deadline, and says whether it was notified.
pub(crate) fn wait(context: &Context, object: Ref, deadline: Option<Instant>) -> Completion<bool> {
    require_owner(context, object)?;
    queue_of(object).push(Waiter { object, context: context.as_static(), is_waiting: true });
    unlock(object);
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
