//! Chapters as readers get them: in one TXT, EPUB or Word file, or one at a time for a platform's form.

mod docx;
mod epub;
mod txt;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::text::chapter_name::{heading_numbering, title_in_heading};
use inkline_prose::text::markup::{self, Syntax};
use inkline_prose::text::numerals;
use inkline_prose::text::plain::{Block, Plain, printable, unmarked};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::book::chapter_text;
use crate::book::toc::Chapter;
use crate::book::{chapters, layout, names, rules};
use crate::disk::path::resolve;
use crate::disk::staged::Staged;
use crate::error::During;
use crate::style::selection;
use crate::{Book, Code, Result, fail};

const NAMELESS: &str = "佚名";
const MOST_NAMED: usize = 5;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ExportFormat")]
pub enum Format {
    #[default]
    Txt,
    Epub,
    Docx,
}

#[derive(Deserialize, TS)]
#[ts(rename = "ExportRequest")]
pub struct Request {
    pub format: Format,
    /// Names or ranges. None means the whole book.
    pub chapters: Vec<String>,
    /// In place of the name that the book has stored.
    pub author: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Exported {
    pub path: PathBuf,
    pub chapter_count: usize,
    pub word_count: usize,
}

/// What is pasted into a platform's form.
#[derive(Serialize, TS)]
pub struct Pasteable {
    pub title: String,
    /// The title alone, for a form that has a box of its own for the number.
    pub name: String,
    pub body: String,
    /// The heading of an earlier chapter with the same title.
    pub namesake: Option<String>,
}

struct Edition {
    title: String,
    author: String,
    parts: Vec<Part>,
}

struct Part {
    /// The volume that it opens.
    volume: Option<String>,
    is_in_volume: bool,
    heading: String,
    blocks: Vec<Block>,
    /// Lines before or after its body were taken for notes, though no mark encloses them.
    has_notes: bool,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Txt => "txt",
            Format::Epub => "epub",
            Format::Docx => "docx",
        }
    }
}

/// Without `destination` it goes into the library, under a name that is free.
/// An unreadable chapter fails it: a gap would go unseen.
pub fn export(book: &Book, request: &Request, destination: Option<&Path>) -> Result<Exported> {
    let chapters = chosen(book, &request.chapters)?;
    let author = request.author.clone().or(rules::load(book)?.author).map(|name| printable(&name));
    let edition = Edition {
        title: printable(&book.name),
        author: author.filter(|name| !name.is_empty()).unwrap_or(NAMELESS.into()),
        parts: parts(book, &chapters)?,
    };
    let failed = |error: String| Code::Io.error(format!("没能生成文件（{error}），可以改为导出 TXT。"));
    let bytes = match request.format {
        Format::Txt => txt::write(&edition).into_bytes(),
        Format::Epub => epub::write(&edition).map_err(|error| failed(error.to_string()))?,
        Format::Docx => docx::write(&edition).map_err(|error| failed(error.to_string()))?,
    };
    let path = match destination {
        Some(destination) => save_at(book, destination, request.format, &bytes)?,
        None => save_in_library(book, request.format, &bytes)?,
    };
    let word_count = chapters.iter().map(|chapter| chapter.word_count()).sum();
    Ok(Exported { path, chapter_count: chapters.len(), word_count })
}

pub fn pasteable(book: &Book, reference: &str, indents: bool) -> Result<Pasteable> {
    let chapter = chapters::find(book, reference)?;
    let Part { heading, blocks, .. } = part(book, chapter)?;
    let body = txt::body(&blocks, indents).trim_end().to_owned();
    let namesake = book.toc.namesake(chapter).map(|other| numbered(other, other.title()));
    let name = title_in_heading(&heading).to_owned();
    Ok(Pasteable { title: heading, name, body, namesake })
}

fn chosen<'b>(book: &'b Book, references: &[String]) -> Result<Vec<&'b Chapter>> {
    let mut chapters = selection::chapters_or_all(book, references)?;
    for notes in chapters.extract_if(.., |chapter| references.is_empty() && !chapter.is_story()) {
        book.library.warn(format!("{} 不像正文，没有导出。", notes.file()));
    }
    if chapters.iter().all(|chapter| chapter.measured.is_ok() && chapter.word_count() == 0) {
        fail!(Invalid, "《{}》里没有可以导出的正文。请先写一章，或换一个范围。", book.name);
    }
    Ok(chapters)
}

fn parts(book: &Book, chapters: &[&Chapter]) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> =
        chapters.par_iter().map(|chapter| part(book, chapter)).collect::<Result<_>>()?;
    let has_volumes = chapters.iter().any(|chapter| chapter.volume.is_some());
    let mut open_volume = None;
    let mut headings: HashMap<String, &Chapter> = HashMap::new();
    for (part, chapter) in parts.iter_mut().zip(chapters) {
        // A line on top of a file opens a volume too, which lasts until the next.
        let volume = match volume_of(chapter) {
            None if has_volumes => None,
            named => named.or(part.volume.take()).or(open_volume.clone()),
        };
        part.is_in_volume = volume.is_some();
        part.volume = volume.clone().filter(|_| volume != open_volume);
        open_volume = volume;
        let twin =
            headings.insert(part.heading.clone(), chapter).filter(|twin| twin.volume == chapter.volume);
        if let Some(twin) = twin {
            book.library.warn(format!("{} 和 {} 的标题一模一样。", twin.file(), chapter.file()));
        }
    }
    warn_of_notes(book, chapters, &parts);
    Ok(parts)
}

/// Story that was mistaken for notes must not go missing unseen.
fn warn_of_notes(book: &Book, chapters: &[&Chapter], parts: &[Part]) {
    let noted = chapters.iter().zip(parts).filter(|(_, part)| part.has_notes);
    let files = Vec::from_iter(noted.map(|(chapter, _)| chapter.file()));
    if !files.is_empty() {
        book.library.warn(format!(
            "有 {} 章开头或结尾的备注没有导出（如 {}）。如果其实是正文，请在墨线里打开那一章，点「调整正文和备注的分界」。",
            files.len(),
            files[..files.len().min(MOST_NAMED)].join("、")
        ));
    }
}

fn part(book: &Book, chapter: &Chapter) -> Result<Part> {
    let file = chapter.file();
    let text = chapter_text::read(book, file)?.text;
    if let Some(line) = markup::line_of_unpaired_note(&text) {
        fail!(
            Invalid,
            "{file} 第 {line} 行的备注记号（%% 或 <!-- -->）不成对，分不清哪些是备注、哪些是正文。请补上另一半，或删去这个记号。"
        );
    }
    let Plain { heading, volume, mut blocks } = Plain::of(&text, chapter.read_as());
    // A heading that only names the volume is the volume's.
    let own = heading.filter(|heading| Some(heading) != volume_of(chapter).as_ref());
    let heading = numbered(chapter, &own.unwrap_or_else(|| printable(&chapter.name.title)));
    if matches!(blocks.first(), Some(Block::Paragraph(first)) if repeats_name(first, chapter, &heading)) {
        blocks.remove(0);
    }
    let has_notes = markup::all_notes(&text, chapter.read_as().bounds) != markup::notes(&text);
    Ok(Part { volume, is_in_volume: false, heading, blocks, has_notes })
}

/// Whether a chapter's first line is only its heading again, in a form that reads as a paragraph: `1.渡口`.
fn repeats_name(line: &str, chapter: &Chapter, heading: &str) -> bool {
    let is_sentence = line.ends_with(['。', '，', '…', '”', '」']);
    !is_sentence && (line == chapter.name.stem() || numbered(chapter, line) == heading)
}

fn volume_of(chapter: &Chapter) -> Option<String> {
    Some(unmarked(chapter.volume.as_deref()?, Syntax::of_file(chapter.file())))
}

/// A heading that says which chapter it is stays as the author wrote it.
fn numbered(chapter: &Chapter, heading: &str) -> String {
    let Some(number) = chapter.number else { return heading.to_owned() };
    let is_own = |stated| [chapter.number, chapter.name.number].contains(&Some(stated));
    match heading_numbering(heading) {
        // Reading apps find chapters by 第…章, and miss `1.渡口`.
        Some(stated) if is_own(stated.number) && stated.marker == stated.numeral => {
            format!("第{number}章 {}", title_in_heading(heading)).trim_end().to_owned()
        }
        None if numerals::parse(heading).is_some_and(is_own) => format!("第{number}章"),
        Some(stated) if is_own(stated.number) => heading.to_owned(),
        // The file was renumbered and its heading was not.
        Some(stated) if stated.marker != stated.numeral => {
            format!("第{number}章{}", &heading[stated.marker.end..])
        }
        _ => format!("第{number}章 {heading}").trim_end().to_owned(),
    }
}

fn save_at(book: &Book, destination: &Path, format: Format, bytes: &[u8]) -> Result<PathBuf> {
    if format == Format::Txt && book.library.is_in_a_book(&resolve(destination)) {
        fail!(Invalid, "不能把 TXT 导出到一本书自己的文件夹里，它会被当成一章。请换一个位置。");
    }
    let is_named_right =
        destination.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension()));
    let path = if is_named_right {
        destination.to_owned()
    } else {
        destination.with_added_extension(format.extension())
    };
    let staged = Staged::for_path(path.parent().unwrap_or(&path), &path, bytes);
    // The author has agreed to replace only the name that they typed.
    let saved =
        staged.and_then(|staged| if is_named_right { staged.replace(&path) } else { staged.create(&path) });
    saved.during("写入", &path).map(|()| path)
}

fn save_in_library(book: &Book, format: Format, bytes: &[u8]) -> Result<PathBuf> {
    let library = &book.library;
    let folder = library.path(match library.is_project() {
        true => layout::shared_folder(layout::EXPORTS),
        false => layout::EXPORTS.into(),
    })?;
    let (stem, extension) = (&book.name, format.extension());
    let writer = library.writer(layout::ALL_BOOKS)?;
    let holds_other =
        |name: &str| folder.join(name).exists() && fs::read(folder.join(name)).ok().as_deref() != Some(bytes);
    let name = names::first_free(
        &format!("{stem}.{extension}"),
        |nth| format!("{stem}（{nth}）.{extension}"),
        holds_other,
    );
    let path = folder.join(name);
    writer.replace(&path, bytes).map(|()| path)
}
