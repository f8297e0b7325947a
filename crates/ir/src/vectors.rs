//! Tests on sixteen bytes at once. Each gives all ones in the lanes that pass.

use wide::i8x16;

#[inline]
pub(crate) fn vector(bytes: &[u8]) -> i8x16 {
    wide::bytemuck::pod_read_unaligned(&bytes[..16])
}

#[inline]
pub(crate) fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte as i8)
}

#[inline]
pub(crate) fn is(bytes: i8x16, byte: u8) -> i8x16 {
    bytes.simd_eq(splat(byte))
}

/// Moves the range to the bottom of the signed bytes, where one comparison finds it.
#[inline]
pub(crate) fn within(bytes: i8x16, low: u8, high: u8) -> i8x16 {
    (bytes + splat(0x80 - low)).simd_lt(splat(0x81 + (high - low)))
}

/// As in a name, so `_` is one too.
#[inline]
pub(crate) fn is_letter(bytes: i8x16) -> i8x16 {
    within(bytes | splat(0x20), b'a', b'z') | is(bytes, b'_')
}
