//! The few x86-64 instructions that the templates use.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reg(u8);

pub(super) const RAX: Reg = Reg(0);
pub(super) const RCX: Reg = Reg(1);
pub(super) const RDX: Reg = Reg(2);
pub(super) const RBX: Reg = Reg(3);
pub(super) const RSP: Reg = Reg(4);
pub(super) const RBP: Reg = Reg(5);
pub(super) const RSI: Reg = Reg(6);
pub(super) const RDI: Reg = Reg(7);
pub(super) const R8: Reg = Reg(8);
pub(super) const R9: Reg = Reg(9);
pub(super) const R11: Reg = Reg(11);
pub(super) const XMM0: Reg = Reg(0);

/// An instruction's second operand.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Reg),
    Memory(Reg, i32),
    /// A base, an index, the logarithm of the index's scale, and a displacement.
    Indexed(Reg, Reg, u8, i32),
}

impl From<Reg> for Operand {
    fn from(register: Reg) -> Operand {
        Operand::Register(register)
    }
}

/// An opcode with its mandatory prefix or zero, and whether its operands have 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Code(u8, bool, &'static [u8]);

impl Code {
    pub const fn wide(self) -> Code {
        self.wide_if(true)
    }

    pub const fn wide_if(self, is_wide: bool) -> Code {
        Code(self.0, is_wide, self.2)
    }

    /// The form of a scalar instruction for doubles or for floats.
    pub const fn real(self, is_double: bool) -> Code {
        Code(if is_double { 0xf2 } else { 0xf3 }, self.1, self.2)
    }
}

macro_rules! codes {
    ($($name:ident = $prefix:literal $bytes:expr,)*) => { $(pub(super) const $name: Code = Code($prefix, false, &$bytes);)* };
}

codes! {
    ADD = 0 [0x03], OR = 0 [0x0b], AND = 0 [0x23], SUB = 0 [0x2b], XOR = 0 [0x33], CMP = 0 [0x3b], IMUL = 0 [0x0f, 0xaf],
    TEST = 0 [0x85], LOAD = 0 [0x8b], LEA = 0 [0x8d], STORE = 0 [0x89], STORE_8 = 0 [0x88], STORE_16 = 0x66 [0x89],
    LOAD_U16 = 0 [0x0f, 0xb7], LOAD_I8 = 0 [0x0f, 0xbe], LOAD_I16 = 0 [0x0f, 0xbf], LOAD_I32 = 0 [0x63],
    REAL_LOAD = 0 [0x0f, 0x10], REAL_ADD = 0 [0x0f, 0x58], REAL_MUL = 0 [0x0f, 0x59], REAL_SUB = 0 [0x0f, 0x5c],
    REAL_DIV = 0 [0x0f, 0x5e], REAL_RESIZE = 0 [0x0f, 0x5a], TO_REAL = 0 [0x0f, 0x2a], FROM_REAL = 0 [0x0f, 0x2c],
    COMPARE_FLOAT = 0 [0x0f, 0x2e], COMPARE_DOUBLE = 0x66 [0x0f, 0x2e], STORE_BITS = 0x66 [0x0f, 0xd6], CLEAR = 0 [0x0f, 0x57],
    WITH_CONSTANT = 0 [0x81], UNARY = 0 [0xf7], SHIFT = 0 [0xd3], SHIFT_BY = 0 [0xc1], SET = 0 [0xc7], TRANSFER = 0 [0xff],
    TEST_BYTE = 0 [0xf6], IMUL_BY = 0 [0x69],
}

/// What stands for the register in the opcodes that are shared by several instructions.
pub(super) mod group {
    use super::Reg;

    pub const ADD: Reg = Reg(0);
    pub const AND: Reg = Reg(4);
    pub const SUB: Reg = Reg(5);
    pub const CMP: Reg = Reg(7);
    pub const NEG: Reg = Reg(3);
    pub const IDIV: Reg = Reg(7);
    pub const SHL: Reg = Reg(4);
    pub const SHR: Reg = Reg(5);
    pub const SAR: Reg = Reg(7);
    pub const CALL: Reg = Reg(2);
    pub const JUMP: Reg = Reg(4);
    pub const ONLY: Reg = Reg(0);
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Overflow = 0x0,
    Below = 0x2,
    NotBelow = 0x3,
    Equal = 0x4,
    NotEqual = 0x5,
    NotAbove = 0x6,
    Above = 0x7,
    Unordered = 0xa,
    Less = 0xc,
    NotLess = 0xd,
    NotGreater = 0xe,
    Greater = 0xf,
}

#[derive(Clone, Copy)]
pub(super) struct Label(pub usize);

pub(super) struct Assembler {
    bytes: Vec<u8>,
    places: Vec<u32>,
    /// The end of each displacement that leads to a label.
    jumps: Vec<(usize, Label)>,
}

impl Assembler {
    /// The first `labels` labels exist already.
    pub fn new(labels: usize) -> Assembler {
        Assembler { bytes: Vec::with_capacity(labels * 48), places: vec![0; labels], jumps: Vec::new() }
    }

    pub fn label(&mut self) -> Label {
        self.places.push(0);
        Label(self.places.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.places[label.0] = self.bytes.len() as u32;
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub fn emit(
        &mut self,
        Code(prefix, is_wide, opcode): Code,
        Reg(first): Reg,
        second: impl Into<Operand>,
    ) -> &mut Self {
        let (Reg(base), index, displacement) = match second.into() {
            Operand::Register(register) => (register, None, None),
            Operand::Memory(base, displacement) => (base, None, Some(displacement)),
            Operand::Indexed(base, Reg(index), scale, displacement) => (base, Some((index, scale)), Some(displacement)),
        };
        let extension =
            u8::from(is_wide) << 3 | first >> 3 << 2 | index.map_or(0, |index| index.0 >> 3) << 1 | base >> 3;
        self.bytes.extend((prefix != 0).then_some(prefix));
        self.bytes.extend((extension != 0).then_some(0x40 | extension));
        self.raw(opcode);
        let (first, base) = ((first & 7) << 3, base & 7);
        let Some(displacement) = displacement else { return self.raw(&[0xc0 | first | base]) };
        let (mode, length) = if i8::try_from(displacement).is_ok() { (0x40, 1) } else { (0x80, 4) };
        // The number of `rsp` stands for "an index follows" as a base, and for "none" as an index.
        match index.or((base == RSP.0).then_some((RSP.0, 0))) {
            Some((index, scale)) => self.raw(&[mode | first | RSP.0, scale << 6 | (index & 7) << 3 | base]),
            None => self.raw(&[mode | first | base]),
        };
        self.raw(&displacement.to_le_bytes()[..length])
    }

    pub fn with_constant(&mut self, code: Code, group: Reg, operand: impl Into<Operand>, constant: i32) -> &mut Self {
        self.emit(code, group, operand).raw(&constant.to_le_bytes())
    }

    pub fn constant(&mut self, Reg(register): Reg, value: u64) -> &mut Self {
        let is_wide = u32::try_from(value).is_err();
        let extension = u8::from(is_wide) << 3 | register >> 3;
        self.bytes.extend((extension != 0).then_some(0x40 | extension));
        self.raw(&[0xb8 | register & 7]).raw(&value.to_le_bytes()[..if is_wide { 8 } else { 4 }])
    }

    pub fn call(&mut self, address: usize) -> &mut Self {
        self.constant(R11, address as u64).emit(TRANSFER, group::CALL, R11)
    }

    /// Sets the low byte of one of the first four registers.
    pub fn set_if(&mut self, when: When, Reg(register): Reg) -> &mut Self {
        self.raw(&[0x0f, 0x90 | when as u8, 0xc0 | register])
    }

    pub fn jump(&mut self, target: Label) -> &mut Self {
        self.raw(&[0xe9]).displacement(target)
    }

    pub fn jump_if(&mut self, when: When, target: Label) -> &mut Self {
        self.raw(&[0x0f, 0x80 | when as u8]).displacement(target)
    }

    /// `lea rcx, [target]`.
    pub fn address_in_rcx(&mut self, target: Label) -> &mut Self {
        self.raw(&[0x48, 0x8d, 0x0d]).displacement(target)
    }

    /// The distance from the end of these four bytes to the label.
    pub fn displacement(&mut self, target: Label) -> &mut Self {
        self.raw(&[0; 4]);
        self.jumps.push((self.bytes.len(), target));
        self
    }

    pub fn place_of(&self, label: Label) -> usize {
        self.places[label.0] as usize
    }

    pub fn finish(mut self) -> Vec<u8> {
        for &(end, target) in &self.jumps {
            self.bytes[end - 4..end].copy_from_slice(&self.places[target.0].wrapping_sub(end as u32).to_le_bytes());
        }
        self.bytes
    }
}
