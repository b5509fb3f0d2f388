//! How often each rule speaks, on an author's own chapters and on a model's.

use std::collections::BTreeMap;

use inkline_prose::audit::{Context, Finding, Habits, audit, rules};
use inkline_prose::document::Document;
use inkline_prose::profile::Profile;
use inkline_prose::stats::spread;

use crate::corpus::{Book, Origin};
use crate::tally::Tally;

const ANY_RULE: &str = "any rule";

/// Also prints `shown` findings of each kind, evenly picked, for reading.
pub fn report(books: &[Book], shown: usize) {
    let mut table: BTreeMap<(&str, bool, u8), Tally> = BTreeMap::new();
    let mut examples: [Vec<Finding>; 2] = Default::default();
    for home in books.iter().filter(|book| book.origin == Origin::Human) {
        let baseline: Vec<Profile> =
            home.chapters[..10].iter().map(|text| Profile::of(&Document::parse(text))).collect();
        for guest in books.iter().filter(|book| book.origin == Origin::Model || book.name == home.name) {
            let is_model = guest.origin == Origin::Model;
            for at in (if is_model { 0 } else { 10 }..guest.chapters.len()).take(30) {
                let recent =
                    guest.chapters[..at].iter().rev().take(3).map(|text| ("前文", Document::parse(text)));
                let context = Context {
                    habits: Habits(baseline.iter().collect()),
                    recent: recent.collect(),
                    ..Context::default()
                };
                let findings = audit(&Document::parse(&guest.chapters[at]), &context);
                for (key, least) in keys().flat_map(|key| [(key, 1), (key, 3)]) {
                    let speaks = findings
                        .iter()
                        .any(|finding| finding.severity >= least && [ANY_RULE, finding.key].contains(&key));
                    table.entry((key, is_model, least)).or_default().add(&guest.name, speaks);
                }
                examples[usize::from(is_model)].extend(findings);
            }
        }
    }
    println!(
        "| Rule | Own chapters, any severity | Own, 3 or more | Model chapters, any | Model, 3 or more |\n|---|---|---|---|---|"
    );
    for key in keys() {
        let cells = [(false, 1), (false, 3), (true, 1), (true, 3)]
            .map(|(is_model, least)| table[&(key, is_model, least)].average());
        println!("| {key} | {} |", cells.join(" | "));
    }
    for (findings, origin) in examples.iter_mut().zip(["human", "model"]) {
        findings.sort_by_key(|finding| finding.key);
        for finding in spread(findings.len(), shown).into_iter().map(|at| &findings[at]) {
            println!(
                "{origin} {} {} {} 「{}」",
                finding.key,
                finding.severity,
                finding.detail,
                finding.quote.as_deref().unwrap_or_default()
            );
        }
    }
}

/// Two rules need the author's wishes, which a corpus does not have.
fn keys() -> impl Iterator<Item = &'static str> {
    [ANY_RULE]
        .into_iter()
        .chain(rules::ALL.iter().map(|rule| rule.key).filter(|key| !["banned_word", "length"].contains(key)))
}
