//! Removes `jsr` and `ret`, with which compilers before Java 6 shared `finally` blocks, by copying each subroutine to
//! each of its calls. A null stands for the return address.
//!
//! A subroutine may be left by a branch or an exception, so an instruction that a caller reaches too is the caller's.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Result;
use crate::{Body, Error, Handler, Instruction, Label};

/// Nested subroutines multiply, so a small method could otherwise fill the memory.
const MOST_INSTRUCTIONS: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    /// `jsr`, which stands in the body as a `Goto`.
    Call,
    /// `ret`, through this local.
    Return(u16),
}

/// The method's own code, or one copy of a subroutine.
struct Instance {
    /// The calling copy and its `jsr`.
    caller: Option<(usize, usize)>,
    entry: usize,
    /// Its instructions, and where each goes in the new body.
    labels: BTreeMap<usize, Label>,
}

struct Inliner<'a> {
    body: &'a Body,
    jumps: BTreeMap<usize, Jump>,
    copies: Vec<Instance>,
    /// The copy that each caller calls.
    callees: BTreeMap<(usize, usize), usize>,
}

pub fn inline(body: &Body, jumps: &[(usize, Jump)]) -> Result<Body> {
    let jumps = jumps.iter().copied().collect();
    let copies = vec![Instance { caller: None, entry: 0, labels: BTreeMap::new() }];
    let mut inliner = Inliner { body, jumps, copies, callees: BTreeMap::new() };
    inliner.plan()?;
    let mut result = Body { max_stack: body.max_stack, max_locals: body.max_locals, ..Body::default() };
    for copy in 0..inliner.copies.len() {
        inliner.emit(copy, &mut result)?;
    }
    Ok(result)
}

fn invalid(cause: &str) -> Error {
    Error::Bytecode(cause.to_owned())
}

impl Inliner<'_> {
    /// A copy, then its callers.
    fn chain(&self, copy: usize) -> impl Iterator<Item = &Instance> {
        std::iter::successors(Some(&self.copies[copy]), |copy| copy.caller.map(|(caller, _)| &self.copies[caller]))
    }

    /// Where the original instruction `index` is, as seen from `copy`.
    fn label(&self, copy: usize, index: usize) -> Result<Label> {
        let found = self.chain(copy).find_map(|copy| copy.labels.get(&index).copied());
        found.ok_or_else(|| invalid("control falls off the end of the code"))
    }

    /// The instructions that `copy` reaches and none of its callers has, stepping over calls.
    fn reach(&self, copy: usize) -> BTreeSet<usize> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![self.copies[copy].entry]);
        while let Some(index) = pending.pop() {
            let Some(instruction) = self.body.instructions.get(index) else { continue };
            if self.chain(copy).any(|copy| copy.labels.contains_key(&index)) || !reached.insert(index) {
                continue;
            }
            let covering = self.body.handlers.iter().filter(|it| (it.start..it.end).contains(&Label(index as u32)));
            pending.extend(covering.map(|handler| handler.target.0 as usize));
            if self.jumps.get(&index) == Some(&Jump::Call) {
                pending.push(index + 1);
            } else {
                pending.extend(instruction.labels().map(|label| label.0 as usize));
                pending.extend(instruction.falls_through().then_some(index + 1));
            }
        }
        reached
    }

    /// Finds every copy, and numbers their instructions.
    fn plan(&mut self) -> Result<()> {
        let (mut copy, mut length) = (0, 0);
        while copy < self.copies.len() {
            let reached = self.reach(copy);
            if reached.is_empty() {
                return Err(invalid("a subroutine is recursive, or is also entered without a call"));
            }
            for &index in &reached {
                self.copies[copy].labels.insert(index, Label(length as u32));
                let instruction = &self.body.instructions[index];
                if let (Some(Jump::Call), Instruction::Goto(entry)) = (self.jumps.get(&index), instruction) {
                    self.callees.insert((copy, index), self.copies.len());
                    self.copies.push(Instance {
                        caller: Some((copy, index)),
                        entry: entry.0 as usize,
                        labels: BTreeMap::new(),
                    });
                    length += 1;
                }
                length += 1 + usize::from(instruction.falls_through() && !reached.contains(&(index + 1)));
            }
            if length > MOST_INSTRUCTIONS {
                return Err(invalid("subroutines nest too deeply"));
            }
            copy += 1;
        }
        Ok(())
    }

    /// Where a `ret` goes: it may leave several subroutines, each of which starts by storing its return address.
    fn return_label(&self, copy: usize, local: u16) -> Result<Label> {
        let stores =
            |it: &&Instance| matches!(self.body.instructions[it.entry], Instruction::Store(_, to) if to == local);
        let left = self.chain(copy).filter(|it| it.caller.is_some()).find(stores).unwrap_or(&self.copies[copy]);
        let (caller, call) = left.caller.ok_or_else(|| invalid("`ret` is outside any subroutine"))?;
        self.label(caller, call + 1)
    }

    fn emit(&self, copy: usize, result: &mut Body) -> Result<()> {
        let labels = &self.copies[copy].labels;
        for &index in labels.keys() {
            match self.jumps.get(&index) {
                Some(Jump::Call) => {
                    let callee = self.callees[&(copy, index)];
                    let entry = self.label(callee, self.copies[callee].entry)?;
                    result.instructions.extend([Instruction::Null, Instruction::Goto(entry)]);
                }
                Some(&Jump::Return(local)) => {
                    result.instructions.push(Instruction::Goto(self.return_label(copy, local)?))
                }
                None => {
                    let mut instruction = self.body.instructions[index].clone();
                    for label in instruction.labels_mut() {
                        *label = self.label(copy, label.0 as usize)?;
                    }
                    let leaves = instruction.falls_through() && !labels.contains_key(&(index + 1));
                    result.instructions.push(instruction);
                    if leaves {
                        result.instructions.push(Instruction::Goto(self.label(copy, index + 1)?));
                    }
                }
            }
            result.positions.resize(result.instructions.len(), self.body.positions[index]);
        }
        let last = Label(result.instructions.len() as u32);
        let at_or_after = |label: Label| labels.range(label.0 as usize..).next().map_or(last, |(_, &label)| label);
        for handler in &self.body.handlers {
            let (start, end) = (at_or_after(handler.start), at_or_after(handler.end));
            if start < end {
                result.handlers.push(Handler {
                    start,
                    end,
                    target: self.label(copy, handler.target.0 as usize)?,
                    ..*handler
                });
            }
        }
        Ok(())
    }
}
