//! Verifying methods, and wording the null pointer messages of those that pass.
#![no_main]

use cezve_classfile::{ClassFile, MemberRef};
use cezve_null_message::Explainer;
use cezve_verifier::{Hierarchy, verify};

/// Every class is an interface, to which anything can be assigned, so as much code as possible passes.
struct Lenient;

impl Hierarchy for Lenient {
    type Error = ();

    fn is_interface(&self, _: &str) -> Result<bool, ()> {
        Ok(true)
    }

    fn ancestry(&self, _: &str) -> Result<impl Iterator<Item = &'static str>, ()> {
        Ok(["java/lang/Object"].into_iter())
    }

    fn is_protected_elsewhere(&self, _: &MemberRef) -> bool {
        false
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(class) = ClassFile::parse(bytes) else { return };
    for method in &class.methods {
        let Some(Ok(body)) = method.code.as_ref().map(|code| code.decode(&class.pool)) else { continue };
        if verify(&class, method, &body, &Lenient).is_ok() {
            let explainer = Explainer::new(method, &class.pool, &body);
            body.positions.iter().for_each(|position| _ = explainer.message(position.bci));
        }
    }
});
