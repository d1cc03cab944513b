//! Text to functions.

use rustc_hash::FxHashMap;

use super::Listing;
use super::syntax::{Syntax, read_constant};
use super::tokens::{Line, Result};
use crate::{Block, Edge, Function, Inst, MethodId, Op, Origin, OriginData, Program, Terminator, Ty, Value, Values};

/// The lines are those between the braces.
pub fn parse_function(method: MethodId, lines: &[Line], listing: &mut Listing) -> Result<Function> {
    let function = Function::new(method, listing.method(method).result);
    let mut parser = Parser { function, listing, blocks: FxHashMap::default(), values: FxHashMap::default() };
    // Blocks are numbered in the order of their labels.
    for (index, label) in lines.iter().filter_map(Line::peek).filter(|word| is_numbered(word, 'b')).enumerate() {
        let block = if index == 0 { parser.function.entry } else { parser.function.add_block() };
        parser.blocks.insert(label, block);
    }
    let mut block = parser.function.entry;
    for line in lines {
        let line = &mut line.clone();
        if line.peek().is_some_and(|word| is_numbered(word, 'b')) {
            block = parser.label(line)?;
        } else if let Some(terminator) = parser.terminator(line, block)? {
            parser.function[block].terminator = terminator;
        } else {
            let inst = parser.inst(line)?;
            parser.function[block].insts.push(inst);
        }
        if let Some(word) = line.peek() {
            return Err(line.error(format!("`{word}` is left over")));
        }
    }
    Ok(parser.function)
}

fn is_numbered(word: &str, letter: char) -> bool {
    word.strip_prefix(letter).is_some_and(|digits| digits.parse::<u32>().is_ok())
}

struct Parser<'a, 'l> {
    function: Function,
    listing: &'l mut Listing,
    blocks: FxHashMap<&'a str, Block>,
    values: FxHashMap<&'a str, Value>,
}

impl<'a> Parser<'a, '_> {
    fn block(&mut self, line: &mut Line) -> Result<Block> {
        line.read("block", |word| self.blocks.get(word).copied())
    }

    /// A name may be used before its definition fills the instruction in.
    fn value(&mut self, line: &mut Line<'a>) -> Result<Value> {
        let word = line.word()?;
        let function = &mut self.function;
        if let Some(&value) = self.values.get(word) {
            return Ok(value);
        }
        let value = function.add_value(Op::Parameter, Ty::Void, &[], Origin::START);
        if let Some((op, ty)) = read_constant(word) {
            (function[value].op, function[value].ty) = (op, ty);
            function.blocks[function.entry].insts.insert(0, value);
        } else if !is_numbered(word, 'v') {
            return Err(line.unknown("value", word));
        }
        self.values.insert(word, value);
        Ok(value)
    }

    fn definition(&mut self, line: &mut Line<'a>) -> Result<Value> {
        let value = self.value(line)?;
        self.function[value].ty = Ty::read(line, self.listing)?;
        Ok(value)
    }

    fn label(&mut self, line: &mut Line<'a>) -> Result<Block> {
        let block = self.block(line)?;
        self.function[block].parameters = line.list(|line| self.definition(line))?.into();
        self.function[block].cold = line.eat("cold");
        self.function[block].counted = line.eat("counted");
        Ok(block)
    }

    fn inst(&mut self, line: &mut Line<'a>) -> Result<Value> {
        let value = if line.peek().is_some_and(|word| is_numbered(word, 'v')) {
            let value = self.definition(line)?;
            line.expect("=")?;
            value
        } else {
            self.function.add_value(Op::Parameter, Ty::Void, &[], Origin::START)
        };
        let op = Op::read(line, self.listing)?;
        let mut args = Values::new();
        while line.peek().is_some_and(|word| word != "at") {
            args.push(self.value(line)?);
        }
        let origin = if line.eat("at") { self.origin(line)? } else { Origin::START };
        self.function[value] = Inst { op, ty: self.function[value].ty, args, origin };
        Ok(value)
    }

    fn origin(&mut self, line: &mut Line) -> Result<Origin> {
        let (method, number) = (MethodId::read(line, self.listing)?, line.number()?);
        let caller = line.peek().map(|_| self.origin(line)).transpose()?;
        Ok(self.function.origins.push(OriginData { method, bci: number, line: number, caller }))
    }

    fn edge(&mut self, line: &mut Line<'a>) -> Result<Edge> {
        Ok(Edge { target: self.block(line)?, args: line.list(|line| self.value(line))?.into() })
    }

    fn terminator(&mut self, line: &mut Line<'a>, block: Block) -> Result<Option<Terminator>> {
        Ok(Some(if line.eat("jump") {
            Terminator::Jump(self.edge(line)?)
        } else if line.eat("branch") {
            Terminator::Branch { condition: self.value(line)?, then: self.edge(line)?, otherwise: self.edge(line)? }
        } else if line.eat("switch") {
            let (value, mut cases) = (self.value(line)?, Vec::new());
            while !line.eat("default") {
                cases.push((line.number()?, self.edge(line)?));
            }
            Terminator::Switch { value, cases, default: self.edge(line)? }
        } else if line.eat("try") {
            let inst = *self.function[block].insts.last().ok_or_else(|| line.error("there is nothing to try"))?;
            let normal = self.edge(line)?;
            line.expect("catch")?;
            Terminator::Try { inst, normal, catch: self.edge(line)? }
        } else if line.eat("return") {
            Terminator::Return(line.peek().map(|_| self.value(line)).transpose()?)
        } else if line.eat("throw") {
            Terminator::Throw(self.value(line)?)
        } else if line.eat("unreachable") {
            Terminator::Unreachable
        } else {
            return Ok(None);
        }))
    }
}
