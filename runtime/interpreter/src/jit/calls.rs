//! The templates for calls.

use std::mem::offset_of;

use cezve_layout::object::TYPE_OFFSET;
use cezve_linker::Call;

use super::assembler::{Operand::*, *};
use super::function::{ARGUMENTS, Function, address};
use super::support;
use crate::code::{CallSite, Op, Register};
use crate::dispatch::{self, Selection};

impl Function {
    /// Gives `None`, having written nothing, until the call is linked and its class initialised.
    pub fn invoke(&mut self, op: &Op) -> Option<()> {
        let site = &self.code.calls[op.extra() as usize];
        match *site.call.get()? {
            Call::Static(method) if !method.class.is_initialised() => return None,
            Call::Static(method) => _ = self.asm.constant(R11, method.entry() as u64),
            Call::Direct(method) => {
                self.object(op);
                self.asm.constant(R11, method.entry() as u64);
            }
            call => {
                self.object(op);
                self.select(site, dispatch::entry_selector(call));
            }
        }
        self.call_r11(op, op.c.0);
        Some(())
    }

    pub fn invoke_address(&mut self, op: &Op) {
        let count = op.c.0 - 1;
        self.load(R11, Register(op.b.0 + count));
        self.call_r11(op, count);
    }

    /// Finds the entry for the receiver in `rsi`, in the cache that [`dispatch`] keeps.
    fn select(&mut self, site: &'static CallSite, selector: usize) {
        let found = self.asm.label();
        let miss = self.aside(move |this| {
            this.asm.emit(LOAD.wide(), RDX, RSI).constant(RSI, address(site));
            this.prepare_call().call(support::select as *const () as usize);
            this.check_exception();
            this.asm.emit(LOAD.wide(), R11, RAX).jump(found);
        });
        let field = |offset: usize| Memory(RAX, offset as i32);
        self.asm.emit(LOAD, RCX, Memory(RSI, TYPE_OFFSET as i32)).constant(RDX, selector as u64);
        self.asm.emit(LOAD, RAX, RCX).emit(XOR, RAX, RDX).with_constant(
            IMUL_BY,
            RAX,
            RAX,
            dispatch::HASH_FACTOR as i32,
        );
        self.asm.emit(SHIFT_BY, group::SHR, RAX).raw(&[dispatch::HASH_SHIFT as u8]);
        self.asm.constant(RDI, address(&dispatch::CACHE)).emit(LOAD.wide(), RAX, Indexed(RDI, RAX, 3, 0));
        self.asm.emit(TEST.wide(), RAX, RAX).jump_if(When::Equal, miss);
        self.asm.emit(CMP, RCX, field(offset_of!(Selection, receiver))).jump_if(When::NotEqual, miss);
        self.asm.emit(CMP.wide(), RDX, field(offset_of!(Selection, selector))).jump_if(When::NotEqual, miss);
        self.asm.emit(LOAD.wide(), R11, field(offset_of!(Selection, entry)));
        self.asm.bind(found);
    }

    fn call_r11(&mut self, op: &Op, count: u16) {
        for index in 0..usize::from(count) {
            let register = Register(op.b.0 + index as u16);
            match ARGUMENTS.get(index) {
                Some(target) => self.load(*target, register),
                None => {
                    self.load(RAX, register).emit(STORE.wide(), RAX, Memory(RSP, 8 * (index - ARGUMENTS.len()) as i32))
                }
            };
        }
        self.prepare_call().emit(TRANSFER, group::CALL, R11);
        self.check_exception();
        self.result(op);
    }
}
