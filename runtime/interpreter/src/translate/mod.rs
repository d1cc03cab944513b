//! From stack bytecode to register operations.
//!
//! Each local has a register, and so has each place on the stack. Loading a local emits nothing: the place only notes
//! where its value is, until a branch, a call or a store to that local needs it in its own register.

mod instructions;
mod opcodes;
mod operands;

use std::sync::atomic::AtomicU64;

use cezve_classfile::{Body, Instruction, Label};
use cezve_linker::{ErrorKind, Linked, Method};

use crate::code::{CallSite, Code, Handler, Op, Opcode, Pc, Register, Switch};

/// A `dup` form moves places through the registers just above the stack.
const SPARE_REGISTERS: u16 = 6;

#[derive(Clone, Copy)]
struct Place {
    register: Register,
    /// It counts as two slots for `pop2` and `dup2`.
    is_wide: bool,
}

struct Translator<'a> {
    method: &'a Method,
    body: &'a Body,
    locals: Vec<Register>,
    stack: Vec<Place>,
    /// For each branch target that has been reached, which places of its stack are wide.
    shapes: Vec<Option<Vec<bool>>>,
    /// The method asks for a collection, and so could notice a dead object that a register still refers to.
    is_forgetful: bool,
    at: Label,
    /// Operations from here on run one after another, so the last of them may still be changed.
    block_start: usize,
    ops: Vec<Op>,
    positions: Vec<u32>,
    calls: Vec<CallSite>,
    switches: Vec<&'a cezve_classfile::Switch>,
}

pub(crate) fn translate(method: &Method) -> Linked<Code> {
    let body = &*method.passing_body()?;
    let registers =
        u16::try_from(usize::from(body.max_locals) + usize::from(body.max_stack) + usize::from(SPARE_REGISTERS));
    let registers =
        registers.map_err(|_| ErrorKind::Verify.with(format_args!("the frame of {method} is too large")))?;
    let mut shapes = vec![None; body.instructions.len() + 1];
    shapes[0] = Some(Vec::new());
    for handler in &body.handlers {
        shapes[handler.target.0 as usize] = Some(vec![false]);
    }
    let calls_gc = |instruction: &Instruction| match instruction {
        Instruction::Invoke(_, index) => method.pool.constants.member(*index).is_ok_and(|callee| callee.name == "gc"),
        _ => false,
    };
    let mut translator = Translator {
        method,
        body,
        locals: local_registers(method, body.max_locals),
        stack: Vec::new(),
        shapes,
        is_forgetful: body.instructions.iter().any(calls_gc),
        at: Label(0),
        block_start: 0,
        ops: Vec::new(),
        positions: Vec::new(),
        calls: Vec::new(),
        switches: Vec::new(),
    };
    let starts = translator.run();
    Ok(translator.finish(&starts, registers))
}

/// Numbers the locals so that the arguments come first, one register each.
fn local_registers(method: &Method, max_locals: u16) -> Vec<Register> {
    let is_argument = method.parameter_kinds().flat_map(|kind| (0..kind.slots()).map(|half| half == 0));
    let (mut next_argument, mut next_other) = (0, method.parameter_kinds().count() as u16);
    let number = |is_argument| {
        let next = if is_argument { &mut next_argument } else { &mut next_other };
        *next += 1;
        Register(*next - 1)
    };
    is_argument.chain(std::iter::repeat(false)).take(max_locals.into()).map(number).collect()
}

impl<'a> Translator<'a> {
    /// Translates the reachable code, and gives the first operation of each instruction.
    fn run(&mut self) -> Vec<Pc> {
        let instructions = &self.body.instructions;
        let mut is_boundary = vec![false; instructions.len() + 1];
        let bounds = self.body.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.target]);
        for label in instructions.iter().flat_map(Instruction::labels).chain(bounds) {
            is_boundary[label.0 as usize] = true;
        }
        // Code that only a later branch reaches is skipped for want of its stack's shape, and takes another pass.
        loop {
            let (mut starts, mut skipped, mut falls_through) = (Vec::new(), Vec::new(), false);
            for (at, instruction) in instructions.iter().enumerate() {
                if falls_through && is_boundary[at] {
                    self.settle(0);
                } else if !falls_through && let Some(shape) = self.shapes[at].clone() {
                    self.stack.clear();
                    shape.into_iter().for_each(|is_wide| _ = self.push_place(is_wide));
                    falls_through = true;
                }
                if is_boundary[at] {
                    self.block_start = self.ops.len();
                }
                starts.push(Pc(self.ops.len() as u32));
                self.at = Label(at as u32);
                if falls_through {
                    falls_through = self.instruction(instruction);
                } else {
                    skipped.push(at);
                }
            }
            starts.push(Pc(self.ops.len() as u32));
            if skipped.iter().all(|at| self.shapes[*at].is_none()) {
                return starts;
            }
            (self.ops, self.positions, self.calls, self.switches, self.block_start) = Default::default();
        }
    }

    fn finish(self, starts: &[Pc], registers: u16) -> Code {
        let pc = |label: Label| starts[label.0 as usize];
        let caught = self.own_register(0);
        let mut ops = self.ops;
        for op in
            ops.iter_mut().filter(|op| (Opcode::Jump as u16..=Opcode::IfNotNull as u16).contains(&(op.opcode as u16)))
        {
            *op.extra.get_mut() = pc(Label(*op.extra.get_mut() as u32)).0.into();
        }
        let switch = |switch: &&cezve_classfile::Switch| Switch {
            cases: switch.cases.iter().map(|(key, target)| (*key, pc(*target))).collect(),
            default: pc(switch.default),
        };
        let handler = |handler: &cezve_classfile::Handler| Handler {
            covers: pc(handler.start)..pc(handler.end),
            target: pc(handler.target),
            class: handler.class,
        };
        Code {
            ops: ops.into(),
            positions: self.positions.into(),
            calls: self.calls.into(),
            switches: self.switches.iter().map(switch).collect(),
            handlers: self.body.handlers.iter().map(handler).collect(),
            registers,
            caught,
            machine: Default::default(),
        }
    }

    fn position(&self) -> u32 {
        let position = self.body.positions[self.at.0 as usize];
        u32::from(position.line) << 16 | u32::from(position.bci)
    }

    fn emit(&mut self, opcode: Opcode, [a, b, c]: [Register; 3], extra: u64) {
        self.ops.push(Op { opcode, a, b, c, extra: AtomicU64::new(extra) });
        self.positions.push(self.position());
    }
}
