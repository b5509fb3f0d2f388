//! A chapter as a reader gets it: no markup, no notes, no indents.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::text::document::{Role, roles};
use crate::text::headings::Headings;
use crate::text::line_forms::markdown_heading;
use crate::text::markup::{LINE_BREAK, Line, Markup, ReadAs, Syntax};
use crate::text::numerals;
use crate::text::{self, is_blank, span_of};

const SCENE_BREAK: &str = "＊　＊　＊";
/// Fewer wide gaps than this are no habit of spacing.
const LEAST_HABIT: usize = 3;

pub struct Plain {
    /// The heading that it opens with, if that is more than a section's number.
    pub heading: Option<String>,
    /// That of a volume, where one stands above it.
    pub volume: Option<String>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub enum Block {
    Paragraph(String),
    /// A section's heading or a scene break, which is centred and not indented.
    Divider(String),
    /// A blank line between scenes.
    Gap,
}

impl Plain {
    pub fn of<'b>(source: &str, read_as: impl Into<ReadAs<'b>>) -> Plain {
        let markup = Markup::of(source, read_as.into());
        let syntax = markup.syntax;
        let lines: Vec<(Role, Line)> = roles(source, &markup).collect();
        let start_of = |part: &str| span_of(source, part).start;
        let first_paragraph = lines.iter().find(|(role, _)| *role == Role::Paragraph);
        let story_starts = first_paragraph.map_or(source.len(), |(_, line)| start_of(line.extent));
        let stands_on_top = |heading: &&str| start_of(heading) < story_starts;
        let is_title = |heading: &&str| {
            let is_section = source[..start_of(heading)].trim_end().ends_with("##");
            !(is_section && numerals::parse(heading).is_some())
        };
        let headings = Headings::of(source, &markup.notes);
        let heading = headings.own.filter(stands_on_top).filter(is_title);
        let volume = headings.volume.filter(stands_on_top);
        let head_ends = heading.or(volume).map_or(0, |heading| span_of(source, heading).end);

        let usual_gap = usual_gap(gaps(&lines));
        let mut blocks = Vec::new();
        for (role, line) in lines.iter().filter(|(_, line)| start_of(line.extent) >= head_ends) {
            match role {
                Role::Paragraph => push_paragraph(&mut blocks, line, usual_gap),
                _ if syntax == Syntax::Markdown && is_scene_break(&line.shown) => {
                    if start_of(line.extent) > story_starts {
                        blocks.push(Block::Divider(SCENE_BREAK.into()));
                    }
                }
                Role::Heading | Role::Rule => {
                    let words = markdown_heading(&line.shown).filter(|words| !words.is_empty());
                    blocks.push(Block::Divider(printable(words.unwrap_or(&line.shown))));
                }
            }
        }
        blocks.pop_if(|last| syntax == Syntax::Markdown && *last == Block::Divider(SCENE_BREAK.into()));
        let heading = heading.map(|heading| unmarked(heading, syntax));
        Plain {
            heading: heading.filter(|heading| !heading.is_empty()),
            volume: volume.map(|volume| unmarked(volume, syntax)),
            blocks,
        }
    }
}

fn push_paragraph(blocks: &mut Vec<Block>, line: &Line, usual_gap: usize) {
    if line.gap > usual_gap && matches!(blocks.last(), Some(Block::Paragraph(_))) {
        blocks.push(Block::Gap);
    }
    let parts = line.shown.split(LINE_BREAK).map(printable);
    blocks.extend(parts.filter(|part| !part.is_empty()).map(Block::Paragraph));
}

fn gaps(lines: &[(Role, Line)]) -> impl Iterator<Item = usize> {
    lines.windows(2).filter_map(|pair| match pair {
        [(Role::Paragraph, _), (Role::Paragraph, line)] => Some(line.gap),
        _ => None,
    })
}

/// How many blank lines most often part two paragraphs.
pub(crate) fn usual_gap(gaps: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for gap in gaps {
        *counts.entry(gap).or_default() += 1;
    }
    counts.retain(|&gap, &mut count| gap <= 1 || count >= LEAST_HABIT);
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map_or(1, |(gap, _)| gap)
}

/// Markdown's own. An ornament of the author's stays as it is.
fn is_scene_break(line: &str) -> bool {
    let is_drawn_with = |sign: char| line.chars().all(|c| c == sign || is_blank(c));
    is_drawn_with('#') || text::visible_chars(line) >= 3 && "-*_=".chars().any(is_drawn_with)
}

/// A heading as a reader gets it.
pub fn unmarked(heading: &str, syntax: Syntax) -> String {
    let markup = Markup::of(heading, syntax.into());
    printable(&String::from_iter(markup.lines(heading).map(|line| line.shown)))
}

/// Without the characters that show nothing, some of which no XML file may hold.
pub fn printable(line: &str) -> String {
    let is_shown =
        |c: &char| !c.is_control() && !matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{FEFF}' | '\u{200B}');
    let shown: String = line.replace(['\t', LINE_BREAK], " ").chars().filter(is_shown).collect();
    text::trim(&shown).to_owned()
}
