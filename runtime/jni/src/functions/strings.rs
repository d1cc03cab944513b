//! Strings, as UTF-16 and as modified UTF-8.

use std::ffi::{CStr, c_char};

use cezve_classfile::{Name, from_modified_utf8};
use cezve_core::{Completion, Context, Ref, heap, program, strings, types};

use super::arrays::{lend, take_back};
use super::{Entry, functions};
use crate::env::Env;
use crate::handle::Handle;
use crate::{check, exception};

pub(super) const ALL: &[&[Entry]] = &[FUNCTIONS];

fn bytes_from_c<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: C code passes null or a string.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// Empty for null.
pub(super) fn name_from_c(text: *const c_char) -> Name {
    let bytes = bytes_from_c(text).unwrap_or_default();
    from_modified_utf8(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into())
}

/// A byte that starts no sequence of modified UTF-8 stands for itself, as on the JVM.
fn decode(mut bytes: &[u8]) -> Vec<u16> {
    let (mut units, bits) = (Vec::with_capacity(bytes.len()), |byte: u8| u16::from(byte & 0x3f));
    loop {
        let (unit, length) = match *bytes {
            [] => return units,
            [first @ 0xc0..=0xdf, second @ 0x80..=0xbf, ..] => (bits(first) << 6 | bits(second), 2),
            [first @ 0xe0..=0xef, second @ 0x80..=0xbf, third @ 0x80..=0xbf, ..] => {
                (u16::from(first) << 12 | bits(second) << 6 | bits(third), 3)
            }
            [first, ..] => (first.into(), 1),
        };
        units.push(unit);
        bytes = &bytes[length..];
    }
}

pub fn new_string_from_c(context: &Context, text: *const c_char) -> Completion<Option<Ref>> {
    let Some(bytes) = bytes_from_c(text) else { return Ok(None) };
    if !bytes.is_ascii() {
        return strings::new(context, &decode(bytes)).map(Some);
    }
    let (value, known) = (heap::new_bytes(context, bytes)?, program::known());
    let string = heap::new_object(context, types::get(known.string))?;
    string.set_ref(context, known.string_value, Some(value));
    Ok(Some(string))
}

/// Some of a string's characters, which a `Text` on the stack keeps in place.
#[derive(Clone, Copy)]
enum Text<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

impl Text<'_> {
    fn of<'a>(handle: Handle) -> Text<'a> {
        let (string, known) = (handle.object(), program::known());
        if string.type_id() != known.string {
            check::fail(format_args!("an instance of {} is not a string", cezve_linker::Class::of_object(string)));
        }
        // SAFETY: a string's bytes never change.
        let bytes: &[u8] = string.get_ref(known.string_value).map_or(&[], |value| unsafe { &*value.elements() });
        match string.get::<u8>(known.string_coder) {
            0 => Text::Latin1(bytes),
            // SAFETY: elements are aligned, and any bits are a unit.
            _ => Text::Utf16(unsafe { bytes.align_to() }.1),
        }
    }

    fn len(self) -> usize {
        match self {
            Text::Latin1(bytes) => bytes.len(),
            Text::Utf16(units) => units.len(),
        }
    }

    fn region(self, context: &Context, start: i32, length: i32) -> Completion<Self> {
        let range = start as usize..(start as usize).wrapping_add(length as usize);
        match self {
            _ if start < 0 || length < 0 || range.end > self.len() => {
                let message = format_args!("offset {start}, count {length}, length {}", self.len());
                Err(exception(context, "java/lang/StringIndexOutOfBoundsException", message))
            }
            Text::Latin1(bytes) => Ok(Text::Latin1(&bytes[range])),
            Text::Utf16(units) => Ok(Text::Utf16(&units[range])),
        }
    }

    #[inline(always)]
    fn for_each(self, visit: impl FnMut(u16)) {
        match self {
            Text::Latin1(bytes) => bytes.iter().map(|byte| u16::from(*byte)).for_each(visit),
            Text::Utf16(units) => units.iter().copied().for_each(visit),
        }
    }

    fn utf8_length(self) -> usize {
        let mut length = 0;
        self.for_each(|unit| length += 1 + usize::from(unit == 0 || unit >= 0x80) + usize::from(unit >= 0x800));
        length
    }

    /// # Safety
    /// The buffer has room for the characters.
    unsafe fn write_utf16(self, mut buffer: *mut u16) {
        self.for_each(|unit| {
            // SAFETY: as the caller promises.
            unsafe { buffer.write_unaligned(unit) };
            buffer = buffer.wrapping_add(1);
        });
    }

    /// # Safety
    /// The buffer has room for `length`, which is the length in modified UTF-8, and for a zero.
    unsafe fn write_utf8(self, buffer: *mut u8, length: usize) {
        // SAFETY: as the caller promises.
        let mut rest = unsafe { std::slice::from_raw_parts_mut(buffer, length + 1) };
        let mut put = |bytes: &[u8]| rest.split_off_mut(..bytes.len()).expect("it was counted").copy_from_slice(bytes);
        let tail = |bits: u16| 0x80 | bits as u8 & 0x3f;
        match self {
            Text::Latin1(ascii) if ascii.len() == length => put(ascii),
            _ => self.for_each(|unit| match unit {
                1..0x80 => put(&[unit as u8]),
                0 | 0x80..0x800 => put(&[0xc0 | (unit >> 6) as u8, tail(unit)]),
                _ => put(&[0xe0 | (unit >> 12) as u8, tail(unit >> 6), tail(unit)]),
            }),
        }
        put(&[0]);
    }
}

/// A copy with a zero after it, which the JVM has too.
fn lend_utf16(env: &Env, context: &Context, string: Handle, is_copy: Option<&mut u8>) -> Completion<*mut u8> {
    let text = Text::of(string);
    let buffer = lend(env, context, 2 * text.len() + 2, is_copy)?;
    // SAFETY: the buffer has this size.
    unsafe {
        text.write_utf16(buffer.cast());
        buffer.cast::<u16>().add(text.len()).write(0);
    }
    Ok(buffer)
}

fn release(env: &Env, buffer: *mut u8) {
    if !buffer.is_null() {
        take_back(env, buffer);
    }
}

functions! {
    const FUNCTIONS;

    enter fn NewString(env, context, units: *const u16, length: i32) -> Handle {
        // SAFETY: C code passes this many.
        let units = if length > 0 { unsafe { std::slice::from_raw_parts(units, length as usize) } } else { &[] };
        Ok(env.local(strings::new(context, units)?))
    }

    enter fn NewStringUTF(env, context, text: *const c_char) -> Handle {
        if env.is_checked && bytes_from_c(text).is_some_and(|bytes| from_modified_utf8(bytes).is_none()) {
            check::fail("the text is not modified UTF-8");
        }
        Ok(env.local(new_string_from_c(context, text)?))
    }

    leaf fn GetStringLength(env, _, string: Handle) -> i32 {
        Text::of(string).len() as i32
    }

    leaf fn GetStringUTFLength(env, _, string: Handle) -> i32 {
        Text::of(string).utf8_length().try_into().unwrap_or(i32::MAX - 1)
    }

    leaf fn GetStringUTFLengthAsLong(env, _, string: Handle) -> usize {
        Text::of(string).utf8_length()
    }

    enter fn GetStringChars(env, context, string: Handle, is_copy: Option<&mut u8>) -> *mut u8 {
        lend_utf16(env, context, string, is_copy)
    }

    leaf fn ReleaseStringChars(env, _, _string: Handle, buffer: *mut u8) {
        release(env, buffer)
    }

    enter fn GetStringCritical(env, context, string: Handle, is_copy: Option<&mut u8>) -> *mut u8 {
        let buffer = lend_utf16(env, context, string, is_copy)?;
        env.critical.with(|pinned| pinned.push(string.object().address()));
        Ok(buffer)
    }

    leaf fn ReleaseStringCritical(env, _, string: Handle, buffer: *mut u8) {
        release(env, buffer);
        env.unpin(string.object())
    }

    enter fn GetStringUTFChars(env, context, string: Handle, is_copy: Option<&mut u8>) -> *mut u8 {
        let text = Text::of(string);
        let length = text.utf8_length();
        let buffer = lend(env, context, length + 1, is_copy)?;
        // SAFETY: the buffer has this size.
        unsafe { text.write_utf8(buffer, length) };
        Ok(buffer)
    }

    leaf fn ReleaseStringUTFChars(env, _, _string: Handle, buffer: *mut u8) {
        release(env, buffer)
    }

    enter fn GetStringRegion(env, context, string: Handle, start: i32, length: i32, buffer: *mut u16) {
        // SAFETY: C code passes a buffer that is large enough.
        Text::of(string).region(context, start, length).map(|text| unsafe { text.write_utf16(buffer) })
    }

    enter fn GetStringUTFRegion(env, context, string: Handle, start: i32, length: i32, buffer: *mut u8) {
        let text = Text::of(string).region(context, start, length)?;
        if !buffer.is_null() {
            // SAFETY: C code passes a buffer that is large enough.
            unsafe { text.write_utf8(buffer, text.utf8_length()) };
        }
        Ok(())
    }
}
