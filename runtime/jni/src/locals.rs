//! The lists that keep the objects of local references alive and in place.
//!
//! Several references to one object are equal, so deleting one removes the newest equal entry, which is the one that
//! would have been dropped first.

use rustc_hash::FxHashMap;

use crate::handle::Handle;

/// The entry that `PushLocalFrame` makes.
const FRAME: usize = 0;
/// Marks an entry that cancels an earlier one.
const CANCELS: usize = 1;
/// How far a deletion looks before it leaves the work for later.
const NEAR: usize = 32;

/// The local references of the native methods on one stack. Each method starts at a *mark*.
#[derive(Default)]
pub struct Locals {
    entries: Vec<usize>,
    cancellations: usize,
}

impl Locals {
    #[inline(always)]
    pub fn entries(&self) -> &[usize] {
        &self.entries
    }

    #[inline(always)]
    pub fn add(&mut self, handle: Handle) {
        self.entries.push(handle.0);
    }

    pub fn push_frame(&mut self) {
        self.entries.push(FRAME);
    }

    /// Where the innermost frame that was pushed since the mark starts.
    pub fn frame_start(&self, mark: usize) -> Option<usize> {
        self.entries[mark..].iter().rposition(|entry| *entry == FRAME).map(|index| mark + index)
    }

    #[inline]
    pub fn truncate(&mut self, mark: usize) {
        self.entries.truncate(mark);
    }

    /// An argument has no entry, and deleting it does nothing.
    #[inline]
    pub fn delete(&mut self, handle: Handle, mark: usize) {
        let near = mark.max(self.entries.len().saturating_sub(NEAR));
        match self.entries[near..].iter().rposition(|entry| *entry == handle.0) {
            Some(index) if near + index + 1 == self.entries.len() => self.entries.truncate(near + index),
            Some(index) => drop(self.entries.remove(near + index)),
            None if near > mark => self.cancel(handle, mark),
            None => {}
        }
    }

    #[cold]
    fn cancel(&mut self, handle: Handle, mark: usize) {
        self.entries.push(handle.0 | CANCELS);
        self.cancellations += 1;
        if self.cancellations * 3 < self.entries.len() - mark {
            return;
        }
        let (mut cancelled, mut kept) = (FxHashMap::<usize, usize>::default(), Vec::new());
        for entry in self.entries.drain(mark..).rev() {
            match cancelled.get_mut(&entry) {
                Some(count @ 1..) => *count -= 1,
                _ if entry & CANCELS != 0 => *cancelled.entry(entry & !CANCELS).or_default() += 1,
                _ => kept.push(entry),
            }
        }
        self.entries.extend(kept.iter().rev());
        self.cancellations = 0;
    }
}

/// The local references that were made on stacks that C has allocated. Their bounds are unknown, so two calls count as
/// being on the same one only if they are closer than any usable stack is large.
#[derive(Default)]
pub struct Strays {
    entries: Vec<usize>,
    /// The stack pointer at which each entry was made.
    places: Vec<usize>,
}

impl Strays {
    const SAME_STACK: usize = 8 << 10;

    #[inline(always)]
    pub fn entries(&self) -> &[usize] {
        &self.entries
    }

    pub fn add(&mut self, handle: Handle, place: usize) {
        self.entries.push(handle.0);
        self.places.push(place);
    }

    pub fn push_frame(&mut self, place: usize) {
        self.add(Handle(FRAME), place);
    }

    fn newest(&self, entry: usize, place: usize) -> Option<usize> {
        let is_wanted = |at: &usize| self.entries[*at] == entry && self.places[*at].abs_diff(place) < Self::SAME_STACK;
        (0..self.entries.len()).rfind(is_wanted)
    }

    /// Gives the references that it has dropped.
    pub fn pop_frame(&mut self, place: usize) -> Vec<usize> {
        let Some(start) = self.newest(FRAME, place) else { return Vec::new() };
        let mut dropped = Vec::new();
        for (entry, at) in self.entries.split_off(start).into_iter().zip(self.places.split_off(start)) {
            if at.abs_diff(place) < Self::SAME_STACK { dropped.push(entry) } else { self.add(Handle(entry), at) }
        }
        dropped
    }

    pub fn delete(&mut self, handle: Handle, place: usize) {
        if let Some(index) = self.newest(handle.0, place) {
            self.entries.remove(index);
            self.places.remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deleting_in_any_order_keeps_the_rest_and_little_else() {
        for step in [1, 7, 997, 1999] {
            let (mut locals, handle) = (Locals::default(), |index: usize| Handle(8 + index % 1500 * 8));
            locals.add(handle(3));
            (0..2000).for_each(|index| locals.add(handle(index)));
            let order: Vec<_> = (0..2000).map(|index| index * step % 2000).collect();
            order[..1990].iter().for_each(|index| locals.delete(handle(*index), 1));
            assert_eq!(locals.entries()[0], handle(3).0, "an outer method's reference stays");
            assert!(order[1990..].iter().all(|index| locals.entries()[1..].contains(&handle(*index).0)));
            assert!(locals.entries().len() < 3 * NEAR);
        }
    }

    #[test]
    fn a_frame_on_one_foreign_stack_leaves_the_others_alone() {
        let (mut strays, first, second) = (Strays::default(), 1 << 20, 2 << 20);
        strays.push_frame(first);
        strays.push_frame(second);
        strays.add(Handle(8), first - 100);
        strays.add(Handle(16), second);
        assert_eq!(strays.pop_frame(first), [FRAME, 8]);
        assert_eq!(strays.entries(), [FRAME, 16]);
    }
}
