//! Machine code for the interpreted methods that run often.
//!
//! Each operation becomes a template over the registers in the frame. A template has only the common case of an
//! operation that is already resolved; for anything else it has the interpreter run that one operation.

mod arithmetic;
mod assembler;
mod calls;
mod function;
mod objects;
mod support;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use cezve_core::{Completion, Word, lock, options};
use cezve_linker::Method;

use crate::code::{Code, Pc};
use crate::execute::Activation;
use crate::thunks;

/// How many calls and turns of a loop make a method worth compiling.
const HOT: u32 = 64;
/// Past this, a frame could step over the end of the stack.
const MAX_REGISTERS: u16 = 1024;
const CHUNK: usize = 1 << 20;

/// A method's machine code, and the counts that decide when to make it. Racing threads may lose a count.
#[derive(Default)]
pub(crate) struct Machine {
    heat: AtomicU32,
    /// How often the code has met an operation that was not resolved when it was made.
    misses: AtomicU32,
    /// The address that takes the method's arguments, or zero. A synchronized method has none.
    entry: AtomicUsize,
    /// The address that takes an interpreter's registers and a `Pc`, or zero.
    resume: AtomicUsize,
}

fn count(counter: &AtomicU32) -> u32 {
    let count = counter.load(Ordering::Relaxed).wrapping_add(1);
    counter.store(count, Ordering::Relaxed);
    count
}

impl Machine {
    #[inline(always)]
    pub fn entry(&self) -> Option<usize> {
        Some(self.entry.load(Ordering::Acquire)).filter(|entry| *entry != 0)
    }
}

impl Activation<'_> {
    /// Counts a call or a turn of a loop, and runs the rest of a hot method as machine code.
    #[inline(always)]
    pub fn finish_if_hot(&self, pc: Pc) -> Option<Completion<u64>> {
        if count(&self.code.machine.heat) < HOT { None } else { self.finish(pc) }
    }

    #[cold]
    fn finish(&self, pc: Pc) -> Option<Completion<u64>> {
        let machine = &self.code.machine;
        if machine.resume.load(Ordering::Acquire) == 0 && compile(self.method, self.code).is_none() {
            machine.heat.store(0, Ordering::Relaxed);
            return None;
        }
        // The machine code has a frame of its own.
        self.context.interpreted.set(self.frame.caller);
        let arguments = [self.registers.address(), (pc.0 as i32).to_word()];
        let outcome = cezve_core::call(self.context, machine.resume.load(Ordering::Acquire), &arguments);
        self.context.interpreted.set(self.frame);
        Some(outcome)
    }
}

/// Compiles the method again, ever more rarely, while its code meets operations that have been resolved since.
fn note_miss(method: &'static Method, code: &'static Code) {
    let misses = count(&code.machine.misses);
    if misses >= HOT && misses.is_power_of_two() {
        compile(method, code);
    }
}

fn compile(method: &'static Method, code: &'static Code) -> Option<()> {
    if code.registers > MAX_REGISTERS {
        return None;
    }
    let (bytes, resume) = function::assemble(method, code);
    let start = install(&bytes)?;
    code.machine.resume.store(start + resume, Ordering::Release);
    // A direct call would not be timed.
    if !method.is_synchronized() && !options::get().logs_interpreted {
        code.machine.entry.store(start, Ordering::Release);
        thunks::redirect(method.entry(), start);
    }
    Some(())
}

/// Gives the address of a copy that can run. Where the system forbids that, methods stay interpreted.
fn install(bytes: &[u8]) -> Option<usize> {
    static FREE: Mutex<std::ops::Range<usize>> = Mutex::new(0..0);
    let mut free = lock(&FREE);
    let size = bytes.len().next_multiple_of(32);
    if free.len() < size {
        let (length, all) = (size.next_multiple_of(CHUNK), libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC);
        // SAFETY: it makes a new mapping.
        let chunk =
            unsafe { libc::mmap(std::ptr::null_mut(), length, all, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0) };
        let start = (chunk != libc::MAP_FAILED).then(|| chunk.expose_provenance())?;
        *free = start..start + length;
    }
    let start = free.start;
    free.start += size;
    // SAFETY: these bytes are mapped, and nothing else has them.
    unsafe { std::ptr::with_exposed_provenance_mut::<u8>(start).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    Some(start)
}
