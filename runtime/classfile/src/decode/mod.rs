//! Turns a `Code` attribute into a [`Body`], and checks all that can be checked without knowing types (JVMS 4.9.1).

mod opcodes;
mod subroutines;

use classfile_parser::attribute_info::{CodeAttribute, ExceptionEntry, code_attribute_parser};

use crate::error::{Result, malformed, require};
use crate::{Body, Code, Error, Handler, Instruction, Label, Pool, PoolIndex, Position, Reader};
use opcodes::{Decoded, Decoder};

impl Code {
    pub fn decode(&self, pool: &Pool) -> Result<Body> {
        let code = Reader(&self.attribute).parse(code_attribute_parser)?;
        require!((1..=0xFFFF).contains(&code.code.len()), "a method has {} bytes of code", code.code.len());
        let mut body = Body { max_stack: code.max_stack, max_locals: code.max_locals, ..Body::default() };
        body.instructions.reserve(code.code.len() / 2 + 1);
        body.positions.reserve(code.code.len() / 2 + 1);
        let mut decoder = Decoder { code: &code.code, reader: Reader(&code.code), pool, max_locals: code.max_locals };
        let mut jumps = Vec::new();
        while !decoder.reader.0.is_empty() {
            let bci = decoder.offset() as u16;
            let at_bci = |error| match error {
                Error::Bytecode(cause) | Error::Malformed(cause) => {
                    Error::Bytecode(format!("{cause}, at offset {bci}"))
                }
                _ => Error::Bytecode(format!("the code ends inside the instruction at offset {bci}")),
            };
            let instruction = match decoder.next().map_err(at_bci)? {
                Decoded::Plain(instruction) => instruction,
                Decoded::Subroutine(jump, placeholder) => {
                    jumps.push((body.instructions.len(), jump));
                    placeholder
                }
            };
            body.instructions.push(instruction);
            body.positions.push(Position { bci, line: 0 });
        }
        for label in body.instructions.iter_mut().flat_map(Instruction::labels_mut) {
            *label = label_at(&body.positions, label.0)?;
        }
        body.handlers =
            code.exception_table.iter().map(|entry| handler(entry, &code, &body, pool)).collect::<Result<_>>()?;
        add_lines(&mut body.positions, &code, pool)?;
        if jumps.is_empty() { Ok(body) } else { subroutines::inline(&body, &jumps) }
    }

    /// The body of one of the code's own attributes, such as `StackMapTable`.
    pub fn nested(&self, name: &str, pool: &Pool) -> Option<Vec<u8>> {
        let code = Reader(&self.attribute).parse(code_attribute_parser).ok()?;
        attributes_named(&code, name, pool).next().map(<[u8]>::to_vec)
    }

    /// The name of a local variable at `bci`, if the class was compiled with `-g`.
    pub fn local_name<'a>(&self, pool: &'a Pool, slot: u16, bci: u16) -> Option<&'a str> {
        let table = self.nested("LocalVariableTable", pool)?;
        let entries = Reader(&table).list(|it| Ok([it.u16()?, it.u16()?, it.u16()?, it.u16()?, it.u16()?])).ok()?;
        let [_, _, name, ..] = entries.into_iter().find(|&[start, length, _, _, local]| {
            local == slot && bci.checked_sub(start).is_some_and(|offset| offset <= length)
        })?;
        pool.utf8(PoolIndex(name)).ok().map(|name| &**name)
    }
}

impl Instruction {
    fn labels_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        let (label, cases) = match self {
            Self::If(.., label) | Self::IfCompare(.., label) | Self::Goto(label) => (Some(label), &mut [][..]),
            Self::Switch(switch) => (Some(&mut switch.default), &mut switch.cases[..]),
            _ => (None, &mut [][..]),
        };
        label.into_iter().chain(cases.iter_mut().map(|(_, label)| label))
    }

    /// Where it may branch to.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let (label, cases) = match self {
            Self::If(.., label) | Self::IfCompare(.., label) | Self::Goto(label) => (Some(*label), &[][..]),
            Self::Switch(switch) => (Some(switch.default), &switch.cases[..]),
            _ => (None, &[][..]),
        };
        label.into_iter().chain(cases.iter().map(|&(_, label)| label))
    }

    /// Whether the next instruction may follow it.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Switch(_) | Self::Return(_) | Self::Throw)
    }
}

fn attributes_named<'a>(code: &'a CodeAttribute, name: &'a str, pool: &'a Pool) -> impl Iterator<Item = &'a [u8]> {
    let has_name = move |index| pool.utf8(PoolIndex(index)).is_ok_and(|found| **found == *name);
    code.attributes.iter().filter(move |attribute| has_name(attribute.attribute_name_index)).map(|found| &*found.info)
}

fn label_at(positions: &[Position], bci: u32) -> Result<Label> {
    match positions.binary_search_by_key(&bci, |position| position.bci.into()) {
        Ok(index) => Ok(Label(index as u32)),
        Err(_) => Err(Error::Bytecode(format!("no instruction starts at the target {}", bci as i32))),
    }
}

fn handler(entry: &ExceptionEntry, code: &CodeAttribute, body: &Body, pool: &Pool) -> Result<Handler> {
    let label = |bci: u16| label_at(&body.positions, bci.into());
    let class = Some(PoolIndex(entry.catch_type)).filter(|index| index.0 != 0);
    class.map(|index| pool.class(index)).transpose()?;
    if entry.start_pc >= entry.end_pc {
        return Err(malformed!("an exception handler covers no code"));
    }
    let reaches_end = usize::from(entry.end_pc) == code.code.len();
    let end = if reaches_end { Label(body.positions.len() as u32) } else { label(entry.end_pc)? };
    Ok(Handler { start: label(entry.start_pc)?, end, target: label(entry.handler_pc)?, class })
}

fn add_lines(positions: &mut [Position], code: &CodeAttribute, pool: &Pool) -> Result<()> {
    let mut lines = Vec::new();
    for table in attributes_named(code, "LineNumberTable", pool) {
        lines.extend(Reader(table).list(|reader| Ok(Position { bci: reader.u16()?, line: reader.u16()? }))?);
    }
    lines.sort_by_key(|entry| entry.bci);
    let (mut lines, mut line) = (lines.iter().peekable(), 0);
    for position in positions {
        // Of several entries for one offset, HotSpot gives the first for that instruction and the last for the rest.
        let mut exact = None;
        while let Some(entry) = lines.next_if(|entry| entry.bci <= position.bci) {
            exact = exact.or((entry.bci == position.bci).then_some(entry.line));
            line = entry.line;
        }
        position.line = exact.unwrap_or(line);
    }
    Ok(())
}
