//! Whole groups of Base64. The JDK's code sees to lines and padding.

use base64_simd::{AsOut, Base64};
use cezve_core::{Ref, natives};

use crate::arrays::{range, range_mut};

fn alphabet(is_url: bool) -> Base64 {
    if is_url { base64_simd::URL_SAFE_NO_PAD } else { base64_simd::STANDARD_NO_PAD }
}

natives! {
    pub const NATIVES for Loops;

    #[Arrays]
    fn encodeBase64(_, bytes: Ref, from: i32, length: i32, text: Ref, to: i32, is_url: bool) {
        // SAFETY: the library has checked both ranges, which are in different arrays.
        let (bytes, text) = unsafe { (range(bytes, from, length), range_mut::<u8>(text, to, length / 3 * 4)) };
        let _ = alphabet(is_url).encode(bytes, text.as_out());
        Ok(())
    }

    #[Arrays]
    fn decodeBase64(_, text: Ref, from: i32, length: i32, bytes: Ref, to: i32, is_url: bool) -> bool {
        // SAFETY: the library has checked both ranges, which are in different arrays.
        let (text, bytes) = unsafe { (range(text, from, length), range_mut::<u8>(bytes, to, length / 4 * 3)) };
        Ok(alphabet(is_url).decode(text, bytes.as_out()).is_ok())
    }
}
