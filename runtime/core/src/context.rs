//! What belongs to one Java thread.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use cezve_layout::{ContextHead, Fault, Upcall};

use crate::monitor::HeldLocks;
use crate::parking::Parker;
use crate::stack::InterpretedFrame;
use crate::{Completion, Ref, Word, arch, program};

/// What the stack keeps below its limit, for natives and for reporting an overflow.
pub(crate) const STACK_RESERVE: usize = 256 << 10;

#[repr(C)]
pub struct Context {
    pub head: ContextHead,
    /// The innermost interpreted frame.
    pub interpreted: Cell<*const InterpretedFrame>,
    /// No Java frame lies at or above this address.
    pub(crate) stack_base: Cell<usize>,
    pub(crate) locks: HeldLocks,
    pub(crate) parker: Parker,
    is_overflowing: Cell<bool>,
    random: Cell<u32>,
}

// SAFETY: other threads use only its atomic parts.
unsafe impl Sync for Context {}

thread_local! {
    static CURRENT: Cell<Option<&'static Context>> = const { Cell::new(None) };
}

impl Context {
    /// Contexts are reused and never freed, so another thread can always wake one.
    pub(crate) fn new() -> &'static Context {
        static SERIAL: AtomicU32 = AtomicU32::new(1);
        Box::leak(Box::new(Context {
            head: ContextHead::default(),
            interpreted: Cell::new(std::ptr::null()),
            stack_base: Cell::new(0),
            locks: HeldLocks::default(),
            parker: Parker::default(),
            is_overflowing: Cell::new(false),
            random: Cell::new(SERIAL.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9e37_79b9) | 1),
        }))
    }

    /// The context of the compiler's thread, which has this much stack left. What it allocates is immortal, and lies at
    /// rising addresses.
    pub fn for_build(stack_size: usize) -> &'static Context {
        let context = Context::new();
        context.mount(arch::stack_pointer(), stack_size);
        // Its first random numbers go into the image, where no thread of the executable should meet them again.
        context.random.set(0x2545_f491);
        context
    }

    /// Runs on the current thread from now on, below `base`.
    pub(crate) fn mount(&'static self, base: usize, stack_size: usize) {
        self.stack_base.set(base);
        self.head.stack_limit.store(base - stack_size + STACK_RESERVE, Ordering::Relaxed);
        CURRENT.set(Some(self));
    }

    pub fn current() -> &'static Context {
        CURRENT.get().expect("only a Java thread uses the runtime")
    }

    #[inline]
    pub fn thread(&self) -> Option<Ref> {
        // SAFETY: `set_thread` stored a reference.
        unsafe { Ref::from_address(self.head.thread.get()) }
    }

    pub fn set_thread(&self, thread: Option<Ref>) {
        self.head.thread.set(thread.to_word() as usize);
    }

    /// The check at the entry of a method.
    #[inline(always)]
    pub fn check_stack(&self) -> Completion {
        if arch::stack_pointer() < self.head.stack_limit.load(Ordering::Relaxed) {
            self.stack_check_failed()
        } else {
            Ok(())
        }
    }

    #[cold]
    pub(crate) fn stack_check_failed(&self) -> Completion {
        assert!(!self.is_overflowing.replace(true), "the stack overflowed while an overflow was reported");
        let limit = self.head.stack_limit.fetch_sub(STACK_RESERVE / 2, Ordering::Relaxed);
        let error = self.fault(Fault::StackOverflow, [None, None], [0, 0]);
        self.head.stack_limit.store(limit, Ordering::Relaxed);
        self.is_overflowing.set(false);
        Err(error)
    }

    /// The check in a loop.
    #[inline(always)]
    pub fn poll(&self) {}

    /// Runs code that may take long, and that touches no object unless the stack pins it.
    pub fn blocking<T>(&self, body: impl FnOnce() -> T) -> T {
        body()
    }

    pub fn upcall(&self, upcall: Upcall, arguments: &[u64]) -> Completion<u64> {
        let code = program::get().upcalls[upcall as usize].load(Ordering::Relaxed);
        assert!(code != 0, "the executable lacks a method that the runtime needs");
        crate::call(self, code, arguments)
    }

    pub(crate) fn next_random(&self) -> u32 {
        let mut state = self.random.get();
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        self.random.set(state);
        state
    }
}
