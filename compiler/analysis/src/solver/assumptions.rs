//! The answers that the front end gets, and which methods rely on each of those that may prove wrong.

use std::mem::{replace, take};

use cezve_core::{Context, Ref, Word};
use cezve_frontend::{Entities, Resolver};
use cezve_ir::{Cfg, Kind, MethodId, Op};
use cezve_linker::{Class, ErrorKind, Field, Implementation, LinkError, Method};
use rustc_hash::FxHashMap;

use super::Solver;
use super::roots::needs_linker;
use crate::facts::is_trusted;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Assumption {
    Closed,
    NoInstances(&'static Class),
    NoMoreEnums,
    NoMoreSubtypes(&'static Class),
    /// The field keeps the values that it has in the image.
    Unwritten(&'static Field),
}

#[derive(Default)]
pub struct Assumptions {
    pub translating: Option<MethodId>,
    dependants: FxHashMap<Assumption, Vec<MethodId>>,
    /// The values that were folded in the belief that their fields are not written.
    folded: Vec<(Ref, &'static Field, u64)>,
    enums: Vec<&'static Class>,
    /// A call is run once, so that every translation sees the same object.
    results: FxHashMap<(&'static Method, Vec<u64>), Option<u64>>,
    /// The constants that each initialiser which is left to run time will store.
    promised: FxHashMap<&'static Class, FxHashMap<&'static Field, u64>>,
}

impl Solver<'_> {
    /// Every assumption holds only in a closed program. Gives whether it could be made.
    fn assume(&mut self, assumption: Assumption) -> bool {
        if let (false, Some(method)) = (self.reached.is_open(), self.assumptions.translating) {
            let dependants = self.assumptions.dependants.entry(assumption).or_default();
            if dependants.last() != Some(&method) {
                dependants.push(method);
            }
        }
        !self.reached.is_open()
    }

    pub(super) fn assume_closed(&mut self) -> bool {
        self.assume(Assumption::Closed)
    }

    pub(super) fn refute(&mut self, assumption: Assumption) {
        let dependants = self.assumptions.dependants.remove(&assumption);
        self.translate_again(dependants.unwrap_or_default());
    }

    pub(super) fn refute_all(&mut self) {
        let mut dependants: Vec<_> = take(&mut self.assumptions.dependants).into_values().flatten().collect();
        dependants.sort_unstable();
        self.translate_again(dependants);
    }

    /// The program has an instance of the class, or its `Class` object.
    pub(super) fn note_if_enum(&mut self, class: &'static Class) {
        let is_enum = class.superclass.is_some_and(|parent| parent.name == "java/lang/Enum");
        if is_enum && !self.assumptions.enums.contains(&class) {
            self.assumptions.enums.push(class);
            self.refute(Assumption::NoMoreEnums);
        }
    }

    fn translate_again(&mut self, methods: Vec<MethodId>) {
        let is_new = |method: &MethodId| !replace(&mut self.reached.methods[*method].is_queued, true);
        self.stale_methods.extend(methods.into_iter().filter(is_new));
    }

    /// An initialiser may have changed a field that no compiled code writes.
    pub(super) fn review_folded_fields(&mut self) {
        for (object, field, word) in take(&mut self.assumptions.folded) {
            if field.read(object) == word {
                self.assumptions.folded.push((object, field, word));
            } else {
                self.refute(Assumption::Unwritten(field));
            }
        }
    }

    pub(super) fn initialise_now(&mut self, class: &'static Class) -> bool {
        self.heap.has_changed |= !class.is_initialised();
        self.snapshot.initialise(class)
    }

    pub(super) fn run(&mut self, method: &'static Method, arguments: &[u64]) -> Option<u64> {
        self.heap.has_changed = true;
        self.snapshot.evaluate(method, arguments)
    }

    fn lasting_value(&mut self, object: Option<Ref>, field: &'static Field) -> Option<u64> {
        if field.is_static() && !field.class.is_initialised() {
            return self.promised_value(field);
        }
        let object = object.or(field.holder()).filter(|_| field.precomputed_by().is_none())?;
        let word = field.read(object);
        if is_trusted(field) || (word != 0 && field.is_stable()) {
            return Some(word);
        }
        let is_written = self.entities.fields.get(field).is_some_and(|id| self.reached.fields[id].is_written);
        if is_written || field.is_exposed() || !self.assume(Assumption::Unwritten(field)) {
            return None;
        }
        // Its class must be among those that are reviewed for exposed fields.
        self.entities.classes.insert(field.class);
        self.assumptions.folded.push((object, field, word));
        Some(word)
    }

    /// The value that a class which is initialised at run time gives one of its handles or offsets. Unless those are
    /// constants, a class like `Striped64` would make the program open just because it also counts the processors.
    fn promised_value(&mut self, field: &'static Field) -> Option<u64> {
        let is_eligible = |field: &Field| match field.descriptor {
            "Ljava/lang/invoke/VarHandle;" | "Ljdk/internal/misc/Unsafe;" => field.is_final(),
            descriptor => descriptor == "J" && field.is_final() && field.class.is_system(),
        };
        let class = field.class;
        let initialiser = class.initialiser().filter(|_| is_eligible(field))?;
        // One value may be computed from another, so each round may find more.
        let mut is_growing = !self.assumptions.promised.contains_key(class);
        while is_growing {
            let known = self.assumptions.promised.entry(class).or_default().len();
            let mut stored = self.constants_stored_by(initialiser);
            stored.retain(|field, _| field.class == class && is_eligible(field));
            is_growing = stored.len() > known;
            self.assumptions.promised.insert(class, stored);
        }
        self.assumptions.promised[class].get(field).copied()
    }

    /// The static fields that a method writes in one place only, and with a constant.
    fn constants_stored_by(&mut self, method: &'static Method) -> FxHashMap<&'static Field, u64> {
        let function = cezve_frontend::translate(method, self);
        let mut stores = FxHashMap::default();
        for &inst in Cfg::reverse_postorder(&function).iter().flat_map(|&block| &function[block].insts) {
            if let (Op::PutField(field), &[value]) = (function[inst].op, &function[inst].args[..]) {
                let object = function.object(value).map(|object| self.entities.objects[object].to_word());
                let word = object.or(function.bits(value).map(|bits| bits as u64));
                stores.entry(self.entities.fields[field]).and_modify(|word| *word = None).or_insert(word);
            }
        }
        stores.into_iter().filter_map(|(field, word)| Some((field, word?))).collect()
    }
}

impl Resolver for Solver<'_> {
    fn context(&self) -> &'static Context {
        self.snapshot.context()
    }

    fn entities(&mut self) -> &mut Entities {
        &mut self.entities
    }

    fn initialise(&mut self, class: &'static Class) -> bool {
        self.initialise_now(class)
    }

    fn evaluate(&mut self, method: &'static Method, arguments: &[u64]) -> Option<u64> {
        let call = (method, arguments.to_vec());
        self.assumptions.results.get(&call).copied().unwrap_or_else(|| {
            let result = self.run(method, arguments);
            self.assumptions.results.insert(call, result);
            self.heap.longs.extend(result.filter(|_| method.result_kind() == Some(Kind::Long)));
            result
        })
    }

    fn field_value(&mut self, object: Option<Ref>, field: &'static Field) -> Option<u64> {
        let word = self.lasting_value(object, field)?;
        self.heap.longs.extend((field.kind == Kind::Long).then_some(word));
        Some(word)
    }

    fn is_open(&mut self) -> bool {
        !self.assume_closed()
    }

    fn may_have_instances(&mut self, class: &'static Class) -> bool {
        let has_instances =
            self.entities.classes.get(class).is_some_and(|id| !self.reached.classes[id].subtypes.is_empty());
        // Even a closed executable makes array types as it runs.
        has_instances || class.is_array() || !self.assume(Assumption::NoInstances(class))
    }

    fn enums(&mut self) -> Option<Vec<&'static Class>> {
        self.assume(Assumption::NoMoreEnums).then(|| self.assumptions.enums.clone())
    }

    fn subtypes(&mut self, class: &'static Class) -> Option<Vec<&'static Class>> {
        let id = self.entities.classes.insert(class);
        self.assume(Assumption::NoMoreSubtypes(class))
            .then(|| self.reached.classes[id].subtypes.iter().map(|&subtype| self.entities.classes[subtype]).collect())
    }

    fn is_bound(&mut self, method: &'static Method) -> bool {
        match method.implementation() {
            Implementation::Native(native) => !(needs_linker(native) && self.leaves_out_lookup()),
            _ => self.options.bound_natives.contains(&method),
        }
    }

    fn leaves_out_lookup(&mut self) -> bool {
        let is_forced = self.options.open == Some(false);
        self.reached.left_out.extend(self.assumptions.translating.filter(|_| is_forced));
        is_forced
    }

    fn note_failure(&mut self, error: &LinkError) {
        if let LinkError::Failed(ErrorKind::ClassNotFound, name) = error {
            self.reached.missing_classes.insert(name.replace('/', "."));
        } else if let LinkError::Failed(ErrorKind::ClassFormat | ErrorKind::UnsupportedClassVersion, message) = error {
            self.reached.unreadable_classes.insert(message.to_string());
        }
    }
}
