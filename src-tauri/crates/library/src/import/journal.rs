//! The pieces of a novel saved so far: `0001.raw.txt`, `0001.clean.txt` and a line of `index.jsonl` each.

use std::path::{Path, PathBuf};

use inkline_prose::split::{Kind, Split};
use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::source::{Novel, Source};
use crate::book::layout::JOURNAL;
use crate::disk::batch::Batch;
use crate::disk::hash::content_hash;
use crate::disk::journal::finish_interrupted;
use crate::disk::write::{Workplace, Writer};
use crate::{Result, disk, fail, limits};

const WORK_FOLDER: &str = ".inkline";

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

#[derive(Default)]
pub(crate) struct Journal {
    pub entries: Vec<Entry>,
    /// The file less a torn last line, which another program may have left.
    intact: Vec<u8>,
}

impl Journal {
    pub fn read(path: &Path) -> Result<Journal> {
        let bytes = disk::text::read_if_present(path, limits::DATA_FILE_BYTES)?.unwrap_or_default();
        let mut journal = Journal { entries: Vec::new(), intact: Vec::new() };
        let (mut offset, mut intact_end) = (0, 0);
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            offset += line.len() + 1;
            match serde_json::from_slice(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line)) {
                Ok(entry) => {
                    journal.entries.push(entry);
                    intact_end = offset - 1;
                }
                Err(_) if line.trim_ascii().is_empty() || offset > bytes.len() => {}
                Err(_) => fail!(
                    Damaged,
                    "{} 第 {number} 行不是完整的记录。文件原样保留，请改正这一行后重试。",
                    path.display()
                ),
            }
        }
        Ok(Journal { intact: bytes[..intact_end].to_vec(), ..journal })
    }

    pub fn next_cursor(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.end_cursor)
    }
}

impl Novel {
    fn work_file(&self, extension: &str) -> PathBuf {
        self.output.with_file_name(WORK_FOLDER).join(format!("{}.{extension}", self.name.to_lowercase()))
    }

    /// Taking it finishes a save that was killed.
    pub(super) fn writer(&self) -> Result<Writer> {
        let (lock, pending) = (self.work_file("lock"), self.work_file("pending"));
        let workplace = Workplace { lock, pending, staging: self.output.with_file_name(WORK_FOLDER) };
        let writer = Writer::acquire(self.output.parent().unwrap_or(&self.output), workplace, &self.cancel)?;
        finish_interrupted(&writer).map(|()| writer)
    }

    /// Refused if the part of the source already split has changed. A serial that only grew is fine.
    pub(super) fn journal(&self, source: &Source) -> Result<Journal> {
        let journal = Journal::read(&self.output.join(JOURNAL))?;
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

    /// Where no piece was cut by hand, a source that has changed is split anew and the old pieces are put aside.
    pub(super) fn journal_to_continue(
        &self,
        writer: &Writer,
        source: &Source,
        split: &Split,
        saved_only: bool,
    ) -> Result<Journal> {
        let journal = self.journal(source);
        let ends_with_a_piece = |journal: &Journal| {
            let Ok(end) = source.offset_of(journal.next_cursor()) else { return false };
            let next = split.pieces.iter().map(|piece| piece.span.start).find(|&start| start >= end);
            text::trim(&source.text[end..next.unwrap_or(source.text.len())]).is_empty()
        };
        if saved_only || journal.as_ref().is_ok_and(ends_with_a_piece) {
            return journal;
        }
        if Journal::read(&self.output.join(JOURNAL))?.entries.iter().any(|entry| entry.details.kind.is_none())
        {
            return journal;
        }
        let mut batch = Batch::default();
        batch.relocate(self.output.clone(), self.work_file(&format!("{:08x}", fastrand::u32(..))));
        batch.commit(writer).map(|()| Journal::default())
    }

    pub fn standing(&self) -> Result<Standing> {
        let source = Source::open(&self.path)?;
        let _writer = self.work_file("pending").exists().then(|| self.writer()).transpose()?;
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

    /// Fills in what the entries lack, and saves all of them or none.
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
        let (mut batch, mut index) = (Batch::default(), journal.intact.clone());
        index.extend((!index.is_empty()).then_some(b'\n'));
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
                    let aside = format!("{:08x}-{}", fastrand::u32(..), file_name(entry, kind));
                    batch.relocate(path.clone(), self.work_file(&aside));
                }
                batch.create(path, (header(entry) + text).into_bytes());
            }
            let mut line = serde_json::json!(entry);
            crate::drop_nulls(&mut line);
            index.extend(format!("{line}\n").bytes());
        }
        batch.write(self.output.join(JOURNAL), index)?;
        batch.commit(writer)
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
