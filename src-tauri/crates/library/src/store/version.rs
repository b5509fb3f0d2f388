//! The version of every file that only Inkline writes.

use std::path::Path;

use crate::{Remedy, Result, fail};

pub const FORMAT_VERSION: u32 = 2;

pub fn require_known(version: u32, path: &Path) -> Result<()> {
    if version > FORMAT_VERSION {
        fail!(Damaged => Remedy::Upgrade, "{} 是更新版本的墨线写的，这个版本不会改动它。", path.display());
    }
    Ok(())
}
