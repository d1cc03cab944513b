//! The routines for x86-64.

use std::arch::naked_asm;
use std::ffi::{c_char, c_int};

/// Called from just before a function whose entry check failed. It stands in for the function's frame, and then either
/// returns an exception to the function's caller or goes on past the check.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_entry_check_failed() {
    naked_asm!(
        "pop r11",
        "push rbp",
        "mov rbp, rsp",
        ".irp register, rdi, rsi, rdx, rcx, r8, r9, r11, r11",
        "push \\register",
        ".endr",
        "call cezve_check_stack",
        "test rdx, rdx",
        "jz 2f",
        "leave",
        "ret",
        "2:",
        ".irp register, r11, r11, r9, r8, rcx, rdx, rsi, rdi",
        "pop \\register",
        ".endr",
        "pop rbp",
        // The length of the check.
        "add r11, 5",
        "jmp r11",
    )
}

/// Defines a routine that calls a helper and keeps the integer registers, and the listed floating-point ones.
macro_rules! keeping {
    ($name:ident, $helper:literal $(, $float:literal)*) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "push rbp",
                "mov rbp, rsp",
                ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11",
                "push \\register",
                ".endr",
                "sub rsp, 8 + 16 * 8",
                $(concat!("movsd [rsp + 8 * ", $float, "], xmm", $float),)*
                concat!("call ", $helper),
                $(concat!("movsd xmm", $float, ", [rsp + 8 * ", $float, "]"),)*
                "add rsp, 8 + 16 * 8",
                ".irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax",
                "pop \\register",
                ".endr",
                "pop rbp",
                "ret",
            )
        }
    };
}

keeping!(cezve_barrier_keeping_integers, "cezve_write_barrier");
keeping!(cezve_barrier_keeping_all, "cezve_write_barrier", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
keeping!(cezve_safepoint_keeping_all, "cezve_safepoint", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

type Main = unsafe extern "C" fn(c_int, *const *const c_char, *const *const c_char) -> c_int;

/// Runs `main` if the processor has the level of the ABI that the program was compiled for.
#[unsafe(no_mangle)]
unsafe extern "C" fn cezve_main_if_supported(
    count: c_int,
    arguments: *const *const c_char,
    environment: *const *const c_char,
    level: u8,
    main: Main,
) -> c_int {
    let supported = supported_level();
    if supported < level {
        eprintln!(
            "This program needs an x86-64-v{level} processor, and this one is x86-64-v{supported}.\n\
             Build the program again with `--cpu x86-64-v{supported}`."
        );
        return 1;
    }
    // SAFETY: these are the arguments that the C library gave to `main`.
    unsafe { main(count, arguments, environment) }
}

fn supported_level() -> u8 {
    macro_rules! has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let levels = [
        has!("sse3" "ssse3" "sse4.1" "sse4.2" "popcnt" "cmpxchg16b"),
        has!("avx" "avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe"),
        has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl"),
    ];
    1 + levels.into_iter().take_while(|&has| has).count() as u8
}
