//! Where a chapter stands in the story.

use inkline_prose::text;
use inkline_prose::text::chapter_name::{MAX_NUMBER, number_in_reference};

use crate::book::chapter_text;
use crate::book::toc::Chapter;
use crate::records::sheet::Sheet;
use crate::story::planning;
use crate::style::measured::MeasuredBook;
use crate::{Book, Result, fail};

const RECENT_CHAPTERS: usize = 3;

/// A part that cannot be read is left empty, and named in `degraded`.
#[derive(Default)]
pub struct Situation {
    pub number: u32,
    pub existing: Option<usize>,
    /// No chapter after it has been written.
    pub is_latest: bool,
    /// The chapters just before it, the nearest first.
    pub earlier: Vec<usize>,
    pub previous_text: String,
    pub direction: String,
    pub hook: String,
    pub degraded: Vec<String>,
}

impl Situation {
    pub fn of(measured: &MeasuredBook, chapter: Option<&str>) -> Result<Situation> {
        let number = number_meant(measured, chapter)?;
        let all = 0..measured.chapters().len();
        let number_of = |at: usize| measured.chapters()[at].number;
        let written =
            || all.clone().filter(|&at| measured.chapters()[at].word_count() > 0 && number_of(at).is_some());
        let mut situation = Situation {
            number,
            existing: all.clone().find(|&at| number_of(at) == Some(number)),
            is_latest: written().all(|at| number_of(at) <= Some(number)),
            earlier: written()
                .rev()
                .filter(|&at| number_of(at) < Some(number))
                .take(RECENT_CHAPTERS)
                .collect(),
            ..Situation::default()
        };
        let book = &measured.book;
        let previous = situation.earlier.first().copied();
        let previous_text = previous.map(|at| story_of(book, &measured.chapters()[at])).transpose();
        let line = |sheet, number: u32| Ok(planning::numbered_lines(book, sheet)?.remove(&number));
        situation.previous_text = situation.or_empty(book, "上一章", previous_text);
        situation.direction = situation.or_empty(book, "剧情大纲", line(Sheet::Outline, number));
        let hook = line(Sheet::Hooks, previous.and_then(number_of).unwrap_or(number - 1));
        situation.hook = situation.or_empty(book, "钩子记录", hook);
        Ok(situation)
    }

    fn or_empty(&mut self, book: &Book, what: &str, part: Result<Option<String>>) -> String {
        if part.is_err() {
            self.degraded.push(format!("{what}读不了"));
        }
        book.library.tolerate(what, part).flatten().unwrap_or_default()
    }

    /// The previous chapter's last whole sentences that fit, as the author typed them.
    pub fn ending(&self, most_chars: usize) -> String {
        const ENDS: [char; 4] = ['。', '！', '？', '\n'];
        let body = &self.previous_text;
        let tail = text::last_chars(body, most_chars);
        let cut = text::first_chars(tail, most_chars / 3).find(ENDS).filter(|_| tail.len() < body.len());
        cut.map_or(tail, |at| tail[at..].trim_start_matches(|c| ENDS.contains(&c) || "”」".contains(c)))
            .to_owned()
    }
}

fn number_meant(measured: &MeasuredBook, chapter: Option<&str>) -> Result<u32> {
    match chapter.filter(|chapter| *chapter != "next") {
        None => Ok(measured.book.next_number()),
        Some(reference) if let Some(number @ 1..=MAX_NUMBER) = number_in_reference(reference) => Ok(number),
        Some(reference) if let Some(number) = measured.chapters()[measured.find(reference)?].number => {
            Ok(number)
        }
        Some(reference) => fail!(Invalid, "「{reference}」没有章号。请给出章号；不给则是下一章。"),
    }
}

/// Its paragraphs as the author typed them, one to a line.
fn story_of(book: &Book, chapter: &Chapter) -> Result<String> {
    let text = chapter_text::read(book, chapter.file())?.text;
    let document = chapter.document(&text);
    Ok(Vec::from_iter(document.paragraphs.iter().map(|paragraph| &*paragraph.source)).join("\n"))
}
