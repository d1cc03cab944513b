//! What depends on x86-64 and its C calling convention.

use std::arch::{asm, naked_asm};

pub const INTEGER_REGISTERS: usize = 6;
pub const FLOAT_REGISTERS: usize = 8;
/// How many of a Java method's arguments travel in registers.
pub const JAVA_REGISTERS: usize = 5;
/// How many arguments of a Java method leave a register for its [`NativeLink`](cezve_layout::NativeLink).
pub const QUICK_ARGUMENTS: usize = 4;

/// The registers in which C returns an integer and a float, so one function can stand for any result type.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Result {
    pub integer: u64,
    pub float: f64,
}

impl Result {
    #[inline(always)]
    pub fn both(word: u64) -> Result {
        Result { integer: word, float: f64::from_bits(word) }
    }
}

/// The registers that carry a C function's arguments, and later its results.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Registers {
    pub integers: [u64; INTEGER_REGISTERS],
    pub floats: [u64; FLOAT_REGISTERS],
}

#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it reads a register, which is never zero.
    unsafe {
        asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags));
        std::hint::assert_unchecked(pointer != 0);
    }
    pointer
}

/// The two registers that a function cannot be made to save on entry.
#[repr(C)]
pub struct Spilled {
    other: usize,
    /// Meaningful only in an executable, whose runtime is compiled with frame pointers.
    pub frame_pointer: usize,
}

/// Puts every register that the callers of this function rely on into its frame, where the collector finds them.
///
/// # Safety
/// The pointer is into that frame.
#[inline(always)]
pub unsafe fn spill_registers(spilled: *mut Spilled) {
    // SAFETY: it writes only `spilled`. Naming the other registers makes the function save them on entry.
    unsafe {
        asm!(
            "mov [{0}], rbx; mov [{0} + 8], rbp",
            in(reg) spilled,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
            options(nostack, preserves_flags),
        );
    }
}

/// Calls a C function, and leaves its results in the first two registers of each kind.
#[unsafe(naked)]
pub unsafe extern "C" fn call(code: usize, registers: &mut Registers, on_stack: *const u64, count: usize) {
    naked_asm!(
        "push rbp; mov rbp, rsp
         push rsi; push rsi
         mov r11, rdi; mov r10, rsi
         test cl, 1; jz 2f
         push rax
         2: jrcxz 4f
         3: push qword ptr [rdx + 8 * rcx - 8]; dec rcx; jnz 3b
         4: .irp n, 0, 1, 2, 3, 4, 5, 6, 7
         movq xmm\\n, qword ptr [r10 + 48 + 8 * \\n]
         .endr
         mov rdi, [r10]; mov rsi, [r10 + 8]; mov rdx, [r10 + 16]
         mov rcx, [r10 + 24]; mov r8, [r10 + 32]; mov r9, [r10 + 40]
         mov eax, 8
         call r11
         mov rsi, [rbp - 8]
         mov [rsi], rax; mov [rsi + 8], rdx; movq qword ptr [rsi + 48], xmm0; movq qword ptr [rsi + 56], xmm1
         leave; ret"
    )
}

/// Makes the frame of the running function look as if the one at `caller` had called it, and gives the one that did. C
/// need not keep frame pointers, so this is how a stack trace steps over it.
///
/// # Safety
/// The function puts its own caller back before it returns.
#[inline(always)]
pub unsafe fn replace_caller(caller: usize) -> usize {
    let mut previous = 0;
    if cfg!(feature = "frame-pointers") {
        // SAFETY: every function has a frame, which starts with its caller's.
        unsafe { asm!("mov {}, [rbp]; mov [rbp], {}", out(reg) previous, in(reg) caller, options(preserves_flags)) };
    }
    previous
}

/// Runs `body` below `base`, where a stack trace ends.
///
/// # Safety
/// The memory below `base` is a stack that nothing runs on.
pub unsafe fn run_below(base: usize, mut body: &mut dyn FnMut()) {
    extern "C" fn perform(body: &mut &mut dyn FnMut()) {
        body();
    }
    // SAFETY: both pointers are restored.
    unsafe {
        asm!(
            "xchg rsp, rdx; push rdx; push rbp; xor ebp, ebp; call {}; pop rbp; pop rsp",
            sym perform, in("rdi") &raw mut body, inout("rdx") base => _, clobber_abi("C"),
        );
    }
}

/// C's `va_list`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct VaList {
    integer_offset: u32,
    float_offset: u32,
    on_stack: *const u64,
    saved: *const u8,
}

impl VaList {
    const INTEGERS_END: u32 = 8 * INTEGER_REGISTERS as u32;
    const FLOATS_END: u32 = Self::INTEGERS_END + 16 * FLOAT_REGISTERS as u32;

    /// # Safety
    /// The next argument is a `double` if `is_float`, and an integer or a pointer otherwise.
    #[inline(always)]
    pub unsafe fn next(&mut self, is_float: bool) -> u64 {
        let (offset, end, step) = match is_float {
            true => (&mut self.float_offset, Self::FLOATS_END, 16),
            false => (&mut self.integer_offset, Self::INTEGERS_END, 8),
        };
        // SAFETY: as the caller promises.
        unsafe {
            if *offset < end {
                *offset += step;
                self.saved.add((*offset - step) as usize).cast::<u64>().read()
            } else {
                self.on_stack = self.on_stack.add(1);
                self.on_stack.sub(1).read()
            }
        }
    }
}

/// Defines a variadic function with three or four fixed parameters, which calls `$target` with a `va_list` after them.
macro_rules! variadic {
    ($name:ident, $target:path, 3) => { $crate::arch::variadic!($name, $target, 3, "rcx"); };
    ($name:ident, $target:path, 4) => { $crate::arch::variadic!($name, $target, 4, "r8"); };
    ($name:ident, $target:path, $fixed:literal, $list:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            std::arch::naked_asm!(
                // The list takes the place of the fixed arguments in the area where the registers are saved.
                "push rbp; mov rbp, rsp; sub rsp, 176
                 mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9
                 test al, al; jz 2f
                 .irp n, 0, 1, 2, 3, 4, 5, 6, 7
                 movq qword ptr [rsp + 48 + 16 * \\n], xmm\\n
                 .endr
                 2: mov rax, {offsets}; mov [rsp], rax
                 lea rax, [rbp + 16]; mov [rsp + 8], rax; mov [rsp + 16], rsp",
                concat!("mov ", $list, ", rsp; call {target}; leave; ret"),
                offsets = const 48u64 << 32 | 8 * $fixed,
                target = sym $target,
            )
        }
    };
}
pub(crate) use variadic;

/// Where `java.lang.foreign` has decided that a value travels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// An index into [`Registers::integers`].
    Integer(usize),
    Float(usize),
    /// An index into the words on the stack.
    Stack(usize),
    /// The function's address, the buffer for several results, or the one for `errno`, in the JDK's order.
    Special(usize),
    /// The count of float registers, for which an upper bound will do.
    Unused,
}

impl Place {
    /// From the type and the index of a `VMStorage`.
    pub fn of(kind: i32, index: i32, is_result: bool) -> Place {
        let numbers: &[i32] = if is_result { &[0, 2] } else { &[7, 6, 2, 1, 8, 9] };
        match kind {
            0 => numbers.iter().position(|number| *number == index).map_or(Place::Unused, Place::Integer),
            1 => Place::Float(index as usize),
            3 => Place::Stack(index as usize / 8),
            4 => Place::Special(index as usize),
            _ => Place::Unused,
        }
    }

    /// How many words it takes in the buffer for several results.
    pub fn words(self) -> usize {
        if matches!(self, Place::Float(_)) { 2 } else { 1 }
    }
}

/// What the thunk of a downcall handle jumps to, with the call's description in `r10`.
#[unsafe(naked)]
pub unsafe extern "C" fn enter_downcall() {
    naked_asm!("mov rax, r9; mov r9, r10; lea r11, [rip + {}]; jmp {}", sym crate::foreign::downcall, sym gather)
}

/// What the thunk of an upcall stub jumps to, likewise.
#[unsafe(naked)]
pub unsafe extern "C" fn enter_upcall() {
    naked_asm!(
        "push rbp; mov rbp, rsp; sub rsp, 64
         .irp n, 0, 1, 2, 3, 4, 5, 6, 7
         movq qword ptr [rsp + 8 * \\n], xmm\\n
         .endr
         push r9; push r8; push rcx; push rdx; push rsi; push rdi
         mov rdi, r10; mov rsi, rsp; lea rdx, [rbp + 16]
         call {}
         mov rax, [rsp]; mov rdx, [rsp + 8]; movq xmm0, qword ptr [rsp + 48]; movq xmm1, qword ptr [rsp + 56]
         leave; ret",
        sym crate::foreign::upcall,
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_link_native() {
    naked_asm!("lea r11, [rip + {}]; jmp {}", sym crate::downcall::link_and_call, sym gather)
}

/// The entry of a [`NativeLink`](cezve_layout::NativeLink) for a method with any arguments.
#[unsafe(naked)]
pub unsafe extern "C" fn enter_native_method() {
    naked_asm!("lea r11, [rip + {}]; jmp {}", sym crate::downcall::call_gathered, sym gather)
}

/// Calls `r11(context, r9, register arguments, stack arguments)`. The fifth argument is in `rax`.
#[unsafe(naked)]
unsafe extern "C" fn gather() {
    naked_asm!(
        "push rbp; mov rbp, rsp
         push rax; push rax; push r8; push rcx; push rdx; push rsi
         mov rsi, r9; mov rdx, rsp; lea rcx, [rbp + 16]
         call r11
         leave; ret"
    )
}
