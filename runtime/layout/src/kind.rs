//! Java's kinds of value.

use crate::object::REFERENCE_SIZE;

/// What a field or an array element holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Kind {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    pub const PRIMITIVES: [Kind; 8] =
        [Kind::Boolean, Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Long, Kind::Float, Kind::Double];

    /// From the first byte of a field descriptor.
    pub const fn from_descriptor(letter: u8) -> Option<Kind> {
        Some(match letter {
            b'Z' => Kind::Boolean,
            b'B' => Kind::Byte,
            b'C' => Kind::Char,
            b'S' => Kind::Short,
            b'I' => Kind::Int,
            b'J' => Kind::Long,
            b'F' => Kind::Float,
            b'D' => Kind::Double,
            b'L' | b'[' => Kind::Reference,
            _ => return None,
        })
    }

    /// The first character of a field descriptor.
    pub const fn letter(self) -> char {
        b"ZBCSIJFDL"[self as usize] as char
    }

    /// The Java keyword, or `ref`.
    pub const fn name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "ref"][self as usize]
    }

    pub const fn size(self) -> u32 {
        [1, 1, 2, 2, 4, 8, 4, 8, REFERENCE_SIZE][self as usize]
    }

    /// The kind that it has on the operand stack.
    pub const fn widened(self) -> Kind {
        match self {
            Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short => Kind::Int,
            other => other,
        }
    }

    /// How many local or stack slots it takes in bytecode.
    pub const fn slots(self) -> u16 {
        if matches!(self, Kind::Long | Kind::Double) { 2 } else { 1 }
    }
}
