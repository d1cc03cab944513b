//! References as numbers that are never used again, so that one that is no longer valid cannot pass for another.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_core::heap::Global;
use cezve_core::{Ref, lock};
use cezve_linker::Class;

use super::{fail, place};
use crate::env::Env;
use crate::handle::{CHECKED, Handle, Strength};

enum Record {
    /// With the address of its thread's environment.
    Local(Global, usize),
    /// It stays listed until its frame ends.
    DeletedLocal,
    /// With what it refers to and who has made it.
    Global(Global, String),
    Weak(Global),
}

static RECORDS: Mutex<BTreeMap<usize, Record>> = Mutex::new(BTreeMap::new());

const STRENGTH_SHIFT: u32 = 3;
const SERIAL_SHIFT: u32 = 5;

fn own_env() -> usize {
    Env::own().map_or(0, |env| std::ptr::from_ref(env).addr())
}

#[cold]
pub fn register(object: Ref, strength: Strength) -> Handle {
    static SERIAL: AtomicUsize = AtomicUsize::new(1);
    let record = match strength {
        Strength::Local => Record::Local(Global::new(object), own_env()),
        Strength::Global => {
            Record::Global(Global::new(object), format!("{} from {}", Class::of_object(object), place()))
        }
        Strength::Weak => Record::Weak(Global::weak(object)),
    };
    let word = SERIAL.fetch_add(1, Ordering::Relaxed) << SERIAL_SHIFT | (strength as usize) << STRENGTH_SHIFT | CHECKED;
    lock(&RECORDS).insert(word, record);
    Handle(word)
}

fn look_up(handle: Handle) -> Result<(Strength, Option<Ref>), &'static str> {
    match lock(&RECORDS).get(&handle.0) {
        Some(Record::Local(_, owner)) if *owner != own_env() => Err("a local reference belongs to another thread"),
        Some(Record::Local(object, _)) => Ok((Strength::Local, object.get())),
        Some(Record::Global(object, _)) => Ok((Strength::Global, object.get())),
        Some(Record::Weak(object)) => Ok((Strength::Weak, object.get())),
        Some(Record::DeletedLocal) => Err("a local reference has been deleted"),
        None => Err(match handle.0 >> STRENGTH_SHIFT & 3 {
            _ if !handle.is_checked() => "a value is not a reference",
            1 => "a local reference is stale: its native method has returned, or its frame has been popped",
            2 => "a global reference has been deleted",
            _ => "a weak global reference has been deleted",
        }),
    }
}

#[cold]
pub fn resolve(handle: Handle) -> Option<Ref> {
    look_up(handle).unwrap_or_else(|misuse| fail(misuse)).1
}

#[cold]
pub fn strength(handle: Handle) -> Option<Strength> {
    look_up(handle).ok().map(|(strength, _)| strength)
}

#[cold]
pub fn delete(handle: Handle, expected: Strength) {
    if handle == Handle::NULL {
        return;
    }
    let (found, _) = look_up(handle).unwrap_or_else(|misuse| fail(misuse));
    match found {
        _ if found != expected => fail(format!("the reference is a {found:?} one").to_lowercase()),
        Strength::Local => lock(&RECORDS).insert(handle.0, Record::DeletedLocal),
        _ => lock(&RECORDS).remove(&handle.0),
    };
}

/// These local references have come to their end.
#[cold]
pub fn forget(entries: &[usize]) {
    let mut records = lock(&RECORDS);
    entries.iter().for_each(|entry| drop(records.remove(entry)));
}

pub(super) fn undeleted() -> Vec<String> {
    let describe = |record: &Record| match record {
        Record::Global(_, origin) => Some(format!("global reference to {origin}")),
        _ => None,
    };
    lock(&RECORDS).values().filter_map(describe).collect()
}
