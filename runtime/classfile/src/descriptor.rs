//! Field and method descriptors. The parser has checked them, so these functions do not fail.

use crate::Kind;

/// The kind of value that a field descriptor names, or `None` for `V`.
pub fn kind_of(descriptor: &str) -> Option<Kind> {
    Kind::from_descriptor(*descriptor.as_bytes().first()?)
}

/// The field descriptors of a method descriptor's parameters.
pub fn parameters(descriptor: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = &descriptor[1..];
    std::iter::from_fn(move || {
        let element = rest.trim_start_matches('[');
        let length = match element.as_bytes().first()? {
            b')' => return None,
            b'L' => element.find(';')? + 1,
            _ => 1,
        };
        let (parameter, tail) = rest.split_at(rest.len() - element.len() + length);
        rest = tail;
        Some(parameter)
    })
}

/// The field descriptor of a method descriptor's result, or `V`.
pub fn result(descriptor: &str) -> &str {
    &descriptor[2 + parameters(descriptor).map(str::len).sum::<usize>()..]
}

/// How the constant pool names a reference type: `La/B;` is `a/B`, and an array stays as it is.
pub fn class_name_of(descriptor: &str) -> &str {
    descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
}

/// The inverse of [`class_name_of`].
pub fn descriptor_of(class_name: &str) -> String {
    if class_name.starts_with('[') { class_name.to_owned() } else { format!("L{class_name};") }
}

/// How many stack slots a method descriptor's parameters take, without the receiver.
pub fn parameter_slots(descriptor: &str) -> usize {
    parameters(descriptor).map(|parameter| if matches!(parameter, "J" | "D") { 2 } else { 1 }).sum()
}
