//! Reading and replacing another program's file.

use std::path::{Path, PathBuf};

use inkline_library::disk::batch::Batch;
use inkline_library::disk::path::resolve;
use inkline_library::disk::text::read_if_present;
use inkline_library::disk::write::Writer;
use inkline_library::error::During;
use inkline_library::{Code, Error, Home, Result};

use crate::format::{Fault, Format};
use crate::launch::Launch;

const BOM: &str = "\u{FEFF}";
/// Claude Code keeps its conversations' history in the same file.
const MOST_BYTES: u64 = 256 << 20;

pub struct ConfigFile {
    path: PathBuf,
    format: &'static dyn Format,
    /// With its BOM. Empty if there is no file.
    content: String,
}

impl ConfigFile {
    /// These formats are UTF-8 by definition, so nothing is guessed.
    pub fn open(path: &Path, format: &'static dyn Format) -> Result<ConfigFile> {
        let bytes = read_if_present(path, MOST_BYTES)?.unwrap_or_default();
        let content = String::from_utf8(bytes).map_err(|_| refusal(path, "不是 UTF-8 编码".to_owned()))?;
        Ok(ConfigFile { path: resolve(path), format, content })
    }

    fn text(&self) -> &str {
        self.content.strip_prefix(BOM).unwrap_or(&self.content)
    }

    pub fn entry(&self) -> Result<Option<Launch>> {
        self.format.entry(self.text()).map_err(|fault| refusal(&self.path, fault))
    }

    /// `None` takes the entry out. Returns where the file as it was is kept, if it held anything and changed.
    pub fn set_entry(self, wanted: Option<&Launch>, home: &Home) -> Result<Option<PathBuf>> {
        let earlier = self.entry()?;
        if earlier.as_ref() == wanted {
            return Ok(None);
        }
        let edited = match wanted {
            Some(launch) => self.format.with_entry(self.text(), launch, &earlier.unwrap_or_default()),
            None => self.format.without_entry(self.text()),
        };
        let edited = edited.map_err(|fault| refusal(&self.path, fault))?;
        if self.format.entry(&edited).ok() != Some(wanted.cloned()) {
            return Err(refusal(&self.path, "的写法墨线没有把握改对".to_owned()));
        }
        let bom = if self.content.starts_with(BOM) { BOM } else { "" };
        let new = format!("{bom}{edited}");
        self.replace(new, home)
    }

    /// The client takes no lock, so a file that it has written meanwhile is left alone.
    fn replace(self, new: String, home: &Home) -> Result<Option<PathBuf>> {
        let lock = home.folder().join("run/clients.lock");
        let writer = Writer::acquire_in(&self.path.with_file_name(""), lock, &home.cancel)?;
        if !self.path.exists() {
            return writer.create(&self.path, new.as_bytes()).map(|()| None);
        }
        let backup = (!self.text().trim().is_empty()).then(|| self.back_up()).transpose()?;
        let mut batch = Batch::default();
        batch.replace(&self.path, self.content.into_bytes(), new.into_bytes());
        batch.commit(&writer).map(|()| backup)
    }

    /// A copy has the file's own permissions, and the file may hold keys.
    fn back_up(&self) -> Result<PathBuf> {
        let millis = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let backup = self.path.with_added_extension(format!("{millis}.bak"));
        std::fs::copy(&self.path, &backup).during("备份", &self.path).map(|_| backup)
    }
}

fn refusal(path: &Path, fault: Fault) -> Error {
    Code::Damaged.error(format!("{} {fault}，没有改动它。请先改正，或复制配置自己贴进去。", path.display()))
}
