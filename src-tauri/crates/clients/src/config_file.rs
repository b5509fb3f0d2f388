//! Reading and replacing another program's file.

use std::path::{Path, PathBuf};

use inkline_library::disk::batch::Batch;
use inkline_library::disk::path::resolve;
use inkline_library::disk::text::read_if_present;
use inkline_library::disk::write::Writer;
use inkline_library::error::During;
use inkline_library::{Code, Error, Home, Result};

use crate::format::Fault;

const BOM: &str = "\u{FEFF}";
/// Claude Code keeps its conversations' history in the same file.
const MOST_BYTES: u64 = 256 << 20;

pub struct ConfigFile {
    path: PathBuf,
    /// With its BOM. Empty if there is no file.
    content: String,
}

type Reading<T> = std::result::Result<T, Fault>;

impl ConfigFile {
    /// These formats are UTF-8 by definition, so nothing is guessed.
    pub fn open(path: &Path) -> Result<ConfigFile> {
        let bytes = read_if_present(path, MOST_BYTES)?.unwrap_or_default();
        let content = String::from_utf8(bytes).map_err(|_| refusal(path, "不是 UTF-8 编码".to_owned()))?;
        Ok(ConfigFile { path: resolve(path), content })
    }

    pub fn text(&self) -> &str {
        self.content.strip_prefix(BOM).unwrap_or(&self.content)
    }

    pub fn read<T>(&self, read: impl Fn(&str) -> Reading<T>) -> Result<T> {
        read(self.text()).map_err(|fault| refusal(&self.path, fault))
    }

    /// Edits the file so that `read` gives `wanted`, or not at all.
    /// Returns where the file as it was is kept, if it held anything and changed.
    pub fn set<T: PartialEq>(
        self,
        read: impl Fn(&str) -> Reading<T>,
        wanted: &T,
        edit: impl Fn(&str) -> Reading<String>,
        home: &Home,
    ) -> Result<Option<PathBuf>> {
        if self.read(&read)? == *wanted {
            return Ok(None);
        }
        let edited = self.read(edit)?;
        if read(&edited).ok().as_ref() != Some(wanted) {
            return Err(refusal(&self.path, "的写法墨线没有把握改对".to_owned()));
        }
        self.replace(&edited, home)
    }

    /// The client takes no lock, so a file that it has written meanwhile is left alone.
    pub fn replace(self, text: &str, home: &Home) -> Result<Option<PathBuf>> {
        if self.text() == text {
            return Ok(None);
        }
        let bom = if self.content.starts_with(BOM) { BOM } else { "" };
        let new = format!("{bom}{text}");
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

    /// Keeps a copy, unless the file says only what is `expected`.
    pub fn remove(self, expected: &str) -> Result<Option<PathBuf>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let backup = (self.text() != expected).then(|| self.back_up()).transpose()?;
        std::fs::remove_file(&self.path).during("删除", &self.path).map(|()| backup)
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
