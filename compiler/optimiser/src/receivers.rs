//! Guesses the classes that a virtual call will meet. A guard tests each guess, so nothing here needs to be sound.
//!
//! The classes that warm code makes flow through parameters, results and fields. Where too many meet, or they come out
//! of an array, the guess is what the application makes most often.

use cezve_ir::{ClassId, FieldId, Function, MethodId, Op, OriginData, Terminator, Ty, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::call_graph::CallGraph;
use crate::world::{Heat, World};

const FEW: usize = 3;
/// What is left for the classes that nobody foresaw, when the guess is only what the application likes.
const UNFORESEEN: f32 = 0.2;

/// Classes with their shares of the calls, the largest first.
pub type Guess = SmallVec<[(ClassId, f32); 2]>;

/// By the method and the position of the call in its bytecode.
#[derive(Default)]
pub struct Receivers(FxHashMap<(MethodId, u16), Guess>);

impl Receivers {
    pub fn at(&self, site: OriginData) -> &[(ClassId, f32)] {
        self.0.get(&(site.method, site.bci)).map_or(&[], |guess| guess)
    }

    pub fn insert(&mut self, site: OriginData, guess: Guess) {
        self.0.insert((site.method, site.bci), guess);
    }

    pub fn estimate(world: &World, graph: &CallGraph) -> Receivers {
        let mut flow = Flow {
            world,
            graph,
            numbers: FxHashMap::default(),
            nodes: Vec::new(),
            calls: Vec::new(),
            made: SecondaryMap::new(),
        };
        for &method in graph.methods.iter().filter(|&&method| world.methods[method].heat > Heat::Cold) {
            flow.connect(method);
        }
        flow.solve();

        let made: Vec<_> =
            flow.made.iter().filter(|(_, count)| **count > 0).map(|(class, &count)| (class, count)).collect();
        let mut favourites = FxHashMap::default();
        let mut receivers = Receivers::default();
        for &(site, method, node) in &flow.calls {
            let can_receive = |class| world.program.select(class, method).is_some();
            let classes = flow.nodes[node].classes.iter().flatten().copied().filter(|&class| can_receive(class));
            let guess = match shares(classes.map(|class| (class, 1)), 1.0) {
                guess if guess.is_empty() => {
                    let liked =
                        || shares(made.iter().copied().filter(|&(class, _)| can_receive(class)), 1.0 - UNFORESEEN);
                    favourites.entry(method).or_insert_with(liked).clone()
                }
                guess => guess,
            };
            receivers.insert(site, guess);
        }
        receivers
    }
}

/// Divides `total` in proportion to the counts, and keeps the largest parts.
pub fn shares(counts: impl Iterator<Item = (ClassId, u64)>, total: f32) -> Guess {
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let sum: u64 = counts.iter().map(|(_, count)| count).sum();
    counts.iter().take(FEW).map(|&(class, count)| (class, total * count as f32 / sum as f32)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Anything,
    Class(ClassId),
    Field(FieldId),
    Local(MethodId, Value),
    Parameter(Callee, usize),
    Result(Callee),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Direct(MethodId),
    Virtual(MethodId),
}

struct Node {
    /// `None` once there are too many.
    classes: Option<SmallVec<[ClassId; FEW]>>,
    successors: SmallVec<[u32; 2]>,
}

struct Flow<'a> {
    world: &'a World<'a>,
    graph: &'a CallGraph,
    numbers: FxHashMap<Holder, usize>,
    nodes: Vec<Node>,
    /// Each virtual call, with the node of its receiver.
    calls: Vec<(OriginData, MethodId, usize)>,
    /// In how many places the application makes each class.
    made: SecondaryMap<ClassId, u64>,
}

impl Flow<'_> {
    fn node(&mut self, holder: Holder) -> usize {
        if let Some(&known) = self.numbers.get(&holder) {
            return known;
        }
        let node = self.nodes.len();
        let classes = match holder {
            Holder::Anything => None,
            Holder::Class(class) => Some(SmallVec::from_slice(&[class])),
            _ => Some(SmallVec::new()),
        };
        self.numbers.insert(holder, node);
        self.nodes.push(Node { classes, successors: SmallVec::new() });
        if let Holder::Parameter(Callee::Virtual(method), _) | Holder::Result(Callee::Virtual(method)) = holder {
            for &target in
                self.graph.implementations(method).iter().filter(|&&one| self.world.methods[one].heat > Heat::Cold)
            {
                match holder {
                    // Each implementation gets only some of the receivers.
                    Holder::Parameter(_, 0) => {
                        self.edge(Holder::Anything, Holder::Parameter(Callee::Direct(target), 0))
                    }
                    Holder::Parameter(_, index) => self.edge(holder, Holder::Parameter(Callee::Direct(target), index)),
                    _ => self.edge(Holder::Result(Callee::Direct(target)), holder),
                }
            }
        }
        node
    }

    fn edge(&mut self, from: Holder, to: Holder) {
        let (from, to) = (self.node(from), self.node(to));
        self.nodes[from].successors.push(to as u32);
    }

    /// `None` for null and for numbers.
    fn holder(&self, function: &Function, value: Value) -> Option<Holder> {
        Some(match function[value].op {
            _ if function[value].ty != Ty::Ref => return None,
            Op::Const(_) => return None,
            Op::New(class) | Op::NewArray(class) => Holder::Class(class),
            Op::Object(object) => Holder::Class(self.world.program.class_of(object)),
            Op::GetField(field) => Holder::Field(field),
            Op::Call(method) if self.world.methods[method].boxes.is_some() => {
                Holder::Class(self.world.program.method(method).class)
            }
            Op::Call(method) => Holder::Result(Callee::Direct(method)),
            Op::CallVirtual(method) => Holder::Result(Callee::Virtual(method)),
            Op::Parameter => match function[function.entry].parameters.iter().position(|&one| one == value) {
                Some(index) => Holder::Parameter(Callee::Direct(function.method), index),
                None => Holder::Local(function.method, value),
            },
            _ => Holder::Anything,
        })
    }

    fn pass(&mut self, function: &Function, value: Value, to: Holder) {
        if let Some(from) = self.holder(function, value) {
            self.edge(from, to);
        }
    }

    fn connect(&mut self, method: MethodId) {
        let (body, program) = (self.world.body(method), self.world.program);
        let function = &body.draft.function;
        let is_application = program.class(program.method(method).class).is_application;
        for (_, data) in function.blocks.iter().filter(|&(block, _)| body.frequencies[block] > 0.0) {
            for &value in &data.insts {
                let inst = &function[value];
                if let (true, Some(Holder::Class(class))) = (is_application, self.holder(function, value)) {
                    self.made[class] += 1;
                }
                let callee = match (inst.op, inst.args.last()) {
                    (Op::Call(callee), _) => Callee::Direct(callee),
                    (Op::CallVirtual(callee), _) => Callee::Virtual(callee),
                    (Op::PutField(field), Some(&stored)) => {
                        self.pass(function, stored, Holder::Field(field));
                        continue;
                    }
                    _ => continue,
                };
                for (index, &arg) in inst.args.iter().enumerate() {
                    self.pass(function, arg, Holder::Parameter(callee, index));
                }
                if let (Callee::Virtual(callee), Some(receiver)) =
                    (callee, inst.args.first().and_then(|&arg| self.holder(function, arg)))
                {
                    let receiver = self.node(receiver);
                    self.calls.push((function.origins[inst.origin], callee, receiver));
                }
            }
            for edge in data.terminator.edges() {
                for (&arg, &parameter) in edge.args.iter().zip(&function[edge.target].parameters) {
                    self.pass(function, arg, Holder::Local(method, parameter));
                }
            }
            if let Terminator::Return(Some(value)) = data.terminator {
                self.pass(function, value, Holder::Result(Callee::Direct(method)));
            }
        }
    }

    fn solve(&mut self) {
        let mut pending: Vec<usize> = (0..self.nodes.len()).collect();
        while let Some(node) = pending.pop() {
            let offered = self.nodes[node].classes.clone();
            for index in 0..self.nodes[node].successors.len() {
                let next = self.nodes[node].successors[index] as usize;
                let Some(held) = &self.nodes[next].classes else { continue };
                let union = offered.as_ref().map(|offered| {
                    held.iter()
                        .chain(offered.iter().filter(|class| !held.contains(class)))
                        .copied()
                        .collect::<SmallVec<_>>()
                });
                if union.as_ref() != Some(held) {
                    self.nodes[next].classes = union.filter(|union| union.len() <= FEW);
                    pending.push(next);
                }
            }
        }
    }
}
