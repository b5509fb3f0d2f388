//! The lines that could be headings, and which of them only list or repeat one.

use std::collections::{HashMap, HashSet};

use super::heading::{self, Family, Form, Reading};
use super::junk::{self, Junk};
use super::sample::Sample;
use super::{Line, html};
use crate::text;

/// Less story than this between two numbered lines, and they may be items of a list.
pub const ITEM_BYTES: usize = 150;

#[derive(Clone)]
pub struct Link<'a> {
    /// Its index among the candidates.
    pub at: usize,
    pub reading: Reading<'a>,
}

/// No novel has this many lines that look like headings; a table of figures might.
const MOST_CANDIDATES: usize = 300_000;
const LONGEST_TITLE_BYTES: usize = 120;

/// A line that has the form of a heading.
pub struct Candidate<'a> {
    pub start: usize,
    pub text: &'a str,
    pub form: Form<'a>,
    /// Bytes of story between this and the next candidate.
    pub body: usize,
    /// Set for an entry in a table of contents and for a heading's second printing.
    pub junk: Option<Junk>,
}

impl<'a> Candidate<'a> {
    pub fn reading(&self) -> Option<&Reading<'a>> {
        match &self.form {
            Form::Numbered(readings) => readings.first(),
            _ => None,
        }
    }

    /// Without the page number that a table of contents puts after it.
    fn title(&self) -> String {
        let title = self.reading().map_or("", |reading| reading.title);
        letters(title.trim_end_matches(|c: char| c.is_ascii_digit()))
    }

    /// The same for two printings of one heading.
    fn identity(&self) -> (Option<(Family, u32)>, String) {
        match self.reading().filter(|reading| reading.family != Family::Fused) {
            Some(reading) => (Some((reading.family, reading.number)), String::new()),
            None => (None, letters(self.text)),
        }
    }
}

pub fn find<'a>(lines: &[Line<'a>], sample: Option<&Sample>) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut listed: HashMap<String, Reading> = HashMap::new();
    for (line, form) in lines.iter().zip(forms(lines, sample)) {
        // A table of contents gives a number to a heading that is only a title.
        let may_be_listed =
            !listed.is_empty() && line.text.len() <= LONGEST_TITLE_BYTES && !heading::is_prose(line.text);
        let is_plain = form.as_ref().is_none_or(|form| {
            form.readings().first().is_some_and(|reading| reading.family == Family::Fused)
        });
        let as_listed =
            (may_be_listed && is_plain).then(|| listed.remove(&letters(html::within(line.text)))).flatten();
        let form = as_listed
            .map(|reading| Form::Numbered(vec![Reading { title: heading::bare(line.text), ..reading }]))
            .or(form);
        if let Some(form) = form.filter(|_| candidates.len() < MOST_CANDIDATES) {
            candidates.push(Candidate { start: line.start, text: line.text, form, body: 0, junk: None });
            note_listed(&candidates, &mut listed);
        } else if let Some(last) = candidates.last_mut()
            && (last.body > 0 || junk::whole_line(line.text).is_none())
        {
            last.body += line.text.len();
        }
    }
    mark_reprints(&mut candidates);
    candidates
}

/// A label that only one line has numbers nothing.
fn forms<'a>(lines: &[Line<'a>], sample: Option<&Sample>) -> Vec<Option<Form<'a>>> {
    let form = |line: &Line<'a>| {
        sample.and_then(|sample| sample.form(line.text)).or_else(|| heading::form(line.text))
    };
    let mut forms: Vec<Option<Form>> = lines.iter().map(form).collect();
    let mut numbers: HashMap<Family, HashSet<u32>> = HashMap::new();
    for reading in forms.iter().flatten().flat_map(Form::readings) {
        numbers.entry(reading.family).or_default().insert(reading.number);
    }
    for form in &mut forms {
        if let Some(Form::Numbered(readings)) = form {
            readings.retain(|reading| !reading.family.is_loose() || numbers[&reading.family].len() > 1);
            if readings.is_empty() {
                *form = None;
            }
        }
    }
    forms
}

/// Keeps `listed` to the titles that the last candidates list and that no heading has had since.
fn note_listed<'a>(candidates: &[Candidate<'a>], listed: &mut HashMap<String, Reading<'a>>) {
    let [.., before, last] = candidates else { return };
    let Some(reading) = last.reading() else { return };
    let follows =
        |earlier: &&Reading| earlier.family == reading.family && earlier.number + 1 == reading.number;
    match before.reading().filter(follows).filter(|_| before.body == 0 && !reading.family.is_loose()) {
        Some(earlier) => listed.extend([(before.title(), earlier.clone()), (last.title(), reading.clone())]),
        None => drop(listed.remove(&last.title())),
    }
    listed.remove("");
}

fn letters(text: &str) -> String {
    text.chars().filter(|&c| text::is_letter(c)).collect()
}

fn mark_reprints(candidates: &mut [Candidate]) {
    let identities: Vec<_> = candidates.iter().map(Candidate::identity).collect();
    let last_use: HashMap<_, usize> = identities.iter().zip(0..).collect();
    let last_title: HashMap<String, usize> = candidates.iter().map(Candidate::title).zip(0..).collect();
    // Before any story, two listed headings are a table of contents; later it takes four.
    let story_begins = candidates.iter().position(|candidate| candidate.body >= 600).unwrap_or(usize::MAX);
    let mut start = 0;
    while start < candidates.len() {
        // Lines with no story between them, up to where the count starts again.
        let (mut highest, mut seen) = (0, HashSet::new());
        let mut climbs = |at: usize| match identities[at].0 {
            Some((_, number)) => std::mem::replace(&mut highest, number) < number || number == 0,
            None => seen.insert(&identities[at]),
        };
        let follows = |at: usize| at == start || candidates[at - 1].body == 0;
        let end =
            (start..candidates.len()).find(|&at| !follows(at) || !climbs(at)).unwrap_or(candidates.len());
        // A list in the story has numbers that recur too, and other titles.
        let is_certain = |at: usize| candidates[at].reading().is_some_and(|reading| reading.certain);
        let recurs = |&at: &usize| {
            last_use[&identities[at]] >= end && (is_certain(at) || last_title[&candidates[at].title()] >= end)
        };
        let family = |at: usize| candidates[at].reading().map(|reading| reading.family);
        let listed: Vec<usize> = (start..end).filter(recurs).collect();
        let is_list =
            listed.windows(2).filter(|pair| family(pair[0]).is_some() && family(pair[0]) == family(pair[1]));
        if is_list.count() >= if start <= story_begins { 1 } else { 3 } {
            // An entry is one of the list even if the book lacks its chapter.
            let families: HashSet<Family> = listed.iter().filter_map(|&at| family(at)).collect();
            let is_entry =
                |at: &usize| recurs(at) || family(*at).is_some_and(|family| families.contains(&family));
            for at in Vec::from_iter((start..end).filter(is_entry)) {
                candidates[at].junk = Some(Junk::Contents);
            }
        }
        start = end.max(start + 1);
    }
    for at in (1..candidates.len()).rev() {
        let (first, second) = (&candidates[at - 1], &candidates[at]);
        // A site may put its menu between the two printings.
        let [title, again] =
            [first, second].map(|printing| letters(printing.reading().map_or("", |reading| reading.title)));
        let is_certain = second.reading().is_some_and(|reading| reading.certain);
        let is_close = match first.body {
            0 => is_certain || title == again || title.is_empty() || again.is_empty(),
            body => body < 900 && is_certain && title == again && !title.is_empty(),
        };
        if is_close && first.junk.is_none() && identities[at] == identities[at - 1] {
            candidates[at].junk = Some(Junk::RepeatedHeading);
            candidates[at - 1].body += candidates[at].body;
        }
    }
}
