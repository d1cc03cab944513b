//! Gives a slot to each virtual call that can reach two implementations.
//!
//! Slots are coloured: calls share one unless some class answers them differently. So one table serves class and
//! interface methods alike, and both kinds of call cost two loads.

use std::cmp::Reverse;

use cezve_analysis::Analysis;
use cezve_ir::{ClassId, MethodId, Program, WholeProgram};
use cezve_lower::Dispatch;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::layout::Subtypes;

#[derive(Default)]
pub struct Vtables {
    pub dispatch: FxHashMap<MethodId, Dispatch>,
    pub tables: SecondaryMap<ClassId, Vec<Option<MethodId>>>,
}

impl Vtables {
    pub fn new(analysis: &Analysis, calls: impl Iterator<Item = MethodId>, subtypes: &Subtypes) -> Vtables {
        let mut vtables = Vtables::default();
        let mut polymorphic = Vec::new();
        for method in calls {
            match analysis.implementations(method)[..] {
                [] => _ = vtables.dispatch.insert(method, Dispatch::Nowhere),
                [only] => _ = vtables.dispatch.insert(method, Dispatch::Direct(only)),
                _ => polymorphic.push(method),
            }
        }
        // The calls with the most receivers get the lowest slots, which keeps tables short. Names break ties, so that a
        // small change to a program moves few slots.
        let receivers = |method| &subtypes[analysis.method(method).class];
        polymorphic.sort_by_key(|&id| {
            let method = analysis.methods[id];
            (Reverse(receivers(id).len()), method.class.name, method.name, method.descriptor)
        });
        for method in polymorphic {
            let answers = receivers(method).iter().filter_map(|&class| Some((class, analysis.select(class, method)?)));
            let slot = vtables.place(&answers.collect::<Vec<_>>());
            vtables.dispatch.insert(method, Dispatch::Slot(slot as u32));
        }
        vtables
    }

    fn place(&mut self, answers: &[(ClassId, MethodId)]) -> usize {
        let fits = |slot: usize, &(class, target): &(ClassId, MethodId)| {
            self.tables[class].get(slot).copied().flatten().is_none_or(|present| present == target)
        };
        let slot = (0..).find(|&slot| answers.iter().all(|answer| fits(slot, answer))).expect("slots never run out");
        for &(class, target) in answers {
            let table = &mut self.tables[class];
            table.resize(table.len().max(slot + 1), None);
            table[slot] = Some(target);
        }
        slot
    }
}
