//! A method's frame, its entries and exits, and its branches.
//!
//! `rbx` holds the context. Under `rbp` lie the caller's `rbx`, the `InterpretedFrame`, the registers, and the arguments
//! that calls pass on the stack. No machine register keeps a value from one operation to the next.

use std::mem::offset_of;

use cezve_core::Context;
use cezve_core::stack::InterpretedFrame;
use cezve_linker::Method;

use super::assembler::{Operand::*, *};
use super::support::{self, Subject};
use crate::code::{Code, Op, Opcode, Pc, Register};

pub(super) const ARGUMENTS: [Reg; 5] = [RSI, RDX, RCX, R8, R9];

const FRAME: i32 = -8 - size_of::<InterpretedFrame>() as i32;
const STACK_LIMIT: Operand = Memory(RBX, offset_of!(Context, head.stack_limit) as i32);
const INNERMOST: Operand = Memory(RBX, offset_of!(Context, interpreted) as i32);

/// Code that is rarely run, and so follows all the rest.
type Aside = Box<dyn FnOnce(&mut Function)>;

pub(super) struct Function {
    pub asm: Assembler,
    pub method: &'static Method,
    pub code: &'static Code,
    /// The operation being written. The first labels are those of the operations.
    pub pc: usize,
    /// Where the current operation goes to have the interpreter run it, once it has such a place.
    slow: Option<Label>,
    asides: Vec<(Label, usize, Aside)>,
    /// Each of these takes a `Pc` in `edx`, and `catch` an exception in `r8`.
    step: Label,
    miss: Label,
    catch: Label,
    /// Returns `rax` and `rdx`.
    exit: Label,
}

/// The method's code, and the offset of its entry from the interpreter.
pub(super) fn assemble(method: &'static Method, code: &'static Code) -> (Vec<u8>, usize) {
    let mut asm = Assembler::new(code.ops.len() + 1);
    let [step, miss, catch, exit] = [(); 4].map(|()| asm.label());
    let mut function = Function { asm, method, code, pc: 0, slow: None, asides: Vec::new(), step, miss, catch, exit };
    function.entry();
    for (pc, op) in code.ops.iter().enumerate() {
        (function.pc, function.slow) = (pc, None);
        function.asm.bind(Label(pc));
        function.operation(op);
    }
    function.asm.bind(Label(code.ops.len()));
    while let Some((label, pc, aside)) = function.asides.pop() {
        (function.pc, function.slow) = (pc, None);
        function.asm.bind(label);
        aside(&mut function);
    }
    let resume = function.shared_code();
    let resume = function.asm.place_of(resume);
    (function.asm.finish(), resume)
}

pub(super) fn address<T>(value: &'static T) -> u64 {
    std::ptr::from_ref(value).expose_provenance() as u64
}

impl Function {
    pub fn slot(&self, register: Register) -> Operand {
        Memory(RBP, FRAME - 8 * (i32::from(self.code.registers) - i32::from(register.0)))
    }

    pub fn load(&mut self, target: Reg, register: Register) -> &mut Assembler {
        let slot = self.slot(register);
        self.asm.emit(LOAD.wide(), target, slot)
    }

    /// Keeps `rax` as the operation's result.
    pub fn result(&mut self, op: &Op) {
        self.asm.emit(STORE.wide(), RAX, self.slot(op.a));
    }

    pub fn aside(&mut self, write: impl FnOnce(&mut Function) + 'static) -> Label {
        let label = self.asm.label();
        self.asides.push((label, self.pc, Box::new(write)));
        label
    }

    pub fn next(&self) -> Label {
        Label(self.pc + 1)
    }

    /// Has the interpreter run the operation from its start.
    pub fn interpret(&mut self) {
        self.asm.constant(RDX, self.pc as u64).jump(self.step);
    }

    pub fn interpret_if(&mut self, when: When) {
        let slow = self.slow.unwrap_or_else(|| self.aside(Function::interpret));
        self.slow = Some(slow);
        self.asm.jump_if(when, slow);
    }

    /// Notes the line for stack traces, and passes the context.
    pub fn prepare_call(&mut self) -> &mut Assembler {
        let position = Memory(RBP, FRAME + offset_of!(InterpretedFrame, position) as i32);
        self.asm.with_constant(SET, group::ONLY, position, self.code.positions[self.pc] as i32).emit(
            LOAD.wide(),
            RDI,
            RBX,
        )
    }

    /// Follows a call that returns an exception in `rdx`.
    pub fn check_exception(&mut self) {
        let is_covered = self.code.handlers.iter().any(|handler| handler.covers.contains(&Pc(self.pc as u32)));
        let catch = |this: &mut Function| {
            _ = this.asm.emit(LOAD.wide(), R8, RDX).constant(RDX, this.pc as u64).jump(this.catch)
        };
        let target = if is_covered { self.aside(catch) } else { self.exit };
        self.asm.emit(TEST.wide(), RDX, RDX).jump_if(When::NotEqual, target);
    }

    /// Uses no register that holds an argument.
    fn prologue(&mut self) {
        let is_call = |op: &&Op| matches!(op.opcode, Opcode::Invoke | Opcode::InvokeAddress);
        let most = self.code.ops.iter().filter(is_call).map(|op| usize::from(op.c.0)).max().unwrap_or(0);
        let words = usize::from(self.code.registers) + most.saturating_sub(ARGUMENTS.len());
        let size = (FRAME.unsigned_abs() as usize + 8 * words).next_multiple_of(16) - 8;
        let field = |offset: usize| Memory(RBP, FRAME + offset as i32);
        // push rbp; mov rbp, rsp; push rbx
        self.asm.raw(&[0x55, 0x48, 0x89, 0xe5, 0x53]).with_constant(WITH_CONSTANT.wide(), group::SUB, RSP, size as i32);
        self.asm.emit(LOAD.wide(), RBX, RDI).emit(LOAD.wide(), RAX, INNERMOST);
        self.asm.emit(STORE.wide(), RAX, field(offset_of!(InterpretedFrame, caller)));
        self.asm.constant(RAX, address(self.method.description()));
        self.asm.emit(STORE.wide(), RAX, field(offset_of!(InterpretedFrame, method)));
        self.asm.emit(LEA.wide(), RAX, field(0)).emit(STORE.wide(), RAX, INNERMOST);
    }

    fn epilogue(&mut self) {
        let caller = Memory(RBP, FRAME + offset_of!(InterpretedFrame, caller) as i32);
        self.asm.emit(LOAD.wide(), RCX, caller).emit(STORE.wide(), RCX, INNERMOST);
        // leave; ret
        self.asm.emit(LOAD.wide(), RBX, Memory(RBP, -8)).raw(&[0xc9, 0xc3]);
    }

    fn entry(&mut self) {
        self.prologue();
        for index in 0..self.method.parameter_kinds().count() {
            let register = ARGUMENTS.get(index).copied().unwrap_or_else(|| {
                self.asm.emit(LOAD.wide(), RAX, Memory(RBP, 16 + 8 * (index - ARGUMENTS.len()) as i32));
                RAX
            });
            self.asm.emit(STORE.wide(), register, self.slot(Register(index as u16)));
        }
        let check = self.aside(|this| {
            this.prepare_call().call(support::check_stack as *const () as usize);
            this.asm.emit(TEST.wide(), RDX, RDX).jump_if(When::NotEqual, this.exit).jump(Label(0));
        });
        self.asm.emit(CMP.wide(), RSP, STACK_LIMIT).jump_if(When::Below, check);
    }

    /// Gives the entry from the interpreter.
    fn shared_code(&mut self) -> Label {
        let [resume, dispatch, table] = [(); 3].map(|()| self.asm.label());
        let subject = address(Box::leak(Box::new(Subject { method: self.method, code: self.code })));
        let registers = self.slot(Register(0));
        let helpers = [support::step as *const (), support::miss as *const (), support::catch as *const ()];
        for (label, helper) in [self.step, self.miss, self.catch].into_iter().zip(helpers) {
            self.asm.bind(label);
            self.asm
                .emit(LOAD.wide(), RDI, RBX)
                .constant(RSI, subject)
                .emit(LEA.wide(), RCX, registers)
                .call(helper as usize);
            self.asm.emit(TEST.wide(), RDX, RDX).jump_if(When::Equal, dispatch).jump(self.exit);
        }
        self.asm.bind(self.exit);
        self.epilogue();

        self.asm.bind(resume);
        self.prologue();
        self.asm.emit(LEA.wide(), RDI, registers).constant(RCX, self.code.registers.into());
        // rep movsq
        self.asm.raw(&[0xf3, 0x48, 0xa5]).emit(LOAD, RAX, RDX);

        // Goes to the operation in `rax`. Each entry of the table is a distance from its own end.
        self.asm.bind(dispatch);
        self.asm.address_in_rcx(table).emit(LEA.wide(), RCX, Indexed(RCX, RAX, 2, 4));
        self.asm.emit(LOAD_I32.wide(), RAX, Memory(RCX, -4)).emit(ADD.wide(), RAX, RCX).emit(
            TRANSFER,
            group::JUMP,
            RAX,
        );
        self.asm.bind(table);
        (0..self.code.ops.len()).for_each(|pc| _ = self.asm.displacement(Label(pc)));
        resume
    }

    fn operation(&mut self, op: &'static Op) {
        use Opcode::*;
        match op.opcode {
            Jump => self.go_to(op.target()),
            IfEq | IfZero | IfSame | IfNull => self.branch(op, When::Equal),
            IfNe | IfNotZero | IfNotSame | IfNotNull => self.branch(op, When::NotEqual),
            IfLt | IfNegative => self.branch(op, When::Less),
            IfGe | IfNotNegative => self.branch(op, When::NotLess),
            IfGt | IfPositive => self.branch(op, When::Greater),
            IfLe | IfNotPositive => self.branch(op, When::NotGreater),
            Switch => self.switch(op),
            Return => self.leave(op),
            ArrayLength | LoadByte | LoadChar | LoadShort | Load32 | Load64 => self.load_element(op),
            StoreByte | Store16 | Store32 | Store64 | StoreReference => self.store_element(op),
            GetField | GetStatic | PutField | PutStatic => self.field(op).unwrap_or_else(|| self.await_resolution()),
            Constant => self.pool_constant(op).unwrap_or_else(|| self.await_resolution()),
            New => self.new_object(op).unwrap_or_else(|| self.await_resolution()),
            NewPrimitiveArray | NewReferenceArray => self.new_array(op).unwrap_or_else(|| self.await_resolution()),
            CheckCast | InstanceOf => self.type_test(op),
            Invoke => self.invoke(op).unwrap_or_else(|| self.await_resolution()),
            InvokeAddress => self.invoke_address(op),
            MonitorEnter | MonitorExit | Throw | NewMultiArray => self.interpret(),
            _ => self.arithmetic(op),
        }
    }

    pub fn await_resolution(&mut self) {
        self.asm.constant(RDX, self.pc as u64).jump(self.miss);
    }

    fn leave(&mut self, op: &Op) {
        self.load(RAX, op.b).emit(XOR, RDX, RDX);
        self.epilogue();
    }

    /// A jump backwards is a safepoint.
    fn go_to(&mut self, Pc(target): Pc) {
        let label = Label(target as usize);
        if label.0 <= self.pc {
            self.asm.emit(CMP.wide(), RSP, STACK_LIMIT).jump_if(When::NotBelow, label);
            self.prepare_call().call(support::poll as *const () as usize);
        }
        self.asm.jump(label);
    }

    fn jump_if(&mut self, when: When, target: Pc) {
        let is_forward = target.0 as usize > self.pc;
        let label = if is_forward { Label(target.0 as usize) } else { self.aside(move |this| this.go_to(target)) };
        self.asm.jump_if(when, label);
    }

    fn branch(&mut self, op: &Op, when: When) {
        use Opcode::*;
        let is_wide = matches!(op.opcode, IfSame | IfNotSame | IfNull | IfNotNull);
        self.load(RAX, op.b);
        match op.opcode {
            IfEq | IfNe | IfLt | IfGe | IfGt | IfLe | IfSame | IfNotSame => {
                self.asm.emit(CMP.wide_if(is_wide), RAX, self.slot(op.c))
            }
            _ => self.asm.emit(TEST.wide_if(is_wide), RAX, RAX),
        };
        self.jump_if(when, op.target());
    }

    fn switch(&mut self, op: &Op) {
        let switch = &self.code.switches[op.extra() as usize];
        self.load(RAX, op.b);
        self.search(&switch.cases, switch.default);
    }

    /// A binary search for `eax` among sorted cases.
    fn search(&mut self, cases: &[(i32, Pc)], default: Pc) {
        let middle = cases.len() / 2;
        let Some(&(key, target)) = cases.get(middle) else { return self.go_to(default) };
        self.asm.with_constant(WITH_CONSTANT, group::CMP, RAX, key);
        self.jump_if(When::Equal, target);
        if middle > 0 {
            let above = self.asm.label();
            self.asm.jump_if(When::Greater, above);
            self.search(&cases[..middle], default);
            self.asm.bind(above);
        }
        self.search(&cases[middle + 1..], default);
    }
}
