//! A file that holds a whole novel, and cursors into it. A cursor counts UTF-16 units.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use inkline_prose::split::{Format, Listed};
use inkline_prose::text::{self, utf16_len};
use serde::{Deserialize, Serialize};

use super::content::Content;
use super::formats::{self, EXTENSIONS, FileKind};
use crate::book::layout::{self, NOVELS};
use crate::book::names;
use crate::disk::cancel::Cancel;
use crate::disk::path::resolve;
use crate::disk::stamp::Stamp;
use crate::disk::text::read_bytes;
use crate::{Library, Remedy, Result, fail, limits};

const MILESTONE_BYTES: usize = 1 << 14;

/// `NOVELS_DIR` and `CHAPTERS_DIR`, where they are set.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Folders {
    novels: Option<PathBuf>,
    chapters: Option<PathBuf>,
}

impl Folders {
    pub fn from_env() -> Folders {
        let named =
            |name| env::var_os(name).filter(|path| !path.is_empty()).map(|path| resolve(path.as_ref()));
        Folders { novels: named("NOVELS_DIR"), chapters: named("CHAPTERS_DIR") }
    }
}

/// Where a novel is read from and where its pieces go.
pub struct Novel {
    pub name: String,
    pub path: PathBuf,
    pub output: PathBuf,
    pub(super) cancel: Cancel,
}

pub fn locate(library: &Library, typed: &str, folders: &Folders) -> Result<Novel> {
    let typed = names::segment(typed)?;
    let (name, extension) = match typed.rsplit_once('.').filter(|_| FileKind::of(typed.as_ref()).is_some()) {
        Some((name, extension)) => (name, Some(extension)),
        None => (typed.as_str(), None),
    };
    let name = names::segment(name)?;
    let within = |named: &Option<PathBuf>, default: &Path, entry: String| {
        let Some(folder) = named else { return library.path(default.join(entry)) };
        if !resolve(&folder.join(&entry)).starts_with(folder) {
            fail!(
                OutsideRoot,
                "{entry} 通过链接指向了 {} 之外，已拒绝访问。请放入真正的文件。",
                folder.display()
            );
        }
        Ok(folder.join(entry))
    };
    // A project has no `novels/` to put the file in, and may have a `chapters/` of its own.
    let source = |extension: &str| {
        let file = format!("{name}.{extension}");
        let is_at_root = library.is_project() && library.root.join(&file).is_file();
        within(&folders.novels, Path::new(if is_at_root { "" } else { NOVELS }), file)
    };
    let existing =
        || EXTENSIONS.into_iter().find(|extension| source(extension).is_ok_and(|path| path.is_file()));
    let path = source(extension.or_else(existing).unwrap_or(EXTENSIONS[0]))?;
    let is_begun = library.root.join(layout::PIECES).join(&name).join(layout::JOURNAL).exists();
    let pieces = match is_begun || !library.is_project() || library.placed_folders().is_empty() {
        true => PathBuf::from(layout::PIECES),
        false => layout::shared_folder(layout::PIECES),
    };
    Ok(Novel {
        path,
        output: within(&folders.chapters, &pieces, name.clone())?,
        name,
        cancel: library.home.cancel.clone(),
    })
}

pub struct Source {
    pub text: String,
    pub encoding: &'static str,
    pub format: Format,
    /// Names what the file has and the text has not.
    pub loss: Option<String>,
    pub contents: Vec<Listed>,
    /// Byte offsets with their cursors, so that a read costs the same anywhere. The last is the end.
    milestones: Vec<(usize, usize)>,
}

impl Source {
    /// The last file opened is kept while it stays unchanged: a model reads one novel thousands of times.
    pub fn open(path: &Path) -> Result<Arc<Source>> {
        static LAST: Mutex<Option<(PathBuf, Stamp, Arc<Source>)>> = Mutex::new(None);
        let last = || LAST.lock().expect("no panic holds this");
        let stamp = Stamp::of(path)?;
        if let Some((_, _, source)) = last().as_ref().filter(|kept| kept.0 == path && kept.1 == stamp) {
            return Ok(source.clone());
        }
        *last() = None;
        let (settled, source) = (stamp.is_settled(), Arc::new(Source::read(path)?));
        *last() = settled.then(|| (path.to_owned(), stamp, source.clone()));
        Ok(source)
    }

    fn read(path: &Path) -> Result<Source> {
        let Content { text, encoding, format, loss, contents } =
            formats::read(&read_bytes(path, limits::SOURCE_BYTES)?, path)?;
        if text::trim(&text).is_empty() {
            fail!(Invalid, "{} 是空的，没有可以拆分的文字。请检查是不是选错了文件。", path.display());
        }
        let mut milestones = vec![(0, 0)];
        while let Some(&(offset, cursor)) = milestones.last().filter(|(offset, _)| *offset < text.len()) {
            let next = text.ceil_char_boundary(offset + MILESTONE_BYTES);
            milestones.push((next, cursor + utf16_len(&text[offset..next])));
        }
        Ok(Source { text, encoding, format, loss, contents, milestones })
    }

    pub fn total(&self) -> usize {
        self.milestones.last().map_or(0, |&(_, cursor)| cursor)
    }

    pub fn cursor_at(&self, offset: usize) -> usize {
        let (from, cursor) = self.milestones[self.milestones.partition_point(|mark| mark.0 <= offset) - 1];
        cursor + utf16_len(&self.text[from..offset])
    }

    pub fn offset_of(&self, cursor: usize) -> Result<usize> {
        if cursor > self.total() {
            fail!(Invalid => Remedy::AskProgress,
                "游标 {cursor} 超出了全文长度 {}。",
                self.total()
            );
        }
        let (mut offset, mut at) =
            self.milestones[self.milestones.partition_point(|mark| mark.1 <= cursor) - 1];
        let mut chars = self.text[offset..].chars();
        while at < cursor
            && let Some(c) = chars.next()
        {
            (offset, at) = (offset + c.len_utf8(), at + c.len_utf16());
        }
        if at != cursor {
            fail!(Invalid, "游标 {cursor} 落在一个字的中间，请改用 {} 或 {at}。", cursor - 1);
        }
        Ok(offset)
    }
}
