//! The rule that tells an outer Makefile when to build again.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Each input also gets an empty rule, so that `make` goes on when one is removed.
pub fn write(path: &Path, target: &Path, inputs: &[PathBuf]) -> Result<()> {
    let target = escape(target, true).with_context(|| format!("make cannot name {}", target.display()))?;
    let (mut rule, mut empty_rules) = ([&target[..], b":"].concat(), Vec::new());
    for input in inputs {
        // A folder changes when a file in it is replaced, which is the next best thing.
        let Some(input) = input.ancestors().find(|path| escape(path, true).is_some()) else { continue };
        rule.extend([b" \\\n  ".to_vec(), escape(input, false).unwrap_or_default()].concat());
        empty_rules.extend([escape(input, true).unwrap_or_default(), b":\n".to_vec()].concat());
    }
    rule.extend([b"\n\n".to_vec(), empty_rules].concat());
    fs::write(path, rule).with_context(|| format!("cannot write {}", path.display()))
}

/// `None` for a name that no Makefile can spell.
fn escape(path: &Path, is_target: bool) -> Option<Vec<u8>> {
    let (name, mut text) = (path.as_os_str().as_bytes(), Vec::new());
    for &byte in name {
        match byte {
            b'$' => text.extend(b"$$"),
            b' ' | b'#' | b':' | b'*' | b'?' | b'[' => text.extend([b'\\', byte]),
            b'%' if is_target => text.extend(b"\\%"),
            b'\\' | b';' | b'=' | b'|' | 0..0x20 => return None,
            _ => text.push(byte),
        }
    }
    (!name.is_empty() && !name.ends_with(b")")).then_some(text)
}
