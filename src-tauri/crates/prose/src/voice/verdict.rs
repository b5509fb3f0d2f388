//! The verdict on a text, and its words.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// Scores are scaled so that the line is always here.
pub const THRESHOLD: f64 = 1.0;
/// From this share of a limit, an author's own chapters and a near neighbour's overlap.
pub(super) const BORDERLINE: f32 = 0.88;

/// Below these a verdict is wrong too often to give.
pub const LEAST_TEXT_CHARS: usize = 450;
pub const LEAST_BASELINE_CHAPTERS: usize = 3;
pub const LEAST_BASELINE_CHARS: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    InStyle,
    Drifted,
    Unsure,
}

/// What a text is held against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    #[default]
    Author,
    /// The range of what people write, while the book has no voice of its author's.
    People,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    TextTooShort,
    BaselineTooSmall,
    Borderline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub verdict: Verdict,
    /// 0 is as like the baseline as its own chapters are. It is also 0 where nothing can be compared.
    pub score: f64,
    pub unsure_because: Option<Doubt>,
}

impl Standing {
    pub(super) fn in_style(score: f64) -> Standing {
        Standing { verdict: Verdict::InStyle, score, unsure_because: None }
    }

    pub(super) fn drifted(score: f64) -> Standing {
        Standing { verdict: Verdict::Drifted, score, unsure_because: None }
    }

    pub(super) fn unsure(score: f64, doubt: Doubt) -> Standing {
        Standing { verdict: Verdict::Unsure, score, unsure_because: Some(doubt) }
    }

    pub fn has_drifted(&self) -> bool {
        self.verdict == Verdict::Drifted
    }

    /// Over the line or near it.
    pub fn strays(&self) -> bool {
        self.has_drifted() || self.unsure_because == Some(Doubt::Borderline)
    }

    /// There was enough text, and enough baseline, to go on.
    pub fn is_judged(&self) -> bool {
        self.strays() || self.verdict == Verdict::InStyle
    }

    pub fn summary(&self, basis: Basis) -> String {
        let has_no_voice = basis == Basis::People;
        match self.unsure_because {
            None if has_no_voice && self.has_drifted() => "模型腔偏重，偏离了一般作者的写法".to_owned(),
            None if has_no_voice => "在一般作者的写法之内".to_owned(),
            Some(Doubt::Borderline) if has_no_voice => "有些模型腔，但还不能断定偏离".to_owned(),
            None if self.has_drifted() => "偏离了你的文风".to_owned(),
            None => "符合你的文风".to_owned(),
            Some(Doubt::Borderline) => "有些不像你，但还不能断定偏离".to_owned(),
            Some(Doubt::TextTooShort) => format!("文字太短，暂不判定：至少要 {LEAST_TEXT_CHARS} 字"),
            Some(Doubt::BaselineTooSmall) => {
                format!(
                    "基线太小，暂不判定：至少要 {LEAST_BASELINE_CHAPTERS} 章、合计 {LEAST_BASELINE_CHARS} 字"
                )
            }
        }
    }
}
