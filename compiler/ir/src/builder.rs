//! Appending instructions to a block.

use crate::{Binary, Block, Condition, Edge, Function, Op, Origin, Terminator, Ty, Unary, Value};

/// Set `block` and `origin` to move it.
pub struct Builder<'a> {
    pub function: &'a mut Function,
    pub block: Block,
    pub origin: Origin,
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a mut Function, block: Block, origin: Origin) -> Self {
        Builder { function, block, origin }
    }

    #[inline]
    pub fn inst(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let value = self.function.add_value(op, ty, args, self.origin);
        self.function[self.block].insts.push(value);
        value
    }

    /// An instruction that gives no value.
    pub fn effect(&mut self, op: Op, args: &[Value]) -> Value {
        self.inst(op, Ty::Void, args)
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.inst(Op::Const(value.into()), Ty::Int, &[])
    }

    pub fn long(&mut self, value: i64) -> Value {
        self.inst(Op::Const(value), Ty::Long, &[])
    }

    pub fn null(&mut self) -> Value {
        self.inst(Op::Const(0), Ty::Ref, &[])
    }

    pub fn unary(&mut self, op: Unary, ty: Ty, a: Value) -> Value {
        self.inst(Op::Unary(op), ty, &[a])
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.inst(Op::Binary(op), self.function[a].ty, &[a, b])
    }

    pub fn compare(&mut self, condition: Condition, a: Value, b: Value) -> Value {
        self.inst(Op::Compare(condition), Ty::Int, &[a, b])
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.function[self.block].terminator = terminator;
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(target, args)));
    }

    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.terminate(Terminator::Branch { condition, then: Edge::to(then), otherwise: Edge::to(otherwise) });
    }
}
