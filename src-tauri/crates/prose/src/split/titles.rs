//! Headings without numbers: lines of one look that stand alone, a chapter's length apart.

use std::collections::{BTreeMap, BTreeSet};

use super::heading::{self, Form};
use super::{CHAPTER_BYTES, Line, distances, html, junk, usual_distance, wrap};
use crate::document::markdown_heading;
use crate::stats::percentile;
use crate::text::{self, is_letter};

const LONGEST: usize = 20;
const LEAST_COUNT: usize = 3;
const SHORTEST_CHAPTER_BYTES: usize = 450;
/// Chapters are seldom so many times shorter, or longer, than is usual in their book.
const SHORTER: usize = 4;
const LONGER: usize = 6;

#[derive(Default)]
pub struct Titles {
    pub starts: BTreeSet<usize>,
    /// They have Markdown's `#`, as Word's heading styles do.
    pub are_marked: bool,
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
    if let Some(starts) = marked(lines, source_len) {
        return Titles { starts: starts.into_iter().collect(), are_marked: true };
    }
    let mut by_look: BTreeMap<_, Vec<&Line>> = BTreeMap::new();
    // A 后记 is a heading already, and may be of any length.
    let is_extra = |line: &Line| matches!(heading::form(line.text), Some(Form::Extra));
    for at in (0..lines.len())
        .filter(|&at| is_short(&lines[at]) && stands_alone(lines, at) && !is_extra(&lines[at]))
    {
        by_look.entry(look(&lines[at])).or_default().push(&lines[at]);
    }
    let groups = by_look.into_values().map(|group| set_off(group, lines));
    let likely = groups.filter(|starts| are_chapters_apart(starts, source_len)).max_by_key(Vec::len);
    Titles { starts: without_crowded(&likely.unwrap_or_default(), source_len), are_marked: false }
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
        && (SHORTEST_CHAPTER_BYTES..=CHAPTER_BYTES).contains(&usual)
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
