//! Keeping what a chapter has made true, in one change. A row that cannot be kept is rejected alone.

mod threads;

use inkline_prose::story::sighting::Kind;
use inkline_prose::story::state::{self, State};
use inkline_prose::story::{aliases, subject};
use inkline_prose::text::document::Document;
use inkline_prose::text::{clip, letters};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::book::transaction::Transaction;
use crate::disk::hash::Hash;
use crate::log::change::Purpose;
use crate::records::kind::{RecordKind, fact_in_words};
use crate::records::sheet::Sheet;
use crate::story::cast::Entity;
use crate::story::dossier::Dossier;
use crate::story::facts::{self, Evidence, words};
use crate::story::shown_rows::ShownRows;
use crate::story::summaries::Recap;
use crate::story::{cast, planning, scan, table_edit};
use crate::{Book, BookHandle, Object, Result, fail};

const NAME_CHARS: usize = 20;
const FACT_CHARS: usize = 300;
/// A shorter quote stands anywhere, and outlasts the scene that it was taken from.
const LEAST_QUOTE_LETTERS: usize = 4;
const QUOTE_CHARS: usize = 500;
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
            self.settle_earlier_facts(&source, is_retold)?;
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

    /// Whoever records a chapter has read it as it is, so its stale facts go.
    fn keep_facts(&mut self, source: &Source, facts: Vec<Result<NewFact>>) -> Result<()> {
        if facts.is_empty() && !self.recorded.has_summary {
            return Ok(());
        }
        let ledger = self.dossier.ledger.clone();
        let stale: Vec<&String> =
            ledger.stale.iter().filter(|fact| fact.place.0 == source.at).map(|fact| &fact.id).collect();
        self.remove(RecordKind::Facts, &stale)?;
        for (n, fact) in (1..).zip(facts) {
            let gist = fact.as_ref().map_or(String::new(), |fact| fact_in_words(&fact.about, &fact.text));
            match fact.and_then(|fact| self.keep_fact(source, &fact)) {
                Ok(()) => self.recorded.recorded += 1,
                Err(error) => self.reject("facts", n, &gist, error.message),
            }
        }
        Ok(())
    }

    /// A new summary with facts tells the whole chapter again, and replaces what was recorded of an earlier text.
    /// Anything less adds to it, so that a rejected row can be sent again.
    fn settle_earlier_facts(&mut self, source: &Source, is_retold: bool) -> Result<()> {
        let mut replaced = Vec::new();
        for row in &self.transaction.rows(RecordKind::Facts)?.rows {
            let id = words(row, "id").to_owned();
            if facts::chapter_of(self.book, row) != Some(source.at) || self.written.contains(&id) {
                continue;
            }
            if is_retold && !facts::is_sealed(source.chapter, row) {
                replaced.push(id);
            } else {
                self.recorded.kept += 1;
            }
        }
        self.remove(RecordKind::Facts, &Vec::from_iter(&replaced)).map(drop)
    }

    fn keep_fact(&mut self, source: &Source, fact: &NewFact) -> Result<()> {
        if letters(&fact.about) == 0
            || fact.about.chars().count() > NAME_CHARS
            || fact.about.contains(['、', '，'])
        {
            fail!(Invalid, "about 要写一个人、一样东西或一个地方的名字；关于几个人的事请各记一条。");
        } else if fact.text.chars().count() > FACT_CHARS {
            fail!(Invalid, "text 最多 {FACT_CHARS} 字，一条只记一件事。");
        }
        let mut row = quoted(source.chapter, &source.evidence, &fact.quote)?;
        let given = fact.state.as_deref().and_then(State::coded);
        let bearer = self.bearer_of_given_name(fact);
        let is_a_new_alias = bearer.is_some();
        let (name, table, names) = match bearer.or_else(|| self.dossier.called(&fact.about)) {
            Some(entity) => (entity.name.clone(), entity.table, entity.all_names()),
            None => (fact.about.clone(), self.table_for(source, fact, given), vec![fact.about.clone()]),
        };
        let state = state_of(fact, given, table, &names)?;
        let owner =
            fact.owner.as_deref().map(|owner| self.dossier.called(owner).map_or(owner, |known| &known.name));
        row.extend(object(
            json!({ "about": name, "text": fact.text, "state": state.map(State::code), "owner": owner }),
        ));
        self.require_card(&name, table)?;
        if is_a_new_alias {
            scan::add_alias(&mut self.rows(table)?, &name, &fact.about)?;
            self.book.library.warn(format!("「{}」记在了「{name}」的卡上，并添作别名。", fact.about));
        }
        let parting = self.parting(source, &row);
        [row].into_iter().chain(parting).try_for_each(|row| self.put_fact(source, row))
    }

    /// A card of its own for 小满 would split what is known of 陈小满.
    fn bearer_of_given_name(&self, fact: &NewFact) -> Option<&Entity> {
        let may_be_a_person =
            matches!(fact.category, None | Some(Category::Character)) && fact.owner.is_none();
        if !may_be_a_person || self.dossier.called(&fact.about).is_some() {
            return None;
        }
        let people = self.dossier.in_table(RecordKind::Characters);
        let mut bearers = people.filter(|person| aliases::given_name(&person.name) == Some(&*fact.about));
        bearers.next().filter(|_| bearers.next().is_none())
    }

    fn table_for(&self, source: &Source, fact: &NewFact, state: Option<State>) -> RecordKind {
        if let Some((_, table)) = self.made.iter().find(|(name, _)| *name == fact.about) {
            return *table;
        }
        let kind = match (fact.category, state) {
            (Some(Category::Character), _) => Kind::Person,
            (Some(Category::Item), _) => Kind::Thing,
            (Some(Category::Location), _) => Kind::Location,
            (None, Some(state)) if state.is_of_a_person() => Kind::Person,
            (None, _) if fact.owner.is_some() => Kind::Thing,
            (None, _) => subject::kind_of(&fact.about, &source.document),
        };
        match kind {
            Kind::Person => RecordKind::Characters,
            Kind::Location => RecordKind::Locations,
            Kind::Thing | Kind::Term => RecordKind::Items,
        }
    }

    /// Someone who is only in a planning file gets a card too, since that is where facts are shown.
    fn require_card(&mut self, name: &str, table: RecordKind) -> Result<()> {
        if self.transaction.rows(table)?.rows.iter().any(|card| table.name_of(card) == name) {
            return Ok(());
        }
        table_edit::add(&mut self.rows(table)?, object(json!({ "name": name })))?;
        self.made.push((name.to_owned(), table));
        self.recorded.new_cards.push(format!("{name}（{}）", table.label()));
        Ok(())
    }

    /// What a person has plainly parted with is a fact about that thing too.
    fn parting(&self, source: &Source, row: &Object) -> Option<Object> {
        let person = self.dossier.called(words(row, "about"))?;
        let entities = &self.dossier.entities;
        let thing = cast::thing_parted_with(entities, person, words(row, "text"), source.chapter.number?)?;
        let mut parting = row.clone();
        let text = fact_in_words(&person.name, words(row, "text"));
        parting.extend(object(
            json!({ "about": entities[thing].name, "text": text, "state": State::Lost.code() }),
        ));
        Some(parting)
    }

    /// One that says the same in the same chapter is replaced.
    fn put_fact(&mut self, source: &Source, mut row: Object) -> Result<()> {
        let book = self.book;
        let rows = &mut self.transaction.rows(RecordKind::Facts)?.rows;
        let is_twin = |old: &Object| {
            ["text", "about"].iter().all(|field| words(old, field) == words(&row, field))
                && facts::chapter_of(book, old) == Some(source.at)
        };
        let twin = rows.iter().position(is_twin);
        let id = twin.map_or_else(table_edit::new_id, |at| words(&rows[at], "id").to_owned());
        self.written.push(id.clone());
        row.shift_insert(0, "id".into(), id.into());
        match twin {
            Some(at) => rows[at] = row,
            None => rows.push(row),
        }
        Ok(())
    }
}

/// The fields that tie a fact to its place in the text.
fn quoted(chapter: &Chapter, evidence: &Evidence, quote: &str) -> Result<Object> {
    if letters(quote) < LEAST_QUOTE_LETTERS || quote.chars().count() > QUOTE_CHARS {
        fail!(Invalid, "原文要有 {LEAST_QUOTE_LETTERS} 到 {QUOTE_CHARS} 字：照抄写明这件事的那一句。");
    }
    let Some((quote, line)) = evidence.locate(quote) else {
        let hint = match evidence.quotable().nearest(quote) {
            Some(nearest) => format!("最接近的是「{}」。", clip(nearest, 2 * GIST_CHARS)),
            None => "请照抄连续的一句，不要改写或省略。".to_owned(),
        };
        fail!(NotFound, "{}里找不到「{}」。{hint}", chapter.key(), clip(quote, GIST_CHARS));
    };
    let checked = Hash(facts::seal(chapter, quote)).to_string();
    Ok(object(json!({ "chapter": chapter.id(), "quote": quote, "line": line, "checked": checked })))
}

/// People leave scenes all the time, so only the field says that someone is away.
fn state_of(
    fact: &NewFact,
    given: Option<State>,
    table: RecordKind,
    names: &[String],
) -> Result<Option<State>> {
    let is_person = table == RecordKind::Characters;
    match given {
        Some(state) if state.is_of_a_person() && !is_person => {
            fail!(Invalid, "「{}」在{}里，state 只能是 held 或 lost。", fact.about, table.label())
        }
        _ if is_person && fact.owner.is_some() => {
            fail!(Invalid, "「{}」是人物。谁拿着什么，请把 about 写成那样东西，owner 写成人名。", fact.about)
        }
        // Of a person these tell of some thing of theirs, which the fact's words name.
        Some(State::Held | State::Lost) if is_person => Ok(None),
        Some(state) => Ok(Some(state)),
        None if fact.owner.is_some() => Ok(Some(State::Held)),
        None => Ok(state::read(&fact.text, names, is_person).filter(|state| *state != State::Away)),
    }
}

/// Rests a fact on another quote, which the author has picked.
pub fn requote(book: &BookHandle, id: &str, chapter: &str, quote: &str) -> Result<()> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let chapter = chapters::find(&book, chapter)?;
    let place = quoted(chapter, &Evidence::of(chapter, &transaction.text(chapter.id())?.text), quote)?;
    let rows = &mut transaction.rows(RecordKind::Facts)?.rows;
    let Some(row) = rows.iter_mut().find(|row| words(row, "id") == id) else {
        fail!(NotFound, "这条事实已经删掉了。");
    };
    row.extend(place);
    let summary = format!("为事实「{}」重选原文", clip(&RecordKind::Facts.gist_of(row), NAME_CHARS));
    transaction.commit(Purpose::Edit, summary).map(drop)
}
