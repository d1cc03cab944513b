//! What depends on x86-64.

use std::arch::{asm, naked_asm};
use std::mem::{ManuallyDrop, MaybeUninit};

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

/// The registers that a call keeps, pushed on the stack below a frame.
#[repr(C)]
pub(crate) struct SavedRegisters {
    others: [usize; 5],
    pub frame: MachineFrame,
}

macro_rules! save_registers {
    () => {
        "push rbp; mov rbp, rsp; push rbx; push r12; push r13; push r14; push r15"
    };
}

type Body = unsafe extern "C" fn(closure: *mut (), saved: *const SavedRegisters);

/// Has a routine call the closure, once.
#[inline(always)]
fn through<T, F: FnOnce(*const SavedRegisters) -> T>(body: F, routine: impl FnOnce(*mut (), Body)) -> T {
    unsafe extern "C" fn run<T, F: FnOnce(*const SavedRegisters) -> T>(call: *mut (), saved: *const SavedRegisters) {
        // SAFETY: it is the pair below, and is used once.
        let (body, result) = unsafe { &mut *call.cast::<(ManuallyDrop<F>, MaybeUninit<T>)>() };
        // SAFETY: as above.
        result.write(unsafe { ManuallyDrop::take(body) }(saved));
    }
    let mut call = (ManuallyDrop::new(body), MaybeUninit::<T>::uninit());
    routine((&raw mut call).cast(), run::<T, F>);
    // SAFETY: `run` has written it.
    unsafe { call.1.assume_init() }
}

/// While `body` runs, all that its callers hold lies on the stack, at or above its argument.
#[inline(always)]
pub(crate) fn with_registers_saved<T>(body: impl FnOnce(*const SavedRegisters) -> T) -> T {
    #[unsafe(naked)]
    unsafe extern "C" fn routine(closure: *mut (), body: Body) {
        naked_asm!(save_registers!(), "mov rax, rsi; mov rsi, rsp; push rax; call rax; leave; ret")
    }
    // SAFETY: it passes the closure to its body.
    through(body, |closure, body| unsafe { routine(closure, body) })
}

/// Links the frames of `body` to the one in which the registers were saved.
pub(crate) fn as_if_called_from<T>(saved: *const SavedRegisters, body: impl FnOnce() -> T) -> T {
    #[unsafe(naked)]
    unsafe extern "C" fn routine(closure: *mut (), body: Body, frame: *const MachineFrame) {
        naked_asm!("push rbp; mov rbp, rdx; call rsi; pop rbp; ret")
    }
    // SAFETY: it passes the closure to its body, and the frame is only followed by traces.
    through(|_| body(), |closure, body| unsafe { routine(closure, body, frame_of(saved)) })
}

pub(crate) fn frame_of(saved: *const SavedRegisters) -> *const MachineFrame {
    if saved.is_null() {
        std::ptr::null()
    } else {
        saved.wrapping_byte_add(std::mem::offset_of!(SavedRegisters, frame)).cast()
    }
}

/// Suspends this stack, notes where in `from`, and resumes another.
///
/// # Safety
/// `to` comes from an earlier switch or from [`first_frame`], and is used once.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn switch(from: *mut *const SavedRegisters, to: *const SavedRegisters) {
    naked_asm!(
        save_registers!(),
        "mov [rdi], rsp; mov rsp, rsi; pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp; ret"
    )
}

/// Prepares a stack, so that a switch to it calls `entry`.
///
/// # Safety
/// The base is aligned, and has unused memory below it.
pub(crate) unsafe fn first_frame(
    base: usize,
    entry: extern "C" fn(&Context) -> !,
    context: &Context,
) -> *const SavedRegisters {
    #[unsafe(naked)]
    unsafe extern "C" fn begin() {
        naked_asm!("mov rdi, r14; call r15")
    }
    let frame = MachineFrame { caller: std::ptr::null(), return_address: (begin as *const ()).addr() };
    let others = [(entry as *const ()).addr(), std::ptr::from_ref(context).expose_provenance(), 0, 0, 0];
    let place = std::ptr::with_exposed_provenance_mut::<SavedRegisters>(base - size_of::<SavedRegisters>());
    // SAFETY: as the caller promises.
    unsafe { place.write(SavedRegisters { others, frame }) };
    place
}

#[inline(always)]
pub(crate) fn prefetch(address: usize) {
    // SAFETY: it is only a hint.
    unsafe { asm!("prefetcht0 [{}]", in(reg) address, options(readonly, nostack, preserves_flags)) };
}

/// The instruction pointer, the frame pointer and the stack pointer of the code that a signal has interrupted.
pub(crate) fn interrupted_at(state: &libc::ucontext_t) -> [usize; 3] {
    [libc::REG_RIP, libc::REG_RBP, libc::REG_RSP].map(|register| state.uc_mcontext.gregs[register as usize] as usize)
}

/// Zeroes the stack just below the caller. Later frames leave some of their words unwritten, and an address that is still
/// there keeps a dead object alive.
#[unsafe(naked)]
#[unsafe(export_name = "cezve_wipe_stack")]
pub(crate) extern "C" fn wipe_dead_stack() {
    naked_asm!("sub rsp, 8192; mov rdi, rsp; mov ecx, 1024; xor eax, eax; xor edx, edx; rep stosq; add rsp, 8192; ret")
}
