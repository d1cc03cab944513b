//! Finds a file's marker blocks, and the function around each.

use std::collections::HashSet;
use std::ops::Range;

use crate::tokens::{Token, is_word_byte};

pub const FILE_BLOCK: &str = "_IMPLEMENTATION";
pub const INIT_BLOCK: &str = "_IMPLEMENTATION_INIT";

/// Why a file cannot be regenerated.
#[derive(Debug, PartialEq, Eq)]
pub struct Damage {
    pub line: usize,
    pub cause: String,
}

/// All positions count tokens.
pub struct Block {
    /// What follows `XMLVM_BEGIN_NATIVE`: a method's name in brackets, [`FILE_BLOCK`] or [`INIT_BLOCK`].
    pub key: String,
    pub begin: usize,
    pub end: usize,
    pub function: Option<Function>,
}

pub struct Function {
    /// Up to the opening brace.
    pub head: Range<usize>,
    pub closing_brace: usize,
}

impl Block {
    /// The function, or else the bare block.
    pub fn whole(&self) -> Range<usize> {
        self.function.as_ref().map_or(self.begin..self.end + 1, |it| it.head.start..it.closing_brace + 1)
    }
}

pub struct Marker {
    pub begins: bool,
    pub key: String,
    /// Whether nothing follows it in its comment.
    pub is_bare: bool,
}

impl Marker {
    pub fn of(token: &Token) -> Option<Marker> {
        let text = token.text.strip_prefix(b"//")?.trim_ascii_start();
        let after_begin = text.strip_prefix(b"XMLVM_BEGIN_NATIVE");
        let text = after_begin.or(text.strip_prefix(b"XMLVM_END_NATIVE"))?;
        let (begins, word) = (after_begin.is_some(), text.iter().take_while(|&&byte| is_word_byte(byte)).count());
        let (key, rest) = match str::from_utf8(&text[..word]).ok()? {
            "" if begins => {
                let (key, rest) = text.split_at(text.iter().position(|&byte| byte == b']')? + 1);
                (String::from_utf8_lossy(key).replace([' ', '\t'], ""), rest)
            }
            key @ ("" | FILE_BLOCK | INIT_BLOCK) => (key.to_owned(), &text[word..]),
            _ => return None,
        };
        (word > 0 || !begins || key.starts_with('[')).then_some(Marker { begins, key, is_bare: rest.is_empty() })
    }
}

pub fn blocks(text: &[u8], tokens: &[Token]) -> Result<Vec<Block>, Damage> {
    let damage = |at: usize, cause: &str| Damage {
        line: 1 + text[..tokens[at].start].iter().filter(|&&byte| byte == b'\n').count(),
        cause: cause.to_owned(),
    };
    let markers: Vec<_> = tokens.iter().enumerate().filter_map(|(at, token)| Some((at, Marker::of(token)?))).collect();
    let (mut blocks, mut keys) = (Vec::new(), HashSet::new());
    for group in markers.chunk_by(|_, (_, next)| !next.begins) {
        // An end marker that shares its line may be a mere mention, so it counts only where there is no other.
        let is_certain = |(at, marker): &&(usize, Marker)| !marker.begins && marker.is_bare && tokens[*at].leads;
        let (begin, Marker { begins, key, .. }) = &group[0];
        let mut end = None;
        if *begins {
            let closing = if key.starts_with('[') { "" } else { key };
            let ends = group[1..].iter().filter(|(_, marker)| marker.key == closing);
            let missing = || damage(*begin, &format!("this block has no //XMLVM_END_NATIVE{closing}"));
            let found = ends.clone().find(is_certain).or(ends.clone().next_back()).ok_or_else(missing)?.0;
            if !keys.insert(key) {
                return Err(damage(*begin, "an earlier block has the same name"));
            }
            blocks.push(Block { key: key.clone(), begin: *begin, end: found, function: None });
            end = Some(found);
        }
        if let Some((stray, _)) = group.iter().filter(is_certain).find(|(at, _)| Some(*at) != end) {
            return Err(damage(*stray, "this end marker has no //XMLVM_BEGIN_NATIVE before it"));
        }
    }
    let mut free = 0;
    for index in 0..blocks.len() {
        let next = blocks.get(index + 1).map_or(tokens.len(), |next| next.begin);
        let block = &mut blocks[index];
        if let Some((head, depth)) = open_function(tokens, free..block.begin) {
            let unclosed = || damage(head.start, "this function does not end before the next block");
            let closing_brace = closing_brace(tokens, block.end..next, depth).ok_or_else(unclosed)?;
            block.function = Some(Function { head, closing_brace });
        }
        free = block.whole().end;
    }
    Ok(blocks)
}

/// The head of the function that is still open at the end of the range, and how many braces are.
fn open_function(tokens: &[Token], range: Range<usize>) -> Option<(Range<usize>, usize)> {
    let is_code = |at: &usize| !tokens[*at].in_directive && !tokens[*at].is_comment();
    let mut open = Vec::new();
    for at in range.clone().filter(is_code) {
        match tokens[at].text {
            b"{" => open.push(at),
            b"}" => _ = open.pop(),
            _ => {}
        }
    }
    let follows_parameters = |&brace: &usize| (range.start..brace).rfind(is_code).is_some_and(|at| tokens[at].is(")"));
    let outer = open.iter().position(follows_parameters)?;
    let is_boundary = |at: &usize| tokens[*at].in_directive || matches!(tokens[*at].text, b";" | b"{" | b"}");
    let start = (range.start..open[outer]).rfind(is_boundary).map_or(range.start, |boundary| boundary + 1);
    Some(((start..open[outer]).find(is_code).unwrap_or(open[outer])..open[outer], open.len() - outer))
}

fn closing_brace(tokens: &[Token], range: Range<usize>, mut depth: usize) -> Option<usize> {
    range.filter(|&at| !tokens[at].in_directive).find(|&at| {
        depth = depth + usize::from(tokens[at].is("{")) - usize::from(tokens[at].is("}"));
        depth == 0
    })
}
