//! What the user's C code names. C cannot be analysed as Java is, so whatever it names counts as used.

use std::collections::BTreeSet;

use cezve_archive::Source;
use cezve_skeletons::{blocks_by_state, tokens};

#[derive(Default)]
pub struct Mentions {
    words: BTreeSet<String>,
    /// The methods whose blocks nobody has filled in.
    unfilled: BTreeSet<String>,
}

/// How XMLVM's macros and functions for a class or member begin.
const PREFIXES: [&str; 7] = ["", "__NEW_", "__INIT_", "__TIB_", "__CLASS_", "XMLVM_VTABLE_IDX_", "XMLVM_ITABLE_IDX_"];

impl Mentions {
    pub fn add(&mut self, text: &[u8]) {
        for token in tokens(text).iter().filter(|token| !token.is_comment()) {
            let word = String::from_utf8_lossy(token.text);
            let word = word.strip_prefix('"').and_then(|name| name.strip_suffix(".h\"")).unwrap_or(&word);
            self.words.extend(PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).map(str::to_owned));
        }
        self.unfilled.extend(blocks_by_state(text).into_iter().filter(|(_, is_filled)| !is_filled).map(|it| it.0));
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a String> {
        self.words.range(prefix.to_owned()..).take_while(move |word| word.starts_with(prefix))
    }

    /// Whether it names the class that has this C name, or one of its members.
    pub fn has_class(&self, name: &str) -> bool {
        self.has(name) || self.starting_with(&format!("{name}_")).next().is_some()
    }

    pub fn implements(&self, method: &str) -> bool {
        self.has(method) && !self.unfilled.contains(method)
    }

    /// Every way in which the start of a word could be the mangled name of one of the JDK's classes.
    pub fn library_classes(&self, source: &dyn Source) -> BTreeSet<String> {
        let mut classes = BTreeSet::new();
        for word in &self.words {
            let parts: Vec<_> = word.split('_').take_while(|part| !part.is_empty()).collect();
            for split in 1..parts.len() {
                let package = parts[..split].join("/");
                let Some(module) = source.module_of(&package) else { continue };
                let names = (split..parts.len()).map(|last| format!("{package}/{}", parts[split..=last].join("$")));
                classes.extend(names.take_while(|name| source.read(module, &format!("{name}.class")).is_some()));
            }
        }
        classes
    }
}
