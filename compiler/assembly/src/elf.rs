//! Writes an assembly as a relocatable ELF object.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem::take;

use cezve_ir::Symbol;
use cezve_layout::sites::{SITES_SECTION, TEXT_SECTION};
use cranelift_object::object::write::{self, Object, Relocation, SectionId, SymbolId, SymbolSection};
use cranelift_object::object::{BinaryFormat, Endianness, SectionKind, SymbolFlags, SymbolKind, SymbolScope};
use rustc_hash::FxHashMap;

use crate::{Assembly, Encoding, Label, Reference, Section, arch};

impl Section {
    fn name_and_kind(self) -> (&'static str, SectionKind) {
        match self {
            Section::Text => (TEXT_SECTION, SectionKind::Text),
            Section::Thunks => (".text.cezve_thunks", SectionKind::Text),
            Section::Sites => (SITES_SECTION, SectionKind::ReadOnlyData),
            Section::Constants => (".rodata.cezve_constants", SectionKind::ReadOnlyData),
            Section::Archive => ("cezve_archive", SectionKind::ReadOnlyData),
            Section::Tables => (".data.cezve_tables", SectionKind::Data),
            Section::Types => (".data.cezve_types", SectionKind::Data),
            Section::Heap => (".data.cezve_heap", SectionKind::Data),
            Section::SpareTypes => (".bss.cezve_types", SectionKind::UninitializedData),
            Section::Debug(name) => (name, SectionKind::Debug),
        }
    }
}

impl Assembly {
    /// The named labels and the `exported` symbols can be used by other objects, which define whatever is undefined.
    pub fn write_elf(
        mut self,
        out: impl Write,
        exported: impl Fn(Symbol) -> bool,
        symbol_name: impl Fn(Symbol) -> String,
    ) -> io::Result<()> {
        let name = |label| match label {
            Label::Symbol(symbol) => symbol_name(symbol).into_bytes(),
            Label::Named(name) => name.into(),
            Label::At(_) => unreachable!("a place needs no symbol"),
        };
        let mut object = Object::new(BinaryFormat::Elf, arch::ARCHITECTURE, Endianness::Little);
        // Without this, the linker would make the stack executable.
        object.add_section(Vec::new(), ".note.GNU-stack".into(), SectionKind::Linker);

        let mut ids = BTreeMap::<Section, SectionId>::new();
        let mut unresolved = Vec::new();
        for (section, (mut fragment, alignment)) in take(&mut self.sections) {
            let (section_name, kind) = section.name_and_kind();
            let id = *ids.entry(section).or_insert(object.add_section(Vec::new(), section_name.into(), kind));
            fragment.references.retain_mut(|reference| !self.resolve(reference, section, &mut fragment.bytes));
            unresolved.push((id, fragment.references));
            if section == Section::SpareTypes {
                object.append_section_bss(id, self.spare_types as u64, alignment as u64);
            } else {
                object.set_section_data(id, fragment.bytes, alignment.max(1) as u64);
            }
        }

        let is_exported = |label: &Label| if let Label::Symbol(symbol) = *label { exported(symbol) } else { true };
        let mut exports: Vec<_> = self.definitions.iter().filter(|(label, _)| is_exported(label)).collect();
        exports.sort_unstable();
        for (&label, &(place, size)) in exports {
            let is_code = place.section.name_and_kind().1 == SectionKind::Text;
            object.add_symbol(write::Symbol {
                value: place.offset.into(),
                size: size.into(),
                kind: if is_code { SymbolKind::Text } else { SymbolKind::Data },
                scope: SymbolScope::Linkage,
                section: SymbolSection::Section(ids[&place.section]),
                ..import(name(label))
            });
        }

        for &(symbol, value) in &self.numbers {
            let (value, scope, section) = (value.into(), SymbolScope::Linkage, SymbolSection::Absolute);
            object.add_symbol(write::Symbol {
                value,
                kind: SymbolKind::Data,
                scope,
                section,
                ..import(name(symbol.into()))
            });
        }

        let mut imports = FxHashMap::<Label, SymbolId>::default();
        for (id, references) in unresolved {
            for Reference { offset, encoding, target, addend } in references {
                let (symbol, distance) = match target {
                    Label::At(place) => (object.section_symbol(ids[&place.section]), place.offset),
                    label => (*imports.entry(label).or_insert_with(|| object.add_symbol(import(name(label)))), 0),
                };
                let (addend, flags) = (i64::from(distance) + i64::from(addend), arch::relocation(encoding));
                let relocation = Relocation { offset: offset.into(), symbol, addend, flags };
                object.add_relocation(id, relocation).expect("ELF has this relocation");
            }
        }
        object.write_stream(out).map_err(|error| io::Error::other(error.to_string()))
    }

    /// Fills in a reference whose distance is known, and otherwise turns its label into a place if it can.
    fn resolve(&self, reference: &mut Reference, section: Section, bytes: &mut [u8]) -> bool {
        let Some(place) = self.definition(reference.target) else { return false };
        reference.target = place.into();
        if reference.encoding == Encoding::Call {
            reference.encoding = Encoding::Relative;
        }
        let is_known = reference.encoding == Encoding::Relative && place.section == section;
        if is_known {
            let distance = place.offset as i32 + reference.addend - reference.offset as i32;
            bytes[reference.offset as usize..][..4].copy_from_slice(&distance.to_le_bytes());
        }
        is_known
    }
}

fn import(name: Vec<u8>) -> write::Symbol {
    write::Symbol {
        name,
        value: 0,
        size: 0,
        kind: SymbolKind::Unknown,
        scope: SymbolScope::Dynamic,
        weak: false,
        section: SymbolSection::Undefined,
        flags: SymbolFlags::None,
    }
}
