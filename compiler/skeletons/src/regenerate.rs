//! Brings a C file up to date by editing it in place.
//!
//! Nothing is moved, and all that is ever removed is text that is token for token what we would have written. So
//! whatever a person wrote stays, inside the markers or outside them, with its encoding and its layout.

use std::ops::Range;

use crate::blocks::{Block, Damage, FILE_BLOCK, INIT_BLOCK, Marker, blocks};
use crate::skeleton::{DEFAULT_BODIES, Function, Skeleton, is_head_word};
use crate::tokens::{BOM, Token, span, spell, tokens};

/// The lines around a function whose method is gone. They are short, so that formatters leave them whole.
const SHELF: [&str; 2] = ["#if 0 /* cezve: method is gone */", "#endif /* cezve: method is gone */"];

pub struct Regenerated {
    pub text: Vec<u8>,
    /// The names of the blocks that are kept though their methods are gone.
    pub orphans: Vec<String>,
}

pub fn regenerate(text: &[u8], skeleton: &Skeleton) -> Result<Regenerated, Damage> {
    let new = edit(text, skeleton)?;
    // Unfinished C would run into what is added after it, and be taken for a part of that next time.
    if edit(&new.text, skeleton).is_ok_and(|again| again.text == new.text) {
        return Ok(new);
    }
    let line = text.trim_ascii_end().split(|&byte| byte == b'\n').count();
    Err(Damage { line, cause: "a comment, a declaration or a bracket is unfinished, here or above".to_owned() })
}

fn edit(text: &[u8], skeleton: &Skeleton) -> Result<Regenerated, Damage> {
    let tokens = tokens(text);
    let blocks = blocks(text, &tokens)?;
    if blocks.is_empty() && !tokens.is_empty() {
        return Err(Damage { line: 1, cause: "it has no markers, or its encoding does not extend ASCII".to_owned() });
    }
    let mut editor = Editor { text, tokens: &tokens, edits: Vec::new() };
    editor.update_top(&blocks, skeleton);
    let mut orphans = Vec::new();
    for block in blocks.iter().filter(|block| block.key != FILE_BLOCK) {
        match skeleton.functions.iter().find(|function| function.key == block.key) {
            Some(function) => editor.update(block, function),
            None if editor.is_untouched(block) => editor.remove(block),
            None => {
                editor.shelve(block);
                orphans.push(block.key.trim_matches(['[', ']']).to_owned());
            }
        }
    }
    let is_missing = |function: &&Function| function.is_needed && blocks.iter().all(|block| block.key != function.key);
    let missing: Vec<_> = skeleton.functions.iter().filter(is_missing).map(|it| format!("\n{it}\n")).collect();
    if !missing.is_empty() {
        let ends_line = tokens.is_empty() || text.ends_with(b"\n");
        editor.insert(text.len(), if ends_line { "" } else { "\n" }.to_owned() + &missing.concat());
    }
    Ok(Regenerated { text: editor.finish(), orphans })
}

/// The methods for which a file has a block that somebody has filled in, or has not.
pub fn blocks_by_state(text: &[u8]) -> Vec<(String, bool)> {
    let tokens = tokens(text);
    let editor = Editor { text, tokens: &tokens, edits: Vec::new() };
    let state = |block: &Block| Some((block.key.strip_prefix('[')?.replace(']', ""), !editor.is_untouched(block)));
    blocks(text, &tokens).unwrap_or_default().iter().filter_map(state).collect()
}

struct Editor<'a> {
    text: &'a [u8],
    tokens: &'a [Token<'a>],
    /// They do not overlap. Those at one place apply in order.
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn update_top(&mut self, blocks: &[Block], skeleton: &Skeleton) {
        let tokens = self.tokens;
        let find = |name: &str| tokens.windows(3).position(|line| spell(line, &format!("#include \"{name}\"")));
        let mut place = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
        for name in &skeleton.includes {
            match find(name).filter(|&at| blocks.first().is_none_or(|first| at < first.begin)) {
                Some(at) => place = place.max(self.line_end(tokens[at + 2].end())),
                None => self.insert(place, format!("#include \"{name}\"\n")),
            }
        }
        if blocks.iter().all(|block| block.key != FILE_BLOCK) {
            self.insert(place, format!("\n//XMLVM_BEGIN_NATIVE{FILE_BLOCK}\n//XMLVM_END_NATIVE{FILE_BLOCK}\n"));
        }
        for at in skeleton.obsolete_includes.iter().filter_map(|name| find(name)) {
            if blocks.first().is_some_and(|first| at < first.whole().start) {
                self.delete(at..at + 3);
            }
        }
    }

    fn update(&mut self, block: &Block, function: &Function) {
        self.unshelve(block);
        let Some(old) = &block.function else {
            let prologue = function.prologue.as_ref().map(|line| format!("    {line}\n")).unwrap_or_default();
            let (start, end) = self.lines(block.whole());
            self.insert(start, format!("{}{}\n{{\n{prologue}", self.break_at(start), function.head));
            return self.insert(end, format!("{}}}\n", self.break_at(end)));
        };
        let head = &self.tokens[old.head.clone()];
        if spell(head, &function.head) || spell(head, &function.head.replace("(void)", "()")) || block.key == INIT_BLOCK
        {
            return;
        }
        if self.is_untouched(block) {
            self.edits.push((span(&self.tokens[block.whole()]), function.to_string()));
        } else if is_generated(head, &block.key) {
            self.edits.push((span(head), function.head.clone()));
        } else if let Some(name) = head.iter().find(|token| token.text.starts_with(b"Java_")) {
            // JNI's name for a method changes when it is overloaded.
            self.edits.extend(function.name.starts_with("Java_").then(|| (span(&[*name]), function.name.clone())));
        }
    }

    /// Whether the function is all as it was generated.
    fn is_untouched(&self, block: &Block) -> bool {
        let body = &self.tokens[block.begin + 1..block.end];
        let is_bare = |at: usize| Marker::of(&self.tokens[at]).is_some_and(|marker| marker.is_bare);
        let has_plain_frame = block.function.as_ref().is_none_or(|function| {
            let has_plain_prologue = match &self.tokens[function.head.end + 1..block.begin] {
                [name, _, _, close] => name.is("XMLVM_CLASS_INIT") && close.is(")"),
                other => other.is_empty(),
            };
            let has_plain_head = is_generated(&self.tokens[function.head.clone()], &block.key);
            has_plain_prologue && has_plain_head && function.closing_brace == block.end + 1
        });
        let has_plain_body = DEFAULT_BODIES.iter().any(|lines| spell(body, &lines.concat()));
        has_plain_frame && has_plain_body && is_bare(block.begin) && is_bare(block.end)
    }

    fn remove(&mut self, block: &Block) {
        self.unshelve(block);
        self.delete(block.whole());
    }

    /// The two lines that put it on the shelf, unless one is missing. People may have written more between them.
    fn shelf(&self, block: &Block) -> Option<[Range<usize>; 2]> {
        let is_at =
            |at: usize, side: usize| self.tokens.get(at..at + 4 - side).is_some_and(|it| spell(it, SHELF[side]));
        let is_either = |&at: &usize| is_at(at, 0) || is_at(at, 1);
        let start = (0..block.whole().start).rfind(is_either).filter(|&at| is_at(at, 0))?;
        let end = (block.whole().end..self.tokens.len()).find(is_either).filter(|&at| is_at(at, 1))?;
        Some([start..start + 4, end..end + 3])
    }

    fn shelve(&mut self, block: &Block) {
        if self.shelf(block).is_none() {
            let (start, end) = self.lines(block.whole());
            self.insert(start, format!("{}{}\n", self.break_at(start), SHELF[0]));
            self.insert(end, format!("{}{}\n", self.break_at(end), SHELF[1]));
        }
    }

    fn unshelve(&mut self, block: &Block) {
        self.shelf(block).into_iter().flatten().for_each(|line| self.delete(line));
    }

    /// The bytes of these tokens, with the indentation before them and any comments after them on their last line.
    fn lines(&self, range: Range<usize>) -> (usize, usize) {
        let start = self.tokens[range.start].start;
        let indentation = self.text[..start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let comments = self.tokens[range.end..].iter().take_while(|token| !token.leads && token.is_comment()).count();
        (start - indentation, self.line_end(self.tokens[range.end - 1 + comments].end()))
    }

    /// Past the end of the line, if only spaces are left on it.
    fn line_end(&self, at: usize) -> usize {
        let spaces = self.text[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
        if self.text.get(at + spaces) == Some(&b'\n') { at + spaces + 1 } else { at }
    }

    /// What makes text that is inserted here start a line.
    fn break_at(&self, at: usize) -> &'static str {
        if at == 0 || self.text[at - 1] == b'\n' || &self.text[..at] == BOM { "" } else { "\n" }
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }

    fn delete(&mut self, range: Range<usize>) {
        let Range { start, end } = span(&self.tokens[range.clone()]);
        self.edits.push((start..if self.tokens[range.start].leads { self.line_end(end) } else { end }, String::new()));
    }

    fn finish(mut self) -> Vec<u8> {
        let has_returns = self.text.split(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r"));
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (Vec::new(), 0);
        for (range, replacement) in self.edits {
            text.extend(&self.text[done..range.start.max(done)]);
            text.extend(if has_returns { replacement.replace('\n', "\r\n") } else { replacement }.bytes());
            done = range.end.max(done);
        }
        text.extend(&self.text[done..]);
        text
    }
}

fn is_generated(head: &[Token], key: &str) -> bool {
    let is_name = |token: &Token| token.is(key.trim_matches(['[', ']'])) || token.text.starts_with(b"Java_");
    head.iter().any(is_name) && head.iter().all(|token| is_name(token) || is_head_word(token.text))
}
