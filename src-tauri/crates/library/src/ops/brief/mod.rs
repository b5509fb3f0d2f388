//! What a model needs before it writes a chapter, cut to a size that does not grow with the book.

mod budget;
mod story;
mod voice;

use inkline_prose::anchors::Anchor;
use inkline_prose::chapter_name::{MAX_NUMBER, number_in_reference};
use inkline_prose::document::Document;
use inkline_prose::drift::Standing;
use inkline_prose::drift::portrait::Portrait;
use inkline_prose::text::{self, clip};
use schemars::JsonSchema;
use serde::Serialize;

use crate::store::chapters;
use crate::story::planning::{self, Sheet};
use crate::style::measured::{self, MeasuredBook};
use crate::style::metric_sample::ScopeInfo;
use crate::{Book, Result, fail, limits};
use budget::Budget;
use voice::Quotations;

pub use story::{Card, Owed};

const RECENT_CHAPTERS: usize = 3;
const ENDING_CHARS: usize = 300;
const EXEMPLAR_INSTRUCTION: &str = "这是作者写的一整段原文。先把它从头读到尾，再照它的口气写这一章：句子的长短、用词、标点、对话的写法都要像出自同一个人。只学写法，不要搬它的情节和句子。";

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Brief {
    pub book: String,
    pub number: u32,
    pub is_next: bool,
    pub previous_chapter: Option<String>,
    pub previous_drift: Option<Standing>,
    /// The previous chapter's last lines.
    pub anchor: String,
    pub previous_hook: String,
    pub outline_direction: String,
    pub target_chars: Option<usize>,
    #[serde(flatten)]
    pub scope: Option<ScopeInfo>,
    /// Which chapters the voice is taken from.
    pub reference: String,
    pub voice_note: Option<String>,
    /// The person that the book is told in.
    pub person: Option<&'static str>,
    pub tolerances: Vec<String>,
    pub portrait: Vec<String>,
    pub anchors: Vec<Anchor>,
    pub exemplar: Option<String>,
    pub exemplar_file: Option<String>,
    pub exemplar_instruction: Option<&'static str>,
    pub advice: Vec<String>,
    pub requirements: Vec<String>,
    pub banned_words: Vec<String>,
    pub characters: Vec<Card>,
    pub open_plots: Vec<Owed>,
    pub summaries: Vec<String>,
    /// What did not fit, and what could not be read.
    pub omitted: Vec<String>,
    pub degraded: Vec<String>,
}

/// Where a chapter stands in the story. A part that cannot be read is left empty, and named in `degraded`.
#[derive(Default)]
struct Situation {
    number: u32,
    existing: Option<usize>,
    /// The chapters just before it, the nearest first.
    earlier: Vec<usize>,
    previous_text: String,
    direction: String,
    hook: String,
    degraded: Vec<String>,
}

impl Situation {
    fn of(measured: &MeasuredBook, chapter: Option<&str>) -> Result<Situation> {
        let number = number_meant(measured, chapter)?;
        let number_of = |at: usize| measured.chapters()[at].number;
        let is_earlier = |&at: &usize| {
            number_of(at).is_some_and(|n| n < number) && measured.chapters()[at].word_count() > 0
        };
        let mut situation = Situation {
            number,
            existing: (0..measured.chapters().len()).find(|&at| number_of(at) == Some(number)),
            earlier: (0..measured.chapters().len()).rev().filter(is_earlier).take(RECENT_CHAPTERS).collect(),
            ..Situation::default()
        };
        let book = &measured.book;
        let previous = situation.earlier.first().copied();
        let previous_text = previous.map(|at| Ok(chapters::read(book, measured.file(at))?.text)).transpose();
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
}

fn number_meant(measured: &MeasuredBook, chapter: Option<&str>) -> Result<u32> {
    match chapter.filter(|chapter| *chapter != "next") {
        None => Ok(measured.book.toc.highest_number() + 1),
        Some(reference) if let Some(number @ 1..=MAX_NUMBER) = number_in_reference(reference) => Ok(number),
        Some(reference) if let Some(number) = measured.chapters()[measured.find(reference)?].number => {
            Ok(number)
        }
        Some(reference) => fail!(Invalid, "「{reference}」没有章号。请给出章号；不给则是下一章。"),
    }
}

/// `chapter` is a reference or a number not yet written; without it, the next.
/// `full` doubles the room and adds the exemplar.
pub fn brief(book: &Book, chapter: Option<&str>, plan: Option<&str>, full: bool) -> Result<Brief> {
    let measured = measured::measure(book)?;
    let situation = Situation::of(&measured, chapter)?;
    let Situation { number, existing, .. } = situation;
    let mut budget = Budget::new(full);
    let scale = budget.scale;
    let scene = format!("{}\n{}", plan.unwrap_or_default(), situation.direction);
    let last_lines = ending(&situation.previous_text, ENDING_CHARS * scale);
    let previous = situation.earlier.first().copied();
    let previous_drift = previous
        .and_then(|at| Some(measured.yardstick(Some(at)).standing(measured.chapters()[at].profile()?)));
    let sample = measured.metric_sample(existing);
    let yardstick = measured.yardstick(existing);
    let habits = yardstick.habits();
    let portrait = Portrait::of(&habits);
    let usual_chars = portrait.as_ref().map(|portrait| portrait.chapter_length.div_ceil(100) * 100);
    let Quotations { mut anchors, exemplar } = Quotations::of(&yardstick, &scene, &last_lines, scale);
    let later_anchors = anchors.split_off(anchors.len().min(1));
    let anchor_size = |anchor: &Anchor| anchor.text.chars().count() + 6;
    let card_size = |card: &Card| card.name.chars().count() + card.description.chars().count() + 4;
    let owed_size = |owed: &Owed| owed.content.chars().count() + 28;
    let requirements = planning::profile_rows(book)?.iter().map(|row| clip(row, 70 * scale)).collect();

    // In order of need: a field that comes later gets what the earlier ones leave.
    let mut brief = Brief {
        anchor: budget.text(&last_lines, ENDING_CHARS),
        outline_direction: budget.text(&situation.direction, 160),
        previous_hook: budget.text(&situation.hook, 100),
        voice_note: measured.voice_note().map(|note| budget.text(&note, limits::VOICE_NOTE_CHARS)),
        tolerances: budget.lines("容差", voice::tolerances(&measured, &sample), 420),
        portrait: budget.lines("文风画像", portrait.map_or_else(Vec::new, |portrait| portrait.lines), 260),
        anchors: budget.list("锚段", anchors, 210, anchor_size),
        banned_words: budget.lines("禁用词", banned_words(&measured), 160),
        characters: budget.list(
            "人物",
            story::on_stage(book, &scene, &situation.previous_text, scale),
            330,
            card_size,
        ),
        open_plots: budget.list("伏笔", story::owed(book, number), 260, owed_size),
        summaries: budget.lines("摘要", story::recent_summaries(book, number, scale), 330),
        requirements: budget.lines("创作要求", requirements, 220),
        advice: budget.lines("提醒", voice::advice(&measured, &situation.earlier, previous_drift), 130),
        ..Brief::default()
    };
    brief.anchors.extend(budget.list("锚段", later_anchors, 420, anchor_size));
    brief.summaries.reverse();
    if let Some(exemplar) = exemplar {
        brief.exemplar = Some(exemplar.text);
        brief.exemplar_file = Some(exemplar.file);
        brief.exemplar_instruction = Some(EXEMPLAR_INSTRUCTION);
    }
    Ok(Brief {
        book: book.name.clone(),
        number,
        is_next: existing.is_none(),
        previous_chapter: previous.map(|at| measured.file(at).to_owned()),
        previous_drift,
        target_chars: measured.rules.target_chars.or(usual_chars),
        scope: Some(sample.info),
        reference: yardstick.in_words(),
        person: habits.person().map(|person| person.label()),
        omitted: budget.omitted,
        degraded: situation.degraded,
        ..brief
    })
}

fn banned_words(measured: &MeasuredBook) -> Vec<String> {
    let describe = |(word, instead): (String, Option<String>)| match instead {
        Some(instead) => format!("{word}（用「{instead}」）"),
        None => word,
    };
    measured.banned().into_iter().map(describe).collect()
}

/// The last whole sentences that fit, as the author typed them.
fn ending(chapter: &str, most: usize) -> String {
    let document = Document::parse(chapter);
    let body = document.paragraphs.iter().map(|paragraph| paragraph.source).collect::<Vec<_>>().join("\n");
    let tail = text::last_chars(&body, most);
    let cut =
        text::first_chars(tail, most / 3).find(['。', '！', '？', '\n']).filter(|_| tail.len() < body.len());
    cut.map_or(tail, |at| tail[at..].trim_start_matches(['。', '！', '？', '\n', '”', '」'])).to_owned()
}
