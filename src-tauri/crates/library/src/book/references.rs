//! How a record names chapters: stored by id, and shown by today's numbers.
//!
//! A stored reference is `{text, chapters}`: the words as they were typed, and an anchor for each chapter that
//! they name. A plain value has not been tied yet, as after an edit by hand, and is shown as it is.

use inkline_prose::text::chapter_name::{self, MAX_NUMBER, number_of_key};
use inkline_prose::text::numerals;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::chapter_file::ChapterFile;
use super::contents::Entry;
use super::mentions::{self, Mention};
use super::toc::{Chapter, GONE, Toc};
use crate::Object;
use crate::disk::fields::Field;
use crate::log::state::Leaving;
use crate::records::kind::{FieldType, RecordKind};

/// A chapter that was merged into one that was merged is followed so far.
const MOST_HOPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Anchor {
    Chapter(String),
    /// Beyond the last chapter: the ordinal that it will have when it is written.
    Planned {
        planned: u32,
    },
    /// A number that is skipped between two chapters.
    Skipped {
        after: Option<String>,
        distance: u32,
        before: String,
    },
    /// Words that only look like a chapter's number, such as 第0章.
    Nowhere,
}

/// What an anchor means today.
#[derive(Clone, Copy)]
pub enum Target<'t> {
    Chapter(&'t Chapter),
    Unwritten(u32),
    /// With its key.
    Gone(&'t str, &'t Entry),
    /// The book knows nothing of it, or has no room for it any more.
    Lost,
}

#[derive(Serialize, Deserialize)]
struct Tied {
    text: Value,
    chapters: Vec<Anchor>,
}

impl Target<'_> {
    pub fn number(self) -> Option<u32> {
        match self {
            Target::Chapter(chapter) => chapter.number,
            Target::Unwritten(number) => Some(number),
            Target::Gone(..) | Target::Lost => None,
        }
    }

    /// In running words a chapter goes by its number, even one that it shares.
    pub fn mentioned_as(self, was: &str) -> String {
        self.number().map_or_else(|| self.key(was), chapter_name::key)
    }

    /// `was` is the key or the words that it was known by.
    pub fn key(self, was: &str) -> String {
        match self {
            Target::Chapter(chapter) => chapter.key().to_owned(),
            Target::Unwritten(number) => chapter_name::key(number),
            Target::Gone(key, _) => key.to_owned(),
            Target::Lost if was.starts_with(GONE) => was.to_owned(),
            Target::Lost => match chapter_name::number_in_reference(was) {
                Some(number) => format!("{GONE}（原{number}）"),
                None => format!("{GONE}（原{was}）"),
            },
        }
    }
}

impl Toc {
    /// The ordinal of the latest chapter to be added at the end. Merging two does not bring a plan nearer.
    pub(crate) fn last_ordinal(&self) -> u32 {
        let counts = |entry: &&Entry| matches!(entry.state.how_it_left(), None | Some(Leaving::Merged));
        self.entries().filter(counts).filter_map(|entry| entry.state.ordinal).max().unwrap_or(0)
    }

    /// `None` for a key that names neither a chapter nor a number.
    pub(crate) fn anchor(&self, key: &str) -> Option<Anchor> {
        if let Some(at) = self.position(key) {
            return Some(Anchor::Chapter(self.chapters[at].id().to_owned()));
        } else if key.starts_with(GONE) {
            return self
                .gone
                .iter()
                .find(|(own, _)| own == key)
                .map(|(_, entry)| Anchor::Chapter(entry.id.clone()));
        }
        let number = number_of_key(key).filter(|number| (1..=MAX_NUMBER).contains(number))?;
        let Some(next) = self.chapters.iter().find(|chapter| chapter.number > Some(number)) else {
            return Some(Anchor::Planned { planned: self.last_ordinal() + number - self.highest_number() });
        };
        let previous = self.chapters.iter().rfind(|chapter| chapter.number.is_some_and(|own| own < number));
        Some(Anchor::Skipped {
            after: previous.map(|chapter| chapter.id().to_owned()),
            distance: number - previous.and_then(|chapter| chapter.number).unwrap_or(0),
            before: next.id().to_owned(),
        })
    }

    pub(crate) fn resolve(&self, anchor: &Anchor) -> Target<'_> {
        match anchor {
            Anchor::Chapter(id) => self.heir_of(id),
            Anchor::Nowhere => Target::Lost,
            Anchor::Planned { planned } => self.planned(*planned),
            Anchor::Skipped { after, distance, before } => {
                let start = after.as_ref().map_or(Some(0), |id| self.heir_of(id).number());
                let end = self.heir_of(before).number().unwrap_or(u32::MAX);
                let number =
                    start.map(|start| start.saturating_add(*distance)).filter(|&number| number < end);
                number.map_or(Target::Lost, |number| self.numbered(number))
            }
        }
    }

    /// The same for a plan. When the book's last chapter is taken away, what was planned for it is planned for the
    /// next to be written.
    pub(crate) fn resolve_plan(&self, anchor: &Anchor) -> Target<'_> {
        let target = self.resolve(anchor);
        let Target::Gone(_, entry) = target else { return target };
        let successor = entry.state.ordinal.map(|ordinal| self.planned(ordinal));
        successor.filter(|successor| successor.number().is_some()).unwrap_or(target)
    }

    /// Once the chapter that was awaited has been written, an anchor means that one, wherever it goes.
    pub(crate) fn settle(&self, anchor: &mut Anchor) {
        if !matches!(anchor, Anchor::Chapter(_))
            && let Target::Chapter(chapter) = self.resolve(anchor)
        {
            *anchor = Anchor::Chapter(chapter.id().to_owned());
        }
    }

    /// The chapter of that id, or the one that it went into.
    pub(crate) fn heir_of<'t: 'i, 'i>(&'t self, mut id: &'i str) -> Target<'t> {
        for _ in 0..MOST_HOPS {
            if let Some(chapter) = self.chapter(id) {
                return Target::Chapter(chapter);
            }
            let Some((key, entry)) = self.entry(id) else { break };
            match entry.state.left.as_deref().map(|left| (left.how, &left.heirs[..])) {
                Some((Leaving::Merged | Leaving::Duplicate, [heir])) => id = heir,
                _ => return Target::Gone(key, entry),
            }
        }
        Target::Lost
    }

    fn planned(&self, ordinal: u32) -> Target<'_> {
        let last = self.last_ordinal();
        if ordinal > last {
            return self.numbered(self.highest_number().saturating_add(ordinal - last));
        }
        let is_it = |entry: &&Entry| {
            entry.state.ordinal == Some(ordinal) && entry.state.how_it_left() != Some(Leaving::Duplicate)
        };
        let present = self.chapters.iter().map(|chapter| &*chapter.entry);
        if let Some(entry) = present.chain(self.gone.iter().rev().map(|(_, entry)| entry)).find(is_it) {
            return self.heir_of(&entry.id);
        }
        // It was skipped, and stands so far before the next that was written.
        let later = self.chapters.iter().filter(|chapter| chapter.entry.state.ordinal > Some(ordinal));
        let next = later.min_by_key(|chapter| chapter.entry.state.ordinal);
        let number = next.and_then(|next| next.number?.checked_sub(next.entry.state.ordinal? - ordinal));
        number.filter(|&number| number > 0).map_or(Target::Lost, |number| self.numbered(number))
    }

    fn numbered(&self, number: u32) -> Target<'_> {
        match self.position(&chapter_name::key(number)) {
            Some(at) => Target::Chapter(&self.chapters[at]),
            None => Target::Unwritten(number),
        }
    }

    /// The number of a chapter, or of the place where it stood.
    fn place_of(&self, anchor: &Anchor) -> Option<u32> {
        let mut target = self.resolve_plan(anchor);
        for _ in 0..MOST_HOPS {
            let Target::Gone(_, entry) = target else { break };
            target = match &entry.state.left.as_ref()?.before {
                Some(next) => self.heir_of(next),
                None => return Some(self.highest_number() + 1),
            };
        }
        target.number()
    }

    /// A row as it is stored, from one as it is shown or was typed. What is tied already stays.
    pub(crate) fn tie_row(&self, kind: RecordKind, row: &mut Object) {
        for (field, value) in row.iter_mut() {
            let holds = kind.type_of(field);
            if holds.names_chapters() && !value.is_object() {
                *value = self.tie(holds, value.take());
            }
        }
    }

    /// The row with every reference tied and, if `settles`, settled. `None` if it is so already.
    pub(crate) fn fastened(&self, kind: RecordKind, row: &Object, settles: bool) -> Option<Object> {
        let mut fastened: Option<Object> = None;
        for (field, value) in row.iter().filter(|(field, _)| kind.type_of(field).names_chapters()) {
            let new = match value.is_object() {
                true if settles => self.settled(value),
                true => None,
                false => Some(self.tie(kind.type_of(field), value.clone())),
            };
            if let Some(new) = new.filter(|new| new != value) {
                fastened.get_or_insert_with(|| row.clone()).insert(field.clone(), new);
            }
        }
        fastened
    }

    fn settled(&self, reference: &Value) -> Option<Value> {
        let mut tied = Tied::of(reference)?;
        tied.chapters.iter_mut().for_each(|anchor| self.settle(anchor));
        Some(json!(tied))
    }

    pub(crate) fn show_row(&self, kind: RecordKind, row: &Object) -> Object {
        let show = |(field, value): (&String, &Value)| {
            let holds = kind.type_of(field);
            (field.clone(), if holds.names_chapters() { self.show(holds, value) } else { value.clone() })
        };
        row.iter().map(show).collect()
    }

    fn tie(&self, holds: FieldType, value: Value) -> Value {
        if let Value::Array(items) = value {
            return items
                .into_iter()
                .map(|item| if item.is_object() { item } else { self.tie(holds, item) })
                .collect();
        }
        let text = Field(value.clone()).text();
        let chapters = match holds {
            FieldType::Files => {
                let chapter = self.position_of_file(&text).map(|at| self.chapters[at].id());
                return chapter.or(self.gone_id(&text)).map_or(value, Value::from);
            }
            FieldType::Dated => Some(self.anchors_in(&text)),
            FieldType::Chapter
                if self.position_of_file(&text).is_none()
                    && let several @ [_, _, ..] = &self.anchors_in(&with_unit(&text))[..] =>
            {
                Some(several.to_vec())
            }
            FieldType::Extent if let Some(members) = self.members(&text) => Some(members),
            _ => self.anchor_meant(&text).map(|anchor| vec![anchor]),
        };
        match chapters.filter(|chapters| !chapters.is_empty()) {
            Some(chapters) => json!(Tied { text: value, chapters }),
            None => value,
        }
    }

    fn anchors_in(&self, text: &str) -> Vec<Anchor> {
        let anchor = |mention: &Mention| self.anchor(&mention.key).unwrap_or(Anchor::Nowhere);
        mentions::all(text).iter().map(anchor).collect()
    }

    fn gone_id(&self, key: &str) -> Option<&str> {
        let gone = self.gone.iter().filter(|_| key.starts_with(GONE)).find(|(own, _)| own == key)?;
        Some(&gone.1.id)
    }

    fn anchor_meant(&self, written: &str) -> Option<Anchor> {
        match self.position_of_file(written) {
            Some(at) => Some(Anchor::Chapter(self.chapters[at].id().to_owned())),
            None => self.anchor(&self.key_meant(written)),
        }
    }

    /// Every chapter of a run or a volume, so that it shows when one has left it or come between.
    fn members(&self, written: &str) -> Option<Vec<Anchor>> {
        let (first, last) = self.stretch(written)?.into_inner();
        let within = self
            .chapters
            .iter()
            .filter(|chapter| chapter.number.is_some_and(|own| first < own && own < last));
        let mut members = vec![self.anchor(&chapter_name::key(first))?];
        members.extend(within.map(|chapter| Anchor::Chapter(chapter.id().to_owned())));
        members.push(self.anchor(&chapter_name::key(last))?);
        Some(members)
    }

    fn show(&self, holds: FieldType, value: &Value) -> Value {
        match value {
            Value::Array(items) => {
                let mut shown: Vec<Value> = items.iter().map(|item| self.show(holds, item)).collect();
                shown.dedup();
                shown.into()
            }
            Value::String(id) if holds == FieldType::Files => match self.heir_of(id) {
                Target::Chapter(chapter) => chapter.file().into(),
                Target::Gone(key, _) => key.into(),
                _ => value.clone(),
            },
            _ => match Tied::of(value) {
                Some(tied) => self.show_tied(holds, tied),
                None => value.clone(),
            },
        }
    }

    fn show_tied(&self, holds: FieldType, Tied { text: value, chapters }: Tied) -> Value {
        let text = Field(value.clone()).text();
        match (holds, &chapters[..]) {
            (FieldType::Dated, _) => self.redated(&text, &chapters).into(),
            (FieldType::Chapter, [_, _, ..]) => {
                let spelt = with_unit(&text);
                let shown = self.redated(&spelt, &chapters);
                if shown == spelt { value } else { shown.into() }
            }
            (FieldType::Due, [due, ..]) => self.place_of(due).map_or(value, Value::from),
            (FieldType::Extent, [_, _, ..]) => self.extent(&text, &chapters).0.into(),
            (FieldType::Extent, [only]) => self.resolve(only).key(&text).into(),
            (_, [only, ..]) => {
                let target = self.resolve(only);
                let key = target.key(&text);
                let shown = match target {
                    Target::Chapter(chapter) if ChapterFile::is_named_like_one(&text) => {
                        chapter.file().to_owned()
                    }
                    _ if self.key_meant(&text) == key => return value,
                    _ => renumbered(&text, &key).unwrap_or(key),
                };
                shown.parse::<u32>().ok().filter(|_| value.is_number()).map_or(shown.into(), Value::from)
            }
            (_, []) => value,
        }
    }

    fn redated(&self, text: &str, anchors: &[Anchor]) -> String {
        let mut renamed = Vec::new();
        for (mention, anchor) in mentions::all(text).into_iter().zip(anchors) {
            if *anchor != Anchor::Nowhere {
                let key = self.resolve(anchor).mentioned_as(&mention.key);
                renamed.push((mention, key));
            }
        }
        mentions::rekey(text, &renamed)
    }

    /// What a run or a volume is called today, and whether it still is one.
    fn extent(&self, text: &str, members: &[Anchor]) -> (String, bool) {
        let targets: Vec<Target> = members.iter().map(|member| self.resolve(member)).collect();
        let mut numbers: Vec<u32> = targets.iter().filter_map(|target| target.number()).collect();
        numbers.sort_unstable();
        let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else {
            return (format!("{GONE}（{}）", text.replace(['第', '章'], "")), false);
        };
        if chapter_name::run(text).is_none() {
            let Target::Chapter(middle) = self.numbered(numbers[numbers.len() / 2]) else {
                return (text.to_owned(), true);
            };
            let is_still_so = self
                .stretch(text)
                .is_some_and(|stretch| middle.number.is_some_and(|own| stretch.contains(&own)));
            let volume = middle.volume.as_ref().filter(|_| !is_still_so);
            return (volume.map_or(text, String::as_str).to_owned(), true);
        }
        // A chapter that was inserted is part of the run. One that was written elsewhere is not.
        let reaches_ahead = members.iter().any(|member| !matches!(member, Anchor::Chapter(_)));
        let intrudes = |chapter: &Chapter| {
            let is_between = chapter
                .number
                .is_some_and(|own| first < own && own < last && numbers.binary_search(&own).is_err());
            is_between && chapter.entry.state.ordinal.is_some() && !reaches_ahead
        };
        (chapter_name::run_key(first, last), first < last && !self.chapters.iter().any(intrudes))
    }

    /// Whether a stored run of chapters has been broken up.
    pub(crate) fn is_broken(&self, extent: &Value) -> bool {
        let several = Tied::of(extent).filter(|tied| tied.chapters.len() > 1);
        several.is_some_and(|tied| !self.extent(&Field(tied.text).text(), &tied.chapters).1)
    }

    /// The one chapter that a stored reference names.
    pub(crate) fn chapter_named(&self, reference: &Value) -> Option<&Chapter> {
        let [only] = &Tied::of(reference)?.chapters[..] else { return None };
        let Target::Chapter(chapter) = self.resolve(only) else { return None };
        Some(chapter)
    }
}

impl Tied {
    fn of(value: &Value) -> Option<Tied> {
        Tied::deserialize(Some(value).filter(|value| value.is_object())?).ok()
    }
}

/// In a field for a chapter, `3-4` is short for `3-4章`.
fn with_unit(written: &str) -> String {
    if written.contains('章') { written.to_owned() } else { format!("{written}章") }
}

/// `written` with the number of `key` for its own, in the same notation. `None` if either has no number.
fn renumbered(written: &str, key: &str) -> Option<String> {
    let numeral = chapter_name::numbering(written).filter(|_| !written.starts_with(GONE))?.numeral;
    let spelt = numerals::respell(&written[numeral.clone()], number_of_key(key)?);
    Some([&written[..numeral.start], &spelt, &written[numeral.end..]].concat())
}
