//! The templates for fields, arrays, allocation and types. One that gives `None` has written nothing.

use std::mem::offset_of;

use cezve_core::{Context, Word, program};
use cezve_layout::object::{
    BARRIER_BIT, ELEMENTS_OFFSET, LENGTH_OFFSET, MAX_INLINE_ALLOCATION, STATUS_OFFSET, TYPE_OFFSET,
};
use cezve_layout::{DISPLAY_DEPTH, Kind, Type, TypeFlags};
use cezve_linker::{Class, Field, linker};

use super::assembler::{Operand::*, *};
use super::function::{Function, address};
use super::support;
use crate::code::{Op, Opcode};

const CURSOR: Operand = Memory(RBX, offset_of!(Context, head.cursor) as i32);
const LIMIT: Operand = Memory(RBX, offset_of!(Context, head.limit) as i32);

fn load_code(kind: Kind) -> Code {
    match kind {
        Kind::Boolean | Kind::Byte => LOAD_I8,
        Kind::Char => LOAD_U16,
        Kind::Short => LOAD_I16,
        _ => LOAD.wide_if(kind.size() == 8),
    }
}

fn store_code(kind: Kind) -> Code {
    match kind.size() {
        1 => STORE_8,
        2 => STORE_16,
        size => STORE.wide_if(size == 8),
    }
}

/// The element of the array in `rsi` at the index in `rcx`.
fn element(kind: Kind) -> Operand {
    Indexed(RSI, RCX, kind.size().ilog2() as u8, ELEMENTS_OFFSET as i32)
}

fn named_class(op: &Op) -> Option<&'static Class> {
    // SAFETY: the operations that come here remember a class.
    unsafe { op.remembered() }
}

impl Function {
    /// Loads the operand `b` into `rsi`, unless it is null.
    pub fn object(&mut self, op: &Op) {
        self.load(RSI, op.b).emit(TEST.wide(), RSI, RSI);
        self.interpret_if(When::Equal);
    }

    fn check_index(&mut self, op: &Op) {
        self.object(op);
        self.asm.emit(LOAD, RCX, self.slot(op.c)).emit(CMP, RCX, Memory(RSI, LENGTH_OFFSET as i32));
        self.interpret_if(When::NotBelow);
    }

    pub fn load_element(&mut self, op: &Op) {
        let kind = match op.opcode {
            Opcode::ArrayLength => {
                self.object(op);
                self.asm.emit(LOAD, RAX, Memory(RSI, LENGTH_OFFSET as i32));
                return self.result(op);
            }
            Opcode::LoadByte => Kind::Byte,
            Opcode::LoadChar => Kind::Char,
            Opcode::LoadShort => Kind::Short,
            Opcode::Load32 => Kind::Int,
            _ => Kind::Long,
        };
        self.check_index(op);
        self.asm.emit(load_code(kind), RAX, element(kind));
        self.result(op);
    }

    pub fn store_element(&mut self, op: &'static Op) {
        let kind = match op.opcode {
            Opcode::StoreByte => Kind::Byte,
            Opcode::Store16 => Kind::Short,
            Opcode::Store32 => Kind::Int,
            Opcode::Store64 => Kind::Long,
            _ => Kind::Reference,
        };
        self.check_index(op);
        self.load(RAX, op.a);
        let (array_type, store) = (Memory(RSI, TYPE_OFFSET as i32), self.asm.label());
        if kind == Kind::Byte {
            // An array of booleans keeps only the lowest bit.
            self.asm.with_constant(WITH_CONSTANT, group::CMP, array_type, program::known().byte_array.0 as i32);
            self.asm.jump_if(When::Equal, store).with_constant(WITH_CONSTANT, group::AND, RAX, 1);
        } else if kind == Kind::Reference {
            let check = self.aside(move |this| {
                this.asm.emit(TEST.wide(), RAX, RAX).jump_if(When::Equal, store);
                this.asm.emit(LOAD.wide(), RDI, RAX).call(support::fits as *const () as usize).emit(TEST, RAX, RAX);
                this.interpret_if(When::Equal);
                this.check_index(op);
                this.load(RAX, op.a).jump(store);
            });
            self.asm.with_constant(WITH_CONSTANT, group::CMP, array_type, program::known().object_array.0 as i32);
            self.asm.jump_if(When::NotEqual, check);
        }
        self.asm.bind(store);
        self.store(kind, element(kind));
    }

    /// Stores `rax` into the object in `rsi`, as the last part of an operation.
    fn store(&mut self, kind: Kind, place: Operand) {
        self.asm.emit(store_code(kind), RAX, place);
        if kind == Kind::Reference {
            let barrier = self.aside(move |this| {
                let next = this.next();
                this.asm.emit(LEA.wide(), RDX, place).emit(LOAD.wide(), RDI, RBX);
                this.asm.call(support::write_barrier as *const () as usize).jump(next);
            });
            self.asm.emit(TEST_BYTE, group::ONLY, Memory(RSI, STATUS_OFFSET as i32)).raw(&[BARRIER_BIT]);
            self.asm.jump_if(When::NotEqual, barrier);
        }
    }

    pub fn field(&mut self, op: &Op) -> Option<()> {
        // SAFETY: the operations that come here remember a field.
        let field: &Field = unsafe { op.remembered() }?;
        let (is_read, place) =
            (matches!(op.opcode, Opcode::GetField | Opcode::GetStatic), Memory(RSI, field.offset as i32));
        if field.is_static() && !field.class.is_initialised() {
            return None;
        } else if !is_read && field.is_volatile() {
            self.interpret();
            return Some(());
        }
        match field.holder() {
            Some(holder) => _ = self.asm.constant(RSI, holder.to_word()),
            None => self.object(op),
        }
        if is_read {
            self.asm.emit(load_code(field.kind), RAX, place);
            self.result(op);
        } else {
            self.load(RAX, op.a);
            if field.kind == Kind::Boolean {
                self.asm.with_constant(WITH_CONSTANT, group::AND, RAX, 1);
            }
            self.store(field.kind, place);
        }
        Some(())
    }

    pub fn pool_constant(&mut self, op: &Op) -> Option<()> {
        self.asm.constant(RAX, Some(op.extra()).filter(|immortal| *immortal != 0)?);
        self.result(op);
        Some(())
    }

    pub fn new_object(&mut self, op: &Op) -> Option<()> {
        let ty = named_class(op).filter(|class| class.is_initialised())?.ty;
        if ty.flags.contains(TypeFlags::FINALIZABLE) || ty.size > MAX_INLINE_ALLOCATION {
            self.interpret();
            return Some(());
        }
        self.asm.emit(LOAD.wide(), RAX, CURSOR).emit(LEA.wide(), RCX, Memory(RAX, ty.size as i32)).emit(
            CMP.wide(),
            RCX,
            LIMIT,
        );
        self.interpret_if(When::Above);
        self.asm.emit(STORE.wide(), RCX, CURSOR).with_constant(
            SET,
            group::ONLY,
            Memory(RAX, TYPE_OFFSET as i32),
            ty.id.0 as i32,
        );
        self.result(op);
        Some(())
    }

    pub fn new_array(&mut self, op: &Op) -> Option<()> {
        let class = match op.opcode {
            Opcode::NewPrimitiveArray => linker().primitive(Some(Kind::PRIMITIVES[op.extra() as usize])).array(),
            _ => named_class(op)?,
        };
        self.load(RDX, op.b).constant(RSI, address(class.ty));
        self.prepare_call().call(support::new_array as *const () as usize);
        self.check_exception();
        self.result(op);
        Some(())
    }

    /// Null passes without resolving the class, however often it comes.
    pub fn type_test(&mut self, op: &Op) {
        let done = self.asm.label();
        self.load(RDI, op.b).emit(XOR, RAX, RAX).emit(TEST.wide(), RDI, RDI).jump_if(When::Equal, done);
        match named_class(op) {
            Some(class) => self.is_instance(class),
            None => self.await_resolution(),
        }
        if op.opcode == Opcode::CheckCast {
            self.asm.emit(TEST, RAX, RAX);
            self.interpret_if(When::Equal);
        }
        self.asm.bind(done);
        if op.opcode == Opcode::InstanceOf {
            self.result(op);
        }
    }

    /// Changes `eax` from 0 to 1 if the object in `rdi` is of the class.
    fn is_instance(&mut self, class: &Class) {
        let (id, depth) = (class.ty.id.0, usize::from(class.ty.depth));
        if class.is_interface() || class.is_array() || depth >= DISPLAY_DEPTH {
            self.asm.constant(RSI, id.into()).call(support::is_instance as *const () as usize);
        } else {
            let ancestor = Indexed(RCX, RDX, 0, (offset_of!(Type, display) + 4 * depth) as i32);
            self.asm.emit(LOAD, RDX, Memory(RDI, TYPE_OFFSET as i32)).constant(RCX, program::get().type_base as u64);
            self.asm.with_constant(WITH_CONSTANT, group::CMP, ancestor, id as i32).set_if(When::Equal, RAX);
        }
    }
}
