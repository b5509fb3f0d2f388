//! Keeping what a chapter has made true, in one change. A row that cannot be kept is rejected alone.

mod fact_rows;
mod threads;

use inkline_prose::text::clip;
use inkline_prose::text::document::Document;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::book::transaction::Transaction;
use crate::log::change::Purpose;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::story::dossier::Dossier;
use crate::story::facts::{Evidence, words};
use crate::story::shown_rows::ShownRows;
use crate::story::summaries::Recap;
use crate::story::{planning, table_edit};
use crate::{Book, BookHandle, Object, Result, fail};
pub use fact_rows::requote;

const GIST_CHARS: usize = 40;
const MOST_ROWS: usize = 200;

/// A row that could not be read comes as the reason why.
#[derive(Default)]
pub struct Request {
    pub chapter: Option<String>,
    pub summary: Option<String>,
    pub when: Option<String>,
    pub hook: Option<String>,
    pub facts: Vec<Result<NewFact>>,
    /// They are only those that a revision has changed, so a new summary replaces no others.
    pub has_only_changed_facts: bool,
    /// Rows of threads.
    pub planted: Vec<Result<Object>>,
    /// Threads, each by its id or its words.
    pub resolved: Vec<String>,
    /// Ids of facts and threads.
    pub dropped: Vec<String>,
}

#[derive(Default, Deserialize)]
pub struct NewFact {
    pub about: String,
    pub text: String,
    pub quote: String,
    pub category: Option<Category>,
    pub state: Option<String>,
    pub owner: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Character,
    Item,
    Location,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recorded {
    /// The file's name.
    pub chapter: Option<String>,
    /// How many facts were kept.
    pub recorded: usize,
    pub has_summary: bool,
    pub new_cards: Vec<String>,
    /// The ids of those threads.
    pub planted: Vec<String>,
    pub resolved: Vec<String>,
    /// Those that were asked for, and the chapter's facts that are stale or replaced.
    pub dropped: usize,
    /// The chapter's earlier facts that stay beside the new ones.
    pub kept: usize,
    pub rejected: Vec<Rejected>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rejected {
    /// The argument that it came in, and its place there from 1.
    pub list: &'static str,
    pub n: usize,
    pub text: String,
    pub reason: String,
}

struct Recorder<'r> {
    book: &'r Book,
    dossier: Dossier,
    transaction: Transaction,
    /// The cards that this change makes.
    made: Vec<(String, RecordKind)>,
    /// The ids of the facts that it writes.
    written: Vec<String>,
    recorded: Recorded,
}

/// The chapter that is being recorded.
struct Source<'s> {
    chapter: &'s Chapter,
    at: usize,
    evidence: Evidence,
    document: Document<'s>,
}

impl Request {
    fn tells_of_a_chapter(&self) -> bool {
        let texts = [&self.summary, &self.when, &self.hook];
        texts.iter().any(|text| text.is_some())
            || self.facts.len() + self.planted.len() + self.resolved.len() > 0
    }

    pub fn is_empty(&self) -> bool {
        !self.tells_of_a_chapter() && self.dropped.is_empty()
    }
}

/// Returns the book as it is afterwards. Sending the same again changes nothing.
pub fn record(book: &BookHandle, request: Request) -> Result<(Book, Recorded)> {
    let rows = request.facts.len() + request.planted.len() + request.resolved.len() + request.dropped.len();
    if rows > MOST_ROWS {
        fail!(
            TooLarge,
            "一次最多记 {MOST_ROWS} 条，这次有 {rows} 条，一条也没有记。请只记后文用得上的，或分几次记。"
        );
    }
    let (book, transaction) = Transaction::begin(book)?;
    let dossier = Dossier::of(&book);
    let mut recorder = Recorder {
        book: &book,
        dossier,
        transaction,
        made: Vec::new(),
        written: Vec::new(),
        recorded: Recorded::default(),
    };
    recorder.drop_rows(&request.dropped)?;
    let summary = match &request.chapter {
        _ if !request.tells_of_a_chapter() => format!("删去 {} 条事实或伏笔", recorder.recorded.dropped),
        Some(reference) => {
            let at = chapters::position(&book, reference)?;
            recorder.record_chapter(at, request)?;
            format!("为「{}」记下摘要、事实和伏笔", book.chapters()[at].name.stem())
        }
        None => fail!(Invalid, "缺少参数 chapter：这些记的是哪一章。本次没有做任何改动。"),
    };
    let Recorder { transaction, recorded, .. } = recorder;
    Ok((transaction.commit(Purpose::Edit, summary)?, recorded))
}

fn object(mut fields: Value) -> Object {
    crate::drop_nulls(&mut fields);
    fields.as_object().cloned().unwrap_or_default()
}

impl Recorder<'_> {
    fn reject(&mut self, list: &'static str, n: usize, text: &str, reason: String) {
        self.recorded.rejected.push(Rejected { list, n, text: clip(text, GIST_CHARS), reason });
    }

    fn rows(&mut self, kind: RecordKind) -> Result<ShownRows<'_>> {
        ShownRows::of(self.book, &mut self.transaction, kind)
    }

    fn drop_rows(&mut self, ids: &[String]) -> Result<()> {
        for (n, id) in (1..).zip(ids) {
            let dropped = self.remove(RecordKind::Facts, &[id])? + self.remove(RecordKind::Threads, &[id])?;
            if dropped == 0 {
                self.reject("drop", n, id, "没有这个编号的事实或伏笔。".to_owned());
            }
        }
        Ok(())
    }

    /// Returns how many there were.
    fn remove(&mut self, kind: RecordKind, ids: &[&String]) -> Result<usize> {
        let rows = &mut self.transaction.rows(kind)?.rows;
        let before = rows.len();
        rows.retain(|row| !ids.iter().any(|id| *id == words(row, "id")));
        self.recorded.dropped += before - rows.len();
        Ok(before - rows.len())
    }

    fn record_chapter(&mut self, at: usize, request: Request) -> Result<()> {
        let chapter = &self.book.chapters()[at];
        let text = self.transaction.text(chapter.id())?.text;
        let source =
            Source { chapter, at, evidence: Evidence::of(chapter, &text), document: chapter.document(&text) };
        self.recorded.chapter = Some(chapter.file().to_owned());
        let is_retold = self.keep_summary(chapter, request.summary, request.when)?;
        if let Some((hook, number)) = request.hook.zip(chapter.number) {
            planning::set_numbered_line_within(&mut self.transaction, Sheet::Hooks, number, &hook)?;
        }
        self.keep_facts(&source, request.facts)?;
        if self.recorded.recorded > 0 {
            self.settle_earlier_facts(&source, is_retold && !request.has_only_changed_facts)?;
        }
        for (n, wanted) in (1..).zip(request.resolved) {
            match threads::resolve(&mut self.rows(RecordKind::Threads)?, chapter, &wanted) {
                Ok(id) => self.recorded.resolved.push(id),
                Err(error) => self.reject("resolved", n, &wanted, error.message),
            }
        }
        for (n, thread) in (1..).zip(request.planted) {
            let content = thread.as_ref().map_or("", |thread| words(thread, "content")).to_owned();
            let mut rows = self.rows(RecordKind::Threads)?;
            match thread.and_then(|thread| threads::plant(&mut rows, chapter, thread)) {
                Ok(id) => self.recorded.planted.push(id),
                Err(error) => self.reject("planted", n, &content, error.message),
            }
        }
        Ok(())
    }

    /// Returns whether it is a new one.
    fn keep_summary(
        &mut self,
        chapter: &Chapter,
        summary: Option<String>,
        when: Option<String>,
    ) -> Result<bool> {
        if summary.is_none() {
            if let Some(when) = when {
                self.reject("when", 1, &when, "时间是随摘要记的，请连同 summary 一起给。".to_owned());
            }
            return Ok(false);
        }
        let fields = object(json!({ "chapter": chapter.key(), "summary": summary, "when": when }));
        let book = self.book;
        let mut rows = self.rows(RecordKind::Summaries)?;
        let old = rows.position(chapter.key()).map(|at| &rows.all()[at]);
        let is_the_same =
            old.is_some_and(|old| fields.iter().all(|(name, value)| old.get(name) == Some(value)));
        let is_stale = |row: &Object| RecordKind::Summaries.key_of(book, row) == chapter.key();
        let was_stale = old.is_some() && Recap::of(book)?.stale.iter().any(is_stale);
        if was_stale && let Some(at) = rows.position(chapter.key()) {
            // Its key events and its time are of the old text too.
            rows.remove(at);
        }
        if was_stale || !is_the_same {
            table_edit::put(&mut rows, fields)?;
        }
        self.recorded.has_summary = true;
        Ok(was_stale || !is_the_same)
    }
}
