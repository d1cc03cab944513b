//! Reading a jar's manifest.
#![no_main]

use cezve_input::Manifest;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let manifest = Manifest::parse(bytes);
    assert!(manifest.main_class().is_none_or(|name| !name.contains(['\r', '\n'])));
    assert!(manifest.words("Class-Path").all(|word| !word.is_empty()));
});
