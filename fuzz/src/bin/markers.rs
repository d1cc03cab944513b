//! Regenerating a skeleton, which must keep every block that somebody has filled in.
#![no_main]

use cezve_archive::ContainerId;
use cezve_classfile::{Access, ClassFile, Method};
use cezve_skeletons::{Declared, Skeleton, blocks_by_state, regenerate};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let native = |name: &str| Method {
        access: Access::NATIVE,
        name: name.into(),
        descriptor: "()I".into(),
        ..Method::default()
    };
    let file = ClassFile { name: "a/B".into(), methods: vec![native("f"), native("g")], ..ClassFile::default() };
    let skeleton = Skeleton::xmlvm(&Declared::new(file, ContainerId(0)));
    if let Ok(new) = regenerate(text, &skeleton) {
        let kept = blocks_by_state(&new.text);
        let mut filled_in = blocks_by_state(text).into_iter().filter(|(_, is_filled_in)| *is_filled_in);
        assert!(filled_in.all(|(name, _)| kept.iter().any(|block| block.0 == name)));
    }
});
