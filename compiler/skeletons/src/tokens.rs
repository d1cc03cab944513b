//! Just enough of C's syntax to tell code from comments and strings, in any encoding that extends ASCII.

use std::ops::Range;

pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub start: usize,
    /// Whether it is the first on its line.
    pub leads: bool,
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with(b"//") || self.text.starts_with(b"/*")
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

pub fn tokens(text: &[u8]) -> Vec<Token<'_>> {
    let mut at = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let (mut tokens, mut leads, mut in_directive) = (Vec::<Token>::new(), true, false);
    while let Some(byte) = text.get(at) {
        if byte.is_ascii_whitespace() {
            leads |= matches!(byte, b'\n' | b'\r');
            at += 1;
            continue;
        }
        if leads && !(in_directive && tokens.last().is_some_and(|last| last.is("\\"))) {
            in_directive = *byte == b'#';
        }
        let length = length(&text[at..]);
        tokens.push(Token { text: &text[at..at + length], start: at, leads, in_directive });
        (at, leads) = (at + length, false);
    }
    tokens
}

/// The length of the first token.
fn length(text: &[u8]) -> usize {
    let ends_line = |byte: &u8| matches!(byte, b'\n' | b'\r');
    match *text {
        [b'/', b'/', ..] => text[..text.iter().position(ends_line).unwrap_or(text.len())].trim_ascii_end().len(),
        [b'/', b'*', ..] => text[2..].windows(2).position(|pair| pair == b"*/").map_or(text.len(), |end| end + 4),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while text.get(at).is_some_and(|byte| *byte != quote && !ends_line(byte)) {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            // A quote that is never closed is an apostrophe, as in `#error don't`.
            if text.get(at) == Some(&quote) { at + 1 } else { 1 }
        }
        _ => text.iter().take_while(|&&byte| is_word_byte(byte)).count().max(1),
    }
}

/// The bytes from the first of these tokens to the last.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].start..tokens[tokens.len() - 1].end()
}

/// Whether they are that text, however either is spaced.
pub fn spell(tokens: &[Token], text: &str) -> bool {
    let letters = tokens.iter().flat_map(|token| token.text).filter(|byte| !byte.is_ascii_whitespace());
    letters.eq(text.as_bytes().iter().filter(|byte| !byte.is_ascii_whitespace()))
}
