//! Slips of the pen, each with its fix. A doubtful one is passed over: false alarms cost an author more.

mod contacts;
mod doubled;
mod miswritten;
mod particles;
mod punctuation;
mod segmented;
mod sensitive;

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::document::Document;
use crate::story::finder::Finder;
use crate::text::{self, Span, span_of, stable_hash};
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

#[derive(Serialize, JsonSchema, TS)]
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
    /// What to put in its place. Empty means that it should go.
    pub fix: Option<String>,
    #[serde(skip)]
    at: Span,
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
    fix: String,
}

impl Standard {
    pub fn new(habits: Habits, own_words: &[String], sensitive: Sensitive) -> Standard {
        Standard { habits, own_words: Finder::new([own_words]), sensitive }
    }
}

/// In reading order, and never two in one place.
pub fn slips(source: &str, standard: &Standard) -> Vec<Slip> {
    let document = Document::parse(source);
    let segmented = Segmented::of(&document);
    let mut faults = miswritten::find(&segmented);
    faults.extend(doubled::find(&segmented));
    faults.extend(particles::find(&segmented, &standard.habits));
    faults.extend(punctuation::find(&document));
    faults.extend(contacts::find(&document));
    let own_words = standard.own_words.whole_uses(&document.text);
    let is_meant = |fault: &Fault| {
        let next = own_words.partition_point(|(_, word)| word.end <= fault.span.start);
        let touches = own_words.get(next).is_some_and(|(_, word)| word.start < fault.span.end);
        touches && fault.kind.key != doubled::KIND.key
    };
    faults.retain(|fault| !is_meant(fault));
    faults.extend(standard.sensitive.find(&document));
    faults.sort_by_key(|fault| (fault.span.start, usize::MAX - fault.span.end));

    let mut slips = Vec::new();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut covered_to = 0;
    for fault in faults {
        if slips.len() == MOST_SLIPS {
            break;
        }
        if fault.span.start >= covered_to && document.source_of(&fault.span) != fault.fix {
            covered_to = fault.span.end;
            slips.push(describe(&document, fault, &mut repeats));
        }
    }
    slips
}

fn describe(
    document: &Document,
    Fault { kind, span, fix }: Fault,
    repeats: &mut HashMap<String, usize>,
) -> Slip {
    let (paragraph, found) = (document.paragraph_at(span.start), document.source_of(&span));
    let at = span_of(document.source, found);
    let before = text::last_chars(&document.source[paragraph.typed_at.start..at.start], CONTEXT_CHARS);
    let after =
        text::first_chars(&document.source[at.end..paragraph.typed_at.end.max(at.end)], CONTEXT_CHARS);
    let identity = format!("{} {}{found}", kind.key, text::last_chars(before, 2));
    let nth = repeats.entry(identity.clone()).and_modify(|nth| *nth += 1).or_default();
    let shown = text::clip(found, 40);
    Slip {
        id: id_of(&format!("{identity} {nth}")),
        key: kind.key,
        severity: kind.severity,
        title: kind.title,
        detail: if fix.is_empty() {
            format!("删去「{shown}」")
        } else {
            format!("「{shown}」改为「{fix}」")
        },
        line: paragraph.line,
        quote: format!("{before}{shown}{after}"),
        found: found.to_owned(),
        fix: Some(fix),
        at,
    }
}

fn id_of(identity: &str) -> String {
    format!("slip-{:08x}", stable_hash(identity) as u32)
}

impl Slip {
    pub fn repeated_title(title: &str, namesake: &str) -> Slip {
        Slip {
            id: id_of(title),
            key: "repeated_title",
            severity: 2,
            title: "标题重复",
            detail: format!("和「{namesake}」同名"),
            line: 1,
            quote: title.to_owned(),
            found: title.to_owned(),
            fix: None,
            at: 0..0,
        }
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
