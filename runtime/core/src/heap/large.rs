//! Where a large object lies in its pages.
//!
//! If all began at the start of a page, the same elements of two arrays would compete for one set of the cache. So each
//! is shifted by a number of cache lines that depends on its first page, and so that an array's elements start a line.

use cezve_layout::object::ELEMENTS_OFFSET;

use super::space::PAGE;
use super::walk::object_at;
use crate::Ref;

const LINE: usize = 64;
const SHIFTS: usize = 32;

pub(super) fn address_in(first_page: usize) -> usize {
    first_page + (first_page / PAGE * 11 % SHIFTS + 1) * LINE - ELEMENTS_OFFSET as usize
}

pub(super) fn object_in(first_page: usize) -> Ref {
    object_at(address_in(first_page))
}

/// The bytes of the pages for an object of this size.
pub(super) fn footprint(size: usize) -> usize {
    (size + SHIFTS * LINE).next_multiple_of(PAGE)
}
