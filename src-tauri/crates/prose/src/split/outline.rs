//! Weighs numbered headings against titles, and makes pieces of those that win.

use std::collections::{BTreeMap, HashMap};

use super::candidates::{self, Candidate, Link};
use super::heading::{self, Family, Form};
use super::junk::{self, Junk};
use super::recovery::{self, Recovered};
use super::sample::Sample;
use super::sequence;
use super::titles::{self, Titles};
use super::{CHAPTER_BYTES, Kind, Line, Listed, Piece, Role, usual_distance};
use crate::text;
use crate::text::section::{self, is_part, without_part};

/// A volume's heading and preface open its first chapter, unless the preface is a chapter's length.
const LONGEST_VOLUME_PREFACE_BYTES: usize = 9000;

#[derive(Default)]
pub struct Outline {
    /// By where they start.
    pub pieces: BTreeMap<usize, Piece>,
    /// By where the line starts.
    pub roles: HashMap<usize, Role>,
    /// The highest number in a table of contents.
    pub highest_listed: u32,
}

/// What a line turned out to be.
enum Mark<'a> {
    Chapter { printed: Option<u32>, title: &'a str },
    Recovered(Recovered<'a>),
    Extra(&'a str),
    Volume { preface: usize },
    Junk(Junk),
    Story,
}

impl Outline {
    pub fn of(lines: &[Line], source: &str, like: Option<&str>, contents: &[Listed]) -> Outline {
        let found = Outline::by_form(lines, source, like);
        let listed = Outline::from_marks(as_listed(contents, source), source);
        // Contents may list only the volumes.
        let is_full = 2 * listed.chapter_count() > found.chapter_count();
        if like.is_none() && is_full && listed.pieces.len() > 1 { listed } else { found }
    }

    fn chapter_count(&self) -> usize {
        self.pieces.values().filter(|piece| piece.kind == Kind::Chapter).count()
    }

    fn by_form(lines: &[Line], source: &str, like: Option<&str>) -> Outline {
        let source_len = source.len();
        let sample = like.and_then(|like| Sample::numbered(text::trim(like), lines));
        let candidates = candidates::find(lines, sample.as_ref());
        let mut chain = sequence::chapters(&candidates, source_len);
        let mut marks: BTreeMap<usize, Mark> =
            candidates.iter().map(|candidate| (candidate.start, mark(candidate))).collect();
        let title_at =
            |start: usize| heading::bare(lines[lines.partition_point(|line| line.start < start)].text);

        let pointed_at = like
            .filter(|_| sample.is_none())
            .and_then(|like| lines.iter().find(|line| line.text == text::trim(like)));
        let titles = match pointed_at {
            Some(line) => Titles { starts: titles::like(line, lines), ..Titles::default() },
            None => titles::find(lines, source_len),
        };
        let starts: Vec<usize> = chain.iter().map(|link| candidates[link.at].start).collect();
        let are_chapters = pointed_at.is_some() || outweigh(&titles, &chain, &starts, source_len);
        if are_chapters && (pointed_at.is_none() || !chain.iter().any(|link| link.reading.certain)) {
            chain.clear();
        }
        // A heading in the chapters' own style that has no number stands between them.
        let are_extras =
            titles.are_marked && starts.first().is_some_and(|first| titles.starts.contains(first));
        for &start in &titles.starts {
            let mark = marks.entry(start).or_insert(Mark::Story);
            match mark {
                Mark::Story if are_chapters => {
                    *mark = Mark::Chapter { printed: None, title: title_at(start) }
                }
                Mark::Story if are_extras && start > starts[0] => *mark = Mark::Extra(title_at(start)),
                _ => {}
            }
        }
        if are_chapters {
            marks.extend(titles.junk.iter().map(|&(start, junk)| (start, Mark::Junk(junk))));
        }
        for Link { at, reading } in &chain {
            let mark = match reading.number {
                0 => Mark::Extra(heading::bare(candidates[*at].text)),
                number => Mark::Chapter { printed: Some(number), title: reading.title },
            };
            marks.insert(candidates[*at].start, mark);
        }
        for heading in recovery::find(&chain, &candidates, lines, source) {
            marks.insert(heading.start, Mark::Recovered(heading));
        }
        let listed = candidates.iter().filter(|candidate| candidate.junk == Some(Junk::Contents));
        let highest_listed = listed.filter_map(|entry| Some(entry.reading()?.number)).max().unwrap_or(0);
        Outline { highest_listed, ..Outline::from_marks(marks, source) }
    }

    fn from_marks(marks: BTreeMap<usize, Mark>, source: &str) -> Outline {
        let mut outline = Outline::default();
        let mut volumes = Volumes::default();
        let mut after_heading = false;
        for (start, mark) in marks {
            let line = || heading::bare(text::lines(&source[start..]).next().unwrap_or_default());
            let (mut piece, title) = match mark {
                Mark::Chapter { printed, title } => (Piece { printed, ..Piece::default() }, title),
                Mark::Recovered(Recovered { end, number, title, slip, .. }) => {
                    (Piece { printed: Some(number), heading_end: end, slip, ..Piece::default() }, title)
                }
                Mark::Extra(title) => (Piece { kind: Kind::Extra, ..Piece::default() }, title),
                Mark::Junk(junk) => {
                    // A line of story may be said twice too; only a heading's reprint goes.
                    outline.roles.extend(
                        (after_heading || junk == Junk::Contents).then_some((start, Role::Junk(junk))),
                    );
                    continue;
                }
                Mark::Volume { preface } => {
                    let is_new = volumes.enter(line());
                    let role = if is_new { Role::Subheading } else { Role::Junk(Junk::RepeatedHeading) };
                    outline.roles.insert(start, role);
                    volumes.start =
                        volumes.start.or((is_new && preface < LONGEST_VOLUME_PREFACE_BYTES).then_some(start));
                    after_heading = true;
                    continue;
                }
                Mark::Story => {
                    after_heading = false;
                    continue;
                }
            };
            after_heading = true;
            piece.title = junk::tidy_title(title);
            if piece.slip.is_none()
                && let Some((volume, _)) = heading::parted_at_volume(line())
            {
                volumes.enter(volume);
            }
            let is_page = junk::page_in(title).is_some();
            if let Some(last) = outline.pieces.values_mut().next_back()
                && piece.printed.is_some()
                && last.printed == piece.printed
                && (is_page || is_part(&piece.title))
                && !volumes.is_pending
            {
                if !is_page {
                    last.title = without_part(&last.title).to_owned();
                }
                outline.roles.insert(
                    start,
                    if is_page { Role::Junk(Junk::RepeatedHeading) } else { Role::Subheading },
                );
                continue;
            }
            piece.heading = Some(start);
            piece.volume = std::mem::take(&mut volumes.is_pending).then(|| junk::tidy_title(volumes.title));
            outline.pieces.insert(volumes.start.take().unwrap_or(start), piece);
        }
        outline
    }
}

/// The volume that the headings have come to.
#[derive(Default)]
struct Volumes<'a> {
    title: &'a str,
    /// No chapter has opened it yet.
    is_pending: bool,
    /// Where its heading stands, if that is part of its first chapter.
    start: Option<usize>,
}

impl<'a> Volumes<'a> {
    /// Returns whether it is another than the last. Sites print the volume above every chapter.
    fn enter(&mut self, title: &'a str) -> bool {
        let letters = |title: &str| String::from_iter(title.chars().filter(|&c| text::is_letter(c)));
        let is_new = !letters(self.title).starts_with(&letters(title));
        if is_new {
            self.title = title;
            self.is_pending = true;
        }
        is_new
    }
}

/// Among numbered chapters, an entry with no number stands outside the count.
fn as_listed<'a>(contents: &[Listed], source: &'a str) -> BTreeMap<usize, Mark<'a>> {
    let line_of =
        |entry: &Listed| heading::bare(text::lines(&source[entry.start..]).next().unwrap_or_default());
    let numbered = |line: &'a str| {
        let Form::Numbered(readings) = heading::form(line)? else { return None };
        readings.into_iter().next().filter(|reading| !reading.family.is_loose() && reading.number > 0)
    };
    let numbers = contents.iter().filter_map(|entry| numbered(line_of(entry))).count();
    let are_numbered = 3 * numbers > contents.len();
    let mut marks = BTreeMap::new();
    for (nth, entry) in contents.iter().enumerate() {
        let title = line_of(entry);
        let length = contents.get(nth + 1).map_or(source.len(), |next| next.start) - entry.start;
        let is_volume =
            matches!(heading::form(title), Some(Form::Volume(_))) && length < LONGEST_VOLUME_PREFACE_BYTES;
        let mark = match numbered(title).filter(|_| are_numbered) {
            _ if entry.has_children || is_volume => Mark::Volume { preface: length },
            Some(reading) => Mark::Chapter { printed: Some(reading.number), title: reading.title },
            None if are_numbered || section::is_outside_count(title) => Mark::Extra(title),
            None => Mark::Chapter { printed: None, title },
        };
        marks.insert(entry.start, mark);
    }
    marks
}

fn mark<'a>(candidate: &Candidate<'a>) -> Mark<'a> {
    match (candidate.junk, &candidate.form) {
        (Some(junk), _) => Mark::Junk(junk),
        (None, Form::Extra) => Mark::Extra(heading::bare(candidate.text)),
        (None, Form::Volume(_)) => Mark::Volume { preface: candidate.body },
        (None, Form::Numbered(_)) => Mark::Story,
    }
}

/// Whether the titles are the chapters, and the numbered lines at `starts` only chance or sections.
fn outweigh(titles: &Titles, chain: &[Link], starts: &[usize], source_len: usize) -> bool {
    let Some(first) = chain.first() else { return true };
    let are_many_more = 2 * titles.starts.len() >= 3 * chain.len().max(2);
    if first.reading.family == Family::Sample {
        return false;
    } else if chain.iter().any(|link| link.reading.certain) {
        let opens_book = first.reading.number == 1 && titles.starts.first() >= starts.first();
        return chain.len() == 1 && are_many_more && (!opens_book || titles.are_reprinted);
    }
    let is_sound = first.reading.family != Family::Fused
        && chain.len() >= 3
        && usual_distance(starts, source_len) <= CHAPTER_BYTES;
    let are_unlike = !starts.iter().any(|start| titles.starts.contains(start));
    let may_be_volumes = are_unlike && first.reading.family.is_loose();
    are_unlike && titles.are_marked || are_many_more && (!is_sound || may_be_volumes)
}
