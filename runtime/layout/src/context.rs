//! The part of a thread's context that compiled code reads.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;

#[derive(Default)]
#[repr(C)]
pub struct ContextHead {
    /// Code calls the runtime when its frame is below this address. `usize::MAX` asks for a safepoint.
    pub stack_limit: AtomicUsize,
    /// The next free byte of the allocation buffer, which is zeroed.
    pub cursor: Cell<usize>,
    pub limit: Cell<usize>,
    /// The `Thread` object that `Thread.currentThread()` returns.
    pub thread: Cell<usize>,
    /// Not zero while no other thread can run Java, which stays so until this one makes a call or takes a safepoint.
    pub is_alone: AtomicUsize,
}
