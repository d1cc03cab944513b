//! Turns lowered functions into C that gcc and clang can optimise, and that a person can follow.

mod body;
mod expression;
mod memory;
mod text;
mod unit;

use askama::Template;
use cezve_layout::object::{ELEMENTS_OFFSET, LENGTH_OFFSET, TYPE_OFFSET};
use cezve_layout::sites::{SITES_SECTION, TEXT_SECTION};
use cezve_layout::{Helper, Kind, TYPES_SYMBOL};

pub use text::{comment, identifier, string_literal};
pub use unit::{Source, Unit};

/// The header that every unit includes.
pub const PRELUDE_NAME: &str = "cezve.h";

/// The code is wrong without these, so they come after any that the user gives.
pub const REQUIRED_FLAGS: &[&str] =
    &["-fno-omit-frame-pointer", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", "-fno-lto"];

/// Java's own checks make the usual hardening redundant, and nothing unwinds through this code.
pub const OPTIMISING_FLAGS: &[&str] =
    &["-O2", "-ftree-vectorize", "-fno-stack-protector", "-fcf-protection=none", "-fno-asynchronous-unwind-tables"];

#[derive(Template)]
#[template(path = "c/cezve.h", escape = "none")]
struct Prelude {
    text_section: &'static str,
    sites_section: &'static str,
    types_symbol: &'static str,
    check_stack: &'static str,
    type_offset: u32,
    length_offset: u32,
    elements_offset: u32,
    kinds: Vec<&'static str>,
}

/// The text of [`PRELUDE_NAME`].
pub fn prelude() -> String {
    let prelude = Prelude {
        text_section: TEXT_SECTION,
        sites_section: SITES_SECTION,
        types_symbol: TYPES_SYMBOL,
        check_stack: Helper::CheckStack.symbol(),
        type_offset: TYPE_OFFSET,
        length_offset: LENGTH_OFFSET,
        elements_offset: ELEMENTS_OFFSET,
        kinds: Kind::PRIMITIVES.into_iter().chain([Kind::Reference]).map(Kind::name).collect(),
    };
    format!("{prelude}\n")
}
