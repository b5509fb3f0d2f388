//! Logging what another program did to a book, and keeping each text that was seen.
//!
//! It only adds: to this device's own log, and to the versions. Nothing that another machine writes is rewritten.

use std::collections::HashSet;
use std::time::SystemTime;

use super::chapter_file::without_extension;
use super::chapter_text;
use super::contents::{self, Contents, MARKS};
use super::copies::doubles;
use super::handle::BookHandle;
use super::layout;
use super::own_file::OwnFile;
use super::place::ProjectPlace;
use super::scan::FolderScan;
use super::stored::{RowSource, Stored};
use super::toc::Toc;
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::json;
use crate::disk::write::Writer;
use crate::log::change::{Change, ChapterEdit, Edit, FileEdit, Purpose};
use crate::log::index::{CHAPTER, FILE, Seen};
use crate::log::reader::Log;
use crate::log::rows::{self, Rows};
use crate::log::state::{FileState, Leaving};
use crate::log::versions::Packer;
use crate::{Object, Result, disk};

/// A longer book's first sight is kept when no call is waiting.
const MOST_KEPT_AT_ONCE: usize = 64;
/// More new files than this at once were brought in, not written.
const MOST_WRITTEN_AT_ONCE: usize = 3;
const CHAPTERS_NAMED: usize = 5;
/// Starts the name under which the log has a sync client's copy of a chapter.
pub const COPY: &str = "冲突副本 ";
/// One machine's own files, and the log, which checking out an older commit must not take back.
const GIT_IGNORE: &str = "cache/\nlocks/\npending/\nstaging/\nbooks/*/changes/\nbooks/*/versions/\n";

/// How much of what has changed is to be logged now.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// All but the chapters, whose folder is away.
    Records,
    /// All but the first sight of a long book.
    Urgent,
    /// That first sight alone.
    Beginning,
}

#[derive(Default)]
pub struct Sighting {
    beginning: Vec<Edit>,
    brought_in: Vec<Edit>,
    edited: Vec<Edit>,
    /// The book has never been stored.
    is_new_book: bool,
}

pub struct Logged {
    pub chapters: HashSet<String>,
    pub contents: Option<(Vec<u8>, Contents)>,
}

impl Sighting {
    pub fn of(
        chapters: &[ChapterEdit],
        others: Vec<Edit>,
        toc: Option<&Toc>,
        scan: &FolderScan,
        stored: Option<&Contents>,
        log: &Log,
        extent: Extent,
    ) -> Sighting {
        let is_new_book = stored.is_none() && log.index.step_count(CHAPTER) == 0;
        let listed: HashSet<&str> = match chapters.is_empty() {
            true => HashSet::new(),
            false => stored.iter().flat_map(|stored| stored.all()).map(|entry| &entry.id[..]).collect(),
        };
        let is_first_sight = |edit: &&ChapterEdit| {
            let is_as_listed = edit.before.is_none() && listed.contains(&edit.id[..]);
            (is_new_book || is_as_listed) && log.index.trail(CHAPTER, &edit.id).is_empty()
        };
        let (first_seen, changed): (Vec<&ChapterEdit>, Vec<&ChapterEdit>) =
            chapters.iter().partition(is_first_sight);
        let mut sighting = Sighting::default();
        if extent == Extent::Beginning || extent == Extent::Urgent && first_seen.len() <= MOST_KEPT_AT_ONCE {
            sighting.beginning.extend(first_seen.into_iter().map(|edit| Edit::from(edit.clone())));
        }
        if extent == Extent::Beginning {
            return sighting;
        }
        if extent == Extent::Urgent {
            sighting.is_new_book = is_new_book;
            sighting.add_chapters(&changed, log);
            sighting.edited.extend(toc.map(|toc| copies(toc, scan, log)).unwrap_or_default());
        }
        for edit in others {
            let is_first = match &edit {
                Edit::Row(edit) => log.index.step_count(&edit.kind) == 0,
                _ => is_new_book && log.index.lines.is_empty(),
            };
            if is_first { &mut sighting.beginning } else { &mut sighting.edited }.push(edit);
        }
        sighting
    }

    fn add_chapters(&mut self, changed: &[&ChapterEdit], log: &Log) {
        let is_unlogged = |edit: &ChapterEdit| log.index.trail(CHAPTER, &edit.id).is_empty();
        let are_written = changed.iter().filter(|edit| edit.before.is_none()).count() <= MOST_WRITTEN_AT_ONCE;
        for &edit in changed {
            let is_brought_in = is_unlogged(edit) && (edit.before.is_some() || !are_written);
            if is_brought_in { &mut self.brought_in } else { &mut self.edited }.push(edit.clone().into());
        }
    }

    pub fn is_due(&self, book: &BookHandle) -> bool {
        let has_edits = !(self.beginning.is_empty() && self.brought_in.is_empty() && self.edited.is_empty());
        has_edits || self.is_new_book && book.exists() || unstored_place(book).is_some()
    }

    pub fn store(
        mut self,
        book: &BookHandle,
        writer: &Writer,
        toc: &Toc,
        stored: &Stored,
        log: &mut Log,
    ) -> Result<Logged> {
        let mut logged = Logged { chapters: HashSet::new(), contents: None };
        let mut batch = Batch::default();
        let is_new_book = self.is_new_book && book.exists();
        let fields = with_book_id(&toc.fields, &book.name, toc);
        if is_new_book {
            let marks = contents::marks_as_rows(toc.entries(), &fields);
            self.beginning.extend(rows::edits_between(MARKS, &Rows::new(), &marks));
        }
        let mut packer = Packer::default();
        let mut changes = Vec::new();
        let mut at = log.next_time(&Seen::new());
        let parts = [
            (Purpose::Beginning, self.beginning),
            (Purpose::Import, self.brought_in),
            (Purpose::Edit, self.edited),
        ];
        for (purpose, edits) in parts {
            let mut items = Vec::new();
            for edit in edits {
                if keep_text(&edit, book, stored, log, &mut packer)? {
                    items.push(edit);
                }
            }
            if !items.is_empty() {
                changes.push(Change {
                    at,
                    purpose,
                    summary: describe(purpose, &items),
                    items,
                    ..Change::default()
                });
                at += 1;
            }
        }
        if is_new_book {
            let contents = Contents::of(toc.shared_entries(), fields, log.seen_with(&Seen::new(), at - 1));
            let bytes = contents.to_bytes();
            batch.write(book.path(layout::contents)?, bytes.clone())?;
            logged.contents = Some((bytes, contents));
        }
        add_housekeeping(book, log, &mut batch)?;
        log.versions.store(packer, at, &mut batch)?;
        if !changes.is_empty() {
            log.append(&changes, &mut batch);
        }
        match is_new_book {
            true => batch.commit(writer)?,
            false => batch.commit_one_by_one(writer)?,
        }
        let chapters = changes.iter().flat_map(|change| &change.items).filter_map(|edit| match edit {
            Edit::Chapter(edit) => Some(&**edit),
            _ => None,
        });
        warn_of_departures(book, toc, chapters.clone());
        if !is_new_book {
            warn_of_doubles(book, toc, log, chapters.clone());
        }
        logged.chapters = chapters.map(|edit| edit.id.clone()).collect();
        Ok(logged)
    }
}

/// Two machines that each meet one book give it one id.
pub fn with_book_id(fields: &Object, name: &str, toc: &Toc) -> Object {
    let mut fields = fields.clone();
    fields.entry("id").or_insert_with(|| {
        let first = toc.chapters.iter().map(|chapter| chapter.entry.state.body).find(|body| !body.is_none());
        let seed = first.map_or_else(|| disk::timestamp(SystemTime::now()), |body| body.to_string());
        contents::id_from('b', &format!("{name} {seed}")).into()
    });
    fields
}

/// What goes with a book's first change on a device: where it lies, and what git should leave alone.
pub fn add_housekeeping(book: &BookHandle, log: &Log, batch: &mut Batch) -> Result<()> {
    if let Some(place) = unstored_place(book) {
        batch.write(book.path(layout::place)?, json::to_bytes(place))?;
    }
    let git_ignore = book.library.root.join(layout::git_ignore());
    if !log.index.lines.iter().any(|line| log.is_from_here(line.device))
        && git_ignore.symlink_metadata().is_err()
    {
        // Other books' writers may be making it too, so it is no part of this batch.
        std::fs::write(book.library.path(git_ignore)?, GIT_IGNORE).ok();
    }
    Ok(())
}

fn unstored_place(book: &BookHandle) -> Option<&ProjectPlace> {
    book.place.as_deref().filter(|place| !place.is_stored(&book.library, &book.name))
}

fn copies(toc: &Toc, scan: &FolderScan, log: &Log) -> Vec<Edit> {
    let mut edits = Vec::new();
    for copy in toc.chapters.iter().flat_map(|chapter| &chapter.copies) {
        let name = format!("{COPY}{copy}");
        if let Some((_, measured)) = scan.measurements().find(|(file, _)| *file == copy)
            && log.is_news(FILE, &name, measured.hash)
        {
            let after = Some(FileState { hash: measured.hash, ties: Hash::NONE });
            edits.push(Edit::File(FileEdit { name, after, ..FileEdit::default() }));
        }
    }
    edits
}

/// False if the file has changed again, in which case the next look sees that.
fn keep_text(
    edit: &Edit,
    book: &BookHandle,
    stored: &Stored,
    log: &mut Log,
    packer: &mut Packer,
) -> Result<bool> {
    let (file, hash, earlier) = match edit {
        Edit::Chapter(edit) => {
            let trail = log.index.trail(CHAPTER, &edit.id);
            let earlier = trail.last().map_or(Hash::NONE, |step| step.hash);
            if edit.after.is_gone() || edit.after.hash == earlier || edit.after.hash.is_none() {
                return Ok(true);
            }
            (&edit.after.file[..], edit.after.hash, earlier)
        }
        Edit::File(FileEdit { name, after: Some(after), .. }) if let Some(copy) = name.strip_prefix(COPY) => {
            (copy, after.hash, Hash::NONE)
        }
        Edit::File(edit) => {
            if let Some(tied) = OwnFile::named(&edit.name).and_then(|file| stored.file(file).ok()?) {
                tied.keep(edit.before.unwrap_or_default(), log, packer)?;
            }
            return Ok(true);
        }
        Edit::Row(_) => return Ok(true),
    };
    match chapter_text::read_bytes(book, file) {
        Ok(bytes) if Hash::of(&bytes) == hash => log.versions.keep(&bytes, earlier, packer).map(|()| true),
        _ => Ok(false),
    }
}

fn describe(purpose: Purpose, items: &[Edit]) -> String {
    let describe_one = |edit: &Edit| match edit {
        Edit::Chapter(edit) => {
            let name = without_extension(&edit.after.file);
            match &edit.before {
                _ if edit.after.is_gone() => format!("移走了「{name}」"),
                None => format!("新增了「{name}」"),
                Some(before) if before.is_gone() => format!("放回了「{name}」"),
                Some(before) if before.file != edit.after.file => {
                    let also = if before.body == edit.after.body { "" } else { "，还改了正文" };
                    format!("把「{}」改名为「{name}」{also}", without_extension(&before.file))
                }
                Some(_) => format!("修改了「{name}」"),
            }
        }
        Edit::Row(edit) => {
            format!("修改了{}", RowSource::named(&edit.kind).map_or("章节的标记", RowSource::label))
        }
        Edit::File(edit) if edit.name.starts_with(COPY) => format!("留下了{}", edit.name),
        Edit::File(edit) if edit.after.is_none() => format!("删除了{}", edit.name),
        Edit::File(edit) => format!("修改了{}", edit.name),
    };
    match items {
        _ if purpose == Purpose::Beginning => "墨线第一次见到的样子".to_owned(),
        [only] => format!("在别处{}", describe_one(only)),
        _ => format!("在别处{}等 {} 项", describe_one(&items[0]), items.len()),
    }
}

fn warn_of_departures<'e>(
    book: &BookHandle,
    toc: &Toc,
    edits: impl Iterator<Item = &'e ChapterEdit> + Clone,
) {
    let outcomes = [
        (Leaving::Vanished, "已不在书里。锁定、摘要和历史仍记在它名下，没有交给别的章"),
        (
            Leaving::Unsure,
            "有了几个副本，认不出哪个文件是原来的那一章。摘要和历史仍记在它名下；锁定的话，每个副本都已锁定",
        ),
    ];
    for (how, outcome) in outcomes {
        let has_left = |edit: &&ChapterEdit| {
            edit.after.how_it_left() == Some(how)
                && edit.before.as_ref().is_some_and(|before| !before.is_gone())
        };
        // Only a model has use for the key that it now goes by.
        let name = |edit: &ChapterEdit| match book.library.actor {
            crate::Actor::Model => {
                Some(format!("{}（现记作「{}」）", edit.after.file, toc.entry(&edit.id)?.0))
            }
            _ => Some(edit.after.file.clone()),
        };
        let named: Vec<String> = edits.clone().filter(has_left).filter_map(name).collect();
        if !named.is_empty() {
            let more =
                if named.len() > CHAPTERS_NAMED { format!("等 {} 章", named.len()) } else { String::new() };
            let first = named[..named.len().min(CHAPTERS_NAMED)].join("、");
            book.library.warn(format!("《{}》的 {first}{more}{outcome}。", book.name));
        }
    }
}

fn warn_of_doubles<'e>(
    book: &BookHandle,
    toc: &Toc,
    log: &Log,
    edits: impl Iterator<Item = &'e ChapterEdit>,
) {
    let has_come = |edit: &&ChapterEdit| edit.before.as_ref().is_none_or(|before| before.is_gone());
    let newcomers: HashSet<&str> = edits.filter(has_come).map(|edit| &edit.id[..]).collect();
    if newcomers.is_empty() {
        return;
    }
    let mut pairs = doubles(book, toc, log);
    pairs.retain(|pair| pair.iter().any(|chapter| newcomers.contains(chapter.id())));
    for [first, second] in pairs.into_iter().take(CHAPTERS_NAMED) {
        book.library.warn(format!(
            "《{}》的 {} 和 {} 是同一章的两份。如果正在同步，等它完成；否则请留下要的那一份，删掉另一份。",
            book.name,
            first.file(),
            second.file()
        ));
    }
}
