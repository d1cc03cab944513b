//! `BigInteger`'s products and short divisions, in limbs of 64 bits.

use cezve_core::{Ref, natives};
use smallvec::{SmallVec, smallvec};

use crate::arch::with_wide_vectors;
use crate::arrays::{range, range_mut};

/// The least significant first. Numbers as large as keys need no allocation.
type Limbs = SmallVec<[u64; 130]>;

/// # Safety
/// The array holds at least `length` words, the most significant first.
#[inline(always)]
unsafe fn load(magnitude: Ref, length: i32, limbs: &mut Limbs) {
    // SAFETY: the caller's promise.
    let (odd, pairs) = unsafe { range::<u32>(magnitude, 0, length) }.as_rchunks();
    limbs.extend(pairs.iter().rev().map(|&[high, low]| u64::from(high) << 32 | u64::from(low)));
    limbs.extend(odd.iter().map(|&word| word.into()));
}

/// # Safety
/// The array has room for `length` words.
unsafe fn store(limbs: &[u64], magnitude: Ref, length: i32) {
    // SAFETY: the caller's promise.
    let (odd, pairs) = unsafe { range_mut::<u32>(magnitude, 0, length) }.as_rchunks_mut();
    pairs.iter_mut().rev().zip(limbs).for_each(|(pair, &limb)| *pair = [(limb >> 32) as u32, limb as u32]);
    odd.iter_mut().for_each(|word| *word = limbs[pairs.len()] as u32);
}

/// Adds `factor` times `limbs` to the start of `sum`, and gives the carry.
#[inline(always)]
fn add_multiple(sum: &mut [u64], limbs: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (total, &limb) in sum.iter_mut().zip(limbs) {
        (*total, carry) = limb.carrying_mul_add(factor, *total, carry);
    }
    carry
}

/// `product` starts as zero, and is as long as both factors.
#[inline(always)]
fn multiply_into(product: &mut [u64], x: &[u64], y: &[u64]) {
    for (index, &factor) in x.iter().enumerate() {
        product[index + y.len()] = add_multiple(&mut product[index..], y, factor);
    }
}

/// Divides by 2 to the power of the modulus's size, modulo the modulus, and leaves the result in the upper half.
#[inline(always)]
fn reduce(product: &mut [u64], modulus: &[u64], inverse: u64) {
    let mut overflow = false;
    for index in 0..modulus.len() {
        let factor = product[index].wrapping_mul(inverse);
        let carry = add_multiple(&mut product[index..], modulus, factor);
        let top = &mut product[index + modulus.len()];
        (*top, overflow) = top.carrying_add(carry, overflow);
    }
    // The operands may be secret, so the subtraction always runs, and a mask decides whether it counts.
    let (difference, result) = product.split_at_mut(modulus.len());
    let mut borrow = false;
    for ((difference, &limb), &subtracted) in difference.iter_mut().zip(&*result).zip(modulus) {
        (*difference, borrow) = limb.borrowing_sub(subtracted, borrow);
    }
    let mask = u64::from(overflow | !borrow).wrapping_neg();
    result.iter_mut().zip(difference).for_each(|(limb, difference)| *limb ^= (*limb ^ *difference) & mask);
}

/// Divides two words at a time, the most significant first, and gives the remainder.
fn divide_into(quotient: &mut [u32], words: &[u32], divisor: u32) -> u32 {
    let ((odd, pairs), (first, rest)) = (words.as_rchunks(), quotient.as_rchunks_mut());
    let mut remainder = odd.first().map_or(0, |word| u64::from(word % divisor));
    first.iter_mut().zip(odd).for_each(|(part, word)| *part = word / divisor);
    for (parts, &[high, low]) in rest.iter_mut().zip(pairs) {
        let limb = u64::from(high) << 32 | u64::from(low);
        let part = ((u128::from(remainder) << 64 | u128::from(limb)) / u128::from(divisor)) as u64;
        remainder = limb.wrapping_sub(part.wrapping_mul(divisor.into()));
        *parts = [(part >> 32) as u32, part as u32];
    }
    remainder as u32
}

natives! {
    pub const NATIVES for Crypto;

    #[Arrays]
    fn multiply(_, x: Ref, x_length: i32, y: Ref, y_length: i32, result: Ref) {
        let (mut first, mut second) = (Limbs::new(), Limbs::new());
        // SAFETY: the JDK has checked the lengths.
        unsafe {
            load(x, x_length, &mut first);
            load(y, y_length, &mut second);
        }
        let mut product: Limbs = smallvec![0; first.len() + second.len()];
        let (short, long) = if first.len() < second.len() { (&first, &second) } else { (&second, &first) };
        multiply_into(&mut product, short, long);
        // SAFETY: the JDK has made room.
        unsafe { store(&product, result, x_length + y_length) };
        Ok(())
    }

    #[Arrays]
    fn divide(_, x: Ref, from: i32, length: i32, divisor: i32, quotient: Ref) -> i32 {
        // SAFETY: the library has checked both ranges, which are in different arrays.
        let (words, quotient) = unsafe { (range(x, from, length), range_mut(quotient, 0, length)) };
        Ok(divide_into(quotient, words, divisor as u32) as i32)
    }

    #[Arrays]
    fn montgomery(_, x: Ref, y: Ref, n: Ref, length: i32, inverse: u64, result: Ref) {
        let (mut first, mut second, mut modulus) = (Limbs::new(), Limbs::new(), Limbs::new());
        // SAFETY: the JDK has checked the lengths.
        unsafe {
            load(x, length, &mut first);
            load(y, length, &mut second);
            load(n, length, &mut modulus);
        }
        let mut product: Limbs = smallvec![0; 2 * modulus.len()];
        with_wide_vectors(
            #[inline(always)]
            || {
                multiply_into(&mut product, &first, &second);
                reduce(&mut product, &modulus, inverse);
            },
        );
        // SAFETY: the JDK has made room.
        unsafe { store(&product[modulus.len()..], result, length) };
        Ok(())
    }
}
