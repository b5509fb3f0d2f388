//! The chapters in one file of a folder: itself, byte for byte, or its pieces if it holds several.

use std::path::Path;

use inkline_prose::project::{self, counting, split_path};
use inkline_prose::split::{Format, Options, Split};
use inkline_prose::text::document::Document;
use inkline_prose::text::{self, chapter_name, markup};

use super::content::Content;
use super::formats;
use super::grouping::{FileRow, Manuscript, Origin, book_in_head, book_in_name, is_extra};
use super::remarks;
use crate::book::chapter_file::without_extension;
use crate::book::names;
use crate::{Result, fail, limits};

/// `file` is what it is called, and `path` where it or its archive lies. Also returns what the author should know.
pub fn read(path: &Path, file: &str, bytes: Vec<u8>) -> Result<(Vec<Manuscript>, Vec<String>)> {
    let Content { text, format, loss, contents, .. } = formats::read(&bytes, file.as_ref())?;
    if text::trim(&text).is_empty() {
        fail!(Invalid, "{file}：是空的。");
    }
    let name = split_path(file).1;
    let mut split = Split::with_contents(&text, &Options::default(), &contents);
    if contents.len() > 1 || split.has_several_chapters() && !project::names_notes(without_extension(name)) {
        split.format = format;
        split.keeps_notices = true;
        // Its first chapters are in another file.
        let first = split.pieces.iter().filter_map(|piece| piece.number).min();
        split.missing.retain(|&number| Some(number) > first);
        return Ok((pieces(path, file, &split)?, remarks::on(&split, loss.as_deref())));
    }
    let (name, bytes, text) = match format {
        Format::Outlined => {
            let escaped = markup::escaped(&text);
            (format!("{}.md", project::named_by(file).1), escaped.clone().into_bytes(), escaped)
        }
        _ => (name.replacen(without_extension(name), project::named_by(file).1, 1), bytes, text),
    };
    Ok((vec![chapter(path, file.to_owned(), name, bytes, text)?], Vec::from_iter(loss)))
}

fn pieces(path: &Path, file: &str, split: &Split) -> Result<Vec<Manuscript>> {
    let (parent, name) = split_path(without_extension(file));
    // `第1章.txt` that runs on to the third is no volume.
    let is_a_chapters = counting::stated_in(name).is_some() && chapter_name::run(name).is_none();
    let folder = if is_a_chapters { parent } else { without_extension(file) };
    let book = book_in_head(split.source, "").map(|book| (book, Origin::Content));
    let mut manuscripts = Vec::new();
    let mut last = 0;
    for piece in split.reading_order() {
        let text = split.clean(piece).markdown();
        if text.is_empty() {
            continue;
        }
        let name = piece.number.map_or_else(
            || names::extra_file(&piece.title),
            |number| names::chapter_file(number, &piece.title),
        );
        let mut manuscript =
            chapter(path, project::joined(folder, &name), name, text.clone().into_bytes(), text)?;
        last = piece.number.unwrap_or(last);
        manuscript.index = Some(last);
        manuscript.row.chapter = piece.number;
        manuscript.book.clone_from(&book);
        manuscripts.push(manuscript);
    }
    Ok(manuscripts)
}

fn chapter(path: &Path, file: String, name: String, bytes: Vec<u8>, text: String) -> Result<Manuscript> {
    limits::check_text(&format!("{file} "), &text)?;
    let stem = without_extension(&name);
    let document = Document::parse(&text);
    let by_name = chapter_name::parse(stem);
    let by_heading = document.heading.filter(|_| chapter_name::interlude(stem).is_none());
    let by_heading = by_heading.filter(|heading| heading.starts_with('第')).map(chapter_name::parse);
    let chapter =
        by_name.number.or(by_heading.and_then(|heading| heading.number).filter(|_| !is_extra(stem)));
    let title = by_name.title.strip_prefix(&by_name.prefix).unwrap_or(&by_name.title).trim().to_owned();
    let book = book_in_name(&by_name.prefix).map(|book| (book, Origin::File));
    let book = book.or_else(|| Some((book_in_head(&text, &title)?, Origin::Content)));
    let row = FileRow { file, chapter, title, chars: document.chars, placement: None };
    let heading = document.heading.unwrap_or_default().to_owned();
    Ok(Manuscript { path: path.to_owned(), row, name, bytes, book, found: None, text, heading, index: None })
}
