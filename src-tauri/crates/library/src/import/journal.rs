//! The pieces of a novel saved so far: `0001.raw.txt`, `0001.clean.txt` and a line of `index.jsonl` each.
//!
//! The index line is written last and is the commit: text files without one are a crash's leftovers.

use std::fs;
use std::io::{Seek, SeekFrom, Write};

use inkline_prose::split::Kind;
use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::source::{Novel, Source};
use crate::disk::hash::content_hash;
use crate::disk::system;
use crate::disk::write::Writer;
use crate::error::During;
use crate::store::layout::JOURNAL;
use crate::{Result, disk, fail, limits};

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub chapter_no: usize,
    pub start_cursor: usize,
    pub end_cursor: usize,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Details {
    pub novel_name: String,
    pub chapter_chars: usize,
    pub raw_chars: usize,
    pub raw_file: String,
    pub clean_file: String,
    pub split_reason: Option<String>,
    /// What precedes the first piece.
    pub skipped_chars: Option<usize>,
    /// Of the source up to `end_cursor`; only the last entry's is needed.
    pub source_hash: Option<String>,
    pub created_at: String,
    /// These three are set by the splitter, which knows headings.
    pub kind: Option<Kind>,
    pub number: Option<u32>,
    pub title: Option<String>,
}

pub(super) struct Unsaved<'a> {
    pub entry: Entry,
    pub raw: &'a str,
    pub clean: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Standing {
    pub novel_name: String,
    pub saved_chapters: usize,
    pub next_chapter_no: usize,
    pub next_cursor: usize,
    pub total_chars: usize,
    pub done: bool,
}

pub(super) struct Journal {
    pub entries: Vec<Entry>,
    /// Where the next line goes: before a torn last line, if there is one.
    intact_bytes: usize,
}

impl Journal {
    pub fn next_cursor(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.end_cursor)
    }
}

impl Novel {
    pub(super) fn writer(&self) -> Result<Writer> {
        let work = self.output.with_file_name(".inkline");
        Writer::acquire_in(&work, work.join(format!("{}.lock", self.name.to_lowercase())), &self.cancel)
    }

    /// Refused if the part of the source already split has changed. A serial that only grew is fine.
    pub(super) fn journal(&self, source: &Source) -> Result<Journal> {
        let path = self.output.join(JOURNAL);
        let bytes =
            if path.exists() { disk::text::read_bytes(&path, limits::DATA_FILE_BYTES)? } else { Vec::new() };
        let mut journal = Journal { entries: Vec::new(), intact_bytes: 0 };
        let mut offset = 0;
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            offset += line.len() + 1;
            match serde_json::from_slice(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line)) {
                Ok(entry) => {
                    journal.entries.push(entry);
                    journal.intact_bytes = offset - 1;
                }
                Err(_) if line.trim_ascii().is_empty() || offset > bytes.len() => {}
                Err(_) => fail!(
                    Damaged,
                    "{} 第 {number} 行不是完整的记录。文件原样保留，请改正这一行后重试。",
                    path.display()
                ),
            }
        }
        let hash =
            source.offset_of(journal.next_cursor()).map(|end| content_hash(&source.text.as_bytes()[..end]));
        let stored = journal.entries.last().and_then(|entry| entry.details.source_hash.as_ref());
        if !hash.is_ok_and(|hash| stored.is_none_or(|stored| *stored == hash)) {
            fail!(
                Conflict,
                "{} 里已经拆过的部分被改动了，游标对不上。请换回原来的文件，或把 {} 移走后从头拆。",
                self.path.display(),
                self.output.display()
            );
        }
        Ok(journal)
    }

    pub fn standing(&self) -> Result<Standing> {
        let source = Source::open(&self.path)?;
        let journal = self.journal(&source)?;
        Ok(Standing {
            novel_name: self.name.clone(),
            saved_chapters: journal.entries.len(),
            next_chapter_no: journal.entries.last().map_or(1, |entry| entry.chapter_no + 1),
            next_cursor: journal.next_cursor(),
            total_chars: source.total(),
            done: journal.next_cursor() == source.total(),
        })
    }

    /// A saved piece's clean text, without its header.
    pub(super) fn clean_text(&self, entry: &Entry) -> Result<String> {
        let text = disk::text::read(&self.output.join(file_name(entry, "clean")), limits::SOURCE_BYTES)?.text;
        let mut rules = text.split_inclusive('\n').filter(|line| line.trim_end() == "---");
        let header_end =
            rules.nth(1).filter(|_| text.starts_with("---")).map(|rule| text::span_of(&text, rule).end);
        Ok(text[header_end.unwrap_or(0)..].to_owned())
    }

    /// Fills in what the entries lack, writes their files, then commits them.
    pub(super) fn append(
        &self,
        writer: &Writer,
        journal: &Journal,
        source: &Source,
        pieces: &mut [Unsaved],
    ) -> Result<()> {
        let Some(last) = pieces.last_mut() else { return Ok(()) };
        let end = source.offset_of(last.entry.end_cursor)?;
        last.entry.details.source_hash = Some(content_hash(&source.text.as_bytes()[..end]));
        let (mut files, mut index) =
            (Vec::new(), String::from(if journal.intact_bytes > 0 { "\n" } else { "" }));
        for Unsaved { entry, raw, clean } in pieces {
            entry.details = Details {
                novel_name: self.name.clone(),
                chapter_chars: utf16_len(clean),
                raw_chars: entry.end_cursor - entry.start_cursor,
                raw_file: file_name(entry, "raw"),
                clean_file: file_name(entry, "clean"),
                skipped_chars: Some(entry.start_cursor).filter(|&start| entry.chapter_no == 1 && start > 0),
                created_at: disk::now(),
                ..entry.details.clone()
            };
            for (kind, text) in [("raw", *raw), ("clean", clean)] {
                let path = self.output.join(file_name(entry, kind));
                if path.exists() {
                    let aside = format!(
                        ".inkline/{}-{:08x}-{}",
                        self.name,
                        fastrand::u32(..),
                        file_name(entry, kind)
                    );
                    writer.relocate(&path, &self.output.with_file_name("").join(aside))?;
                }
                files.push((path, header(entry) + text));
            }
            let mut line = serde_json::json!(entry);
            crate::drop_nulls(&mut line);
            index += &format!("{line}\n");
        }
        writer.create_all(
            &files.iter().map(|(path, text)| (path.clone(), text.as_bytes())).collect::<Vec<_>>(),
        )?;
        let path = self.output.join(JOURNAL);
        if journal.entries.is_empty() {
            return writer.replace(&path, index.as_bytes());
        }
        let commit = |mut file: fs::File| {
            file.set_len(journal.intact_bytes as u64)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(index.as_bytes())?;
            system::sync(&file)
        };
        fs::File::options().write(true).open(&path).and_then(commit).during("写入", &path)
    }
}

fn file_name(entry: &Entry, kind: &str) -> String {
    format!("{:04}.{kind}.txt", entry.chapter_no)
}

fn header(entry: &Entry) -> String {
    let Entry { chapter_no, start_cursor, end_cursor, details } = entry;
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let reason =
        details.split_reason.as_deref().unwrap_or_default().replace(breaks_line, " ").replace("---", "—");
    format!(
        "---\nnovel_name: {}\nchapter_no: {chapter_no}\nstart_cursor: {start_cursor}\nend_cursor: {end_cursor}\nchapter_chars: {}\nsplit_reason: {reason}\n---\n",
        details.novel_name, details.chapter_chars
    )
}
