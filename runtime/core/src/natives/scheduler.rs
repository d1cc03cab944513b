//! `cezve.runtime.Scheduler`. A thread's handle is the address of its context.

use std::sync::atomic::Ordering;

use cezve_layout::Upcall;

use crate::parking::{Signal, deadline_after};
use crate::{Context, Ref, machine, natives, thread};

pub(super) fn context_of(handle: u64) -> &'static Context {
    // SAFETY: handles come from `handle_of`, and contexts are never freed.
    unsafe { &*std::ptr::with_exposed_provenance(handle as usize) }
}

pub(super) fn handle_of(context: &Context) -> u64 {
    std::ptr::from_ref(context).expose_provenance() as u64
}

natives! {
    pub const NATIVES for Scheduler;

    #[Nothing]
    fn current(context) -> Option<Ref> {
        Ok(context.thread())
    }

    #[Nothing]
    fn carrier(context) -> Option<Ref> {
        Ok(context.carrier().thread())
    }

    #[Environment]
    fn isBlocked(_, handle: u64) -> bool {
        Ok(context_of(handle).mounted().is_blocked.load(Ordering::Relaxed))
    }

    #[Nothing]
    fn setCurrent(context, thread: Ref) {
        context.set_thread(Some(thread));
        Ok(())
    }

    #[Environment]
    fn ownHandle(context) -> u64 {
        Ok(handle_of(context))
    }

    #[Environment]
    fn prepare(_, thread: Ref) -> u64 {
        Ok(handle_of(thread::prepare(Some(thread))))
    }

    #[Environment]
    fn start(_, handle: u64, stack_size: i64) -> bool {
        let stack_size = thread::stack_size((stack_size > 0).then_some(stack_size as usize));
        Ok(thread::start(context_of(handle), stack_size, |context| _ = context.upcall(Upcall::RunThread, &[])))
    }

    #[Environment]
    fn park(context, nanoseconds: i64) {
        let parker = &context.carrier().parker;
        if !parker.take(Signal::PERMIT) {
            context.blocking(|| parker.sleep(Signal::PERMIT, deadline_after(nanoseconds)));
            parker.take(Signal::PERMIT);
        }
        Ok(())
    }

    #[Environment]
    fn unpark(_, handle: u64) {
        context_of(handle).parker.send(Signal::PERMIT);
        Ok(())
    }

    #[Environment]
    fn sleep(context, nanoseconds: i64) {
        context.blocking(|| context.parker.sleep(Signal::ALERT, deadline_after(nanoseconds)));
        Ok(())
    }

    #[Environment]
    fn alert(_, handle: u64) {
        context_of(handle).parker.send(Signal::PERMIT.or(Signal::ALERT));
        context_of(handle).mounted().parker.send(Signal::ALERT);
        Ok(())
    }

    #[Environment]
    fn clearAlert(context) {
        context.parker.take(Signal::ALERT);
        Ok(())
    }

    #[Environment]
    fn giveWay(context) {
        context.blocking(std::thread::yield_now);
        Ok(())
    }

    #[Environment]
    fn processors(_) -> i32 {
        Ok(machine::processors() as i32)
    }
}
