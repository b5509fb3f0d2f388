//! What the author says of a whole book: `inkline/books/<book>/book.json`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::handle::BookHandle;
use super::layout;
use super::stored::RowSource;
use super::transaction::Transaction;
use crate::disk::json::{self, Object};
use crate::log::change::Purpose;
use crate::{Book, Result, limits};

/// The field that names the book whose voice this one is judged by.
pub(crate) const VOICE_FROM: &str = "voiceFrom";

/// The book's own rules for writing.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct BookRules {
    pub banned_phrases: Vec<String>,
    pub allowed_phrases: Vec<String>,
    pub target_chars: Option<usize>,
    /// What the author says of their own voice, for every brief.
    pub voice_note: String,
    /// The phrases of the lessons that the author has dropped, or made rules of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(skip)]
    pub dropped_lessons: Vec<String>,
    /// The length to which the author has raised a compact brief.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub brief_chars: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub daily_goal: Option<usize>,
    /// The name that exports carry.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub author: Option<String>,
}

pub(crate) fn parse(book: &Book, fields: &Object) -> Result<BookRules> {
    json::parse(&json::to_bytes(fields), &book.path(layout::book_rules)?)
}

pub fn load(book: &Book) -> Result<BookRules> {
    parse(book, &book.stored.rows(RowSource::Settings)?.fields)
}

pub(crate) fn voice_from(book: &Book) -> Option<String> {
    Some(book.stored.last_known_rows(RowSource::Settings).fields.get(VOICE_FROM)?.as_str()?.to_owned())
}

pub(crate) fn set_voice_from(transaction: &mut Transaction, lender: Option<String>) -> Result<()> {
    let fields = &mut transaction.rows(RowSource::Settings)?.fields;
    match lender {
        Some(lender) => fields.insert(VOICE_FROM.into(), lender.into()),
        None => fields.shift_remove(VOICE_FROM),
    };
    Ok(())
}

pub fn change(book: &BookHandle, change: impl FnOnce(&mut BookRules)) -> Result<()> {
    let (book, mut transaction) = Transaction::begin(book)?;
    change_within(&book, &mut transaction, change)?;
    transaction.commit(Purpose::Edit, "修改写作规则").map(drop)
}

/// Sets those fields, and leaves the others as they are stored. Null empties one.
pub fn set(book: &BookHandle, given: Object) -> Result<()> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let mut fields = book.stored.rows(RowSource::Settings)?.fields.clone();
    fields.extend(given);
    let wanted = parse(&book, &fields)?;
    change_within(&book, &mut transaction, |rules| *rules = wanted)?;
    transaction.commit(Purpose::Edit, "修改写作规则").map(drop)
}

/// Only the fields that differ are written, so keys that we do not know stay.
pub(crate) fn change_within(
    book: &Book,
    transaction: &mut Transaction,
    change: impl FnOnce(&mut BookRules),
) -> Result<()> {
    let mut rules = load(book)?;
    let before = json!(rules);
    change(&mut rules);
    limits::check_voice_note(&rules.voice_note)?;
    let after = json!(rules);
    let fields = &mut transaction.rows(RowSource::Settings)?.fields;
    for field in [&before, &after].into_iter().filter_map(Value::as_object).flat_map(Object::keys) {
        match &after[field] {
            value if *value == before[field] => None,
            Value::Null => fields.shift_remove(field),
            value => fields.insert(field.clone(), value.clone()),
        };
    }
    Ok(())
}
