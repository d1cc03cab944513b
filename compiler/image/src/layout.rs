//! Where each type lies, and how code tests and dispatches on it.

use std::collections::{BTreeMap, BTreeSet};

use cezve_analysis::Analysis;
use cezve_ir::{ClassId, Function, MethodId, Program, Summaries, Summary, Symbol, WholeProgram};
use cezve_layout::{DISPLAY_DEPTH, Type, TypeId};
use cezve_linker::{Class, linker};
use cezve_lower::{Dispatch, Placement, TypeTest, slot_offset};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::liveness::Live;
use crate::names::Names;
use crate::vtables::Vtables;

/// The instantiated classes among each class and its subtypes, in the order of the type space.
pub(crate) type Subtypes = SecondaryMap<ClassId, Vec<ClassId>>;

pub struct Layout<'a> {
    pub analysis: &'a Analysis,
    /// See [`Placement::names_types`].
    pub names_types: bool,
    summaries: Summaries,
    /// The instantiated classes, each before its subclasses, and then the others.
    pub(crate) order: Vec<ClassId>,
    /// The classes that are tested for with a bit.
    pub(crate) tested: Vec<ClassId>,
    pub(crate) is_compiled: SecondaryMap<MethodId, bool>,
    pub(crate) object_array: ClassId,
    /// The size of the build's part of the type space.
    pub(crate) types_size: u32,
    pub(crate) null_checks: BTreeMap<MethodId, BTreeSet<u16>>,
    ids: SecondaryMap<ClassId, TypeId>,
    tests: FxHashMap<ClassId, TypeTest>,
    vtables: Vtables,
    names: Names<'a>,
}

impl<'a> Layout<'a> {
    /// Also drops the functions that nothing calls any more.
    pub fn new(analysis: &'a Analysis, functions: &mut Vec<Function>, summaries: Summaries) -> Self {
        let live = Live::new(analysis, functions);
        functions.retain(|function| live.methods[function.method]);
        let mut is_compiled = SecondaryMap::new();
        functions.iter().for_each(|function| is_compiled[function.method] = true);

        let order = type_order(analysis);
        let mut subtypes = Subtypes::new();
        for &id in order.iter().filter(|&&id| analysis.is_instantiated(id)) {
            let class = analysis.classes[id];
            let supertypes = class.ancestry().chain(class.all_interfaces());
            supertypes.for_each(|supertype| subtypes[class_id(analysis, supertype)].push(id));
        }
        let mut layout = Layout {
            analysis,
            names_types: false,
            summaries,
            order,
            tested: Vec::new(),
            is_compiled,
            object_array: class_id(analysis, linker().required_class("java/lang/Object").array()),
            types_size: 0,
            null_checks: live.null_checks,
            ids: SecondaryMap::new(),
            tests: FxHashMap::default(),
            vtables: Vtables::new(analysis, live.virtual_calls.iter().copied(), &subtypes),
            names: Names::new(analysis),
        };
        layout.choose_tests(live.type_tests.into_iter().collect(), &subtypes);
        layout.place_types();
        layout
    }

    fn choose_tests(&mut self, mut classes: Vec<ClassId>, subtypes: &Subtypes) {
        let analysis = self.analysis;
        let mut positions = SecondaryMap::new();
        self.order.iter().enumerate().for_each(|(position, &class)| positions[class] = position);
        classes.sort_by_key(|&class| positions[class]);
        for id in classes {
            let (class, subtypes) = (analysis.classes[id], &subtypes[id][..]);
            // Even a closed program makes array types as it runs.
            let is_complete = !analysis.is_open()
                && !class.is_array()
                && !subtypes.iter().any(|&subtype| analysis.classes[subtype].is_array());
            let test = match (subtypes.first(), subtypes.last()) {
                _ if analysis.class(id).is_leaf => TypeTest::Range(id, id),
                (None, _) if is_complete => TypeTest::Never,
                (Some(&first), Some(&last)) if is_complete && positions[last] - positions[first] < subtypes.len() => {
                    TypeTest::Range(first, last)
                }
                _ if !class.is_array() && !class.is_interface() && usize::from(class.ty.depth) < DISPLAY_DEPTH => {
                    TypeTest::Display(class.ty.depth.into())
                }
                _ => {
                    self.tested.push(id);
                    TypeTest::Bit(self.tested.len() as u32 - 1)
                }
            };
            self.tests.insert(id, test);
        }
    }

    fn place_types(&mut self) {
        let bits_size = self.tested.len().div_ceil(8).next_multiple_of(align_of::<Type>()) as u32;
        // No type is at zero.
        let mut end = align_of::<Type>() as u32;
        for &class in &self.order {
            self.ids[class] = TypeId(end + bits_size);
            end += bits_size + slot_offset(self.vtable(class).len() as u32);
        }
        self.types_size = end;
    }

    pub(crate) fn vtable(&self, class: ClassId) -> &[Option<MethodId>] {
        &self.vtables.tables[if self.analysis.classes[class].is_array() { self.object_array } else { class }]
    }

    /// The type that a type of the build becomes, or none if the executable lacks it.
    pub fn renumbered(&self, id: TypeId) -> TypeId {
        let class = (id != TypeId::NONE).then(|| Class::of(cezve_core::types::get(id)));
        class.and_then(|class| self.analysis.classes.get(class)).map_or(TypeId::NONE, |class| self.ids[class])
    }
}

pub(crate) fn class_id(analysis: &Analysis, class: &'static Class) -> ClassId {
    analysis.classes.get(class).unwrap_or_else(|| panic!("the analysis has left out {class}"))
}

/// Goes by name, so that a small change to a program moves few types. Those that extend `Object` are grouped by their
/// first interface, which often lets a range stand for that interface.
fn type_order(analysis: &Analysis) -> Vec<ClassId> {
    let mut order: Vec<_> = analysis.classes.iter().map(|(id, _)| id).collect();
    order.sort_by_cached_key(|&id| {
        let key = |class: &'static Class| (class.interfaces.first().map(|interface| interface.name), class.name);
        let mut path: Vec<_> = analysis.classes[id].ancestry().map(key).collect();
        path.reverse();
        (!analysis.is_instantiated(id), path)
    });
    order
}

impl Placement for Layout<'_> {
    fn program(&self) -> &dyn WholeProgram {
        self.analysis
    }

    fn summary(&self, method: MethodId) -> Summary {
        self.summaries[method]
    }

    fn type_id(&self, class: ClassId) -> TypeId {
        self.ids[class]
    }

    fn type_test(&self, class: ClassId) -> TypeTest {
        self.tests[&class]
    }

    fn names_types(&self) -> bool {
        self.names_types
    }

    fn first_late_class(&self) -> ClassId {
        let prompt = self.order.partition_point(|&class| self.analysis.is_instantiated(class));
        *self.order.get(prompt).expect("no interface is instantiated")
    }

    fn object_array(&self) -> ClassId {
        self.object_array
    }

    fn dispatch(&self, method: MethodId) -> Dispatch {
        self.vtables.dispatch[&method]
    }

    fn symbol_name(&self, symbol: Symbol) -> String {
        self.names.of(symbol)
    }
}
