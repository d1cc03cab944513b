//! The heap: allocation, the collector, and the references that Rust code keeps.
//!
//! Objects are born in young blocks. A collection stops Java, and moves the survivors into the holes of old blocks,
//! except those that a stack may point into, which grow old where they are. The old generation is marked in a bitmap of
//! its live words, which is all that sweeping, allocating in holes and resolving ambiguous roots need.

mod allocate;
mod barrier;
mod bitmap;
mod collect;
mod evacuate;
mod handles;
mod holes;
mod immortal;
mod large;
mod mark;
mod nursery;
mod policy;
pub(crate) mod references;
mod roots;
mod space;
pub mod tenants;
mod trace;
mod verify;
mod walk;
mod work;

use std::sync::atomic::Ordering;
use std::time::Duration;

use cezve_layout::object::{HEADER_SIZE, LENGTH_OFFSET, STATUS_OFFSET, TYPE_OFFSET};
use cezve_layout::{Fault, Shape, TenantId, Type, TypeFlags};

pub(crate) use allocate::{Buffers, overdrawn};
pub use barrier::{write_barrier, write_barrier_range};
pub use handles::Global;
pub use policy::limit;
pub use references::watch;
pub use roots::{Foreign, RootFinder, add_conservative_roots, share_with_c};
pub use space::reserve;
pub(crate) use space::{advise, discard};

use crate::object::array_size;
use crate::{Completion, Context, Plain, Ref, program, status, types, world};

/// HotSpot's limit.
const MAX_ARRAY_LENGTH: i32 = i32::MAX - 2;

/// The memory is zeroed, and is given its type before the next safepoint.
#[inline(always)]
fn format(address: usize, ty: &Type, is_immortal: bool) -> Ref {
    let object = walk::object_at(address);
    object.set(TYPE_OFFSET, ty.id.0);
    if is_immortal {
        object.set(STATUS_OFFSET, status::BARRIER);
    }
    object
}

#[inline]
pub fn new_object(context: &Context, ty: &'static Type) -> Completion<Ref> {
    let object = format(allocate::allocate(context, ty.size as usize)?, ty, world::is_building());
    if ty.flags.contains(TypeFlags::FINALIZABLE) && !world::is_building() {
        references::watch(object);
    }
    Ok(object)
}

#[inline]
pub fn new_array(context: &Context, ty: &'static Type, length: i32) -> Completion<Ref> {
    match length {
        ..0 => Err(context.fault(Fault::NegativeArraySize, [None, None], [length, 0])),
        0..=MAX_ARRAY_LENGTH => {
            let array = format(allocate::allocate(context, array_size(ty, length))?, ty, world::is_building());
            array.set(LENGTH_OFFSET, length);
            Ok(array)
        }
        _ => Err(context.plain_fault(Fault::ArrayTooLarge)),
    }
}

/// An array of primitives with these elements, which are not in the heap.
pub fn new_array_of<T: Plain>(context: &Context, ty: &'static Type, elements: &[T]) -> Completion<Ref> {
    assert_eq!(ty.size as usize, size_of::<T>());
    let array = new_array(context, ty, elements.len().try_into().unwrap_or(i32::MAX))?;
    // SAFETY: the array is new, and its elements have this size.
    unsafe { (*array.elements()).copy_from_slice(elements) };
    Ok(array)
}

pub fn new_bytes(context: &Context, bytes: &[u8]) -> Completion<Ref> {
    new_array_of(context, types::get(program::known().byte_array), bytes)
}

/// An object that never moves, and lives as long as the tenant or for ever. Making one is no safepoint.
pub fn new_immortal_object(ty: &'static Type, tenant: TenantId) -> Ref {
    new_immortal(ty, ty.size as usize, tenant)
}

pub fn new_immortal_array(ty: &'static Type, length: i32, tenant: TenantId) -> Ref {
    let array = new_immortal(ty, array_size(ty, length), tenant);
    array.set(LENGTH_OFFSET, length);
    array
}

fn new_immortal(ty: &'static Type, size: usize, tenant: TenantId) -> Ref {
    if tenant == TenantId::NONE {
        return format(immortal::allocate(size), ty, true);
    }
    let object = format(tenants::allocate(tenant, size), ty, true);
    tenants::add_object(tenant, object);
    object
}

/// From now on the object neither moves nor dies.
pub fn make_immortal(object: Ref) {
    let is_mortal = !world::is_building() && space::Space::get().contains(object.address());
    if is_mortal && object.status().fetch_or(status::ROOT, Ordering::Relaxed) & status::ROOT == 0 {
        std::mem::forget(Global::pinned(object));
    }
}

/// What `Object.clone` returns. The copy is young, and so needs no barrier.
pub fn clone(context: &Context, object: Ref) -> Completion<Ref> {
    let ty = object.ty();
    let copy =
        if ty.shape == Shape::Array { new_array(context, ty, object.length()) } else { new_object(context, ty) }?;
    let body = |object: Ref| object.pointer::<u8>(HEADER_SIZE);
    // SAFETY: both objects have this size.
    unsafe { body(copy).copy_from_nonoverlapping(body(object), object.size() - HEADER_SIZE as usize) };
    Ok(copy)
}

/// Collects the whole heap.
pub fn collect(context: &Context) {
    while !world::is_building() && collect::collect(context, collect::Cause::Request).is_none() {}
}

pub struct Usage {
    /// The bytes of all the objects that have not been found dead.
    pub used: usize,
    /// What the heap has taken from the system, or will before its next collection.
    pub committed: usize,
    pub collections: usize,
    pub paused: Duration,
}

pub fn usage(context: &Context) -> Usage {
    let (heap, unused) = (collect::heap(), context.head.limit.get().saturating_sub(context.head.cursor.get()));
    let used = heap.used().saturating_sub(unused).min(limit());
    let committed = space::pages().resident.max(heap.used() - heap.allocated + heap.policy.nursery);
    Usage { used, committed: committed.clamp(used, limit()), collections: heap.collections, paused: heap.paused }
}

/// How many `Class` objects there are.
pub(crate) fn count_mirrors(context: &Context) -> usize {
    let mut count = 0;
    let mut visit = |object: Ref| count += usize::from(object.type_id() == program::known().class);
    crate::safepoint::stop_others(context, || immortal::for_each(&mut visit));
    count
}

/// The status word that an object of the build has in the image.
pub fn image_status(object: Ref) -> u32 {
    object.get::<u32>(STATUS_OFFSET) & status::HASH | status::BARRIER
}
