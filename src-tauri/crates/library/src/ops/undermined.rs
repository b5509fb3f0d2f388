//! What rests on the text that a revision took out: the chapter's records, and later chapters.

use inkline_prose::story::keywords;
use inkline_prose::story::rewrite::Rewrite;
use inkline_prose::text::clip;
use inkline_prose::text::fold;
use schemars::JsonSchema;
use serde::Serialize;

use crate::story::concordance::Concordance;
use crate::story::facts::{Evidence, Fact};
use crate::story::secrets::Secrets;
use crate::story::stale::{self, Stale, StaleKind};
use crate::story::summaries::Recap;
use crate::story::threads;
use crate::style::measured::MeasuredBook;

const LISTED: usize = 10;
const TEXT_CHARS: usize = 60;
/// Of the sentences that were taken out, so many are searched for their things.
const MOST_SENTENCES: usize = 100;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Undermined {
    /// The first of the chapter's records that no longer hold, and how many there are.
    pub stale: Vec<Stale>,
    pub stale_count: usize,
    /// The first of those that speak of what was taken out, and how many there are.
    pub later_chapters: Vec<LaterChapter>,
    pub later_chapter_count: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct LaterChapter {
    pub chapter: String,
    pub words: Vec<String>,
}

impl MeasuredBook {
    pub(super) fn undermined(&self, at: usize, old: &str, new: &str) -> Undermined {
        let chapter = &self.chapters()[at];
        let [old_document, new_document] = [old, new].map(|text| chapter.document(text));
        let taken_out = Rewrite::between(&old_document, &new_document).taken_out;
        let evidence = Evidence::of(chapter, old);
        let is_lost_now = |fact: &&Fact| fact.place.0 == at && evidence.locate(&fact.quote).is_some();
        let lost: Vec<&Fact> = self.dossier.ledger.stale.iter().filter(is_lost_now).collect();
        if taken_out.is_empty() && lost.is_empty() {
            return Undermined::default();
        }
        let recap = Recap::of(&self.book).unwrap_or_default();
        let mut stale = stale::all(&self.book, &self.dossier, &recap);
        stale.retain(|stale| stale.kind != StaleKind::Thread && stale.chapter == self.chapters()[at].key());
        let mut recorded_words = Vec::new();
        for (thread, words) in self.unplanted(at, &old_document.text, &new_document.text) {
            stale.push(thread);
            recorded_words.extend(words);
        }
        let mut later_chapters = Vec::new();
        if at + 1 < self.chapters().len() && !taken_out.is_empty() {
            recorded_words.extend(lost.iter().flat_map(|fact| self.things_in(&fact.in_words())));
            let mut removed_words = Vec::new();
            for sentence in taken_out.iter().take(MOST_SENTENCES) {
                removed_words.extend(self.things_in(sentence));
            }
            removed_words.retain(|word| !new_document.text.contains(word));
            later_chapters = self.chapters_after(at, recorded_words, removed_words);
        }
        let mut undermined = Undermined {
            stale_count: stale.len(),
            stale,
            later_chapter_count: later_chapters.len(),
            later_chapters,
        };
        undermined.stale.truncate(LISTED);
        undermined.stale.iter_mut().for_each(|stale| stale.text = clip(&stale.text, TEXT_CHARS));
        undermined.later_chapters.truncate(LISTED);
        undermined
    }

    /// The threads planted in the chapter whose words it no longer has, each with those words.
    fn unplanted(&self, at: usize, old: &str, new: &str) -> Vec<(Stale, Vec<String>)> {
        let chapter = &self.chapters()[at];
        let Some(number) = chapter.number else { return Vec::new() };
        let secrets = Secrets::at(&self.book, number);
        let mut planted = threads::owed_at(&self.book, number).unwrap_or_default();
        planted.retain(|thread| {
            thread.planted_in(&self.book) == Some(number) && !secrets.has(&thread.id.text())
        });
        let mut unplanted = Vec::new();
        for (thread, words) in planted.iter().zip(threads::words_of(&self.dossier, &planted)) {
            let is_in = |text: &str| words.iter().any(|word| text.contains(&fold::simplified(word)));
            if is_in(old) && !is_in(new) {
                let stale = Stale {
                    kind: StaleKind::Thread,
                    id: thread.id.text(),
                    chapter: chapter.key().to_owned(),
                    number: chapter.number,
                    text: thread.content.text(),
                    why: "埋下它的这一章不再提到它".to_owned(),
                };
                unplanted.push((stale, words));
            }
        }
        unplanted
    }

    /// The things and places with cards that the words name, and their rarest other things.
    fn things_in(&self, words: &str) -> Vec<String> {
        let mut things = keywords::of_thread(words, &self.dossier.personal_names());
        for entity in self.dossier.named_in(&fold::simplified(words)) {
            if !entity.is_person() {
                things.extend(entity.names.iter().map(|name| fold::simplified(name)));
            }
        }
        things
    }

    /// A word that no record has counts only if this chapter brought it in.
    fn chapters_after(&self, at: usize, recorded: Vec<String>, removed: Vec<String>) -> Vec<LaterChapter> {
        let concordance = Concordance::of(&self.book, recorded.iter().chain(&removed));
        let places = |word: &String| -> Vec<usize> {
            let chapters = concordance.chapters_with(std::slice::from_ref(word));
            chapters.iter().filter_map(|chapter| self.book.toc.position_of_id(chapter.id())).collect()
        };
        let is_brought_in = |word: &&String| {
            places(word).iter().all(|&place| place > at)
                && concordance.count(word) <= concordance.most_for_rare()
        };
        let mut words_by_chapter = std::collections::BTreeMap::<usize, Vec<String>>::new();
        for word in recorded.iter().chain(removed.iter().filter(is_brought_in)) {
            for place in places(word).into_iter().filter(|&place| place > at) {
                let words = words_by_chapter.entry(place).or_default();
                if !words.contains(word) && words.len() < LISTED {
                    words.push(word.clone());
                }
            }
        }
        let later = |(place, words)| LaterChapter { chapter: self.file(place).to_owned(), words };
        words_by_chapter.into_iter().map(later).collect()
    }
}
