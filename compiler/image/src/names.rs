//! The names of symbols. They say what they stand for, and do not depend on the order in which it was found.

use cezve_analysis::Analysis;
use cezve_core::Ref;
use cezve_ir::{Kind, MethodId, ObjectId, Symbol};
use cezve_layout::TYPES_SYMBOL;
use cezve_linker::{Class, Implementation, Method, text_of};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// How much of a string's text its name shows.
const SHOWN_CHARACTERS: usize = 24;

pub struct Names {
    methods: SecondaryMap<MethodId, String>,
    objects: SecondaryMap<ObjectId, String>,
}

/// Most builds name only the runtime's functions, and never ask for the table.
pub fn name<'a>(analysis: &Analysis, symbol: Symbol, names: impl Fn() -> &'a Names) -> String {
    match symbol {
        Symbol::Method(method) => format!("m_{}", names().methods[method]),
        Symbol::LateDispatch(method) => format!("dispatch_{}", names().methods[method]),
        Symbol::MethodInfo(method) => format!("info_{}", names().methods[method]),
        Symbol::Object(object) => names().objects[object].clone(),
        Symbol::Native(native) => native_symbol(analysis.natives[native]),
        Symbol::Helper(helper) => helper.symbol().to_owned(),
        Symbol::Types => TYPES_SYMBOL.to_owned(),
    }
}

/// The function, in Java's calling convention, that implements a `native` method.
pub fn native_symbol(method: &Method) -> String {
    match method.implementation() {
        Implementation::Native(native) => native.symbol.to_owned(),
        _ => cezve_mangle::distinct(&format!("native_{}", method_name(method)), &method.to_string()),
    }
}

impl Names {
    pub fn new(analysis: &Analysis) -> Names {
        let mut counts = FxHashMap::<String, u32>::default();
        let mut unique = |mut name: String| loop {
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            if *count == 1 {
                return name;
            }
            name = format!("{name}_{count}");
        };
        let mut names = Names { methods: SecondaryMap::new(), objects: SecondaryMap::new() };
        analysis.methods.iter().for_each(|(id, method)| names.methods[id] = unique(method_name(method)));

        let mut holders = FxHashMap::default();
        for (_, field) in analysis.fields.iter() {
            let kind = if field.kind == Kind::Reference { "references" } else { "values" };
            holders.extend(field.holder().map(|holder| (holder, (kind, field.class))));
        }
        for (id, object) in analysis.objects.iter() {
            let holder = holders.get(&object).map(|(kind, class)| format!("static_{kind}_{}", plain(class.name)));
            names.objects[id] = unique(holder.unwrap_or_else(|| object_name(object)));
        }
        names
    }
}

fn method_name(method: &Method) -> String {
    plain(&cezve_mangle::method(method.class.name, method.name, method.descriptor))
}

fn object_name(object: Ref) -> String {
    match Class::of_object(object).name {
        "java/lang/Class" => format!("class_{}", plain(&cezve_mangle::class(Class::of_mirror(object).name))),
        "java/lang/String" => {
            let text = text_of(object);
            let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
            cezve_mangle::distinct(&format!("string_{}", plain(&shown)), &text)
        }
        class => format!("object_{}", plain(&cezve_mangle::class(class))),
    }
}

/// Assemblers take fewer characters in a name than C compilers do.
fn plain(name: &str) -> String {
    name.chars().map(|character| if character.is_ascii_alphanumeric() { character } else { '_' }).collect()
}
