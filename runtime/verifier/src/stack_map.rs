//! The `StackMapTable` attribute, in which each frame is written as a change to the one before.

use cezve_classfile::{Instruction, Kind, Reader};

use crate::frame::{Frame, append};
use crate::types::Type;
use crate::{Failure, Hierarchy, Verified, Verifier, invalid};

/// A method may declare at most this many slots in all of its frames, which is a thousand times what compilers write.
const MOST_SLOTS: usize = 1 << 24;

/// The frames, each with the index of its instruction, in order.
pub type StackMap<'a> = Vec<(usize, Frame<'a>)>;

impl<'a, H: Hierarchy> Verifier<'a, H> {
    pub(crate) fn stack_map(&self) -> Verified<StackMap<'a>, H> {
        let table = self.method.code.as_ref().and_then(|code| code.nested("StackMapTable", &self.class.pool));
        let Some(table) = table else { return Ok(Vec::new()) };
        let malformed = || Failure::Malformed("StackMapTable format error".to_owned());
        let (reader, mut frames) = (&mut Reader(&table), StackMap::new());
        let (mut locals, mut next_offset, mut slots) = (self.entry_frame().locals, 0, 0);
        for _ in 0..reader.u16().map_err(|_| malformed())? {
            let (delta, stack) = self.read_frame(reader, &mut locals).ok_or_else(malformed)?;
            slots += locals.len() + stack.len();
            if locals.len() > self.body.max_locals.into()
                || stack.len() > self.body.max_stack.into()
                || slots > MOST_SLOTS
            {
                return Err(malformed());
            }
            let at = self.index_of(next_offset + u32::from(delta));
            let frame =
                Frame { is_constructing: locals.contains(&Type::UninitialisedThis), locals: locals.clone(), stack };
            frames.push((at.ok_or_else(|| invalid!("StackMapTable error: bad offset"))?, frame));
            next_offset += u32::from(delta) + 1;
        }
        if reader.0.is_empty() { Ok(frames) } else { Err(malformed()) }
    }

    fn index_of(&self, offset: u32) -> Option<usize> {
        self.body.positions.binary_search_by_key(&offset, |position| position.bci.into()).ok()
    }

    /// Changes the locals, and gives the distance from the last frame and the stack.
    fn read_frame(&self, reader: &mut Reader, locals: &mut Vec<Type<'a>>) -> Option<(u16, Vec<Type<'a>>)> {
        let (tag, mut stack) = (reader.u8().ok()?, Vec::new());
        let delta = match tag {
            0..128 => u16::from(tag % 64),
            128..247 => return None,
            _ => reader.u16().ok()?,
        };
        match tag {
            64..128 | 247 => self.read_types(reader, 1, &mut stack)?,
            248..=250 => {
                for _ in tag..251 {
                    if locals.pop()? == Type::High {
                        locals.pop();
                    }
                }
            }
            252..=254 => self.read_types(reader, u16::from(tag) - 251, locals)?,
            255 => {
                locals.clear();
                for slots in [locals, &mut stack] {
                    let count = reader.u16().ok()?;
                    self.read_types(reader, count, slots)?;
                }
            }
            _ => {}
        }
        Some((delta, stack))
    }

    fn read_types(&self, reader: &mut Reader, count: u16, slots: &mut Vec<Type<'a>>) -> Option<()> {
        for _ in 0..count {
            let ty = match reader.u8().ok()? {
                0 => Type::Top,
                tag @ 1..=4 => Type::Number([Kind::Int, Kind::Float, Kind::Double, Kind::Long][usize::from(tag - 1)]),
                5 => Type::Null,
                6 => Type::UninitialisedThis,
                7 => self.class_at(reader.index().ok()?).ok()?,
                8 => {
                    let at = self.index_of(reader.u16().ok()?.into())?;
                    matches!(self.body.instructions[at], Instruction::New(_))
                        .then_some(Type::Uninitialised(at as u32))?
                }
                _ => return None,
            };
            append(slots, ty);
        }
        Some(())
    }
}
