//! Virtual calls without vtables: those in the interpreter, and those of compiled code on late receivers.

use std::sync::Mutex;
use std::sync::atomic::{AtomicPtr, Ordering};

use cezve_core::{Completion, Context, Ref, Returned, lock};
use cezve_layout::TypeId;
use cezve_layout::sites::MethodInfo;
use cezve_linker::{Call, Class, Method};
use rustc_hash::FxHashMap;

use crate::entry::described;

const CACHE_SIZE: usize = 1 << 13;
pub(crate) const HASH_FACTOR: u32 = 0x9e37_79b9;
pub(crate) const HASH_SHIFT: u32 = u32::BITS - CACHE_SIZE.ilog2();

/// What one type runs for one call. Each exists once, and for good.
pub(crate) struct Selection {
    pub receiver: TypeId,
    /// The address of whatever names the call.
    pub selector: usize,
    pub target: &'static Method,
    /// The target's entry, where machine code asked.
    pub entry: usize,
}

static ALL: Mutex<Option<FxHashMap<(TypeId, usize), &'static Selection>>> = Mutex::new(None);
/// The latest selection for each hash, which needs no lock.
pub(crate) static CACHE: [AtomicPtr<Selection>; CACHE_SIZE] =
    [const { AtomicPtr::new(std::ptr::null_mut()) }; CACHE_SIZE];

#[inline(always)]
pub(crate) fn load(cell: &AtomicPtr<Selection>) -> Option<&'static Selection> {
    // SAFETY: these cells hold null or a leaked selection.
    unsafe { cell.load(Ordering::Acquire).as_ref() }
}

pub(crate) fn store(cell: &AtomicPtr<Selection>, selection: &'static Selection) {
    cell.store(std::ptr::from_ref(selection).cast_mut(), Ordering::Release);
}

#[inline(always)]
fn cached(
    receiver: Ref,
    selector: usize,
    choose: impl FnOnce() -> Completion<(&'static Method, usize)>,
) -> Completion<&'static Selection> {
    let key = (receiver.ty().id, selector);
    let hash = (key.0.0 ^ selector as u32).wrapping_mul(HASH_FACTOR) >> HASH_SHIFT;
    let cell = &CACHE[hash as usize];
    match load(cell) {
        Some(selection) if (selection.receiver, selection.selector) == key => Ok(selection),
        _ => find(key, choose).inspect(|selection| store(cell, selection)),
    }
}

#[cold]
fn find(
    key: (TypeId, usize),
    choose: impl FnOnce() -> Completion<(&'static Method, usize)>,
) -> Completion<&'static Selection> {
    let all = || lock(&ALL);
    if let Some(selection) = all().get_or_insert_default().get(&key) {
        return Ok(selection);
    }
    let (target, entry) = choose()?;
    let selection = || &*Box::leak(Box::new(Selection { receiver: key.0, selector: key.1, target, entry }));
    Ok(all().get_or_insert_default().entry(key).or_insert_with(selection))
}

fn choose(context: &Context, receiver: Ref, call: Call) -> Completion<&'static Method> {
    let class = Class::of_object(receiver);
    let selected = match call {
        Call::Interface(_, interface) if !class.is_subtype_of(interface) => Err(class.does_not_implement(interface)),
        _ => class.select(call.method()),
    };
    selected.map_err(|error| error.raise(context))
}

#[inline]
pub(crate) fn selection(context: &Context, receiver: Ref, call: Call) -> Completion<&'static Selection> {
    let selector = std::ptr::from_ref(call.method()).addr();
    cached(receiver, selector, || Ok((choose(context, receiver, call)?, 0)))
}

/// Names the selections that have an entry, apart from the interpreter's own.
pub(crate) fn entry_selector(call: Call) -> usize {
    std::ptr::from_ref(call.method()).addr() | 1
}

pub(crate) fn entry_for(context: &Context, receiver: Ref, call: Call) -> Completion<usize> {
    let with_entry = || choose(context, receiver, call).map(|target| (target, target.entry()));
    Ok(cached(receiver, entry_selector(call), with_entry)?.entry)
}

/// The method that a virtual or interface call of `method` runs on this object.
#[inline]
pub fn select(context: &Context, receiver: Ref, method: &'static Method) -> Completion<&'static Method> {
    match Call::of(method, method.class) {
        Call::Static(_) | Call::Direct(_) => Ok(method),
        call => Ok(selection(context, receiver, call)?.target),
    }
}

pub(crate) extern "C" fn late_entry(context: &Context, info: &MethodInfo, receiver: &Ref) -> Returned {
    let selection = cached(*receiver, std::ptr::from_ref(info).addr(), || {
        let method = described(info);
        choose(context, *receiver, Call::of(method, method.class)).map(|target| (target, target.entry()))
    });
    selection.map(|selection| selection.entry as u64).into()
}
