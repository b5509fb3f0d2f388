//! Paths as the disk sees them.

use std::path::{Component, Path, PathBuf};

/// Resolves links and `..`, also in a path whose last parts do not exist yet.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let (Some(parent), Some(last)) = (path.parent(), path.components().next_back()) else { return path };
        let mut resolved = resolve(parent);
        if last == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(last);
        }
        dunce::canonicalize(&resolved).unwrap_or(resolved)
    })
}
