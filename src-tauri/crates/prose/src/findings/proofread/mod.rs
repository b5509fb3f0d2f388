//! Slips of the pen. Only one that is surely wrong, in one sure way, has a fix: the rest are hints.

mod contacts;
mod doubled;
mod garbled;
mod half_width;
mod ids;
mod miswritten;
mod particles;
mod punctuation;
mod segmented;
mod sensitive;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::findings::remarks::{self, Remark};
use crate::story::finder::Finder;
use crate::text::document::Document;
use crate::text::markup::{ReadAs, Syntax};
use crate::text::plain::unmarked;
use crate::text::{self, Span, span_of};
pub use particles::Habits;
use segmented::Segmented;
pub use sensitive::Sensitive;

/// A text with more has one habit, and not so many slips.
const MOST_SLIPS: usize = 500;
const CONTEXT_CHARS: usize = 12;

/// What a book is held to.
pub struct Standard {
    pub habits: Habits,
    /// Names, and phrases that the author means as they stand.
    own_words: Finder,
    sensitive: Sensitive,
}

#[derive(Default, Serialize, JsonSchema, TS)]
pub struct Slip {
    /// It lasts through edits elsewhere in the chapter.
    pub id: String,
    pub key: &'static str,
    pub severity: u8,
    pub title: &'static str,
    pub detail: String,
    pub line: usize,
    /// `found`, with the words round it.
    pub quote: String,
    pub found: String,
    /// What surely belongs in its place. A hint has none.
    pub fix: Option<String>,
    #[serde(skip)]
    at: Span,
    /// What format version 2 stored its dismissal under.
    #[serde(skip)]
    former_id: String,
}

struct Kind {
    key: &'static str,
    title: &'static str,
    severity: u8,
}

/// A slip in [`Document::text`].
struct Fault {
    kind: &'static Kind,
    span: Span,
    advice: Advice,
}

enum Advice {
    Fix(String),
    /// What may belong there.
    Guess(String),
    /// What is amiss, where only the author can say what to write.
    Look(&'static str),
}

impl Advice {
    fn of(words: impl Into<String>, is_sure: bool) -> Advice {
        if is_sure { Advice::Fix(words.into()) } else { Advice::Guess(words.into()) }
    }

    fn doubted(self) -> Advice {
        match self {
            Advice::Fix(words) => Advice::Guess(words),
            hint => hint,
        }
    }
}

impl Standard {
    pub fn new(habits: Habits, own_words: &[String], sensitive: Sensitive) -> Standard {
        Standard { habits, own_words: Finder::new([own_words]), sensitive }
    }
}

/// In reading order, and never two in one place. `file_title` is the title in the file's name, if any.
pub fn slips<'b>(
    source: &str,
    read_as: impl Into<ReadAs<'b>>,
    file_title: &str,
    standard: &Standard,
) -> Vec<Slip> {
    let read_as = read_as.into();
    let document = Document::of(source, read_as);
    let mut in_body: Vec<Slip> = Vec::new();
    for Fault { kind, span, advice } in faults(&document, standard).into_iter().take(MOST_SLIPS) {
        in_body.push(describe(&document, kind, span, advice));
    }
    ids::assign(source, &mut in_body);

    let mut slips = Vec::new();
    if let Some(heading) = document.heading {
        let line = text::lines(&source[..span_of(source, heading).start]).count();
        slips.extend(in_title(&unmarked(heading, read_as.syntax), line, standard));
    }
    slips.extend(in_title(file_title, 1, standard));
    let mut seen = BTreeSet::new();
    slips.retain(|slip| seen.insert(slip.id.clone()));
    slips.extend(in_body);
    slips
}

/// `slips` with what a second reader said, in reading order. Where both mean the same words, the slip stays.
pub fn with_remarks(mut slips: Vec<Slip>, document: &Document, remarks: &[Remark]) -> Vec<Slip> {
    for (span, remark) in remarks::open(document, remarks, &BTreeSet::new()) {
        let rule = remark.kind.rule();
        let kind = Kind { key: rule.key, title: rule.title, severity: rule.severity().unwrap_or_default() };
        let span = span.start..span.end.min(document.paragraph_at(span.start).span.end);
        let advice = if remark.corrects { Advice::Fix(remark.fix.clone()) } else { Advice::Look("") };
        let slip = Slip {
            id: remark.id.clone(),
            detail: remark.in_words(),
            ..describe(document, &kind, span, advice)
        };
        let is_known = |known: &Slip| {
            known.fix.is_some() && known.at.start < slip.at.end && slip.at.start < known.at.end
        };
        if slip.fix.is_none() || !slips.iter().any(is_known) {
            slips.push(slip);
        }
    }
    slips.sort_by_key(|slip| (slip.line, slip.at.start));
    slips
}

/// All are hints: a title may pun, and is changed together with its file's name.
fn in_title(title: &str, line: usize, standard: &Standard) -> Vec<Slip> {
    // As a sentence it is not passed over for a heading.
    let sentence = format!("{title}。");
    let document = Document::of(&sentence, Syntax::Text);
    let mut slips = Vec::new();
    for Fault { kind, span, advice } in faults(&document, standard) {
        let slip = describe(&document, kind, span, advice.doubted());
        if slip.found.contains(text::is_letter) {
            let id = ids::of(&format!("title {} {}", slip.key, slip.found));
            let detail = format!("标题里的{}", slip.detail);
            slips.push(Slip { id, detail, line, quote: title.to_owned(), ..slip });
        }
    }
    slips
}

fn faults(document: &Document, standard: &Standard) -> Vec<Fault> {
    let segmented = Segmented::of(document);
    let mut faults = miswritten::find(&segmented);
    faults.extend(doubled::find(&segmented));
    faults.extend(particles::find(&segmented, &standard.habits));
    faults.extend(punctuation::find(document));
    faults.extend(half_width::find(document));
    faults.extend(contacts::find(document));
    faults.extend(garbled::find(document));
    let own_words = standard.own_words.whole_uses(&document.text);
    let is_meant = |fault: &Fault| {
        let next = own_words.partition_point(|(_, word)| word.end <= fault.span.start);
        let touches = own_words.get(next).is_some_and(|(_, word)| word.start < fault.span.end);
        touches && fault.kind.key != doubled::KIND.key
    };
    faults.retain(|fault| !is_meant(fault));
    faults.extend(standard.sensitive.find(&segmented));
    faults.retain(|fault| match &fault.advice {
        Advice::Fix(words) | Advice::Guess(words) => words != document.source_of(&fault.span),
        Advice::Look(_) => true,
    });
    faults.sort_by_key(|fault| (fault.span.start, usize::MAX - fault.span.end));
    faults.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    faults
}

fn describe(document: &Document, kind: &Kind, span: Span, advice: Advice) -> Slip {
    let paragraph = document.paragraph_at(span.start);
    let found = document.source_of(&span);
    let at = span_of(document.source, found);
    let before = text::last_chars(&document.source[paragraph.typed_at.start..at.start], CONTEXT_CHARS);
    let after =
        text::first_chars(&document.source[at.end..paragraph.typed_at.end.max(at.end)], CONTEXT_CHARS);
    // A fix would take a note or a mark away with it.
    let holds_markup = found.chars().count() != document.slice(&span).chars().count();
    let shown = text::clip(found, 40);
    let (detail, fix) = match if holds_markup { advice.doubted() } else { advice } {
        Advice::Fix(words) => (format!("「{shown}」改为「{words}」"), Some(words)),
        Advice::Guess(words) => (format!("「{shown}」也许该是「{words}」"), None),
        Advice::Look(remark) => (format!("「{shown}」{remark}"), None),
    };
    Slip {
        key: kind.key,
        severity: kind.severity,
        title: kind.title,
        detail,
        line: paragraph.line,
        quote: format!("{before}{shown}{after}"),
        found: found.to_owned(),
        fix,
        at,
        ..Slip::default()
    }
}

impl Slip {
    pub fn repeated_title(title: &str, namesake: &str) -> Slip {
        Slip {
            id: ids::of(title),
            key: "repeated_title",
            severity: 2,
            title: "标题重复",
            detail: format!("和「{namesake}」同名"),
            line: 1,
            quote: title.to_owned(),
            found: title.to_owned(),
            ..Slip::default()
        }
    }

    pub fn is_among(&self, dismissed: &BTreeSet<String>) -> bool {
        dismissed.contains(&self.id) || dismissed.contains(&self.former_id)
    }
}

/// `slips` are some of those that [`slips`] gave for `source`.
pub fn mended(source: &str, slips: &[Slip]) -> String {
    let (mut mended, mut kept_from) = (String::new(), 0);
    for Slip { at, fix, .. } in slips {
        let Some(fix) = fix else { continue };
        mended.extend([&source[kept_from..at.start], fix]);
        kept_from = at.end;
    }
    mended + &source[kept_from..]
}
