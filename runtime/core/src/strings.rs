//! Java's strings, and the table of interned ones.

use std::sync::Mutex;

use cezve_layout::TenantId;
use rustc_hash::FxHashMap;

use crate::heap::{self, Global};
use crate::{Completion, Context, Ref, Word, lock, program, types};

const LATIN1: u8 = 0;
const UTF16: u8 = 1;

/// The interned strings that are not in the image, by `String.hashCode`. The table does not keep them alive.
static TABLE: Mutex<Option<FxHashMap<i32, Vec<Global>>>> = Mutex::new(None);

/// The bytes of `String.value`, and the coder.
fn encode(text: &[u16]) -> (Vec<u8>, u8) {
    match text.iter().map(|unit| u8::try_from(*unit)).collect() {
        Ok(bytes) => (bytes, LATIN1),
        Err(_) => (text.iter().flat_map(|unit| unit.to_ne_bytes()).collect(), UTF16),
    }
}

fn assemble(context: &Context, string: Ref, value: Ref, coder: u8) -> Ref {
    let known = program::known();
    string.set_ref(context, known.string_value, Some(value));
    string.set(known.string_coder, coder);
    string
}

pub fn new(context: &Context, text: &[u16]) -> Completion<Ref> {
    let (bytes, coder) = encode(text);
    let value = heap::new_bytes(context, &bytes)?;
    Ok(assemble(context, heap::new_object(context, types::get(program::known().string))?, value, coder))
}

pub fn from_utf8(context: &Context, text: &[u8]) -> Completion<Ref> {
    new(context, &String::from_utf8_lossy(text).encode_utf16().collect::<Vec<_>>())
}

/// The characters, for as long as there is no safepoint.
fn units(string: Ref) -> impl Iterator<Item = u16> {
    let known = program::known();
    // SAFETY: a string's bytes never change.
    let bytes: &[u8] = string.get_ref(known.string_value).map_or(&[], |value| unsafe { &*value.elements() });
    let width = 1 << string.get::<u8>(known.string_coder);
    bytes.chunks_exact(width).map(|unit| unit.try_into().map_or(unit[0].into(), u16::from_ne_bytes))
}

pub fn to_utf16(string: Ref) -> Vec<u16> {
    units(string).collect()
}

fn hash(units: impl Iterator<Item = u16>) -> i32 {
    units.fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// What `String.hashCode` returns.
pub fn hash_code(string: Ref) -> i32 {
    hash(units(string))
}

fn intern_with(text: &[u16], make: impl FnOnce() -> Ref) -> Ref {
    let (wanted, image) = (hash(text.iter().copied()), program::get().interned.get());
    let is_equal = |string: &Ref| units(*string).eq(text.iter().copied());
    // SAFETY: these are the addresses of strings in the image.
    let string_at = |address: &usize| unsafe { Ref::from_word(*address as u64) };
    let hashes = program::get().interned_hashes.get();
    let alike = (hashes.partition_point(|hash| *hash < wanted)..hashes.len()).take_while(|at| hashes[*at] == wanted);
    let in_image = alike.map(|at| string_at(&image[at])).find(is_equal);
    in_image.unwrap_or_else(|| {
        let mut table = lock(&TABLE);
        let table = table.get_or_insert_default();
        if table.len() == table.capacity() {
            table.retain(|_, bucket| bucket.iter().any(|string| string.get().is_some()));
            // Room for as many again keeps the sweeps rare.
            table.reserve(table.len());
        }
        let bucket = table.entry(wanted).or_default();
        bucket.retain(|string| string.get().is_some());
        bucket.iter().filter_map(Global::get).find(is_equal).unwrap_or_else(|| {
            let string = make();
            bucket.push(Global::weak(string));
            string
        })
    })
}

pub fn intern(string: Ref) -> Ref {
    intern_with(&to_utf16(string), || string)
}

/// The interned string for a constant, which is immortal. Making it is no safepoint.
pub fn intern_constant(text: &[u16]) -> Ref {
    let string = intern_with(text, || {
        let ((bytes, coder), known) = (encode(text), program::known());
        let value = heap::new_immortal_array(types::get(known.byte_array), bytes.len() as i32, TenantId::NONE);
        // SAFETY: the array is new.
        unsafe { (*value.elements()).copy_from_slice(&bytes) };
        assemble(Context::current(), heap::new_immortal_object(types::get(known.string), TenantId::NONE), value, coder)
    });
    heap::make_immortal(string);
    string
}

/// The strings that this process has interned, in no order.
pub fn interned() -> Vec<Ref> {
    lock(&TABLE).iter().flat_map(FxHashMap::values).flatten().filter_map(Global::get).collect()
}
