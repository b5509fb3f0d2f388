//! One pass over a chapter: its paragraphs, sentences, dialogue and word-list hits, with offsets.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::fold::{self, Quotes};
use crate::text::headings::{Headings, is_unmarked_heading};
use crate::text::lexicon::{Hit, Hits, List};
use crate::text::line_forms::{is_rule, markdown_heading};
use crate::text::markup::{self, FOUND, Line, Markup, ReadAs, Syntax, WHOLE};
use crate::text::{self, COMMON_HAN_BYTES, Span, is_letter};

const CLAUSE_ENDS: [char; 10] = ['，', '。', '；', '：', '！', '？', '…', '—', '“', '\n'];
const USUAL_SENTENCE_BYTES: usize = 64;
const ANY_HAN: char = '字';

/// A chapter's body. Every [`Span`] in it indexes [`Document::text`].
pub struct Document<'source> {
    pub source: &'source str,
    /// The first heading line that is not a volume's, without its `#`; or else the front matter's title.
    pub heading: Option<&'source str>,
    /// The body with its typing habits folded away, one paragraph to a line.
    pub text: String,
    /// Body characters without whitespace: the 字数, and the divisor of every rate.
    pub chars: usize,
    pub paragraphs: Vec<Paragraph<'source>>,
    pub sentences: Vec<Sentence>,
    /// Quoted spans, marks included.
    pub dialogue: Vec<Span>,
    hits: Hits,
    markup: Markup,
}

/// What a line is to a reader.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Paragraph,
    Heading,
    /// A scene break such as `---` or `☆☆☆`.
    Rule,
}

pub struct Paragraph<'source> {
    pub span: Span,
    /// Counted from 1 at the top of the file.
    pub line: usize,
    /// As the author typed it, without the indent or any markup.
    pub source: Cow<'source, str>,
    /// Where it lies in [`Document::source`].
    pub typed_at: Span,
    pub chars: usize,
    pub sentences: Range<usize>,
    pub has_dialogue: bool,
    pub unclosed_quote: bool,
    pub stray_close_quote: bool,
}

pub struct Sentence {
    pub span: Span,
    pub letters: usize,
    pub clauses: usize,
    /// Some of it lies inside quotes.
    pub spoken: bool,
}

impl<'source> Document<'source> {
    /// [`Document::of`] Markdown, which is what a text without a file is taken for.
    pub fn parse(source: &'source str) -> Self {
        Document::of(source, Syntax::Markdown)
    }

    /// Never fails: any text is a document, if only an empty one.
    pub fn of<'b>(source: &'source str, read_as: impl Into<ReadAs<'b>>) -> Self {
        Document::read(source, Markup::of(source, read_as.into()))
    }

    /// A text that is no chapter, such as a plan or a record: no line of it is a note for its look.
    pub fn whole(source: &'source str) -> Self {
        Document::of(source, ReadAs { syntax: Syntax::Markdown, bounds: &WHOLE })
    }

    /// The same source with only its marked notes hidden, unless this is that already. It is alike in any syntax.
    pub(crate) fn as_typed(&self) -> Option<Document<'source>> {
        let has_text_like_heading = self.markup.syntax == Syntax::Text && self.source.contains('#');
        let marked = markup::notes(self.source);
        if !self.markup.has_marks() && !has_text_like_heading && marked == self.markup.notes {
            return None;
        }
        Some(Document::read(self.source, Markup::of_notes(marked)))
    }

    fn read(source: &'source str, markup: Markup) -> Self {
        let mut document = Document {
            source,
            heading: Headings::of(source, &markup.notes).own,
            text: String::with_capacity(source.len() + 16),
            chars: 0,
            paragraphs: Vec::new(),
            sentences: Vec::with_capacity(source.len() / USUAL_SENTENCE_BYTES),
            dialogue: Vec::new(),
            hits: Hits::default(),
            markup: Markup::default(),
        };
        let traditional = fold::is_traditional(source);
        for (role, line) in roles(source, &markup) {
            if role == Role::Paragraph {
                document.push_paragraph(line, traditional);
            }
        }
        document.markup = markup;
        document
    }

    /// [`Document::heading`], without the cost of parsing the body.
    pub fn heading_of(source: &str) -> Option<&str> {
        Headings::of(source, &markup::all_notes(source, &FOUND)).own
    }

    /// The heading of a volume, where one stands above the chapter's own.
    pub fn volume_of(source: &str) -> Option<&str> {
        Headings::of(source, &markup::all_notes(source, &FOUND)).volume
    }

    fn push_paragraph(&mut self, line: Line<'source>, traditional: bool) {
        let simplified = fold::simplify(&line.shown, traditional);
        let start = self.text.len();
        let first_sentence = self.sentences.len();
        let first_dialogue = self.dialogue.len();
        let open_sentence = |at| Sentence { span: at..at, letters: 0, clauses: 0, spoken: false };
        let mut sentence = open_sentence(start);
        let mut quotes = Quotes::default();
        let (mut chars, mut before, mut in_clause, mut ended) = (0, '\n', false, false);
        let mut rest = &simplified[..];
        // Little is changed by folding, so what lies between two changes is copied in one piece.
        let mut uncopied = rest;
        while !rest.is_empty() {
            let at = self.text.len() + uncopied.len() - rest.len();
            let was_quoted = quotes.depth > 0;
            let (run, after) = text::split_common_han(rest);
            // A run of Chinese characters only lengthens a clause, and is taken in one step.
            let (c, count) = if run.is_empty() {
                let mut typed = rest.chars();
                let raw = typed.next().unwrap_or_default();
                let c = quotes.fold(raw).unwrap_or_else(|| fold::punctuation(raw, before, typed.as_str()));
                if c != raw {
                    self.text.push_str(&uncopied[..uncopied.len() - rest.len()]);
                    self.text.push(c);
                    uncopied = typed.as_str();
                }
                rest = typed.as_str();
                (c, 1)
            } else {
                rest = after;
                (ANY_HAN, run.len() / COMMON_HAN_BYTES)
            };
            let terminal = matches!(c, '。' | '！' | '？' | '…');
            if ended && !terminal && !matches!(c, '”' | '’' | '）') {
                self.push_sentence(std::mem::replace(&mut sentence, open_sentence(at)), at);
                (ended, in_clause) = (false, false);
            }
            if is_letter(c) {
                sentence.letters += count;
                sentence.clauses += usize::from(!in_clause);
                sentence.spoken |= was_quoted;
                in_clause = true;
            } else if matches!(c, '，' | '；' | '：') {
                in_clause = false;
            } else if c == '“' {
                self.dialogue.push(at..at);
            }
            if was_quoted && quotes.depth == 0 {
                self.dialogue.last_mut().expect("a quote is open").end = at + c.len_utf8();
            }
            ended |= terminal;
            chars += if c == ' ' { 0 } else { count };
            before = c;
        }
        self.text.push_str(uncopied);
        if quotes.depth > 0 {
            self.dialogue.last_mut().expect("a quote is open").end = self.text.len();
        }
        self.push_sentence(sentence, self.text.len());
        self.chars += chars;
        self.paragraphs.push(Paragraph {
            span: start..self.text.len(),
            line: line.number,
            typed_at: text::span_of(self.source, line.extent),
            source: line.shown,
            chars,
            sentences: first_sentence..self.sentences.len(),
            has_dialogue: self.dialogue.len() > first_dialogue,
            unclosed_quote: quotes.depth > 0,
            stray_close_quote: quotes.stray_close,
        });
        self.text.push('\n');
    }

    fn push_sentence(&mut self, mut sentence: Sentence, end: usize) {
        sentence.span.end = end;
        if sentence.letters > 0 {
            self.sentences.push(sentence);
        }
    }

    /// What the source holds that is not prose, marks and all.
    pub fn comments(&self) -> impl Iterator<Item = &'source str> {
        let body = markup::front_matter(self.source).len();
        self.markup.notes.iter().filter(move |note| note.start >= body).map(|note| &self.source[note.clone()])
    }

    pub fn has_bold(&self, paragraph: &Paragraph) -> bool {
        self.markup.typed_around(self.source, &paragraph.typed_at).any(|mark| mark == "**")
    }

    pub fn slice(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    /// Longest matches of one word list, in order and without overlap.
    pub fn hits(&self, list: List) -> &[Hit] {
        self.hits.of(list, &self.text)
    }

    pub fn hits_within(&self, list: List, span: &Span) -> &[Hit] {
        let hits = self.hits(list);
        &hits[hits.partition_point(|hit| hit.span.start < span.start)
            ..hits.partition_point(|hit| hit.span.start < span.end)]
    }

    /// The hits that lie outside quotes.
    pub fn narrated(&self, list: List) -> impl Iterator<Item = &Hit> {
        self.hits(list).iter().filter(|hit| !self.is_spoken(hit.span.start))
    }

    pub fn speech_at(&self, offset: usize) -> Option<&Span> {
        let next = self.dialogue.partition_point(|span| span.end <= offset);
        self.dialogue.get(next).filter(|span| span.start <= offset)
    }

    pub fn is_spoken(&self, offset: usize) -> bool {
        self.speech_at(offset).is_some()
    }

    pub fn spoken_chars(&self) -> usize {
        self.dialogue.iter().map(|speech| self.slice(speech).chars().count()).sum()
    }

    /// Quotes round a mere name or term are no speech.
    pub fn has_speech(&self, span: &Span) -> bool {
        let text = self.slice(span);
        let ends_an_utterance = |(at, _)| text[..at].ends_with(['。', '！', '？', '，', '…', '—']);
        self.is_spoken(span.start) || text.contains("：“") || text.match_indices('”').any(ends_an_utterance)
    }

    pub fn paragraph_at(&self, offset: usize) -> &Paragraph<'source> {
        &self.paragraphs[self.paragraphs.partition_point(|p| p.span.start <= offset).saturating_sub(1)]
    }

    /// The sentence that holds `offset`, or its paragraph where only punctuation stands.
    pub fn sentence_span_at(&self, offset: usize) -> Span {
        let next = self.sentences.partition_point(|sentence| sentence.span.end <= offset);
        let holder = self.sentences.get(next).filter(|sentence| sentence.span.start <= offset);
        holder.map_or(&self.paragraph_at(offset).span, |sentence| &sentence.span).clone()
    }

    /// `span` with the few words that finish its clause, so that it reads as a whole phrase.
    pub fn with_rest_of_clause(&self, span: &Span) -> Span {
        const MOST_CHARS: usize = 8;
        let rest = text::first_chars(&self.text[span.end..], MOST_CHARS + 1);
        span.start..span.end + rest.find(CLAUSE_ENDS).unwrap_or(0)
    }

    /// What the author typed at `span`: a slice of [`Document::source`].
    pub fn source_of(&self, span: &Span) -> &'source str {
        let typed_before = |offset: usize| {
            let paragraph = self.paragraph_at(offset);
            let chars = self.text[paragraph.span.start..offset.min(paragraph.span.end)].chars().count();
            (paragraph.typed_at.clone(), chars)
        };
        let nth = |typed_at: &Span, nth| self.markup.chars(self.source, typed_at.clone()).nth(nth);
        let (first, skipped) = typed_before(span.start);
        let start = nth(&first, skipped).map_or(first.end, |(at, _)| at.start);
        let (last, taken) = typed_before(span.end);
        let last_char = taken.checked_sub(1).and_then(|before| nth(&last, before));
        let end = last_char.map_or(last.start, |(at, _)| at.end);
        &self.source[start..end.max(start)]
    }

    /// Where a phrase stands, however either is typed.
    pub fn find(&self, phrase: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        for spelling in fold::spellings(phrase) {
            spans.extend(self.text.match_indices(&spelling).map(|(start, _)| start..start + spelling.len()));
        }
        spans.sort_by_key(|span| span.start);
        spans
    }

    pub fn narrated_spans(&self, list: List) -> Vec<Span> {
        self.narrated(list).map(|hit| hit.span.clone()).collect()
    }

    pub fn char_before(&self, offset: usize) -> char {
        self.text[..offset].chars().next_back().unwrap_or('\n')
    }

    pub fn char_after(&self, offset: usize) -> char {
        self.text[offset..].chars().next().unwrap_or('\n')
    }

    /// Maximal runs of one character: `……` and `...` are one ellipsis each.
    pub fn runs_of(&self, mark: char) -> Vec<Span> {
        let mut runs: Vec<Span> = Vec::new();
        let mark = mark.to_string();
        for start in memchr::memmem::find_iter(self.text.as_bytes(), &mark) {
            match runs.last_mut() {
                Some(run) if run.end == start => run.end += mark.len(),
                _ => runs.push(start..start + mark.len()),
            }
        }
        runs
    }

    /// Each `——`. A single stroke joins a range (1990—1991) and is no dash.
    pub fn dashes(&self) -> Vec<Span> {
        self.runs_of('—').into_iter().filter(|run| run.len() > '—'.len_utf8()).collect()
    }
}

/// The lines that a reader gets. Counting, judging, copying and exporting all go by this.
pub(crate) fn roles<'source>(
    source: &'source str,
    markup: &Markup,
) -> impl Iterator<Item = (Role, Line<'source>)> {
    let mut above = Vec::new();
    let mut has_story_begun = false;
    markup.lines(source).map(move |line| {
        if is_rule(&line.shown) {
            return (Role::Rule, line);
        }
        // A title that Inkline writes has a `#`, also in a .txt file.
        let may_have_hash = markup.syntax == Syntax::Markdown || !has_story_begun;
        let is_heading = may_have_hash && markdown_heading(line.extent).is_some()
            || is_unmarked_heading(line.extent, &above);
        above.extend((above.len() < 2).then_some(line.extent));
        has_story_begun |= !is_heading;
        (if is_heading { Role::Heading } else { Role::Paragraph }, line)
    })
}
