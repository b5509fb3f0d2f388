//! Who is named where in a chapter, and whether what is said of them there is happening.

use super::{Facts, Subject};
use crate::story::SPEAKING;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{Span, first_chars, is_letter, last_chars};

/// A subject's verb comes within so many characters of it.
const VERB_WITHIN_CHARS: usize = 12;
/// A memory is taken to last so many characters after the word that opens it.
const MEMORY_CHARS: usize = 80;
/// Nothing further off bears on a place, so a text without stops or line breaks is no slower than another.
const REACH_BYTES: usize = 600;

word_lists! {
    DOINGS => "story/doings",
    GOVERNING => "story/governing",
    LEADS => "story/leads",
    RECALLING => "story/recalling",
    UNREAL => "story/unreal",
}

pub struct Scene<'s> {
    pub document: &'s Document<'s>,
    pub facts: &'s Facts<'s>,
    /// Every registered name in the text, in order. People's owners come first, then things'.
    named: Vec<(usize, Span)>,
}

impl<'s> Scene<'s> {
    pub fn of(document: &'s Document<'s>, facts: &'s Facts<'s>) -> Scene<'s> {
        Scene { document, facts, named: facts.roster.finder.whole_uses(&document.text) }
    }

    pub fn people(&self) -> impl Iterator<Item = (&'s Subject, &Span)> {
        self.named.iter().filter_map(|(owner, span)| Some((self.facts.people.get(*owner)?, span)))
    }

    pub fn things(&self) -> impl Iterator<Item = (&'s Subject, &Span)> {
        let thing = |owner: usize| self.facts.things.get(owner.checked_sub(self.facts.people.len())?);
        self.named.iter().filter_map(move |(owner, span)| Some((thing(*owner)?, span)))
    }

    /// The people named in `within`, in order.
    pub fn people_within(&self, within: &Span) -> Vec<(&'s Subject, &Span)> {
        let first = self.named.partition_point(|(_, span)| span.start < within.start);
        let named = self.named[first..].iter().take_while(|(_, span)| span.start < within.end);
        named.filter_map(|(owner, span)| Some((self.facts.people.get(*owner)?, span))).collect()
    }

    /// The registered names that overlap `span`.
    pub fn names_touching(&self, span: &Span) -> impl Iterator<Item = &Span> {
        let first = self.named.partition_point(|(_, name)| name.end <= span.start);
        self.named[first..].iter().map(|(_, name)| name).take_while(|name| name.start < span.end)
    }

    /// As much of `span` as is within reach of `offset`.
    fn near(&self, offset: usize, span: Span) -> Span {
        let text = &self.document.text;
        let start = text.floor_char_boundary(offset.saturating_sub(REACH_BYTES));
        span.start.max(start)..span.end.min(text.floor_char_boundary(offset + REACH_BYTES))
    }

    pub fn sentence_around(&self, offset: usize) -> Span {
        self.near(offset, self.document.sentence_span_at(offset))
    }

    pub fn paragraph_around(&self, offset: usize) -> Span {
        self.near(offset, self.document.paragraph_at(offset).span.clone())
    }

    pub fn clause_before(&self, offset: usize) -> &'s str {
        let before = self.document.slice(&self.near(offset, 0..offset));
        before.rsplit(|c| !is_letter(c)).next().unwrap_or_default()
    }

    pub fn clause_after(&self, offset: usize) -> &'s str {
        let after = self.document.slice(&self.near(offset, offset..usize::MAX));
        after.split(|c| !is_letter(c)).next().unwrap_or_default()
    }

    /// The narration of its sentence: what a speaker says does not make their speaking unreal.
    pub fn narration_around(&self, offset: usize) -> String {
        self.narration_in(&self.sentence_around(offset))
    }

    fn narration_in(&self, span: &Span) -> String {
        let chars = self.document.slice(span).char_indices();
        chars.filter(|(at, _)| !self.document.is_spoken(span.start + at)).map(|(_, c)| c).collect()
    }

    /// Not remembered, dreamt, supposed or denied.
    pub fn is_happening(&self, offset: usize) -> bool {
        let paragraph = self.document.paragraph_at(offset);
        let lead = last_chars(&self.document.text[paragraph.span.start..offset], MEMORY_CHARS);
        let so_far = offset - lead.len()..self.sentence_around(offset).end;
        // A name such as 曾从文 may hold one of the words.
        let without_names = |mut text: String| {
            for (_, name) in self.people_within(&so_far) {
                text = text.replace(self.document.slice(name), " ");
            }
            text
        };
        let is_remembered = RECALLING.is_in(&without_names(self.narration_in(&so_far)))
            || so_far.start == paragraph.span.start && self.is_introduced_as_memory(so_far.start);
        !is_remembered && !UNREAL.is_in(&without_names(self.narration_around(offset)))
    }

    /// The paragraph before ends by leading into one: 他想起那个下午——
    fn is_introduced_as_memory(&self, paragraph_start: usize) -> bool {
        let Some(end) = self.document.text[..paragraph_start].trim_end().char_indices().next_back() else {
            return false;
        };
        const LEADING_IN: [&str; 6] = ["想起", "回忆", "回想", "记起", "梦见", "梦里"];
        let last_sentence = self.narration_around(end.0);
        LEADING_IN.iter().any(|word| last_sentence.contains(word))
    }

    /// Whether what stands at `span` opens its clause.
    pub fn is_subject(&self, span: &Span) -> bool {
        let before = self.clause_before(span.start);
        before.is_empty() || LEADS.end_of(before).is_some()
    }

    /// Whether it is the object of the word before it.
    pub fn is_governed(&self, span: &Span) -> bool {
        GOVERNING.end_of(self.clause_before(span.start).trim_end_matches(['着', '了'])).is_some()
    }

    /// 说话的是周伯
    pub fn is_revealed(&self, span: &Span) -> bool {
        const WHO: [&str; 6] = ["说话的", "说话的人", "开口的", "来的", "来人", "门的"];
        let before = self.clause_before(span.start).strip_suffix('是').unwrap_or_default();
        WHO.iter().any(|who| before.trim_end_matches(['正', '竟', '却']).ends_with(who))
    }

    /// Whether what stands at `span` goes on to speak or to do something.
    pub fn acts(&self, span: &Span) -> bool {
        let after = first_chars(self.clause_after(span.end), VERB_WITHIN_CHARS);
        if after.starts_with('的') {
            return DOINGS.start_of(after).is_some();
        }
        let following = span.end..span.end + after.len();
        let does = |list| !self.document.hits_within(list, &following).is_empty();
        let is_described =
            after.starts_with(['是', '被']) || after.starts_with("就是") || after.ends_with('的');
        let says = SPEAKING.is_in(&after.replace("知道", ""));
        !is_described && (does(List::Action) || does(List::Perception) || DOINGS.is_in(after) || says)
    }

    /// Whether the clause that goes on from `span` ends in speech.
    pub fn leads_to_speech(&self, span: &Span) -> bool {
        let after = self.clause_after(span.end);
        let rest = &self.document.text[span.end + after.len()..];
        !after.starts_with('的') && (rest.starts_with("：“") || rest.starts_with("，“"))
    }
}
