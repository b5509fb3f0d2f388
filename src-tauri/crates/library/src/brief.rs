//! What a model needs before it writes a chapter, cut to a size that does not grow with the book.

use std::cmp::Reverse;

use inkline_prose::anchors::Anchor;
use inkline_prose::audit::{self, Finding, rules};
use inkline_prose::chapter_name::{MAX_NUMBER, number_in_reference};
use inkline_prose::document::Document;
use inkline_prose::text::{self, clip};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cache::Chapter;
use crate::story::planning::Sheet;
use crate::story::table::{Row, Table};
use crate::story::threads::{is_open, recorded_chapters};
use crate::style::check::varied;
use crate::style::scope::{Mode, ScopeInfo};
use crate::style::{Sample, Study};
use crate::{Book, Object, Result, fail};

/// Characters of content in a compact brief. Labels and warnings take the reply to under 3,000.
const BUDGET: usize = 2050;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Brief {
    pub book: String,
    pub number: u32,
    pub is_next: bool,
    pub previous_chapter: Option<String>,
    /// The previous chapter's last lines.
    pub anchor: String,
    pub previous_hook: String,
    pub outline_direction: String,
    pub target_chars: Option<usize>,
    #[serde(flatten)]
    pub scope: Option<ScopeInfo>,
    pub portrait: Vec<String>,
    pub anchors: Vec<Anchor>,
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

#[derive(Serialize, JsonSchema)]
pub struct Card {
    pub name: String,
    pub description: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Owed {
    pub id: String,
    pub content: String,
    /// Chapters since it was last mentioned.
    pub distance: u32,
}

/// Hands out the room in order of asking, and notes who went without.
struct Budget {
    left: usize,
    scale: usize,
    omitted: Vec<String>,
}

impl Budget {
    fn text(&mut self, text: &str, most: usize) -> String {
        let kept = clip(text, most * self.scale);
        self.left = self.left.saturating_sub(kept.chars().count());
        kept
    }

    fn list<T>(&mut self, what: &str, mut items: Vec<T>, most: usize, size: impl Fn(&T) -> usize) -> Vec<T> {
        let mut room = self.left.min(most * self.scale);
        let fits = |item: &&T| {
            room.checked_sub(size(item))
                .map(|rest| (self.left, room) = (self.left - size(item), rest))
                .is_some()
        };
        let kept = items.iter().take_while(fits).count();
        self.omitted.extend((kept < items.len()).then(|| format!("{what} {} 条", items.len() - kept)));
        items.truncate(kept);
        items
    }

    fn lines(&mut self, what: &str, lines: Vec<String>, most: usize) -> Vec<String> {
        self.list(what, lines, most, |line| line.chars().count() + 3)
    }
}

impl Book {
    /// `chapter` is a reference or a number not yet written; without it, the next. `full` doubles the room.
    pub fn brief(&self, chapter: Option<&str>, plan: Option<&str>, full: bool) -> Result<Brief> {
        let study = self.study()?;
        let number = match chapter.filter(|chapter| *chapter != "next") {
            None => study.chapters.iter().filter_map(|chapter| chapter.name.number).max().unwrap_or(0) + 1,
            Some(reference) if let Some(number @ 1..=MAX_NUMBER) = number_in_reference(reference) => number,
            Some(reference) if let Some(number) = study.find(reference)?.number => number,
            Some(reference) => {
                fail!(Invalid, "「{reference}」没有章号。请给出章号，或省略 chapter 表示下一章。")
            }
        };
        let existing = study.chapters.iter().find(|chapter| chapter.name.number == Some(number));
        let is_earlier = |chapter: &&Chapter| {
            chapter.name.number.is_some_and(|other| other < number) && chapter.word_count() > 0
        };
        let earlier: Vec<&Chapter> = study.chapters.iter().rev().filter(is_earlier).take(3).collect();
        let sample = study.sample(existing.map(|chapter| chapter.name.file.as_str()));
        let mut degraded = Vec::new();
        let mut optional = |what: &str, line: Result<Option<String>>| {
            degraded.extend(line.is_err().then(|| format!("{what}读不了")));
            self.library.tolerate(what, line).flatten().unwrap_or_default()
        };
        let previous = optional(
            "上一章",
            earlier.first().map(|chapter| Ok(self.read(&chapter.name.file)?.text)).transpose(),
        );
        let line = |sheet, number: u32| Ok(self.numbered_lines(sheet)?.remove(&number));
        let direction = optional("剧情大纲", line(Sheet::Outline, number));
        let hook = optional(
            "钩子记录",
            line(Sheet::Hooks, earlier.first().and_then(|chapter| chapter.name.number).unwrap_or(number - 1)),
        );
        let scene = format!("{}\n{direction}", plan.unwrap_or_default());

        let scale = if full { 2 } else { 1 };
        let mut budget = Budget { left: BUDGET * scale, scale, omitted: Vec::new() };
        let portrait = (!sample.profiles.is_empty()).then(|| sample.voice().portrait());
        let mut anchors =
            sample.draw(
                |pool| if text::letters(&scene) > 0 { pool.nearest(&scene, 2 * scale) } else { Vec::new() },
            );
        let nearest: Vec<String> = anchors.iter().map(|anchor| anchor.text.clone()).collect();
        anchors
            .extend(varied(sample.anchors(), 5).into_iter().filter(|anchor| !nearest.contains(&anchor.text)));
        anchors.truncate(1 + 2 * scale);
        let anchor_size = |anchor: &Anchor| anchor.text.chars().count() + 6;
        let later_anchors = anchors.split_off(anchors.len().min(1));
        let banned = study.banned().into_iter().map(|(word, instead)| {
            instead.map_or(word.clone(), |instead| format!("{word}（用「{instead}」）"))
        });
        // In order of need: a field that comes later gets what the earlier ones leave.
        let mut brief = Brief {
            anchor: budget.text(&ending(&previous, 300 * scale), 300),
            outline_direction: budget.text(&direction, 160),
            previous_hook: budget.text(&hook, 100),
            portrait: budget.lines(
                "文风画像",
                portrait.as_ref().map_or_else(Vec::new, |portrait| portrait.lines.clone()),
                260,
            ),
            anchors: budget.list("锚段", anchors, 210, anchor_size),
            banned_words: budget.lines("禁用词", banned.collect(), 160),
            characters: budget.list("人物", self.on_stage(&scene, &previous, scale), 330, |card| {
                card.name.chars().count() + card.description.chars().count() + 4
            }),
            open_plots: budget
                .list("伏笔", self.owed(number), 260, |owed| owed.content.chars().count() + 28),
            summaries: budget.lines("摘要", self.recent_summaries(number, scale), 330),
            requirements: budget.lines(
                "创作要求",
                self.profile_rows()?.iter().map(|row| clip(row, 70 * scale)).collect(),
                220,
            ),
            advice: budget.lines("提醒", study.recurring_faults(&sample, &earlier), 130),
            ..Brief::default()
        };
        brief.anchors.extend(budget.list("锚段", later_anchors, 420, anchor_size));
        brief.summaries.reverse();
        Ok(Brief {
            book: self.name.clone(),
            number,
            is_next: existing.is_none(),
            previous_chapter: earlier.first().map(|chapter| chapter.name.file.clone()),
            target_chars: study
                .ledger
                .wishes
                .target_chars
                .or(portrait.map(|portrait| portrait.chapter_length.div_ceil(100) * 100)),
            scope: Some(sample.info),
            omitted: budget.omitted,
            degraded,
            ..brief
        })
    }

    /// Those the scene names, then those the previous chapter names most.
    fn on_stage(&self, scene: &str, previous: &str, scale: usize) -> Vec<Card> {
        let mut cast = self.cast().unwrap_or_default();
        cast.retain(|character| character.mentions_in(scene) + character.mentions_in(previous) > 0);
        cast.sort_by_cached_key(|character| {
            Reverse((character.mentions_in(scene) > 0, character.mentions_in(previous)))
        });
        cast.iter()
            .map(|character| Card {
                name: clip(&character.name, 20),
                description: clip(&character.card, 70 * scale),
            })
            .collect()
    }

    /// The longest unmentioned first; a thread of high priority counts as ten chapters older.
    fn owed(&self, number: u32) -> Vec<Owed> {
        let threads = self.library.tolerate("伏笔", self.rows(Table::Threads)).unwrap_or_default();
        let distance = |thread: &Object| {
            number - recorded_chapters(thread).filter(|&chapter| chapter <= number).max().unwrap_or(number)
        };
        let is_planted =
            |thread: &&Object| recorded_chapters(thread).min().is_none_or(|first| first <= number);
        let mut open: Vec<&Object> =
            threads.iter().filter(|thread| is_open(thread)).filter(is_planted).collect();
        open.sort_by_cached_key(|thread| {
            Reverse(distance(thread) + if thread.keyword("priority") == "high" { 10 } else { 0 })
        });
        open.into_iter()
            .map(|thread| Owed {
                id: clip(&thread.text("id"), 16),
                content: clip(&thread.text("content"), 50),
                distance: distance(thread),
            })
            .collect()
    }

    /// The latest first.
    fn recent_summaries(&self, number: u32, scale: usize) -> Vec<String> {
        let rows = self.library.tolerate("摘要", self.rows(Table::Summaries)).unwrap_or_default();
        let earlier = rows
            .iter()
            .rev()
            .filter(|row| number_in_reference(&row.text("chapter")).is_some_and(|other| other < number));
        earlier
            .take(3)
            .map(|row| clip(&format!("{}：{}", row.text("chapter"), row.text("summary")), 105 * scale))
            .collect()
    }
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

impl Study {
    /// Advice for faults in two of the last three chapters, or grave in the last. The author's own baseline has none.
    fn recurring_faults(&self, sample: &Sample, earlier: &[&Chapter]) -> Vec<String> {
        let faults = |chapter: &&Chapter| {
            let file = chapter.name.file.as_str();
            let is_chosen = sample.info.baseline_mode == Mode::Custom
                && self.scope.chapters.iter().any(|chosen| chosen == file);
            let Some(read) = self.book.read(file).ok().filter(|_| !is_chosen) else { return Vec::new() };
            // A fault that the recent chapters share must not pass for a habit because they are in the baseline.
            let mut sample = self.sample(Some(file));
            if sample.info.baseline_mode == Mode::All {
                sample.profiles.retain(|profile| {
                    !earlier
                        .iter()
                        .any(|recent| recent.profile().is_some_and(|own| std::ptr::eq(own, *profile)))
                });
            }
            self.with_context(&sample, Some(file), |context| {
                audit::audit(&Document::parse(&read.text), context)
            })
        };
        let findings: Vec<Vec<Finding>> = earlier.iter().map(faults).collect();
        let mut advice: Vec<String> = Vec::new();
        for (age, finding) in findings
            .iter()
            .enumerate()
            .flat_map(|(age, findings)| findings.iter().map(move |finding| (age, finding)))
        {
            let chapters = findings
                .iter()
                .flatten()
                .filter(|other| other.key == finding.key && other.severity >= 2)
                .count();
            let line = Some(rules::advice(finding.key))
                .filter(|_| chapters >= 2 || age == 0 && finding.severity >= 4);
            advice.extend(line.filter(|line| !advice.iter().any(|given| given == line)).map(str::to_owned));
        }
        advice.truncate(3);
        advice
    }
}
