//! Finds where each rewritten passage goes. A model in a chat page quotes from memory, and cannot try again cheaply.

use inkline_prose::answer::{Layout, Rewrite};
use inkline_prose::text::quotes::Quotable;
use inkline_prose::text::{Span, is_blank, letters, span_of};
use similar::TextDiff;

use crate::ops::edits::Edit;

/// A quote that is so like a passage, and not found, is of that passage.
const LEAST_LIKENESS: f32 = 0.8;
const LEAST_END_LETTERS: usize = 4;
const WRAPPINGS: [(char, char); 4] = [('「', '」'), ('“', '”'), ('"', '"'), ('『', '』')];

pub struct Placer<'t> {
    text: &'t str,
    quotable: Quotable<'t>,
    layout: Layout,
    taken: Vec<Span>,
}

impl<'t> Placer<'t> {
    pub fn new(text: &'t str) -> Placer<'t> {
        Placer { text, quotable: Quotable::new(text), layout: Layout::of(text), taken: Vec::new() }
    }

    /// An edit that applies beside all that were placed before it, or else why there is none.
    pub fn place(&mut self, rewrite: &Rewrite) -> Result<Edit, &'static str> {
        let (old, new) = self.without_wrapping(rewrite);
        let (span, find) = match &self.quotable.passages(old, 2)[..] {
            // The answer has lost the blank lines and the indents between its paragraphs.
            [span] if old.contains('\n') => (span.clone(), &self.text[span.clone()]),
            [span] => (span.clone(), old),
            [] if !new.is_empty()
                && !self.quotable.passages(new, 1).is_empty()
                && letters(new) > LEAST_END_LETTERS =>
            {
                return Err("这一章里已经是改后的文字了。");
            }
            [] => {
                let span = self.between_ends(old).or_else(|| self.alike(old));
                let span = span.ok_or("这一章里找不到它说的原文。")?;
                (span.clone(), &self.text[span])
            }
            _ => return Err("它说的原文在这一章里有好几处，不知道改哪一处。"),
        };
        let whole = self.with_its_paragraph(&span).filter(|_| new.is_empty());
        let (span, find) = whole.map_or((span, find), |whole| (whole.clone(), &self.text[whole]));
        if self.quotable.passages(find, 2).len() > 1 {
            return Err("它说的原文在这一章里有好几处，不知道改哪一处。");
        } else if self.taken.iter().any(|taken| taken.start < span.end && span.start < taken.end) {
            return Err("前面已经有一处改了这些字。");
        }
        self.taken.push(span);
        // A quote that has straight marks may start within speech. Applying the edit pairs those.
        let new = if find.contains('"') { new.to_owned() } else { self.layout.with_quotes(new) };
        Ok(Edit { find: find.to_owned(), replace: self.layout.passage(&new) })
    }

    /// Quote marks that the model has put around a quote are not in the text.
    fn without_wrapping<'r>(&self, rewrite: &'r Rewrite) -> (&'r str, &'r str) {
        let inner =
            |words: &'r str, (open, close): (char, char)| words.strip_prefix(open)?.strip_suffix(close);
        let unwrapped = WRAPPINGS.into_iter().find_map(|marks| {
            Some((inner(&rewrite.old, marks)?, inner(&rewrite.new, marks).unwrap_or(&rewrite.new)))
        });
        let is_in_text = |words: &str| !self.quotable.passages(words, 1).is_empty();
        let unwrapped = unwrapped.filter(|(old, _)| !is_in_text(&rewrite.old) && is_in_text(old));
        unwrapped.unwrap_or((&rewrite.old, &rewrite.new))
    }

    /// Of a long passage that is quoted by its first words and its last.
    fn between_ends(&self, quote: &str) -> Option<Span> {
        let quote = quote.replace("...", "…");
        let mut parts =
            quote.split('…').map(|part| part.trim_matches(is_blank)).filter(|part| letters(part) > 0);
        let (head, tail) = (parts.next()?, parts.next_back()?);
        let is_telling = letters(head).min(letters(tail)) >= LEAST_END_LETTERS;
        let [head] = &self.quotable.passages(head, 2)[..] else { return None };
        let mut tails = self.quotable.passages(tail, usize::MAX);
        tails.retain(|tail| tail.start >= head.end);
        let [tail] = &tails[..] else { return None };
        is_telling.then_some(head.start..tail.end)
    }

    fn alike(&self, quote: &str) -> Option<Span> {
        let nearest = self.quotable.nearest(quote)?;
        (TextDiff::from_chars(quote, nearest).ratio() >= LEAST_LIKENESS).then(|| span_of(self.text, nearest))
    }

    /// If the span is whole paragraphs, with the blanks up to the next.
    fn with_its_paragraph(&self, span: &Span) -> Option<Span> {
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let gap = after.len() - after.trim_start_matches(is_blank).len();
        let starts_one = before.trim_end_matches(|c| is_blank(c) && c != '\n').ends_with('\n');
        (starts_one && after[..gap].contains('\n')).then_some(span.start..span.end + gap)
    }
}
