//! The natives behind reflection, method handles and class loaders. They hand the class linker's facts to Java code in
//! `cezve.runtime`, which makes the JDK's objects from them.

mod calls;
mod containers;
mod definitions;
mod frames;
mod members;
mod relations;

use cezve_classfile::to_utf16;
use cezve_core::{Completion, Context, Native, Ref, heap, program, strings, types};
use cezve_linker::Linked;

pub const NATIVES: &[&[Native]] =
    &[calls::NATIVES, containers::NATIVES, definitions::NATIVES, frames::NATIVES, members::NATIVES];

fn string(context: &Context, text: &str) -> Completion<Ref> {
    strings::new(context, &to_utf16(text))
}

fn int_array(context: &Context, numbers: &[i32]) -> Completion<Ref> {
    heap::new_array_of(context, types::get(program::known().int_array), numbers)
}

fn raised<T>(context: &Context, outcome: Linked<T>) -> Completion<T> {
    outcome.map_err(|error| error.raise(context))
}
