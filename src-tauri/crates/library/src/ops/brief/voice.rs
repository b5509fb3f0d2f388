//! The author's voice, as a model needs it before it writes.

use inkline_prose::findings::taste::Lesson;
use inkline_prose::findings::{self, Finding, Habits, rules};
use inkline_prose::text::letters;
use inkline_prose::text::person::Person;
use inkline_prose::text::stats::round;
use inkline_prose::voice::anchors::{Anchor, Exemplar, Pool, Speaker};
use inkline_prose::voice::{Basis, Standing};

use crate::book::chapter_text;
use crate::book::scope::Mode;
use crate::records::kind::RecordKind;
use crate::story::secrets::Secrets;
use crate::style::measured::MeasuredBook;
use crate::style::metric_sample::MetricSample;
use crate::style::offer::{CHAPTERS_FOR_COMPARING, CHAPTERS_FOR_SCENE};
use crate::style::reference::Origin;
use crate::style::yardstick::Yardstick;

const COMPACT_ANCHORS: usize = 3;
const FULL_ANCHORS: usize = 5;
/// One passage shows a scene's manner, and two the author's.
const EXEMPLARS: usize = 2;
/// A book that has little of the author's keeps the rest for anchors.
const LEAST_FURTHER_LETTERS: usize = 900;
const EXAMPLES_A_LESSON: usize = 2;
const CHAPTERS_FOR_SPEECH: usize = 8;
const MOST_ADVICE: usize = 3;
/// A fault of this severity in the last chapter earns advice by itself. A lesser one must recur.
const GRAVE: u8 = 4;
const NOTICEABLE: u8 = 2;

/// The author's own words that a brief quotes. No passage is quoted twice.
pub struct Quotations {
    pub anchors: Vec<Anchor>,
    /// The nearest to the scene first.
    pub exemplars: Vec<Exemplar>,
    pub speakers: Vec<Speaker>,
}

/// What is about to be written.
pub struct Occasion<'o> {
    /// The plan and the outline's line. With none, the exemplar is chosen by `last_lines`.
    pub scene: &'o str,
    pub previous: Option<usize>,
    /// The previous chapter's, which the brief has already.
    pub last_lines: &'o str,
}

impl Quotations {
    pub fn of(
        measured: &MeasuredBook,
        yardstick: &Yardstick,
        occasion: &Occasion,
        wants_exemplar: bool,
    ) -> Quotations {
        let Occasion { scene, previous, last_lines } = *occasion;
        let has_scene = letters(scene) > 0;
        let chapters = if has_scene || wants_exemplar { CHAPTERS_FOR_SCENE } else { CHAPTERS_FOR_COMPARING };
        let withhold_last_lines = |pool: &mut Pool| {
            if let Some(previous) = previous {
                pool.withhold(measured.file(previous), last_lines);
            }
        };
        let mut speeches = Vec::new();
        let mut quotations = yardstick.with_pool(chapters, |pool| {
            withhold_last_lines(pool);
            if has_scene {
                speeches = pool.speeches();
            }
            let mut exemplars: Vec<Exemplar> = Vec::new();
            while wants_exemplar
                && exemplars.len() < EXEMPLARS
                && let Some(exemplar) = pool.exemplar(if has_scene { scene } else { last_lines })
                && (exemplars.is_empty() || letters(&exemplar.text) >= LEAST_FURTHER_LETTERS)
            {
                pool.withhold(&exemplar.file, &exemplar.text);
                exemplars.push(exemplar);
            }
            let anchors = anchors(pool, scene, if wants_exemplar { FULL_ANCHORS } else { COMPACT_ANCHORS });
            Quotations { anchors, exemplars, speakers: Vec::new() }
        });
        if has_scene {
            // Someone who came into the story late has spoken only there.
            let end = previous.map_or(0, |previous| previous + 1);
            speeches.extend(yardstick.with_latest_pool(end, CHAPTERS_FOR_SPEECH, |pool| {
                withhold_last_lines(pool);
                pool.speeches()
            }));
            let passages = quotations
                .anchors
                .iter()
                .map(|anchor| &anchor.text)
                .chain(quotations.exemplars.iter().map(|exemplar| &exemplar.text));
            let (quoted, unquoted): (Vec<_>, Vec<_>) = speeches
                .into_iter()
                .partition(|speech| passages.clone().any(|passage| speech.is_in(passage)));
            // A name of one character is not searched for in prose, but it can open a speech's tag.
            let people = measured.dossier.in_table(RecordKind::Characters);
            let names: Vec<Vec<String>> = people
                .map(|person| [std::slice::from_ref(&person.name), &person.names[..]].concat())
                .collect();
            let cast: Vec<&[String]> = names.iter().map(Vec::as_slice).collect();
            quotations.speakers = Speaker::in_scene(scene, &cast, &unquoted, &quoted);
        }
        quotations
    }
}

/// Those nearest the scene, then one of each kind.
fn anchors(pool: &Pool, scene: &str, most: usize) -> Vec<Anchor> {
    let mut anchors = pool.nearest(scene, most - 1);
    for anchor in pool.varied_anchors(most) {
        if !anchors.iter().any(|known| known.text == anchor.text) {
            anchors.push(anchor);
        }
    }
    anchors.truncate(most);
    anchors
}

/// None where the author's own last chapter is told in another.
pub fn person(measured: &MeasuredBook, habits: &Habits, previous: Option<usize>) -> Option<Person> {
    let own = previous.filter(|&at| !measured.is_model_written(at));
    let latest = own.and_then(|at| measured.book.audited_profile(&measured.chapters()[at]));
    let lately = latest.and_then(|chapter| Habits::of(vec![chapter]).person());
    habits.person().filter(|person| lately.is_none_or(|lately| lately == *person))
}

pub fn learned(measured: &MeasuredBook, secrets: &Secrets) -> Vec<Lesson> {
    let mut lessons = measured.lessons();
    lessons.retain(|lesson| !secrets.are_in(&lesson.text));
    for lesson in &mut lessons {
        lesson.examples.retain(|example| !secrets.are_in(&example.before) && !secrets.are_in(&example.after));
        lesson.examples.truncate(EXAMPLES_A_LESSON);
    }
    lessons
}

/// Each tolerance that the author set by hand, as the range that it allows.
pub fn tolerances(measured: &MeasuredBook, sample: &MetricSample) -> Vec<String> {
    if !measured.has_bands_to_keep() {
        return Vec::new();
    }
    let baseline = sample.baseline();
    let mut lines = Vec::new();
    for (metric, tolerance) in measured.settings.tolerances() {
        let range = baseline.as_ref().map_or_else(String::new, |baseline| {
            let at = |percent: f64| round(baseline.bands[&metric].mu * (1.0 + percent / 100.0), 2);
            format!("，即 {}～{}", at(tolerance.low), at(tolerance.high))
        });
        let meaning = metric.meaning().split('；').next().unwrap_or_default();
        lines.push(format!("{}（{meaning}）：比平时 {tolerance}{range}", metric.label()));
    }
    lines
}

/// What to mind after the chapters `earlier`, of which the nearest comes first and stands as `previous`.
pub fn advice(measured: &MeasuredBook, earlier: &[usize], previous: Option<Standing>) -> Vec<String> {
    let mut advice: Vec<&str> = Vec::new();
    if measured.yardstick(None).basis() == Basis::People {
        advice.push("这本书还没有作者自己的文风：前面的章只接情节，不要学它们的腔调，用平常说话的口气写");
    } else if previous.is_some_and(|previous| previous.has_drifted()) {
        advice.push("上一章偏离了作者的文风：只接它的情节，不要接它的腔调");
    }
    let findings: Vec<Vec<Finding>> =
        earlier.iter().map(|&chapter| faults(measured, chapter, earlier)).collect();
    for (age, of_chapter) in findings.iter().enumerate() {
        for finding in of_chapter {
            let alike = findings.iter().flatten().filter(|other| other.key == finding.key);
            let recurs = alike.filter(|other| other.severity >= NOTICEABLE).count() >= 2;
            let line = rules::advice(finding.key);
            if (recurs || age == 0 && finding.severity >= GRAVE) && !advice.contains(&line) {
                advice.push(line);
            }
        }
    }
    advice.into_iter().take(MOST_ADVICE).map(str::to_owned).collect()
}

/// A chapter that the author ticked has none.
fn faults(measured: &MeasuredBook, chapter: usize, recent: &[usize]) -> Vec<Finding> {
    let yardstick = measured.yardstick(Some(chapter));
    let is_ticked = yardstick.reference.origin == Origin::Chosen(Mode::Custom);
    if is_ticked && yardstick.judges_a_member() {
        return Vec::new();
    }
    let Ok(read) = chapter_text::read(&measured.book, measured.file(chapter)) else { return Vec::new() };
    // A fault that the recent chapters share must not pass for a habit because they are in the baseline.
    let habits = yardstick.habits_without(if is_ticked { &[] } else { recent });
    measured.with_context(Some(chapter), habits, measured.wording_facts(), |context| {
        findings::audit(&measured.chapters()[chapter].document(&read.text), context)
    })
}
