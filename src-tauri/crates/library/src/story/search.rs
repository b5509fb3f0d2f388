//! Finds names and phrases across a book, a sentence at a time.

use std::cmp::Reverse;

use inkline_prose::document::Document;
use inkline_prose::text::{self, pairs};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::store::chapters;
use crate::story::cast;
use crate::{Book, Result, fail};

const QUERY_CHARS: usize = 100;
const SENTENCE_CHARS: usize = 80;
/// What follows a name in a sentence that states a fact about it.
const TELLING: [&str; 12] =
    ["是", "原是", "本是", "就是", "有", "没有", "叫", "姓", "从不", "从小", "今年", "死"];

#[derive(Serialize, JsonSchema, TS)]
pub struct Found {
    /// The words looked for, aliases included.
    pub terms: Vec<String>,
    pub total: usize,
    /// No sentence has the words themselves; these have most of them.
    pub approximate: bool,
    pub hits: Vec<SearchHit>,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct SearchHit {
    /// The file's name.
    pub chapter: String,
    pub number: Option<u32>,
    pub line: usize,
    pub sentence: String,
}

/// Sentences with more of the query's words come first, then statements of fact, then earlier ones.
pub fn search(book: &Book, query: &str, limit: usize) -> Result<Found> {
    if query.chars().count() > QUERY_CHARS || text::letters(query) == 0 {
        fail!(Invalid, "请输入要找的名字或短语，最多 {QUERY_CHARS} 字；几个词之间用空格隔开。");
    }
    let cast = book.library.tolerate("人物别名", cast::characters(book)).unwrap_or_default();
    let spellings = |word: &str| {
        let person = cast.iter().find(|character| character.names.iter().any(|name| name == word));
        let names = person.map_or_else(|| vec![word.to_owned()], |character| character.names.clone());
        names
            .iter()
            .map(|name| {
                Document::parse(&format!("。{name}")).text.trim_end()['。'.len_utf8()..].to_ascii_lowercase()
            })
            .collect()
    };
    let words: Vec<Vec<String>> = query.split_whitespace().map(spellings).collect();
    let exact = rank(book, &words, 1, limit)?;
    let pieces: Vec<Vec<String>> =
        words.iter().flat_map(|word| pairs(&word[0])).map(|pair| vec![pair]).collect();
    if exact.total > 0 || pieces.len() < 3 {
        return Ok(exact);
    }
    Ok(Found {
        terms: exact.terms,
        approximate: true,
        ..rank(book, &pieces, (pieces.len() / 3).max(2), limit)?
    })
}

fn rank(book: &Book, words: &[Vec<String>], least: usize, limit: usize) -> Result<Found> {
    let chapters = chapters::map(book, |chapter| matches(chapter, words, least, limit));
    let total = chapters.iter().map(|(_, (count, _))| count).sum();
    let mut ranked = Vec::new();
    for (chapter, (_, hits)) in chapters {
        for (nth, (score, line, sentence)) in hits.into_iter().enumerate() {
            // Each chapter has its say before any has a second.
            ranked.push((
                (Reverse(score), nth),
                SearchHit { chapter: chapter.file().to_owned(), number: chapter.number, line, sentence },
            ));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(Found {
        terms: words.concat(),
        total,
        approximate: false,
        hits: ranked.into_iter().take(limit).map(|(_, hit)| hit).collect(),
    })
}

/// How many sentences match, and the best of them as score, line and text.
fn matches(
    chapter: &Document,
    words: &[Vec<String>],
    least: usize,
    limit: usize,
) -> (usize, Vec<(usize, usize, String)>) {
    let folded = chapter.text.to_ascii_lowercase();
    let mut found = Vec::new();
    for (word, spellings) in words.iter().enumerate() {
        for (at, spelling) in spellings.iter().flat_map(|spelling| folded.match_indices(spelling)) {
            let tells = TELLING.iter().any(|verb| folded[at + spelling.len()..].starts_with(verb));
            found.push((chapter.sentence_span_at(at).start, word, Reverse(tells), at));
        }
    }
    found.sort_unstable();
    found.dedup_by_key(|(sentence, word, ..)| (*sentence, *word));
    let sentences = found.chunk_by(|a, b| a.0 == b.0).filter(|hits| hits.len() >= least);
    let mut scored: Vec<(usize, usize)> = sentences
        .map(|hits| (2 * hits.len() + usize::from(hits.iter().any(|hit| hit.2.0)), hits[0].3))
        .collect();
    scored.sort_by_key(|&(score, _)| Reverse(score));
    let describe = |&(score, at): &(usize, usize)| {
        let sentence = chapter.sentence_span_at(at);
        let is_long = chapter.slice(&sentence).chars().count() > SENTENCE_CHARS;
        let start = if is_long {
            at - text::last_chars(&chapter.text[sentence.start..at], 30).len()
        } else {
            sentence.start
        };
        (
            score,
            chapter.paragraph_at(at).line,
            text::first_chars(chapter.source_of(&(start..sentence.end)).trim(), SENTENCE_CHARS).to_owned(),
        )
    };
    (scored.len(), scored.iter().take(limit).map(describe).collect())
}
