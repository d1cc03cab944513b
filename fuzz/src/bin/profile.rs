//! Reading the profile of `--pgo`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(cezve_optimiser::Profile::parse(text)));
