//! The options that an executable was built with, and those of `CEZVE_OPTIONS`.

use std::ffi::CStr;
use std::sync::{LazyLock, OnceLock};

use crate::program;

#[derive(Default)]
pub struct Options {
    pub max_heap: Option<usize>,
    pub initial_heap: Option<usize>,
    pub stack_size: Option<usize>,
    /// What follows each `-D`.
    pub properties: Vec<Vec<u8>>,
    /// Each `-ea` and `-da`, as `+` or `-` and then the class or package that it names.
    pub assertions: Vec<Vec<u8>>,
    pub checks_jni: bool,
    pub logs_collections: bool,
    pub logs_interpreted: bool,
    /// Collect after this many allocations.
    pub stress: Option<usize>,
}

static OPTIONS: OnceLock<Options> = OnceLock::new();

#[inline]
pub fn get() -> &'static Options {
    static NONE: LazyLock<Options> = LazyLock::new(Options::default);
    OPTIONS.get().unwrap_or_else(|| &NONE)
}

/// Reads the build's options, then the environment's, then those of a host. An error is a message for the user.
pub fn install(from_host: &[&[u8]]) -> Result<(), Vec<u8>> {
    let mut options = Options::default();
    // The build has checked its own, and acted on those that are not known here.
    program::get().default_options.get().split(|byte| *byte == 0).for_each(|option| _ = options.apply(option));
    // SAFETY: nothing changes the environment while the runtime starts, and a value ends with a NUL.
    let variable = unsafe { libc::getenv(c"CEZVE_OPTIONS".as_ptr()).as_ref().map(|value| CStr::from_ptr(value)) };
    let words = variable.map_or_else(Vec::new, |value| split(value.to_bytes()));
    for option in words.iter().map(Vec::as_slice).chain(from_host.iter().copied()) {
        options.apply(option).ok_or_else(|| [b"Unrecognized or malformed option: ", option, USAGE].concat())?;
    }
    OPTIONS.get_or_init(|| options);
    Ok(())
}

const USAGE: &[u8] =
    b"\nCEZVE_OPTIONS takes -Xmx, -Xms, -Xss, -D, -ea, -da, -Xcheck:jni, -Xlog:gc, -Xlog:interpreted and -Xgc:stress=N.\n";

/// Whether an executable understands this option.
pub fn is_known(option: &[u8]) -> bool {
    Options::default().apply(option).is_some()
}

impl Options {
    fn apply(&mut self, option: &[u8]) -> Option<()> {
        match option {
            [b'-', b'D', property @ ..] if !property.is_empty() => self.properties.push(property.to_vec()),
            [b'-', b'X', b'm', b'x', size @ ..] => self.max_heap = Some(parse_size(size)?),
            [b'-', b'X', b'm', b's', size @ ..] => self.initial_heap = Some(parse_size(size)?),
            [b'-', b'X', b's', b's', size @ ..] => self.stack_size = Some(parse_size(size)?),
            b"-Xcheck:jni" => self.checks_jni = true,
            b"-Xlog:interpreted" => self.logs_interpreted = true,
            b"-Xlog:gc" | b"-verbose:gc" => self.logs_collections = true,
            _ if let Some(count) = option.strip_prefix(b"-Xgc:stress=") => self.stress = Some(parse_size(count)?),
            _ => {
                let mut parts = option.splitn(2, |byte| *byte == b':');
                let sign = match parts.next()? {
                    b"-ea" | b"-enableassertions" => b"+",
                    b"-da" | b"-disableassertions" => b"-",
                    _ => return None,
                };
                self.assertions.push([sign, parts.next().unwrap_or_default()].concat());
            }
        }
        Some(())
    }
}

/// A positive number, with `k`, `m`, `g` or `t` for a power of 1024.
fn parse_size(text: &[u8]) -> Option<usize> {
    let unit = b"kmgt".iter().position(|unit| text.last().is_some_and(|last| last.eq_ignore_ascii_case(unit)));
    let digits = str::from_utf8(&text[..text.len() - usize::from(unit.is_some())]).ok()?;
    digits.parse::<usize>().ok()?.checked_mul(1 << unit.map_or(0, |unit| 10 * (unit + 1))).filter(|size| *size > 0)
}

/// Splits at white space outside quotes, as the JVM splits `JAVA_TOOL_OPTIONS`.
fn split(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in text {
        match quote {
            Some(open) if byte == open => quote = None,
            None if byte == b'"' || byte == b'\'' => quote = Some(byte),
            None if byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_spaces() {
        assert_eq!(split(b"  -Da='b c'\t-ea \"-Dd=e'f\""), [&b"-Da=b c"[..], b"-ea", b"-Dd=e'f"]);
    }

    #[test]
    fn sizes_have_units() {
        let parsed = ["64m", "1G", "512", "m", "0", "1.5g", "99999999999t"].map(|size| parse_size(size.as_bytes()));
        assert_eq!(parsed, [Some(64 << 20), Some(1 << 30), Some(512), None, None, None, None]);
    }
}
