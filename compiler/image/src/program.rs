//! The record by which the runtime finds everything else, and the C `main` that hands it over.

use std::mem::offset_of;

use cezve_assembly::{Fragment, Label, Place, Section};
use cezve_ir::{Symbol, WholeProgram};
use cezve_layout::{CLOSED_MAIN_SYMBOL, Known, OPEN_MAIN_SYMBOL, PROGRAM_SYMBOL, Program, Region, TypeId, Upcall};
use cezve_lower::Placement;

use crate::writer::{Contents, Entry, Writer};

/// Room for the types made at run time. It takes no memory until it is used.
const CLOSED_SPARE_TYPES: usize = 4 << 20;
const OPEN_SPARE_TYPES: usize = 256 << 20;

impl Writer<'_> {
    /// Leaves the parts about the heap to be filled in.
    pub fn program(&mut self, contents: &Contents) -> Place {
        let (layout, is_open) = (self.layout, self.analysis.is_open());
        let at = self.table::<Program>(1);
        self.assembly.define(Label::Named(PROGRAM_SYMBOL), at, size_of::<Program>());

        self.assembly.point(at + offset_of!(Program, type_base), Symbol::Types);
        let spare_size = if is_open { OPEN_SPARE_TYPES } else { CLOSED_SPARE_TYPES };
        let spare = self.assembly.reserve_spare_types(spare_size + self.longest_type() as usize);
        self.region(at + offset_of!(Program, spare_types), spare, spare + spare_size);
        let tested = layout.tested.iter().map(|&class| layout.type_id(class).0);
        self.u32_slice(at + offset_of!(Program, tested_types), tested);
        let length = layout.vtable(layout.object_array).len();
        self.assembly.write(at + offset_of!(Program, array_vtable_length), &length.to_le_bytes());
        self.known(at + offset_of!(Program, known));

        let slot = |index: usize| offset_of!(Program, upcalls) + index * size_of::<usize>();
        let upcalls = Upcall::ALL.iter().map(|&upcall| (slot(upcall as usize), layout.analysis.upcall(upcall)));
        for (offset, method) in upcalls.chain([(offset_of!(Program, main), self.analysis.main)]) {
            if let Some(method) = method {
                self.assembly.point(at + offset, Symbol::Method(method));
            }
        }
        self.point_at_object(at + offset_of!(Program, main_thread), contents.main_thread);
        let options: Vec<_> = contents.default_options.iter().flat_map(|option| option.bytes().chain([0])).collect();
        self.byte_slice(at + offset_of!(Program, default_options), &options);
        self.null_checks(at + offset_of!(Program, null_checks));

        if let Entry::Main(cpu) = contents.entry {
            let mut code = Fragment::default();
            code.main(cpu, if is_open { OPEN_MAIN_SYMBOL } else { CLOSED_MAIN_SYMBOL });
            let start = self.assembly.append_fragment(Section::Thunks, &code);
            self.assembly.define(Label::Named("main"), start, code.bytes.len());
        }
        at
    }

    pub fn region(&mut self, at: Place, start: Place, end: Place) {
        self.assembly.point(at + offset_of!(Region, start), start);
        self.assembly.point(at + offset_of!(Region, end), end);
    }

    fn known(&mut self, at: Place) {
        const WORDS: usize = size_of::<Known>() / size_of::<u32>();
        // SAFETY: `Known` is a C structure of 32-bit numbers: the types, then the offsets.
        let words = unsafe { std::mem::transmute::<Known, [u32; WORDS]>(*cezve_core::program::known()) };
        for (index, word) in words.into_iter().enumerate() {
            let word = if index < Known::TYPES.len() { self.layout.renumbered(TypeId(word)).0 } else { word };
            self.assembly.write(at + index * size_of::<u32>(), &word.to_le_bytes());
        }
    }
}
