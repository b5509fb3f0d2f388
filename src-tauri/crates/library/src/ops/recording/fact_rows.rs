//! The facts that a chapter makes true: checking each quote, and finding or making the card that it goes on.

use inkline_prose::story::sighting::Kind;
use inkline_prose::story::state::{self, State};
use inkline_prose::story::{aliases, subject};
use inkline_prose::text::{clip, letters};
use serde_json::json;

use super::{Category, GIST_CHARS, NewFact, Recorder, Source, object};
use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::book::transaction::Transaction;
use crate::disk::hash::Hash;
use crate::log::change::Purpose;
use crate::records::kind::{RecordKind, fact_in_words};
use crate::story::cast::Entity;
use crate::story::facts::{self, Evidence, words};
use crate::story::{cast, scan, table_edit};
use crate::{BookHandle, Object, Result, fail};

const NAME_CHARS: usize = 20;
const FACT_CHARS: usize = 300;
/// A shorter quote stands anywhere, and outlasts the scene that it was taken from.
const LEAST_QUOTE_LETTERS: usize = 4;
const QUOTE_CHARS: usize = 500;

impl Recorder<'_> {
    /// Whoever records a chapter has read it as it is, so its stale facts go.
    pub(super) fn keep_facts(&mut self, source: &Source, facts: Vec<Result<NewFact>>) -> Result<()> {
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
    pub(super) fn settle_earlier_facts(&mut self, source: &Source, is_retold: bool) -> Result<()> {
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
