//! The library that the panel has open.

use std::path::{Path, PathBuf};

use crate::book::layout::NOVELS;
use crate::disk::path::canonical;
use crate::error::During;
use crate::ops::sample;
use crate::{Actor, Home, Library, Result, RootSource};

/// The library chosen in the panel. A first run gets a writable copy of the sample.
pub fn current(home: &Home) -> Result<Library> {
    let root = match home.settings()?.last_root() {
        Some(root) => root,
        None => choose(home, &sample::install(home)?)?,
    };
    Ok(Library::at(&root, RootSource::Panel, home.clone(), Actor::Author))
}

/// An author who picks `novels`, or a book inside it, means the library around it.
pub fn choose(home: &Home, folder: &Path) -> Result<PathBuf> {
    let folder = canonical(folder).during("打开", folder)?;
    let around = folder.ancestors().take(2).find(|inner| inner.ends_with(NOVELS)).and_then(Path::parent);
    let root = around.filter(|_| !Library::is_library(&folder)).unwrap_or(&folder);
    home.update(|settings| {
        settings.set("lastRoot", root.display().to_string());
        Ok(())
    })?;
    Ok(root.to_owned())
}
