//! 基线范围: the chapters that the author has chosen.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::chapter_file::without_extension;
use super::own_file::OwnFile;
use super::rules;
use super::transaction::Transaction;
use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::{Book, Result, disk};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Custom,
    All,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    /// `None` until the author chooses.
    pub mode: Option<Mode>,
    /// File names. Switching to another mode keeps them.
    pub chapters: Vec<String>,
    /// While this is set, the verdict goes by that book's voice.
    pub from_book: Option<String>,
}

pub fn load(book: &Book) -> Result<Scope> {
    let shown = book.stored.file(OwnFile::Baseline)?.map(|file| file.shown(OwnFile::Baseline, &book.toc));
    let stored = parse(shown.as_deref());
    let mut seen = HashSet::new();
    let mut chapters = Field::of(&stored, "chapters").list();
    chapters.retain(|file| seen.insert(file.clone()));
    let mode = match Field::of(&stored, "mode").keyword().as_str() {
        "custom" => Some(Mode::Custom),
        "all" => Some(Mode::All),
        _ => None,
    };
    if mode.is_none() && !Field::of(&stored, "mode").text().is_empty() {
        let path = OwnFile::Baseline.path(book)?;
        book.library.warn(format!("{} 里的 mode 应为 all 或 custom，暂按全书计算。", path.display()));
    }
    Ok(Scope { mode, chapters, from_book: rules::voice_from(book) })
}

/// What a version of the baseline's file chooses.
pub(crate) fn in_words(text: &str) -> String {
    let stored = parse(Some(text));
    let files = Field::of(&stored, "chapters").list();
    match Field::of(&stored, "mode").keyword().as_str() {
        "custom" => Vec::from_iter(files.iter().map(|file| without_extension(file))).join("、"),
        "all" => "全书".to_owned(),
        _ => "没有选".to_owned(),
    }
}

fn parse(text: Option<&str>) -> Object {
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

/// All but `from_book`.
pub(crate) fn save(transaction: &mut Transaction, scope: &Scope) -> Result<()> {
    let old = transaction.file(OwnFile::Baseline)?;
    let mut stored = parse(old.as_ref().map(|old| &old.content.text[..]));
    let untouched = stored.clone();
    match scope.mode {
        Some(mode) => stored.insert("mode".into(), json!(mode)),
        None => stored.shift_remove("mode"),
    };
    stored.insert("chapters".into(), scope.chapters.clone().into());
    if stored == untouched {
        return Ok(());
    }
    stored.insert("updatedAt".into(), disk::now().into());
    transaction.write_file(OwnFile::Baseline, String::from_utf8_lossy(&json::to_bytes(&stored)).into())
}

impl Scope {
    /// The files that count as ticked, which is none unless the mode is `custom`.
    pub(crate) fn ticked(&self) -> HashSet<&str> {
        match self.mode {
            Some(Mode::Custom) => self.chapters.iter().map(String::as_str).collect(),
            _ => HashSet::new(),
        }
    }
}
