//! The operand stack, whose places note the registers that hold their values.

use cezve_classfile::Instruction;
use cezve_layout::Kind;

use super::{Place, SPARE_REGISTERS, Translator};
use crate::code::{Op, Opcode, Register};

impl Translator<'_> {
    pub(super) fn own_register(&self, depth: usize) -> Register {
        Register(self.body.max_locals + depth as u16)
    }

    pub(super) fn push_place(&mut self, is_wide: bool) -> Register {
        let register = self.own_register(self.stack.len());
        self.stack.push(Place { register, is_wide });
        register
    }

    pub(super) fn pop(&mut self) -> Register {
        self.stack.pop().expect("the code is verified").register
    }

    /// Emits an operation whose result goes on the stack.
    pub(super) fn produce(&mut self, kind: Kind, opcode: Opcode, b: Register, c: Register, extra: u64) {
        let a = self.push_place(kind.slots() == 2);
        self.emit(opcode, [a, b, c], extra);
    }

    pub(super) fn constant(&mut self, kind: Kind, bits: u64) {
        self.produce(kind, Opcode::Const, Register(0), Register(0), bits);
    }

    pub(super) fn unary(&mut self, kind: Kind, opcode: Opcode, c: Register, extra: u64) {
        let operand = self.pop();
        self.produce(kind, opcode, operand, c, extra);
    }

    pub(super) fn binary(&mut self, kind: Kind, opcode: Opcode, extra: u64) {
        let second = self.pop();
        self.unary(kind, opcode, second, extra);
    }

    pub(super) fn settle_place(&mut self, depth: usize) {
        let (own, current) = (self.own_register(depth), self.stack[depth].register);
        if own != current {
            self.emit(Opcode::Move, [own, current, Register(0)], 0);
            self.stack[depth].register = own;
        }
    }

    /// Puts the places from this depth up into their own registers, and gives the first of those.
    pub(super) fn settle(&mut self, depth: usize) -> Register {
        (depth..self.stack.len()).for_each(|depth| self.settle_place(depth));
        self.own_register(depth)
    }

    /// Pops operands that must lie side by side.
    pub(super) fn pop_row(&mut self, count: usize) -> Register {
        let depth = self.stack.len() - count;
        let first = self.settle(depth);
        self.stack.truncate(depth);
        first
    }

    /// The register of a local that is about to change.
    pub(super) fn overwrite(&mut self, local: u16) -> Register {
        let register = self.locals[usize::from(local)];
        for depth in 0..self.stack.len() {
            if self.stack[depth].register == register {
                self.settle_place(depth);
            }
        }
        register
    }

    /// The last operation, if it has just produced the value that was popped from `register` and nothing else uses it.
    pub(super) fn producer_of(&mut self, register: Register) -> Option<&mut Op> {
        let is_own = register == self.own_register(self.stack.len());
        let is_put = |op: &Op| {
            use Opcode::*;
            matches!(op.opcode, StoreByte | Store16 | Store32 | Store64 | StoreReference | PutField | PutStatic)
        };
        self.ops[self.block_start..].last_mut().filter(|op| is_own && op.a == register && !is_put(op))
    }

    pub(super) fn store(&mut self, local: u16) {
        let (value, target) = (self.pop(), self.overwrite(local));
        match self.producer_of(value) {
            Some(op) => op.a = target,
            None => self.emit(Opcode::Move, [target, value, Register(0)], 0),
        }
        // A statement that sets a variable to null means to let an object go.
        if self.stack.is_empty() && self.body.instructions[..self.at.0 as usize].last() == Some(&Instruction::Null) {
            self.forget_from(self.own_register(0));
        }
    }

    /// Clears the registers above the stack, since the collector takes any word for a reference.
    pub(super) fn forget_from(&mut self, first: Register) {
        for dead in first.0..self.own_register(usize::from(self.body.max_stack + SPARE_REGISTERS)).0 {
            self.emit(Opcode::Const, [Register(dead), Register(0), Register(0)], 0);
        }
        self.block_start = self.ops.len();
    }

    /// How many places make up the `slots` slots that lie under the top `above` places.
    pub(super) fn places(&self, above: usize, slots: u8) -> usize {
        let mut left = i32::from(slots);
        let takes = |place: &&Place| (left > 0, left -= 1 + i32::from(place.is_wide)).0;
        self.stack.iter().rev().skip(above).take_while(takes).count()
    }

    /// Replaces the top `count` places with those at the given positions among them.
    pub(super) fn shuffle(&mut self, count: usize, order: impl Iterator<Item = usize>) {
        let depth = self.stack.len() - count;
        let spare = self.own_register(self.stack.len() + 2);
        let mut old = self.stack.split_off(depth);
        for (place, spare) in old.iter_mut().zip(spare.0..) {
            self.emit(Opcode::Move, [Register(spare), place.register, Register(0)], 0);
            place.register = Register(spare);
        }
        for Place { register, is_wide } in order.map(|position| old[position]) {
            let own = self.push_place(is_wide);
            self.emit(Opcode::Move, [own, register, Register(0)], 0);
        }
    }

    pub(super) fn duplicate(&mut self, count: u8, skip: u8) {
        let copied = self.places(0, count);
        let all = copied + self.places(copied, skip);
        if skip == 0 {
            // A copy may share the register of a place below it, which cannot change before the copy is popped.
            self.stack.extend_from_within(self.stack.len() - copied..);
        } else {
            self.shuffle(all, (all - copied..all).chain(0..all));
        }
    }
}
