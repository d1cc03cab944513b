//! Leaving Java for C, and coming back.

use std::cell::Cell;
use std::mem::MaybeUninit;

use cezve_core::stack::{InterpretedFrame, MethodDescription};
use cezve_core::{Completion, Context, Ref};

use crate::arch;
use crate::env::Env;
use crate::stacks::Stack;

/// A call of C code that is in progress.
#[repr(C)]
pub struct NativeFrame {
    pub java: InterpretedFrame,
    /// Where its local references start.
    pub mark: usize,
    pub registers: arch::Spilled,
}

impl NativeFrame {
    /// No line and no instruction, which tells these frames from the interpreter's own.
    const POSITION: u32 = 0xffff;

    /// The one whose C code is running on the current stack.
    #[inline(always)]
    pub fn innermost(context: &Context) -> Option<&NativeFrame> {
        // SAFETY: the chain links live frames.
        unsafe { NativeFrame::of(context.interpreted.get()) }
    }

    /// # Safety
    /// The frame is null or live.
    #[inline(always)]
    pub unsafe fn of<'a>(frame: *const InterpretedFrame) -> Option<&'a NativeFrame> {
        // SAFETY: only a `NativeFrame` starts with this position.
        unsafe { frame.as_ref().filter(|java| java.position.get() == Self::POSITION).map(|_| &*frame.cast()) }
    }
}

impl Env {
    /// Runs C code with `method` on the Java stack. `prepare` and `finish` run in Java, and see its local references.
    #[inline(always)]
    pub fn call_out<P, R>(
        &self,
        context: &Context,
        method: &'static MethodDescription,
        prepare: impl FnOnce() -> P,
        body: impl FnOnce(P) -> R,
        finish: impl FnOnce(R) -> u64,
    ) -> Completion<u64> {
        self.call_out_from::<false, P, R>(context, method, prepare, body, finish)
    }

    /// `IS_CLEAN` promises [`Env::is_clean`].
    #[inline(always)]
    pub fn call_out_from<const IS_CLEAN: bool, P, R>(
        &self,
        context: &Context,
        method: &'static MethodDescription,
        prepare: impl FnOnce() -> P,
        body: impl FnOnce(P) -> R,
        finish: impl FnOnce(R) -> u64,
    ) -> Completion<u64> {
        let mut place = MaybeUninit::<NativeFrame>::uninit();
        let frame = place.as_mut_ptr();
        // SAFETY: each part of the frame is written before it is read.
        let frame = unsafe {
            arch::spill_registers(&raw mut (*frame).registers);
            let (caller, position) = (context.interpreted.get(), Cell::new(NativeFrame::POSITION));
            (&raw mut (*frame).java).write(InterpretedFrame { caller, method, position });
            (*frame).mark = if IS_CLEAN { 0 } else { self.current().locals.get().entries().len() };
            &*frame
        };
        let stack = (!IS_CLEAN).then(|| self.current());
        context.interpreted.set(std::ptr::from_ref(frame).cast());
        let prepared = prepare();
        // SAFETY: the registers have been spilled, and `body` touches no object that is not pinned.
        unsafe { context.leave_java(arch::stack_pointer()) };
        let result = body(prepared);
        let left_at = context.return_to_java();
        if IS_CLEAN && self.is_clean.get() {
            context.interpreted.set(frame.java.caller);
            return Ok(finish(result));
        }
        if IS_CLEAN {
            std::hint::cold_path();
        }
        let stack = stack.unwrap_or_else(|| self.home());
        if !std::ptr::eq(self.current(), stack) {
            self.switch_to(stack, left_at);
        }
        let word = if self.pending.get().is_none() { finish(result) } else { 0 };
        self.clean_up(frame).map_or(Ok(word), Err)
    }

    /// Ends a call, and takes its exception. The references made on foreign stacks last until the thread has no native
    /// method left in progress on any stack.
    #[inline(never)]
    fn clean_up(&self, frame: &NativeFrame) -> Option<Ref> {
        self.context().interpreted.set(frame.java.caller);
        self.drop_locals(self.current(), frame.mark);
        // SAFETY: the chain links live frames.
        let callers = std::iter::successors(Some(&frame.java), |frame| unsafe { frame.caller.as_ref() });
        if !self.strays.get().entries().is_empty()
            && self.stacks.get().len() == 1
            && callers.skip(1).all(|frame| frame.position.get() != NativeFrame::POSITION)
        {
            self.drop_strays();
        }
        let has_one_stack = self.stacks.get().len() == 1;
        self.is_clean.set(has_one_stack && frame.mark == 0 && self.strays.get().entries().is_empty());
        self.pending.take()
    }

    /// Gives `body` the environment in which the current thread calls C.
    #[inline(always)]
    pub fn with<T>(context: &Context, body: impl FnOnce(&Env) -> T) -> T {
        // SAFETY: the word is null or an environment.
        if let Some(env) = unsafe { context.jni.get().cast::<Env>().as_ref() } {
            return body(env);
        }
        let (mut body, mut result) = (Some(body), None);
        Env::with_new(context, &mut |env| result = body.take().map(|body| body(env)));
        result.expect("the body has run")
    }

    /// A virtual thread stays on its carrier, whose environment it borrows.
    #[cold]
    #[inline(never)]
    fn with_new(context: &Context, body: &mut dyn FnMut(&Env)) {
        if !context.is_virtual() {
            return body(Env::of_platform_thread(context));
        }
        let env = Env::own_or_new();
        if std::ptr::eq(env.context_pointer(), context) {
            return body(env);
        }
        context.pinned(|| {
            let (carrier, home, current) = (env.context_pointer(), env.home.get(), env.current.get());
            let own = Stack::of(context);
            env.move_in(context, &own);
            body(env);
            env.leave_home();
            env.set_context(carrier);
            env.home.set(home);
            env.current.set(current);
        });
    }
}
