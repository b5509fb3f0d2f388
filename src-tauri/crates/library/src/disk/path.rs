//! Paths as the disk sees them.

use std::io;
use std::path::{Component, Path, PathBuf};

/// Resolves links and `..`, also in a path whose last parts do not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    canonical(path).unwrap_or_else(|_| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let (Some(parent), Some(last)) = (path.parent(), path.components().next_back()) else { return path };
        let mut resolved = resolve(parent);
        if last == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(last);
        }
        canonical(&resolved).unwrap_or(resolved)
    })
}

/// Always without Windows' `\\?\`. Kept for long paths alone, it would put a file outside its own folder.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return Ok(path) };
    Ok(match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    })
}
