//! The heap image: the objects that code still refers to, and all that can be read from them.

use std::mem::offset_of;

use cezve_assembly::{Place, Section};
use cezve_core::{Ref, heap, program, strings};
use cezve_ir::{ClassId, Kind, ObjectId, Program as _, Symbol, WholeProgram};
use cezve_layout::Program;
use cezve_layout::object::{ALIGNMENT, ELEMENTS_OFFSET, REFERENCE_SIZE, STATUS_OFFSET, TYPE_OFFSET};
use cezve_linker::Class;
use cezve_lower::Placement;
use cranelift_entity::SecondaryMap;

use crate::writer::Writer;

/// The offset of each reference field of a class, and whether anything reads it.
type ReferenceFields = Vec<(u32, bool)>;

impl Writer<'_> {
    pub fn heap(&mut self, program: Place, wanted: &[Symbol]) {
        let object = |symbol: &Symbol| if let Symbol::Object(object) = *symbol { Some(object) } else { None };
        let mut pending: Vec<_> = wanted.iter().filter_map(object).collect();
        if self.analysis.is_open() {
            pending.extend(&self.analysis.image);
        }
        // Depth first, so that an object is near what it holds.
        pending.reverse();
        let start = self.assembly.align(Section::Heap, ALIGNMENT as usize, 0);
        let mut fields = SecondaryMap::<ClassId, Option<ReferenceFields>>::new();
        while let Some(id) = pending.pop() {
            if self.assembly.definition(Symbol::Object(id)).is_none() {
                let class = self.analysis.class_of(id);
                let fields = fields[class].get_or_insert_with(|| self.reference_fields(self.analysis.classes[class]));
                self.object(id, class, fields, &mut pending);
            }
        }
        let end = self.assembly.align(Section::Heap, ALIGNMENT as usize, 0);
        self.region(program + offset_of!(Program, image), start, end);
        self.interned_strings(program);
    }

    fn reference_fields(&self, class: &'static Class) -> ReferenceFields {
        let fields = class.ancestry().flat_map(Class::fields);
        let references = fields.filter(|field| field.kind == Kind::Reference && !field.is_static());
        references.map(|field| (field.offset, self.analysis.is_read(field))).collect()
    }

    fn object(&mut self, id: ObjectId, class: ClassId, fields: &ReferenceFields, pending: &mut Vec<ObjectId>) {
        let object = self.analysis.objects[id];
        // SAFETY: these are the bytes of a live object, and no Java code is running.
        let bytes =
            unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(object.address()), object.size()) };
        let at = self.assembly.append(Section::Heap, bytes, ALIGNMENT as usize);
        self.assembly.define(Symbol::Object(id), at, bytes.len());
        self.sizes[class] += bytes.len();
        self.type_id(at + TYPE_OFFSET as usize, self.layout.type_id(class));
        self.assembly.write(at + STATUS_OFFSET as usize, &heap::image_status(object).to_le_bytes());
        if let Some(mirrored) = self.analysis.mirrored(id) {
            self.type_id(at + program::known().class_type as usize, self.layout.type_id(mirrored));
        }

        let has_elements = matches!(self.analysis.class(class).element, Some((Kind::Reference, _)));
        let length = if has_elements { object.length() as u32 } else { 0 };
        let elements = (0..length).map(|index| (ELEMENTS_OFFSET + index * REFERENCE_SIZE, true));
        for (offset, is_read) in fields.iter().copied().chain(elements).rev() {
            let slot = at + offset as usize;
            self.assembly.write(slot, &[0; REFERENCE_SIZE as usize]);
            let target = object.get_ref(offset).filter(|_| is_read);
            if let Some(target) = target.and_then(|target| self.analysis.image_object(target)) {
                self.assembly.point(slot, Symbol::Object(target));
                pending.push(target);
            }
        }
    }

    fn interned_strings(&mut self, program: Place) {
        if !self.analysis.is_open() && !self.analysis.natives.iter().any(|(_, native)| native.name == "intern") {
            return;
        }
        let placed = |string: Ref| {
            let place = self.assembly.definition(Symbol::Object(self.analysis.image_object(string)?))?;
            Some((strings::hash_code(string), place))
        };
        let mut strings: Vec<_> = strings::interned().into_iter().filter_map(placed).collect();
        strings.sort_unstable();
        let table = self.table::<usize>(strings.len());
        self.slice(program + offset_of!(Program, interned), table, strings.len());
        self.u32_slice(program + offset_of!(Program, interned_hashes), strings.iter().map(|string| string.0 as u32));
        for (index, (_, string)) in strings.into_iter().enumerate() {
            self.assembly.point(table + index * size_of::<usize>(), string);
        }
    }
}
