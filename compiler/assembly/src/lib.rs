//! Collects code and data that refer to each other by label, and writes them as one ELF object.
//!
//! Only the labels that other objects use become symbols, which keeps the linker's work small.

pub mod arch;
mod elf;

use std::collections::BTreeMap;

use cezve_ir::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

/// In the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    /// Compiled Java methods.
    Text,
    Thunks,
    Sites,
    /// Data without absolute addresses, which is never written.
    Constants,
    /// The class files and resources of an open executable.
    Archive,
    Tables,
    Types,
    Heap,
    /// Zeros that take no room in the file.
    SpareTypes,
    /// A section of DWARF.
    Debug(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub section: Section,
    pub offset: u32,
}

impl std::ops::Add<usize> for Place {
    type Output = Place;

    fn add(self, distance: usize) -> Place {
        Place { offset: self.offset + distance as u32, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Symbol(Symbol),
    /// A symbol with a fixed name, of the runtime's or for it.
    Named(&'static str),
    At(Place),
}

impl From<Symbol> for Label {
    fn from(symbol: Symbol) -> Label {
        Label::Symbol(symbol)
    }
}

impl From<Place> for Label {
    fn from(place: Place) -> Label {
        Label::At(place)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// 64 bits.
    Absolute,
    /// 32 bits, for an offset into a section of DWARF.
    ShortAbsolute,
    /// 32 bits, counted from their own address.
    Relative,
    /// Like `Relative`, for a function that may be in a shared library.
    Call,
}

/// Bytes that are to hold the address of `target`, plus `addend`.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub offset: u32,
    pub encoding: Encoding,
    pub target: Label,
    pub addend: i32,
}

/// Bytes with the references in them.
#[derive(Clone, Debug, Default)]
pub struct Fragment {
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
}

#[derive(Default)]
pub struct Assembly {
    /// Each with its alignment.
    sections: BTreeMap<Section, (Fragment, usize)>,
    /// Each with its size.
    definitions: FxHashMap<Label, (Place, u32)>,
    numbers: Vec<(Symbol, u32)>,
    spare_types: usize,
}

impl Assembly {
    /// Where the next bytes of a section go, once it is padded so that `skip` bytes further on it has this alignment.
    pub fn align(&mut self, section: Section, alignment: usize, skip: usize) -> Place {
        let (Fragment { bytes, .. }, greatest) = self.sections.entry(section).or_default();
        *greatest = alignment.max(*greatest);
        bytes.resize((bytes.len() + skip).next_multiple_of(alignment) - skip, 0);
        Place { section, offset: bytes.len() as u32 }
    }

    /// Appends zeros.
    pub fn reserve(&mut self, section: Section, size: usize, alignment: usize) -> Place {
        let place = self.align(section, alignment, 0);
        self.fragment(section).bytes.resize(place.offset as usize + size, 0);
        place
    }

    pub fn reserve_spare_types(&mut self, size: usize) -> Place {
        self.spare_types = size;
        self.align(Section::SpareTypes, 16, 0)
    }

    pub fn append(&mut self, section: Section, bytes: &[u8], alignment: usize) -> Place {
        let place = self.align(section, alignment, 0);
        self.fragment(section).bytes.extend_from_slice(bytes);
        place
    }

    /// Makes these bytes the whole of a section, without copying them.
    pub fn adopt(&mut self, section: Section, bytes: Vec<u8>) -> Place {
        self.sections.insert(section, (Fragment { bytes, references: Vec::new() }, 1));
        Place { section, offset: 0 }
    }

    pub fn append_fragment(&mut self, section: Section, fragment: &Fragment) -> Place {
        let place = self.append(section, &fragment.bytes, 1);
        let moved = fragment.references.iter().map(|it| Reference { offset: place.offset + it.offset, ..*it });
        self.fragment(section).references.extend(moved);
        place
    }

    pub fn write(&mut self, at: Place, bytes: &[u8]) {
        self.fragment(at.section).bytes[at.offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Makes these bytes a pointer.
    pub fn point(&mut self, at: Place, target: impl Into<Label>) {
        self.refer(at, Encoding::Absolute, target.into());
    }

    /// Makes these bytes a [`Relative`](cezve_layout::sites::Relative) pointer.
    pub fn point_relative(&mut self, at: Place, target: impl Into<Label>) {
        self.refer(at, Encoding::Relative, target.into());
    }

    pub fn define(&mut self, label: impl Into<Label>, at: Place, size: usize) {
        self.definitions.insert(label.into(), (at, size as u32));
    }

    /// Gives a symbol, for other objects, a value that is no address.
    pub fn define_number(&mut self, symbol: Symbol, value: u32) {
        self.numbers.push((symbol, value));
    }

    pub fn definition(&self, label: impl Into<Label>) -> Option<Place> {
        match label.into() {
            Label::At(place) => Some(place),
            label => self.definitions.get(&label).map(|&(place, _)| place),
        }
    }

    /// The symbols that are referred to and not defined, in order.
    pub fn undefined(&self) -> Vec<Symbol> {
        let targets = self.sections.values().flat_map(|(fragment, _)| &fragment.references).map(|it| it.target);
        let symbols = targets.filter_map(|target| if let Label::Symbol(symbol) = target { Some(symbol) } else { None });
        let distinct: FxHashSet<_> = symbols.collect();
        let mut undefined: Vec<_> = distinct.into_iter().filter(|&symbol| self.definition(symbol).is_none()).collect();
        undefined.sort_unstable();
        undefined
    }

    fn refer(&mut self, at: Place, encoding: Encoding, target: Label) {
        self.fragment(at.section).references.push(Reference { offset: at.offset, encoding, target, addend: 0 });
    }

    fn fragment(&mut self, section: Section) -> &mut Fragment {
        &mut self.sections.entry(section).or_default().0
    }
}
