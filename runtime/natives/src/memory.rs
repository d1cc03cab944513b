//! Unchecked access to objects and to native memory.

use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{self, AtomicI32, AtomicI64, AtomicU8, AtomicU16, AtomicU32, AtomicU64, AtomicUsize};
use std::{ptr, slice};

use cezve_core::{Context, Ref, heap, natives};

use crate::arrays::place;

/// Java promises no atomicity to an access that is not aligned.
macro_rules! load {
    ($atomic:ty, $base:ident, $offset:ident) => {{
        let place = place($base, $offset);
        u64::from(if (place as *mut $atomic).is_aligned() {
            <$atomic>::from_ptr(place).load(Acquire)
        } else {
            place.read_unaligned()
        })
    }};
}

macro_rules! store {
    ($atomic:ty, $base:ident, $offset:ident, $value:ident) => {{
        let place = place($base, $offset);
        if (place as *mut $atomic).is_aligned() {
            <$atomic>::from_ptr(place).store($value as _, Release)
        } else {
            place.write_unaligned($value as _)
        }
    }};
}

fn address_of(object: Option<Ref>) -> usize {
    object.map_or(0, Ref::address)
}

fn note_reference_stored(context: &Context, base: Option<Ref>, offset: i64) {
    if let Some(object) = base {
        heap::write_barrier(context, object, place::<Ref>(base, offset).addr());
    }
}

natives! {
    pub const NATIVES for Memory;

    #[Nothing]
    fn get(_, base: Option<Ref>, offset: i64, size: i32) -> u64 {
        // SAFETY: whoever uses `Unsafe` vouches for the place.
        Ok(unsafe {
            match size {
                1 => load!(AtomicU8, base, offset),
                2 => load!(AtomicU16, base, offset),
                4 => load!(AtomicU32, base, offset),
                _ => load!(AtomicU64, base, offset),
            }
        })
    }

    #[Arrays]
    fn put(_, base: Option<Ref>, offset: i64, size: i32, value: u64) {
        // SAFETY: whoever uses `Unsafe` vouches for the place.
        unsafe {
            match size {
                1 => store!(AtomicU8, base, offset, value),
                2 => store!(AtomicU16, base, offset, value),
                4 => store!(AtomicU32, base, offset, value),
                _ => store!(AtomicU64, base, offset, value),
            }
        }
        Ok(())
    }

    #[Nothing]
    fn getReference(_, base: Option<Ref>, offset: i64) -> Option<Ref> {
        // SAFETY: the place holds a reference.
        Ok(unsafe { Ref::from_address(AtomicUsize::from_ptr(place(base, offset)).load(Acquire)) })
    }

    #[Arrays]
    fn putReference(context, base: Option<Ref>, offset: i64, value: Option<Ref>) {
        // SAFETY: the place holds a reference.
        unsafe { AtomicUsize::from_ptr(place(base, offset)) }.store(address_of(value), Release);
        note_reference_stored(context, base, offset);
        Ok(())
    }

    #[Arrays]
    fn exchangeInt(_, base: Option<Ref>, offset: i64, expected: i32, value: i32) -> i32 {
        // SAFETY: the place holds an aligned `int`.
        let cell = unsafe { AtomicI32::from_ptr(place(base, offset)) };
        let (Ok(found) | Err(found)) = cell.compare_exchange(expected, value, SeqCst, SeqCst);
        Ok(found)
    }

    #[Arrays]
    fn exchangeLong(_, base: Option<Ref>, offset: i64, expected: i64, value: i64) -> i64 {
        // SAFETY: the place holds an aligned `long`.
        let cell = unsafe { AtomicI64::from_ptr(place(base, offset)) };
        let (Ok(found) | Err(found)) = cell.compare_exchange(expected, value, SeqCst, SeqCst);
        Ok(found)
    }

    #[Arrays]
    fn exchangeReference(context, base: Option<Ref>, offset: i64, expected: Option<Ref>, value: Option<Ref>) -> Option<Ref> {
        // SAFETY: the place holds a reference.
        let cell = unsafe { AtomicUsize::from_ptr(place(base, offset)) };
        let (Ok(found) | Err(found)) = cell.compare_exchange(address_of(expected), address_of(value), SeqCst, SeqCst);
        note_reference_stored(context, base, offset);
        // SAFETY: it came from that place.
        Ok(unsafe { Ref::from_address(found) })
    }

    #[Nothing]
    fn fence(_) {
        atomic::fence(SeqCst);
        Ok(())
    }

    #[Arrays]
    fn copy(_, bytes: i64, from: Option<Ref>, from_offset: i64, to: Option<Ref>, to_offset: i64) {
        // SAFETY: whoever uses `Unsafe` vouches for both ranges.
        unsafe { ptr::copy(place::<u8>(from, from_offset), place(to, to_offset), bytes as usize) };
        Ok(())
    }

    #[Arrays]
    fn swap(_, bytes: i64, base: Option<Ref>, offset: i64, element_size: i32) {
        fn reverse_each<const SIZE: usize>(range: &mut [u8]) {
            range.as_chunks_mut::<SIZE>().0.iter_mut().for_each(|element| element.reverse());
        }
        // SAFETY: whoever uses `Unsafe` vouches for the range, which is not empty.
        let range = unsafe { slice::from_raw_parts_mut(place(base, offset), bytes as usize) };
        match element_size {
            2 => reverse_each::<2>(range),
            4 => reverse_each::<4>(range),
            _ => reverse_each::<8>(range),
        }
        Ok(())
    }

    #[Arrays]
    fn fill(_, bytes: i64, base: Option<Ref>, offset: i64, value: i8) {
        // SAFETY: whoever uses `Unsafe` vouches for the range.
        unsafe { place::<u8>(base, offset).write_bytes(value as u8, bytes as usize) };
        Ok(())
    }

    #[Environment]
    fn reallocate(_, address: i64, bytes: i64) -> i64 {
        // SAFETY: the address is zero, or came from here.
        Ok(unsafe { libc::realloc(address as _, bytes as usize) } as i64)
    }

    #[Environment]
    fn free(_, address: i64) {
        // SAFETY: the address came from `reallocate`.
        unsafe { libc::free(address as _) };
        Ok(())
    }
}
