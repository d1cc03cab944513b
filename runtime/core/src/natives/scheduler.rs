//! `cezve.runtime.Scheduler`. A thread's handle is the address of its context.

use crate::parking::{Signal, deadline_after};
use crate::{Context, Ref, natives, thread};

fn context_of(handle: u64) -> &'static Context {
    // SAFETY: handles come from `handle_of`, and contexts are never freed.
    unsafe { &*std::ptr::with_exposed_provenance(handle as usize) }
}

fn handle_of(context: &Context) -> u64 {
    std::ptr::from_ref(context).expose_provenance() as u64
}

natives! {
    pub const NATIVES for Scheduler;

    #[Nothing]
    fn current(context) -> Option<Ref> {
        Ok(context.thread())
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
        Ok(handle_of(thread::prepare(thread)))
    }

    #[Environment]
    fn start(_, handle: u64, stack_size: i64) -> bool {
        Ok(thread::start(context_of(handle), thread::stack_size((stack_size > 0).then_some(stack_size as usize))))
    }

    #[Environment]
    fn park(context, nanoseconds: i64) {
        if !context.parker.take(Signal::PERMIT) {
            context.sleep(Signal::PERMIT, deadline_after(nanoseconds));
            context.parker.take(Signal::PERMIT);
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
        context.sleep(Signal::ALERT, deadline_after(nanoseconds));
        Ok(())
    }

    #[Environment]
    fn alert(_, handle: u64) {
        context_of(handle).parker.send(Signal::PERMIT.or(Signal::ALERT));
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
        Ok(std::thread::available_parallelism().map_or(1, |count| count.get() as i32))
    }
}
