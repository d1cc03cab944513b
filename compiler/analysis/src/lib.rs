//! Finds what a program can reach, by rapid type analysis, and answers the later phases' questions about it.
//!
//! The analysis is optimistic. It has each method translated as if the program were closed, no further class were
//! instantiated and no further field written, so code that only those would lead to is never looked at. When one of
//! these assumptions fails, the methods that relied on it are translated again. Classes are initialised at build time as
//! code reaches them, and the heap is followed only through the fields that code reads.

mod areas;
mod cause;
mod class_path;
mod facts;
mod program;
mod solver;
mod why;

use std::collections::BTreeSet;

use cezve_core::Ref;
pub use cezve_frontend::Table;
use cezve_ir::{ClassId, FieldId, Function, MethodId, NativeId, ObjectId};
use cezve_layout::Upcall;
use cezve_linker::{Class, Field, Method};
use cezve_snapshot::Snapshot;

use crate::facts::Facts;
use crate::solver::{Reached, Solver};

#[derive(Clone, Default)]
pub struct Options {
    /// What [`Class::main_adapter`] gives. A library has none.
    pub main: Option<&'static Method>,
    /// `None` leaves it to what the program reaches.
    pub open: Option<bool>,
    /// Whether to compile more of what an open program is unlikely to run.
    pub release: bool,
    pub extra: Roots,
    /// The class, name and descriptor of each method that a profile has seen interpreted.
    pub interpreted: BTreeSet<[String; 3]>,
    /// The user's `native` methods whose code is linked into the executable.
    pub bound_natives: Vec<&'static Method>,
}

/// What code that the analysis cannot see may use.
#[derive(Clone, Default)]
pub struct Roots {
    pub methods: Vec<&'static Method>,
    pub virtual_calls: Vec<&'static Method>,
    /// Those that it instantiates.
    pub classes: Vec<&'static Class>,
    /// Those that it reads or writes.
    pub fields: Vec<&'static Field>,
}

pub struct Analysis {
    /// The types that the executable needs, with all their supertypes and component types.
    pub classes: Table<ClassId, &'static Class>,
    pub methods: Table<MethodId, &'static Method>,
    pub fields: Table<FieldId, &'static Field>,
    pub natives: Table<NativeId, &'static Method>,
    /// Besides those of the image, some that were only folded through.
    pub objects: Table<ObjectId, Ref>,
    /// The objects that the executable needs. A reference from one of them to any other object is never read.
    pub image: Vec<ObjectId>,
    pub main: Option<MethodId>,
    /// The methods that something other than compiled code may call.
    pub roots: Vec<MethodId>,
    /// The classes that reachable code names and the class path lacks, sorted.
    pub missing_classes: Vec<String>,
    /// For those that are damaged or too new, the name, a colon and what is wrong.
    pub unreadable_classes: Vec<String>,
    reached: Reached,
    facts: Facts,
}

/// In a closed program every method that is called has a function. In an open one, those without are interpreted.
pub fn analyse(snapshot: &Snapshot, options: &Options) -> (Analysis, Vec<Function>) {
    let (entities, reached, functions) = Solver::new(snapshot, options).solve();
    let mut roots = reached.roots.clone();
    if reached.is_open() {
        // The interpreter seldom runs the callers of a private method that is compiled.
        let is_shared = |id: &MethodId| !entities.methods[*id].is_generated() && !entities.methods[*id].is_private();
        roots.extend(functions.iter().map(|function| function.method).filter(is_shared));
    }
    roots.retain(|&id| functions.binary_search_by_key(&id, |function| function.method).is_ok());
    roots.sort_unstable();
    roots.dedup();
    let analysis = Analysis {
        facts: Facts::new(&entities, &reached),
        image: entities.objects.iter().map(|(id, _)| id).filter(|&id| reached.objects[id].is_some()).collect(),
        main: options.main.and_then(|main| entities.methods.get(main)),
        roots,
        unreadable_classes: reached.unreadable_classes.iter().cloned().collect(),
        missing_classes: reached.missing_classes.iter().cloned().collect(),
        classes: entities.classes,
        methods: entities.methods,
        fields: entities.fields,
        natives: entities.natives,
        objects: entities.objects,
        reached,
    };
    for function in functions.iter().filter(|_| cfg!(debug_assertions)) {
        if let Err(fault) = cezve_ir::verify(function, &analysis) {
            panic!("{fault}\n{}", cezve_ir::print(function, &analysis));
        }
    }
    (analysis, functions)
}

impl Analysis {
    pub fn image_object(&self, object: Ref) -> Option<ObjectId> {
        self.objects.get(object).filter(|&id| self.reached.objects[id].is_some())
    }

    /// Whether anything may read a field.
    pub fn is_read(&self, field: &'static Field) -> bool {
        self.reached.is_open() || self.fields.get(field).is_some_and(|id| self.reached.fields[id].read.is_some())
    }

    /// Any other class has no instances, or is late.
    pub fn is_instantiated(&self, class: ClassId) -> bool {
        self.reached.classes[class].instantiated.is_some()
    }

    /// The static initialiser, if it is left to run time and is compiled.
    pub fn initialiser(&self, class: ClassId) -> Option<MethodId> {
        self.compiled(self.classes[class].initialiser()?)
    }

    /// The method for an upcall, unless the runtime can never make it.
    pub fn upcall(&self, upcall: Upcall) -> Option<MethodId> {
        self.compiled(solver::upcall_method(upcall))
    }

    fn compiled(&self, method: &'static Method) -> Option<MethodId> {
        self.methods.get(method).filter(|&id| self.is_compiled(id))
    }

    fn is_compiled(&self, method: MethodId) -> bool {
        self.reached.methods[method].cause.is_some() && !self.reached.methods[method].is_dropped
    }
}
