//! The program that a text declares. Every class that is not abstract counts as instantiated.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{
    ClassFacts, ClassId, Constant, FieldFacts, FieldId, Function, Kind, MethodFacts, MethodId, NativeId, ObjectId,
    Program, Targets, WholeProgram,
};

const FEW: usize = 4;

#[derive(Default)]
pub struct Listing {
    pub functions: Vec<Function>,
    pub(super) is_open: bool,
    pub(super) classes: PrimaryMap<ClassId, Class>,
    pub(super) fields: PrimaryMap<FieldId, FieldFacts>,
    pub(super) methods: PrimaryMap<MethodId, MethodFacts>,
    pub(super) is_abstract: SecondaryMap<MethodId, bool>,
    pub(super) objects: PrimaryMap<ObjectId, Object>,
    pub(super) self_contained: PrimaryMap<NativeId, bool>,
    pub(super) constants: Vec<(Option<ObjectId>, FieldId, Constant)>,
}

#[derive(Clone)]
pub(super) struct Class {
    pub facts: ClassFacts,
    pub interfaces: Vec<ClassId>,
    pub is_abstract: bool,
}

pub(super) struct Object {
    pub class: ClassId,
    pub mirrors: Option<ClassId>,
    pub elements: Vec<Constant>,
}

impl Listing {
    fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.class(class).superclass)
    }

    pub(super) fn extends(&self, class: ClassId, superclass: ClassId) -> bool {
        self.lineage(class).any(|class| class == superclass)
    }

    fn instantiated(&self, of: ClassId) -> impl Iterator<Item = ClassId> {
        self.classes.keys().filter(move |&class| !self.classes[class].is_abstract && self.is_subtype(class, of))
    }

    fn selections(&self, method: MethodId) -> impl Iterator<Item = (ClassId, MethodId)> {
        self.instantiated(self.method(method).class).filter_map(move |class| Some((class, self.select(class, method)?)))
    }

    fn namesakes(&self, method: MethodId) -> impl Iterator<Item = MethodId> {
        let signature = |method| (&self.method(method).name, &self.method(method).descriptor);
        self.methods.keys().filter(move |&other| signature(other) == signature(method))
    }
}

impl Program for Listing {
    fn class(&self, class: ClassId) -> &ClassFacts {
        &self.classes[class].facts
    }

    fn field(&self, field: FieldId) -> &FieldFacts {
        &self.fields[field]
    }

    fn method(&self, method: MethodId) -> &MethodFacts {
        &self.methods[method]
    }

    fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        if let (Some((Kind::Reference, element)), Some((Kind::Reference, of))) =
            (self.class(class).element, self.class(of).element)
        {
            return self.is_subtype(element, of);
        }
        let Class { facts, interfaces, .. } = &self.classes[class];
        class == of || facts.superclass.iter().chain(interfaces).any(|&parent| self.is_subtype(parent, of))
    }

    fn select(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        let concrete = || self.namesakes(method).filter(|&other| !self.is_abstract[other]);
        let inherited = self.lineage(receiver).find_map(|class| concrete().find(|&m| self.method(m).class == class));
        inherited.or_else(|| concrete().find(|&default| self.is_subtype(receiver, self.method(default).class)))
    }

    fn class_of(&self, object: ObjectId) -> ClassId {
        self.objects[object].class
    }

    fn mirror(&self, class: ClassId) -> Option<ObjectId> {
        self.objects.keys().find(|&object| self.mirrored(object) == Some(class))
    }

    fn mirrored(&self, object: ObjectId) -> Option<ClassId> {
        self.objects[object].mirrors
    }

    fn constant_field(&self, object: Option<ObjectId>, field: FieldId) -> Option<Constant> {
        self.constants.iter().find(|constant| (constant.0, constant.1) == (object, field)).map(|constant| constant.2)
    }

    fn constant_element(&self, array: ObjectId, index: i32) -> Option<Constant> {
        self.objects[array].elements.get(index as usize).copied()
    }

    fn array_length(&self, array: ObjectId) -> i32 {
        self.objects[array].elements.len() as i32
    }

    fn field_at(&self, class: ClassId, offset: u32) -> Option<FieldId> {
        let is_there = |field: &FieldFacts| field.offset == offset && field.holder.is_none();
        self.fields.iter().find(|(_, field)| is_there(field) && self.extends(class, field.class)).map(|(id, _)| id)
    }
}

impl WholeProgram for Listing {
    fn is_open(&self) -> bool {
        self.is_open
    }

    fn targets(&self, method: MethodId, receiver: Option<ClassId>) -> Targets {
        let can_receive = |&(class, _): &(ClassId, MethodId)| receiver.is_none_or(|of| self.is_subtype(class, of));
        let all: Vec<_> = self.selections(method).filter(can_receive).collect();
        match all[..] {
            [] => Targets::None,
            [(_, first), ..] if all.iter().all(|&(_, other)| other == first) => Targets::One(first),
            _ if all.len() <= FEW => Targets::Few(all),
            _ => Targets::Many,
        }
    }

    fn implementations(&self, method: MethodId) -> Vec<MethodId> {
        self.namesakes(method).filter(|&other| self.selections(method).any(|(_, selected)| selected == other)).collect()
    }

    fn instantiated_subtypes(&self, class: ClassId, limit: usize) -> Option<Vec<ClassId>> {
        Some(self.instantiated(class).collect::<Vec<_>>()).filter(|all| all.len() <= limit)
    }

    fn is_self_contained(&self, native: NativeId) -> bool {
        self.self_contained[native]
    }
}
