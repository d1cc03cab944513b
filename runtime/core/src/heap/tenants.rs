//! Unloading classes.
//!
//! A *tenant* is one of the program's own class loaders, with the `Class` objects and statics of its classes. Those never
//! move, like immortal objects, but are roots only if marking reaches the tenant: its loader, an instance of one of its
//! types, or a pointer into its memory, which each frame of its methods has. An unloaded tenant's objects stay where
//! they are, and refer to nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use cezve_layout::{Region, TenantId};

use super::trace::Tracer;
use super::{Global, space, walk};
use crate::status::ROOT;
use crate::{Ref, lock};

const SIZE: usize = 4 << 30;
const MAX_TENANTS: usize = 1 << 28;

struct Tenant {
    loader: Global,
    objects: Vec<Ref>,
    /// Those whose classes it has resolved.
    uses: BTreeSet<TenantId>,
    /// The marking in progress has scanned it.
    is_scanned: bool,
}

struct Memory {
    objects: Region,
    /// For each tenant, whether the marking in progress has reached it.
    reached: &'static [AtomicBool],
}

struct Ledger {
    count: u32,
    used: usize,
    /// Where each run of one tenant's memory starts, in order.
    runs: Vec<(usize, TenantId)>,
}

static MEMORY: OnceLock<Memory> = OnceLock::new();
static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { count: 0, used: 0, runs: Vec::new() });
static LOADED: Mutex<BTreeMap<TenantId, Tenant>> = Mutex::new(BTreeMap::new());

fn memory() -> &'static Memory {
    MEMORY.get_or_init(|| {
        let flags = std::ptr::with_exposed_provenance(space::reserve(MAX_TENANTS).start);
        // SAFETY: the mapping is zeroed, and is never unmapped.
        Memory { objects: space::reserve(SIZE), reached: unsafe { std::slice::from_raw_parts(flags, MAX_TENANTS) } }
    })
}

fn reached(id: TenantId) -> &'static AtomicBool {
    &memory().reached[id.0 as usize]
}

pub fn new_tenant(loader: Ref) -> TenantId {
    let id = {
        let mut ledger = lock(&LEDGER);
        ledger.count += 1;
        TenantId(ledger.count)
    };
    let tenant = Tenant { loader: Global::weak(loader), objects: Vec::new(), uses: BTreeSet::new(), is_scanned: false };
    lock(&LOADED).insert(id, tenant);
    id
}

/// Nothing once the tenant is unloaded.
pub fn loader_of(id: TenantId) -> Option<Ref> {
    lock(&LOADED).get(&id)?.loader.get()
}

/// Keeps `used` loaded for as long as `user` is.
pub fn note_use(user: TenantId, used: TenantId) {
    if used != TenantId::NONE && used != user {
        lock(&LOADED).entry(user).and_modify(|tenant| _ = tenant.uses.insert(used));
    }
}

/// Zeroed memory, which is never freed.
pub(super) fn allocate(id: TenantId, size: usize) -> usize {
    let mut ledger = lock(&LEDGER);
    let address = memory().objects.start + ledger.used;
    ledger.used += size.next_multiple_of(walk::SLOT);
    assert!(ledger.used <= SIZE, "too many classes have been defined");
    if ledger.runs.last().is_none_or(|run| run.1 != id) {
        ledger.runs.push((address, id));
    }
    address
}

/// Keeps a value for good, at an address that stands for the tenant wherever a stack has it.
pub fn keep_for<T>(id: TenantId, value: T) -> &'static T {
    const { assert!(align_of::<T>() <= walk::SLOT) };
    if id == TenantId::NONE {
        return Box::leak(Box::new(value));
    }
    let place = std::ptr::with_exposed_provenance_mut::<T>(allocate(id, size_of::<T>()));
    // SAFETY: the memory is new, aligned and never freed.
    unsafe {
        place.write(value);
        &*place
    }
}

pub(super) fn add_object(id: TenantId, object: Ref) {
    // The write barrier then does not take it for an immortal object.
    object.status().fetch_or(ROOT, Relaxed);
    lock(&LOADED).entry(id).and_modify(|tenant| tenant.objects.push(object));
}

pub(super) fn for_each_object(visit: &mut dyn FnMut(Ref)) {
    let objects: Vec<_> = lock(&LOADED).values().flat_map(|tenant| &tenant.objects).copied().collect();
    objects.into_iter().for_each(visit);
}

#[inline(always)]
fn owner(address: usize) -> Option<TenantId> {
    #[cold]
    fn search(address: usize) -> Option<TenantId> {
        let runs = &lock(&LEDGER).runs;
        Some(runs[runs.partition_point(|run| run.0 <= address).checked_sub(1)?].1)
    }
    MEMORY.get().filter(|memory| address.wrapping_sub(memory.objects.start) < SIZE).and_then(|_| search(address))
}

/// Marking has met an object of one of the tenant's types.
#[cold]
pub(super) fn reach(id: TenantId) {
    if !reached(id).load(Relaxed) {
        reached(id).store(true, Relaxed);
    }
}

/// Marking has met a word that points outside the heap.
#[inline(always)]
pub(super) fn reach_address(address: usize) {
    owner(address).into_iter().for_each(reach);
}

pub(super) fn is_unreached(address: usize) -> bool {
    owner(address).is_some_and(|id| !reached(id).load(Relaxed))
}

/// Makes roots of the tenants that marking has reached since the last call, and says whether there were any.
pub(super) fn scan_reached(tracer: &mut Tracer) -> bool {
    let mut has_scanned = false;
    for (&id, tenant) in lock(&LOADED).iter_mut().filter(|(_, tenant)| !tenant.is_scanned) {
        let has_loader = tenant.loader.get().is_some_and(|loader| tracer.survivor(loader.address()).is_some());
        if has_loader || reached(id).load(Relaxed) {
            (tenant.is_scanned, has_scanned) = (true, true);
            tenant.uses.iter().copied().chain([id]).for_each(reach);
            tenant.objects.iter().for_each(|object| tracer.scan_root(*object));
        }
    }
    has_scanned
}

/// Ends a marking.
pub(super) fn unload_unreached() {
    lock(&LOADED).retain(|&id, tenant| {
        reached(id).store(false, Relaxed);
        if !tenant.is_scanned {
            tenant.objects.iter().for_each(|object| walk::for_each_slot(*object, &mut |slot| slot.set(0)));
        }
        std::mem::take(&mut tenant.is_scanned)
    });
}
