//! The registers of a running method.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use cezve_core::Word;

use crate::code::Register;

/// Registers lie on the machine stack, where the collector sees them. Verified code writes each before it reads it, and
/// reads it as what it wrote; every access relies on that.
#[derive(Clone, Copy)]
pub(crate) struct Registers<'a>(*mut u64, PhantomData<&'a mut [u64]>);

impl Registers<'_> {
    /// Runs `body` with at least `count` registers, the first of which hold the arguments.
    #[inline(always)]
    pub fn with<T>(count: u16, arguments: &[u64], body: impl FnOnce(Registers) -> T) -> T {
        match count {
            ..=24 => sized::<24, T>(arguments, body),
            25..=96 => apart::<96, T>(arguments, body),
            97..=768 => apart::<768, T>(arguments, body),
            769..=6144 => apart::<6144, T>(arguments, body),
            _ => apart::<{ 1 << 16 }, T>(arguments, body),
        }
    }

    /// # Safety
    /// The registers of a running method start there.
    pub unsafe fn at(first: *mut u64) -> Self {
        Registers(first, PhantomData)
    }

    pub fn address(self) -> u64 {
        self.0.expose_provenance() as u64
    }

    #[inline(always)]
    pub fn get<T: Word>(self, register: Register) -> T {
        // SAFETY: see the type.
        unsafe { T::from_word(self.0.add(register.0.into()).read()) }
    }

    #[inline(always)]
    pub fn set<T: Word>(self, register: Register, value: T) {
        // SAFETY: the translation counted every register that it names.
        unsafe { self.0.add(register.0.into()).write(value.to_word()) }
    }

    /// The slice must not be used after one of its registers is set.
    #[inline(always)]
    pub fn row(&self, first: Register, count: u16) -> &[u64] {
        // SAFETY: see the type.
        unsafe { std::slice::from_raw_parts(self.0.add(first.0.into()), count.into()) }
    }
}

#[inline(always)]
fn sized<const COUNT: usize, T>(arguments: &[u64], body: impl FnOnce(Registers) -> T) -> T {
    let mut registers = [MaybeUninit::<u64>::uninit(); COUNT];
    for (register, argument) in registers.iter_mut().zip(arguments) {
        // Volatile, so that these few moves do not become a call of `memcpy`.
        // SAFETY: the pointer comes from a reference.
        unsafe { register.as_mut_ptr().write_volatile(*argument) };
    }
    body(Registers(registers.as_mut_ptr().cast(), PhantomData))
}

/// A frame of its own keeps the common one small.
#[inline(never)]
fn apart<const COUNT: usize, T>(arguments: &[u64], body: impl FnOnce(Registers) -> T) -> T {
    sized::<COUNT, T>(arguments, body)
}
