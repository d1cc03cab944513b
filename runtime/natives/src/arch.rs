//! What is particular to x86-64: wide vectors, and the instructions for AES and GHASH.
//!
//! The JDK expands an AES key to big-endian words. For decryption it puts the last round's key first.

use std::arch::x86_64::*;
use std::array;
use std::mem::transmute;

pub type Block = [u8; 16];

/// Runs a loop that has been compiled for the widest vectors and products that the processor has.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "avx2,bmi2")]
    fn wide<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    // SAFETY: the processor has the instructions.
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") { unsafe { wide(work) } } else { work() }
}

pub fn has_aes() -> bool {
    is_x86_feature_detected!("aes") && is_x86_feature_detected!("pclmulqdq") && is_x86_feature_detected!("ssse3")
}

fn vector(bits: u128) -> __m128i {
    // SAFETY: both are sixteen bytes of any value.
    unsafe { transmute(bits) }
}

fn bits(vector: __m128i) -> u128 {
    // SAFETY: both are sixteen bytes of any value.
    unsafe { transmute(vector) }
}

#[target_feature(enable = "ssse3")]
fn round_key(keys: &[u32], round: usize) -> __m128i {
    let [a, b, c, d] = keys.as_chunks().0[round].map(u32::cast_signed);
    _mm_shuffle_epi8(_mm_setr_epi32(a, b, c, d), vector(0x0c0d0e0f_08090a0b_04050607_00010203))
}

/// Several blocks go through the rounds together, which hides the latency of each.
#[inline]
#[target_feature(enable = "aes,ssse3")]
fn encrypt_all<const COUNT: usize>(keys: &[u32], blocks: [Block; COUNT]) -> [u128; COUNT] {
    let last = keys.len() / 4 - 1;
    let mut states = blocks.map(|block| _mm_xor_si128(vector(u128::from_le_bytes(block)), round_key(keys, 0)));
    for round in 1..last {
        let key = round_key(keys, round);
        for state in &mut states {
            *state = _mm_aesenc_si128(*state, key);
        }
    }
    let mut results = [0; COUNT];
    for (result, state) in results.iter_mut().zip(states) {
        *result = bits(_mm_aesenclast_si128(state, round_key(keys, last)));
    }
    results
}

#[target_feature(enable = "aes,ssse3")]
pub fn encrypt(keys: &[u32], block: Block) -> Block {
    encrypt_all(keys, [block])[0].to_le_bytes()
}

#[target_feature(enable = "aes,ssse3")]
pub fn decrypt(keys: &[u32], block: Block) -> Block {
    let mut state = _mm_xor_si128(vector(u128::from_le_bytes(block)), round_key(keys, 1));
    for round in 2..keys.len() / 4 {
        state = _mm_aesdec_si128(state, round_key(keys, round));
    }
    bits(_mm_aesdeclast_si128(state, round_key(keys, 0))).to_le_bytes()
}

#[target_feature(enable = "aes,ssse3")]
pub fn apply_counter(keys: &[u32], mut counter: u128, blocks: &mut [Block]) {
    const TOGETHER: usize = 8;
    for group in blocks.chunks_mut(TOGETHER) {
        let counters: [_; TOGETHER] = array::from_fn(|index| counter.wrapping_add(index as u128).to_be_bytes());
        for (block, stream) in group.iter_mut().zip(encrypt_all(keys, counters)) {
            *block = (u128::from_le_bytes(*block) ^ stream).to_le_bytes();
        }
        counter = counter.wrapping_add(TOGETHER as u128);
    }
}

/// POLYVAL's polynomial, in whose field GHASH needs no reversal of bits (RFC 8452, appendix A).
const POLYNOMIAL: u128 = 0xc2 << 120 | 1;

/// The sum of the products of some pairs, with one reduction for all.
#[inline]
#[target_feature(enable = "pclmulqdq")]
fn dot<const COUNT: usize>(values: [u128; COUNT], factors: [u128; COUNT]) -> u128 {
    let [mut low, mut middle, mut high] = [_mm_setzero_si128(); 3];
    for (a, b) in values.into_iter().map(vector).zip(factors.into_iter().map(vector)) {
        low = _mm_xor_si128(low, _mm_clmulepi64_si128::<0x00>(a, b));
        middle = _mm_xor_si128(middle, _mm_clmulepi64_si128::<0x01>(a, b));
        middle = _mm_xor_si128(middle, _mm_clmulepi64_si128::<0x10>(a, b));
        high = _mm_xor_si128(high, _mm_clmulepi64_si128::<0x11>(a, b));
    }
    low = _mm_xor_si128(low, _mm_slli_si128::<8>(middle));
    for _ in 0..2 {
        low = _mm_xor_si128(_mm_shuffle_epi32::<0x4e>(low), _mm_clmulepi64_si128::<0x10>(low, vector(POLYNOMIAL)));
    }
    bits(_mm_xor_si128(_mm_xor_si128(high, _mm_srli_si128::<8>(middle)), low))
}

#[target_feature(enable = "pclmulqdq,ssse3")]
pub fn ghash(key: u128, mut hash: u128, blocks: &[Block]) -> u128 {
    let key = key << 1 ^ POLYNOMIAL & (key >> 127).wrapping_neg();
    let (groups, rest) = blocks.as_chunks::<4>();
    if !groups.is_empty() {
        let square = dot([key], [key]);
        let powers = [dot([square], [square]), dot([square], [key]), square, key];
        for group in groups {
            let mut values = group.map(u128::from_be_bytes);
            values[0] ^= hash;
            hash = dot(values, powers);
        }
    }
    for &block in rest {
        hash = dot([hash ^ u128::from_be_bytes(block)], [key]);
    }
    hash
}
