//! What depends on x86-64.

use std::arch::naked_asm;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;

use cezve_core::Returned;

pub type Body = unsafe extern "C" fn(*const u64) -> u64;

/// Calls `body` after pushing the registers that calls preserve. `mark` is set to where they are.
#[unsafe(naked)]
pub unsafe extern "C" fn call_marked(argument: *const u64, body: Body, mark: &AtomicUsize) -> Returned {
    naked_asm!(
        "push rbp; mov rbp, rsp
         push rbx; push r12; push r13; push r14; push r15; push r15
         mov [rdx], rsp
         call rsi
         xor edx, edx
         leave; ret"
    )
}

/// Makes the [`call_marked`] that set this mark return an exception. No frame below it may have anything to drop.
#[unsafe(naked)]
pub unsafe extern "C" fn throw_to(mark: usize, exception: u64) -> ! {
    naked_asm!(
        "mov rsp, rdi; mov rdx, rsi; xor eax, eax
         pop r15; pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp
         ret"
    )
}

/// Whether an interrupted thread may hold one of malloc's locks: it is in the C library, and is not waiting there.
pub fn may_be_allocating(state: &libc::ucontext_t, library: &Range<usize>) -> bool {
    const SYSCALL: [u8; 2] = [0x0F, 0x05];
    const MAPPING: [i64; 6] =
        [libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect, libc::SYS_madvise, libc::SYS_brk];
    let [at, rax] = [libc::REG_RIP, libc::REG_RAX].map(|register| state.uc_mcontext.gregs[register as usize]);
    if !library.contains(&(at as usize)) {
        return false;
    }
    // SAFETY: it is code, which can be read.
    let will_restart = unsafe { (at as *const [u8; 2]).read() } == SYSCALL && !MAPPING.contains(&rax);
    !will_restart && rax != -i64::from(libc::EINTR)
}
