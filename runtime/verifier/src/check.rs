//! Type checking: one pass over the code, with the frames that the class file declares.

use cezve_classfile::{Instruction, Label};

use crate::frame::Frame;
use crate::stack_map::StackMap;
use crate::types::Type;
use crate::{Hierarchy, Verified, Verifier, invalid, require};

impl<'a, H: Hierarchy> Verifier<'a, H> {
    pub(crate) fn check(&mut self) -> Verified<(), H> {
        let body = self.body;
        // An inlined subroutine has disturbed the order.
        require!(body.positions.is_sorted_by(|first, second| first.bci < second.bci), "Bad instruction: jsr");
        let map = self.stack_map()?;
        let caught = body.handlers.iter().map(|handler| self.caught_by(handler)).collect::<Result<Vec<_>, _>>()?;
        self.frame = self.entry_frame();
        let (mut declared, mut is_reached, mut has_new_locals) = (map.iter().peekable(), true, true);
        for (at, instruction) in body.instructions.iter().enumerate() {
            self.at = at;
            if let Some((_, frame)) = declared.next_if(|(index, _)| *index == at) {
                if is_reached {
                    self.check_frame(&self.frame.stack, frame)?;
                }
                self.frame.clone_from(frame);
                has_new_locals = true;
            } else {
                require!(is_reached, "Expecting a stack map frame");
            }
            for (handler, caught) in body.handlers.iter().zip(&caught) {
                if self.covers(handler) && (has_new_locals || handler.start.0 as usize == at) {
                    self.check_branch(&map, &[*caught], handler.target)?;
                }
            }
            self.step()?;
            instruction.labels().try_for_each(|target| self.check_branch(&map, &self.frame.stack, target))?;
            is_reached = instruction.falls_through();
            has_new_locals =
                matches!(instruction, Instruction::Store(..) | Instruction::New(_) | Instruction::Invoke(..));
        }
        require!(!is_reached, "Control flow falls through code end");
        Ok(())
    }

    fn check_branch(&self, map: &StackMap, stack: &[Type], target: Label) -> Verified<(), H> {
        let target = target.0 as usize;
        let missing = |_| invalid!("Expecting a stackmap frame at branch target {}", self.body.positions[target].bci);
        self.check_frame(stack, &map[map.binary_search_by_key(&target, |(at, _)| *at).map_err(missing)?].1)
    }

    /// Checks the current locals and this stack against a declared frame.
    fn check_frame(&self, stack: &[Type], declared: &Frame) -> Verified<(), H> {
        require!(stack.len() == declared.stack.len(), "Inconsistent stackmap frames: the stack has another size");
        let is_forgotten = self.frame.is_constructing && !declared.is_constructing;
        require!(!is_forgotten, "Inconsistent stackmap frames: `this` is not initialised");
        let locals = declared.locals.iter().enumerate().map(|(slot, wanted)| (self.frame.local(slot), wanted));
        for (found, wanted) in locals.chain(stack.iter().copied().zip(&declared.stack)) {
            let fits = self.is_assignable(found, *wanted)?;
            require!(fits, "Inconsistent stackmap frames: {found} is not assignable to {wanted}");
        }
        Ok(())
    }
}
