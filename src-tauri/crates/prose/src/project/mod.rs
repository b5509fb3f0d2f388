//! Which files in a folder that an author keeps are chapters, and of which book.
//!
//! The evidence is a run of numbers, prose against lists and tables, length, and text that another folder has
//! too. A name is only a hint.

mod books;
mod chapters;
pub mod counting;
mod evidence;
mod hints;
mod listing;
mod strays;
pub mod versions;

use std::collections::BTreeMap;

pub use books::{Found, Survey, books, is_copy, place_of, survey};
pub use chapters::sort;
pub(crate) use hints::{Hint, Name, of as hint_of};
pub use hints::{is_generic, names_no_book, names_notes, story_folder, volume_title};
pub use listing::listed_order;

use crate::text::chapter_name::{self, Numbering};
use evidence::Evidence;

/// Gives the text of a file, if it can be read. Only some files are asked for.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Why a file or a folder is not part of a book.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Spare,
    Superseded,
    Notes,
    Copy,
    Rival,
    Unnumbered,
    Elsewhere,
    Unticked,
}

impl Why {
    pub fn label(self) -> &'static str {
        match self {
            Why::Spare => "像是备份或不用的稿子",
            Why::Superseded => "这一章有更新的一稿",
            Why::Notes => "像是大纲、设定或笔记",
            Why::Copy => "文字和正文重复",
            Why::Rival => "这些章号另有正文",
            Why::Unnumbered => "看不出是第几章",
            Why::Elsewhere => "不在正文的文件夹里",
            Why::Unticked => "你没有勾选",
        }
    }
}

struct File<'a> {
    path: &'a str,
    stem: &'a str,
    numbering: Option<Numbering>,
}

impl<'a> File<'a> {
    fn number(&self) -> Option<u32> {
        Some(self.numbering.as_ref()?.number)
    }

    /// What its name has before the figures: `第`, `ch`, `渡口-第`.
    fn label(&self) -> &'a str {
        self.numbering.as_ref().map_or("", |numbering| &self.stem[..numbering.numeral.start])
    }

    fn title(&self) -> &'a str {
        self.numbering.as_ref().map_or(self.stem, |numbering| &self.stem[numbering.marker.end..])
    }

    /// Why its own name says that it may be no chapter.
    fn doubt(&self) -> Option<Why> {
        hints::against_file(stem_of(self.path))
    }

    fn evidence(&self, read: Read) -> Option<Evidence> {
        Some(Evidence::of(&read(self.path)?))
    }
}

/// The folder that holds `path`, and the name in it. Paths have `/` between their parts.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `path` as seen from `folder`, if it is that or lies in it.
pub fn within<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

pub fn joined(folder: &str, inner: &str) -> String {
    if folder.is_empty() { inner.to_owned() } else { format!("{folder}/{inner}") }
}

fn stem_of(path: &str) -> &str {
    let name = split_path(path).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The folder that a chapter stands in, and what names it there: its file, or its own folder for `ch03/正文.md`.
pub fn named_by(path: &str) -> (&str, &str) {
    let folder = split_path(path).0;
    let stem = stem_of(path);
    let may_be_generic = !folder.is_empty() && !stem.starts_with(|c: char| c == '第' || c.is_ascii_digit());
    if may_be_generic && hints::is_a_chapters(split_path(folder).1) && hints::is_the_text(stem) {
        return split_path(folder);
    }
    (folder, stem)
}

fn by_folder<'a>(paths: &[&'a str]) -> BTreeMap<&'a str, Vec<File<'a>>> {
    let mut folders: BTreeMap<&str, Vec<File>> = BTreeMap::new();
    for path in paths {
        let (folder, stem) = named_by(path);
        folders.entry(folder).or_default().push(File {
            path,
            stem,
            numbering: chapter_name::numbering(stem),
        });
    }
    folders
}
