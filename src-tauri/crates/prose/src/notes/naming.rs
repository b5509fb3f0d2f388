//! Telling what a note is about: by its name where that tells, and else by its shape.

use std::sync::LazyLock;

use super::Topic;
use super::items::{Item, bare_chapters, chapters_in};
use crate::project::{Hint, Name, hint_of, names_notes};
use crate::story::labels;
use crate::text::lexicon::words_in;
use crate::text::{chapter_name, fold};

const WORDS: &str = include_str!("../../words/notes.txt");
/// So many chapters' labels make an outline, and so many details a character sheet.
const TELLING_COUNT: usize = 3;
/// An outline's line for a chapter is short. A draft that has chapter headings is no outline.
const OUTLINE_CHARS_A_CHAPTER: usize = 600;
const THREAD_LABELS: [&str; 7] = ["埋", "回收", "状态", "真相", "内容", "揭", "备注"];
const THREAD_LABEL_CHARS: usize = 6;
const KIND_LABELS: [&str; 6] = ["tags", "type", "category", "标签", "类型", "分类"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    About(Topic),
    /// A backup, a report, a template or the like.
    Against,
    Silent,
}

static KINDS: LazyLock<Vec<(Naming, Vec<&str>)>> = LazyLock::new(|| {
    let mut kinds = Vec::new();
    for line in WORDS.lines().filter(|line| !line.starts_with('#')) {
        let mut words = words_in(line);
        let naming = match words.next() {
            Some("threads") => Naming::About(Topic::Threads),
            Some("recap") => Naming::About(Topic::Recap),
            Some("outline") => Naming::About(Topic::Outline),
            Some("state") => Naming::About(Topic::State),
            Some("cast") => Naming::About(Topic::Cast),
            Some("world") => Naming::About(Topic::World),
            Some("general") => Naming::About(Topic::General),
            _ => Naming::Against,
        };
        kinds.push((naming, words.collect()));
    }
    kinds
});

fn of_name(name: &str) -> Naming {
    let name = Name::of(&fold::simplified(name));
    let kind = KINDS.iter().find(|(_, words)| words.iter().any(|word| name.has_word(word)));
    kind.map_or(Naming::Silent, |(naming, _)| *naming)
}

/// Whether a heading only says what kind of notes follow.
pub(super) fn is_named_in(heading: &str) -> bool {
    of_name(heading) != Naming::Silent
}

/// The innermost name that tells counts, but what lies in a folder of outlines is of what is to come.
pub fn naming(path: &str) -> Naming {
    let path = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let (folder, stem) = crate::project::split_path(path);
    let mut naming = Naming::Silent;
    for name in folder.split('/').filter(|name| !name.is_empty()) {
        let own = of_name(name);
        if own == Naming::Against || matches!(hint_of(name), Hint::Spare | Hint::Draft) {
            return Naming::Against;
        }
        naming = more_exact(naming, own);
    }
    // A chapter's title may have any word in it. In 01_人物 the number only orders the files.
    let is_of_a_chapter =
        !chapters_in(stem).is_empty() || chapter_name::numbering(stem).is_some() && !names_notes(stem);
    match (naming, of_name(stem)) {
        (Naming::About(Topic::Outline | Topic::Recap), _) if is_of_a_chapter => naming,
        _ if hint_of(stem) == Hint::Spare => Naming::Against,
        (Naming::Silent, own) if is_of_a_chapter && own != Naming::About(Topic::Outline) => Naming::Against,
        (Naming::About(Topic::Outline), Naming::About(Topic::State | Topic::World)) => naming,
        (_, own) => more_exact(naming, own),
    }
}

fn more_exact(outer: Naming, inner: Naming) -> Naming {
    match (outer, inner) {
        (Naming::About(_), Naming::Silent | Naming::About(Topic::General)) => outer,
        (Naming::Silent, _) | (_, Naming::About(_) | Naming::Against) => inner,
        _ => outer,
    }
}

fn telling(name: &str) -> Option<Topic> {
    match of_name(name) {
        Naming::About(topic) if topic != Topic::General => Some(topic),
        _ => None,
    }
}

pub(super) fn by_shape(items: &[Item]) -> Option<Topic> {
    let parts = || items.iter().flat_map(|item| &item.parts).map(|part| labels::split(part));
    let tagged =
        parts().filter(|(label, _)| KIND_LABELS.contains(label)).find_map(|(_, kinds)| telling(kinds));
    let first = items.first()?;
    if let Some(topic) = tagged.filter(|_| first.line == 1) {
        return Some(topic);
    } else if items.iter().any(|item| item.trail.iter().any(|heading| telling(heading).is_some())) {
        return Some(Topic::General);
    }
    let chapters = items.iter().filter(|item| item.is_labelled).count();
    let chars: usize = items.iter().map(|item| item.text().chars().count()).sum();
    if parts().any(|(label, rest)| !rest.is_empty() && telling(label) == Some(Topic::Threads))
        && chapters == 0
    {
        Some(Topic::Threads)
    } else if chapters >= TELLING_COUNT && chars <= chapters * OUTLINE_CHARS_A_CHAPTER {
        Some(Topic::Outline)
    } else {
        let details = parts().filter(|(label, rest)| !rest.is_empty() && labels::is_detail(label));
        (details.count() >= TELLING_COUNT).then_some(Topic::Cast)
    }
}

/// A file may hold several topics, each under a heading. Bare numbers are chapters only in an outline.
pub(super) fn assign(items: &mut Vec<Item>, of_file: Topic) {
    let has_labels = items.iter().any(|item| item.is_labelled);
    let numbers: Vec<u32> = items.iter().filter_map(|item| item.number).collect();
    let counts_chapters = !has_labels && numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b);
    for item in items.iter_mut() {
        let of_heading = item.trail[1..].iter().find_map(|heading| telling(heading));
        let is_ahead = |heading: &String| matches!(telling(heading), Some(Topic::Outline));
        item.topic = match of_file {
            Topic::General | Topic::World if item.trail[1..].iter().any(is_ahead) => Topic::Outline,
            Topic::General => {
                of_heading.unwrap_or(if item.chapters.is_some() { Topic::Outline } else { of_file })
            }
            _ => of_file,
        };
        if matches!(item.topic, Topic::Outline | Topic::Recap) && item.chapters.is_none() {
            let of_title = item.trail.iter().enumerate().find_map(|(depth, title)| {
                bare_chapters(title)
                    .filter(|_| if depth == 0 { may_be_a_chapters(title) } else { counts_chapters })
            });
            let own = item.number.filter(|_| counts_chapters).map(|number| number..=number);
            item.chapters = of_title.or(own);
        }
    }
    // A thread under a heading of its own is one item, so that its chapters date all of it.
    items.dedup_by(|next, thread| {
        let is_of_it = !next.is_row
            && next.trail == thread.trail
            && THREAD_LABELS.iter().any(|label| next.lead.contains(label));
        let is_labelled =
            next.lead.chars().count() <= THREAD_LABEL_CHARS && !labels::split(&next.parts[0]).1.is_empty();
        let joins = next.topic == Topic::Threads && is_of_it && is_labelled;
        if joins {
            thread.parts.append(&mut next.parts);
        }
        joins
    });
}

/// `012 夜渡` and `012细纲` may be, and `01 总纲` is not.
fn may_be_a_chapters(stem: &str) -> bool {
    stem.contains("细纲") || stem.contains("章纲") || !stem.contains('卷') && !is_named_in(stem)
}
