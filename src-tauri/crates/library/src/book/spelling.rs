//! File names and headings in the book's own style: `第03章_雨夜`, `第三章 雨夜`, `003 雨夜`.

use std::sync::LazyLock;

use inkline_prose::project;
use inkline_prose::project::counting;
use inkline_prose::text::chapter_name::{self, Numbering, is_separator};
use inkline_prose::text::numerals;
use regex::{Captures, Regex};

use crate::Book;
use crate::book::chapter_file::{ChapterFile, NumberIn};
use crate::book::names;
use crate::book::toc::Chapter;

pub struct Spelling {
    in_files: Habit,
    in_headings: Habit,
    in_indexes: Habit,
}

/// What one name cannot show: `第12章` may be padded to two figures or not, and has no separator.
struct Habit {
    width: usize,
    separator: String,
}

impl Habit {
    fn of<'n>(
        names: impl Iterator<Item = &'n str>,
        find: fn(&str) -> Option<Numbering>,
        usual: &str,
    ) -> Habit {
        let (mut width, mut separator) = (None, None);
        for (name, numbering) in names.filter_map(|name| Some((name, find(name)?))) {
            let figures = name[numbering.numeral].chars().count();
            width = Some(width.unwrap_or(figures).min(figures));
            separator = separator.or(separator_in(&name[numbering.marker.end..]));
        }
        Habit { width: width.unwrap_or(1), separator: separator.unwrap_or(usual).to_owned() }
    }

    fn respell(&self, name: &str, numbering: &Numbering, number: Option<u32>, title: Option<&str>) -> String {
        let Numbering { marker, numeral, .. } = numbering;
        let mut spelt = name.to_owned();
        if let Some(title) = title {
            let separator = separator_in(&name[marker.end..]).unwrap_or(&self.separator);
            // A title must not run into a bare number.
            let separator = if separator.is_empty() && marker.end == numeral.end { " " } else { separator };
            spelt.replace_range(
                marker.end..,
                &if title.is_empty() { String::new() } else { format!("{separator}{title}") },
            );
        }
        if let Some(number) = number.filter(|&number| number != numbering.number) {
            let model = &name[numeral.clone()];
            let width = if model.starts_with(['0', '０']) { model.chars().count() } else { self.width };
            spelt.replace_range(numeral.clone(), &numerals::spell_like(model, number, width));
        }
        spelt
    }
}

/// `None` where no title follows the number.
fn separator_in(rest: &str) -> Option<&str> {
    let title = rest.trim_start_matches(is_separator);
    (!title.is_empty()).then(|| &rest[..rest.len() - title.len()])
}

impl Spelling {
    pub fn of(book: &Book) -> Spelling {
        let chapters = || book.chapters().iter();
        let mut in_files =
            Habit::of(chapters().map(|chapter| chapter.name.stem()), chapter_name::numbering, "");
        let mut in_headings =
            Habit::of(chapters().map(|chapter| chapter.heading()), chapter_name::heading_numbering, " ");
        // Only a leading zero shows that numbers are padded.
        let is_padded = |name: &str| {
            chapter_name::numbering(name).is_some_and(|at| name[at.numeral].starts_with(['0', '０']))
        };
        if !chapters().any(|chapter| is_padded(chapter.name.stem())) {
            in_files.width = 1;
        }
        if !chapters().any(|chapter| is_padded(chapter.heading())) {
            in_headings.width = 1;
        }
        let indexed =
            || chapters().filter(|chapter| chapter.name.index.is_some()).map(|chapter| chapter.name.stem());
        let in_indexes = Habit::of(indexed(), counting::index_in, " ");
        Spelling { in_files, in_headings, in_indexes }
    }

    /// `name` with what is given changed. `prefix` stands for the volume that it is to be in.
    pub fn file(&self, name: &ChapterFile, prefix: &str, number: Option<u32>, title: Option<&str>) -> String {
        let stem = name.stem();
        let title = title.map(names::title_in_file);
        let stem = match (name.numbering().filter(|_| name.number.is_some()), title) {
            (_, title) if name.index.is_some() => self.indexed(stem, name.index, number, title.as_deref()),
            (Some(numbering), title) => {
                let spelt = |title: Option<&str>| self.in_files.respell(stem, &numbering, number, title);
                let plain = spelt(title.as_deref());
                // A title such as 后记 after a bare number would read as an extra's name.
                match title.filter(|_| chapter_name::parse(&plain).number.is_none()) {
                    Some(title) => spelt(Some(&format!("（{title}）"))),
                    None => plain,
                }
            }
            (None, Some(title)) if title.is_empty() && name.number_in == NumberIn::Heading => {
                chapter_name::key(number.unwrap_or(1))
            }
            (None, Some(title)) => names::extra_file(&title).trim_end_matches(".md").to_owned(),
            (None, None) => stem.to_owned(),
        };
        let file = name.with_stem(&stem);
        match file.strip_prefix(volume_prefix(name)) {
            Some(rest) if number.is_some() || prefix.ends_with('/') || prefix.is_empty() => {
                format!("{prefix}{rest}")
            }
            _ => file,
        }
    }

    /// A name that opens with an index, which its chapter's number may follow.
    fn indexed(&self, stem: &str, index: Option<u32>, number: Option<u32>, title: Option<&str>) -> String {
        let Some(own) = counting::index_in(stem) else { return stem.to_owned() };
        match counting::number_after(stem, &own) {
            Some(numbering) => {
                let renumbered = self.in_files.respell(stem, &numbering, number, title);
                self.in_indexes.respell(&renumbered, &own, index, None)
            }
            None => self.in_indexes.respell(stem, &own, index, title),
        }
    }

    /// The heading of a new chapter, numbered like that of `model`.
    pub fn new_heading(&self, model: &Chapter, number: u32, title: &str) -> Option<String> {
        let stated = number_in_heading(model.heading())?;
        let own = (stated + number).checked_sub(model.number?).filter(|&own| own > 0)?;
        Some(self.heading(model.heading(), Some(own), Some(title)))
    }

    /// The file of a new chapter, named like the one before it. `None` in a book without numbered chapters.
    pub fn new_file(&self, book: &Book, number: u32, number_in_volume: u32, title: &str) -> Option<String> {
        let numbered = || book.chapters().iter().filter(|chapter| chapter.number.is_some());
        let mut model = ChapterFile::clone(&model_for(book, number)?.name);
        if model.index.is_some() && number > book.toc.highest_number() {
            let neighbours = book.chapters().iter().filter(|chapter| chapter.name.folder() == model.folder());
            model.index = neighbours.filter_map(|chapter| Some(chapter.name.index? + 1)).max();
        }
        let model = &model;
        let has_titles = numbered().any(|chapter| !title_in_name(&chapter.name).is_empty());
        let prefix = in_range(volume_prefix(model), number_in_volume);
        let file =
            self.file(model, &prefix, Some(number_in_volume), Some(if has_titles { title } else { "" }));
        // A name that is only a title may be taken.
        Some(file).filter(|file| book.toc.position_of_file(file).is_none())
    }

    pub fn heading(&self, heading: &str, number: Option<u32>, title: Option<&str>) -> String {
        match chapter_name::heading_numbering(heading) {
            Some(numbering) => self.in_headings.respell(heading, &numbering, number, title),
            None => title.unwrap_or(heading).to_owned(),
        }
    }
}

/// The chapter that a new one of that number takes after.
pub fn model_for(book: &Book, number: u32) -> Option<&Chapter> {
    let numbered = || book.chapters().iter().filter(|chapter| chapter.number.is_some());
    numbered().rfind(|chapter| chapter.number < Some(number)).or(numbered().next())
}

fn title_in_name(name: &ChapterFile) -> &str {
    match name.numbering() {
        Some(numbering) => &name.stem()[numbering.marker.end..],
        None if name.number_in == NumberIn::Heading => name.stem(),
        None => "",
    }
}

/// A chapter past the end of the folder `001-100/` opens `101-200/`.
fn in_range(prefix: &str, number: u32) -> String {
    static FIGURES: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("valid"));
    let (parent, folder) = project::split_path(prefix.trim_end_matches('/'));
    let Some((first, last)) = chapter_name::run(folder).filter(|&(_, last)| number > last) else {
        return prefix.to_owned();
    };
    let size = last - first + 1;
    let shift = (number - first) / size * size;
    let moved = FIGURES.replace_all(folder, |figures: &Captures| {
        numerals::respell(&figures[0], numerals::parse(&figures[0]).unwrap_or(0) + shift)
    });
    project::joined(parent, &moved) + "/"
}

pub fn number_in_heading(heading: &str) -> Option<u32> {
    Some(chapter_name::heading_numbering(heading)?.number)
}

/// The start of its path that stands for its volume: `第一卷/`, `第一卷 `, or nothing.
pub fn volume_prefix(name: &ChapterFile) -> &str {
    let in_name = name.numbering().filter(|_| !name.volume.is_empty());
    match name.folder() {
        "" => in_name.map_or("", |numbering| &name.file[..numbering.marker.start]),
        folder => &name.file[..=folder.len()],
    }
}
