//! The natives of `cezve.runtime.Calls`.

use std::mem::MaybeUninit;

use cezve_core::{Completion, Context, Ref, Word, natives};
use cezve_layout::object::HEADER_SIZE;
use cezve_linker::{Class, Method, VarHandleSite};

/// A receiver and 255 slots, at most.
const MAX_ARGUMENTS: usize = 256;

fn method(mirror: Ref, slot: i32) -> &'static Method {
    &Class::of_mirror(mirror).methods()[slot as usize]
}

/// The words lie on the stack, which pins the objects among them.
#[inline]
fn call(context: &Context, code: u64, arguments: Ref, sizes: Ref) -> Completion<u64> {
    let mut words = [MaybeUninit::uninit(); MAX_ARGUMENTS];
    let words = &mut words[..arguments.length() as usize];
    // SAFETY: they are an `Object[]` and a `byte[]` of one length, and no safepoint comes before their last use.
    let (arguments, sizes) = unsafe { (&*arguments.elements::<Option<Ref>>(), &*sizes.elements::<i8>()) };
    for (word, (argument, size)) in words.iter_mut().zip(arguments.iter().zip(sizes)) {
        // A box has one field.
        word.write(argument.map_or(0, |argument| match size {
            0 => argument.to_word(),
            -1 => argument.get::<i8>(HEADER_SIZE).to_word(),
            -2 => argument.get::<i16>(HEADER_SIZE).to_word(),
            2 => argument.get::<u16>(HEADER_SIZE).to_word(),
            -4 => argument.get::<i32>(HEADER_SIZE).to_word(),
            _ => argument.get::<i64>(HEADER_SIZE).to_word(),
        }));
    }
    // SAFETY: each word has just been written.
    cezve_core::call(context, code as usize, unsafe { words.assume_init_ref() })
}

natives! {
    pub const NATIVES for Calls;

    #[Linker]
    fn entry(_, mirror: Ref, slot: i32) -> u64 {
        Ok(method(mirror, slot).entry() as u64)
    }

    #[Linker]
    fn selected(context, mirror: Ref, slot: i32, receiver: Ref) -> u64 {
        Ok(cezve_interpreter::select(context, receiver, method(mirror, slot))?.entry() as u64)
    }

    #[Linker]
    fn adapter(context, handle: Ref, site: Ref) -> u64 {
        let site = VarHandleSite::named_by(context, Class::of_mirror(site));
        Ok(site.and_then(|site| site.adapter_for(handle)).map_or(0, |method| method.entry() as u64))
    }

    #[Linker]
    fn forBits(context, code: u64, arguments: Ref, sizes: Ref) -> u64 {
        call(context, code, arguments, sizes)
    }

    #[Linker]
    fn forObject(context, code: u64, arguments: Ref, sizes: Ref) -> u64 {
        call(context, code, arguments, sizes)
    }
}
