//! The version of every file that only Inkline writes.

use std::path::Path;

use crate::{Remedy, Result, fail};

pub const FORMAT_VERSION: u32 = 3;

pub fn require_known(version: u32, path: &Path) -> Result<()> {
    if version > FORMAT_VERSION {
        fail!(Damaged => Remedy::Upgrade, "{} 是更新版本的墨线写的，这个版本不会改动它。", path.display());
    }
    Ok(())
}

/// `None` for a file that does not say, or does not parse.
pub fn version_in(bytes: &[u8]) -> Option<u32> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    super::json::parse::<Versioned>(bytes, Path::new("")).ok().map(|file| file.version)
}
