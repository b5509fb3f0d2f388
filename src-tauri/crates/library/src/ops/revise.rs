//! Changing a chapter: only from the version the caller has read, and never without keeping that version.

use inkline_prose::audit::Finding;
use inkline_prose::document::Document;
use inkline_prose::drift::Drift;
use inkline_prose::text::{Span, clip, visible_chars};
use inkline_prose::unfinished::{breaks_off, stand_in};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::arrange::spelling::{Spelling, number_in_heading};
use super::continuity::Aftermath;
use super::versions;
use crate::disk::text::require_text;
use crate::store::chapters::{self, ChapterText, with_line_ends_of};
use crate::store::history::Authorship;
use crate::store::succession::{Occasion, Succession};
use crate::store::toc::Chapter;
use crate::style::measured;
use crate::sync::open;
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
    /// The editor's text at a pause in typing.
    Typed(&'a str),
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
    #[serde(flatten)]
    pub aftermath: Aftermath,
}

pub fn revise(
    book: &Book,
    reference: &str,
    base_hash: &str,
    change: Change,
    confirmed: bool,
) -> Result<Revised> {
    let id = chapters::find(book, reference)?.id();
    let (book, writer) = open::for_writing(book)?;
    let chapter = chapters::find(&book, id)?;
    let (file, actor) = (chapter.file(), book.library.actor);
    if actor == Actor::Model && chapter.entry.locked {
        fail!(Forbidden, "{file} 已被作者锁定，模型不能修改。需要改的话，请作者在墨线里解锁。");
    }
    let old = chapters::read(&book, file)?;
    require_unchanged(file, &old.hash(), base_hash)?;
    let edited = Authorship { by: Some(actor), model_written: chapter.entry.model_written };
    let (new, authorship, note) = match change {
        Change::Restore(id) => {
            let (version, authorship) = versions::read(&book, chapter, id)?;
            (numbered_as_now(&book, chapter, version)?, authorship, "恢复旧版本之前".to_owned())
        }
        Change::Edits(edits) => {
            let new = checked(&book, file, &old, &apply(&old.text, edits)?, confirmed)?;
            (new, edited, format!("修改 {} 处之前", edits.len()))
        }
        Change::Replace(content) | Change::Typed(content) => {
            let new = checked(&book, file, &old, &with_line_ends_of(&old.text, content), confirmed)?;
            match actor {
                Actor::Author => (new, edited, "在墨线里编辑之前".to_owned()),
                Actor::Model => {
                    (new, Authorship { model_written: true, ..edited }, "整章替换之前".to_owned())
                }
            }
        }
    };
    if new.bytes == old.bytes {
        return Ok(Revised { hash: new.hash(), revision: None });
    }
    let hash = new.hash();
    let occasion = match change {
        Change::Edits(_) | Change::Replace(_) => Occasion::Writing,
        Change::Typed(_) => Occasion::Typing,
        Change::Restore(_) => Occasion::Upkeep,
    };
    let revision =
        Succession { old, new, authorship, note: &note, occasion }.commit(&book, chapter, &writer)?;
    Ok(Revised { hash, revision })
}

/// The chapter may have been renumbered since `version` was written.
fn numbered_as_now(book: &Book, chapter: &Chapter, version: ChapterText) -> Result<ChapterText> {
    let heading = Document::heading_of(&version.text).unwrap_or_default();
    let renumbered = Spelling::of(book).heading(heading, number_in_heading(chapter.heading()), None);
    match renumbered == heading {
        true => Ok(version),
        false => chapters::decode(chapter.file(), version.with_heading(&renumbered)),
    }
}

fn checked(book: &Book, file: &str, old: &ChapterText, text: &str, confirmed: bool) -> Result<ChapterText> {
    limits::check_text("改后的这一章", text)?;
    require_text(text)?;
    if !confirmed {
        require_no_loss(book.library.actor, file, &old.text, text)?;
    }
    if text == old.text {
        return Ok(old.clone());
    }
    if old.encoding != "UTF-8" && !old.bytes.is_ascii() || old.lossy {
        book.library
            .warn(format!("{file} 已改存为 UTF-8；原来的文件（{}）一字节不差地留在历史里。", old.encoding));
    }
    if Document::heading_of(&old.text).is_some() && Document::heading_of(text).is_none() {
        book.library.warn(format!("{file} 原有的标题行不在新文字里；如果不是有意的，请补回去。"));
    }
    Ok(old.followed_by(text.to_owned()))
}

/// An author sees what they delete. A model may not know that it has.
fn require_no_loss(actor: Actor, file: &str, old: &str, new: &str) -> Result<()> {
    let (before, after) = (visible_chars(old), visible_chars(new));
    let hold = |why: String| {
        fail!(NeedsConfirmation => Remedy::Confirm,
            "这会让 {file} 从 {before} 字变成 {after} 字，{why}，所以没有保存，原文没有动。"
        )
    };
    if after * 100 < before * (100 - MOST_LOSS_PERCENT) {
        return hold(format!("少了 {}%", (before - after) * 100 / before));
    }
    if actor == Actor::Model {
        let (old, new) = (Document::parse(old), Document::parse(new));
        if let Some(note) = stand_in(&old, &new) {
            return hold(format!("其中「{}」像是用来代替原文的，那部分正文会丢掉", clip(note, 30)));
        }
        if after < before && breaks_off(&new).is_some() && breaks_off(&old).is_none() {
            return hold("而且停在半句话上，像是被截断了".to_owned());
        }
    }
    Ok(())
}

/// Compares the chapter as it is now with the revision it replaced.
pub fn effect_of(book: &Book, file: &str, revision: &str) -> Result<Effect> {
    let book = &open::again(book)?;
    let measured = measured::measure(book)?;
    let chapter = measured.find(file)?;
    let (old, new) =
        (versions::read(book, &book.chapters()[chapter], revision)?.0, chapters::read(book, file)?);
    let [before, after] = [&old, &new].map(|version| measured.check(&version.text, Some(chapter)));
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
        aftermath: measured.aftermath(chapter, &Document::parse(&new.text)),
    })
}

pub(crate) fn require_unchanged(file: &str, hash: &str, base_hash: &str) -> Result<()> {
    if hash != base_hash {
        fail!(Conflict => Remedy::ReadAgain,
            "{file} 在读取之后又被改过，本次没有改动它。"
        );
    }
    Ok(())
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
