//! The natives of `cezve.runtime.Calls`.

use cezve_core::{Ref, natives};
use cezve_linker::{Class, Method, VarHandleSite};

fn method(mirror: Ref, slot: i32) -> &'static Method {
    &Class::of_mirror(mirror).methods()[slot as usize]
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
    fn call(context, code: u64, a: u64, b: u64, c: u64, d: u64, e: u64) -> u64 {
        cezve_core::call(context, code as usize, &[a, b, c, d, e])
    }

    #[Linker]
    fn spread(context, code: u64, words: Ref) -> u64 {
        // SAFETY: it is a `long[]`, which is read before the method runs.
        cezve_core::call(context, code as usize, unsafe { &*words.elements() })
    }

    #[Linker]
    fn addressOf(_, object: u64) -> u64 {
        Ok(object)
    }

    #[Linker]
    fn objectAt(_, address: u64) -> u64 {
        Ok(address)
    }
}
