//! Digests and ciphers, a block at a time, over the state that the JDK's classes keep.

use cezve_core::{Ref, natives};

use crate::arch::{self, Block};
use crate::arrays::{elements, range, range_mut, whole};

/// # Safety
/// The array holds bytes, with that many blocks from that index on.
unsafe fn blocks_at(array: Ref, from: i32) -> *mut Block {
    // SAFETY: the caller's promise.
    unsafe { elements::<u8>(array).add(from as usize).cast() }
}

fn joined(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

natives! {
    pub const NATIVES for Crypto;

    #[Arrays]
    fn sha1(_, block: Ref, offset: i32, state: Ref) {
        // SAFETY: the JDK has checked the block, and the state has the digest's size.
        unsafe { ::sha1::compress(&mut *elements(state), std::slice::from_ref(range(block, offset, 64).into())) };
        Ok(())
    }

    #[Arrays]
    fn sha256(_, block: Ref, offset: i32, state: Ref) {
        // SAFETY: the JDK has checked the block, and the state has the digest's size.
        unsafe { sha2::compress256(&mut *elements(state), std::slice::from_ref(range(block, offset, 64).into())) };
        Ok(())
    }

    #[Arrays]
    fn sha512(_, block: Ref, offset: i32, state: Ref) {
        // SAFETY: the JDK has checked the block, and the state has the digest's size.
        unsafe { sha2::compress512(&mut *elements(state), std::slice::from_ref(range(block, offset, 128).into())) };
        Ok(())
    }

    #[Arrays]
    fn encrypt(_, keys: Ref, input: Ref, from: i32, output: Ref, to: i32) -> bool {
        // SAFETY: the JDK has checked both blocks.
        Ok(arch::has_aes() && unsafe {
            *blocks_at(output, to) = arch::encrypt(whole(keys), *blocks_at(input, from));
            true
        })
    }

    #[Arrays]
    fn decrypt(_, keys: Ref, input: Ref, from: i32, output: Ref, to: i32) -> bool {
        // SAFETY: the JDK has checked both blocks.
        Ok(arch::has_aes() && unsafe {
            *blocks_at(output, to) = arch::decrypt(whole(keys), *blocks_at(input, from));
            true
        })
    }

    #[Arrays]
    fn count(_, keys: Ref, high: u64, low: u64, input: Ref, from: i32, output: Ref, to: i32, blocks: i32) -> bool {
        // SAFETY: the JDK has checked both ranges. They may overlap, so the input moves before it is encrypted.
        Ok(arch::has_aes() && unsafe {
            std::ptr::copy(blocks_at(input, from), blocks_at(output, to), blocks as usize);
            arch::apply_counter(whole(keys), joined(high, low), range_mut(output, to, 16 * blocks).as_chunks_mut().0);
            true
        })
    }

    #[Arrays]
    fn ghash(_, key: Ref, input: Ref, from: i32, blocks: i32, state: Ref) -> bool {
        // SAFETY: the JDK has checked the range, and the key and the state start with two words.
        Ok(arch::has_aes() && unsafe {
            let ([key_high, key_low], state) = (*elements(key), &mut *elements::<[u64; 2]>(state));
            let blocks = range(input, from, 16 * blocks).as_chunks().0;
            let hash = arch::ghash(joined(key_high, key_low), joined(state[0], state[1]), blocks);
            *state = [(hash >> 64) as u64, hash as u64];
            true
        })
    }
}
