//! One C file: its functions, and the declarations and frames that they need.

use std::collections::BTreeSet;
use std::fmt::Write;

use cezve_ir::{FieldId, Function, MethodId, Origin, Symbol, Ty, WholeProgram};
use cezve_lower::{Placement, keep_arrays_alive};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::expression::word_type;
use crate::{PRELUDE_NAME, identifier};

pub struct Unit<'a> {
    pub(crate) placement: &'a dyn Placement,
    pub(crate) program: &'a dyn WholeProgram,
    /// Whether Java's lines are given to the compiler, and not only to the reader.
    pub(crate) debug_info: bool,
    pub(crate) code: String,
    names: FxHashMap<Symbol, String>,
    fields: FxHashMap<FieldId, String>,
    field_names: BTreeSet<String>,
    declarations: BTreeSet<String>,
    /// The number of each frame, by its method, line, bytecode index and caller.
    frames: FxHashMap<(MethodId, u16, u16, Option<usize>), usize>,
    frame_records: String,
    prototypes: String,
}

/// A finished C file.
pub struct Source {
    pub text: String,
    /// All that it defines or refers to, in order.
    pub symbols: Vec<Symbol>,
    prototypes: String,
}

impl Source {
    /// Declares its functions for C that people write. Generated files declare just what they use, so that a change to
    /// one class compiles no other again.
    pub fn header(&self) -> String {
        format!("#pragma once\n#include \"{PRELUDE_NAME}\"\n\n{}", self.prototypes)
    }
}

impl<'a> Unit<'a> {
    pub fn new(placement: &'a dyn Placement, debug_info: bool) -> Self {
        Unit {
            placement,
            program: placement.program(),
            debug_info,
            code: String::new(),
            names: FxHashMap::default(),
            fields: FxHashMap::default(),
            field_names: BTreeSet::new(),
            declarations: BTreeSet::new(),
            frames: FxHashMap::default(),
            frame_records: String::new(),
            prototypes: String::new(),
        }
    }

    /// The function must have been lowered.
    pub fn add(&mut self, mut function: Function) {
        keep_arrays_alive(&mut function, self.program);
        Body::new(self, &function).write();
        let types = parameter_types(self.program.method(function.method).parameters.iter().copied());
        _ = writeln!(self.prototypes, "EXTERN Returned {}({types});", self.names[&Symbol::Method(function.method)]);
    }

    pub fn finish(self) -> Source {
        let mut text = format!("#include \"{PRELUDE_NAME}\"\n\n");
        self.declarations.iter().for_each(|declaration| _ = writeln!(text, "{declaration};"));
        _ = write!(text, "{}\n{}", self.code, self.frame_records);
        let mut symbols: Vec<_> = self.names.into_keys().collect();
        symbols.sort_unstable();
        Source { text, symbols, prototypes: self.prototypes }
    }

    /// The name of a symbol, which is declared if its type does not depend on its use.
    pub(crate) fn name(&mut self, symbol: Symbol) -> String {
        if let Some(name) = self.names.get(&symbol) {
            return name.clone();
        }
        let name = self.placement.symbol_name(symbol);
        match symbol {
            Symbol::Method(method) | Symbol::LateDispatch(method) => {
                self.declare_function(&name, self.program.method(method).parameters.iter().copied());
            }
            Symbol::Object(_) | Symbol::TypeId(_) => _ = self.declarations.insert(format!("EXTERN char {name}[]")),
            Symbol::MethodInfo(_) | Symbol::Native(_) | Symbol::Helper(_) | Symbol::Types => {}
        }
        self.names.entry(symbol).or_insert(name).clone()
    }

    pub(crate) fn declare_function(&mut self, name: &str, parameters: impl Iterator<Item = Ty>) {
        self.declarations.insert(format!("EXTERN Returned {name}({})", parameter_types(parameters)));
    }

    pub(crate) fn field(&mut self, id: FieldId) -> String {
        let name = self.fields.entry(id).or_insert_with(|| {
            let field = self.program.field(id);
            let mut name = identifier(&format!("f_{}_{}", self.program.class(field.class).name, field.name));
            while !self.field_names.insert(name.clone()) {
                name.push('_');
            }
            self.declarations.insert(format!("DECLARE_FIELD({name}, {}, {})", field.kind.name(), field.offset));
            name
        });
        name.clone()
    }

    pub(crate) fn frame(&mut self, function: &Function, origin: Origin) -> usize {
        let data = function.origins[origin];
        let caller = data.caller.map(|caller| self.frame(function, caller));
        let (next, line, bci) = (self.frames.len() + 1, data.line, data.bci);
        let number = *self.frames.entry((data.method, line, bci, caller)).or_insert(next);
        if number == next {
            let method = self.name(Symbol::MethodInfo(data.method));
            _ = match caller {
                None => writeln!(self.frame_records, "FRAME({number}, {method}, {line}, {bci});"),
                Some(at) => writeln!(self.frame_records, "INLINED_FRAME({number}, {method}, {line}, {bci}, {at});"),
            };
        }
        number
    }
}

pub(crate) fn parameter_types(parameters: impl Iterator<Item = Ty>) -> String {
    parameters.fold("Context *".to_owned(), |list, ty| list + ", " + word_type(ty))
}
