//! The stubs of `java.lang.foreign`: the natives of `cezve.runtime.Stubs`.
//!
//! The JDK breaks each call into numbers and says in which register or stack slot each travels, so a stub only moves
//! words, and needs no knowledge of C's types.

use std::hint::black_box;
use std::mem::MaybeUninit;

use cezve_core::heap::Global;
use cezve_core::stack::MethodDescription;
use cezve_core::{Context, Ref, Returned, Word, natives, program};
use cezve_interpreter::thunks;
use cezve_layout::Kind;
use cezve_layout::sites::MethodFlags;
use cezve_linker::Method;

use crate::arch::{self, JAVA_REGISTERS, Place, Registers};
use crate::callable::from_c;
use crate::downcall::MAX_ARGUMENTS;
use crate::env::Env;
use crate::functions::Function;
use crate::{call_java, check, invocation};

const CODE: usize = 0;
const RESULT_BUFFER: usize = 1;
const ERRNO_BUFFER: usize = 2;

/// The values of a call, each with its place. A reference is the base of the address whose offset follows it.
struct Moves {
    arguments: Box<[(Kind, Place)]>,
    results: Box<[(Kind, Place)]>,
}

impl Moves {
    /// Both arrays have a descriptor's letter and a `VMStorage`'s type and index for each value.
    fn new(arguments: Ref, results: Ref) -> Moves {
        let read = |array: Ref, is_result| {
            let kind = |letter: i32| Kind::from_descriptor(letter as u8).unwrap_or(Kind::Long);
            let value = |[letter, storage, index]: &[i32; 3]| (kind(*letter), Place::of(*storage, *index, is_result));
            array.to_vec::<i32>().as_chunks().0.iter().map(value).collect()
        };
        Moves { arguments: read(arguments, false), results: read(results, true) }
    }

    /// Each result's place, and its offset in words in the buffer that holds them if there are several.
    fn result_places(&self) -> impl Iterator<Item = (Place, usize)> {
        self.results.iter().scan(0, |end, (_, place)| Some((*place, std::mem::replace(end, *end + place.words()))))
    }
}

impl Registers {
    fn at(&mut self, place: Place) -> Option<&mut u64> {
        match place {
            Place::Integer(index) => self.integers.get_mut(index),
            Place::Float(index) => self.floats.get_mut(index),
            _ => None,
        }
    }
}

pub struct Downcall {
    moves: Moves,
    frame: &'static MethodDescription,
}

/// # Safety
/// The pointers are to the two parts of the arguments that the stub takes.
pub unsafe extern "C" fn downcall(
    context: &Context,
    stub: &Downcall,
    in_registers: &[u64; JAVA_REGISTERS],
    on_stack: *const u64,
) -> Returned {
    let moves = &stub.moves;
    // SAFETY: as the caller promises.
    let rest = unsafe { std::slice::from_raw_parts(on_stack, moves.arguments.len().saturating_sub(JAVA_REGISTERS)) };
    let (mut registers, mut special) = (Registers::default(), [0; 3]);
    let (mut stacked, mut count) = ([MaybeUninit::<u64>::uninit(); MAX_ARGUMENTS], 0);
    let mut values = moves.arguments.iter().zip(in_registers.iter().chain(rest));
    while let Some((&(kind, place), word)) = values.next() {
        let offset = (kind == Kind::Reference).then(|| values.next()).flatten();
        let word = word.wrapping_add(offset.map_or(0, |(_, offset)| *offset));
        match place {
            Place::Stack(index) => (stacked[index], count) = (MaybeUninit::new(word), count.max(index + 1)),
            Place::Special(index) => special[index] = word as usize,
            _ => registers.at(place).into_iter().for_each(|register| *register = word),
        }
    }
    let buffer = |index: usize| std::ptr::with_exposed_provenance_mut::<u64>(special[index]);
    // SAFETY: the program has described the function, and the JDK has made the buffers.
    let body = |()| unsafe {
        arch::call(special[CODE], &mut registers, stacked.as_ptr().cast(), count);
        if special[ERRNO_BUFFER] != 0 {
            buffer(ERRNO_BUFFER).cast::<i32>().write_unaligned(*libc::__errno_location());
        }
        let mut result = |place| registers.at(place).map_or(0, |register| *register);
        if let [(kind, place)] = *moves.results {
            return from_c(kind, result(place));
        }
        moves.result_places().for_each(|(place, offset)| buffer(RESULT_BUFFER).add(offset).write(result(place)));
        0
    };
    let outcome = Env::with(context, |env| env.call_out(context, stub.frame, || (), body, |word| word));
    black_box(in_registers);
    outcome.into()
}

pub struct Upcall {
    moves: Moves,
    /// The method handle, and the code that runs it.
    handle: Global,
    entry: usize,
}

/// # Safety
/// The pointer is to the arguments that C has passed on the stack.
pub unsafe extern "C" fn upcall(stub: &Upcall, registers: &mut Registers, on_stack: *const u64) {
    let env =
        invocation::attach_for_upcall().unwrap_or_else(|| check::abort("an upcall's thread cannot be attached\n"));
    let (moves, mut buffer) = (&stub.moves, [0u64; 4]);
    // The stub may be freed while its method runs.
    let results: Vec<_> = if moves.results.len() > 1 { moves.result_places().collect() } else { Vec::new() };
    let only_result = moves.results.first().map(|(_, place)| *place);
    let word = env.enter(Function::new("an upcall stub"), |context| {
        let mut words = [MaybeUninit::uninit(); MAX_ARGUMENTS];
        words[0].write(stub.handle.get().to_word());
        for (word, &(kind, place)) in words[1..].iter_mut().zip(&moves.arguments) {
            word.write(match place {
                // SAFETY: as the caller promises.
                Place::Stack(index) => from_c(kind, unsafe { on_stack.add(index).read() }),
                Place::Special(_) => buffer.as_mut_ptr().expose_provenance() as u64,
                _ => from_c(kind, registers.at(place).map_or(0, |register| *register)),
            });
        }
        // SAFETY: these have just been written.
        let words = unsafe { words[..=moves.arguments.len()].assume_init_ref() };
        cezve_core::call(context, stub.entry, words).or_else(|thrown| call_java(context, "giveUp", &[thrown.to_word()]))
    });
    let only_result = only_result.map(|place| (place, word));
    for (place, word) in only_result.into_iter().chain(results.iter().map(|(place, offset)| (*place, buffer[*offset])))
    {
        registers.at(place).into_iter().for_each(|register| *register = word);
    }
}

fn leak_behind_thunk<T>(stub: T, target: unsafe extern "C" fn()) -> u64 {
    thunks::new(Box::into_raw(Box::new(stub)).expose_provenance(), target as *const ()) as u64
}

natives! {
    pub const NATIVES for Stubs;

    #[LinkerAndEnvironment]
    fn newDowncall(_, arguments: Ref, results: Ref) -> u64 {
        let (class, flags) = (program::known().object, MethodFlags::HIDDEN | MethodFlags::NATIVE);
        let frame = Box::leak(Box::new(MethodDescription { class, name: "downcall", file: None, index: Method::LONE, flags }));
        Ok(leak_behind_thunk(Downcall { moves: Moves::new(arguments, results), frame }, arch::enter_downcall))
    }

    #[LinkerAndEnvironment]
    fn newUpcall(_, handle: Ref, entry: u64, arguments: Ref, results: Ref) -> u64 {
        let stub = Upcall { moves: Moves::new(arguments, results), handle: Global::new(handle), entry: entry as usize };
        Ok(leak_behind_thunk(stub, arch::enter_upcall))
    }

    #[LinkerAndEnvironment]
    fn freeUpcall(_, stub: u64) {
        // SAFETY: `newUpcall` has made it, and its arena frees it once.
        drop(unsafe { Box::from_raw(std::ptr::with_exposed_provenance_mut::<Upcall>(thunks::free(stub as usize))) });
        Ok(())
    }
}
