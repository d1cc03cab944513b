//! The objects that exist at build time, followed through the fields that code reads.

use std::mem::take;

use cezve_core::{Ref, Word};
use cezve_ir::{FieldId, Kind, ObjectId};
use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_linker::{Class, Field, Method, linker};
use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Solver;
use crate::cause::Cause;

#[derive(Default)]
pub struct Heap {
    unscanned: Vec<Ref>,
    /// The static reference and `long` fields that are read.
    read_statics: Vec<FieldId>,
    /// What fills each `@Precomputed` field that is read, and where it has done so.
    precomputed: FxHashMap<FieldId, &'static Method>,
    filled: FxHashSet<(Ref, FieldId)>,
    /// The arrays of static fields are reached with a field, and are not scanned as arrays for that alone.
    holders: FxHashSet<Ref>,
    /// The values of the `long` fields that code reads. The JDK keeps the offsets of its fields only in those.
    pub longs: FxHashSet<u64>,
    /// Java code has run since the heap was last reviewed, so objects may have changed.
    pub has_changed: bool,
}

/// The objects in an array of references, and none for any other object.
fn elements(object: Ref) -> impl Iterator<Item = Ref> {
    let holds_references = Class::of_object(object).component().is_some_and(|component| !component.is_primitive());
    let length = if holds_references { object.length() as u32 } else { 0 };
    (0..length).filter_map(move |index| object.get_ref(ELEMENTS_OFFSET + index * REFERENCE_SIZE))
}

impl Solver<'_> {
    pub(super) fn reach_object(&mut self, object: Ref, cause: Cause) {
        if !matches!(cause, Cause::Mirror) {
            self.evidence.note(object);
            if Class::of_object(object).name == "java/lang/Class" {
                self.note_if_enum(Class::of_mirror(object));
            }
        }
        let id = self.entities.objects.insert(object);
        if self.reached.objects[id].is_none() || self.heap.holders.remove(&object) {
            self.reached.objects[id] = self.reason(cause);
            self.heap.unscanned.push(object);
        }
    }

    /// Gives a static field its place in the image.
    pub(super) fn place(&mut self, field: FieldId) {
        let linked = self.entities.fields[field];
        self.entities.classes.insert(linked.class);
        let Some(holder) = linked.holder() else { return };
        let id = self.entities.objects.insert(holder);
        if self.reached.objects[id].is_none() {
            self.reached.objects[id] = self.reason(Cause::Field(None, field));
            self.heap.holders.insert(holder);
        }
    }

    pub(super) fn scan_next_object(&mut self) -> bool {
        let Some(object) = self.heap.unscanned.pop() else { return false };
        let (id, class) = (self.entities.objects.insert(object), Class::of_object(object));
        self.instantiate(class, Cause::Object(id));
        if class.name == "java/lang/Class" {
            self.entities.classes.insert(Class::of_mirror(object));
        }
        let class_id = self.entities.classes.insert(class);
        self.reached.classes[class_id].instances.push(id);
        self.scan(id);
        true
    }

    fn scan(&mut self, id: ObjectId) {
        let object = self.entities.objects[id];
        elements(object).for_each(|element| self.reach_object(element, Cause::Object(id)));
        for class in Class::of_object(object).ancestry() {
            let class = self.entities.classes.insert(class);
            for index in 0..self.reached.classes[class].read_fields.len() {
                self.scan_field(Some(id), self.reached.classes[class].read_fields[index]);
            }
        }
    }

    pub(super) fn read(&mut self, field: FieldId, cause: Cause) {
        if self.reached.fields[field].read.is_some() {
            return;
        }
        self.reached.fields[field].read = self.reason(cause);
        self.place(field);
        let linked = self.entities.fields[field];
        if let Some(method) = linked.precomputed_by() {
            self.heap.precomputed.insert(field, method);
        } else if !matches!(linked.kind, Kind::Reference | Kind::Long) {
            return;
        }
        if linked.is_static() {
            self.heap.read_statics.push(field);
            return self.scan_field(None, field);
        }
        let class = self.entities.classes.insert(linked.class);
        self.reached.classes[class].read_fields.push(field);
        for subtype in self.reached.classes[class].subtypes.clone() {
            for instance in self.reached.classes[subtype].instances.clone() {
                self.scan_field(Some(instance), field);
            }
        }
    }

    fn scan_field(&mut self, owner: Option<ObjectId>, field: FieldId) {
        let linked = self.entities.fields[field];
        let receiver = owner.map(|owner| self.entities.objects[owner]);
        let Some(object) = receiver.or(linked.holder()) else { return };
        if let Some(&method) = self.heap.precomputed.get(&field)
            && !self.reached.is_open()
            && self.heap.filled.insert((object, field))
            && let Some(word) = self.run(method, receiver.map(Word::to_word).as_slice())
        {
            // SAFETY: the method's result has the type of the field.
            unsafe { linked.write(self.snapshot.context(), object, word) };
        }
        if linked.kind == Kind::Long {
            self.heap.longs.insert(linked.read(object));
        }
        let Some(target) = (linked.kind == Kind::Reference).then(|| object.get_ref(linked.offset)).flatten() else {
            return;
        };
        self.reach_object(target, Cause::Field(owner, field));
    }

    /// Catches up with what build-time code has done to the objects and fields that were seen before, and says whether
    /// that leaves anything to do.
    pub(super) fn review_heap(&mut self) -> bool {
        let (clock, has_changed) = (self.clock, take(&mut self.heap.has_changed));
        let longs = self.heap.longs.len();
        // `Unsafe` reads and writes a field whose offset has been given out.
        for class in (0..self.entities.classes.len()).map(EntityRef::new) {
            for field in self.entities.classes[class].fields().iter().filter(|field| field.is_exposed()) {
                let id = self.entities.fields.insert(field);
                if !field.class.is_system() || self.heap.longs.contains(&field.offset.into()) {
                    self.read(id, Cause::Root("access by offset"));
                }
                self.write(id);
            }
        }
        if has_changed {
            self.review_folded_fields();
            self.heap.read_statics.clone().into_iter().for_each(|field| self.scan_field(None, field));
            for class in (0..self.entities.classes.len()).map(EntityRef::new) {
                self.reached.classes[class].instances.clone().into_iter().for_each(|instance| self.scan(instance));
            }
        }
        self.clock != clock || self.heap.longs.len() != longs || self.heap.has_changed || !self.stale_methods.is_empty()
    }

    /// The interpreter may use any class and read any field. What only it can reach counts as late.
    pub(super) fn carry_everything(&mut self) {
        let mut pending: Vec<Ref> = self.heap.holders.drain().collect();
        pending.sort_by_key(|holder| self.entities.objects.get(*holder));
        pending.extend(
            self.entities
                .objects
                .iter()
                .filter(|(id, _)| self.reached.objects[*id].is_some())
                .map(|(_, object)| object),
        );
        for class in linker().loaded_classes() {
            self.entities.classes.insert(class);
        }
        pending.push(linker().root());
        let mut seen = FxHashSet::default();
        loop {
            while let Some(class) = self.next_class() {
                pending.push(class.mirror());
                pending.extend(class.fields().iter().filter_map(Field::holder));
            }
            let Some(object) = pending.pop() else { return };
            if !seen.insert(object) {
                continue;
            }
            let (id, class) = (self.entities.objects.insert(object), Class::of_object(object));
            if self.reached.objects[id].is_none() {
                self.reached.objects[id] = self.reason(Cause::Root("the interpreter"));
            }
            self.entities.classes.insert(class);
            if class.name == "java/lang/Class" {
                self.entities.classes.insert(Class::of_mirror(object));
            }
            let fields = class.ancestry().flat_map(Class::fields);
            let references = fields.filter(|field| field.kind == Kind::Reference && !field.is_static());
            pending.extend(references.filter_map(|field| object.get_ref(field.offset)).chain(elements(object)));
        }
    }
}
