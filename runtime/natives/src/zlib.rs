//! Compression and checksums.
//!
//! Only zlib itself compresses to the same bytes as the JDK, so it deflates. The faster zlib-rs does the rest. Both
//! use C's `z_stream`.

use cezve_core::{Context, Ref, natives};
use libz_rs_sys as inflater;
use libz_sys as deflater;

use crate::arrays::{blocking, elements};

const STREAM_SIZE: i32 = size_of::<inflater::z_stream>() as i32;
const MEMORY_LEVEL: i32 = 8;

/// Points a stream at its buffers, and takes one step.
fn step(context: &Context, stream: i64, input: (i64, i32), output: (i64, i32), call: impl FnOnce() -> i32) -> i32 {
    // SAFETY: Java owns the stream, and holds its lock.
    let fields = unsafe { &mut *(stream as *mut inflater::z_stream) };
    (fields.next_in, fields.avail_in) = (input.0 as _, input.1 as _);
    (fields.next_out, fields.avail_out) = (output.0 as _, output.1 as _);
    blocking(context, &[input.0, output.0], call)
}

/// # Safety
/// The range lies within the array or, if there is none, within native memory.
unsafe fn range<'a>(array: Option<Ref>, offset: i64, length: i32) -> &'a [u8] {
    let start = array.map_or(0, |array| elements::<u8>(array) as i64) + offset;
    // SAFETY: the caller's promise, which for no bytes says nothing about the address.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start as *const u8, length as usize) } }
}

natives! {
    pub const NATIVES for Zlib;

    #[Environment]
    fn deflateInit(_, stream: i64, level: i32, window_bits: i32, strategy: i32) -> i32 {
        // SAFETY: the stream is zeroed memory.
        Ok(unsafe {
            let (method, version) = (deflater::Z_DEFLATED, deflater::zlibVersion());
            deflater::deflateInit2_(stream as _, level, method, window_bits, MEMORY_LEVEL, strategy, version, STREAM_SIZE)
        })
    }

    #[Environment]
    fn deflate(context, stream: i64, input: i64, input_length: i32, output: i64, output_length: i32, flush: i32) -> i32 {
        // SAFETY: the stream is open, and the JDK has checked the buffers.
        let call = || unsafe { deflater::deflate(stream as _, flush) };
        Ok(step(context, stream, (input, input_length), (output, output_length), call))
    }

    #[Environment]
    fn deflateParams(
        context, stream: i64, input: i64, input_length: i32, output: i64, output_length: i32, level: i32, strategy: i32,
    ) -> i32 {
        // SAFETY: the stream is open, and the JDK has checked the buffers.
        let call = || unsafe { deflater::deflateParams(stream as _, level, strategy) };
        Ok(step(context, stream, (input, input_length), (output, output_length), call))
    }

    #[Environment]
    fn deflateSetDictionary(_, stream: i64, dictionary: i64, length: i64) -> i32 {
        // SAFETY: the stream is open, and the JDK has checked the range.
        Ok(unsafe { deflater::deflateSetDictionary(stream as _, dictionary as _, length as _) })
    }

    #[Environment]
    fn deflateReset(_, stream: i64) -> i32 {
        // SAFETY: the stream is open.
        Ok(unsafe { deflater::deflateReset(stream as _) })
    }

    #[Environment]
    fn deflateEnd(_, stream: i64) -> i32 {
        // SAFETY: the stream is open.
        Ok(unsafe { deflater::deflateEnd(stream as _) })
    }

    #[Environment]
    fn inflateInit(_, stream: i64, window_bits: i32) -> i32 {
        // SAFETY: the stream is zeroed memory.
        Ok(unsafe { inflater::inflateInit2_(stream as _, window_bits, inflater::zlibVersion(), STREAM_SIZE) })
    }

    #[Environment]
    fn inflate(context, stream: i64, input: i64, input_length: i32, output: i64, output_length: i32) -> i32 {
        // SAFETY: the stream is open, and the JDK has checked the buffers.
        let call = || unsafe { inflater::inflate(stream as _, inflater::Z_SYNC_FLUSH) };
        Ok(step(context, stream, (input, input_length), (output, output_length), call))
    }

    #[Environment]
    fn inflateSetDictionary(_, stream: i64, dictionary: i64, length: i64) -> i32 {
        // SAFETY: the stream is open, and the JDK has checked the range.
        Ok(unsafe { inflater::inflateSetDictionary(stream as _, dictionary as _, length as _) })
    }

    #[Environment]
    fn inflateReset(_, stream: i64) -> i32 {
        // SAFETY: the stream is open.
        Ok(unsafe { inflater::inflateReset(stream as _) })
    }

    #[Environment]
    fn inflateEnd(_, stream: i64) -> i32 {
        // SAFETY: the stream is open.
        Ok(unsafe { inflater::inflateEnd(stream as _) })
    }

    #[Nothing]
    fn crc32(_, crc: i32, array: Option<Ref>, offset: i64, length: i32) -> i32 {
        // SAFETY: the JDK has checked the range.
        let bytes = unsafe { range(array, offset, length) };
        let mut hasher = crc32fast::Hasher::new_with_initial(crc as u32);
        hasher.update(bytes);
        Ok(hasher.finalize() as i32)
    }

    #[Nothing]
    fn crc32c(_, crc: i32, array: Option<Ref>, offset: i64, length: i32) -> i32 {
        // SAFETY: the JDK has checked the range.
        Ok(::crc32c::crc32c_append(crc as u32, unsafe { range(array, offset, length) }) as i32)
    }

    #[Nothing]
    fn adler32(_, adler: i32, array: Option<Ref>, offset: i64, length: i32) -> i32 {
        // SAFETY: the JDK has checked the range.
        Ok(zlib_rs::adler32::adler32(adler as u32, unsafe { range(array, offset, length) }) as i32)
    }
}
