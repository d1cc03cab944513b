//! What an open executable's class linker starts from.

use std::mem::offset_of;

use cezve_assembly::{Label, Place, Section};
use cezve_ir::{MethodId, Symbol, WholeProgram};
use cezve_layout::{CompiledMethod, LINKAGE_SYMBOL, Linkage, PrebuiltClass, TypeId};
use cezve_linker::{Class, linker};
use rustc_hash::FxHashMap;

use crate::writer::Writer;

impl Writer<'_> {
    pub fn linkage(&mut self, archive: Vec<u8>) {
        if !self.analysis.is_open() {
            return;
        }
        let at = self.table::<Linkage>(1);
        self.assembly.define(Label::Named(LINKAGE_SYMBOL), at, size_of::<Linkage>());
        let (length, start) = (archive.len(), self.assembly.adopt(Section::Archive, archive));
        self.slice(at + offset_of!(Linkage, archive), start, length);
        for (index, class) in linker().primitive_classes().into_iter().enumerate() {
            let offset = offset_of!(Linkage, primitives) + index * size_of::<TypeId>();
            self.type_id(at + offset, self.layout.renumbered(class.ty.id));
        }
        self.point_at_object(at + offset_of!(Linkage, root), linker().root());

        let mut compiled = FxHashMap::<&Class, Vec<(u16, MethodId)>>::default();
        for (id, method) in self.analysis.methods.iter() {
            if self.layout.is_compiled[id] && !method.is_generated() {
                compiled.entry(method.class).or_default().push((method.index, id));
            }
        }
        let mut classes = linker().loaded_classes();
        classes.retain(|class| self.analysis.classes.get(class).is_some());
        classes.sort_by_key(|class| class.name);
        let table = self.table::<PrebuiltClass>(classes.len());
        self.slice(at + offset_of!(Linkage, classes), table, classes.len());
        for (index, class) in classes.into_iter().enumerate() {
            let methods = compiled.remove(class).unwrap_or_default();
            self.prebuilt_class(table + index * size_of::<PrebuiltClass>(), class, methods);
        }
    }

    fn prebuilt_class(&mut self, at: Place, class: &Class, mut methods: Vec<(u16, MethodId)>) {
        self.byte_slice(at + offset_of!(PrebuiltClass, name), class.name.as_bytes());
        self.type_id(at + offset_of!(PrebuiltClass, id), self.layout.renumbered(class.ty.id));
        self.assembly.write(at + offset_of!(PrebuiltClass, is_verified), &[class.is_verified().into()]);
        let table = self.table::<CompiledMethod>(methods.len());
        self.slice(at + offset_of!(PrebuiltClass, compiled), table, methods.len());
        methods.sort_unstable();
        for (position, (index, method)) in methods.into_iter().enumerate() {
            let entry = table + position * size_of::<CompiledMethod>();
            self.assembly.point(entry + offset_of!(CompiledMethod, code), Symbol::Method(method));
            self.assembly.write(entry + offset_of!(CompiledMethod, index), &index.to_le_bytes());
        }
    }

    pub fn table<T>(&mut self, length: usize) -> Place {
        self.assembly.reserve(Section::Tables, length * size_of::<T>(), align_of::<T>())
    }
}
