//! The x86-64 code between compiled Java and the interpreter. Each stub gets what it calls in `r10`.

use std::arch::naked_asm;

use crate::{dispatch, entry};

/// How many of a method's arguments travel in registers.
pub(crate) const REGISTER_ARGUMENTS: usize = 5;
pub(crate) const THUNK_SIZE: usize = 16;

/// A thunk that loads `r10` from the word `distance` bytes after its start, and jumps to where the next word points.
pub(crate) fn thunk_code(distance: u32) -> [u8; THUNK_SIZE] {
    let mut code = [0xcc; THUNK_SIZE];
    code[..3].copy_from_slice(&[0x4c, 0x8b, 0x15]);
    code[3..7].copy_from_slice(&(distance - 7).to_le_bytes());
    code[7..9].copy_from_slice(&[0xff, 0x25]);
    code[9..13].copy_from_slice(&(distance + 8 - 13).to_le_bytes());
    code
}

/// Makes a frame with the context at `[rsp]` and the register arguments after it, and calls
/// `target(context, r10, register arguments, stack arguments)`.
macro_rules! call_with_arguments {
    () => {
        "push rbp; mov rbp, rsp
         push r9; push r8; push rcx; push rdx; push rsi; push rdi
         mov rsi, r10; lea rdx, [rsp + 8]; lea rcx, [rbp + 16]
         call {target}"
    };
}

/// Interprets the `Method` in `r10`.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn interpret_method() {
    naked_asm!(call_with_arguments!(), "leave; ret", target = sym entry::enter_method)
}

/// Interprets the method that the `MethodInfo` in `r10` names.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_interpret() {
    naked_asm!(call_with_arguments!(), "leave; ret", target = sym entry::enter_described)
}

/// Jumps to what the receiver selects for the method that the `MethodInfo` in `r10` names, or returns the error.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_dispatch_late() {
    naked_asm!(
        call_with_arguments!(),
        "test rdx, rdx; jnz 2f
         pop rdi; pop rsi; pop rdx; pop rcx; pop r8; pop r9; pop rbp
         jmp rax
         2: leave; ret",
        target = sym dispatch::late_entry,
    )
}
