//! Type inference: frames flow along the branches and are merged until none changes.

use std::collections::{BTreeMap, BTreeSet};

use cezve_classfile::Instruction;

use crate::frame::Frame;
use crate::types::Type;
use crate::{Hierarchy, Verified, Verifier, require};

/// The frames of a method may have at most this many slots together.
const MOST_SLOTS: usize = 1 << 24;

#[derive(Default)]
struct Flow<'a> {
    /// At the instructions where control can meet.
    frames: BTreeMap<usize, Frame<'a>>,
    changed: BTreeSet<usize>,
}

impl<'a, H: Hierarchy> Verifier<'a, H> {
    pub(crate) fn infer(&mut self) -> Verified<(), H> {
        let (body, mut flow) = (self.body, Flow::default());
        let caught = body.handlers.iter().map(|handler| self.caught_by(handler)).collect::<Result<Vec<_>, _>>()?;
        let branches = body.instructions.iter().flat_map(Instruction::labels);
        let targets: BTreeSet<_> = branches.chain(body.handlers.iter().map(|handler| handler.target)).collect();
        let slots = usize::from(body.max_locals) + usize::from(body.max_stack);
        require!(targets.len() * slots <= MOST_SLOTS, "The method is too large to be verified");
        (self.at, self.frame) = (0, self.entry_frame());
        self.flow_to(&mut flow, &[], 0)?;
        while let Some(start) = flow.changed.pop_first() {
            self.at = start;
            self.frame.clone_from(&flow.frames[&start]);
            loop {
                for (handler, caught) in body.handlers.iter().zip(&caught).filter(|(handler, _)| self.covers(handler)) {
                    self.flow_to(&mut flow, &[*caught], handler.target.0 as usize)?;
                }
                self.step()?;
                let (instruction, next) = (&body.instructions[self.at], self.at + 1);
                for target in instruction.labels() {
                    self.flow_to(&mut flow, &self.frame.stack, target.0 as usize)?;
                }
                if !instruction.falls_through() {
                    break;
                }
                require!(next < body.instructions.len(), "Falling off the end of the code");
                if targets.contains(&cezve_classfile::Label(next as u32)) {
                    self.flow_to(&mut flow, &self.frame.stack, next)?;
                    break;
                }
                self.at = next;
            }
        }
        Ok(())
    }

    /// Merges the current locals and this stack into the frame at `target`.
    fn flow_to(&self, flow: &mut Flow<'a>, stack: &[Type<'a>], target: usize) -> Verified<(), H> {
        let Frame { locals, is_constructing, .. } = &self.frame;
        let Some(frame) = flow.frames.get_mut(&target) else {
            flow.frames.insert(
                target,
                Frame { locals: locals.clone(), stack: stack.to_vec(), is_constructing: *is_constructing },
            );
            flow.changed.insert(target);
            return Ok(());
        };
        require!(
            stack.len() == frame.stack.len(),
            "Inconsistent stack height {} != {}",
            stack.len(),
            frame.stack.len()
        );
        let mut is_changed = *is_constructing && !frame.is_constructing;
        frame.is_constructing |= is_constructing;
        let incoming = stack.iter().chain(locals).copied().chain(std::iter::repeat(Type::Top));
        for (known, incoming) in frame.stack.iter_mut().chain(&mut frame.locals).zip(incoming) {
            let merged = self.merge(*known, incoming)?;
            is_changed |= std::mem::replace(known, merged) != merged;
        }
        require!(!frame.stack.contains(&Type::Top), "Mismatched stack types");
        if is_changed {
            flow.changed.insert(target);
        }
        Ok(())
    }
}
