//! Weighs numbered headings against titles, and makes pieces of those that win.

use std::collections::{BTreeMap, HashMap};

use super::candidates::{self, Candidate, Link};
use super::heading::{self, Family, Form};
use super::junk::{self, Junk};
use super::sample::Sample;
use super::sequence;
use super::titles::{self, Titles};
use super::{CHAPTER_BYTES, Kind, Line, Piece, Role, usual_distance};
use crate::text;
use crate::text::section::{is_part, without_part};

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
    Extra(&'a str),
    Volume { preface: usize },
    Junk(Junk),
    Story,
}

impl Outline {
    pub fn of(lines: &[Line], source_len: usize, like: Option<&str>) -> Outline {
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
        let listed = candidates.iter().filter(|candidate| candidate.junk == Some(Junk::Contents));
        let highest_listed = listed.filter_map(|entry| Some(entry.reading()?.number)).max().unwrap_or(0);
        Outline { highest_listed, ..Outline::from_marks(marks) }
    }

    fn from_marks(marks: BTreeMap<usize, Mark>) -> Outline {
        let mut outline = Outline::default();
        let (mut volume_start, mut after_heading) = (None, false);
        for (start, mark) in marks {
            let (kind, printed, title) = match mark {
                Mark::Chapter { printed, title } => (Kind::Chapter, printed, junk::tidy_title(title)),
                Mark::Extra(title) => (Kind::Extra, None, junk::tidy_title(title)),
                Mark::Junk(junk) => {
                    // A line of story may be said twice too; only a heading's reprint goes.
                    outline.roles.extend(
                        (after_heading || junk == Junk::Contents).then_some((start, Role::Junk(junk))),
                    );
                    continue;
                }
                Mark::Volume { preface } => {
                    outline.roles.insert(start, Role::Subheading);
                    volume_start = volume_start.or((preface < LONGEST_VOLUME_PREFACE_BYTES).then_some(start));
                    after_heading = true;
                    continue;
                }
                Mark::Story => {
                    after_heading = false;
                    continue;
                }
            };
            after_heading = true;
            let is_continued =
                |last: &&mut Piece| printed.is_some() && last.printed == printed && is_part(&title);
            if let Some(last) = outline
                .pieces
                .values_mut()
                .next_back()
                .filter(is_continued)
                .filter(|_| volume_start.is_none())
            {
                last.title = without_part(&last.title).to_owned();
                outline.roles.insert(start, Role::Subheading);
                continue;
            }
            let opens_volume = volume_start.is_some();
            let piece =
                Piece { kind, printed, title, heading: Some(start), opens_volume, ..Piece::default() };
            outline.pieces.insert(volume_start.take().unwrap_or(start), piece);
        }
        outline
    }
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
        return chain.len() == 1 && first.reading.number > 1 && are_many_more;
    }
    let is_sound = first.reading.family != Family::Fused
        && chain.len() >= 3
        && usual_distance(starts, source_len) <= CHAPTER_BYTES;
    let are_unlike = !starts.iter().any(|start| titles.starts.contains(start));
    let may_be_volumes = are_unlike && first.reading.family.is_loose();
    are_unlike && titles.are_marked || are_many_more && (!is_sound || may_be_volumes)
}
