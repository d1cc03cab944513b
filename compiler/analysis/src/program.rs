//! The analysis as the optimiser sees it.

use cezve_core::native::Needs;
use cezve_core::{Ref, Word};
use cezve_ir::{
    ClassFacts, ClassId, Constant, FieldFacts, FieldId, Kind, MethodFacts, MethodId, NativeId, ObjectId, Program,
    Targets, WholeProgram,
};
use cezve_layout::object::ELEMENTS_OFFSET;
use cezve_linker::{Class, Implementation};

use crate::Analysis;

/// How many receiver classes [`Targets::Few`] may list.
const FEW: usize = 4;

impl Analysis {
    fn constant(&self, kind: Kind, word: u64) -> Option<Constant> {
        if kind != Kind::Reference || word == 0 {
            return Some(Constant::Bits(word as i64));
        }
        // SAFETY: the word was read from a reference slot, and nothing is collected in a build.
        self.image_object(unsafe { Ref::from_word(word) }).map(Constant::Object)
    }

    fn is_array(&self, class: ClassId) -> bool {
        self.classes[class].is_array()
    }
}

impl Program for Analysis {
    fn class(&self, class: ClassId) -> &ClassFacts {
        &self.facts.classes[class]
    }

    fn field(&self, field: FieldId) -> &FieldFacts {
        &self.facts.fields[field]
    }

    fn method(&self, method: MethodId) -> &MethodFacts {
        &self.facts.methods[method]
    }

    fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        self.classes[class].is_subtype_of(self.classes[of])
    }

    fn select(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        self.reached.selections.get(&(receiver, method)).copied()
    }

    fn class_of(&self, object: ObjectId) -> ClassId {
        self.classes.get(Class::of_object(self.objects[object])).expect("an object of the image has a type")
    }

    fn mirror(&self, class: ClassId) -> Option<ObjectId> {
        self.image_object(self.classes[class].mirror())
    }

    fn mirrored(&self, object: ObjectId) -> Option<ClassId> {
        let object = Some(self.objects[object]).filter(|&object| Class::of_object(object).name == "java/lang/Class")?;
        self.classes.get(Class::of_mirror(object))
    }

    fn constant_field(&self, object: Option<ObjectId>, id: FieldId) -> Option<Constant> {
        let field = self.fields[id];
        let object = match object {
            // In code that cannot run, the object may be of any class.
            Some(object) => {
                Some(self.objects[object]).filter(|&object| Class::of_object(object).is_subtype_of(field.class))
            }
            None => field.holder().filter(|_| field.class.is_initialised()),
        };
        let word = field.read(object?);
        let is_unwritten = !self.reached.is_open() && !self.reached.fields[id].is_written;
        let is_constant = is_unwritten || self.field(id).is_trusted || (word != 0 && field.is_stable());
        self.constant(field.kind, word).filter(|_| is_constant)
    }

    fn constant_element(&self, array: ObjectId, index: i32) -> Option<Constant> {
        if !self.facts.stable_arrays.contains(&array) || !(0..self.array_length(array)).contains(&index) {
            return None;
        }
        let (array, kind) = (self.objects[array], self.objects[array].ty().kind);
        let word = array.get_word(kind, ELEMENTS_OFFSET + index as u32 * kind.size());
        self.constant(kind, word).filter(|_| word != 0)
    }

    fn array_length(&self, array: ObjectId) -> i32 {
        let array = self.objects[array];
        if Class::of_object(array).is_array() { array.length() } else { 0 }
    }

    fn field_at(&self, class: ClassId, offset: u32) -> Option<FieldId> {
        let mut fields = self.classes[class].ancestry().flat_map(Class::fields);
        self.fields.get(fields.find(|field| field.offset == offset && !field.is_static())?)
    }
}

impl WholeProgram for Analysis {
    fn is_open(&self) -> bool {
        self.reached.is_open()
    }

    fn targets(&self, method: MethodId, receiver: Option<ClassId>) -> Targets {
        match self.reached.methods[method].implementations[..] {
            [] => return Targets::None,
            [only] => return Targets::One(only),
            _ => {}
        }
        let subtypes = |class: ClassId| &self.reached.classes[class].subtypes;
        let declaring = self.method(method).class;
        // An array's own list lacks its subtypes, but all arrays have the same methods.
        let receiver =
            receiver.filter(|&class| !self.is_array(class) && subtypes(class).len() < subtypes(declaring).len());
        let mut found: Vec<(ClassId, MethodId)> = Vec::new();
        let mut differ = false;
        for &class in subtypes(receiver.unwrap_or(declaring)) {
            let Some(target) = self.select(class, method) else { continue };
            found.push((class, target));
            differ |= target != found[0].1;
            if differ && found.len() > FEW {
                return Targets::Many;
            }
        }
        match found.first() {
            None => Targets::None,
            Some(&(_, only)) if !differ => Targets::One(only),
            // Array types are made at run time, so no list of classes that has one is complete.
            Some(_) if found.iter().any(|&(class, _)| self.is_array(class)) => Targets::Many,
            Some(_) => Targets::Few(found),
        }
    }

    fn implementations(&self, method: MethodId) -> Vec<MethodId> {
        self.reached.methods[method].implementations.clone()
    }

    fn instantiated_subtypes(&self, class: ClassId, limit: usize) -> Option<Vec<ClassId>> {
        let subtypes = &self.reached.classes[class].subtypes;
        let is_complete = || !self.is_array(class) && !subtypes.iter().any(|&subtype| self.is_array(subtype));
        (subtypes.len() <= limit && is_complete()).then(|| subtypes.clone())
    }

    fn is_self_contained(&self, native: NativeId) -> bool {
        let Implementation::Native(native) = self.natives[native].implementation() else { return false };
        matches!(native.needs, Needs::Nothing | Needs::Arrays)
    }
}
