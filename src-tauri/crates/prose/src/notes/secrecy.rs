//! What of an author's notes the model that writes a chapter may be told.

use std::sync::LazyLock;

use regex::Regex;

use super::items::{Chapters, Item, bare_chapters, chapter_spans, chapters_in};
use super::{Topic, marks};
use crate::story::labels;
use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{self, Span, letters};

/// What is said under a heading for more chapters than this tells how they end.
const WIDEST_RUN: u32 = 10;
/// So does a single line for more than this.
const WIDEST_LINE: u32 = 50;
/// A column with one of these in its name holds a chapter's number.
const CHAPTER_COLUMNS: [&str; 7] = ["章", "chapter", "埋", "回收", "揭", "payoff", "登场"];

/// A clause about a person that opens with one of these tells of a later part of the book.
const LATER_ON: [&str; 6] = ["后期", "中期", "中后期", "后续", "将会", "后面会"];
/// After one of these, a number of chapters is a length: `全书共300章`.
const COUNTING: [char; 6] = ['共', '约', '计', '每', '前', '书'];
/// A line that is no longer, and only a label, heads those beneath it.
const HEADING_LETTERS: usize = 8;
/// In a thread, its answer follows one of these.
const IN_TRUTH: [&str; 5] = ["其实", "实际上", "实际是", "实为", "实则"];
const NEXT_CHAPTER: [&str; 2] = ["下章", "下一章"];

/// How far the story has been told.
pub struct Horizon<'h> {
    /// The chapter in hand.
    pub number: u32,
    /// The volume that it is in.
    pub volume: u32,
    /// Whether some words spell out a secret that is recorded and not yet due.
    pub gives_away: &'h dyn Fn(&str) -> bool,
}

/// Those that a part of an item names, in order.
pub(super) fn chapters_of(item: &Item, part: &str) -> Vec<Chapters> {
    let (label, value) = labels::split(part);
    let is_of_chapters =
        item.is_row && CHAPTER_COLUMNS.iter().any(|word| label.to_lowercase().contains(word));
    match bare_chapters(value).filter(|_| is_of_chapters) {
        Some(chapters) => vec![chapters],
        None => chapters_in(part).into_iter().map(|(_, chapters)| chapters).collect(),
    }
}

/// Each volume that `text` names as a time, as `天书第三卷` does not.
fn volumes_in(text: &str) -> impl Iterator<Item = (Span, u32)> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let number = format!("([{NUMERAL_CLASS}]+)");
        Regex::new(&format!(r"(?:^|[^\p{{Han}}》]|[在到于从至])(第\s*{number}\s*卷|卷{number})"))
            .expect("valid")
    });
    NAMED.captures_iter(text).filter_map(|found| {
        Some((found.get(1)?.range(), numerals::parse(found.get(2).or(found.get(3))?.as_str())?))
    })
}

/// `第50章之前不能突破` holds now, and tells nothing of that chapter.
fn is_a_rule_until(words: &str, chapter: &Span) -> bool {
    let rest = words[chapter.end..].trim_start_matches(['之', '以']);
    rest.starts_with('前') && rest.contains(['不', '别', '勿', '禁']) && !marks::has_a_word_for_it(words)
}

fn is_of_the_next_chapter(words: &str) -> bool {
    NEXT_CHAPTER.iter().any(|word| words.starts_with(word))
}

fn before_what_is_foretold(sentence: &str) -> &str {
    let clauses = sentence.split_inclusive(['，', ',', '：']);
    let present = clauses.take_while(|clause| !LATER_ON.iter().any(|word| clause.starts_with(word)));
    &sentence[..present.map(str::len).sum()]
}

fn before_the_truth(sentence: &str) -> &str {
    let end = IN_TRUTH.iter().filter_map(|word| sentence.find(word)).min();
    &sentence[..end.unwrap_or(sentence.len())]
}

impl Horizon<'_> {
    /// A card or a planning file less what is still to come. `person` is whom it is about, if anyone.
    pub fn told_of(&self, person: Option<&str>, text: &str) -> String {
        let item = Item::about(if person.is_some() { Topic::Cast } else { Topic::General }, person);
        // The level of the heading whose lines are being left out.
        let mut closed = None;
        let mut told = Vec::new();
        for line in text::lines(text) {
            let words = labels::bullet(line).unwrap_or(line);
            let is_alone = labels::split(words).1.is_empty() && !words.contains(['。', '，']);
            let is_set_off = words.ends_with(['：', ':', '】', '*']) || labels::is_detail(words);
            let is_heading = is_alone && is_set_off && letters(words) <= HEADING_LETTERS;
            let level = match line.chars().take_while(|&c| c == '#').count() {
                0 => is_heading.then_some(usize::MAX),
                hashes => Some(hashes),
            };
            let ends_it = |above| {
                level.or(labels::is_detail(words).then_some(usize::MAX)).is_some_and(|own| own <= above)
            };
            closed = closed.filter(|&above| !ends_it(above));
            if closed.is_none() && (self.looks_ahead(&item, line) || self.is_kept_back(&item, line)) {
                closed = level;
            }
            let rest = if closed.is_some() { String::new() } else { self.of_part(&item, line) };
            if rest == line || letters(&rest) > 0 {
                told.push(rest);
            }
        }
        told.join("\n")
    }

    /// A heading such as 结局, unless it names a chapter that has come.
    fn is_kept_back(&self, item: &Item, heading: &str) -> bool {
        marks::is_label(heading) && !self.is_out(item, heading)
    }

    fn is_out(&self, item: &Item, words: &str) -> bool {
        let is_dated = !chapters_of(item, words).is_empty() || volumes_in(words).next().is_some();
        is_dated && !self.looks_ahead(item, words)
    }

    /// The item less what is still to come. `None` if that leaves nothing.
    pub(super) fn told(&self, item: &Item) -> Option<String> {
        if !self.has_come(item) {
            return None;
        }
        let mut parts = Vec::new();
        for (nth, part) in item.parts.iter().enumerate() {
            let told = self.of_part(item, part);
            // What is beneath a line, or beside a row's name, is about that.
            let is_head =
                if item.is_row { !item.lead.is_empty() && part.contains(&item.lead) } else { nth == 0 };
            if told.is_empty() && is_head {
                return None;
            }
            parts.extend(Some(told).filter(|told| !told.is_empty()));
        }
        Some(parts.join("；")).filter(|told| !told.is_empty())
    }

    fn has_come(&self, item: &Item) -> bool {
        let named: Vec<Chapters> = item.parts.iter().flat_map(|part| chapters_of(item, part)).collect();
        let is_out = !named.is_empty() && !named.iter().any(|chapters| self.is_ahead(chapters));
        let is_ahead = item.chapters.as_ref().is_some_and(|chapters| self.is_ahead(chapters));
        if is_ahead || item.trail.iter().any(|heading| (self.gives_away)(heading)) {
            return false;
        }
        match (item.topic, &item.chapters) {
            (Topic::Outline, None) => false,
            (Topic::Outline, _)
                if item.trail.iter().chain([&item.lead]).any(|it| is_of_the_next_chapter(it)) =>
            {
                false
            }
            (Topic::Outline, Some(run)) => {
                let widest = if item.is_labelled { WIDEST_LINE } else { WIDEST_RUN };
                *run.end() <= self.number || run.end() - run.start() < widest
            }
            (_, None) if item.trail.iter().any(|heading| self.first_ahead(heading).is_some()) => false,
            _ if item.trail.iter().any(|heading| marks::is_label(heading)) => is_out,
            (Topic::Threads, _) => {
                let is_planted = named.len() < 2 || !named.iter().all(|chapters| self.is_ahead(chapters));
                let is_planned =
                    |part: &String| part.contains('埋') && self.looks_ahead(item, part) && named.len() == 1;
                let is_revealed_later =
                    |part: &String| marks::has_a_word_for_it(part) && self.looks_ahead(item, part);
                is_planted && !item.parts.iter().any(|part| is_planned(part) || is_revealed_later(part))
            }
            _ => true,
        }
    }

    fn of_part(&self, item: &Item, part: &str) -> String {
        let is_planned = item.topic == Topic::Outline;
        let mut rest = match is_planned {
            true => part.to_owned(),
            false => marks::without_labelled(part, |labelled| self.is_out(item, labelled)),
        };
        if item.topic == Topic::Threads {
            rest = self.without_the_payoff(&rest);
        }
        let is_out = self.is_out(item, part);
        // A plan goes clause by clause, since it often says in passing what it prepares for.
        let ends: &[char] = if is_planned { &['。', '；', '，'] } else { &['。', '；'] };
        let is_told = |words: &&str| {
            let is_kept_back = !is_planned && !is_out && marks::has_aside(words) && !self.is_out(item, words);
            let is_to_come = item.topic != Topic::Threads && self.looks_ahead(item, words);
            let with_subject = format!("{}{words}", item.names.concat());
            !is_kept_back && !is_to_come && !(self.gives_away)(&with_subject)
        };
        let told = rest.split_inclusive(ends).filter(is_told);
        let told: String = match item.topic {
            Topic::Cast => told.map(before_what_is_foretold).collect(),
            Topic::Threads => told.map(before_the_truth).collect(),
            _ => told.collect(),
        };
        if told == part { told } else { told.trim_end_matches(['，', ',', '；', '：', '—']).to_owned() }
    }

    /// `旧船票（第15章回收：是母亲留下的）` less what the later chapter is to tell.
    fn without_the_payoff(&self, words: &str) -> String {
        let Some(later) = self.first_ahead(words) else { return words.to_owned() };
        let label = labels::split(words).0;
        if label.contains("回收")
            && letters(label) <= HEADING_LETTERS
            && !label.contains(&words[later.clone()])
        {
            return format!("{label}：{}", &words[later]);
        }
        let after = &words[later.end..];
        // Where the chapter comes first, the thread itself is still to be named.
        let rest = match words[..later.start].contains(text::is_han) && !after.contains("收的") {
            true => after.trim_start_matches(['回', '收', '）', ')']),
            false => after.trim_start_matches(|c| !"：:—→".contains(c)),
        };
        words[..words.len() - rest.len()].to_owned()
    }

    /// Where the words first name a later chapter or volume. A volume counts only where no chapter says more.
    fn first_ahead(&self, words: &str) -> Option<Span> {
        let mut chapters = chapter_spans(words);
        chapters.retain(|(span, _)| {
            words[span.start..].starts_with('第') || !words[..span.start].ends_with(COUNTING)
        });
        let later = match chapters.is_empty() {
            true => volumes_in(words).find(|(_, volume)| *volume > self.volume).map(|(span, _)| span),
            false => chapters.into_iter().find(|(_, run)| self.is_ahead(run)).map(|(span, _)| span),
        };
        later.filter(|span| !is_a_rule_until(words, span))
    }

    fn is_ahead(&self, chapters: &Chapters) -> bool {
        *chapters.start() > self.number
    }

    fn looks_ahead(&self, item: &Item, words: &str) -> bool {
        let is_in_a_cell = || chapters_of(item, words).iter().any(|chapters| self.is_ahead(chapters));
        self.first_ahead(words).is_some() || item.is_row && is_in_a_cell()
    }
}
