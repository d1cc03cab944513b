//! A cursor over big-endian bytes.

use crate::error::Result;
use crate::{Error, PoolIndex};

/// Reads the body of an attribute. Reading past the end is [`Error::Truncated`].
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or(Error::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(*head)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub fn index(&mut self) -> Result<PoolIndex> {
        self.u16().map(PoolIndex)
    }

    /// An index where zero means none.
    pub fn optional_index(&mut self) -> Result<Option<PoolIndex>> {
        Ok(Some(self.index()?).filter(|index| index.0 != 0))
    }

    /// A 16-bit count, and that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = usize::from(self.u16()?);
        let mut items = Vec::with_capacity(count.min(self.0.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Runs one of `classfile-parser`'s parsers, which can only fail by running out of input.
    pub(crate) fn parse<T, E>(
        &mut self,
        parser: impl FnOnce(&'a [u8]) -> std::result::Result<(&'a [u8], T), E>,
    ) -> Result<T> {
        let (rest, value) = parser(self.0).map_err(|_| Error::Truncated)?;
        self.0 = rest;
        Ok(value)
    }
}
