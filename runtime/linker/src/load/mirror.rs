//! The Java side of a class: its `Class` object, its statics, its module and its loader.
//!
//! The linker's root in the heap is an `Object[]` with the `Module` of each container, then the two built-in loaders.

use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_archive::{ContainerId, ContainerKind};
use cezve_classfile::{Constant, to_utf16};
use cezve_core::{Context, Ref, Word, heap, program, strings, types};
use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_layout::{Kind, TenantId};

use crate::{Class, CustomLoader, Field, Linker, Loader, Origin, leak};

/// The offsets of the fields that only the linker touches.
pub(crate) struct MirrorLayout {
    pub static_references: u32,
    pub static_values: u32,
    primitive: u32,
    module_loader: u32,
    loader_record: u32,
}

fn slot(index: usize) -> u64 {
    u64::from(ELEMENTS_OFFSET) + index as u64 * u64::from(REFERENCE_SIZE)
}

impl Linker {
    /// What the heap image must keep for an open executable's linker.
    pub fn root(&self) -> Ref {
        *self.root.get_or_init(|| {
            let length = self.host.source.containers().len() as i32 + 2;
            heap::new_immortal_array(types::get(program::known().object_array), length, TenantId::NONE)
        })
    }

    pub(crate) fn mirror_layout(&self) -> &MirrorLayout {
        self.mirror_layout.get_or_init(|| MirrorLayout {
            static_references: self.required_offset("java/lang/Class", "staticReferences"),
            static_values: self.required_offset("java/lang/Class", "staticValues"),
            primitive: self.required_offset("java/lang/Class", "primitive"),
            module_loader: self.required_offset("java/lang/Module", "loader"),
            loader_record: self.required_offset("java/lang/ClassLoader", "linked"),
        })
    }

    /// The module that a container's classes belong to, if the boot layer has it.
    pub fn module_of_container(&self, container: ContainerId) -> Option<Ref> {
        self.root().get_ref(slot(container.0 as usize))
    }

    pub(crate) fn is_resolved(&self, module: ContainerId) -> bool {
        module == self.base_module || self.module_of_container(module).is_some()
    }

    pub(crate) fn loader_of_module(&self, module: Ref) -> Loader {
        self.loader_of_object(module.get_ref(self.mirror_layout().module_loader))
    }

    /// The loader that a `ClassLoader`, or null, stands for.
    pub fn loader_of_object(&self, object: Option<Ref>) -> Loader {
        let Some(object) = object else { return Loader::Boot };
        let mut built_in = [Loader::Platform, Loader::Application].into_iter();
        built_in.find(|loader| self.object_of_loader(*loader) == Some(object)).unwrap_or_else(|| {
            let field =
                std::ptr::with_exposed_provenance_mut(object.address() + self.mirror_layout().loader_record as usize);
            // SAFETY: the field is a long that only this function uses, in an object that this frame pins.
            let record = unsafe { AtomicUsize::from_ptr(field) };
            if record.load(Ordering::Acquire) == 0 {
                let new = std::ptr::from_ref(leak(CustomLoader::new(object))).expose_provenance();
                let _ = record.compare_exchange(0, new, Ordering::AcqRel, Ordering::Acquire);
            }
            // SAFETY: the field now holds the address of a leaked record.
            Loader::Custom(unsafe { &*std::ptr::with_exposed_provenance(record.load(Ordering::Acquire)) })
        })
    }

    pub fn object_of_loader(&self, loader: Loader) -> Option<Ref> {
        let containers = self.host.source.containers().len();
        match loader {
            Loader::Boot => None,
            Loader::Platform => self.root().get_ref(slot(containers)),
            Loader::Application => self.root().get_ref(slot(containers + 1)),
            Loader::Custom(custom) => custom.object(),
        }
    }

    pub(crate) fn bind_loaders(&self, context: &Context, platform: Ref, application: Ref) {
        let containers = self.host.source.containers().len();
        self.root().set_ref(context, slot(containers), Some(platform));
        self.root().set_ref(context, slot(containers + 1), Some(application));
    }

    /// Ties the JDK's module of this name, or the whole class path, to its `Module`.
    pub(crate) fn bind_module(&self, context: &Context, name: Option<&str>, module: Ref) {
        for (index, container) in self.host.source.containers().iter().enumerate() {
            let is_on_class_path = matches!(container.kind, ContainerKind::Jar | ContainerKind::Folder);
            if name.map_or(is_on_class_path, |name| container.kind == ContainerKind::Module && container.name == name) {
                self.root().set_ref(context, slot(index), Some(module));
            }
        }
        // The module system is itself made of classes of java.base, which have had no module until now.
        if name == Some("java.base") {
            for class in self.loaded_classes().into_iter().chain(self.primitive_classes()) {
                for ty in std::iter::successors(Some(class.ty), |ty| types::existing_array_of(ty)) {
                    types::mirror(ty).set_ref(context, program::known().class_module, Some(module));
                }
            }
        }
    }

    pub fn primitive_classes(&self) -> [&'static Class; 9] {
        std::array::from_fn(|index| self.primitive(Kind::PRIMITIVES.get(index).copied()))
    }

    /// Gives a new class its mirror and its statics. `module` is needed for a class that was defined from bytes.
    pub(crate) fn prepare(&self, class: &'static Class, module: Option<Ref>) {
        // The first few classes describe what a mirror is, so the boot prepares them afterwards.
        if !self.has_mirrors.load(Ordering::Relaxed) {
            return;
        }
        let (context, known, layout) = (Context::current(), program::known(), self.mirror_layout());
        let module = module.or_else(|| match class.origin {
            Origin::Generated(host) => host.mirror().get_ref(known.class_module),
            origin => self.module_of_container(self.home_of(origin, class.name).unwrap_or(self.base_module)),
        });
        let mirror = types::make_mirror(class.ty);
        mirror.set_ref(context, known.class_module, module);
        mirror.set_ref(context, known.class_loader, self.object_of_loader(class.loader));
        mirror.set(known.class_modifiers, class.modifiers().bits());
        mirror.set(layout.primitive, i8::from(class.is_primitive()));

        let statics = || class.fields().iter().filter(|field| field.is_static());
        let references = statics().filter(|field| field.kind == Kind::Reference).count() as i32;
        let holders = [
            (layout.static_references, known.object_array, references),
            (layout.static_values, known.long_array, statics().count() as i32 - references),
        ];
        for (field, ty, length) in holders.into_iter().filter(|holder| holder.2 > 0) {
            mirror.set_ref(context, field, Some(heap::new_immortal_array(types::get(ty), length, class.ty.tenant)));
        }
        statics().for_each(|field| set_constant_value(context, field));
    }
}

fn set_constant_value(context: &Context, field: &Field) {
    let (Some(index), Some(holder)) = (field.declaration.constant_value, field.holder()) else { return };
    let word = match (&field.pool.constants[index], field.kind.widened()) {
        (Constant::Int(value), Kind::Int) => value.to_word(),
        (Constant::Long(value), Kind::Long) => value.to_word(),
        (Constant::Float(value), Kind::Float) => value.to_word(),
        (Constant::Double(value), Kind::Double) => value.to_word(),
        (Constant::String(text), Kind::Reference) => strings::intern_constant(&to_utf16(text)).to_word(),
        _ => return,
    };
    // SAFETY: the constant is of the field's kind.
    unsafe { field.write(context, holder, word) };
}
