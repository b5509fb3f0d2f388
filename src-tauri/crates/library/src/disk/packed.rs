//! Bytes stored with zstd. Packed against a `base` that they resemble, they take next to no room.

use zstd::bulk::{Compressor, Decompressor};

use crate::{Code, Result};

const LEVEL: i32 = 9;

pub fn pack(bytes: &[u8], base: &[u8]) -> Result<Vec<u8>> {
    let packed = Compressor::with_dictionary(LEVEL, base).and_then(|mut packer| packer.compress(bytes));
    packed.map_err(|error| Code::Io.error(format!("没能压缩要保存的内容（{error}），请重试。")))
}

/// `None` for damaged bytes, the wrong base, or more than `limit`.
pub fn unpack(packed: &[u8], base: &[u8], limit: u64) -> Option<Vec<u8>> {
    Decompressor::with_dictionary(base).ok()?.decompress(packed, limit as usize).ok()
}
