//! The facade's headers and thunks.

use std::collections::BTreeSet;
use std::mem::offset_of;

use askama::Template;
use cezve_layout::object::{ELEMENTS_OFFSET, LENGTH_OFFSET};
use cezve_layout::{InitState, Kind, TYPES_SYMBOL, Type, TypeId};
use cezve_linker::{Method, linker};

use crate::exposed::{Exposed, Function, c_type};
use crate::{Facade, UTILITIES};

/// The letters in names such as `Func_VOI`.
const LETTERS: [(char, Option<Kind>); 8] = [
    ('V', None),
    ('O', Some(Kind::Reference)),
    ('I', Some(Kind::Int)),
    ('B', Some(Kind::Boolean)),
    ('L', Some(Kind::Long)),
    ('J', Some(Kind::Long)),
    ('F', Some(Kind::Float)),
    ('D', Some(Kind::Double)),
];

#[derive(Template)]
#[template(path = "facade/xmlvm.h", escape = "none")]
struct Prelude {
    function_types: BTreeSet<String>,
    primitives: Vec<(&'static str, char)>,
    /// The macro `type_` would hide a field that is called `type`.
    can_define_type: bool,
    state_offset: usize,
    mirror_offset: usize,
    length_offset: u32,
    elements_offset: u32,
}

#[derive(Template)]
#[template(path = "facade/class.h", escape = "none")]
struct Header<'a> {
    class: &'a Exposed,
    members: Vec<String>,
    slots: Vec<(&'a str, usize)>,
}

#[derive(Template)]
#[template(path = "facade/thunks.c", escape = "none")]
struct Thunks<'a> {
    classes: &'a [Exposed],
    symbol: &'a dyn Fn(&'static Method) -> String,
    types_symbol: &'static str,
    scanned_memory_type: u32,
    class_type_offset: u32,
    initialised: u8,
}

impl Thunks<'_> {
    fn symbol(&self, function: &Function) -> String {
        (self.symbol)(function.method)
    }
}

impl Facade {
    /// By name. `symbol` names the code of a bridge, and the function that compiled code calls for a native.
    /// `scanned_memory` is the type of [`Facade::scanned_memory`] in the executable.
    pub fn files(&self, symbol: &dyn Fn(&'static Method) -> String, scanned_memory: TypeId) -> Vec<(String, String)> {
        let dispatchers = self.entries().filter(|entry| entry.name.starts_with("xmlvm_dispatch_"));
        let mentioned = self.mentions.starting_with("Func_").cloned();
        let prelude = Prelude {
            function_types: dispatchers.map(type_name).chain(mentioned).filter_map(|name| typedef(&name)).collect(),
            primitives: Kind::PRIMITIVES.iter().map(|kind| (kind.name(), kind.letter())).collect(),
            can_define_type: self.fields().all(|field| field.name != "type"),
            state_offset: offset_of!(Type, state),
            mirror_offset: offset_of!(Type, mirror),
            length_offset: LENGTH_OFFSET,
            elements_offset: ELEMENTS_OFFSET,
        };
        let thunks = Thunks {
            classes: &self.classes,
            symbol,
            types_symbol: TYPES_SYMBOL,
            scanned_memory_type: scanned_memory.0,
            class_type_offset: linker().required_offset("java/lang/Class", "typeId"),
            initialised: InitState::Initialised as u8,
        };
        let mut files = vec![
            ("xmlvm.h".to_owned(), format!("{prelude}\n")),
            ("xmlvm-util.h".to_owned(), UTILITIES.to_owned()),
            ("org_xmlvm_runtime_XMLVMArray.h".to_owned(), "#include \"xmlvm.h\"\n".to_owned()),
            ("xmlvm-thunks.c".to_owned(), format!("{thunks}\n")),
            ("xmlvm.m".to_owned(), "/* XMLVM's instructions rename this file. It is not needed. */\n".to_owned()),
        ];
        let mut indices = 0..;
        for class in &self.classes {
            let slots = class.slots.iter().map(|slot| slot.name.as_str()).zip(&mut indices).collect();
            files
                .push((format!("{}.h", class.name), format!("{}\n", Header { class, members: members(class), slots })));
        }
        files
    }
}

/// The members of a struct that puts each field at its offset.
fn members(class: &Exposed) -> Vec<String> {
    let (mut members, mut names, mut end) = (Vec::new(), BTreeSet::new(), 0);
    for field in &class.fields {
        members.extend((field.offset > end).then(|| format!("char before_{0}[{0} - {end}]", field.offset)));
        let c_type = match field.kind {
            Kind::Boolean => "_Bool",
            Kind::Byte => "signed char",
            Kind::Char => "unsigned short",
            Kind::Short => "short",
            kind => c_type(Some(kind)),
        };
        let mut name = cezve_mangle::field(field.name);
        if !names.insert(name.clone()) {
            name = cezve_mangle::distinct(&name, &format!("{}{}", field.name, field.descriptor));
        }
        members.push(format!("{}{c_type} {name}", if field.is_volatile() { "volatile " } else { "" }));
        end = field.offset + field.kind.size();
    }
    if members.is_empty() { vec!["char none".to_owned()] } else { members }
}

fn type_name(function: &Function) -> String {
    let letter = |kind| LETTERS.iter().find(|(_, known)| *known == kind).map_or('I', |(letter, _)| *letter);
    let kinds = [function.method.result_kind()].into_iter().chain(function.method.parameter_kinds().map(Some));
    format!("Func_{}", kinds.map(letter).collect::<String>())
}

fn typedef(name: &str) -> Option<String> {
    let c_type = |letter| LETTERS.iter().find(|(known, _)| *known == letter).map(|(_, kind)| c_type(*kind));
    let types: Vec<_> = name.strip_prefix("Func_")?.chars().map(c_type).collect::<Option<_>>()?;
    let (result, parameters) = types.split_first().filter(|(_, parameters)| !parameters.contains(&"void"))?;
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    Some(format!("typedef {result} (*{name})({parameters});"))
}
