//! A book's chapters: which one a reference means, and work on many at once.

use inkline_prose::text::document::Document;
use inkline_prose::text::{chapter_name, section};
use rayon::prelude::*;

use super::chapter_file::without_extension;
use super::chapter_text::{ChapterText, read};
use super::names::composed;
use super::toc::Chapter;
use crate::{Book, Remedy, Result, fail};

const FILES_NAMED: usize = 6;
const CHAPTERS_PER_TALLY: usize = 50;

pub fn find<'b>(book: &'b Book, reference: &str) -> Result<&'b Chapter> {
    Ok(&book.chapters()[position(book, reference)?])
}

/// By id or file name, then name without extension, then number, then part of the name or the title.
pub(crate) fn position(book: &Book, reference: &str) -> Result<usize> {
    let chapters = book.chapters();
    if let Some(at) = chapters.iter().position(|chapter| [chapter.file(), chapter.id()].contains(&reference))
    {
        return Ok(at);
    }
    let plain = |name: &str| composed(name).to_lowercase();
    let wanted = plain(reference.trim()).replace('\\', "/");
    let number = chapter_name::number_in_reference(&wanted);
    let volume = section::volume_number(&chapter_name::parse(&wanted).prefix);
    let is_in_volume =
        |chapter: &Chapter| chapter.volume.as_deref().and_then(section::volume_number) == volume;
    let is_digits = wanted.chars().all(char::is_numeric);
    // A bare number is the book's, though a volume that counts anew may have a file of that name.
    let is_bare = number.is_some() && chapter_name::parse(&wanted).title.is_empty();
    let tests: [&dyn Fn(&Chapter) -> bool; 7] = [
        &|chapter| !is_digits && plain(chapter.file()) == wanted,
        &|chapter| !is_digits && plain(without_extension(chapter.file())) == wanted,
        &|chapter| volume.is_some() && chapter.name.number == number && is_in_volume(chapter),
        &|chapter| !is_bare && plain(chapter.name.stem()) == wanted.trim_end_matches(".md"),
        &|chapter| number.is_some() && chapter.number == number,
        &|chapter| !is_digits && plain(chapter.name.stem()).contains(&wanted),
        &|chapter| !is_digits && number.is_none() && plain(&chapter.entry.state.heading).contains(&wanted),
    ];
    for test in tests {
        let matches: Vec<usize> = (0..chapters.len()).filter(|&at| test(&chapters[at])).collect();
        if let [only] = matches[..] {
            return Ok(only);
        } else if !matches.is_empty() {
            let files: Vec<&str> = matches.iter().take(FILES_NAMED).map(|&at| chapters[at].file()).collect();
            let (count, files) = (matches.len(), files.join("、"));
            fail!(Invalid, "「{reference}」对应 {count} 个文件（{files}），请改用完整的文件名。");
        }
    }
    // An id means nothing to a reader.
    let name = book.toc.entry(reference).map_or(reference, |(_, entry)| &entry.state.file);
    fail!(NotFound => Remedy::ListChapters, "《{}》共 {} 章，其中找不到「{name}」。", book.name, book.toc.chapter_count())
}

/// Runs `work` on every readable chapter, on all cores, holding only a few in memory.
pub(crate) fn map<T: Send>(book: &Book, work: impl Fn(&Document) -> T + Sync) -> Vec<(&Chapter, T)> {
    map_texts(book, &Vec::from_iter(book.chapters()), |chapter, text| work(&chapter.document(text)))
}

/// Adds each readable chapter to a tally. Each run of chapters has its own, so that all cores can count.
pub(crate) fn tally<T: Default + Send>(book: &Book, add: impl Fn(&mut T, &Document) + Sync) -> Vec<T> {
    let tally_of = |run: &[Chapter]| {
        let mut tally = T::default();
        for chapter in run {
            let Some(read) = read_or_warn(book, chapter.file()) else { continue };
            add(&mut tally, &chapter.document(&read.text));
        }
        tally
    };
    book.chapters().par_chunks(CHAPTERS_PER_TALLY).map(tally_of).collect()
}

/// As [`map`] for some chapters, unparsed.
pub(crate) fn map_texts<'c, T: Send>(
    book: &Book,
    chapters: &[&'c Chapter],
    work: impl Fn(&Chapter, &str) -> T + Sync,
) -> Vec<(&'c Chapter, T)> {
    let visit =
        |&chapter: &&'c Chapter| Some((chapter, work(chapter, &read_or_warn(book, chapter.file())?.text)));
    chapters.par_iter().filter_map(visit).collect()
}

/// For work on many chapters, which one unreadable file must not fail.
pub(crate) fn read_or_warn(book: &Book, file: &str) -> Option<ChapterText> {
    book.library.tolerate("一个章节", read(book, file))
}
