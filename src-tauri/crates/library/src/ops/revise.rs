//! Changing a chapter: only from the version the caller has read, and never without keeping that version.

use inkline_prose::findings::Finding;
use inkline_prose::text::document::Document;
use inkline_prose::text::unfinished::{breaks_off, stand_in};
use inkline_prose::text::{clip, visible_chars};
use inkline_prose::voice::Drift;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::continuity::ContinuityDigest;
pub use super::edits::Edit;
use super::edits::apply;
use super::undermined::Undermined;
use super::{versions, wrapped};
use crate::book::chapter_file::without_extension;
use crate::book::chapter_text::{self, ChapterText, with_line_ends_of};
use crate::book::contents::Entry;
use crate::book::history::History;
use crate::book::spelling::{Spelling, number_in_heading};
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::disk::text::require_text;
use crate::log::authorship::Authorship;
use crate::log::change::{Purpose, Role};
use crate::style::measured;
use crate::{Actor, Book, BookHandle, Remedy, Result, fail, limits};

const MOST_LOSS_PERCENT: usize = 30;

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// Each is matched against the chapter as it was read; all apply or none does.
    Edits(&'a [Edit]),
    Replace(&'a str),
    /// The editor's text at a pause in typing.
    Typed(&'a str),
    Restore(&'a str),
}

#[derive(Serialize, TS)]
pub struct Revised {
    pub hash: String,
    /// The id under which the earlier version is kept; absent if nothing changed.
    pub revision: Option<String>,
    /// The chapter's.
    #[serde(skip)]
    pub id: String,
    /// As it is afterwards.
    #[serde(skip)]
    pub book: Book,
    #[serde(skip)]
    pub was_gone: bool,
    /// The text that was replaced.
    #[serde(skip)]
    old: Option<String>,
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
    pub aftermath: ContinuityDigest,
    #[serde(flatten)]
    pub undermined: Undermined,
}

/// A chapter that is gone can only be restored, and needs no `base_hash`.
pub fn revise(
    book: &BookHandle,
    reference: &str,
    base_hash: Option<&str>,
    change: Change,
    confirmed: bool,
) -> Result<Revised> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let entry = versions::entry_meant(&book, reference)?;
    let chapter = match (book.toc.chapter(&entry.id), change) {
        (Some(chapter), _) => chapter,
        (None, Change::Restore(id)) => {
            let (version, provenance) = History::of(&book, entry).read(id)?;
            return put_back(&book, transaction, entry, version, provenance.authorship);
        }
        // The draft has nowhere else to go.
        (None, Change::Typed(draft) | Change::Replace(draft)) if book.library.actor == Actor::Author => {
            limits::check_text("这一章", draft)?;
            return put_back(&book, transaction, entry, ChapterText::of(draft.to_owned()), None);
        }
        (None, _) => {
            fail!(NotFound => Remedy::ListHistory, "{} 已不在书里，不能修改；可以从它的历史里找回。", entry.state.file)
        }
    };
    let file = chapter.file();
    if book.library.actor == Actor::Model && entry.marks.locked && !book.library.consent.can_be_asked {
        fail!(Forbidden, "{file} 已被作者锁定，模型不能修改。需要改的话，请作者在墨线里解锁。");
    }
    let Some(base_hash) = base_hash else {
        fail!(Invalid => Remedy::ReadAgain, "修改 {file} 需要 baseHash：读这一章时得到的 hash。");
    };
    let old = transaction.text(chapter.id())?;
    require_unchanged(file, &old.hash(), base_hash)?;
    let name = chapter.name.stem();
    let mut provenance = Provenance::default();
    let (new, summary) = match change {
        Change::Restore(id) => {
            let version;
            (version, provenance) = versions::read(&book, chapter, id)?;
            (numbered_as_now(&book, chapter, version)?, format!("恢复「{name}」的旧版本"))
        }
        Change::Edits(edits) => (
            checked(&book, file, &old, &apply(&old.text, edits)?, confirmed)?,
            format!("修改「{name}」{} 处", edits.len()),
        ),
        Change::Replace(content) | Change::Typed(content) => {
            let deed = if book.library.actor == Actor::Author { "编辑" } else { "整章替换" };
            (
                checked(&book, file, &old, &with_line_ends_of(&old.text, content), confirmed)?,
                format!("{deed}「{name}」"),
            )
        }
    };
    let mut revised = Revised {
        hash: new.hash(),
        revision: None,
        id: entry.id.clone(),
        book: book.clone(),
        was_gone: false,
        old: None,
    };
    if new.bytes == old.bytes {
        return Ok(revised);
    }
    if matches!(change, Change::Typed(_))
        && History::of(&book, entry).is_in_a_sitting(Document::parse(&new.text).chars)
    {
        provenance.role = Role::Continued;
    }
    let is_new_version = provenance.role == Role::New;
    let old_hash = old.hash();
    revised.old = Some(old.text.clone());
    transaction.set_text(chapter.id(), old, new, provenance);
    revised.book = transaction.commit(Purpose::Edit, summary)?;
    if is_new_version {
        revised.revision =
            History::of(&revised.book, versions::entry_meant(&revised.book, &entry.id)?).id_with(&old_hash);
    }
    Ok(revised)
}

/// The file takes the chapter's old name, or one beside it.
fn put_back(
    book: &Book,
    mut transaction: Transaction,
    entry: &Entry,
    version: ChapterText,
    authorship: Option<Authorship>,
) -> Result<Revised> {
    let hash = version.hash();
    let file = versions::free_name(book, &entry.state.file);
    transaction.bring_back(&entry.id, &file, version, authorship);
    let book = transaction.commit(Purpose::Edit, format!("找回「{}」", without_extension(&file)))?;
    Ok(Revised { hash, revision: None, id: entry.id.clone(), book, was_gone: true, old: None })
}

/// The chapter may have been renumbered since `version` was written.
fn numbered_as_now(book: &Book, chapter: &Chapter, version: ChapterText) -> Result<ChapterText> {
    let heading = Document::heading_of(&version.text).unwrap_or_default();
    let renumbered = Spelling::of(book).heading(heading, number_in_heading(chapter.heading()), None);
    match renumbered == heading {
        true => Ok(version),
        false => chapter_text::decode(chapter.file(), version.with_heading(&renumbered)),
    }
}

fn checked(book: &Book, file: &str, old: &ChapterText, text: &str, confirmed: bool) -> Result<ChapterText> {
    limits::check_text("改后的这一章", text)?;
    require_text(text)?;
    if book.library.actor == Actor::Model {
        wrapped::require_bare(text)?;
    }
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

/// Compares the chapter as it is now with the text that was replaced.
pub fn effect_of(revised: &Revised) -> Result<Effect> {
    let measured = measured::measure(&revised.book)?;
    let chapter = measured.find(&revised.id)?;
    let new = chapter_text::read(&revised.book, measured.file(chapter))?;
    let [before, after] = [revised.old.as_ref().unwrap_or(&new.text), &new.text]
        .map(|text| measured.check(text, Some(chapter)));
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
        aftermath: measured.aftermath(chapter, &measured.chapters()[chapter].document(&new.text)),
        undermined: measured.undermined(chapter, revised.old.as_ref().unwrap_or(&new.text), &new.text),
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
