//! The stacks on which one thread runs Java code.
//!
//! C code may switch stacks under a native method, and call Java from each. Such a call runs on a *side* stack of ours,
//! where it may call C again and be suspended. The thread's context describes only the current stack; the others are
//! recorded here, and nothing assumes that they end in any order.

use std::cell::Cell;

use cezve_core::stack::InterpretedFrame;
use cezve_core::{Context, STACK_RESERVE, Stack as Bounds};

use crate::env::{Env, Owned, run_above_native_frame};
use crate::frame::NativeFrame;
use crate::locals::Locals;
use crate::{arch, check};

/// With its reserve and its guard page.
const SIDE_SIZE: usize = (1 << 20) + STACK_RESERVE;
const GUARD_SIZE: usize = 4096;
/// Side stacks beyond this many go back to the system when they are not in use.
const MAX_IDLE: usize = 64;

pub struct Stack {
    low: usize,
    bounds: Bounds,
    /// Where Java code has left it, while another stack is the current one. Zero otherwise.
    suspended_at: Cell<usize>,
    interpreted: Cell<*const InterpretedFrame>,
    /// The stack pointer of the C code that this side stack serves, or zero.
    pub serves: Cell<usize>,
    pub locals: Owned<Locals>,
}

impl Stack {
    fn new(low: usize, bounds: Bounds) -> Stack {
        let (suspended_at, interpreted, serves) = (Cell::new(0), Cell::new(std::ptr::null()), Cell::new(0));
        Stack { low, bounds, suspended_at, interpreted, serves, locals: Owned::default() }
    }

    /// The stack that a thread is on. If it is too small for Java code, every call moves off it.
    pub fn of(context: &Context) -> Stack {
        let bounds = context.stack();
        let is_usable = bounds.base >= bounds.limit + STACK_RESERVE;
        Stack::new(if is_usable { bounds.limit - STACK_RESERVE } else { bounds.base }, bounds)
    }

    fn side() -> Box<Stack> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
        // SAFETY: the mapping is new.
        let low = unsafe {
            let low = libc::mmap(std::ptr::null_mut(), SIDE_SIZE, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
            if low == libc::MAP_FAILED || libc::mprotect(low, GUARD_SIZE, libc::PROT_NONE) != 0 {
                check::abort("the system has no memory for another stack\n");
            }
            low.expose_provenance()
        };
        Box::new(Stack::new(low, Bounds { base: low + SIDE_SIZE, limit: low + STACK_RESERVE }))
    }

    fn unmap(self) {
        // SAFETY: it is a side stack that nothing runs on.
        unsafe { libc::munmap(std::ptr::with_exposed_provenance_mut(self.low), SIDE_SIZE) };
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        (self.low..self.bounds.base).contains(&address)
    }

    /// The innermost one, while the stack is suspended.
    pub fn native_frame(&self) -> Option<&NativeFrame> {
        // SAFETY: the frames of a suspended stack are live.
        (self.suspended_at.get() != 0).then(|| unsafe { NativeFrame::of(self.interpreted.get()) })?
    }

    pub fn base(&self) -> usize {
        self.bounds.base
    }

    pub fn scan(&self, visit: &mut dyn FnMut(&[usize])) {
        visit(self.locals.get().entries());
        if let start @ 1.. = self.suspended_at.get() {
            let count = (self.bounds.base - start) / size_of::<usize>();
            // SAFETY: these are the frames of suspended code.
            visit(unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(start), count) });
        }
    }
}

/// Side stacks that nothing runs on. Each is boxed, because its address identifies it while it is in use.
#[derive(Default)]
#[allow(clippy::vec_box)]
pub struct Idle(Vec<Box<Stack>>);

impl Env {
    /// Makes `stack` the current one, given where Java code has left the one that was, and says where it left this one.
    #[cold]
    pub fn switch_to(&self, stack: &Stack, left_at: usize) -> usize {
        let (context, previous) = (self.context(), self.current());
        if std::ptr::eq(previous, stack) {
            return left_at;
        }
        previous.suspended_at.set(left_at);
        previous.interpreted.set(context.interpreted.replace(stack.interpreted.get()));
        context.replace_stack(stack.bounds);
        self.current.set(stack);
        stack.suspended_at.replace(0)
    }

    /// Runs `body` for C code on any stack, and says where Java code has left the stack that is
    /// current afterwards.
    #[inline(never)]
    pub fn arrive(&self, left_at: usize, body: &mut dyn FnMut()) -> usize {
        let place = arch::stack_pointer();
        // SAFETY: a stack is listed for as long as it exists.
        let nearest = self.stacks.get().range(place..).next().map(|(_, stack)| unsafe { &**stack });
        self.soiling(|| match nearest.filter(|stack| stack.contains(place)) {
            Some(stack) => {
                let left_at = self.switch_to(stack, left_at);
                run_above_native_frame(self.context(), body);
                left_at
            }
            None => self.on_side_stack(place, left_at, body),
        })
    }

    /// Runs `body` on a side stack, and makes the thread's own stack the current one.
    fn on_side_stack(&self, serves: usize, left_at: usize, body: &mut dyn FnMut()) -> usize {
        let side = self.idle.with(|idle| idle.0.pop()).unwrap_or_else(Stack::side);
        side.serves.set(serves);
        self.stacks.with(|stacks| stacks.insert(side.base(), &raw const *side));
        self.switch_to(&side, left_at);
        // SAFETY: nothing else runs on the side stack.
        unsafe { arch::run_below(side.base(), body) };
        let left_at = self.switch_to(self.home(), 0);
        self.stacks.with(|stacks| stacks.remove(&side.base()));
        self.idle.with(|idle| if idle.0.len() < MAX_IDLE { idle.0.push(side) } else { side.unmap() });
        left_at
    }

    /// Makes the context's stack the thread's own, until [`Env::leave_home`].
    pub fn move_in(&self, context: &Context, home: &Stack) {
        self.set_context(context);
        self.is_clean.set(false);
        self.home.set(home);
        self.current.set(home);
        self.stacks.with(|stacks| stacks.insert(home.base(), home));
    }

    pub fn leave_home(&self) {
        self.drop_locals(self.home(), 0);
        self.stacks.with(|stacks| stacks.remove(&self.home().base()));
    }
}
