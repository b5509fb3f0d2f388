//! Sentences that have the words of a query, or an alias for one.

use std::cmp::Reverse;

use inkline_prose::story::finder::Finder;
use inkline_prose::text::document::Document;
use inkline_prose::text::fold;
use inkline_prose::text::{self, Span, is_blank};

use super::{Found, Haystack, Order, Query, SearchHit};
use crate::book::chapters;
use crate::book::toc::Chapter;

const SENTENCE_CHARS: usize = 80;
/// In a longer sentence, so many characters are shown before the first match.
const LEAD_CHARS: usize = 30;
const MOST_RECORDS: usize = 5;
/// What follows a name in a sentence that states a fact about it.
const TELLING: [&str; 12] =
    ["是", "原是", "本是", "就是", "有", "没有", "叫", "姓", "从不", "从小", "今年", "死"];

struct Words {
    finder: Finder,
    count: usize,
}

/// How many sentences of a text match, and the best of them, each with whether it states a fact.
#[derive(Default)]
struct Matches {
    total: usize,
    best: Vec<(bool, SearchHit)>,
}

/// The sentences that have every word. By relevance, those that state a fact come first, and among
/// equals each chapter has its say before any has a second.
pub fn search(haystack: &Haystack, query: &Query) -> Found {
    let spellings: Vec<Vec<String>> = query
        .text
        .split(is_blank)
        .filter(|word| text::letters(word) > 0)
        .map(|word| spellings(haystack, word))
        .collect();
    let words = Words { finder: Finder::new(spellings.iter().map(Vec::as_slice)), count: spellings.len() };
    let is_worth_parsing = |source: &str| {
        let source = fold::script(source).to_ascii_lowercase();
        let has = |spelling: &String| {
            let mut runs = spelling.split(|c| !text::is_letter(c));
            runs.all(|run| source.contains(run) || source.contains(&fold::simplified(run)))
        };
        spellings.iter().all(|of_word| of_word.iter().any(has))
    };
    let matches = |chapter: Option<&Chapter>, source: &str| match is_worth_parsing(source) {
        true => words.matches(&read(chapter, source), query),
        false => Matches::default(),
    };
    let mut found = Found { terms: spellings.concat(), ..Found::default() };
    let mut ranked = Vec::new();
    for (chapter, Matches { total, best }) in
        chapters::map_texts(haystack.book, &haystack.chapters, |chapter, text| matches(Some(chapter), text))
    {
        found.total += total;
        for (nth, (states_a_fact, hit)) in best.into_iter().enumerate() {
            let SearchHit { chapter, number, .. } = SearchHit::in_chapter(chapter);
            ranked.push(((Reverse(states_a_fact), nth), SearchHit { chapter, number, ..hit }));
        }
    }
    if found.total == 0 {
        return found;
    }
    if query.order == Order::Relevance {
        ranked.sort_by_key(|(rank, _)| *rank);
    }
    found.hits = ranked.into_iter().take(query.limit).map(|(_, hit)| hit).collect();
    let in_records = haystack.records.iter().filter_map(|record| {
        let (_, SearchHit { sentence, matched, .. }) = matches(None, &record.text).best.into_iter().next()?;
        Some(SearchHit { sentence, matched, ..record.hit() })
    });
    found.records = in_records.take(MOST_RECORDS).collect();
    found
}

/// The text of a chapter, or else of a record.
fn read<'t>(chapter: Option<&Chapter>, text: &'t str) -> Document<'t> {
    chapter.map_or_else(|| Document::whole(text), |chapter| chapter.document(text))
}

fn spellings(haystack: &Haystack, word: &str) -> Vec<String> {
    let is_it = |name: &String| fold::simplified(name) == fold::simplified(word);
    let entity = haystack.dossier.entities.iter().find(|entity| entity.names.iter().any(is_it));
    let names = entity.map_or_else(|| vec![word.to_owned()], |entity| entity.names.clone());
    names.iter().map(|name| name.to_ascii_lowercase()).collect()
}

impl Words {
    fn matches(&self, document: &Document, query: &Query) -> Matches {
        let mut uses = self.finder.uses(&document.text.to_ascii_lowercase());
        uses.sort_by_key(|(_, span)| span.start);
        let sentence_of = |span: &Span| document.sentence_span_at(span.start);
        let has_all =
            |uses: &&[(usize, Span)]| (0..self.count).all(|word| uses.iter().any(|(used, _)| *used == word));
        let tells = |(_, span): &(usize, Span)| {
            TELLING.iter().any(|verb| document.text[span.end..].starts_with(verb))
        };
        let by_sentence = uses.chunk_by(|a, b| sentence_of(&a.1) == sentence_of(&b.1)).filter(has_all);
        let mut sentences: Vec<_> = by_sentence.map(|uses| (uses.iter().any(tells), uses)).collect();
        if query.order == Order::Relevance {
            sentences.sort_by_key(|(states_a_fact, _)| Reverse(*states_a_fact));
        }
        let best = sentences
            .iter()
            .take(query.limit)
            .map(|(states_a_fact, uses)| (*states_a_fact, hit(document, uses)))
            .collect();
        Matches { total: sentences.len(), best }
    }
}

fn hit(document: &Document, uses: &[(usize, Span)]) -> SearchHit {
    let first = uses[0].1.start;
    let mut shown = document.sentence_span_at(first);
    if document.slice(&shown).chars().count() > SENTENCE_CHARS {
        shown.start = first - text::last_chars(&document.text[shown.start..first], LEAD_CHARS).len();
    }
    shown.end = shown.end.max(uses[0].1.end);
    SearchHit {
        line: document.paragraph_at(first).line,
        sentence: text::first_chars(document.source_of(&shown).trim(), SENTENCE_CHARS).to_owned(),
        matched: uses.iter().map(|(_, span)| document.source_of(span).to_owned()).collect(),
        ..SearchHit::default()
    }
}
