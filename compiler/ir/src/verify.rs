//! The rules of a well-formed function:
//!
//! - A value is defined once, and its definition dominates its uses. One that a `Try` names exists only on the normal
//!   edge.
//! - Arguments fit their operation, edges their target, and results the function.
//! - Nothing jumps to the entry. Catch edges, and no others, lead to blocks that start with `Caught`.

use cranelift_entity::SecondaryMap;

use crate::text::print_with_note;
use crate::{
    Block, Cfg, Dominators, Edge, FieldId, Function, Inst, Kind, Op, Program, Terminator, Ty, Unary, Update, Value,
};

/// The error is the function's text, with the first fault marked.
pub fn verify(function: &Function, program: &dyn Program) -> Result<(), String> {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut verifier = Verifier { function, program, cfg: &cfg, dominators, places: SecondaryMap::new() };
    verifier.run().map_err(|(block, inst, message)| {
        format!("{message}\n{}", print_with_note(function, program, Some((block, inst, message))))
    })
}

type Check = Result<(), &'static str>;

fn require(holds: bool, message: &'static str) -> Check {
    if holds { Ok(()) } else { Err(message) }
}

struct Verifier<'a> {
    function: &'a Function,
    program: &'a dyn Program,
    cfg: &'a Cfg,
    dominators: Dominators,
    /// Where each value is defined: parameters at 0, and instructions from 1.
    places: SecondaryMap<Value, Option<(Block, usize)>>,
}

impl Verifier<'_> {
    fn run(&mut self) -> Result<(), (Block, Option<Value>, &'static str)> {
        let function = self.function;
        for &block in &self.cfg.order {
            let parameters = function[block].parameters.iter().map(|&value| (value, 0));
            for (value, index) in parameters.chain(function[block].insts.iter().copied().zip(1..)) {
                self.define(value, block, index).map_err(|message| (block, Some(value), message))?;
            }
        }
        for &block in &self.cfg.order {
            for (&inst, index) in function[block].insts.iter().zip(1..) {
                self.inst(&function[inst], block, index).map_err(|message| (block, Some(inst), message))?;
            }
            self.terminator(block).map_err(|message| (block, None, message))?;
        }
        Ok(())
    }

    fn define(&mut self, value: Value, block: Block, index: usize) -> Check {
        require(self.places[value].replace((block, index)).is_none(), "a value is defined twice")?;
        require((self.function[value].op == Op::Parameter) == (index == 0), "a parameter is out of place")
    }

    fn usable(&self, value: Value, block: Block, index: usize) -> Check {
        let (home, defined_at) = self.places[value].ok_or("a value is not defined")?;
        let is_available = if home == block { defined_at < index } else { self.dominators.dominates(home, block) };
        require(is_available, "a definition does not dominate its use")?;
        match &self.function[home].terminator {
            Terminator::Try { inst, normal, .. } if *inst == value && home != block => {
                let is_only_way =
                    self.cfg.predecessors(normal.target).len() == self.cfg.latches(normal.target).len() + 1;
                let is_past = is_only_way && self.dominators.dominates(normal.target, block);
                require(is_past, "a value is used where its instruction may have thrown")
            }
            _ => Ok(()),
        }
    }

    fn types(&self, values: &[Value]) -> Vec<Ty> {
        values.iter().map(|&value| self.function[value].ty).collect()
    }

    fn inst(&self, inst: &Inst, block: Block, index: usize) -> Check {
        inst.args.iter().try_for_each(|&arg| self.usable(arg, block, index))?;
        require(inst.op != Op::Caught || index == 1, "`caught` does not start its block")?;
        require(self.function.origins.is_valid(inst.origin), "an origin does not exist")?;
        require(self.is_well_typed(inst.op, inst.ty, &self.types(&inst.args)), "the types do not fit the operation")
    }

    fn is_well_typed(&self, op: Op, ty: Ty, args: &[Ty]) -> bool {
        use Ty::*;
        let is = |result: Ty, expected: &[Ty]| ty == result && args == expected;
        let first = args.first().copied().unwrap_or(Void);
        let is_number = |ty: Ty| ty.is_integer() || ty.is_float();
        let field = |field: FieldId| {
            let facts = self.program.field(field);
            (if facts.holder.is_some() { &[][..] } else { &[Ref] }, Ty::from(facts.kind))
        };
        let is_address = |args: &[Ty]| matches!(args, [Ref | Long] | [Ref | Long, Int | Long]);
        let operands = |kind: Kind, update| vec![Ty::from(kind); if update == Update::CompareExchange { 2 } else { 1 }];
        match op {
            Op::Parameter => false,
            Op::Const(bits) => args.is_empty() && ty != Void && (ty != Int || bits == i64::from(bits as i32)),
            Op::Object(_) | Op::Caught | Op::New(_) | Op::CurrentThread => is(Ref, &[]),
            Op::Unary(Unary::Neg | Unary::Abs) => is_number(ty) && args == [ty],
            Op::Unary(Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Rint) => ty.is_float() && args == [ty],
            Op::Unary(Unary::Convert) => is_number(ty) && is_number(first) && first != ty && args.len() == 1,
            Op::Unary(Unary::ZeroExtend) => is(Long, &[Int]),
            Op::Unary(Unary::Reinterpret) => {
                matches!((ty, args), (Int, [Float]) | (Float, [Int]) | (Long, [Double | Ref]) | (Double | Ref, [Long]))
            }
            Op::Unary(Unary::Narrow(_)) => is(Int, &[Int]),
            Op::Unary(Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros) => {
                is(Int, &[Int]) || is(Int, &[Long])
            }
            Op::Unary(Unary::ReverseBytes) => ty.is_integer() && args == [ty],
            Op::Binary(op) if op.is_shift() => ty.is_integer() && args == [ty, Int],
            Op::Binary(_) => is_number(ty) && args == [ty, ty],
            Op::Fma => ty.is_float() && args == [ty, ty, ty],
            Op::Compare(_) | Op::Compare3(_) => first != Void && is(Int, &[first, first]),
            Op::Select => ty != Void && args == [Int, ty, ty],
            Op::Fence(_) | Op::Initialise(_) => is(Void, &[]),
            Op::KeepAlive | Op::CheckNull | Op::CheckCast(_) | Op::MonitorEnter | Op::MonitorExit => is(Void, &[Ref]),
            Op::CheckIndex => is(Void, &[Int, Int]),
            Op::CheckDivisor => is(Void, &[Int]) || is(Void, &[Long]),
            Op::CheckStore => is(Void, &[Ref, Ref]),
            Op::InstanceOf(_) | Op::IsExactly(_) | Op::IsLate | Op::ArrayLength => is(Int, &[Ref]),
            Op::IsInitialised(_) => is(Int, &[]),
            Op::Count => is(Void, &[Long, Ref]),
            Op::GetClass => is(Ref, &[Ref]),
            Op::NewArray(_) => is(Ref, &[Int]),
            Op::GetField(id) => is(field(id).1, field(id).0),
            Op::PutField(id) => is(Void, &[field(id).0, &[field(id).1]].concat()),
            Op::GetElement(kind) => is(kind.into(), &[Ref, Int]),
            Op::PutElement(kind) => is(Void, &[Ref, Int, kind.into()]),
            Op::GetRaw(kind, _) => is(kind.into(), &[Ref, Long]),
            Op::PutRaw(kind, _) => is(Void, &[Ref, Long, kind.into()]),
            Op::UpdateRaw(kind, update) => is(kind.into(), &[vec![Ref, Long], operands(kind, update)].concat()),
            Op::Call(method) | Op::CallVirtual(method) => {
                is(self.program.method(method).result, &self.program.method(method).parameters)
            }
            Op::CallNative(_) | Op::Invoke(_) => !args.contains(&Void),
            Op::CallAddress | Op::InvokeIndirect => first == Long && !args.contains(&Void),
            Op::Context => is(Long, &[]),
            Op::Address(_) => is(Long, &[]) || is(Ref, &[]),
            Op::Load(kind, ..) => ty == kind.into() && is_address(args),
            Op::Store(kind, ..) => ty == Void && args.strip_suffix(&[kind.into()]).is_some_and(is_address),
            Op::Atomic(kind, update) => is(kind.into(), &[vec![Long], operands(kind, update)].concat()),
            Op::Exception => ty == Ref && args.len() == 1,
        }
    }

    fn terminator(&self, block: Block) -> Check {
        let terminator = &self.function[block].terminator;
        let mut uses = Vec::new();
        terminator.for_each_use(|value| uses.push(value));
        uses.iter().try_for_each(|&value| self.usable(value, block, usize::MAX))?;

        let operand = terminator.operand().map_or(Ty::Void, |value| self.function[value].ty);
        match terminator {
            Terminator::Branch { .. } => require(operand == Ty::Int, "a condition is not an int")?,
            Terminator::Switch { cases, .. } => {
                require(operand == Ty::Int, "a switch is not on an int")?;
                require(cases.is_sorted_by(|a, b| a.0 < b.0), "the cases are not sorted")?;
            }
            Terminator::Try { inst, normal, catch } => {
                require(self.function[block].insts.last() == Some(inst), "a try does not name the last instruction")?;
                require(!catch.args.contains(inst), "a value is used where its instruction has thrown")?;
                return self.edge(normal, false).and(self.edge(catch, true));
            }
            Terminator::Return(_) => require(operand == self.function.result, "the result has the wrong type")?,
            Terminator::Throw(_) => require(operand == Ty::Ref, "an exception is not a reference")?,
            Terminator::Jump(_) | Terminator::Unreachable => {}
        }
        terminator.edges().try_for_each(|edge| self.edge(edge, false))
    }

    fn edge(&self, edge: &Edge, is_catch: bool) -> Check {
        let target = &self.function[edge.target];
        require(edge.target != self.function.entry, "an edge leads to the entry")?;
        require(self.types(&edge.args) == self.types(&target.parameters), "an edge does not fit its target")?;
        let catches = self.function.caught(edge.target).is_some();
        require(catches == is_catch, "catch edges, and only those, must lead to `caught`")
    }
}
