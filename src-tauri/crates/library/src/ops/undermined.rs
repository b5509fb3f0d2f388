//! What rests on the text that a revision took out: the chapter's records, and later chapters.

use inkline_prose::story::keywords;
use inkline_prose::story::rewrite::Rewrite;
use inkline_prose::text::fold;
use schemars::JsonSchema;
use serde::Serialize;

use crate::records::kind::RecordKind;
use crate::records::rows::{self, Thread};
use crate::story::concordance::Concordance;
use crate::story::facts::{Evidence, Fact};
use crate::story::secrets::Secrets;
use crate::story::stale::{self, Stale, StaleKind};
use crate::story::summaries::Recap;
use crate::story::{table, threads};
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
        let recap = Recap::of(&self.book).unwrap_or_default();
        let mut stale = stale::all(&self.book, &self.dossier, &recap);
        let is_undone = !taken_out.is_empty() || !lost.is_empty();
        stale.retain(|stale| match stale.kind {
            StaleKind::Thread => stale.number.is_some() && stale.number == chapter.number,
            _ => is_undone && stale.chapter == chapter.key(),
        });
        let secrets = Secrets::at(&self.book, chapter.number.unwrap_or(u32::MAX));
        let mut recorded_words = self.words_of_threads(&stale, &secrets);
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
        undermined.stale.iter_mut().for_each(|stale| stale.shorten(&secrets, TEXT_CHARS));
        undermined.later_chapters.truncate(LISTED);
        undermined
    }

    /// What the threads among them are known by, unless they are secret.
    fn words_of_threads(&self, stale: &[Stale], secrets: &Secrets) -> Vec<String> {
        let all = table::rows(&self.book, RecordKind::Threads).unwrap_or_default();
        let mut listed: Vec<Thread> = all.into_iter().map(rows::typed).collect();
        listed.retain(|thread| {
            stale.iter().any(|stale| stale.id == thread.id.text() && !secrets.has(&stale.id))
        });
        threads::words_of(&self.dossier, &listed).concat()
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
