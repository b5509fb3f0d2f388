//! A book's folder: which files are its chapters, and which one a reference means.

use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::chapter_name;
use inkline_prose::document::Document;
use rayon::prelude::*;

use crate::disk::hash::content_hash;
use crate::disk::text::{self, Decoded};
use crate::disk::write::Writer;
use crate::error::During;
use crate::library::NOVELS;
use crate::{Library, Result, fail, limits};

#[derive(Clone)]
pub struct Book {
    pub library: Library,
    pub name: String,
    pub folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct ChapterFile {
    pub file: String,
    pub number: Option<u32>,
    /// From the file name alone.
    pub title: String,
}

pub struct ChapterText {
    pub bytes: Vec<u8>,
    pub text: String,
    /// Some bytes could not be read, so writing `text` back would lose them.
    pub lossy: bool,
    pub encoding: &'static str,
}

impl ChapterText {
    pub fn hash(&self) -> String {
        content_hash(&self.bytes)
    }
}

impl ChapterFile {
    /// `None` for a name that is no chapter's.
    pub(crate) fn named(file: &str) -> Option<ChapterFile> {
        let (stem, extension) = file.rsplit_once('.')?;
        let is_text = ["md", "markdown", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        (is_text && !is_hidden(file)).then(|| {
            let name = chapter_name::parse(stem);
            ChapterFile { file: file.to_owned(), number: name.number, title: name.title }
        })
    }

    pub fn stem(&self) -> &str {
        self.file.rsplit_once('.').map_or(&self.file, |(stem, _)| stem)
    }

    /// By number, the unnumbered last, ties by name. 上, 中 and 下 do not sort in that order by themselves.
    pub(crate) fn order(&self) -> (u32, String) {
        (
            self.number.unwrap_or(u32::MAX),
            self.file.replace('上', "\u{1}").replace('中', "\u{2}").replace('下', "\u{3}"),
        )
    }
}

/// What editors and macOS leave beside a manuscript.
pub(crate) fn is_hidden(file: &str) -> bool {
    file.starts_with('.') || file.starts_with("~$")
}

impl Book {
    pub(crate) fn new(library: &Library, name: String) -> Result<Book> {
        Ok(Book { folder: library.path(Path::new(NOVELS).join(&name))?, library: library.clone(), name })
    }

    pub fn exists(&self) -> bool {
        self.folder.is_dir()
    }

    /// One lock covers a book's chapters and all its records.
    pub(crate) fn writer(&self) -> Result<Writer> {
        self.library.writer(&self.name)
    }

    /// `<kind>/<book>.json`, where dsh-novel-writer keeps a book's records.
    pub(crate) fn record_path(&self, kind: &str) -> Result<PathBuf> {
        self.library.data_path(format!("{kind}/{}.json", self.name))
    }

    /// A path in the folder of what only Inkline keeps for this book.
    pub(crate) fn own_path(&self, relative: &str) -> Result<PathBuf> {
        self.library.data_path(format!("inkline/books/{}/{relative}", self.name))
    }

    /// In reading order; none for a book that does not exist yet.
    pub fn chapter_files(&self) -> Result<Vec<ChapterFile>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        let mut chapters = Vec::new();
        for entry in fs::read_dir(&self.folder).during("读取", &self.folder)? {
            let entry = entry.during("读取", &self.folder)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            match ChapterFile::named(&name) {
                Some(chapter) => chapters.push(chapter),
                None if !is_hidden(&name) && holds_chapters(&entry.path()) => self.library.warn(format!(
                    "子文件夹「{name}」里的章节不算在《{}》内；可用导入（novel_import）把它们并进来。",
                    self.name
                )),
                None => {}
            }
            limits::check_chapter_count(&self.name, chapters.len())?;
        }
        chapters.sort_by_cached_key(ChapterFile::order);
        Ok(chapters)
    }

    pub fn find(&self, reference: &str) -> Result<ChapterFile> {
        self.find_among(&self.chapter_files()?.iter().collect::<Vec<_>>(), reference).cloned()
    }

    /// By file name, then name without extension, then number, then part of the name.
    pub(crate) fn find_among<'c>(
        &self,
        chapters: &[&'c ChapterFile],
        reference: &str,
    ) -> Result<&'c ChapterFile> {
        let wanted = reference.trim().to_lowercase();
        let number = chapter_name::number_in_reference(&wanted);
        let is_digits = wanted.chars().all(char::is_numeric);
        let tests: [&dyn Fn(&ChapterFile) -> bool; 5] = [
            &|chapter| chapter.file == reference,
            &|chapter| chapter.file.to_lowercase() == wanted,
            &|chapter| chapter.stem().to_lowercase() == wanted,
            &|chapter| number.is_some() && chapter.number == number,
            &|chapter| !is_digits && chapter.stem().to_lowercase().contains(&wanted),
        ];
        for test in tests {
            match chapters.iter().copied().filter(|chapter| test(chapter)).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                ref several => {
                    let files: Vec<&str> =
                        several.iter().take(6).map(|chapter| chapter.file.as_str()).collect();
                    fail!(
                        Invalid,
                        "「{reference}」对应 {} 个文件（{}），请改用完整的文件名。",
                        several.len(),
                        files.join("、")
                    );
                }
            }
        }
        // A title may stand only inside its file, which is worth reading once every name has failed.
        let titled = |chapter: &&&ChapterFile| {
            self.heading_of(chapter).is_some_and(|heading| heading.contains(reference.trim()))
        };
        match chapters
            .iter()
            .filter(|chapter| number.is_none() && !is_digits && chapter.title.is_empty())
            .find(titled)
        {
            Some(chapter) => Ok(chapter),
            None => fail!(
                NotFound,
                "《{}》共 {} 章，其中找不到「{reference}」。可用 novel_chapters 查看章节列表。",
                self.name,
                chapters.len()
            ),
        }
    }

    fn heading_of(&self, chapter: &ChapterFile) -> Option<String> {
        let text = self.read(&chapter.file).ok()?.text;
        text.lines().find_map(|line| line.strip_prefix("# ")).map(str::to_owned)
    }

    pub(crate) fn chapter_path(&self, file: &str) -> Result<PathBuf> {
        if Path::new(file).file_name().is_none_or(|name| name != file) {
            fail!(Invalid, "「{file}」不是章节的文件名。");
        }
        let path = self.folder.join(file);
        // The folder is known to be inside the root, so only a link needs resolving.
        if path.is_symlink() { self.library.path(path) } else { Ok(path) }
    }

    pub(crate) fn read_bytes(&self, file: &str) -> Result<Vec<u8>> {
        text::read_bytes(&self.chapter_path(file)?, limits::CHAPTER_BYTES)
    }

    pub(crate) fn decode(&self, file: &str, bytes: Vec<u8>) -> Result<ChapterText> {
        let Decoded { text, lossy, encoding } = text::decode(&bytes, Path::new(file))?;
        limits::check_text(&format!("{file} "), &text)?;
        Ok(ChapterText { bytes, text, lossy, encoding })
    }

    /// Runs `work` on every readable chapter, on all cores, holding only a few in memory.
    pub(crate) fn map_chapters<T: Send>(
        &self,
        work: impl Fn(&Document) -> T + Sync,
    ) -> Result<Vec<(ChapterFile, T)>> {
        let visit = |chapter: ChapterFile| {
            let text = self.library.tolerate("一个章节", self.read(&chapter.file))?.text;
            Some((chapter, work(&Document::parse(&text))))
        };
        Ok(self.chapter_files()?.into_par_iter().filter_map(visit).collect())
    }

    pub(crate) fn read(&self, file: &str) -> Result<ChapterText> {
        self.decode(file, self.read_bytes(file)?)
    }
}

fn holds_chapters(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| ChapterFile::named(&entry.file_name().to_string_lossy()).is_some())
}
