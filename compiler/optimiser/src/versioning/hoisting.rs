//! Finds what the loop computes or checks in the same way each time, and does it once among the tests.

use cezve_ir::{Block, Condition, Edge, Op, Terminator, Ty, Value, Values};

use super::Versioner;
use crate::heap::{Heap, Place};

const UNLIKELY: f32 = 0.09;

impl Versioner<'_> {
    pub(super) fn settle_all(&mut self) {
        let (source, frequencies) = (self.source, &self.analyses.body.frequencies);
        // Classes come first, since their static fields mean nothing before.
        for &inst in self.usual.clone().iter().flat_map(|&block| &source[block].insts) {
            if let Op::Initialise(class) = source[inst].op {
                let is_done = self.code.inst(Op::IsInitialised(class), Ty::Int, &[]);
                self.require(is_done);
                self.settled.insert(inst);
                self.gain += 1;
            }
        }
        // What lies behind a test may well be unsafe when that test says so, and the fast version would never run.
        let mut is_open = rustc_hash::FxHashSet::from_iter([self.header]);
        for block in self.usual.clone() {
            let dominators = self.analyses.dominators;
            let always_runs = self.latches.iter().all(|&latch| dominators.dominates(block, latch));
            let is_sure = always_runs || is_open.contains(&block);
            if !is_sure && frequencies[block] < frequencies[self.header] / 5.0 {
                continue;
            }
            for &inst in &source[block].insts {
                self.code.origin = source[inst].origin;
                self.settle(inst, block, is_sure);
            }
            is_open.extend(self.settle_branch(block, is_sure));
            if is_sure && let Terminator::Try { normal, .. } = &source[block].terminator {
                is_open.insert(normal.target);
            }
        }
    }

    /// In a block that is not sure to run, only a check that is there in the loop may become a test, as that is
    /// expected to pass.
    fn settle(&mut self, inst: Value, block: Block, is_sure: bool) -> Option<()> {
        let (op, ty) = (self.source[inst].op, self.source[inst].ty);
        if let (Op::CheckIndex, &[index, length]) = (op, &self.source[inst].args[..]) {
            is_sure.then_some(())?;
            self.require_order(Condition::Below, index, length, block)?;
            self.settled.insert(inst);
            self.gain += 1;
            return Some(());
        }
        let args: Values = self.source[inst].args.iter().map(|&arg| self.invariant(arg)).collect::<Option<_>>()?;
        let (world, program) = (self.analyses.world, self.analyses.world.program);
        match op {
            Op::CheckNull | Op::CheckDivisor if is_sure => self.require_nonzero(args[0]),
            Op::CheckCast(class) if is_sure => self.require_test(Op::InstanceOf(class), args[0]),
            Op::Binary(op) if op.divides() && ty.is_integer() => return None,
            Op::IsExactly(_) | Op::IsLate | Op::GetClass | Op::ArrayLength if !is_sure => return None,
            Op::ArrayLength if self.has_type_test(self.source[inst].args[0]) => return None,
            Op::IsExactly(_) | Op::IsLate | Op::GetClass | Op::ArrayLength => self.require_nonzero(args[0]),
            Op::GetField(field) if is_sure && world.writes(op) == Heap::NOTHING => {
                let facts = program.field(field);
                (facts.is_trusted || !self.writes.meets(Heap::field(field))).then_some(())?;
                if let Some(&object) = args.first() {
                    self.require_test(Op::InstanceOf(facts.class), object);
                }
            }
            Op::GetElement(_) if is_sure && !self.has_type_test(self.source[inst].args[0]) => {
                Place::accessed(op, &args).filter(|(place, _)| !self.writes.meets(place.heap()))?;
                self.require_nonzero(args[0]);
                let length = self.code.inst(Op::ArrayLength, Ty::Int, &args[..1]);
                let is_inside = self.code.compare(Condition::Below, args[1], length);
                self.require(is_inside);
            }
            _ if op.is_pure() => {}
            _ => return None,
        }
        self.gain += u32::from(!op.is_pure());
        if ty == Ty::Void {
            self.settled.insert(inst);
        } else {
            let value = self.code.inst(op, ty, &args);
            self.hoisted.insert(inst, value);
        }
        Some(())
    }

    /// A branch to a cold path is a check too, and so is an unlikely one that does not change. Gives the way it goes.
    fn settle_branch(&mut self, block: Block, is_sure: bool) -> Option<Block> {
        let Terminator::Branch { condition, then, otherwise } = &self.source[block].terminator else { return None };
        let frequencies = &self.analyses.body.frequencies;
        let is_weighed = self.source[then.target].weight.is_some();
        let odds = if is_weighed && self.invariant(*condition).is_some() { UNLIKELY } else { 0.0 };
        let is_cold = |edge: &Edge| frequencies[edge.target] <= frequencies[block] * odds;
        let holds = is_cold(otherwise);
        (is_sure && holds != is_cold(then)).then_some(())?;
        match (self.invariant(*condition), self.source[*condition].op, &self.source[*condition].args[..]) {
            (Some(condition), ..) => {
                let zero = self.code.int(0);
                let is_usual = self.code.compare(if holds { Condition::Ne } else { Condition::Eq }, condition, zero);
                self.require(is_usual);
            }
            (None, Op::Compare(test), &[a, b]) if self.source[a].ty == Ty::Int => {
                self.require_order(if holds { test } else { test.negated() }, a, b, block)?;
            }
            _ => return None,
        }
        let taken = if holds { then } else { otherwise };
        self.decided.insert(block, taken.clone());
        self.gain += 1;
        Some(taken.target)
    }

    /// Whether something in the loop may be what proves that the value is an array.
    fn has_type_test(&self, value: Value) -> bool {
        self.usual.iter().flat_map(|&block| &self.source[block].insts).any(|inst| {
            let tests = match (self.source[*inst].op, &self.source[*inst].args[..]) {
                (Op::InstanceOf(_) | Op::IsExactly(_) | Op::CheckCast(_), _) => true,
                (Op::Compare(_), &[_, other]) => self.source.bits(other).is_none(),
                _ => false,
            };
            tests && self.source[*inst].args.contains(&value) && !self.settled.contains(inst)
        })
    }

    fn require_nonzero(&mut self, value: Value) {
        let zero = self.code.inst(Op::Const(0), self.code.function[value].ty, &[]);
        let is_nonzero = self.code.compare(Condition::Ne, value, zero);
        self.require(is_nonzero);
    }

    fn require_test(&mut self, test: Op, object: Value) {
        let holds = self.code.inst(test, Ty::Int, &[object]);
        self.require(holds);
    }
}
