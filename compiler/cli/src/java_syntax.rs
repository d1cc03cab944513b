//! What Java's tools accept on a command line and clap does not: argument files, and long options with one dash.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use anyhow::{Context, Result};

/// Replaces each `@file` before `--` with the words in that file. `@@` stands for `@`.
pub fn expand_files(words: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>> {
    let (mut words, mut expanded) = (words.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.as_bytes() {
            b"--" => expanded.extend([word].into_iter().chain(words.by_ref())),
            [b'@', rest @ ..] if rest.starts_with(b"@") => expanded.push(OsStr::from_bytes(rest).to_owned()),
            [b'@', path @ ..] => {
                let path = OsStr::from_bytes(path);
                let text = fs::read(path).with_context(|| format!("cannot read the argument file {}", path.display()));
                expanded.extend(split(&text?));
            }
            _ => expanded.push(word),
        }
    }
    Ok(expanded)
}

/// The words of an argument file, as `java` reads them.
pub fn split(text: &[u8]) -> Vec<OsString> {
    let mut bytes = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text).iter().copied().peekable();
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\n' | b'\r', _) | (b' ' | b'\t' | 0x0C, None) => {
                words.extend(word.take());
                quote = None;
            }
            (b'#', None) if word.is_none() => while bytes.next_if(|byte| !b"\r\n".contains(byte)).is_some() {},
            (b'"' | b'\'', None) => (quote, word) = (Some(byte), word.or(Some(Vec::new()))),
            _ if quote == Some(byte) => quote = None,
            (b'\\', Some(_)) => match bytes.next() {
                Some(b'\n' | b'\r') | None => while bytes.next_if(u8::is_ascii_whitespace).is_some() {},
                Some(escaped) => word.get_or_insert_default().push(unescape(escaped)),
            },
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

fn unescape(letter: u8) -> u8 {
    match letter {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'f' => 0x0C,
        other => other,
    }
}

/// Whether the executable reads this option of `java` when it starts.
pub fn is_plain_option(word: &str) -> bool {
    const ASSERTIONS: [&str; 6] = ["-ea", "-da", "-esa", "-dsa", "-enableassertions", "-disableassertions"];
    ["-D", "-Xmx", "-Xss"].iter().any(|prefix| word.starts_with(prefix))
        || ASSERTIONS.contains(&word.split(':').next().unwrap_or(word))
}

/// Gives `java`'s options the spellings that clap knows.
pub fn respell(words: Vec<OsString>) -> Vec<OsString> {
    let (mut words, mut respelled) = (words.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--") => respelled.extend([word].into_iter().chain(words.by_ref())),
            Some("--java-option") => respelled.extend([word].into_iter().chain(words.next())),
            Some("-cp" | "-classpath" | "--classpath") => respelled.push("--class-path".into()),
            Some("-jar") => {}
            Some(option) if is_plain_option(option) => respelled.push(format!("--java-option={option}").into()),
            _ => respelled.push(word),
        }
    }
    respelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_argument_files() {
        let text = b"\xEF\xBB\xBF-cp 'a b':c\r\n# remark\n-Dx=\"1\\t\\\"\\\n   2\" \"\" d\\e";
        assert_eq!(split(text), ["-cp", "a b:c", "-Dx=1\t\"2", "", "d\\e"]);
    }

    #[test]
    fn leaves_the_programs_arguments_alone() {
        let words = ["-cp", "@@a", "-ea:b...", "--", "-cp", "@c", "-Dd"].map(OsString::from);
        let expected = ["--class-path", "@a", "--java-option=-ea:b...", "--", "-cp", "@c", "-Dd"];
        assert_eq!(respell(expand_files(words).unwrap()), expected);
    }
}
