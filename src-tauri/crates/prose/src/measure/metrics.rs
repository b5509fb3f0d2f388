//! The six descriptive metrics.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::document::Document;
use crate::text::is_han;
use crate::text::lexicon::List;
use crate::text::stats::{per_thousand, ratio, round};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Metric {
    Complexity,
    ModifierDensity,
    AbstractDensity,
    ActionDensity,
    HedgeDensity,
    GapIndex,
}

/// A value for each metric, in the order of [`Metric::ALL`].
pub type Metrics = [f64; 6];

impl Metric {
    pub const ALL: [Metric; 6] = [
        Metric::Complexity,
        Metric::ModifierDensity,
        Metric::AbstractDensity,
        Metric::ActionDensity,
        Metric::HedgeDensity,
        Metric::GapIndex,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Metric::Complexity => "complexity",
            Metric::ModifierDensity => "modifierDensity",
            Metric::AbstractDensity => "abstractDensity",
            Metric::ActionDensity => "actionDensity",
            Metric::HedgeDensity => "hedgeDensity",
            Metric::GapIndex => "gapIndex",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Metric::Complexity => "句法复杂度",
            Metric::ModifierDensity => "修饰密度",
            Metric::AbstractDensity => "抽象度",
            Metric::ActionDensity => "动作密度",
            Metric::HedgeDensity => "不确定性",
            Metric::GapIndex => "留白指数",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Metric::Complexity => "一句话平均有几个分句；越高，句子越绵长。",
            Metric::ModifierDensity => "每千字有几处「…的」「…地」；越高，形容越多。",
            Metric::AbstractDensity => "每千字有几个「安全感」「可能性」这样的抽象词；越高，越像在讲道理。",
            Metric::ActionDensity => "每千字有几个推、拿、走这样的动作；越高，画面越在动。",
            Metric::HedgeDensity => "每千字有几个「似乎」「也许」这样的词；越高，语气越犹疑。",
            Metric::GapIndex => "省略号、破折号和没说完的话有多密；越高，留白越多。",
        }
    }

    /// How far one more word or mark moves this metric in a chapter of `chars` characters.
    pub fn step(self, chars: usize) -> Option<f64> {
        match self {
            Metric::Complexity => None,
            // An ellipsis scores 2, and 1 more for the sentence it leaves unfinished.
            Metric::GapIndex => Some(per_thousand(3, chars)),
            _ => Some(per_thousand(1, chars)),
        }
    }
}

pub fn measure(document: &Document) -> Metrics {
    let clauses: usize = document.sentences.iter().map(|sentence| sentence.clauses).sum();
    let after_han =
        |list| document.hits(list).iter().filter(|hit| is_han(document.char_before(hit.span.start))).count();
    let rate = |count| per_thousand(count, document.chars);
    [
        ratio(clauses as f64, document.sentences.len() as f64),
        rate(after_han(List::Modifier)),
        rate(after_han(List::Abstract)),
        rate(actions(document, List::Action) + actions(document, List::Perception)),
        rate(document.hits(List::Hedge).len()),
        rate(gap_score(document)),
    ]
    .map(|value| round(value, 2))
}

/// A verb with its complement (推开, 拿走) counts once, and one after 的 is a noun.
fn actions(document: &Document, list: List) -> usize {
    let mut previous_end = usize::MAX;
    let stands_alone = document.hits(list).iter().filter(|hit| {
        let follows_verb = std::mem::replace(&mut previous_end, hit.span.end) == hit.span.start;
        !follows_verb && document.char_before(hit.span.start) != '的'
    });
    stands_alone.count()
}

fn gap_score(document: &Document) -> usize {
    let unfinished = document
        .sentences
        .iter()
        .filter(|sentence| document.slice(&sentence.span).trim_end_matches(['”', '’']).ends_with(['…', '—']));
    2 * (document.runs_of('…').len() + document.dashes().len()) + unfinished.count()
}
