//! The hash by which callers and stored records name one version of a file.

use inkline_prose::text::stable_hash;

pub fn content_hash(bytes: &[u8]) -> String {
    spell_hash(stable_hash(bytes))
}

pub fn spell_hash(hash: u64) -> String {
    format!("{hash:016x}")
}
