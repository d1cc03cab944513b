//! The check of `-Xgc:stress`: after an evacuation, every reference leads to the start of an old or immortal object.

use super::immortal;
use super::space::{self, Space, Use};
use super::walk::{self, object_at};
use crate::status::BARRIER;
use crate::{Ref, types};

pub(super) fn check_heap() {
    let (space, extent) = (Space::get(), space::pages().extent());
    let mut check = |object| check_object(space, object);
    immortal::for_each(&mut check);
    walk::old_objects(space, extent, &mut check);
}

fn check_object(space: &Space, object: Ref) {
    let ty = object.ty();
    let require = |is_sound: bool, fault: &str| {
        assert!(is_sound, "the heap is corrupt: a {} {fault}", str::from_utf8(ty.name.get()).unwrap_or_default());
    };
    require(object.status().load(std::sync::atomic::Ordering::Relaxed) & BARRIER != 0, "has lost its barrier");
    walk::for_each_slot(object, &mut |slot| {
        require(is_reference(space, slot.get()), "refers to something that is no object")
    });
}

fn is_reference(space: &Space, address: usize) -> bool {
    let is_in_use = match space.use_of(address) {
        Use::Old => space.live.get(address),
        Use::OldLarge => true,
        _ => !space.contains(address),
    };
    address == 0 || (is_in_use && types::is_defined(object_at(address).type_id()))
}
