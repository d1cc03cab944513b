//! Loops over primitive arrays, written so that the Rust compiler vectorises them.
//!
//! Most of Java's strings are short, so each loop is also quick to leave.

use std::slice;

use cezve_core::{Ref, natives};

use crate::arch::with_wide_vectors;
use crate::arrays::{place, range, range_mut, whole};

/// How many elements one step of a loop takes.
const STEP: usize = 32;

/// Runs a loop over so many elements, with wide vectors if there are enough to repay the switch.
#[inline(always)]
fn sized<T>(length: usize, work: impl FnOnce() -> T) -> T {
    if length < 4 * STEP { work() } else { with_wide_vectors(work) }
}

fn fill_with<T: Copy>(values: &mut [T], value: T) {
    sized(values.len(), || values.fill(value));
}

/// The index of the first element that passes a test which is cheap enough to run on a whole step.
#[inline(always)]
fn position<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> Option<usize> {
    let fails = |step: &&[T; STEP]| !step.iter().fold(false, |found, &value| found | test(value));
    let skipped = STEP * sized(values.len(), || values.as_chunks().0.iter().take_while(fails).count());
    values[skipped..].iter().position(|&value| test(value)).map(|index| skipped + index)
}

#[inline(always)]
fn mismatch_of(first: &[u8], second: &[u8]) -> Option<usize> {
    let second = &second[..first.len()];
    let Some(last) = first.len().checked_sub(8) else {
        return first.iter().zip(second).position(|(a, b)| a != b);
    };
    let steps = first.as_chunks::<STEP>().0.iter().zip(second.as_chunks().0);
    let mut index = STEP * sized(first.len(), || steps.take_while(|(a, b)| a == b).count());
    // The last word overlaps the one before it.
    loop {
        index = index.min(last);
        let word = |bytes: &[u8]| bytes[index..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
        match word(first) ^ word(second) {
            0 if index == last => return None,
            0 => index += 8,
            difference => return Some(index + difference.trailing_zeros() as usize / 8),
        }
    }
}

/// The powers of 31 by which the elements of one step count, the first element's first.
const WEIGHTS: [i32; STEP] = {
    let mut weights = [0; STEP];
    let mut index = 0;
    while index < STEP {
        weights[index] = 31i32.wrapping_pow((STEP - 1 - index) as u32);
        index += 1;
    }
    weights
};

fn weighted<T: Copy + Into<i32>>(values: &[T]) -> i32 {
    let terms = values.iter().zip(&WEIGHTS[STEP - values.len()..]);
    terms.fold(0, |sum, (&value, weight)| sum.wrapping_add(value.into().wrapping_mul(*weight)))
}

/// Java's `31 * hash + element`, in independent lanes where the array is long.
#[inline(always)]
fn hash_of<T: Copy + Into<i32>>(values: &[T], mut hash: i32) -> i32 {
    let (steps, rest) = values.as_chunks::<STEP>();
    if !steps.is_empty() {
        let mut lanes = [0; STEP];
        lanes[STEP - 1] = hash;
        hash = with_wide_vectors(move || {
            for step in steps {
                for (lane, &value) in lanes.iter_mut().zip(step) {
                    *lane = lane.wrapping_mul(WEIGHTS[0].wrapping_mul(31)).wrapping_add(value.into());
                }
            }
            weighted(&lanes)
        });
    }
    rest.iter().fold(hash, |hash, &value| hash.wrapping_mul(31).wrapping_add(value.into()))
}

fn find_bytes(text: &[u8], wanted: &[u8]) -> Option<usize> {
    /// Preparing a searcher takes longer than trying this many places.
    const NEAR: usize = STEP;
    let Some(&first) = wanted.first() else { return Some(0) };
    let matches = |window: &[u8]| window[0] == first && mismatch_of(window, wanted).is_none();
    let far = || memchr::memmem::find(text.get(NEAR..)?, wanted).map(|index| NEAR + index);
    text.windows(wanted.len()).take(NEAR).position(matches).or_else(far)
}

fn found_from(start: i32, index: Option<usize>) -> i32 {
    index.map_or(-1, |index| start + index as i32)
}

natives! {
    pub const NATIVES for Loops;

    #[Nothing]
    fn equals(_, first: Ref, second: Ref) -> bool {
        // SAFETY: both hold bytes.
        let (first, second) = unsafe { (whole::<u8>(first), whole::<u8>(second)) };
        Ok(first.len() == second.len() && mismatch_of(first, second).is_none())
    }

    #[Nothing]
    fn mismatch(_, first: Option<Ref>, first_offset: i64, second: Option<Ref>, second_offset: i64, bytes: i64) -> i64 {
        // SAFETY: the JDK has checked both ranges, which are not empty.
        let side = |base, offset| unsafe { slice::from_raw_parts(place(base, offset), bytes as usize) };
        Ok(mismatch_of(side(first, first_offset), side(second, second_offset)).map_or(-1, |index| index as i64))
    }

    #[Nothing]
    fn hashUnsignedBytes(_, array: Ref, from: i32, length: i32, hash: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(hash_of::<u8>(unsafe { range(array, from, length) }, hash))
    }

    #[Nothing]
    fn hashBytes(_, array: Ref, from: i32, length: i32, hash: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(hash_of::<i8>(unsafe { range(array, from, length) }, hash))
    }

    #[Nothing]
    fn hashChars(_, array: Ref, from: i32, length: i32, hash: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(hash_of::<u16>(unsafe { range(array, from, length) }, hash))
    }

    #[Nothing]
    fn hashInts(_, array: Ref, from: i32, length: i32, hash: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(hash_of::<i32>(unsafe { range(array, from, length) }, hash))
    }

    #[Nothing]
    fn findByte(_, array: Ref, from: i32, to: i32, value: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(found_from(from, memchr::memchr(value as u8, unsafe { range(array, from, to - from) })))
    }

    #[Nothing]
    fn findChar(_, array: Ref, from: i32, to: i32, value: i32) -> i32 {
        // SAFETY: the library has checked the range.
        Ok(found_from(from, position(unsafe { range(array, from, to - from) }, |unit: u16| unit == value as u16)))
    }

    #[Nothing]
    fn findBytes(_, array: Ref, from: i32, to: i32, wanted: Ref, wanted_length: i32) -> i32 {
        // SAFETY: the library has checked both ranges.
        let (text, wanted) = unsafe { (range(array, from, to - from), range(wanted, 0, wanted_length)) };
        Ok(found_from(from, find_bytes(text, wanted)))
    }

    #[Nothing]
    fn countAscii(_, array: Ref, from: i32, length: i32) -> i32 {
        // SAFETY: the library has checked the range.
        let bytes = unsafe { range::<u8>(array, from, length) };
        // A short range is nearly always ASCII, and this tests it by words.
        let other = if bytes.len() < STEP && bytes.is_ascii() { None } else { position(bytes, |byte| byte >= 0x80) };
        Ok(other.map_or(length, |index| index as i32))
    }

    #[Arrays]
    fn widen(_, bytes: Ref, from: i32, chars: Ref, to: i32, length: i32) {
        // SAFETY: the library has checked both ranges, which are in different arrays.
        let (bytes, chars) = unsafe { (range::<u8>(bytes, from, length), range_mut::<u16>(chars, to, length)) };
        sized(bytes.len(), || chars.iter_mut().zip(bytes).for_each(|(unit, &byte)| *unit = byte.into()));
        Ok(())
    }

    #[Arrays]
    fn narrow(_, chars: Ref, from: i32, bytes: Ref, to: i32, length: i32, limit: i32) -> i32 {
        // SAFETY: the library has checked both ranges, which are in different arrays.
        let (chars, bytes) = unsafe { (range::<u16>(chars, from, length), range_mut::<u8>(bytes, to, length)) };
        let count = position(chars, |unit| unit & !(limit as u16) != 0).unwrap_or(chars.len());
        sized(count, || bytes.iter_mut().zip(&chars[..count]).for_each(|(byte, &unit)| *byte = unit as u8));
        Ok(count as i32)
    }

    #[Arrays]
    fn fill(_, array: Ref, from: i32, to: i32, element_size: i32, value: i64) {
        // SAFETY: the JDK has checked the range, and the library knows the size.
        unsafe {
            match element_size {
                1 => range_mut(array, from, to - from).fill(value as u8),
                2 => fill_with(range_mut(array, from, to - from), value as u16),
                4 => fill_with(range_mut(array, from, to - from), value as u32),
                _ => fill_with(range_mut(array, from, to - from), value),
            }
        }
        Ok(())
    }
}
