//! Changing a chapter: only from the version the caller has read, and never without keeping that version.

use inkline_prose::audit::Finding;
use inkline_prose::document::Document;
use inkline_prose::drift::Drift;
use inkline_prose::text::{Span, clip, visible_chars};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::hash::content_hash;
use crate::disk::text::require_text;
use crate::store::chapters::{self, ChapterText};
use crate::store::history;
use crate::store::marks::{self, Mark};
use crate::style::measured;
use crate::{Actor, Book, Remedy, Result, fail, limits};

const MOST_LOSS_PERCENT: usize = 30;
const MOST_EDITS: usize = 500;

#[derive(Deserialize)]
pub struct Edit {
    pub find: String,
    pub replace: String,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// Each is matched against the chapter as it was read; all apply or none does.
    Edits(&'a [Edit]),
    Replace(&'a str),
    Restore(&'a str),
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Revised {
    pub hash: String,
    /// The id under which the earlier version is kept; absent if nothing changed.
    pub revision: Option<String>,
}

/// What a revision did to the chapter's standing.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub word_count_before: usize,
    pub word_count: usize,
    pub score_before: f64,
    pub drift: Drift,
    /// Titles of the findings that lost places, with how many.
    pub resolved_findings: Vec<String>,
    pub new_findings: Vec<Finding>,
    /// Bands that the revision left.
    pub newly_out: Vec<String>,
    /// Metrics outside a tolerance that the author set.
    pub out_of_tolerance: Vec<String>,
}

pub fn revise(book: &Book, file: &str, base_hash: &str, change: Change, confirmed: bool) -> Result<Revised> {
    let (writer, actor) = (book.writer()?, book.library.actor);
    let (mut marks, old) = (marks::load(book)?, chapters::read(book, file)?);
    if actor == Actor::Model && marks.locked.contains(file) {
        fail!(Forbidden, "{file} 已被作者锁定，模型不能修改。需要改的话，请作者在墨线里解锁。");
    }
    require_unchanged(file, &old.hash(), base_hash)?;
    let (bytes, note) = match change {
        Change::Restore(id) => (history::revision(book, file, id)?.1.bytes, format!("恢复 {id} 之前")),
        Change::Edits(edits) => (
            encode(book, file, &old, &apply(&old.text, edits)?, confirmed)?,
            format!("修改 {} 处之前", edits.len()),
        ),
        Change::Replace(content) => {
            let note = if actor == Actor::Author { "在墨线里编辑之前" } else { "整章替换之前" };
            (encode(book, file, &old, &with_line_ends_of(&old.text, content), confirmed)?, note.to_owned())
        }
    };
    let hash = content_hash(&bytes);
    if bytes == old.bytes {
        return Ok(Revised { hash, revision: None });
    }
    let mut index = history::index(book, file)?;
    let by = match index.head.replace((hash.clone(), actor)) {
        Some((written, by)) => (written == old.hash()).then_some(by),
        None => marks.model_written.contains(file).then_some(Actor::Model),
    };
    let revision = history::keep(book, &writer, index, &old, by, &note)?;
    // The author's editor takes no lock, and keeping the old version took a moment.
    require_unchanged(file, &content_hash(&chapters::read_bytes(book, file)?), base_hash)?;
    writer.replace(&chapters::path(book, file)?, &bytes)?;
    let written_by = match change {
        Change::Replace(_) if actor == Actor::Model => Some(true),
        Change::Restore(id) => {
            Some(history::revision(book, file, id)?.0.by == Some(Actor::Model)).filter(|by_model| !by_model)
        }
        _ => None,
    };
    if let Some(by_model) = written_by {
        marks.mark(Mark::ModelWritten, file, by_model);
        book.library.tolerate("执笔标记", marks::save(book, &writer, marks));
    }
    Ok(Revised { hash, revision: Some(revision) })
}

fn encode(book: &Book, file: &str, old: &ChapterText, text: &str, confirmed: bool) -> Result<Vec<u8>> {
    limits::check_text("改后的这一章", text)?;
    require_text(text)?;
    let (before, after) = (visible_chars(&old.text), visible_chars(text));
    if after * 100 < before * (100 - MOST_LOSS_PERCENT) && !confirmed {
        fail!(NeedsConfirmation => Remedy::Confirm,
            "这会让 {file} 从 {before} 字变成 {after} 字，少了 {}%，所以没有保存，原文没有动。",
            (before - after) * 100 / before
        );
    }
    if text == old.text {
        return Ok(old.bytes.clone());
    }
    if old.encoding != "UTF-8" && !old.bytes.is_ascii() || old.lossy {
        book.library
            .warn(format!("{file} 已改存为 UTF-8；原来的文件（{}）一字节不差地留在历史里。", old.encoding));
    }
    if Document::parse(&old.text).heading.is_some() && Document::parse(text).heading.is_none() {
        book.library.warn(format!("{file} 原有的标题行不在新文字里；如果不是有意的，请补回去。"));
    }
    let mark = if old.bytes.starts_with("\u{FEFF}".as_bytes()) { "\u{FEFF}" } else { "" };
    Ok([mark, text].concat().into_bytes())
}

/// Compares the chapter as it is now with the revision it replaced.
pub fn effect_of(book: &Book, file: &str, revision: &str) -> Result<Effect> {
    let measured = measured::measure(book)?;
    let chapter = measured.find(file)?;
    let [before, after] = [history::revision(book, file, revision)?.1, chapters::read(book, file)?]
        .map(|version| measured.check(&version.text, Some(chapter)));
    let places_in = |findings: &[Finding], key| {
        findings.iter().find(|other| other.key == key).map_or(0, |other| other.places.len().max(1))
    };
    let resolved = before.findings.iter().filter_map(|finding| {
        let (was, is) = (finding.places.len().max(1), places_in(&after.findings, finding.key));
        (is < was).then(|| format!("{}（{was} 处 → {is} 处）", finding.title))
    });
    let left_band = after
        .metric
        .verdicts
        .iter()
        .zip(&before.metric.verdicts)
        .filter(|(now, was)| now.status > was.status && now.is_out());
    let is_new = |finding: &&Finding| places_in(&before.findings, finding.key) < finding.places.len().max(1);
    Ok(Effect {
        word_count_before: before.word_count,
        word_count: after.word_count,
        score_before: before.drift.standing.score,
        out_of_tolerance: after.metric.broken_tolerances(),
        resolved_findings: resolved.collect(),
        new_findings: after.findings.iter().filter(is_new).take(6).cloned().collect(),
        newly_out: left_band
            .map(|(now, was)| format!("{} {} → {}（μ {}）", now.label, was.value, now.value, now.mu))
            .collect(),
        drift: after.drift,
    })
}

fn require_unchanged(file: &str, hash: &str, base_hash: &str) -> Result<()> {
    if hash != base_hash {
        fail!(Conflict => Remedy::ReadAgain,
            "{file} 在读取之后又被改过，本次没有改动它。"
        );
    }
    Ok(())
}

fn with_line_ends_of(model: &str, text: &str) -> String {
    let line_end = ["\r\n", "\r"].into_iter().find(|end| model.contains(end)).unwrap_or("\n");
    text.replace("\r\n", "\n").replace('\n', line_end)
}

fn apply(text: &str, edits: &[Edit]) -> Result<String> {
    if !(1..=MOST_EDITS).contains(&edits.len()) {
        fail!(Invalid, "edits 要有 1 到 {MOST_EDITS} 条。");
    }
    let mut placed: Vec<(Span, usize, &Edit)> = Vec::new();
    for (nth, edit) in (1..).zip(edits) {
        let find =
            if text.contains(&edit.find) { edit.find.clone() } else { with_line_ends_of(text, &edit.find) };
        let quoted = clip(&find, 30);
        match (text.find(&find).filter(|_| !find.is_empty()), text.rfind(&find)) {
            (Some(first), last) if last == Some(first) => placed.push((first..first + find.len(), nth, edit)),
            (Some(_), _) => fail!(
                Invalid,
                "第 {nth} 条的「{quoted}」在文中出现了不止一次，一条也没有改。请带上前后文，使它只对应一处。"
            ),
            (None, _) => fail!(NotFound => Remedy::QuoteExactly,
                "第 {nth} 条的「{quoted}」在文中找不到，一条也没有改。"
            ),
        }
    }
    placed.sort_by_key(|(span, ..)| span.start);
    let (mut revised, mut kept_from) = (String::new(), 0);
    for (span, nth, edit) in placed {
        if span.start < kept_from {
            fail!(Invalid, "第 {nth} 条和另一条改的是同一处，一条也没有改。请把它们并成一条。");
        }
        revised += &text[kept_from..span.start];
        revised += &with_line_ends_of(text, &edit.replace);
        kept_from = span.end;
    }
    Ok(revised + &text[kept_from..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Edit, apply};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn an_edit_applies_exactly_when_its_text_stands_once(text in "[雨停𠮷。]{0,12}", find in "[雨停𠮷。]{1,3}", replace in "[风雨]{0,2}") {
            let uses = text.char_indices().filter(|&(at, _)| text[at..].starts_with(&find)).count();
            let expected = (uses == 1).then(|| text.replacen(&find, &replace, 1));
            prop_assert_eq!(apply(&text, &[Edit { find, replace }]).ok(), expected);
        }
    }
}
