//! `cezve.runtime.Injected`: C functions to run when an object is found dead.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use cezve_core::{Ref, Word, heap, natives};
use cezve_layout::TypeFlags;

/// By the object's address, as nothing moves.
fn finalizers() -> MutexGuard<'static, BTreeMap<usize, u64>> {
    static FINALIZERS: Mutex<BTreeMap<usize, u64>> = Mutex::new(BTreeMap::new());
    cezve_core::lock(&FINALIZERS)
}

/// Takes the function and the object.
unsafe extern "C" fn call(words: *const u64) -> u64 {
    // SAFETY: C has given a function that takes two pointers.
    unsafe { std::mem::transmute::<u64, unsafe extern "C" fn(u64, u64)>(*words)(*words.add(1), 0) };
    0
}

natives! {
    pub const NATIVES for Injected;

    #[Environment]
    fn addFinalizer(_, object: Ref, function: u64) {
        let is_new = finalizers().insert(object.address(), function).is_none();
        if is_new && !object.ty().flags.contains(TypeFlags::FINALIZABLE) {
            heap::watch(object);
        }
        Ok(())
    }

    #[Environment]
    fn runFinalizer(context, object: Ref) {
        let Some(function) = finalizers().remove(&object.address()) else { return Ok(()) };
        // SAFETY: these are the words that `call` takes.
        unsafe { crate::run(context, c"a finalizer".as_ptr(), call, [function, object.to_word()].as_ptr()) }.completion().map(drop)
    }
}
