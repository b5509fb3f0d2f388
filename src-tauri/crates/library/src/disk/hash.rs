//! The hash by which callers and stored records name one version of a file.

use std::fmt;

use inkline_prose::text::stable_hash;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Written in JSON as sixteen hexadecimal figures, since many programs round a number this long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash(pub u64);

impl Hash {
    /// Stands for nothing: an empty body, or an item that is not there.
    pub const NONE: Hash = Hash(0);

    pub fn of(bytes: impl AsRef<[u8]>) -> Hash {
        Hash(stable_hash(bytes))
    }

    pub fn parse(spelt: &str) -> Option<Hash> {
        u64::from_str_radix(spelt, 16).ok().map(Hash)
    }

    pub fn is_none(&self) -> bool {
        *self == Hash::NONE
    }
}

pub fn content_hash(bytes: &[u8]) -> String {
    Hash::of(bytes).to_string()
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.collect_str(self),
            false => self.0.to_le_bytes().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hash, D::Error> {
        if !deserializer.is_human_readable() {
            return Ok(Hash(u64::from_le_bytes(Deserialize::deserialize(deserializer)?)));
        }
        Hash::parse(&String::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("not a hash"))
    }
}
