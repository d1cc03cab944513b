//! What is still used once the optimiser has inlined and folded.

use std::collections::{BTreeMap, BTreeSet};

use cezve_analysis::Analysis;
use cezve_ir::{Cfg, ClassId, Function, MethodId, Op, WholeProgram};
use cranelift_entity::SecondaryMap;

#[derive(Default)]
pub struct Live {
    pub methods: SecondaryMap<MethodId, bool>,
    pub virtual_calls: BTreeSet<MethodId>,
    /// The bytecode offsets of each method's instructions that still check for null.
    pub null_checks: BTreeMap<MethodId, BTreeSet<u16>>,
    pub type_tests: BTreeSet<ClassId>,
}

impl Live {
    pub fn new(analysis: &Analysis, functions: &[Function]) -> Live {
        let mut bodies = SecondaryMap::<MethodId, Option<&Function>>::new();
        functions.iter().for_each(|function| bodies[function.method] = Some(function));
        let mut live = Live::default();
        let mut pending = analysis.roots.clone();
        while let Some(method) = pending.pop() {
            let is_new = !std::mem::replace(&mut live.methods[method], true);
            let Some(function) = bodies[method].filter(|_| is_new) else { continue };
            for &inst in Cfg::reverse_postorder(function).iter().flat_map(|&block| &function[block].insts) {
                match function[inst].op {
                    Op::Call(callee) => pending.push(callee),
                    Op::CallVirtual(callee) => live.call_virtually(callee, analysis, &mut pending),
                    Op::InstanceOf(class) | Op::CheckCast(class) => _ = live.type_tests.insert(class),
                    Op::CheckNull if !analysis.is_open() => {
                        let origin = function.origins[function[inst].origin];
                        live.null_checks.entry(origin.method).or_default().insert(origin.bci);
                    }
                    _ => {}
                }
            }
        }
        live
    }

    fn call_virtually(&mut self, method: MethodId, analysis: &Analysis, pending: &mut Vec<MethodId>) {
        if self.virtual_calls.insert(method) {
            pending.extend(analysis.implementations(method));
        }
    }
}
