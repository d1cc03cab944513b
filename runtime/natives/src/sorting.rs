//! Sorting primitive arrays, which Rust does without the branches that Java's quicksort mispredicts.

use cezve_core::{Context, Ref, natives};
use smallvec::SmallVec;

use crate::arrays::{blocking, range_mut};

/// Sorting more elements than this would keep a collection waiting.
const LONG: usize = 1 << 12;

fn sort<T: Copy>(context: &Context, values: &mut [T], order: impl FnOnce(&mut [T])) {
    let (length, address, is_alone) = (values.len(), values.as_ptr() as i64, context.is_alone());
    let work = || {
        if is_alone {
            return order(values);
        }
        // Rust's sort may panic if another thread changes the elements.
        let mut copy = SmallVec::<[T; 64]>::from_slice(values);
        order(&mut copy);
        values.copy_from_slice(&copy);
    };
    if length < LONG { work() } else { blocking(context, &[address], work) }
}

/// Turns the bits of a double into an integer that sorts as it does, and back.
fn flip(bits: &mut i64) {
    *bits ^= *bits >> 63 & i64::MAX;
}

/// Sorts doubles, given as their bits, with the NaNs of either sign last.
fn sort_doubles(values: &mut [i64]) {
    values.iter_mut().for_each(flip);
    values.sort_unstable();
    values.iter_mut().for_each(flip);
    let negative_nans = values.iter().take_while(|&&bits| f64::from_bits(bits as u64).is_nan()).count();
    values.rotate_left(negative_nans);
}

natives! {
    pub const NATIVES for Loops;

    #[Arrays]
    fn sortInts(context, array: Ref, from: i32, to: i32) {
        // SAFETY: the JDK has checked the range.
        sort(context, unsafe { range_mut(array, from, to - from) }, <[i32]>::sort_unstable);
        Ok(())
    }

    #[Arrays]
    fn sortLongs(context, array: Ref, from: i32, to: i32) {
        // SAFETY: the JDK has checked the range.
        sort(context, unsafe { range_mut(array, from, to - from) }, <[i64]>::sort_unstable);
        Ok(())
    }

    #[Arrays]
    fn sortDoubles(context, array: Ref, from: i32, to: i32) {
        // SAFETY: the JDK has checked the range.
        sort(context, unsafe { range_mut(array, from, to - from) }, sort_doubles);
        Ok(())
    }
}
