//! Facts: each is about a card, rests on a quote from one chapter, and holds while that quote is there.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use inkline_prose::story::state::State;
use inkline_prose::text::markup::{self, Bounds};
use inkline_prose::text::quotes::Quotable;
use inkline_prose::text::{self, stable_hash};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::book::chapters;
use crate::book::references::Target;
use crate::book::stored::Stored;
use crate::book::toc::{Chapter, GONE, Toc};
use crate::book::transaction::Transaction;
use crate::disk::hash::Hash;
use crate::records::kind::{RecordKind, fact_in_words};
use crate::{Book, Object, Result};

const KIND: RecordKind = RecordKind::Facts;

pub struct Fact {
    pub id: String,
    pub about: String,
    pub text: String,
    pub quote: String,
    pub state: Option<State>,
    /// Who has the thing from then on.
    pub owner: String,
    /// Its chapter's place in the book, and the line that its quote had when it was recorded.
    pub place: (usize, usize),
    /// It holds after the chapter of this number.
    pub since: u32,
    /// Its chapter's key.
    pub chapter: Arc<str>,
}

/// A book's facts, each checked against today's text.
#[derive(Default)]
pub struct Ledger {
    /// Those that hold, by the name that they are about.
    pub by_subject: BTreeMap<String, Vec<Arc<Fact>>>,
    /// Those whose quote or chapter is gone.
    pub stale: Vec<Fact>,
}

/// A fact as a card shows it.
#[derive(Serialize, TS)]
pub struct ShownFact {
    pub id: String,
    pub text: String,
    pub quote: String,
    /// The file's name.
    pub chapter: String,
    pub number: Option<u32>,
    pub line: usize,
}

/// What the last call worked out.
#[derive(Default)]
struct Memo {
    ledger: Option<(Arc<Toc>, Arc<Stored>, Arc<Ledger>)>,
    /// Whether a quote is in a text, by their [`seal`].
    verdicts: HashMap<u64, bool>,
}

impl Fact {
    fn of(row: &Object, place: usize, since: u32, chapter: Arc<str>) -> Fact {
        let line = row.get("line").and_then(Value::as_u64).unwrap_or(0);
        Fact {
            id: words(row, "id").to_owned(),
            about: words(row, "about").to_owned(),
            text: words(row, "text").to_owned(),
            quote: words(row, "quote").to_owned(),
            state: State::coded(words(row, "state")),
            owner: words(row, "owner").to_owned(),
            place: (place, line as usize),
            since,
            chapter,
        }
    }

    pub fn in_words(&self) -> String {
        fact_in_words(&self.about, &self.text)
    }

    /// `第03章：右腿骨折`
    pub fn dated(&self) -> String {
        format!("{}：{}", self.chapter, self.text.trim_end_matches('。'))
    }
}

pub(crate) fn words<'r>(row: &'r Object, field: &str) -> &'r str {
    row.get(field).and_then(Value::as_str).unwrap_or_default()
}

/// A row keeps this, so that its chapter need not be read while neither that nor the quote has changed.
pub(crate) fn seal(chapter: &Chapter, quote: &str) -> u64 {
    chapter.entry.state.body.0 ^ stable_hash(quote)
}

/// Whether a stored row was recorded of the chapter as it is today.
pub(crate) fn is_sealed(chapter: &Chapter, row: &Object) -> bool {
    Hash::parse(words(row, "checked")) == Some(Hash(seal(chapter, words(row, "quote"))))
}

/// For each chapter its number, or that of the last one before it. What follows the story has none it could reach.
pub(crate) fn numbers_reached(book: &Book) -> Vec<u32> {
    let last_numbered = book.chapters().iter().rposition(|chapter| chapter.number.is_some());
    let mut reached = 0;
    let mut numbers = Vec::new();
    for (at, chapter) in book.chapters().iter().enumerate() {
        reached = chapter.number.unwrap_or(reached);
        numbers.push(if last_numbered.is_some_and(|last| at > last) { u32::MAX } else { reached });
    }
    numbers
}

/// A chapter's text, in which a quote is evidence. The author's notes in it are not.
pub struct Evidence(String);

impl Evidence {
    pub fn of(chapter: &Chapter, text: &str) -> Evidence {
        Evidence::within(&chapter.entry.marks.bounds, text)
    }

    fn within(bounds: &Bounds, text: &str) -> Evidence {
        let mut story = text.to_owned();
        for note in markup::all_notes(text, bounds).into_iter().rev() {
            let line_ends: String = text[note.clone()].chars().filter(|c| matches!(c, '\r' | '\n')).collect();
            story.replace_range(note, &line_ends);
        }
        Evidence(story)
    }

    pub fn quotable(&self) -> Quotable<'_> {
        Quotable::new(&self.0)
    }

    /// The quote as the text has it, and its line.
    pub fn locate(&self, quote: &str) -> Option<(&str, usize)> {
        let span = self.quotable().find(quote)?;
        let first_char = text::first_chars(&self.0[span.start..], 1);
        Some((&self.0[span.clone()], text::lines(&self.0[..span.start + first_char.len()]).count()))
    }
}

impl Ledger {
    pub fn of(book: &Book) -> Result<Arc<Ledger>> {
        let file = book.stored.rows_to_read(KIND.into(), book)?;
        let memo = book.remember(stable_hash("facts"), Mutex::<Memo>::default);
        let lock = || memo.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((toc, stored, ledger)) = &lock().ledger
            && Arc::ptr_eq(toc, &book.toc)
            && std::ptr::eq(stored.last_known_rows(KIND.into()), file)
        {
            return Ok(ledger.clone());
        }
        let known = lock().verdicts.clone();
        let verdicts = check_quotes(book, &file.rows, &known);
        let ledger = Arc::new(Ledger::sorted_out(book, &file.rows, &verdicts));
        *lock() = Memo { ledger: Some((book.toc.clone(), book.stored.clone(), ledger.clone())), verdicts };
        Ok(ledger)
    }

    /// A fact whose chapter cannot be read is not known to be stale.
    fn sorted_out(book: &Book, rows: &[Object], verdicts: &HashMap<u64, bool>) -> Ledger {
        let numbers = numbers_reached(book);
        let keys: Vec<Arc<str>> = book.chapters().iter().map(|chapter| chapter.key().into()).collect();
        let mut ledger = Ledger::default();
        for row in rows {
            let Some(at) = chapter_of(book, row) else {
                let key = book.toc.entry(words(row, "chapter")).map_or(GONE, |(key, _)| key);
                ledger.stale.push(Fact::of(row, usize::MAX, 0, key.into()));
                continue;
            };
            let fact = Fact::of(row, at, numbers[at], keys[at].clone());
            if verdicts.get(&seal(&book.chapters()[at], &fact.quote)) == Some(&false) {
                ledger.stale.push(fact);
            } else if let Some(facts) = ledger.by_subject.get_mut(&fact.about) {
                facts.push(Arc::new(fact));
            } else {
                ledger.by_subject.insert(fact.about.clone(), vec![Arc::new(fact)]);
            }
        }
        ledger
    }
}

/// The place in the book of a stored row's chapter.
pub(crate) fn chapter_of(book: &Book, row: &Object) -> Option<usize> {
    let reference = words(row, "chapter");
    book.toc.position_of_id(reference).or_else(|| match book.toc.heir_of(reference) {
        Target::Chapter(heir) => book.toc.position_of_id(heir.id()),
        _ => book.toc.position_of_file(reference),
    })
}

/// Reads only the chapters with a quote that neither its row's seal nor `known` answers for.
fn check_quotes(book: &Book, rows: &[Object], known: &HashMap<u64, bool>) -> HashMap<u64, bool> {
    let mut verdicts = HashMap::new();
    let mut unchecked: HashMap<usize, Vec<(u64, &str)>> = HashMap::new();
    for row in rows {
        let Some(at) = chapter_of(book, row) else { continue };
        if is_sealed(&book.chapters()[at], row) {
            continue;
        }
        let quote = words(row, "quote");
        let seal = seal(&book.chapters()[at], quote);
        match known.get(&seal) {
            Some(&is_there) => drop(verdicts.insert(seal, is_there)),
            None => unchecked.entry(at).or_default().push((seal, quote)),
        }
    }
    let check = |(at, quotes): (usize, Vec<(u64, &str)>)| {
        let chapter = &book.chapters()[at];
        let evidence = Evidence::of(chapter, &chapters::read_or_warn(book, chapter.file())?.text);
        let text = evidence.quotable();
        Some(Vec::from_iter(quotes.into_iter().map(|(seal, quote)| (seal, text.find(quote).is_some()))))
    };
    verdicts.extend(unchecked.into_par_iter().filter_map(check).flatten().collect::<Vec<_>>());
    verdicts
}

/// Each with the line that its quote is on today. `facts` are in story order, and so is the result.
pub fn shown(book: &Book, facts: &[Arc<Fact>]) -> Vec<ShownFact> {
    let of_chapter = |facts: &[Arc<Fact>]| {
        let chapter = &book.chapters()[facts[0].place.0];
        let evidence = Evidence::of(
            chapter,
            &chapters::read_or_warn(book, chapter.file()).map_or_else(String::new, |read| read.text),
        );
        let show = |fact: &Arc<Fact>| ShownFact {
            id: fact.id.clone(),
            text: fact.text.clone(),
            quote: fact.quote.clone(),
            chapter: chapter.file().to_owned(),
            number: chapter.number,
            line: evidence.locate(&fact.quote).map_or(fact.place.1, |(_, line)| line),
        };
        let mut shown: Vec<ShownFact> = facts.iter().map(show).collect();
        shown.sort_by_key(|fact| fact.line);
        shown
    };
    facts.par_chunk_by(|a, b| a.place.0 == b.place.0).flat_map_iter(of_chapter).collect()
}

/// A card that is renamed keeps its facts, and what it holds.
pub(super) fn follow_name(transaction: &mut Transaction, old: &str, new: &str) -> Result<()> {
    for row in &mut transaction.rows(KIND)?.rows {
        for field in ["about", "owner"] {
            if words(row, field) == old {
                row.insert(field.into(), new.into());
            }
        }
    }
    Ok(())
}

/// When a chapter is split, each fact goes with its quote. Both are ids.
pub(crate) fn hand_on(transaction: &mut Transaction, first: &str, second: &str) -> Result<()> {
    let kept = Evidence::within(&transaction.entry(first).marks.bounds, &transaction.text(first)?.text);
    let moved = Evidence::within(&transaction.entry(second).marks.bounds, &transaction.text(second)?.text);
    let toc = transaction.toc();
    for row in &mut transaction.rows(KIND)?.rows {
        let is_of_first =
            matches!(toc.heir_of(words(row, "chapter")), Target::Chapter(own) if own.id() == first);
        let quote = words(row, "quote");
        if is_of_first && kept.locate(quote).is_none() && moved.locate(quote).is_some() {
            row.insert("chapter".into(), second.into());
        }
    }
    Ok(())
}
