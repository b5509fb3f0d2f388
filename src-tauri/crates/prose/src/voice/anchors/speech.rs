//! The speeches of a text, each with the words that say whose it is.

use super::{Candidate, Pool};
use crate::story::{GRAMMAR, SPEAKING};
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::{Span, letters};

const LEAST_LETTERS: usize = 2;
pub(super) const MOST_LETTERS: usize = 50;
const PRONOUNS: [char; 4] = ['他', '她', '我', '你'];
const SENTENCE_ENDS: [char; 3] = ['。', '！', '？'];
/// Whoever does this beside a speech is hearing it.
const LISTENING: [&str; 12] =
    ["听", "闻言", "愣", "怔", "一惊", "沉默", "没说", "没有说", "没出", "没吭", "没答", "不语"];
const VOICES: [&str; 4] = ["的声音", "的嗓", "的语", "的口气"];

/// One speech whose speaker the text names.
pub struct Speech {
    /// The folded clause that opens with the speaker.
    pub(super) tag: String,
    /// The text says that they spoke, and not only what they did meanwhile.
    pub(super) is_said: bool,
    pub(super) words: String,
}

impl Speech {
    pub fn is_in(&self, passage: &str) -> bool {
        passage.contains(&self.words)
    }

    /// 周伯的儿子说 is not 周伯, nor is 李明说 李. Nobody calls out their own name.
    pub(super) fn is_by(&self, name: &str) -> bool {
        let Some(rest) = self.tag.strip_prefix(name) else { return false };
        let is_their_voice = VOICES.iter().any(|voice| rest.starts_with(voice));
        let is_another = rest.starts_with(['的', '们', '家'])
            || name.chars().count() == 1 && !rest.is_empty() && !is_a_predicate(rest);
        (is_their_voice || !is_another) && (self.is_said || !self.words.contains(name))
    }
}

impl Pool<'_> {
    pub fn speeches(&self) -> Vec<Speech> {
        let mut speeches = Vec::new();
        for Candidate { source, paragraph } in self.candidates() {
            let document = &source.document;
            let first = document.dialogue.partition_point(|speech| speech.end <= paragraph.span.start);
            for speech in
                document.dialogue[first..].iter().take_while(|speech| speech.start < paragraph.span.end)
            {
                let is_whole = document.slice(speech).ends_with('”') && !paragraph.stray_close_quote;
                if !is_whole || !(LEAST_LETTERS..=MOST_LETTERS).contains(&letters(document.slice(speech))) {
                    continue;
                }
                let said = tag_of(document, speech, &paragraph.span);
                if let Some(tag) = said.or_else(|| action_beside(document, speech, &paragraph.span)) {
                    let words = document.source_of(speech).to_owned();
                    speeches.push(Speech { tag: tag.trim().to_owned(), is_said: said.is_some(), words });
                }
            }
        }
        speeches
    }
}

/// The clause that says who speaks: the one that leads into the speech, or else the one that follows it.
fn tag_of<'d>(document: &'d Document, speech: &Span, paragraph: &Span) -> Option<&'d str> {
    let before = &document.text[paragraph.start..speech.start];
    let lead = before.rsplit(['。', '！', '？', '”', '；']).next().unwrap_or_default();
    if let Some(lead) = lead.strip_suffix(['：', '，']) {
        let mut clauses = lead.rsplit('，');
        let last = clauses.next()?;
        // 周伯笑了笑，说： has its subject further back, and only a clause with none may be passed over.
        return if has_no_subject(document, last) {
            clauses.find(|clause| !has_no_subject(document, clause))
        } else {
            Some(last)
        };
    }
    let after = &document.text[speech.end..paragraph.end];
    let sentence = after.split(['。', '！', '？', '“']).next().unwrap_or_default();
    let tag = sentence.split('，').next().unwrap_or_default();
    Some(tag).filter(|tag| lead.is_empty() && !sentence.ends_with('：') && SPEAKING.is_in(tag))
}

/// A paragraph that opens with a speech and an action, in either order, gives both to one person.
fn action_beside<'d>(document: &'d Document, speech: &Span, paragraph: &Span) -> Option<&'d str> {
    let before = document.text[paragraph.start..speech.start].trim();
    let after = document.text[speech.end..paragraph.end].trim();
    let sentence = if before.is_empty() {
        after.split(['。', '！', '？', '“']).next().filter(|sentence| !sentence.ends_with('：'))?
    } else {
        let only = before.strip_suffix(SENTENCE_ENDS)?;
        Some(only).filter(|only| after.is_empty() && !only.contains(SENTENCE_ENDS) && !only.contains('“'))?
    };
    let is_an_utterance =
        document.slice(speech).trim_end_matches('”').ends_with(['。', '！', '？', '，', '…', '—']);
    let is_heard = LISTENING.iter().any(|word| sentence.contains(word));
    sentence.split('，').next().filter(|_| is_an_utterance && !is_heard)
}

/// It opens as the words after a subject do.
pub(super) fn is_a_predicate(words: &str) -> bool {
    let document = Document::whole(words);
    has_no_subject(&document, &document.text)
}

fn has_no_subject(document: &Document, clause: &str) -> bool {
    let span = crate::text::span_of(&document.text, clause);
    let opens_with =
        |list| document.hits_within(list, &span).first().is_some_and(|hit| hit.span.start == span.start);
    let opens_with_a_verb = SPEAKING.start_of(clause).is_some()
        || [List::Action, List::Marker, List::Perception].into_iter().any(opens_with);
    let opens_with_grammar = GRAMMAR.start_of(clause).is_some()
        && !clause.starts_with(PRONOUNS)
        && !clause.starts_with(['这', '那']);
    opens_with_a_verb || opens_with_grammar
}
