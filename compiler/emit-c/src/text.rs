//! Puts the user's names into C, where they must stay text whatever they contain.

use std::fmt::Write;

/// Text that can stand between `/*` and `*/`.
pub fn comment(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || (c.is_ascii_graphic() && !"*?\\".contains(c)) || c == ' ';
    text.chars().map(|c| if is_safe(c) { c } else { '_' }).collect()
}

/// Text that can end an identifier. Different names may give the same one.
pub fn identifier(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}

pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => literal.push(byte.into()),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_escape() {
        assert_eq!(comment("a*/b\n/*é??/"), "a_/b_/_é__/");
        assert_eq!(string_literal("a\"b\\\né??/"), r#""a\042b\134\012\303\251\077\077/""#);
        assert_eq!(identifier("a/b$é"), "a_b__");
    }
}
