//! The type space: each type's test bits, descriptor and vtable.

use std::mem::offset_of;
use std::sync::atomic::Ordering;

use cezve_assembly::{Place, Section};
use cezve_ir::{ClassId, Symbol};
use cezve_layout::{InitState, Type, TypeFlags, TypeId, test_bit};
use cezve_linker::Class;
use cezve_lower::{Placement, slot_offset};
use rustc_hash::FxHashMap;

use crate::writer::Writer;

impl Writer<'_> {
    pub fn types(&mut self) {
        let layout = self.layout;
        let size = (layout.types_size + self.longest_type()) as usize;
        let base = self.assembly.reserve(Section::Types, size, align_of::<Type>());
        self.assembly.define(Symbol::Types, base, size);

        let bits = layout.tested.iter().zip(0..).map(|(&class, bit)| (self.analysis.classes[class], bit));
        let bits: FxHashMap<_, u32> = bits.collect();
        for &id in &layout.order {
            let at = base + layout.type_id(id).0 as usize;
            self.test_bits(at, self.analysis.classes[id], &bits);
            self.descriptor(at, id);
            for (target, slot) in layout.vtable(id).iter().zip(0..) {
                if let Some(target) = *target {
                    self.assembly.point(at + slot_offset(slot) as usize, Symbol::Method(target));
                }
            }
            self.sizes[id] += slot_offset(layout.vtable(id).len() as u32) as usize;
        }
    }

    /// Code may load a slot of a late type before it knows that there is none, so this much follows the last type.
    pub fn longest_type(&self) -> u32 {
        slot_offset(self.layout.order.iter().map(|&class| self.layout.vtable(class).len()).max().unwrap_or(0) as u32)
    }

    fn test_bits(&mut self, at: Place, class: &'static Class, bits: &FxHashMap<&'static Class, u32>) {
        let mut bytes = vec![0; bits.len().div_ceil(8)];
        let mut set = |bit: &u32| {
            let (offset, mask) = test_bit(*bit);
            let index = bytes.len() - offset.unsigned_abs() as usize;
            bytes[index] |= mask;
        };
        if class.is_array() {
            bits.iter().filter(|(tested, _)| class.is_subtype_of(tested)).for_each(|(_, bit)| set(bit));
        } else {
            class.ancestry().chain(class.all_interfaces()).filter_map(|supertype| bits.get(supertype)).for_each(set);
        }
        self.assembly.write(Place { offset: at.offset - bytes.len() as u32, ..at }, &bytes);
    }

    fn descriptor(&mut self, at: Place, id: ClassId) {
        let (layout, class) = (self.layout, self.analysis.classes[id]);
        let ty = class.ty;
        let display = ty.display.iter().enumerate().map(|(depth, &id)| (depth * size_of::<TypeId>(), id));
        let related = [
            (offset_of!(Type, id), ty.id),
            (offset_of!(Type, superclass), ty.superclass),
            (offset_of!(Type, component), ty.component),
            (offset_of!(Type, array), TypeId(ty.array.load(Ordering::Relaxed))),
        ];
        for (offset, related) in display.map(|(offset, id)| (offset_of!(Type, display) + offset, id)).chain(related) {
            self.type_id(at + offset, layout.renumbered(related));
        }

        let initialiser = self.analysis.initialiser(id).filter(|_| !class.is_initialised());
        let initialiser = initialiser.filter(|&method| layout.is_compiled[method]);
        let mut flags = ty.flags;
        if initialiser.is_some() || !layout.program().is_open() {
            flags.remove(TypeFlags::LINKED_INITIALISER);
        }
        let state = if class.is_initialised() { InitState::Initialised } else { InitState::Uninitialised };
        let plain: [(usize, &[u8]); 7] = [
            (offset_of!(Type, reference_map), &ty.reference_map.to_le_bytes()),
            (offset_of!(Type, size), &ty.size.to_le_bytes()),
            (offset_of!(Type, depth), &ty.depth.to_le_bytes()),
            (offset_of!(Type, flags), &flags.bits().to_le_bytes()),
            (offset_of!(Type, shape), &[ty.shape as u8]),
            (offset_of!(Type, kind), &[ty.kind as u8]),
            (offset_of!(Type, state), &[state as u8]),
        ];
        plain.into_iter().for_each(|(offset, bytes)| self.assembly.write(at + offset, bytes));

        self.u32_slice(at + offset_of!(Type, far_references), ty.far_references.get().iter().copied());
        let interfaces = ty.interfaces.get().iter().map(|&interface| layout.renumbered(interface).0);
        self.u32_slice(at + offset_of!(Type, interfaces), interfaces);
        self.byte_slice(at + offset_of!(Type, name), ty.name.get());
        self.point_at_object(at + offset_of!(Type, mirror), class.mirror());
        if let Some(initialiser) = initialiser {
            self.assembly.point(at + offset_of!(Type, initialiser), Symbol::Method(initialiser));
        }
    }
}
