//! The records that the text no longer supports. None is told as true; each is listed, to be mended.

use inkline_prose::text::clip;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::dossier::Dossier;
use super::facts::Fact;
use super::secrets::Secrets;
use super::summaries::Recap;
use super::{footing, status_card, table};
use crate::book::toc::GONE;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::{Book, Object};

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum StaleKind {
    Fact,
    Summary,
    Thread,
    Event,
    /// The author's own status card.
    Status,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct Stale {
    pub kind: StaleKind,
    /// The name of its row.
    pub id: String,
    /// The key of the chapter that it rests on, if it has one.
    pub chapter: String,
    /// The number of that chapter, if it is in the book.
    pub number: Option<u32>,
    pub text: String,
    pub why: String,
}

const CHAPTER_GONE: &str = "那一章已经删了";

impl Stale {
    pub fn line(&self) -> String {
        let Stale { id, chapter, text, why, .. } = self;
        match self.kind {
            StaleKind::Fact => format!("[{id}] {chapter}的事实「{text}」：{why}"),
            StaleKind::Thread => format!("[{id}] 伏笔「{text}」：{why}"),
            StaleKind::Summary => format!("{chapter}的摘要：{why}"),
            StaleKind::Event => format!("时间线「{id}」：{why}"),
            StaleKind::Status => format!("{text}：{why}"),
        }
    }

    /// As a model is shown it.
    pub fn shorten(&mut self, secrets: &Secrets, chars: usize) {
        let is_secret = secrets.has(&self.id) || secrets.are_in(&self.text);
        self.text = if is_secret { "保密".to_owned() } else { clip(&self.text, chars) };
    }

    fn of_fact(fact: &Fact, why: &str) -> Stale {
        let is_gone = fact.chapter.starts_with(GONE);
        Stale {
            kind: StaleKind::Fact,
            id: fact.id.clone(),
            chapter: fact.chapter.to_string(),
            number: (!is_gone).then_some(fact.since),
            text: fact.in_words(),
            why: if is_gone { CHAPTER_GONE } else { why }.to_owned(),
        }
    }

    fn of_row(book: &Book, table: RecordKind, row: &Object) -> Stale {
        let field = |name| Field::of(row, name).text();
        let is_gone = table::has_lost_its_chapter(row);
        let (kind, text, why) = match table {
            RecordKind::Summaries => (StaleKind::Summary, field("summary"), "正文后来改写过，或调整过顺序"),
            RecordKind::Timeline => (StaleKind::Event, field("event"), CHAPTER_GONE),
            _ => {
                let why = match (field("status") == "done", is_gone) {
                    (true, true) => "回收它的那一章已经删了",
                    (true, false) => "回收它的那一章改写后不再提到它",
                    (false, true) => "埋下它的那一章已经删了",
                    (false, false) => "埋下它的那一章改写后不再提到它",
                };
                (StaleKind::Thread, field("content"), why)
            }
        };
        let chapter = field(if is_gone { "chapter" } else { footing::resting_field(row) });
        let number =
            book.toc.stretch(&chapter).map(|run| *run.end()).or_else(|| book.toc.number_meant(&chapter));
        Stale { kind, id: table.name_of(row), chapter, number, text, why: why.to_owned() }
    }
}

/// Those whose chapter is gone first, and then the latest.
pub fn all(book: &Book, dossier: &Dossier, recap: &Recap) -> Vec<Stale> {
    let mut stale = Vec::new();
    for kind in [RecordKind::Threads, RecordKind::Timeline] {
        let rows = table::rows(book, kind).unwrap_or_default();
        stale
            .extend(rows.iter().filter(|row| table::is_stale(row)).map(|row| Stale::of_row(book, kind, row)));
    }
    if let Some(behind) = status_card::chapters_behind(book) {
        stale.push(Stale {
            kind: StaleKind::Status,
            id: String::new(),
            chapter: String::new(),
            number: None,
            text: format!("手写的{}", Sheet::Status.title()),
            why: format!("之后又写了 {behind} 章"),
        });
    }
    stale.extend(recap.stale.iter().map(|row| Stale::of_row(book, RecordKind::Summaries, row)));
    stale.extend(dossier.ledger.stale.iter().map(|fact| Stale::of_fact(fact, "它依据的那句原文已经不在了")));
    for (about, facts) in &dossier.ledger.by_subject {
        if dossier.called(about).is_none() {
            stale.extend(facts.iter().map(|fact| Stale::of_fact(fact, &format!("「{about}」的卡已经删了"))));
        }
    }
    stale.sort_by_key(|stale| std::cmp::Reverse(stale.number.unwrap_or(u32::MAX)));
    stale
}

pub fn of_book(book: &Book) -> Vec<Stale> {
    let recap = book.library.tolerate("摘要", Recap::of(book)).unwrap_or_default();
    all(book, &Dossier::of(book), &recap)
}
