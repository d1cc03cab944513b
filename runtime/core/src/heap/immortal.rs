//! The objects that never move or die: those of the image, and those made since, which lie at rising addresses.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_layout::Region;

use super::{space, tenants, walk};
use crate::{Ref, program, world};

const SIZE_WHEN_BUILDING: usize = 64 << 30;
const SIZE: usize = 2 << 30;

static SPACE: OnceLock<Region> = OnceLock::new();
static USED: AtomicUsize = AtomicUsize::new(0);

pub(super) fn allocate(size: usize) -> usize {
    let space = SPACE.get_or_init(|| space::reserve(if world::is_building() { SIZE_WHEN_BUILDING } else { SIZE }));
    let address = space.start + USED.fetch_add(size, Ordering::Relaxed);
    assert!(address + size <= space.end, "the space for immortal objects is full");
    address
}

fn stretches() -> [Range<usize>; 2] {
    let (image, start) = (program::get().image, SPACE.get().map_or(0, |space| space.start));
    [image.start..image.end, start..start + USED.load(Ordering::Relaxed)]
}

pub(super) fn size() -> usize {
    stretches().iter().map(Range::len).sum()
}

pub(super) fn for_each(visit: &mut dyn FnMut(Ref)) {
    stretches().into_iter().flat_map(walk::packed).for_each(&mut *visit);
    tenants::for_each_object(visit);
}
