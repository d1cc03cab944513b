//! The fixed point: work lists of methods, types and objects, each of which may add to the others.

mod assumptions;
mod code;
mod evidence;
mod heap;
mod named_methods;
mod parking;
mod roots;
mod types;

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;

use cezve_frontend::Entities;
use cezve_ir::{ClassId, FieldId, Function, MethodId, NativeId, ObjectId};
use cezve_snapshot::Snapshot;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::evidence::clue_text;
use self::parking::Distance;
pub use self::roots::upcall_method;
use crate::Options;
use crate::cause::{Cause, Reason};

/// All that is known to be reachable. It only grows.
#[derive(Default)]
pub struct Reached {
    pub open: Option<Cause>,
    pub classes: SecondaryMap<ClassId, ClassState>,
    pub methods: SecondaryMap<MethodId, MethodState>,
    pub fields: SecondaryMap<FieldId, FieldState>,
    pub objects: SecondaryMap<ObjectId, Option<Reason>>,
    /// What a virtual call runs on each instantiated class.
    pub selections: FxHashMap<(ClassId, MethodId), MethodId>,
    pub roots: Vec<MethodId>,
    /// The methods that need the class linker, in a program that is closed by force.
    pub left_out: BTreeSet<MethodId>,
    pub missing_classes: BTreeSet<String>,
    pub unreadable_classes: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub struct ClassState {
    pub instantiated: Option<Reason>,
    /// That of the nearest allocation.
    distance: Distance,
    /// The instantiated classes among it and its subtypes.
    pub subtypes: Vec<ClassId>,
    /// Those of its methods that are called virtually.
    virtual_calls: Vec<MethodId>,
    /// Calls of its instance methods, which cannot happen before there is an instance.
    waiting: Vec<(MethodId, Cause)>,
    /// The objects of the image that are of exactly this class.
    instances: Vec<ObjectId>,
    /// Those of its reference and `long` fields that are read.
    read_fields: Vec<FieldId>,
    /// Why its initialisation is left to run time, if code needs it then.
    pub deferral: Option<String>,
}

#[derive(Clone, Default)]
pub struct MethodState {
    pub cause: Option<Reason>,
    pub called_virtually: Option<Reason>,
    /// What those calls can run, sorted.
    pub implementations: Vec<MethodId>,
    is_waiting: bool,
    distance: Distance,
    /// That of the nearest virtual call.
    call_distance: Distance,
    /// What it calls was followed, but it is interpreted.
    pub is_dropped: bool,
    is_parked: bool,
    is_queued: bool,
}

#[derive(Clone, Default)]
pub struct FieldState {
    pub read: Option<Reason>,
    /// Something writes it other than a constructor of its object.
    pub is_written: bool,
}

impl Reached {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

pub struct Solver<'a> {
    snapshot: &'a Snapshot,
    options: &'a Options,
    entities: Entities,
    reached: Reached,
    functions: SecondaryMap<MethodId, Option<Function>>,
    assumptions: assumptions::Assumptions,
    heap: heap::Heap,
    evidence: evidence::Evidence,
    lookups: Vec<named_methods::Lookup>,
    parking: parking::Parking,
    /// Methods to translate for the first time, and those whose assumptions have failed. These wait until nothing else
    /// is left, since more of their assumptions may fail by then.
    new_methods: VecDeque<MethodId>,
    stale_methods: Vec<MethodId>,
    /// Those that have proved nearer to the program than they were when their calls were followed.
    nearer_methods: VecDeque<MethodId>,
    /// How many of the classes have had their supertypes and mirrors added.
    completed_classes: usize,
    natives: FxHashSet<NativeId>,
    clock: u32,
}

impl<'a> Solver<'a> {
    pub fn new(snapshot: &'a Snapshot, options: &'a Options) -> Self {
        Solver {
            snapshot,
            options,
            entities: Entities::default(),
            reached: Reached::default(),
            functions: SecondaryMap::new(),
            assumptions: Default::default(),
            heap: Default::default(),
            evidence: Default::default(),
            lookups: Vec::new(),
            parking: Default::default(),
            new_methods: VecDeque::new(),
            stale_methods: Vec::new(),
            nearer_methods: VecDeque::new(),
            completed_classes: 0,
            natives: FxHashSet::default(),
            clock: 0,
        }
    }

    pub fn solve(mut self) -> (Entities, Reached, Vec<Function>) {
        self.add_roots();
        while self.step()
            || self.review_heap()
            || self.release_if_closed()
            || self.follow_evidence()
            || self.suspect_data()
            || self.follow_lookups()
        {}
        if self.reached.is_open() {
            self.drop_long_initialisers();
            self.carry_everything();
        } else {
            self.stub_waiting_methods();
        }
        let functions = self.functions.values_mut().filter_map(Option::take).collect();
        (self.entities, self.reached, functions)
    }

    /// Does one piece of work, if there is any.
    fn step(&mut self) -> bool {
        if self.complete_next_class() || self.scan_next_object() || self.follow_again() {
            return true;
        }
        if self.new_methods.is_empty() {
            self.new_methods = take(&mut self.stale_methods).into();
        }
        self.new_methods.pop_front().map(|method| self.translate(method)).is_some()
    }

    fn reason(&mut self, cause: Cause) -> Option<Reason> {
        self.clock += 1;
        Some(Reason { cause, time: self.clock })
    }
}
