//! What depends on x86-64.

use std::arch::{asm, naked_asm};

use crate::{Completion, Context, Returned};

/// Calls code that follows Java's convention. The arguments are those that it takes, and references among them lie where
/// the collector finds them.
#[inline]
pub fn call(context: &Context, code: usize, arguments: &[u64]) -> Completion<u64> {
    // SAFETY: addresses of code come only from the compiler and the class linker, with the methods that they belong to.
    unsafe { spread(context, arguments.as_ptr(), arguments.len(), code) }.completion()
}

#[unsafe(naked)]
unsafe extern "C" fn spread(context: &Context, arguments: *const u64, count: usize, code: usize) -> Returned {
    naked_asm!(
        "push rbp; mov rbp, rsp
         mov r11, rcx; mov r10, rsi; mov rax, rdx
         cmp rax, 5; jbe 3f
         test al, 1; jnz 2f
         push rax
         2: push qword ptr [r10 + 8 * rax - 8]; dec rax; cmp rax, 5; ja 2b
         3: cmp eax, 1; jb 4f; mov rsi, [r10]; je 4f
         mov rdx, [r10 + 8]; cmp eax, 3; jb 4f; mov rcx, [r10 + 16]; je 4f
         mov r8, [r10 + 24]; cmp eax, 5; jb 4f; mov r9, [r10 + 32]
         4: call r11
         leave; ret"
    )
}

/// What a frame pointer points at.
#[repr(C)]
pub(crate) struct MachineFrame {
    pub caller: *const MachineFrame,
    pub return_address: usize,
}

/// Meaningful only in an executable, whose runtime is compiled with frame pointers.
#[inline(always)]
pub(crate) fn frame_pointer() -> *const MachineFrame {
    let frame;
    // SAFETY: it reads a register.
    unsafe { asm!("mov {}, rbp", out(reg) frame, options(nomem, nostack, preserves_flags)) };
    frame
}

#[inline(always)]
pub(crate) fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it reads a register.
    unsafe { asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}
