//! Branches and switches, arranged so that the usual path runs straight on.
//!
//! Cranelift lays blocks out for itself: a branch is followed by any moves that its edges need, then by its second
//! target.

use cezve_ir::{Block, Edge, Function, Loops, Value};
use cranelift_codegen::ir::condcodes::CondCode;
use cranelift_codegen::ir::{self as clif, InstBuilder, InstructionData};
use cranelift_frontend::Switch;

use crate::translate::Translator;

/// Which of two targets is more likely, if there is reason to say.
fn usual(function: &Function, loops: &Loops, from: Block, targets: [Block; 2]) -> Option<usize> {
    if targets.iter().any(|&target| function[target].cold) {
        return None;
    }
    let stays = targets.map(|target| loops.innermost(from).is_some_and(|inner| loops.contains(inner, target)));
    match (stays, targets.map(|target| function[target].weight)) {
        ([first, second], _) if first != second => Some(usize::from(second)),
        (_, [Some(first), Some(second)]) => Some(usize::from(second > first)),
        _ => None,
    }
}

impl Translator<'_> {
    pub fn branch(&mut self, from: Block, condition: Value, edges: [&Edge; 2]) {
        let Some(usual) = usual(self.function, &self.loops, from, edges.map(|edge| edge.target)) else {
            let (then, otherwise, condition) = (self.edge(edges[0]), self.edge(edges[1]), self.condition(condition));
            self.out.ins().brif(condition, then.0, &then.1, otherwise.0, &otherwise.1);
            return;
        };
        // With a block of its own, the other edge has its moves out of the way.
        let (detour, (target, args)) = (self.out.create_block(), self.edge(edges[usual]));
        let condition = if usual == 0 { self.negation(condition) } else { self.condition(condition) };
        self.out.ins().brif(condition, detour, &[], target, &args);
        self.fill_detour(detour, edges[1 - usual]);
    }

    fn negation(&mut self, value: Value) -> clif::Value {
        let condition = self.condition(value);
        let dfg = &mut self.out.func.dfg;
        // Each use of a comparison has an instruction to itself.
        match dfg.value_def(condition).inst().map(|inst| &mut dfg.insts[inst]) {
            Some(InstructionData::IntCompare { cond, .. }) => *cond = cond.complement(),
            Some(InstructionData::FloatCompare { cond, .. }) => *cond = cond.complement(),
            _ => return self.out.ins().icmp_imm_s(clif::condcodes::IntCC::Equal, condition, 0),
        }
        condition
    }

    pub fn switch(&mut self, value: Value, cases: &[(i32, Edge)], default: &Edge) {
        // Cranelift's switch passes no arguments, so an edge that has some gets a block of its own.
        let mut detours: Vec<(Edge, clif::Block)> = Vec::new();
        let mut target = |edge: &Edge| match detours.iter().find(|(known, _)| known == edge) {
            Some(&(_, block)) => block,
            None if edge.args.is_empty() => self.edge(edge).0,
            None => detours.push_mut((edge.clone(), self.out.create_block())).1,
        };
        let mut switch = Switch::new();
        cases.iter().for_each(|(key, edge)| switch.set_entry(u128::from(*key as u32), target(edge)));
        let otherwise = target(default);
        let value = self.value(value);
        switch.emit(&mut self.out, value, otherwise);
        detours.into_iter().for_each(|(edge, block)| self.fill_detour(block, &edge));
    }

    fn fill_detour(&mut self, block: clif::Block, edge: &Edge) {
        self.out.switch_to_block(block);
        let (target, args) = self.edge(edge);
        self.out.ins().jump(target, &args);
    }
}
