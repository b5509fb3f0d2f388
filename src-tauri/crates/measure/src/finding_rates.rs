//! How often each rule speaks, on an author's own chapters and on a model's.

use inkline_prose::findings::{Context, Finding, Habits, SERIOUS, audit, rules};
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::spread;

use crate::corpus::{BASELINE_CHAPTERS, Book, Origin};
use crate::tally::{Column, Row, Tally, print_table};

const ANY_RULE: &str = "any rule";
/// A text that stops in mid-sentence is at fault whoever wrote it, and several e-texts do.
const ANY_BUT_CUT_OFF: &str = "any but cut_off";
const CHAPTERS_A_BOOK: usize = 30;
const RECENT_CHAPTERS: usize = 3;

#[derive(Default)]
struct Side {
    any: Column,
    serious: Column,
    examples: Vec<Finding>,
}

/// Also prints `shown` serious findings of each side, evenly picked, for reading.
pub fn report(books: &[Book], shown: usize) {
    let mut own = Side::default();
    let mut model = Side::default();
    for home in books.iter().filter(|book| book.origin == Origin::Human && book.has_text()) {
        own.add(home, home, BASELINE_CHAPTERS);
        for guest in books.iter().filter(|book| book.origin == Origin::Model) {
            model.add(home, guest, 0);
        }
    }
    own.show("human", shown);
    model.show("model", shown);
    let rows: Vec<Row> = keys().map(|key| -> Row { (key, key, Tally::average_over_books) }).collect();
    let columns = [
        ("Own chapters, any severity", own.any),
        ("Own, 3 or more", own.serious),
        ("Model chapters, any", model.any),
        ("Model, 3 or more", model.serious),
    ];
    print_table("Rule", &columns, &rows);
}

impl Side {
    fn add(&mut self, home: &Book, guest: &Book, first: usize) {
        let audited_profiles = home.baseline_studies();
        let habits = Habits::of(audited_profiles.iter().collect());
        for at in (first..guest.chapters.len()).take(CHAPTERS_A_BOOK) {
            let context = Context { habits: habits.clone(), recent: recent(guest, at), ..Context::default() };
            let findings = audit(&Document::parse(&guest.chapters[at].text), &context);
            for key in keys() {
                let of_rule = findings.iter().filter(|finding| match key {
                    ANY_RULE => true,
                    ANY_BUT_CUT_OFF => finding.key != "cut_off",
                    _ => finding.key == key,
                });
                let gravest = of_rule.map(|finding| finding.severity).max();
                self.any.add(key, &guest.name, gravest.is_some());
                self.serious.add(key, &guest.name, gravest >= Some(SERIOUS));
            }
            self.examples.extend(findings.into_iter().filter(|finding| finding.severity >= SERIOUS));
        }
    }

    fn show(&mut self, side: &str, count: usize) {
        self.examples.sort_by_key(|finding| finding.key);
        for at in spread(self.examples.len(), count) {
            let Finding { key, severity, detail, quote, .. } = &self.examples[at];
            println!("{side} {key} {severity} {detail} 「{}」", quote.as_deref().unwrap_or_default());
        }
    }
}

pub fn recent(book: &Book, at: usize) -> Vec<(&str, Document<'_>)> {
    let earlier = book.chapters[..at].iter().rev().take(RECENT_CHAPTERS);
    earlier.map(|chapter| ("前文", Document::parse(&chapter.text))).collect()
}

/// A corpus has neither the story's records nor the author's settings.
fn keys() -> impl Iterator<Item = &'static str> {
    let keys = rules::ALL.iter().filter(|rule| !rule.needs_records()).map(|rule| rule.key);
    let keys = keys.filter(|key| !["banned_word", "length"].contains(key));
    [ANY_RULE, ANY_BUT_CUT_OFF].into_iter().chain(keys)
}
