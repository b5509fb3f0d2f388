//! What of an author's notes the model that writes a chapter may be told.

use super::Topic;
use super::items::{Chapters, Item, bare_chapters, chapters_in};
use crate::story::labels;
use crate::text::fold;
use crate::text::word_list::word_lists;

/// What is said under a heading for more chapters than this tells how they end.
const WIDEST_RUN: u32 = 10;
/// So does a single line for more than this.
const WIDEST_LINE: u32 = 50;
/// A column with one of these in its name holds a chapter's number.
const CHAPTER_COLUMNS: [&str; 7] = ["章", "chapter", "埋", "回收", "揭", "payoff", "登场"];

/// A clause about a person that opens with one of these tells what will become of them.
const LATER_ON: [&str; 9] = ["后期", "中期", "中后期", "后续", "最终", "日后", "将来", "将会", "后面会"];
/// In a thread, its answer follows one of these.
const IN_TRUTH: [&str; 5] = ["其实", "实际上", "实际是", "实为", "实则"];
const NEXT_CHAPTER: [&str; 2] = ["下章", "下一章"];

word_lists! {
    SECRECY => "story/secrecy",
}

/// How far the story has been told.
pub struct Horizon<'h> {
    /// The chapter in hand.
    pub number: u32,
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

fn is_marked(words: &str) -> bool {
    SECRECY.is_in(&fold::simplified(words).to_lowercase())
}

fn is_of_the_next_chapter(words: &str) -> bool {
    NEXT_CHAPTER.iter().any(|word| words.starts_with(word))
}

fn before_what_is_foretold(sentence: &str) -> &str {
    let clauses = sentence.split_inclusive(['，', ',', '：']);
    let present = clauses.take_while(|clause| !LATER_ON.iter().any(|word| clause.starts_with(word)));
    &sentence[..present.map(str::len).sum()]
}

impl Horizon<'_> {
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
            _ if item.trail.iter().any(|heading| is_marked(heading)) => is_out,
            (Topic::Threads, _) => {
                let is_planted = named.len() < 2 || !named.iter().all(|chapters| self.is_ahead(chapters));
                let is_planned =
                    |part: &String| part.contains('埋') && self.looks_ahead(item, part) && named.len() == 1;
                let is_revealed_later = |part: &String| is_marked(part) && self.looks_ahead(item, part);
                is_planted && !item.parts.iter().any(|part| is_planned(part) || is_revealed_later(part))
            }
            _ => true,
        }
    }

    fn of_part(&self, item: &Item, part: &str) -> String {
        let is_planned = item.topic == Topic::Outline;
        let names_a_chapter = !chapters_of(item, part).is_empty();
        let (label, rest) = labels::split(part);
        if !is_planned && !rest.is_empty() && is_marked(label) {
            let is_out = names_a_chapter && !self.looks_ahead(item, part);
            return if is_out { part.to_owned() } else { String::new() };
        }
        // A plan goes clause by clause, since it often says in passing what it prepares for.
        let ends: &[char] = if is_planned { &['。', '；', '，'] } else { &['。', '；'] };
        let is_told = |words: &&str| {
            let is_dated = !chapters_of(item, words).is_empty();
            let is_kept_back = !is_planned && is_marked(words) && !is_dated;
            let is_to_come = item.topic != Topic::Threads && self.looks_ahead(item, words);
            let with_subject = format!("{}{words}", item.names.concat());
            !is_kept_back && !is_to_come && !(self.gives_away)(&with_subject)
        };
        let told = part.split_inclusive(ends).filter(is_told);
        match item.topic {
            Topic::Cast => told.map(before_what_is_foretold).collect(),
            Topic::Threads => told.map(|words| self.before_the_answer(words)).collect(),
            _ => told.collect(),
        }
    }

    /// `旧船票（第15章回收：是母亲留下的）` less what the later chapter is to tell.
    fn before_the_answer<'w>(&self, words: &'w str) -> &'w str {
        let later = chapters_in(words).into_iter().find(|(_, chapters)| self.is_ahead(chapters));
        let after_its_chapter = later.and_then(|(at, _)| Some(at + words[at..].find(['：', ':', '—', '→'])?));
        let after_a_word = IN_TRUTH.iter().filter_map(|word| words.find(word));
        let end = after_a_word.chain(after_its_chapter).min().unwrap_or(words.len());
        words[..end].trim_end_matches('—')
    }

    fn is_ahead(&self, chapters: &Chapters) -> bool {
        *chapters.start() > self.number
    }

    fn looks_ahead(&self, item: &Item, words: &str) -> bool {
        chapters_of(item, words).iter().any(|chapters| self.is_ahead(chapters))
    }
}
