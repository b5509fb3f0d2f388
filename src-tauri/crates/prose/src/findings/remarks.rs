//! What a second reader said of a chapter. A remark holds for as long as its sentence stands.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::text::document::Document;
use crate::text::fold;
use crate::text::quotes::Quotable;
use crate::text::{Span, is_letter};

/// A reader's fix is taken for a correction if it changes no more characters than this.
const CORRECTED_CHARS: usize = 2;
/// A correction is kept with up to so many letters on each side.
const CONTEXT_CHARS: usize = 2;
/// A remark outlasts the corrections of so many others in its sentence.
const MOST_NEIGHBOURS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Contradiction,
    Leak,
    Typo,
    Voice,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remark {
    pub id: String,
    pub kind: Kind,
    /// These two are as [`Document::text`] has them. The quote lies in the sentence, or sentences.
    pub quote: String,
    pub sentence: String,
    #[serde(default)]
    pub why: String,
    /// In the reader's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fix: String,
    /// The fix is what belongs in place of the quote, to the letter.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrects: bool,
}

impl Remark {
    /// On the words at `span`, which the reader gave as `quote`. It has no id yet.
    pub fn on(document: &Document, span: Span, kind: Kind, quote: &str, why: &str, fix: &str) -> Remark {
        let sentence = sentences_at(document, &span);
        let mut remark = Remark {
            id: String::new(),
            kind,
            quote: document.slice(&span).to_owned(),
            sentence: document.slice(&sentence).to_owned(),
            why: why.to_owned(),
            fix: fix.to_owned(),
            corrects: false,
        };
        if let Some((wrong, right)) = correction(quote, fix).filter(|_| kind == Kind::Typo)
            && let [only] = &passages(&Quotable::new(&remark.sentence), &wrong)[..]
        {
            let narrow = sentence.start + only.start..sentence.start + only.end;
            remark.quote = document.slice(&narrow).to_owned();
            remark.sentence = document.slice(&sentences_at(document, &narrow)).to_owned();
            remark.fix = right;
            remark.corrects = true;
        }
        remark
    }

    pub fn in_words(&self) -> String {
        let fix = match self.fix.as_str() {
            "" => String::new(),
            fix if self.corrects => format!("「{}」改为「{fix}」", self.quote),
            fix => format!("建议：{fix}"),
        };
        let parts = [self.why.trim_end_matches('。'), &fix];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("。")
    }

    /// `None` once its sentence has changed, other than by the corrections among `all`.
    pub fn span_in(&self, document: &Document, all: &[Remark]) -> Option<Span> {
        let is_neighbour =
            |other: &&Remark| other.corrects && other.id != self.id && self.sentence.contains(&other.quote);
        let mut forms = vec![self.sentence.clone()];
        for other in all.iter().filter(is_neighbour).take(MOST_NEIGHBOURS) {
            let fix = fold::spellings(&other.fix).into_iter().next().unwrap_or_default();
            forms.extend(forms.clone().iter().map(|form| form.replacen(&other.quote, &fix, 1)));
        }
        for form in &forms {
            let Some(within) = form.find(&self.quote) else { continue };
            for (start, _) in document.text.match_indices(form.as_str()) {
                let span = start + within..start + within + self.quote.len();
                if sentences_at(document, &span) == (start..start + form.len()) {
                    return Some(span);
                }
            }
        }
        None
    }
}

/// Where a reader's quote stands in `text`, which is a document's.
pub fn find(text: &Quotable, quote: &str) -> Option<Span> {
    text.find(quote).or_else(|| text.find(&fold::simplified(quote)))
}

fn passages(text: &Quotable, words: &str) -> Vec<Span> {
    let as_given = text.passages(words, 2);
    if as_given.is_empty() { text.passages(&fold::simplified(words), 2) } else { as_given }
}

/// The whole sentences that `span` touches, without the spaces round them.
fn sentences_at(document: &Document, span: &Span) -> Span {
    let first = document.sentence_span_at(span.start);
    let last = document.sentence_span_at(document.text.floor_char_boundary(span.end - 1));
    let whole = first.start.min(span.start)..last.end.max(span.end);
    crate::text::span_of(&document.text, document.slice(&whole).trim())
}

/// The few characters in which `fix` differs from `quote`, in each, if it is plainly the quote put right.
fn correction(quote: &str, fix: &str) -> Option<(String, String)> {
    let old: Vec<char> = quote.trim().chars().collect();
    let new: Vec<char> = fix.trim().chars().collect();
    let lead = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[lead..].iter().rev().zip(new[lead..].iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = old.len().max(new.len()) - lead - tail;
    // A fix that gives only the end of the quote, or only its start, would delete the rest.
    let is_anchored = old.len() == new.len() || lead > 0 && tail > 0;
    if !is_anchored || !(1..=CORRECTED_CHARS).contains(&changed) {
        return None;
    }
    let before = old[..lead].iter().rev().take(CONTEXT_CHARS).take_while(|&&c| is_letter(c)).count();
    let after = old[old.len() - tail..].iter().take(CONTEXT_CHARS).take_while(|&&c| is_letter(c)).count();
    let around = |chars: &[char]| String::from_iter(&chars[lead - before..chars.len() - tail + after]);
    Some((around(&old), around(&new)))
}

/// Those that hold and are not dismissed, in reading order.
pub fn open<'r>(
    document: &Document,
    remarks: &'r [Remark],
    dismissed: &BTreeSet<String>,
) -> Vec<(Span, &'r Remark)> {
    let mut open = Vec::new();
    for remark in remarks.iter().filter(|remark| !dismissed.contains(&remark.id) && !remark.quote.is_empty())
    {
        open.extend(remark.span_in(document, remarks).map(|span| (span, remark)));
    }
    open.sort_by_key(|(span, _)| span.start);
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "雨停了。他在也没有回来过，屋里以经空了。门开着。";

    fn typo(quote: &str, fix: &str) -> Remark {
        let document = Document::parse(TEXT);
        let span = find(&Quotable::new(&document.text), quote).unwrap();
        Remark { id: fix.into(), ..Remark::on(&document, span, Kind::Typo, quote, "", fix) }
    }

    #[test]
    fn only_the_quote_put_right_is_a_correction() {
        assert_eq!(typo("他在也没有回来过", "他再也没有回来过").in_words(), "「他在也没」改为「他再也没」");
        for fix in ["再", "应为“再”", "他在也没有回", "也没有回来过", "他在也没有回来过", "她从此不曾回来过"]
        {
            assert!(!typo("他在也没有回来过", fix).corrects, "{fix}");
        }
    }

    #[test]
    fn a_remark_lapses_with_its_sentence_but_not_with_its_neighbours_correction() {
        let whole = "他在也没有回来过，屋里以经空了。";
        let all = [typo(whole, &whole.replace('在', "再")), typo(whole, &whole.replace('以', "已"))];
        let holds = |from: &str, to: &str| {
            let text = TEXT.replace(from, to);
            all.clone().map(|remark| remark.span_in(&Document::parse(&text), &all).is_some())
        };
        assert_eq!(holds("雨停了", "风起了"), [true, true]);
        assert_eq!(holds("在", "再"), [false, true]);
        assert_eq!(holds("空了", "凉了"), [false, false]);
        assert_eq!(holds("他在", "听说他在"), [false, false]);
    }
}
