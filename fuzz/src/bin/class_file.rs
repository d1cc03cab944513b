//! Parsing a class file, and all that is decoded later.
#![no_main]

use cezve_classfile::{ClassFile, jni_symbols};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(class) = ClassFile::parse(bytes) else { return };
    class.metadata.annotations(&class.pool).for_each(drop);
    for method in &class.methods {
        jni_symbols(&class.name, &method.name, &method.descriptor);
        method.metadata.annotations(&class.pool).for_each(drop);
        if let Some(Ok(body)) = method.code.as_ref().map(|code| code.decode(&class.pool)) {
            assert_eq!(body.instructions.len(), body.positions.len());
            let mut targets = body.instructions.iter().flat_map(|instruction| instruction.labels());
            assert!(targets.all(|target| (target.0 as usize) < body.instructions.len()));
        }
    }
});
