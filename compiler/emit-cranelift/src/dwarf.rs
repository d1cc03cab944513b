//! Java's method names, lines and frames in DWARF, for debuggers and profilers.

use cezve_assembly::{Assembly, Encoding, Fragment, Label, Place, Reference, Section};
use cezve_ir::{MethodId, WholeProgram};
use cezve_lower::source_path;
use cranelift_codegen::gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, FrameDescriptionEntry, FrameTable, LineProgram, LineString,
    RelocateWriter, Relocation, RelocationTarget, Sections, UnitEntryId,
};
use cranelift_codegen::gimli::{self, LineEncoding, LittleEndian};
use rustc_hash::FxHashMap;

use crate::{Code, arch};

const ENCODING: gimli::Encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 4, address_size: 8 };

/// The code from this offset on comes from a line of a method.
#[derive(Clone, Copy)]
pub struct Line {
    pub offset: u32,
    pub method: MethodId,
    pub number: u16,
}

/// `codes` are all of the assembly's functions in order, each with the place where it starts.
pub fn describe(codes: &[(Code, Place)], program: &dyn WholeProgram, assembly: &mut Assembly) {
    let Some((last, start)) = codes.last() else { return };
    let text = |text: &str| LineString::String(text.replace('\0', "").into_bytes());
    let mut dwarf = DwarfUnit::new(ENCODING);
    let mut lines = LineProgram::new(ENCODING, LineEncoding::default(), text("."), None, text("java"), None);
    let root = dwarf.unit.root();
    name_range(&mut dwarf, root, "java", 0, start.offset + last.length());

    let (mut files, mut frames) = (FxHashMap::default(), FrameTable::default());
    let common = frames.add_cie(arch::frame_at_entry(ENCODING));
    for (code, start) in codes {
        let method = program.method(code.method);
        let name = format!("{}.{}", program.class(method.class).name.replace('/', "."), method.name);
        let entry = dwarf.unit.add(root, gimli::DW_TAG_subprogram);
        name_range(&mut dwarf, entry, &name, start.offset + code.entry as u32, code.length() - code.entry as u32);

        let mut frame = FrameDescriptionEntry::new(address(start.offset), code.length());
        arch::PROLOGUE.into_iter().for_each(|(offset, step)| frame.add_instruction(code.body as u32 + offset, step));
        frames.add_fde(common, frame);

        lines.begin_sequence(Some(address(start.offset)));
        for line in &code.lines {
            let add = || lines.add_file(text(&source_path(program, line.method)), lines.default_directory(), None);
            let file = *files.entry(program.method(line.method).class).or_insert_with(add);
            let row = lines.row();
            (row.address_offset, row.file, row.line) = (line.offset.into(), file, line.number.into());
            lines.generate_row();
        }
        lines.end_sequence(code.length().into());
    }
    dwarf.unit.line_program = lines;

    let mut sections = Sections::new(Output { bytes: EndianVec::new(LittleEndian), references: Vec::new() });
    dwarf.write(&mut sections).expect("the description is well formed");
    frames.write_debug_frame(&mut sections.debug_frame).expect("the frames are well formed");
    let _ = sections.for_each_mut(|id, output| {
        let fragment = Fragment { bytes: output.bytes.take(), references: std::mem::take(&mut output.references) };
        if !fragment.bytes.is_empty() {
            assembly.append_fragment(Section::Debug(id.name()), &fragment);
        }
        Ok::<(), ()>(())
    });
}

fn name_range(dwarf: &mut DwarfUnit, entry: UnitEntryId, name: &str, start: u32, length: u32) {
    let entry = dwarf.unit.get_mut(entry);
    entry.set(gimli::DW_AT_name, AttributeValue::String(name.replace('\0', "").into_bytes()));
    entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(address(start)));
    entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata(length.into()));
}

/// The only symbol is the start of the code.
fn address(offset: u32) -> Address {
    Address::Symbol { symbol: 0, addend: offset.into() }
}

#[derive(Clone)]
struct Output {
    bytes: EndianVec<LittleEndian>,
    references: Vec<Reference>,
}

impl RelocateWriter for Output {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, Relocation { offset, target, addend, .. }: Relocation) {
        let (section, encoding) = match target {
            RelocationTarget::Symbol(_) => (Section::Text, Encoding::Absolute),
            RelocationTarget::Section(id) => (Section::Debug(id.name()), Encoding::ShortAbsolute),
        };
        let target = Label::At(Place { section, offset: addend as u32 });
        self.references.push(Reference { offset: offset as u32, encoding, target, addend: 0 });
    }
}
