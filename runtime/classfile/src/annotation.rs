//! The little of annotations that the compiler reads. Reflection parses them in Java.

use crate::error::{Result, require};
use crate::{Metadata, Pool, Reader};

/// Far deeper than annotations nest in any source, and shallow enough for any stack.
const DEEPEST: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotation<'a> {
    /// The annotation's type, as in `Ljava/lang/Deprecated;`.
    pub descriptor: &'a str,
    /// Its element `value`, if that is a string.
    pub value: Option<&'a str>,
}

impl Metadata {
    /// The runtime-visible annotations. Like the JVM, this ignores a malformed one, and those after it.
    pub fn annotations<'a>(&'a self, pool: &'a Pool) -> impl Iterator<Item = Annotation<'a>> {
        let mut reader = Reader(self.get("RuntimeVisibleAnnotations").unwrap_or_default());
        (0..reader.u16().unwrap_or(0)).map_while(move |_| annotation(&mut reader, pool, 0).ok())
    }
}

fn annotation<'a>(reader: &mut Reader, pool: &'a Pool, depth: u32) -> Result<Annotation<'a>> {
    let mut annotation = Annotation { descriptor: pool.utf8(reader.index()?)?, value: None };
    for _ in 0..reader.u16()? {
        let name = pool.utf8(reader.index()?)?;
        let text = element(reader, pool, depth)?;
        if &**name == "value" {
            annotation.value = text;
        }
    }
    Ok(annotation)
}

/// Reads an element's value, and gives it if it is a string.
fn element<'a>(reader: &mut Reader, pool: &'a Pool, depth: u32) -> Result<Option<&'a str>> {
    require!(depth < DEEPEST, "annotations nest too deeply");
    match reader.u8()? {
        b's' => return Ok(Some(pool.utf8(reader.index()?)?)),
        b'@' => _ = annotation(reader, pool, depth + 1)?,
        b'[' => _ = reader.list(|reader| element(reader, pool, depth + 1).map(drop))?,
        b'e' => _ = reader.take(4)?,
        _ => _ = reader.index()?,
    }
    Ok(None)
}
