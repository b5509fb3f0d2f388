//! What a model needs before it writes a chapter, cut to a size that does not grow with the book.

pub(super) mod budget;
mod growing;
mod owed;
mod situation;
mod story;
mod text;
mod voice;

use inkline_prose::findings::taste::Lesson;
use inkline_prose::text::clip;
use inkline_prose::voice::anchors::{Anchor, Speaker};
use inkline_prose::voice::portrait::Portrait;
use inkline_prose::voice::traits;
use inkline_prose::voice::{Basis, Standing};
use schemars::JsonSchema;
use serde::Serialize;

use super::continuity::Card;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::story::stale::Stale;
use crate::story::summaries::{self, Recap};
use crate::story::{notes, planning};
use crate::style::measured;
use crate::style::metric_sample::ScopeInfo;
use crate::{Book, Result, limits, ranges};
use budget::Budget;
use growing::Growing;
pub use owed::Owed;
use situation::Situation;
use story::Story;
use voice::{Occasion, Quotations};

const ENDING_CHARS: usize = 300;
const DIRECTION_CHARS: usize = 240;
const HOOK_CHARS: usize = 100;
const REQUIREMENT_CHARS: usize = 100;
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
    pub basis: Basis,
    /// Which chapters the voice is taken from.
    pub reference: String,
    pub voice_note: Option<String>,
    /// The person that the book is told in.
    pub person: Option<&'static str>,
    pub tolerances: Vec<String>,
    pub portrait: Vec<String>,
    /// What a finding may later hold against the chapter.
    pub traits: Vec<String>,
    /// What gives a model away, where the author does not do it too.
    pub tells: Vec<String>,
    pub anchors: Vec<Anchor>,
    /// Earlier lines of the people whom the plan names.
    pub speakers: Vec<Speaker>,
    pub exemplar: Option<String>,
    pub second_exemplar: Option<String>,
    pub exemplar_file: Option<String>,
    pub exemplar_instruction: Option<&'static str>,
    /// What the author keeps taking out of a model's text.
    pub learned: Vec<Lesson>,
    pub advice: Vec<String>,
    pub requirements: Vec<String>,
    pub banned_words: Vec<String>,
    pub allowed_phrases: Vec<String>,
    /// The terms that the author wants used.
    pub lexicon: Vec<String>,
    pub bible: Vec<String>,
    /// From the author's own files, each after its file's name.
    pub notes: Vec<String>,
    pub status_card: Vec<String>,
    pub worldview: Vec<String>,
    pub characters: Vec<Card>,
    pub locations: Vec<Card>,
    pub items: Vec<Card>,
    pub timeline: Vec<String>,
    pub open_plots: Vec<Owed>,
    /// How many threads are withheld until a later chapter.
    pub secret_count: usize,
    /// Where something is left out as a secret, or as of a later chapter.
    pub withheld: Vec<&'static str>,
    pub summaries: Vec<String>,
    pub volume_summaries: Vec<String>,
    /// The earlier chapters that have none, as ranges.
    pub missing_summaries: Option<String>,
    /// Records that the text no longer supports, which are given nowhere else.
    pub stale: Vec<Stale>,
    pub recent_titles: Vec<String>,
    pub raw_mode: Option<&'static str>,
    /// What did not fit, and what could not be read.
    pub omitted: Vec<String>,
    pub degraded: Vec<String>,
}

/// `chapter` is a reference or a number not yet written; without it, the next.
/// `full` doubles the room and adds the exemplars.
pub fn brief(book: &Book, chapter: Option<&str>, plan: Option<&str>, full: bool) -> Result<Brief> {
    let measured = measured::measure(book)?;
    let situation = Situation::of(&measured, chapter)?;
    let Situation { number, existing, .. } = situation;
    let budget = Budget::new(measured.rules.brief_chars, full);
    let scene = format!("{}\n{}", plan.unwrap_or_default(), situation.direction);
    let ending = situation.ending(budget.scaled(ENDING_CHARS));
    let story = Story::of(&measured, &situation, &scene, &ending, budget);
    let recap = book.library.tolerate("摘要", Recap::of(book)).unwrap_or_default();
    summaries::warn_of_stale(book, &recap.stale);
    let previous = situation.earlier.first().copied();
    let previous_drift =
        previous.and_then(|at| Some(measured.yardstick(Some(at)).standing(measured.profile(at)?)));
    let sample = measured.metric_sample(existing);
    let yardstick = measured.yardstick(existing);
    let habits = yardstick.habits();
    let portrait = Portrait::of(&habits);
    let usual_chars = yardstick.members().chapter_length().map(|chars| chars.div_ceil(100) * 100);
    let occasion = Occasion { scene: &scene, previous, last_lines: &ending };
    let Quotations { anchors, exemplars, speakers } = Quotations::of(&measured, &yardstick, &occasion, full);
    let mut exemplars = exemplars.into_iter();
    let exemplar = exemplars.next();
    let requirements = planning::profile_rows(book)?;
    let notes = notes::bearing_on(book, number, &story.secrets, &scene, &situation.previous_text);
    let mut brief = Brief {
        book: book.name.clone(),
        number,
        is_next: existing.is_none(),
        previous_chapter: previous.map(|at| measured.file(at).to_owned()),
        previous_drift,
        anchor: ending,
        previous_hook: clip(&story.secrets.strike_from(&situation.hook), budget.scaled(HOOK_CHARS)),
        outline_direction: clip(
            &story.secrets.strike_from(&situation.direction),
            budget.scaled(DIRECTION_CHARS),
        ),
        target_chars: measured.rules.target_chars.or(usual_chars),
        basis: yardstick.basis(),
        reference: yardstick.in_words(),
        voice_note: measured.voice_note().map(|note| clip(&note, limits::VOICE_NOTE_CHARS)),
        person: voice::person(&measured, &habits, previous).map(|person| person.label()),
        tolerances: voice::tolerances(&measured, &sample),
        scope: Some(sample.info),
        portrait: portrait.map_or_else(Vec::new, |portrait| portrait.lines),
        traits: traits::traits(&habits),
        tells: traits::tells(&habits),
        anchors,
        speakers,
        exemplar_file: exemplar.as_ref().map(|exemplar| exemplar.file.clone()),
        exemplar_instruction: exemplar.as_ref().map(|_| EXEMPLAR_INSTRUCTION),
        exemplar: exemplar.map(|exemplar| exemplar.text),
        second_exemplar: exemplars.next().map(|exemplar| exemplar.text),
        learned: voice::learned(&measured, &story.secrets),
        advice: voice::advice(&measured, &situation.earlier, previous_drift),
        requirements: requirements
            .iter()
            .map(|row| clip(&story.secrets.strike_from(row), budget.scaled(REQUIREMENT_CHARS)))
            .collect(),
        banned_words: story.banned_words(),
        allowed_phrases: measured.rules.allowed_phrases.clone(),
        lexicon: if measured.settings.lexicon_first() { story.terms() } else { Vec::new() },
        bible: story.sheet(Sheet::Bible),
        notes: notes.excerpts,
        status_card: story.status_card(&recap, situation.is_latest),
        worldview: story.worldview(),
        timeline: story.timeline(),
        open_plots: story.owed(),
        secret_count: story.secrets.threads.len(),
        withheld: story.withheld().into_iter().chain(notes.withholds.then_some("作者的笔记")).collect(),
        stale: story.stale(&recap, situation.is_latest),
        missing_summaries: Some(ranges(&recap.lacking(book, number))).filter(|ranges| !ranges.is_empty()),
        recent_titles: story.titles(),
        raw_mode: measured.settings.raw_mode(),
        degraded: situation.degraded,
        ..Brief::default()
    };
    brief.fit(&story, &recap);
    Ok(brief)
}

impl Brief {
    /// Adds the cards and the summaries, each as far as there is room.
    fn fit(&mut self, story: &Story, recap: &Recap) {
        let mut characters = story.cards(RecordKind::Characters);
        let mut items = story.cards(RecordKind::Items);
        let mut locations = story.cards(RecordKind::Locations);
        let mut summaries = story.summaries(recap);
        let mut volume_summaries = story.volume_summaries(recap);
        let whole =
            [&self.anchor, &self.previous_hook, &self.outline_direction].into_iter().chain(&self.voice_note);
        let spent = whole.chain(&self.tolerances).map(|text| text.chars().count()).sum();
        self.omitted = story.budget.share(
            spent,
            &mut [
                ("人物", 18, &mut characters),
                ("作者的笔记", 24, &mut self.notes),
                ("伏笔", 9, &mut self.open_plots),
                ("摘要", 8, &mut summaries),
                ("锚段", 6, &mut self.anchors),
                ("文风画像", 7, &mut self.portrait),
                ("作者改稿的习惯", 9, &mut self.learned),
                ("写法的分寸", 8, &mut self.traits),
                ("模型腔", 7, &mut self.tells),
                ("人物的口吻", 6, &mut self.speakers),
                ("创作设定", 7, &mut self.bible),
                ("道具", 5, &mut items),
                ("地点", 4, &mut locations),
                ("创作状态卡", 4, &mut self.status_card),
                ("世界观", 4, &mut self.worldview),
                ("卷摘要", 5, &mut volume_summaries),
                ("创作要求", 4, &mut self.requirements),
                ("禁用词", 3, &mut self.banned_words),
                ("必用词", 3, &mut self.lexicon),
                ("过时的记录", 3, &mut self.stale),
                ("提醒", 3, &mut self.advice),
                ("时间线", 2, &mut self.timeline),
                ("标题", 2, &mut self.recent_titles),
                ("作者的说法", 1, &mut self.allowed_phrases),
            ],
        );
        let card = |card: &Growing| Card { name: card.name.clone(), description: card.text() };
        self.characters = characters.iter().map(card).collect();
        self.items = items.iter().map(card).collect();
        self.locations = locations.iter().map(card).collect();
        self.summaries = summaries.iter().map(Growing::text).collect();
        self.volume_summaries = volume_summaries.iter().map(Growing::text).collect();
        for latest_first in
            [&mut self.summaries, &mut self.volume_summaries, &mut self.timeline, &mut self.recent_titles]
        {
            latest_first.reverse();
        }
    }
}
