//! The C names that JNI gives to Java's.

use crate::{parameters, to_utf16};

/// The short and the long name of a native method's JNI function.
pub fn jni_symbols(class: &str, name: &str, descriptor: &str) -> [String; 2] {
    let encode = |text: &str| jni_escape(text, &[('/', "_"), ('_', "_1"), (';', "_2"), ('[', "_3")]);
    let short = format!("Java_{}_{}", encode(class), encode(name));
    let long = format!("{short}__{}", encode(&parameters(descriptor).collect::<String>()));
    [short, long]
}

/// What is neither replaced, nor a letter or a digit of ASCII, is written as its code.
pub fn jni_escape(text: &str, replacements: &[(char, &str)]) -> String {
    let unit = |unit: u16| match replacements.iter().find(|(letter, _)| *letter as u16 == unit) {
        Some((_, replacement)) => (*replacement).to_owned(),
        None if u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric()) => char::from(unit as u8).into(),
        None => format!("_0{unit:04x}"),
    };
    to_utf16(text).into_iter().map(unit).collect()
}
