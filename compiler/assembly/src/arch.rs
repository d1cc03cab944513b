//! The little x86-64 that is written by hand. All of it is position-independent.

use cezve_ir::Symbol;
use cezve_layout::TypeId;
use cranelift_object::object::{Architecture, RelocationFlags, elf};

use crate::{Encoding, Fragment, Label, Place, Reference};

pub(crate) const ARCHITECTURE: Architecture = Architecture::X86_64;

pub(crate) fn relocation(encoding: Encoding) -> RelocationFlags {
    let r_type = match encoding {
        Encoding::Absolute => elf::R_X86_64_64,
        Encoding::ShortAbsolute => elf::R_X86_64_32,
        Encoding::Relative => elf::R_X86_64_PC32,
        Encoding::Call => elf::R_X86_64_PLT32,
    };
    RelocationFlags::Elf { r_type }
}

/// The oldest processor that the output runs on, as a level of the x86-64 ABI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cpu {
    V1 = 1,
    V2,
    #[default]
    V3,
    V4,
}

impl Cpu {
    /// As C compilers and Cranelift know it.
    pub fn name(self) -> &'static str {
        ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"][self as usize - 1]
    }
}

/// Where a function that starts with [`Fragment::check_stack`] is entered.
pub const CHECKED_ENTRY: usize = 5;

const JUMP: &[u8] = &[0xe9];
const CALL: &[u8] = &[0xe8];
const LOAD_SCRATCH: &[u8] = &[0x4c, 0x8d, 0x15];

/// Where a dispatch thunk sends a receiver that is not late.
pub enum Prompt {
    Direct(Symbol),
    /// To the address at this distance from its type.
    Table(u32),
}

impl Fragment {
    /// The check at a function's entry, after the call that it branches back to. It comes before the frame is made, so
    /// the function's own code need not keep its arguments across a call.
    pub fn check_stack(&mut self) {
        self.instruction(CALL, Encoding::Call, Label::Named("cezve_entry_check_failed"));
        self.bytes.extend([0x48, 0x3b, 0x27]); // cmp rsp, [rdi]
        self.bytes.extend([0x72, -10i8 as u8]); // jb to the call
    }

    /// Jumps to one of the runtime's routines, which is told about a method in the scratch register.
    pub fn enter_runtime(&mut self, routine: &'static str, method_info: Symbol) {
        self.instruction(LOAD_SCRATCH, Encoding::Relative, method_info.into());
        self.instruction(JUMP, Encoding::Call, Label::Named(routine));
    }

    /// Jumps through a [`NativeLink`](cezve_layout::NativeLink).
    pub fn enter_native(&mut self, link: Place) {
        self.bytes.extend([0x4c, 0x89, 0xc8]); // mov rax, r9
        self.instruction(&[0x4c, 0x8d, 0x0d], Encoding::Relative, link.into()); // lea r9
        self.bytes.extend([0x41, 0xff, 0x21]); // jmp [r9]
    }

    /// Dispatches on the receiver if its type comes before `first_late`, and otherwise goes on.
    pub fn dispatch_unless_late(&mut self, first_late: TypeId, prompt: Prompt) {
        self.bytes.extend([0x8b, 0x06, 0x3d]); // mov eax, [rsi]; cmp eax, first_late
        self.bytes.extend(first_late.0.to_le_bytes());
        match prompt {
            Prompt::Direct(target) => self.instruction(&[0x0f, 0x82], Encoding::Call, target.into()), // jb
            Prompt::Table(offset) => {
                self.bytes.extend([0x73, 15]); // jae past the next two
                self.instruction(LOAD_SCRATCH, Encoding::Relative, Symbol::Types.into());
                self.bytes.extend([0x41, 0xff, 0xa4, 0x02]); // jmp [r10 + rax + offset]
                self.bytes.extend(offset.to_le_bytes());
            }
        }
    }

    pub fn trap(&mut self) {
        self.bytes.extend([0x0f, 0x0b]);
    }

    /// The C `main`, which goes on to the runtime's if the processor is good enough.
    pub fn main(&mut self, cpu: Cpu, runtime_main: &'static str) {
        self.bytes.extend([0xb9, cpu as u8, 0, 0, 0]); // mov ecx, level
        self.instruction(&[0x4c, 0x8d, 0x05], Encoding::Relative, Label::Named(runtime_main)); // lea r8
        self.instruction(JUMP, Encoding::Call, Label::Named("cezve_main_if_supported"));
    }

    /// An instruction that ends in the distance from its end to a label.
    fn instruction(&mut self, opcode: &[u8], encoding: Encoding, target: Label) {
        self.bytes.extend(opcode);
        self.references.push(Reference { offset: self.bytes.len() as u32, encoding, target, addend: -4 });
        self.bytes.extend([0; 4]);
    }
}
