//! The names of symbols. They say what they stand for, and do not depend on the order in which it was found.

use std::collections::VecDeque;
use std::sync::OnceLock;

use cezve_analysis::Analysis;
use cezve_core::Ref;
use cezve_ir::{ClassId, Kind, MethodId, ObjectId, Symbol};
use cezve_layout::TYPES_SYMBOL;
use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};
use cezve_linker::{Class, Implementation, Method, linker, text_of};
use cezve_mangle::distinct;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

/// How much of a string's text its name shows.
const SHOWN_CHARACTERS: usize = 24;

type Table<Id> = OnceLock<SecondaryMap<Id, String>>;

/// Most builds name only the runtime's functions, and never fill the tables.
pub struct Names<'a> {
    analysis: &'a Analysis,
    classes: Table<ClassId>,
    methods: Table<MethodId>,
    objects: Table<ObjectId>,
}

impl<'a> Names<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Names { analysis, classes: Table::new(), methods: Table::new(), objects: Table::new() }
    }

    pub fn of(&self, symbol: Symbol) -> String {
        let Analysis { classes, methods, natives, .. } = self.analysis;
        let classes = || self.classes.get_or_init(|| unique(classes.iter().map(|(id, class)| (id, class_name(class)))));
        let methods = || self.methods.get_or_init(|| unique(by_declaration(methods.iter().collect())));
        match symbol {
            Symbol::Method(method) => format!("m_{}", methods()[method]),
            Symbol::LateDispatch(method) => format!("dispatch_{}", methods()[method]),
            Symbol::MethodInfo(method) => format!("info_{}", methods()[method]),
            Symbol::TypeId(class) => format!("type_{}", classes()[class]),
            Symbol::Object(object) => self.objects.get_or_init(|| object_names(self.analysis))[object].clone(),
            Symbol::Native(native) => native_symbol(natives[native]),
            Symbol::Helper(helper) => helper.symbol().to_owned(),
            Symbol::Types => TYPES_SYMBOL.to_owned(),
        }
    }
}

/// The function, in Java's calling convention, that implements a `native` method.
pub fn native_symbol(method: &Method) -> String {
    match method.implementation() {
        Implementation::Native(native) => native.symbol.to_owned(),
        _ => distinct(&format!("native_{}", method_name(method)), &method.to_string()),
    }
}

/// Numbers the names that repeat.
fn unique<Id: EntityRef>(wanted: impl Iterator<Item = (Id, String)>) -> SecondaryMap<Id, String> {
    let (mut names, mut counts) = (SecondaryMap::new(), FxHashMap::<String, u32>::default());
    for (id, mut name) in wanted {
        while let count @ 2.. = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            name = format!("{name}_{count}");
        }
        names[id] = name;
    }
    names
}

fn by_declaration(mut methods: Vec<(MethodId, &Method)>) -> impl Iterator<Item = (MethodId, String)> {
    methods.sort_by_key(|(_, method)| (method.class.name, method.index, method.descriptor));
    methods.into_iter().map(|(id, method)| (id, method_name(method)))
}

/// An object is named after the static field that holds it, or else after the shortest way to it from one.
fn object_names(analysis: &Analysis) -> SecondaryMap<ObjectId, String> {
    let (mut names, mut pending) = (FxHashMap::<Ref, String>::default(), VecDeque::new());
    let mut classes = linker().loaded_classes();
    classes.sort_by_key(|class| class.name);
    for field in classes.into_iter().flat_map(Class::fields) {
        let Some(holder) = field.holder() else { continue };
        let is_reference = field.kind == Kind::Reference;
        let kind = if is_reference { "references" } else { "values" };
        names.entry(holder).or_insert_with(|| format!("static_{kind}_{}", class_name(field.class)));
        let name = || format!("static_{}_{}", class_name(field.class), plain(field.name));
        pending.extend(is_reference.then(|| holder.get_ref(field.offset)).flatten().map(|value| (value, name())));
    }
    pending.extend(analysis.objects.iter().filter_map(|(_, object)| Some((object, own_name(object)?))));

    while let Some((object, name)) = pending.pop_front() {
        if !names.contains_key(&object) {
            let name = own_name(object).unwrap_or(name);
            let held = reference_offsets(object).filter_map(|offset| Some((offset, object.get_ref(offset)?)));
            for (offset, target) in held.filter(|(_, target)| !names.contains_key(target)) {
                pending.push_back((target, distinct(&kind_name(target), &format!("{name}+{offset}"))));
            }
            names.insert(object, name);
        }
    }
    unique(analysis.objects.iter().map(|(id, object)| (id, names.remove(&object).unwrap_or_else(|| kind_name(object)))))
}

fn reference_offsets(object: Ref) -> impl Iterator<Item = u32> {
    let class = Class::of_object(object);
    let fields =
        class.ancestry().flat_map(Class::fields).filter(|field| field.kind == Kind::Reference && !field.is_static());
    let length = if class.is_array() && class.ty.kind == Kind::Reference { object.length() as u32 } else { 0 };
    fields.map(|field| field.offset).chain((0..length).map(|index| ELEMENTS_OFFSET + index * REFERENCE_SIZE))
}

/// Classes and strings need no owner to be told apart.
fn own_name(object: Ref) -> Option<String> {
    match Class::of_object(object).name {
        "java/lang/Class" => Some(format!("class_{}", class_name(Class::of_mirror(object)))),
        "java/lang/String" => {
            let text = text_of(object);
            let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
            Some(distinct(&format!("string_{}", plain(&shown)), &text))
        }
        _ => None,
    }
}

fn kind_name(object: Ref) -> String {
    format!("object_{}", class_name(Class::of_object(object)))
}

fn class_name(class: &Class) -> String {
    plain(&cezve_mangle::class(class.name))
}

fn method_name(method: &Method) -> String {
    plain(&cezve_mangle::method(method.class.name, method.name, method.descriptor))
}

/// Assemblers take fewer characters in a name than C compilers do.
fn plain(name: &str) -> String {
    name.chars().map(|character| if character.is_ascii_alphanumeric() { character } else { '_' }).collect()
}
