//! Cuts a note into items: each paragraph, each entry of a list with what is beneath it, each row of a table.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::Topic;
use crate::story::labels::{self, ALIAS_LABELS, NAME_LABELS};
use crate::text::chapter_name;
use crate::text::markup;
use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{self, is_blank, letters, trim};

const LEAD_CHARS: usize = 24;
/// A line of no more letters, with no sentence in it, may be a title.
const TITLE_LETTERS: usize = 12;
/// A title that has no `#` ranks below all that have.
const PLAIN_LEVEL: usize = 7;
const CHAPTER_COLUMNS: [&str; 7] = ["章", "章节", "章号", "章数", "章次", "chapter", "回目"];

pub type Chapters = RangeInclusive<u32>;

#[derive(Clone)]
pub struct Item {
    pub line: usize,
    pub(super) topic: Topic,
    /// The file's name, then the headings above it.
    pub(super) trail: Vec<String>,
    /// What it opens with, before a colon: a name or a label. Of a row, its name.
    pub(super) lead: String,
    /// Of those whom it is about, in simplified characters.
    pub(super) names: Vec<String>,
    /// A row's cells, each after its column's name. Otherwise its line, and each line beneath it.
    pub(super) parts: Vec<String>,
    pub(super) is_row: bool,
    /// Its number in a list.
    pub(super) number: Option<u32>,
    /// Those that it, or the nearest heading above it, is labelled with.
    pub(super) chapters: Option<Chapters>,
    /// They are its own, and not a heading's.
    pub(super) is_labelled: bool,
}

impl Item {
    /// Stands for words that are in no note.
    pub(super) fn about(topic: Topic, name: Option<&str>) -> Item {
        Item {
            line: 0,
            topic,
            trail: Vec::new(),
            lead: String::new(),
            names: Vec::from_iter(name.map(str::to_owned)),
            parts: Vec::new(),
            is_row: false,
            number: None,
            chapters: None,
            is_labelled: false,
        }
    }

    pub(super) fn text(&self) -> String {
        self.parts.join("；")
    }

    /// The headings above it, less one that only repeats the file's name.
    pub(super) fn title(&self) -> String {
        let headings = self.trail[1..].iter().filter(|heading| !self.trail[0].contains(*heading));
        headings.map(String::as_str).collect::<Vec<_>>().join("：")
    }

    /// The other names that it gives someone.
    pub(super) fn aliases(&self) -> Vec<&str> {
        let labelled = self.parts.iter().map(|part| labels::split(part));
        let lists = labelled.filter(|(label, _)| ALIAS_LABELS.contains(label) || NAME_LABELS.contains(label));
        lists.flat_map(|(_, names)| labels::list(names)).collect()
    }
}

/// Each chapter, or run of them, that `text` names, with where the words for it begin.
pub(super) fn chapters_in(text: &str) -> Vec<(usize, Chapters)> {
    chapter_spans(text).into_iter().map(|(span, chapters)| (span.start, chapters)).collect()
}

pub(super) fn chapter_spans(text: &str) -> Vec<(text::Span, Chapters)> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let number = format!("([{NUMERAL_CLASS}]+)");
        let to = "[-–—~～至到]";
        let chinese = format!(r"第\s*{number}\s*(?:[章回话]?\s*{to}\s*第?\s*{number}\s*)?[章回话]");
        let bare = format!(r"([0-9]+)\s*(?:{to}\s*([0-9]+)\s*)?章");
        let english = format!(r"(?i-u:\b(?:chapter|ch))[ ._-]?([0-9]+)(?:{to}([0-9]+))?");
        Regex::new(&format!("{chinese}|{bare}|{english}")).expect("valid")
    });
    let mut named = Vec::new();
    for found in NAMED.captures_iter(text) {
        let ends: Vec<u32> =
            found.iter().skip(1).flatten().filter_map(|end| numerals::parse(end.as_str())).collect();
        if let (Some(whole), Some(&first), Some(&last)) = (found.get(0), ends.first(), ends.last()) {
            named.push((whole.range(), first..=last.max(first)));
        }
    }
    named
}

fn opening_chapters(text: &str) -> Option<Chapters> {
    let (at, chapters) = chapters_in(text).into_iter().next()?;
    (letters(&text[..at]) == 0).then_some(chapters)
}

/// `12`, `012 夜渡` or `11-15`, in a cell or as a file's name.
pub(super) fn bare_chapters(text: &str) -> Option<Chapters> {
    let figures = text.split(|c: char| !c.is_ascii_digit()).next()?;
    let is_alone = text[figures.len()..].chars().next().is_none_or(chapter_name::is_separator);
    let one = figures.parse().ok().filter(|_| is_alone).map(|number| (number, number));
    chapter_name::run(text).or(one).map(|(first, last)| first..=last)
}

/// Where links name their files: `[[阿蒲` and `](阿蒲.md`.
pub fn links(text: &str) -> Vec<text::Span> {
    static TARGET: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[\[[^\]|#\n]*|\]\([^)\n]*").expect("valid"));
    TARGET.find_iter(text).map(|target| target.range()).collect()
}

/// Without emphasis, and with a link as its words.
fn plain(line: &str) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"!\[\[[^\]]*\]\]|\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|!?\[([^\]]*)\]\([^)]*\)").expect("valid")
    });
    let unlinked = LINK.replace_all(line, "$1$2").replace("**", "").replace('`', "").replace("::", "：");
    trim(&unlinked).trim_start_matches(['>', ' ']).to_owned()
}

/// A line's words without its bullet or number, that number, and whether it had either.
fn unlisted(line: &str) -> (&str, Option<u32>, bool) {
    let bulleted = labels::bullet(line);
    let words = bulleted.unwrap_or(line);
    let rest = words.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest
        .strip_prefix(['.', '、', ')', '）', ' '])
        .filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
    match (words[..words.len() - rest.len()].parse().ok(), after) {
        (Some(number), Some(after)) if !rest.starts_with(' ') => (trim(after), Some(number), true),
        (Some(number), Some(_)) if bulleted.is_some() => (words, Some(number), true),
        _ => (words, None, bulleted.is_some()),
    }
}

fn lead_of(words: &str) -> &str {
    let label = labels::split(words).0;
    let lead = label.split(['，', ',', '。']).next().unwrap_or_default();
    if lead.chars().count() <= LEAD_CHARS { lead } else { "" }
}

/// The lines of the front matter, a list's entries joined to their key.
fn properties(front_matter: &str) -> Vec<String> {
    let mut properties: Vec<String> = Vec::new();
    for line in text::lines(front_matter).filter(|line| letters(line) > 0) {
        let line = plain(line).replace(['[', ']', '"'], "");
        match (labels::bullet(&line), properties.last_mut()) {
            (Some(entry), Some(property)) => *property += &format!(" {entry},"),
            _ => properties.push(line),
        }
    }
    properties
}

struct Reader {
    stem: String,
    /// With their levels.
    headings: Vec<(usize, String)>,
    columns: Vec<String>,
    /// Of the last item, while lines may still be beneath it.
    indent: Option<usize>,
    items: Vec<Item>,
}

pub(super) fn of(stem: &str, source: &str) -> Vec<Item> {
    let mut reader = Reader {
        stem: stem.to_owned(),
        headings: Vec::new(),
        columns: Vec::new(),
        indent: None,
        items: Vec::new(),
    };
    for property in properties(markup::front_matter(source)) {
        reader.push(1, lead_of(&property), vec![property.clone()]);
    }
    let typed: Vec<&str> = text::lines(source).collect();
    let lines: Vec<_> =
        markup::lines(source, &markup::notes(source)).filter(|line| letters(&line.shown) > 0).collect();
    for (at, line) in lines.iter().enumerate() {
        let indent =
            typed.get(line.number - 1).map_or(0, |typed| typed.chars().take_while(|&c| is_blank(c)).count());
        let next = lines.get(at + 1).map(|next| plain(&next.shown)).unwrap_or_default();
        reader.read(line.number, indent, &line.shown, &next);
    }
    reader.items
}

impl Reader {
    fn read(&mut self, number: usize, indent: usize, typed: &str, next: &str) {
        let line = plain(typed);
        if line.starts_with('|') {
            return self.read_row(number, &line);
        }
        self.columns.clear();
        let (words, listed_as, is_listed) = unlisted(&line);
        if let Some((level, title)) =
            heading(typed, &line, next).filter(|_| !is_listed || line.starts_with('#'))
        {
            self.headings.retain(|(above, _)| *above < level);
            self.headings.push((level, title.to_owned()));
            self.indent = None;
            // A heading may be all that an outline says of a chapter, or a sheet of a person.
            if opening_chapters(title).is_some() || bare_chapters(title).is_some() {
                self.push(number, "", vec![title.to_owned()]);
                if let Some(item) = self.items.last_mut() {
                    item.is_labelled = opening_chapters(title).is_some();
                    item.trail.pop();
                    item.number = bare_chapters(title).map(|chapters| *chapters.start());
                }
            }
            return;
        }
        let is_beneath = self.indent.is_some_and(|own| indent > own || labels::is_detail(words));
        if let Some(item) = self.items.last_mut().filter(|_| is_beneath && opening_chapters(words).is_none())
        {
            return item.parts.push(words.to_owned());
        }
        let item = self.push(number, lead_of(words), vec![words.to_owned()]);
        item.number = listed_as;
        if let Some(chapters) = opening_chapters(words) {
            item.chapters = Some(chapters);
            item.is_labelled = true;
        }
        let introduces = is_listed || !labels::split(words).1.is_empty();
        self.indent = (introduces && !labels::is_detail(words)).then_some(indent);
    }

    fn read_row(&mut self, number: usize, line: &str) {
        let cells: Vec<String> =
            line.trim_matches('|').split('|').map(|cell| trim(cell).to_owned()).collect();
        if self.columns.is_empty() {
            self.columns = cells;
            return;
        }
        let cell_under = |names: &[&str]| {
            cells.get(self.columns.iter().position(|column| names.contains(&column.to_lowercase().as_str()))?)
        };
        let is_a_name = |cell: &&String| cell.contains(text::is_han);
        let lead =
            cell_under(&NAME_LABELS).or_else(|| cells.iter().find(is_a_name)).cloned().unwrap_or_default();
        let in_column = cell_under(&CHAPTER_COLUMNS)
            .and_then(|cell| opening_chapters(cell).or_else(|| bare_chapters(cell)));
        let chapters = in_column.or_else(|| opening_chapters(&cells[0]));
        let filled = self.columns.iter().zip(&cells).filter(|(_, cell)| letters(cell) > 0);
        let parts = filled.map(|(column, cell)| format!("{column}：{cell}")).collect();
        self.indent = None;
        let item = self.push(number, lead_of(&lead), parts);
        item.is_row = true;
        if chapters.is_some() {
            item.chapters = chapters;
            item.is_labelled = true;
        }
    }

    fn push(&mut self, line: usize, lead: &str, parts: Vec<String>) -> &mut Item {
        let mut trail = vec![self.stem.clone()];
        trail.extend(self.headings.iter().map(|(_, title)| title.clone()));
        let chapters = trail.iter().rev().find_map(|title| Some(chapters_in(title).into_iter().next()?.1));
        let lead = lead.to_owned();
        self.items.push(Item { line, trail, lead, parts, chapters, ..Item::about(Topic::General, None) });
        self.items.last_mut().expect("just pushed")
    }
}

/// Its level and its words, if the line is a title. `line` is `typed` made plain.
fn heading<'l>(typed: &str, line: &'l str, next: &str) -> Option<(usize, &'l str)> {
    let unmarked = line.trim_start_matches('#');
    if unmarked.len() < line.len() && (unmarked.starts_with(is_blank) || unmarked.starts_with('第')) {
        return Some((line.len() - unmarked.len(), trim(unmarked)));
    }
    let (label, rest) = labels::split(line);
    if NAME_LABELS.contains(&label) && !rest.is_empty() {
        return Some((PLAIN_LEVEL + 1, rest));
    } else if opening_chapters(line).is_some() {
        return Some((PLAIN_LEVEL, line));
    }
    let is_set_off =
        line.starts_with('【') && line.ends_with('】') || typed.starts_with("**") && typed.ends_with("**");
    let introduces = labels::is_detail(unlisted(next).0) && !line.contains(['。', '，']);
    let is_title = rest.is_empty() && letters(line) <= TITLE_LETTERS && (is_set_off || introduces);
    let level = if labels::is_detail(label) { PLAIN_LEVEL + 2 } else { PLAIN_LEVEL + 1 };
    is_title.then(|| (level, label.trim_matches(['【', '】'])))
}
