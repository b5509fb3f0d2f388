//! What the name of a folder or a file suggests.

use super::{Why, counting, split_path};
use crate::text::chapter_name;
use crate::text::lexicon::words_in;
use crate::text::numerals;
use crate::text::section::{self, Section};
use crate::text::{is_han, narrow};

const WORDS: &str = include_str!("../../words/folders.txt");
/// They say nothing of what a folder holds: 第1卷大纲 and 设定集 are notes through and through.
const FILLER: &str = "第卷章节集库区分各本的";

/// The likeliest to hold the manuscript first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    /// 正文, chapters.
    Manuscript,
    /// 卷一, 01 风起, 001-100, 番外.
    Volume,
    None,
    Draft,
    Notes,
    Spare,
}

fn words(kind: &str) -> impl Iterator<Item = &'static str> {
    WORDS.lines().filter_map(move |line| line.strip_prefix(kind)).flat_map(words_in)
}

/// A name's Chinese, and its English words.
pub(crate) struct Name {
    han: String,
    english: Vec<String>,
}

impl Name {
    pub(crate) fn of(name: &str) -> Name {
        let lowered = name.chars().map(narrow).collect::<String>().to_lowercase();
        let english = lowered.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        Name {
            han: name.chars().filter(|&c| is_han(c)).collect(),
            english: english.map(str::to_owned).collect(),
        }
    }

    fn has(&self, kind: &str) -> bool {
        words(kind).any(|word| self.has_word(word))
    }

    pub(crate) fn has_word(&self, word: &str) -> bool {
        self.han.contains(word) || self.english.iter().any(|own| own == word)
    }

    fn is_only(&self, kind: &str) -> bool {
        let is_listed = |part: &str| words(kind).any(|word| word == part);
        self.has(kind)
            && (self.han.is_empty() || is_listed(&self.han))
            && self.english.iter().all(|word| is_listed(word))
    }

    /// 审查报告 is, and a book called 死亡笔记 is not.
    fn is_mostly(&self, kind: &str) -> bool {
        let rest = words(kind).fold(self.han.clone(), |rest, word| rest.replace(word, ""));
        let tells = |c: &char| !FILLER.contains(*c) && numerals::parse(&c.to_string()).is_none();
        let (own, listed) =
            (rest.chars().filter(tells).count(), self.han.chars().count() - rest.chars().count());
        self.has(kind) && (own == 0 || own < listed)
    }
}

pub fn of(folder: &str) -> Hint {
    let name = Name::of(folder);
    let is_numbered_volume = section::volume_number(folder).is_some();
    // `01 风起`, but not a date or a book called 1984.
    let is_counted = chapter_name::heading_numbering(folder).is_some()
        || folder.len() <= 3 && numerals::parse(folder).is_some();
    // A writing app dates what it exports, and that may be all that the author has.
    let is_dated = folder.contains(|c: char| c.is_ascii_digit());
    if name.has("exported") {
        if is_dated { Hint::Draft } else { Hint::Spare }
    } else if name.has("spare") || name.han == "旧" || name.han.ends_with("副本") && !is_numbered_volume {
        Hint::Spare
    } else if name.is_mostly("notes") {
        Hint::Notes
    } else if name.is_only("draft") || is_counted_draft(folder) {
        Hint::Draft
    } else if chapter_name::run(folder).is_some() {
        Hint::Volume
    } else if name.is_only("manuscript") {
        Hint::Manuscript
    } else if is_numbered_volume
        || is_counted
        || is_counted_part(folder)
        || section::names_an_arc(folder)
        || Section::of(folder) != Section::Other
    {
        Hint::Volume
    } else {
        Hint::None
    }
}

pub fn along(path: &str) -> impl Iterator<Item = Hint> {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.filter(|&end| end > 0).map(|end| of_path(&path[..end]))
}

/// Why nothing in the folder at `path` is story, if its name or one above it says so.
pub fn against(path: &str) -> Option<Why> {
    match along(path).max()? {
        Hint::Spare => Some(Why::Spare),
        Hint::Notes => Some(Why::Notes),
        _ => None,
    }
}

/// Why a file may not be a chapter. Any chapter may be titled 计划, so this never decides alone.
pub fn against_file(stem: &str) -> Option<Why> {
    let name = Name::of(stem);
    match name.has("notes") {
        true => Some(Why::Notes),
        false => (["spare", "exported", "draft"].iter().any(|kind| name.has(kind))
            || name.han.ends_with('旧'))
        .then_some(Why::Spare),
    }
}

/// 大纲, 人物设定 or README, with nothing else to the name.
pub fn names_notes(stem: &str) -> bool {
    Section::of(stem) == Section::Other && Name::of(stem).is_mostly("notes")
}

/// A name such as 正文 or drafts, which any book's folder might have.
pub fn is_generic(folder: &str) -> bool {
    matches!(of(folder), Hint::Manuscript | Hint::Draft)
}

/// A name such as books or 作品, under which books lie.
pub fn is_shelf(folder: &str) -> bool {
    Name::of(folder).is_only("shelf")
}

/// A name that says nothing of which book lies in the folder.
pub fn names_no_book(folder: &str) -> bool {
    is_generic(folder) || is_shelf(folder) || Name::of(folder).is_only("vague")
}

/// `第3章 夜渡`, `ch03`, `003`: a folder that one chapter has to itself.
pub fn is_a_chapters(folder: &str) -> bool {
    let is_numbered = counting::stated_in(folder).is_some() || counting::index_in(folder).is_some();
    is_numbered && chapter_name::run(folder).is_none() && section::volume_number(folder).is_none()
}

/// `正文`, `final`, `index`: the chapter among the files of such a folder.
pub fn is_the_text(stem: &str) -> bool {
    !stem.contains(|c: char| c.is_ascii_digit()) && (is_generic(stem) || stem == "index")
}

/// `第二稿`, `三稿`.
fn is_counted_draft(folder: &str) -> bool {
    folder.trim_start_matches('第').strip_suffix('稿').and_then(numerals::parse).is_some()
}

/// `第一幕`, `第2单元`.
fn is_counted_part(folder: &str) -> bool {
    let numeral = |unit| numerals::parse(folder.strip_prefix('第')?.split_once(unit)?.0);
    ["幕", "编", "单元", "阶段"].into_iter().any(|unit| numeral(unit).is_some())
}

/// `V1.2`, `第二版`, `2024-05-01`.
pub fn names_a_version(folder: &str) -> bool {
    let figures = folder.trim_start_matches(['v', 'V']);
    figures.starts_with(|c: char| c.is_ascii_digit()) && !figures.contains(is_han)
        || folder.ends_with(['版', '稿'])
}

/// Whatever it is called, a folder in 正文 is a volume.
pub fn of_path(path: &str) -> Hint {
    let (parent, name) = split_path(path);
    match of(name) {
        Hint::None if Name::of(split_path(parent).1).han == "正文" => Hint::Volume,
        hint => hint,
    }
}

/// The part of a folder's path that says where in the story it stands: `卷一/正文` is `卷一`.
pub fn story_folder(path: &str) -> String {
    path.split('/').filter(|folder| !folder.is_empty() && !is_generic(folder)).collect::<Vec<_>>().join("/")
}

/// `001-100` only keeps a folder small, and is no volume. Nor is a chapter's own folder.
pub fn volume_title(story_folder: &str) -> Option<&str> {
    story_folder.split('/').find(|folder| {
        !folder.is_empty() && chapter_name::run(folder).is_none() && counting::stated_in(folder).is_none()
    })
}
