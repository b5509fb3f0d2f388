//! What the name of a file in a book's folder says.

use std::sync::LazyLock;

use inkline_prose::project::{self, split_path};
use inkline_prose::text::chapter_name::{self, Numbering};
use inkline_prose::text::{section, span_of};
use regex::Regex;

const EXTENSIONS: [&str; 3] = ["md", "markdown", "txt"];

#[derive(Clone, Debug, Default)]
pub struct ChapterFile {
    /// From the book's folder: `第03章.md`, or `第一卷/第03章.md`.
    pub file: String,
    /// As the name has it. Where volumes count anew, the book's number for the chapter is another.
    pub number: Option<u32>,
    pub number_in: NumberIn,
    /// Where figures in the name only keep the files in order. `number` may then be the heading's.
    pub index: Option<u32>,
    pub title: String,
    /// The volume that its folder, or else the start of its name, stands for.
    pub volume: String,
    /// Its folder, less any part of the path that only says 正文.
    pub story_folder: String,
}

/// Where a chapter has its number. That shows only when a folder's files are read together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum NumberIn {
    #[default]
    Name,
    /// `2-13 雨`
    NameAfterVolume,
    Heading,
    /// The figures in its name are no chapter's number.
    Nowhere,
}

/// A name such as sync clients and file managers give to a second version of a file.
pub struct CopyName {
    pub original: String,
    pub sureness: Sureness,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sureness {
    /// It says that it is a conflict or a copy.
    Declared,
    /// It only has a count added, as the second part of a chapter might.
    Counted,
}

impl ChapterFile {
    pub fn is_named_like_one(file: &str) -> bool {
        let is_text =
            |(_, extension): (_, &str)| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        file.rsplit_once('.').is_some_and(is_text) && !is_hidden(split_path(file).1)
    }

    /// `None` for a name that is no chapter's.
    pub fn named(file: &str) -> Option<ChapterFile> {
        if !ChapterFile::is_named_like_one(file) {
            return None;
        }
        let (folder, stem) = project::named_by(file);
        let parsed = chapter_name::parse(stem);
        let names_a_volume =
            section::volume_number(&parsed.prefix).is_some() || section::names_an_arc(&parsed.prefix);
        let prefix = if names_a_volume { &parsed.prefix[..] } else { "" };
        let story_folder = project::story_folder(folder);
        Some(ChapterFile {
            file: file.to_owned(),
            number: parsed.number,
            number_in: NumberIn::Name,
            index: None,
            title: parsed.title.strip_prefix(prefix).unwrap_or(&parsed.title).trim().to_owned(),
            volume: if story_folder.is_empty() { prefix } else { &story_folder }.to_owned(),
            story_folder,
        })
    }

    /// As it reads among files that have their numbers there. `in_heading` is the number that its heading states.
    pub fn with_number_in(self, number_in: NumberIn, in_heading: Option<u32>) -> ChapterFile {
        let stem = self.stem();
        match (number_in, chapter_name::numbering_after_volume(stem)) {
            (NumberIn::NameAfterVolume, Some(Numbering { number, marker, .. })) => ChapterFile {
                number: Some(number),
                number_in,
                title: chapter_name::tidy(&stem[marker.end..]),
                volume: format!("第{}卷", stem[..marker.start - 1].trim_start_matches('0')),
                ..self
            },
            (NumberIn::Heading, _) if self.number.is_none() && in_heading.is_some() => {
                ChapterFile { number: in_heading, number_in, title: String::new(), ..self }
            }
            (NumberIn::Nowhere, _) => ChapterFile { number: None, number_in, ..self },
            _ => self,
        }
    }

    /// Where its stem has its number.
    pub fn numbering(&self) -> Option<Numbering> {
        match self.number_in {
            NumberIn::Name => chapter_name::numbering(self.stem()),
            NumberIn::NameAfterVolume => chapter_name::numbering_after_volume(self.stem()),
            NumberIn::Heading | NumberIn::Nowhere => None,
        }
    }

    pub fn folder(&self) -> &str {
        project::named_by(&self.file).0
    }

    pub fn stem(&self) -> &str {
        project::named_by(&self.file).1
    }

    /// The file of that stem, in the same folder and of the same kind.
    pub fn with_stem(&self, stem: &str) -> String {
        let (folder, own) = project::named_by(&self.file);
        project::joined(folder, stem) + &self.file[span_of(&self.file, own).end..]
    }
}

impl CopyName {
    pub fn of(file: &str) -> Option<CopyName> {
        static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
            let declared = [
                r"\.sync-conflict-.*",
                r"[(（\[][^(（\[]*(?:冲突副本|衝突副本|衝突複本|冲突的副本|冲突文件|冲突版本|(?-u:[Cc]onflict)).*",
                r"[-_](?:冲突[-_][0-9]|冲突副本|冲突文件|NSConflict|(?:DESKTOP|LAPTOP)-[A-Z0-9]{7}).*",
                r"_[^_]+_[^_]+_(?:Case)?Conflict",
                r"(?:[-_ ]|的)(?:副本|複本|拷贝|[Cc]opy)(?: ?\(?[0-9]+\)?)?",
                r"[(（]副本[)）]",
            ];
            let counted = r" \([0-9]\)| [2-9]";
            Regex::new(&format!("[- ]*(?:(?P<declared>{})|{counted})$", declared.join("|"))).expect("valid")
        });
        let (stem, extension) = file.rsplit_once('.')?;
        let suffix = SUFFIX.captures(Some(split_path(stem).1).filter(|name| SUFFIX.is_match(name))?)?;
        let original = format!("{}.{extension}", &stem[..stem.len() - suffix.get(0)?.len()]);
        let sureness = if suffix.name("declared").is_some() { Sureness::Declared } else { Sureness::Counted };
        Some(CopyName { original, sureness })
    }
}

pub fn without_extension(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// What editors and macOS leave beside a manuscript.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn original(file: &str) -> Option<String> {
        Some(CopyName::of(file)?.original)
    }

    #[test]
    fn a_copy_is_known_by_each_clients_name_for_it() {
        let suffixes = [
            " (冲突副本)",
            "（阿蒲的冲突副本 2026-03-01）",
            " (Pu's conflicted copy 2026-03-01)",
            ".sync-conflict-20260301-101500-ABCDEFG",
            "-冲突-2026-03-01",
            "-DESKTOP-4F7K2Q1",
            "_PC_Mar-01-101500-2026_Conflict",
            " - 副本 (2)",
            " (1)",
        ];
        for suffix in suffixes {
            assert_eq!(
                original(&format!("第03章 雨{suffix}.md")).as_deref(),
                Some("第03章 雨.md"),
                "{suffix}"
            );
        }
    }

    #[test]
    fn a_title_about_conflict_is_no_copy() {
        for file in [
            "第03章 正面冲突.md",
            "第03章-冲突.md",
            "第03章 第一个副本.md",
            "第03章（下）.md",
            "第03章(2).md",
        ] {
            assert_eq!(original(file), None, "{file}");
        }
    }
}
