//! What belongs to one Java thread.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering};

use cezve_layout::{ContextHead, Fault, Upcall};

use crate::arch::SavedRegisters;
use crate::continuation::Continuation;
use crate::heap::Buffers;
use crate::monitor::HeldLocks;
use crate::parking::Parker;
use crate::stack::InterpretedFrame;
use crate::{Completion, Ref, Word, arch, program};

/// What the stack keeps below its limit, for natives and for reporting an overflow.
pub const STACK_RESERVE: usize = 256 << 10;

#[derive(Clone, Copy, Default)]
pub struct Stack {
    /// No Java frame lies at or above this address.
    pub base: usize,
    /// A Java method that starts below this address overflows.
    pub limit: usize,
}

impl Stack {
    pub fn below(base: usize, size: usize) -> Stack {
        Stack { base, limit: base - size + STACK_RESERVE.min(size / 2) }
    }
}

#[derive(Default)]
#[repr(C)]
pub struct Context {
    pub head: ContextHead,
    pub(crate) locks: HeldLocks,
    /// The innermost interpreted frame.
    pub interpreted: Cell<*const InterpretedFrame>,
    /// The thread's `JNIEnv`, or null.
    pub jni: Cell<*const ()>,
    stack: Cell<Stack>,
    /// The lowest address of the stack that matters, while the thread is not running Java.
    pub(crate) stack_top: Cell<usize>,
    /// Where it last left Java through [`Context::blocking`], or was suspended.
    pub(crate) exit: Cell<*const SavedRegisters>,
    pub(crate) is_outside: AtomicBool,
    /// It waits to enter a monitor.
    pub(crate) is_blocked: AtomicBool,
    is_overflowing: Cell<bool>,
    /// While this is not zero, a virtual thread stays on its carrier.
    pub(crate) pins: Cell<u32>,
    pub(crate) parker: Parker,
    random: Cell<u32>,
    /// For a carrier, the virtual thread on it. For a virtual thread, its carrier.
    pub(crate) partner: AtomicPtr<Context>,
    /// Those of a platform thread.
    pub(crate) buffers: Buffers,
    /// That of a virtual thread.
    pub(crate) continuation: Option<Continuation>,
}

// SAFETY: other threads use only its atomic parts, unless its own thread is stopped.
unsafe impl Sync for Context {}

thread_local! {
    static CURRENT: Cell<Option<&'static Context>> = const { Cell::new(None) };
}

impl Context {
    /// Contexts are reused and never freed, so another thread can always wake one.
    pub(crate) fn new(continuation: Option<Continuation>) -> &'static Context {
        static SERIAL: AtomicU32 = AtomicU32::new(1);
        let random = Cell::new(SERIAL.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9e37_79b9) | 1);
        Box::leak(Box::new(Context { random, continuation, ..Context::default() }))
    }

    /// The context of the compiler's thread, which has this much stack left. What it allocates is immortal, and lies at
    /// rising addresses.
    pub fn for_build(stack_size: usize) -> &'static Context {
        let context = Context::new(None);
        context.replace_stack(Stack::below(arch::stack_pointer(), stack_size));
        Context::set_current(Some(context));
        // Its first random numbers go into the image, where no thread of the executable should meet them again.
        context.random.set(0x2545_f491);
        context
    }

    /// Not inlined, because the address of a thread-local variable changes when a virtual thread changes carrier.
    #[inline(never)]
    pub fn try_current() -> Option<&'static Context> {
        CURRENT.get()
    }

    pub fn current() -> &'static Context {
        Context::try_current().expect("only a Java thread uses the runtime")
    }

    pub(crate) fn set_current(context: Option<&'static Context>) {
        CURRENT.set(context);
    }

    #[inline]
    pub(crate) fn as_static(&self) -> &'static Context {
        // SAFETY: contexts are never freed.
        unsafe { &*std::ptr::from_ref(self) }
    }

    #[inline]
    pub fn is_virtual(&self) -> bool {
        self.continuation.is_some()
    }

    #[inline]
    fn partner(&self) -> &Context {
        // SAFETY: contexts are never freed.
        unsafe { self.partner.load(Ordering::Acquire).as_ref() }.unwrap_or(self)
    }

    /// The platform thread on which this one is running, which may be itself.
    #[inline]
    pub fn carrier(&self) -> &Context {
        if self.is_virtual() { self.partner() } else { self }
    }

    /// The thread that is running on this platform thread, which may be itself.
    #[inline]
    pub(crate) fn mounted(&self) -> &Context {
        self.partner()
    }

    /// Runs code in the course of which a virtual thread must not leave its carrier.
    pub fn pinned<T>(&self, body: impl FnOnce() -> T) -> T {
        self.pins.update(|pins| pins + 1);
        let result = body();
        self.pins.update(|pins| pins - 1);
        result
    }

    #[inline]
    pub fn thread(&self) -> Option<Ref> {
        // SAFETY: `set_thread` stored a reference, which pins its object.
        unsafe { Ref::from_address(self.head.thread.get()) }
    }

    pub fn set_thread(&self, thread: Option<Ref>) {
        self.head.thread.set(thread.to_word() as usize);
    }

    #[inline]
    pub fn stack(&self) -> Stack {
        self.stack.get()
    }

    /// The thread is in Java. Whoever moves it to another stack must report the references on the old one as roots.
    #[inline]
    pub fn replace_stack(&self, stack: Stack) -> Stack {
        self.head.stack_limit.store(stack.limit, Ordering::Relaxed);
        self.stack.replace(stack)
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
        self.poll();
        let stack = self.stack();
        if arch::stack_pointer() >= stack.limit {
            return Ok(());
        }
        assert!(!self.is_overflowing.replace(true), "the stack overflowed while an overflow was reported");
        self.replace_stack(Stack { limit: stack.limit - STACK_RESERVE / 2, ..stack });
        let error = self.fault(Fault::StackOverflow, [None, None], [0, 0]);
        self.replace_stack(stack);
        self.is_overflowing.set(false);
        Err(error)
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
