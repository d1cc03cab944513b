//! Lines of words.

use std::fmt;
use std::str::FromStr;

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for SyntaxError {}

pub type Result<T> = std::result::Result<T, SyntaxError>;

/// The words of a line that are still unread.
#[derive(Clone)]
pub struct Line<'a> {
    number: usize,
    rest: &'a str,
}

/// Commas and colons are there for the eye only.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ':'
}

impl<'a> Line<'a> {
    /// The lines that hold a word.
    pub fn all(text: &'a str) -> Vec<Line<'a>> {
        text.lines().zip(1..).map(|(rest, number)| Line { number, rest }).filter(|line| line.peek().is_some()).collect()
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_blank);
        let word;
        (word, self.rest) = match text.chars().next()? {
            '#' => return None,
            '"' => text[1..].split_once('"').unwrap_or((&text[1..], "")),
            '(' | ')' => text.split_at(1),
            _ => text.split_at(text.find(|c| is_blank(c) || c == '(' || c == ')').unwrap_or(text.len())),
        };
        Some(word)
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.next().ok_or_else(|| self.error("the line ends too soon"))
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.peek() == Some(word) && self.next().is_some()
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.error(format!("expected `{word}`"))) }
    }

    /// Reads a word that `meaning` knows.
    pub fn read<T>(&mut self, what: &str, meaning: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let word = self.word()?;
        meaning(word).ok_or_else(|| self.unknown(what, word))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        self.read("number", |word| word.parse().ok())
    }

    /// A list in parentheses, which may be left out when empty.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                items.push(item(self)?);
            }
        }
        Ok(items)
    }

    pub fn unknown(&self, what: &str, word: &str) -> SyntaxError {
        self.error(format!("`{word}` is no {what}"))
    }

    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { line: self.number, message: message.into() }
    }
}
