//! A change in the parts that can each be kept or taken back: a run of sentences, a field, a rearrangement.

use std::hash::{DefaultHasher, Hash as _, Hasher};
use std::path::Path;
use std::sync::Arc;

use inkline_prose::story::state::State;
use inkline_prose::text::clip;
use schemars::JsonSchema;
use serde::Serialize;

use super::list::{self, ChangeRow};
use super::typing;
use crate::book::chapter_file::{ChapterFile, without_extension};
use crate::book::contents::MARKS;
use crate::book::own_file::OwnFile;
use crate::book::scope;
use crate::book::stored::RowSource;
use crate::disk::fields::Field;
use crate::disk::hash::Hash;
use crate::disk::text;
use crate::log::change::{Change, ChapterEdit, Edit, FileEdit, Purpose, RowEdit};
use crate::log::hunks::{self, Hunk};
use crate::log::reader::Log;
use crate::log::state::{ChapterState, FileState};
use crate::records::kind::{FieldType, RecordKind};
use crate::{Book, Object, Result};

const GIST_CHARS: usize = 20;
const MOVES_NAMED: usize = 8;
const MARK_LABELS: [(&str, &str); 4] =
    [("locked", "锁定"), ("published", "已发布"), ("volume", "分卷"), ("dismissed", "忽略的提示")];
const CODE_LABELS: [(&str, &str); 6] = [
    ("open", "未回收"),
    ("done", "已回收"),
    ("high", "高"),
    ("medium", "中"),
    ("low", "低"),
    ("normal", "普通"),
];
const RULE_LABELS: [(&str, &str); 9] = [
    ("bannedPhrases", "禁用语"),
    ("allowedPhrases", "永不提示的说法"),
    ("targetChars", "每章目标字数"),
    ("voiceNote", "文风说明"),
    ("briefChars", "提要字数"),
    ("dailyGoal", "每日目标"),
    ("author", "署名"),
    ("voiceFrom", "沿用文风的书"),
    ("enabled", "启用"),
];

/// Each `usize` that comes first is an item's place in the change.
#[derive(Clone, PartialEq)]
pub(super) enum Part {
    /// A rearrangement stands or falls as one.
    Everything,
    Item(usize),
    Passage(usize, Hunk),
    Field(usize, String),
}

#[derive(Serialize, JsonSchema)]
pub struct HunkRow {
    pub n: usize,
    /// The chapter or the record that it is in.
    pub subject: String,
    pub before: String,
    pub after: String,
    /// It has been taken back, by itself or with the whole change.
    pub undone: bool,
}

pub struct ShownChange {
    pub change: ChangeRow,
    pub total: usize,
    pub hunks: Vec<HunkRow>,
}

pub fn show(book: &Book, id: &str, skipped: usize, most: usize) -> Result<ShownChange> {
    let log = &mut *book.log();
    let line = list::line_of(book, log, id)?;
    let change = typing::whole_change(log, line)?;
    let row = list::row(log, line, &list::undone(log))?;
    let undone_hunks = list::undone_hunks(log, change.at);
    let parts = parts_of(book, &change, log);
    let mut hunks = Vec::new();
    for (n, part) in (1..).zip(parts.iter()).skip(skipped).take(most) {
        let (subject, [before, after]) = describe(book, log, &change, part);
        hunks.push(HunkRow { n, subject, before, after, undone: row.undone || undone_hunks.contains(&n) });
    }
    Ok(ShownChange { change: row, total: parts.len(), hunks })
}

/// A change is compared once, however many pages of it are shown and hunks of it decided.
pub(super) fn parts_of(book: &Book, change: &Change, log: &mut Log) -> Arc<Vec<Part>> {
    let mut hasher = DefaultHasher::new();
    ("parts", change.at, &change.summary).hash(&mut hasher);
    change.items.iter().for_each(|edit| edit.hashes().hash(&mut hasher));
    let parts = book.remember(hasher.finish(), || compare(change, log));
    // A text that stands as one part may have lacked a version, which a synced library can get later.
    let is_uncompared = |part: &Part| match part {
        Part::Item(nth) if !matches!(&change.items[*nth], Edit::Chapter(edit) if edit.is_renaming()) => {
            change.items[*nth].hashes().is_some_and(|[before, after]| before != after)
        }
        _ => false,
    };
    if parts.iter().any(is_uncompared) { Arc::new(compare(change, log)) } else { parts }
}

fn compare(change: &Change, log: &mut Log) -> Vec<Part> {
    let renames = |edit: &Edit| matches!(edit, Edit::Chapter(edit) if edit.is_renaming());
    if change.purpose == Purpose::Arrangement || change.lineup.is_some() && change.items.iter().any(renames) {
        return vec![Part::Everything];
    }
    let mut parts = Vec::new();
    for (nth, edit) in change.items.iter().enumerate() {
        let in_passages = |texts: Option<[String; 2]>| {
            let passages = texts.map(|[before, after]| hunks::between(&before, &after)).unwrap_or_default();
            if passages.is_empty() {
                vec![Part::Item(nth)]
            } else {
                passages.into_iter().map(|hunk| Part::Passage(nth, hunk)).collect()
            }
        };
        match edit {
            Edit::Chapter(edit) if edit.is_renaming() => {
                parts.push(Part::Item(nth));
                parts.extend(
                    in_passages(versions_of(edit.hashes(), log))
                        .into_iter()
                        .filter(|part| *part != Part::Item(nth)),
                );
            }
            Edit::Chapter(edit) => parts.extend(in_passages(versions_of(edit.hashes(), log))),
            Edit::File(edit) if edit.follows => {}
            Edit::File(edit) if edit.name == OwnFile::Baseline.name() => parts.push(Part::Item(nth)),
            Edit::File(edit) => parts.extend(in_passages(versions_of(edit.hashes(), log))),
            Edit::Row(edit) if edit.is_of_one_row() && (edit.before.is_none() || edit.after.is_none()) => {
                parts.push(Part::Item(nth))
            }
            Edit::Row(edit) => {
                let shown = edit.changed_fields().into_iter().filter(|field| label_of(edit, field).is_some());
                parts.extend(shown.map(|field| Part::Field(nth, field.to_owned())));
            }
        }
    }
    parts
}

impl Edit {
    /// Its text's versions before and after, if it had one both times.
    pub(super) fn hashes(&self) -> Option<[Hash; 2]> {
        match self {
            Edit::Chapter(edit) => edit.hashes(),
            Edit::File(edit) => edit.hashes(),
            Edit::Row(_) => None,
        }
    }
}

impl ChapterEdit {
    /// Its state before, if it was in the book both before and after.
    pub(super) fn staying(&self) -> Option<&ChapterState> {
        self.before.as_ref().filter(|before| !before.is_gone() && !self.after.is_gone())
    }

    pub(super) fn is_renaming(&self) -> bool {
        self.staying().is_some_and(|before| before.file != self.after.file)
    }

    pub(super) fn hashes(&self) -> Option<[Hash; 2]> {
        Some([self.staying()?.hash, self.after.hash])
    }
}

impl FileEdit {
    pub(super) fn hashes(&self) -> Option<[Hash; 2]> {
        Some([self.before?.hash, self.after?.hash])
    }
}

impl RowEdit {
    /// Marks and settings are there even while none is set.
    pub(super) fn is_of_one_row(&self) -> bool {
        self.kind != MARKS && !self.key.is_empty()
    }

    pub(super) fn record_kind(&self) -> Option<RecordKind> {
        RecordKind::named(&self.kind)
    }
}

/// With `\n` for every line end.
pub(super) fn version(hash: Hash, log: &mut Log) -> Result<String> {
    Ok(text::decode(&log.versions.read(hash)?, Path::new("这个版本"))?.text.replace("\r\n", "\n"))
}

pub(super) fn versions_of(hashes: Option<[Hash; 2]>, log: &mut Log) -> Option<[String; 2]> {
    let [before, after] = hashes.filter(|[before, after]| before != after)?;
    Some([version(before, log).ok()?, version(after, log).ok()?])
}

fn among(labels: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    labels.iter().find(|(own, _)| *own == name).map(|(_, label)| *label)
}

/// `None` for a field that no reader is shown.
fn label_of(edit: &RowEdit, field: &str) -> Option<&'static str> {
    match edit.record_kind() {
        _ if edit.kind == MARKS => among(&MARK_LABELS, field),
        Some(kind) if kind.type_of(field) == FieldType::Bookkeeping => None,
        Some(kind) => Some(kind.field(field).map_or("其他", |defined| defined.label)),
        None => among(&RULE_LABELS, field),
    }
}

/// What a part is in, and how it read before and after.
pub(super) fn describe(book: &Book, log: &mut Log, change: &Change, part: &Part) -> (String, [String; 2]) {
    let (Part::Item(nth) | Part::Passage(nth, _) | Part::Field(nth, _)) = part else {
        return ("目录".to_owned(), rearrangement(book, change));
    };
    let edit = &change.items[*nth];
    let mut whole = |hash: Option<Hash>| {
        hash.map(|hash| version(hash, log).unwrap_or_else(|_| "（这个版本读不出来）".into()))
            .unwrap_or_default()
    };
    let subject = subject_of(book, edit);
    let texts = match (edit, part) {
        (Edit::Chapter(edit), Part::Item(_)) if edit.is_renaming() => {
            [edit.before.as_ref().unwrap_or(&edit.after), &edit.after]
                .map(|state| without_extension(&state.file).to_owned())
        }
        (Edit::Chapter(edit), Part::Item(_))
            if let Some(before) = edit.staying().filter(|before| before.hash == edit.after.hash) =>
        {
            [before, &edit.after]
                .map(|state| if state.is_model_written() { "模型写的" } else { "亲笔写的" }.to_owned())
        }
        (Edit::Chapter(edit), _) => [edit.before.as_ref(), Some(&edit.after)]
            .map(|state| whole(state.filter(|state| !state.is_gone()).map(|state| state.hash))),
        (Edit::File(edit), _) if edit.name == OwnFile::Baseline.name() => {
            [edit.before, edit.after].map(|state| scope::in_words(&whole(state.map(|state| state.hash))))
        }
        (Edit::File(edit), _) => {
            [edit.before, edit.after].map(|state: Option<FileState>| whole(state.map(|state| state.hash)))
        }
        (Edit::Row(edit), Part::Field(_, field)) => {
            let texts = [&edit.before, &edit.after].map(|row| in_words(&shown(book, edit, row), field));
            return (format!("{subject}的{}", label_of(edit, field).unwrap_or_default()), texts);
        }
        (Edit::Row(edit), _) => [&edit.before, &edit.after].map(|row| {
            let row = shown(book, edit, row);
            let line =
                |field: &String| Some(format!("{}：{}", label_of(edit, field)?, in_words(&row, field)));
            row.keys().filter_map(line).collect::<Vec<_>>().join("\n")
        }),
    };
    match (part, &texts) {
        (Part::Passage(_, hunk), [before, after]) => {
            let passage =
                |text: &str, span: std::ops::Range<usize>| text.get(span).unwrap_or_default().to_owned();
            (subject, [passage(before, hunk.before.clone()), passage(after, hunk.after.clone())])
        }
        _ => (subject, texts),
    }
}

/// The chapter, file or record that an edit is to.
pub(super) fn subject_of(book: &Book, edit: &Edit) -> String {
    let chapter =
        |id: &str| book.toc.entry(id).map(|(_, entry)| without_extension(&entry.state.file).to_owned());
    match edit {
        Edit::Chapter(edit) => {
            chapter(&edit.id).unwrap_or_else(|| without_extension(&edit.after.file).to_owned())
        }
        Edit::File(edit) => edit.name.clone(),
        Edit::Row(edit) if edit.kind == MARKS => chapter(&edit.key).unwrap_or_else(|| "这本书".to_owned()),
        Edit::Row(edit) => {
            let label = RowSource::named(&edit.kind).map_or("书名", RowSource::label);
            match edit.record_kind().filter(|_| edit.is_of_one_row()) {
                Some(kind) => {
                    let row =
                        shown(book, edit, if edit.after.is_some() { &edit.after } else { &edit.before });
                    format!("{label}「{}」", clip(&kind.gist_of(&row), GIST_CHARS))
                }
                None => label.to_owned(),
            }
        }
    }
}

fn shown(book: &Book, edit: &RowEdit, row: &Option<Object>) -> Object {
    let row = row.clone().unwrap_or_default();
    edit.record_kind().map_or_else(|| row.clone(), |kind| book.toc.show_row(kind, &row))
}

fn in_words(row: &Object, field: &str) -> String {
    match (field, Field::of(row, field)) {
        ("dismissed", ids) => format!("{} 处", ids.list().len()),
        (_, Field(serde_json::Value::Bool(on))) => if on { "是" } else { "否" }.to_owned(),
        ("state", state) if let Some(state) = State::coded(&state.text()) => state.label().to_owned(),
        ("status" | "priority", code) if let Some(label) = among(&CODE_LABELS, &code.text()) => {
            label.to_owned()
        }
        ("chapter", file) if ChapterFile::is_named_like_one(&file.text()) => {
            without_extension(&file.text()).to_owned()
        }
        ("speechStyle", Field(serde_json::Value::Object(parts))) => {
            Vec::from_iter(parts.into_iter().map(|(_, part)| Field(part).text())).join("；")
        }
        (_, words) => words.text(),
    }
}

/// The names that it changed, as they were and as they became.
fn rearrangement(book: &Book, change: &Change) -> [String; 2] {
    let [before, mut after] = renamings(change);
    // Going back to a moment may have changed anything else as well.
    let is_rewritten = |edit: &&Edit| match edit {
        Edit::Chapter(edit) => edit.staying().is_some_and(|before| before.body != edit.after.body),
        Edit::File(edit) => !edit.follows,
        Edit::Row(edit) => edit.kind != MARKS,
    };
    let rewritten = change.items.iter().filter(|_| change.purpose == Purpose::Undo).filter(is_rewritten);
    let subjects: Vec<String> = rewritten.map(|edit| subject_of(book, edit)).collect();
    if !subjects.is_empty() {
        after += &format!("\n内容也改回去的有：{}", first_named(&subjects, "项"));
    }
    [before, after]
}

fn first_named(names: &[String], unit: &str) -> String {
    let more = if names.len() > MOVES_NAMED { format!(" 等 {} {unit}", names.len()) } else { String::new() };
    names[..names.len().min(MOVES_NAMED)].join("、") + &more
}

fn renamings(change: &Change) -> [String; 2] {
    let edits = change.items.iter().filter_map(|edit| match edit {
        Edit::Chapter(edit) => Some([edit.before.as_ref(), Some(&edit.after)]),
        _ => None,
    });
    let names = |side: usize| {
        let present = edits.clone().filter_map(|states| states[side].filter(|state| !state.is_gone()));
        first_named(&Vec::from_iter(present.map(|state| without_extension(&state.file).to_owned())), "章")
    };
    match [names(0), names(1)] {
        [before, after] if before.is_empty() && after.is_empty() => [String::new(), change.summary.clone()],
        names => names,
    }
}
