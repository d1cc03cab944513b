//! Reads one instruction. Opcodes come in runs that differ by kind or operator, so each run is one case.

use super::subroutines::Jump;
use crate::Instruction::*;
use crate::error::{Result, malformed, require};
use crate::{Arithmetic as Op, Condition, Constant as Entry, Instruction, Invoke as Call};
use crate::{Kind, Label, Pool, PoolIndex, Reader, parameter_slots};

/// In the order of their opcodes.
const KINDS: [Kind; 8] =
    [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference, Kind::Byte, Kind::Char, Kind::Short];
const CONDITIONS: [Condition; 6] =
    [Condition::Eq, Condition::Ne, Condition::Lt, Condition::Ge, Condition::Gt, Condition::Le];
const OPERATORS: [Op; 5] = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem];
const BIT_OPERATORS: [Op; 6] = [Op::Shl, Op::Shr, Op::Ushr, Op::And, Op::Or, Op::Xor];
/// In the order of the operand of `newarray`, from 4.
const ELEMENTS: [Kind; 8] =
    [Kind::Boolean, Kind::Char, Kind::Float, Kind::Double, Kind::Byte, Kind::Short, Kind::Int, Kind::Long];
const WIDE: u8 = 196;

/// Its labels are still offsets.
pub enum Decoded {
    Plain(Instruction),
    /// `jsr` or `ret`, and what stands for it until subroutines are inlined.
    Subroutine(Jump, Instruction),
}

pub struct Decoder<'a> {
    pub code: &'a [u8],
    pub reader: Reader<'a>,
    pub pool: &'a Pool,
    pub max_locals: u16,
}

impl Decoder<'_> {
    pub fn offset(&self) -> usize {
        self.code.len() - self.reader.0.len()
    }

    pub fn next(&mut self) -> Result<Decoded> {
        let start = self.offset() as u32;
        let mut opcode = self.reader.u8()?;
        let is_wide = opcode == WIDE;
        if is_wide {
            opcode = self.reader.u8()?;
            require!(matches!(opcode, 21..=25 | 54..=58 | 132 | 169), "opcode {opcode} has no wide form");
        }
        Ok(match opcode {
            168 => Decoded::Subroutine(Jump::Call, Goto(self.near(start)?)),
            201 => Decoded::Subroutine(Jump::Call, Goto(self.far(start)?)),
            169 => Decoded::Subroutine(Jump::Return(self.local(Kind::Reference, is_wide)?), Return(None)),
            _ => Decoded::Plain(self.plain(opcode, is_wide, start)?),
        })
    }

    fn plain(&mut self, opcode: u8, is_wide: bool, start: u32) -> Result<Instruction> {
        let from = |first: u8| usize::from(opcode - first);
        Ok(match opcode {
            0 => Nop,
            1 => Null,
            2..=8 => Int(i32::from(opcode) - 3),
            9..=10 => Long((opcode - 9).into()),
            11..=13 => Float((opcode - 11).into()),
            14..=15 => Double((opcode - 14).into()),
            16 => Int((self.reader.u8()? as i8).into()),
            17 => Int((self.reader.u16()? as i16).into()),
            18 => self.reader.u8().and_then(|index| self.constant(PoolIndex(index.into()), false))?,
            19 | 20 => self.reader.index().and_then(|index| self.constant(index, opcode == 20))?,
            21..=25 => Load(KINDS[from(21)], self.local(KINDS[from(21)], is_wide)?),
            26..=45 => Load(KINDS[from(26) / 4], self.within(KINDS[from(26) / 4], from(26) as u16 % 4)?),
            46..=53 => ArrayLoad(KINDS[from(46)]),
            54..=58 => Store(KINDS[from(54)], self.local(KINDS[from(54)], is_wide)?),
            59..=78 => Store(KINDS[from(59) / 4], self.within(KINDS[from(59) / 4], from(59) as u16 % 4)?),
            79..=86 => ArrayStore(KINDS[from(79)]),
            87 | 88 => Pop(opcode - 86),
            89..=94 => Dup { count: (opcode - 89) / 3 + 1, skip: (opcode - 89) % 3 },
            95 => Swap,
            96..=115 => Arithmetic(KINDS[from(96) % 4], OPERATORS[from(96) / 4]),
            116..=119 => Negate(KINDS[from(116)]),
            120..=131 => Arithmetic(KINDS[from(120) % 2], BIT_OPERATORS[from(120) / 2]),
            132 if is_wide => Increment(self.local(Kind::Int, true)?, self.reader.u16()? as i16),
            132 => Increment(self.local(Kind::Int, false)?, (self.reader.u8()? as i8).into()),
            133..=144 => {
                let (source, other) = (from(133) / 3, from(133) % 3);
                Convert { from: KINDS[source], to: KINDS[other + usize::from(other >= source)] }
            }
            145..=147 => Convert { from: Kind::Int, to: KINDS[5 + from(145)] },
            148 => Compare { kind: Kind::Long, unordered: 0 },
            149..=152 => Compare { kind: KINDS[2 + from(149) / 2], unordered: [-1, 1][from(149) % 2] },
            153..=158 => If(Kind::Int, CONDITIONS[from(153)], self.near(start)?),
            159..=164 => IfCompare(Kind::Int, CONDITIONS[from(159)], self.near(start)?),
            165 | 166 => IfCompare(Kind::Reference, CONDITIONS[from(165)], self.near(start)?),
            167 => Goto(self.near(start)?),
            170 | 171 => self.switch(start, opcode == 170)?,
            172..=176 => Return(Some(KINDS[from(172)])),
            177 => Return(None),
            178..=181 => {
                let index = self.reader.index()?;
                require!(matches!(self.pool[index], Entry::Field(_)), "constant {} is not a field", index.0);
                [GetStatic, PutStatic, GetField, PutField][from(178)](index)
            }
            182..=186 => {
                self.invoke([Call::Virtual, Call::Special, Call::Static, Call::Interface, Call::Dynamic][from(182)])?
            }
            187 => New(self.class(0..=0)?),
            188 => {
                let kind = ELEMENTS.get(usize::from(self.reader.u8()?.wrapping_sub(4)));
                NewPrimitiveArray(*kind.ok_or_else(|| malformed!("unknown kind of array"))?)
            }
            189 => NewReferenceArray(self.class(0..=254)?),
            190 => ArrayLength,
            191 => Throw,
            192 => CheckCast(self.class(0..=255)?),
            193 => InstanceOf(self.class(0..=255)?),
            194 => MonitorEnter,
            195 => MonitorExit,
            197 => {
                let count = self.reader.0.get(2).copied().unwrap_or(0);
                require!(count > 0, "an array has no dimensions");
                NewMultiArray(self.class(count.into()..=255)?, self.reader.u8()?)
            }
            198 | 199 => If(Kind::Reference, CONDITIONS[from(198)], self.near(start)?),
            200 => Goto(self.far(start)?),
            _ => return Err(malformed!("unknown opcode {opcode}")),
        })
    }

    fn near(&mut self, start: u32) -> Result<Label> {
        Ok(Label(start.wrapping_add_signed((self.reader.u16()? as i16).into())))
    }

    fn far(&mut self, start: u32) -> Result<Label> {
        Ok(Label(start.wrapping_add_signed(self.reader.i32()?)))
    }

    fn local(&mut self, kind: Kind, is_wide: bool) -> Result<u16> {
        let local = if is_wide { self.reader.u16()? } else { self.reader.u8()?.into() };
        self.within(kind, local)
    }

    fn within(&self, kind: Kind, local: u16) -> Result<u16> {
        require!(kind.slots() <= self.max_locals.saturating_sub(local), "there is no local variable {local}");
        Ok(local)
    }

    fn class(&mut self, dimensions: std::ops::RangeInclusive<usize>) -> Result<PoolIndex> {
        let index = self.reader.index()?;
        let name = self.pool.class(index)?;
        let found = name.bytes().take_while(|&byte| byte == b'[').count();
        require!(dimensions.contains(&found), "{name} has the wrong number of dimensions");
        Ok(index)
    }

    fn constant(&self, index: PoolIndex, two_slots: bool) -> Result<Instruction> {
        Ok(match (&self.pool[index], two_slots) {
            (&Entry::Int(value), false) => Int(value),
            (&Entry::Float(value), false) => Float(value),
            (&Entry::Long(value), true) => Long(value),
            (&Entry::Double(value), true) => Double(value),
            (Entry::String(_) | Entry::Class(_) | Entry::MethodType(_) | Entry::MethodHandle(..), false) => {
                Constant(index)
            }
            (Entry::Dynamic(dynamic), _) if matches!(&*dynamic.descriptor, "J" | "D") == two_slots => Constant(index),
            _ => return Err(malformed!("constant {} cannot be loaded", index.0)),
        })
    }

    fn invoke(&mut self, call: Call) -> Result<Instruction> {
        let index = self.reader.index()?;
        let (name, operands_agree) = match (call, &self.pool[index]) {
            (Call::Dynamic, Entry::InvokeDynamic(site)) => (&site.name, self.reader.u16()? == 0),
            (Call::Interface, Entry::InterfaceMethod(method)) => {
                (&method.name, usize::from(self.reader.u16()?) == (parameter_slots(&method.descriptor) + 1) << 8)
            }
            (Call::Virtual | Call::Special | Call::Static, Entry::Method(method))
            | (Call::Special | Call::Static, Entry::InterfaceMethod(method)) => (&method.name, true),
            _ => return Err(malformed!("constant {} cannot be called in this way", index.0)),
        };
        require!(operands_agree && (call == Call::Special || !name.starts_with('<')), "illegal call of {name}");
        Ok(Invoke(call, index))
    }

    fn switch(&mut self, start: u32, is_table: bool) -> Result<Instruction> {
        self.reader.take(self.offset().wrapping_neg() % 4)?;
        let default = self.far(start)?;
        let first = self.reader.i32()?;
        let cases: Vec<_> = if is_table {
            (first..=self.reader.i32()?).map(|key| Ok((key, self.far(start)?))).collect::<Result<_>>()?
        } else {
            (0..first).map(|_| Ok((self.reader.i32()?, self.far(start)?))).collect::<Result<_>>()?
        };
        let is_sorted = if is_table { !cases.is_empty() } else { first >= 0 && cases.is_sorted_by(|a, b| a.0 < b.0) };
        require!(is_sorted, "the keys of a switch are out of order");
        Ok(Switch(Box::new(crate::Switch { cases, default })))
    }
}
