//! Headings without numbers: lines of one look that stand alone, a chapter's length apart.

use std::collections::{BTreeMap, BTreeSet};

use super::heading::{self, Form};
use super::sequence::is_huddled;
use super::{
    CHAPTER_BYTES, Junk, LONGER, Line, SHORTER, distances, html, junk, label, listing, usual_distance, wrap,
};
use crate::text::line_forms::markdown_heading;
use crate::text::stats::percentile;
use crate::text::{self, is_letter};

const LONGEST: usize = 20;
const LEAST_COUNT: usize = 3;
const SHORTEST_CHAPTER_BYTES: usize = 450;
/// What stands over the matter before the first chapter.
const FRONT_HEADINGS: [&str; 8] = ["简介", "簡介", "提要", "文案", "目录", "目錄", "作品相关", "版权信息"];

#[derive(Default)]
pub struct Titles {
    pub starts: BTreeSet<usize>,
    /// They have Markdown's `#`, as Word's heading styles do.
    pub are_marked: bool,
    /// Each is printed twice.
    pub are_reprinted: bool,
    /// The lines that only list or repeat one of them.
    pub junk: Vec<(usize, Junk)>,
}

/// The indent of a line, and the ornament that it opens with.
fn look(line: &Line) -> (bool, Option<char>) {
    let opener = html::within(line.text).chars().next().filter(|&c| !is_letter(c) && !"《“".contains(c));
    (line.is_indented, opener)
}

fn is_short(line: &Line) -> bool {
    line.text.len() < 10 * LONGEST && {
        let text = html::within(line.text);
        let trails_off = text.ends_with(['！', '？', '…', '—', '.', '!', '?', '．', '”', '」', '、']);
        (1..=LONGEST).contains(&text::letters(text)) && !heading::is_prose(text) && !trails_off
    }
}

/// A line of verse, or of a table of contents, has another like it next to it.
fn stands_alone(lines: &[Line], at: usize) -> bool {
    let is_aside = |line: &Line| {
        junk::whole_line(html::within(line.text)).is_some()
            || matches!(heading::form(line.text), Some(Form::Volume(_)))
    };
    let ends_paragraph =
        |line: &Line| wrap::ends_sentence(html::within(line.text)) && !line.text.ends_with(['：', ':']);
    let is_at_top = || lines[..at].iter().all(|line| is_short(line) || is_aside(line));
    let follows_an_end = at == 0 || ends_paragraph(&lines[at - 1]) || is_aside(&lines[at - 1]) || is_at_top();
    follows_an_end
        && !is_aside(&lines[at])
        && lines.get(at + 1).is_some_and(|next| !is_short(next) || is_aside(next))
}

pub fn find(lines: &[Line], source_len: usize) -> Titles {
    let mut junk = Vec::new();
    let mut reprinted = Vec::new();
    let mut lines = lines.to_vec();
    lines.dedup_by(|line, before| {
        let is_reprint =
            is_short(line) && is_short(before) && heading::bare(line.text) == heading::bare(before.text);
        reprinted.extend(is_reprint.then_some(before.start));
        junk.extend(is_reprint.then_some((line.start, Junk::RepeatedHeading)));
        is_reprint
    });
    let tagged = lines.iter().filter(|line| heading::tagged(html::within(line.text)).is_some());
    let tagged: BTreeSet<usize> = tagged.map(|line| line.start).collect();
    if !tagged.is_empty() {
        return Titles { starts: tagged, are_marked: true, are_reprinted: false, junk };
    }
    let listing =
        listing::find(&lines, is_short).filter(|list| have_chapters_length(&list.headings, source_len));
    if let Some(listing) = listing {
        junk.extend(listing.entries.into_iter().map(|start| (start, Junk::Contents)));
        return Titles {
            starts: listing.headings.into_iter().collect(),
            are_marked: false,
            are_reprinted: false,
            junk,
        };
    }
    if let Some(starts) = marked(&lines, source_len) {
        return Titles { starts: starts.into_iter().collect(), are_marked: true, are_reprinted: false, junk };
    }
    let alike = alike_and_apart(&lines, source_len);
    let are_reprinted = 3 * reprinted.len() > 2 * alike.len()
        && reprinted.len() >= LEAST_COUNT
        && have_chapters_length(&reprinted, source_len)
        && !is_huddled(&reprinted, source_len);
    let starts = if are_reprinted { reprinted.into_iter().collect() } else { alike };
    Titles { starts, are_marked: false, are_reprinted, junk }
}

fn alike_and_apart(lines: &[Line], source_len: usize) -> BTreeSet<usize> {
    let mut by_look: BTreeMap<_, Vec<&Line>> = BTreeMap::new();
    for at in (0..lines.len()).filter(|&at| may_be_title(lines, at)) {
        by_look.entry(look(&lines[at])).or_default().push(&lines[at]);
    }
    let groups = by_look.into_iter().map(|((_, ornament), group)| (ornament, set_off(group, lines)));
    let likely = groups.filter(|(_, starts)| are_chapters_apart(starts, source_len));
    match likely.max_by_key(|(_, starts)| starts.len()) {
        // Brackets also frame what a game or a "system" says in the story.
        Some((None | Some('【' | '[' | '（'), starts)) => without_crowded(&starts, source_len),
        Some((_, starts)) => starts.into_iter().collect(),
        None => BTreeSet::new(),
    }
}

fn may_be_title(lines: &[Line], at: usize) -> bool {
    let text = html::within(lines[at].text);
    let number = |text| match heading::form(text)? {
        Form::Numbered(readings) => Some(readings[0].number),
        _ => None,
    };
    // An item of a list may be a sentence, which has no heading's form.
    let ends_list = || {
        let item_before = html::within(lines[at.checked_sub(1)?].text).split('。').next()?;
        Some(number(item_before)? + 1 == number(text)?)
    };
    is_short(&lines[at])
        && stands_alone(lines, at)
        && !FRONT_HEADINGS.iter().any(|name| heading::bare(text).ends_with(name))
        // A 后记 is a heading already, and may be of any length.
        && heading::form(text) != Some(Form::Extra)
        && ends_list() != Some(true)
        && !label::states_a_figure(text)
}

fn have_chapters_length(starts: &[usize], source_len: usize) -> bool {
    (SHORTEST_CHAPTER_BYTES..=CHAPTER_BYTES).contains(&usual_distance(starts, source_len))
}

/// The lines that look like `sample`, however they are spaced.
pub fn like(sample: &Line, lines: &[Line]) -> BTreeSet<usize> {
    let closer = |line: &Line| line.text.chars().next_back().filter(|&c| !is_letter(c));
    let longest = LONGEST.max(2 * text::letters(sample.text));
    let is_alike = |line: &&Line| {
        let ends_alike = if is_short(sample) { is_short(line) } else { closer(line) == closer(sample) };
        look(line) == look(sample) && ends_alike && text::letters(line.text) <= longest
    };
    let is_set_off = sample.blanks_before > usual_blanks(lines);
    let alike = lines.iter().filter(is_alike).filter(|line| {
        !is_set_off || line.start == lines[0].start || line.blanks_before >= sample.blanks_before
    });
    alike.map(|line| line.start).collect()
}

/// The highest level of Markdown heading that parts the text into chapters.
fn marked(lines: &[Line], source_len: usize) -> Option<Vec<usize>> {
    let level = |line: &Line| markdown_heading(line.text).and(line.text.find(|c| c != '#'));
    let mut by_level: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for pair in lines.windows(2) {
        if let (Some(level), None) = (level(&pair[0]), level(&pair[1])) {
            by_level.entry(level).or_default().push(pair[0].start);
        }
    }
    by_level
        .into_values()
        .find(|starts| starts.len() > 1 && usual_distance(starts, source_len) <= CHAPTER_BYTES)
}

fn usual_blanks(lines: &[Line]) -> usize {
    percentile(lines.iter().map(|line| line.blanks_before as f64), 50.0) as usize
}

/// Where most of them have a wider space above than paragraphs do, the others are no titles.
fn set_off(group: Vec<&Line>, lines: &[Line]) -> Vec<usize> {
    let usual = usual_blanks(lines);
    let is_set_off = |at: usize| at == 0 || group[at].blanks_before > usual;
    let most_are = 2 * (0..group.len()).filter(|&at| is_set_off(at)).count() > group.len() + 1;
    (0..group.len()).filter(|&at| !most_are || is_set_off(at)).map(|at| group[at].start).collect()
}

/// Lines that fall by chance crowd together here and leave a void there.
fn are_chapters_apart(starts: &[usize], source_len: usize) -> bool {
    let (lengths, usual) = (distances(starts, source_len), usual_distance(starts, source_len));
    let crowded = lengths.iter().filter(|&&length| length * SHORTER < usual).count();
    starts.len() >= LEAST_COUNT
        && have_chapters_length(starts, source_len)
        && starts[0] <= usual
        && crowded * 6 <= starts.len()
        && lengths.iter().all(|&length| length <= usual * LONGER)
}

fn without_crowded(starts: &[usize], source_len: usize) -> BTreeSet<usize> {
    let usual = usual_distance(starts, source_len);
    let has_room = |&(nth, length): &(usize, usize)| nth == 0 || length * 2 * SHORTER >= usual;
    distances(starts, source_len)
        .into_iter()
        .enumerate()
        .filter(has_room)
        .map(|(nth, _)| starts[nth])
        .collect()
}
