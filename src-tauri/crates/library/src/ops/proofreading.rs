//! Proofreading chapters before they are published, and mending what is found.

use std::path::Path;

use inkline_prose::findings::proofread::{self, Habits, Sensitive, Slip, Standard};
use inkline_prose::findings::remarks::Remark;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::Syntax;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::revise::{self, Change};
use crate::book::chapter_text;
use crate::book::toc::Chapter;
use crate::book::{chapters, layout, rules};
use crate::story::dossier::Dossier;
use crate::story::remarks::Remarks;
use crate::style::selection;
use crate::{Book, Library, Result, disk, fail, limits};

/// The author's habits are read from so many chapters, spread over the book.
const HABIT_CHAPTERS: usize = 30;
const CAVEAT: &str = "墨线只查得出一小部分错别字，没有查到不等于没有。";

#[derive(Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Proofread {
    pub word_count: usize,
    /// `findings` may list only some of them.
    pub total: usize,
    pub findings: Vec<Located>,
    /// What was not checked, and why. The last says that most typos go unfound.
    pub notes: Vec<String>,
}

#[derive(Serialize, JsonSchema, TS)]
#[ts(rename = "LocatedSlip")]
pub struct Located {
    /// The chapter's file, and its number. A text has neither.
    pub chapter: Option<String>,
    pub number: Option<u32>,
    #[serde(flatten)]
    pub slip: Slip,
}

/// No references mean the whole book.
pub fn of_chapters(book: &Book, references: &[String]) -> Result<Proofread> {
    let mut chosen = selection::chapters_or_all(book, references)?;
    chosen.retain(|chapter| !references.is_empty() || chapter.is_story());
    let first_left = chosen.get(limits::PROOFREAD_CHAPTERS).copied();
    chosen.truncate(limits::PROOFREAD_CHAPTERS);
    let standard = standard(book)?;
    let remarks = Remarks::of(book);
    let findings =
        chosen.par_iter().flat_map_iter(|chapter| open_in(book, chapter, &standard, &remarks)).collect();
    let word_count = chosen.iter().map(|chapter| chapter.word_count()).sum();
    let mut proofread = Proofread::of(findings, word_count, &standard);
    if let Some(left) = first_left {
        let (most, name) = (limits::PROOFREAD_CHAPTERS, left.name());
        proofread
            .notes
            .insert(0, format!("一次最多校对 {most} 章。从「{name}」起还没有查，请换个范围接着查。"));
    }
    Ok(proofread)
}

/// What the author has not dismissed.
fn open_in(book: &Book, chapter: &Chapter, standard: &Standard, remarks: &Remarks) -> Vec<Located> {
    let Some(read) = chapters::read_or_warn(book, chapter.file()) else { return Vec::new() };
    let namesake = book.toc.namesake(chapter);
    let mut slips = Vec::from_iter(namesake.map(|other| Slip::repeated_title(chapter.title(), other.name())));
    slips.extend(slips_in(chapter, &read.text, standard, &remarks.on(book, chapter)));
    slips.retain(|slip| !slip.is_among(&chapter.entry.marks.dismissed));
    let locate = |slip| Located { chapter: Some(chapter.file().to_owned()), number: chapter.number, slip };
    slips.into_iter().map(locate).collect()
}

fn slips_in(chapter: &Chapter, text: &str, standard: &Standard, remarks: &[Remark]) -> Vec<Slip> {
    let slips = proofread::slips(text, chapter.read_as(), &chapter.name.title, standard);
    if remarks.is_empty() { slips } else { proofread::with_remarks(slips, &chapter.document(text), remarks) }
}

pub fn of_text(book: &Book, text: &str) -> Result<Proofread> {
    limits::check_text("text ", text)?;
    let standard = standard(book)?;
    let locate = |slip| Located { chapter: None, number: None, slip };
    let findings = proofread::slips(text, Syntax::Markdown, "", &standard).into_iter().map(locate).collect();
    Ok(Proofread::of(findings, Document::parse(text).chars, &standard))
}

impl Proofread {
    fn of(findings: Vec<Located>, word_count: usize, standard: &Standard) -> Proofread {
        let mut notes = standard.habits.in_words();
        notes.push(CAVEAT.to_owned());
        Proofread { word_count, total: findings.len(), findings, notes }
    }
}

/// Applies the fixes of those findings, as one revision.
pub fn mend(book: &Book, reference: &str, ids: &[String]) -> Result<()> {
    let chapter = chapters::find(book, reference)?;
    let old = chapter_text::read(book, chapter.file())?;
    let mut slips = slips_in(chapter, &old.text, &standard(book)?, &Remarks::of(book).on(book, chapter));
    slips.retain(|slip| slip.fix.is_some() && ids.contains(&slip.id));
    if slips.is_empty() {
        fail!(Conflict, "{} 里已经没有这一处了，可能刚刚改过。", chapter.file());
    }
    let text = proofread::mended(&old.text, &slips);
    revise::revise(book, chapter.id(), Some(&old.hash()), Change::Replace(&text), true).map(drop)
}

/// Takes the place of the list that the library had. `None` empties it. Returns how many words it has.
pub fn import_sensitive_words(library: &Library, file: Option<&Path>) -> Result<usize> {
    let text = file.map(list_in).transpose()?.unwrap_or_default();
    let count = Sensitive::parse(&text).count();
    if let Some(file) = file.filter(|_| count == 0) {
        fail!(Invalid, "{} 里没有词。请每行写一个词，想指定改法就写成「原词=改法」。", file.display());
    }
    let writer = library.writer(layout::ALL_BOOKS)?;
    writer.replace(&library.path(layout::sensitive_words())?, text.as_bytes()).map(|()| count)
}

fn list_in(file: &Path) -> Result<String> {
    let text = disk::text::read(file, limits::WORD_LIST_BYTES)?.text;
    let is_table = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    Ok(if is_table { Sensitive::list_in_csv(&text) } else { text })
}

pub fn sensitive_words(library: &Library) -> Result<Sensitive> {
    let path = library.path(layout::sensitive_words())?;
    match path.exists() {
        true => Ok(Sensitive::parse(&disk::text::read(&path, 3 * limits::WORD_LIST_BYTES)?.text)),
        false => Ok(Sensitive::parse("")),
    }
}

fn standard(book: &Book) -> Result<Standard> {
    let mut own_words = rules::load(book)?.allowed_phrases;
    own_words.extend(Dossier::of(book).entities.into_iter().flat_map(|entity| entity.names));
    Ok(Standard::new(habits(book), &own_words, sensitive_words(&book.library)?))
}

fn habits(book: &Book) -> Habits {
    let own: Vec<&Chapter> = book.chapters().iter().filter(|chapter| !chapter.is_model_written()).collect();
    let stride = own.len().div_ceil(HABIT_CHAPTERS).max(1);
    let sample: Vec<&Chapter> = own.into_iter().step_by(stride).collect();
    chapters::map_texts(book, &sample, |_, text| Habits::of(text)).into_iter().map(|(_, habits)| habits).sum()
}
