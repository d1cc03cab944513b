//! What depends on x86-64.

use cezve_assembly::Encoding;
use cezve_assembly::arch::Cpu;
use cezve_ir::Order;
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::gimli::write::{CallFrameInstruction, CommonInformationEntry};
use cranelift_codegen::gimli::{self, X86_64};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{Configurable, Flags};

pub fn isa(cpu: Cpu, flags: Flags) -> OwnedTargetIsa {
    let mut builder = isa::lookup_by_name("x86_64-unknown-linux-gnu").expect("Cranelift knows this target");
    builder.enable(cpu.name()).expect("Cranelift knows this processor");
    builder.finish(flags).expect("the settings agree")
}

/// Cranelift gives the address of nearby data the relocation of a call, which the linker also accepts.
pub fn encoding(kind: Reloc) -> Encoding {
    match kind {
        Reloc::X86CallPCRel4 | Reloc::X86CallPLTRel4 => Encoding::Call,
        Reloc::X86PCRel4 => Encoding::Relative,
        Reloc::Abs8 => Encoding::Absolute,
        other => unreachable!("the settings rule out {other}"),
    }
}

/// The processor keeps every order by itself, but that of a store before a load.
pub fn needs_fence(order: Order) -> bool {
    order == Order::Volatile
}

/// How a debugger finds the caller at a function's first instruction.
pub fn frame_at_entry(encoding: gimli::Encoding) -> CommonInformationEntry {
    let mut entry = CommonInformationEntry::new(encoding, 1, -8, X86_64::RA);
    entry.add_instruction(CallFrameInstruction::Cfa(X86_64::RSP, 8));
    entry.add_instruction(CallFrameInstruction::Offset(X86_64::RA, -8));
    entry
}

/// How that changes after `push rbp` and `mov rbp, rsp`, with which every function starts.
pub const PROLOGUE: [(u32, CallFrameInstruction); 3] = [
    (1, CallFrameInstruction::CfaOffset(16)),
    (1, CallFrameInstruction::Offset(X86_64::RBP, -16)),
    (4, CallFrameInstruction::CfaRegister(X86_64::RBP)),
];
