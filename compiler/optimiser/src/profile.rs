//! Counting branches and receivers in one build, and reading the counts in the next.
//!
//! A counter's key is a hash of its method's name, its method's shape and its place there. So a profile says nothing
//! about a method that has changed, and a wrong count could cost only speed.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use cezve_ir::{Block, ClassId, Function, MethodId, Op, Origin, OriginData, Terminator, Ty, Value, WholeProgram};
use cezve_layout::{PROFILE_HEADING, PROFILE_INTERPRETED};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::receivers::{Guess, shares};

/// A branch or call that ran fewer times than this is left to guesswork.
const SIGNIFICANT: u64 = 50;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The class, name and descriptor of each method that the run interpreted.
    pub interpreted: BTreeSet<[String; 3]>,
    counts: FxHashMap<u64, u64>,
    receivers: FxHashMap<u64, Vec<(String, u64)>>,
}

/// What a profile says about one method.
pub(crate) struct Measured {
    pub method: MethodId,
    /// Its calls, and the branches that it took.
    pub work: u64,
    pub receivers: Vec<(OriginData, Guess)>,
}

impl Profile {
    pub fn parse(text: &str) -> Result<Profile, String> {
        let mut lines = text.lines();
        if lines.next() != Some(PROFILE_HEADING) {
            return Err("it was not written by an executable built with --pgo-instrument".into());
        }
        let mut profile = Profile::default();
        for (line, number) in lines.zip(2..) {
            profile.add(line).ok_or_else(|| format!("line {number} is damaged"))?;
        }
        profile.receivers.values_mut().for_each(|classes| classes.sort());
        Ok(profile)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        if let [PROFILE_INTERPRETED, class, name, descriptor] = line.split('\t').collect::<Vec<_>>()[..] {
            self.interpreted.insert([class, name, descriptor].map(str::to_owned));
            return Some(());
        }
        let mut words = line.splitn(3, ' ');
        let (key, count) = (u64::from_str_radix(words.next()?, 16).ok()?, words.next()?.parse::<u64>().ok()?);
        // This leaves room for sums.
        let count = count.min(1 << 44);
        match words.next().unwrap_or_default() {
            "" => _ = self.counts.insert(key, count),
            class => self.receivers.entry(key).or_default().push((spelling(class), count)),
        }
        Some(())
    }

    /// Weighs the function's branches.
    pub(crate) fn apply(&self, function: &mut Function, classes: &Classes, program: &dyn WholeProgram) -> Measured {
        let sites = Sites::new(function, program);
        let count = |key| self.counts.get(&key).copied().unwrap_or(0);
        let mut measured = Measured { method: function.method, work: count(sites.entry), receivers: Vec::new() };
        for (block, keys) in sites.branches {
            let total: u64 = keys.iter().map(|&key| count(key)).sum();
            measured.work += total;
            for (index, &key) in keys.iter().enumerate().filter(|_| total >= SIGNIFICANT) {
                let edge = function.split_edge(block, index);
                function[edge].weight = Some(count(key) as f32 / total as f32);
            }
        }
        for (_, call, key) in sites.calls {
            let seen = self.receivers.get(&key).map_or(&[][..], |seen| seen);
            let known: Vec<_> = seen.iter().filter_map(|(name, count)| Some((*classes.0.get(name)?, *count))).collect();
            let total: u64 = seen.iter().map(|class| class.1).sum();
            if total >= SIGNIFICANT {
                let covered = known.iter().map(|class| class.1).sum::<u64>() as f32 / total as f32;
                measured.receivers.push((function.origins[function[call].origin], shares(known.into_iter(), covered)));
            }
        }
        measured
    }
}

/// The classes that have code, by their names in a profile.
pub(crate) struct Classes(FxHashMap<String, ClassId>);

impl Classes {
    pub fn new(functions: &[Function], program: &dyn WholeProgram) -> Classes {
        let name = |class| spelling(&program.class(class).name.as_bytes().escape_ascii().to_string());
        let classes = functions.iter().map(|function| program.method(function.method).class);
        Classes(classes.map(|class| (name(class), class)).collect())
    }
}

/// It is the same for a class file's form of a name and that of `Class.getName`.
fn spelling(name: &str) -> String {
    name.replace(['/', '+'], ".")
}

pub(crate) fn instrument(function: &mut Function, program: &dyn WholeProgram) {
    let sites = Sites::new(function, program);
    let null = function.add_value(Op::Const(0), Ty::Ref, &[], Origin::START);
    let count = |function: &mut Function, block: Block, position: usize, key: u64, receiver: Value| {
        let key = function.add_value(Op::Const(key as i64), Ty::Long, &[], Origin::START);
        let count = function.add_value(Op::Count, Ty::Void, &[key, receiver], Origin::START);
        function[block].insts.splice(position..position, [key, count]);
    };
    for (block, call, key) in sites.calls {
        let position = function[block].insts.iter().position(|&inst| inst == call).expect("the call is in its block");
        count(function, block, position, key, function[call].args[0]);
    }
    for (block, keys) in sites.branches {
        for (index, key) in keys.into_iter().enumerate() {
            let edge = function.split_edge(block, index);
            count(function, edge, 0, key, null);
        }
    }
    let entry = function.entry;
    count(function, entry, 0, sites.entry, null);
    function[entry].insts.insert(0, null);
}

/// The keys of a function's counters.
struct Sites {
    entry: u64,
    branches: Vec<(Block, Vec<u64>)>,
    calls: Vec<(Block, Value, u64)>,
}

impl Sites {
    fn new(function: &mut Function, program: &dyn WholeProgram) -> Sites {
        function.compact();
        let facts = program.method(function.method);
        let identity = (&program.class(facts.class).name, &facts.name, &facts.descriptor, function.blocks.len());
        let entry = FxBuildHasher.hash_one(identity);
        let mut keys = (0u32..).map(|number| FxBuildHasher.hash_one((entry, number)));
        let mut sites = Sites { entry, branches: Vec::new(), calls: Vec::new() };
        for (block, data) in &function.blocks {
            let calls = data.insts.iter().filter(|&&inst| matches!(function[inst].op, Op::CallVirtual(_)));
            sites.calls.extend(calls.zip(&mut keys).map(|(&call, key)| (block, call, key)));
            if matches!(data.terminator, Terminator::Branch { .. } | Terminator::Switch { .. }) {
                sites.branches.push((block, keys.by_ref().take(data.terminator.edges().count()).collect()));
            }
        }
        sites
    }
}
