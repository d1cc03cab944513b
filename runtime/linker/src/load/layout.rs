//! Where fields lie. The result depends on the class files alone, so an open executable arrives at it again.

use cezve_classfile::{Access, kind_of};
use cezve_layout::Kind;
use cezve_layout::object::ELEMENTS_OFFSET;

/// Each static field has a whole element of its holder.
const STATIC_SLOT: u32 = 8;

pub(super) struct FieldLayout {
    /// One for each declaration.
    pub offsets: Vec<u32>,
    pub end: u32,
}

pub(super) fn kind_of_field(field: &cezve_classfile::Field) -> Kind {
    kind_of(&field.descriptor).expect("the parser has checked the descriptor")
}

/// Lays out the fields after the superclass's, which end at `start`, with no more padding than alignment forces.
pub(super) fn lay_out(fields: &[&cezve_classfile::Field], start: u32) -> FieldLayout {
    let mut offsets = vec![0; fields.len()];
    let (statics, mut waiting): (Vec<_>, Vec<_>) =
        (0..fields.len()).partition(|index| fields[*index].access.contains(Access::STATIC));
    let (mut next_reference, mut next_value) = (ELEMENTS_OFFSET, ELEMENTS_OFFSET);
    for index in statics {
        let next = if kind_of_field(fields[index]) == Kind::Reference { &mut next_reference } else { &mut next_value };
        offsets[index] = *next;
        *next += STATIC_SLOT;
    }

    // Largest first, and references before longs so that they stay within the reach of the reference map.
    let size = |index: usize| kind_of_field(fields[index]).size();
    waiting.sort_by_key(|index| std::cmp::Reverse((size(*index), kind_of_field(fields[*index]) == Kind::Reference)));
    let mut waiting = std::collections::VecDeque::from(waiting);
    let mut end = start;
    while !waiting.is_empty() {
        match waiting.iter().position(|index| end.is_multiple_of(size(*index))).and_then(|place| waiting.remove(place))
        {
            Some(index) => {
                offsets[index] = end;
                end += size(index);
            }
            None => end += 1,
        }
    }
    FieldLayout { offsets, end }
}
