//! Java's text in Rust's strings.
//!
//! A `str` cannot hold a lone surrogate, so each stands as one of the last 2,048 private-use characters. Those
//! characters are themselves written as their two surrogates, which makes the mapping one to one.

use crate::Name;

const FIRST_SURROGATE: u32 = 0xD800;
const FIRST_ESCAPE: u32 = 0x10_F800;

/// The Java characters of a [`Name`]. Lone surrogates, which `str` cannot hold, come back as they were.
pub fn to_utf16(name: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(name.len());
    for character in name.chars() {
        match u32::from(character).checked_sub(FIRST_ESCAPE) {
            Some(offset) => units.push((FIRST_SURROGATE + offset) as u16),
            None => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
        }
    }
    units
}

/// The inverse of [`to_utf16`].
pub fn from_utf16(units: &[u16]) -> String {
    let escape = |unit: u16| char::from_u32(u32::from(unit) - FIRST_SURROGATE + FIRST_ESCAPE);
    let mut text = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(character) if u32::from(character) < FIRST_ESCAPE => text.push(character),
            Ok(character) => text.extend(character.encode_utf16(&mut [0; 2]).iter().filter_map(|&unit| escape(unit))),
            Err(lone) => text.extend(escape(lone.unpaired_surrogate())),
        }
    }
    text
}

/// Decodes the modified UTF-8 of class files and JNI.
pub fn from_modified_utf8(mut bytes: &[u8]) -> Option<Name> {
    if bytes.iter().fold(true, |plain, byte| plain & (1..0x80).contains(byte)) {
        // SAFETY: every byte is ASCII.
        return Some(unsafe { str::from_utf8_unchecked(bytes) }.into());
    }
    let mut units = Vec::with_capacity(bytes.len());
    while let Some(&first) = bytes.split_off_first() {
        let (bits, following) = match first {
            0x01..=0x7F => (first, 0),
            0xC0..=0xDF => (first & 0x1F, 1),
            0xE0..=0xEF => (first & 0x0F, 2),
            _ => return None,
        };
        let append = |unit: u16, byte: &u8| (byte & 0xC0 == 0x80).then(|| unit << 6 | u16::from(byte & 0x3F));
        units.push(bytes.split_off(..following)?.iter().try_fold(bits.into(), append)?);
    }
    Some(from_utf16(&units).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sequence_of_awkward_units_survives() {
        let awkward = [0, 0x41, 0xD800, 0xDBFD, 0xDBFE, 0xDBFF, 0xDC00, 0xDFFF, 0xFFFF];
        for units in awkward.iter().flat_map(|&a| awkward.iter().flat_map(move |&b| awkward.map(|c| [a, b, c]))) {
            assert_eq!(to_utf16(&from_utf16(&units)), units);
        }
    }

    #[test]
    fn modified_utf8_has_its_own_zero_and_pairs() {
        assert_eq!(from_modified_utf8(b"\xC0\x80\xED\xA0\xBD\xED\xB8\x80").as_deref(), Some("\0😀"));
        assert_eq!(from_modified_utf8("😀".as_bytes()), None);
        assert_eq!(from_modified_utf8(b"\0"), None);
    }
}
