//! One thing that the author has done to a model's text more than once.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// No phrase has punctuation, so none can be taken for this.
pub(super) const ENDING_KEY: &str = "（结尾）";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum LessonKind {
    Struck,
    Replaced,
    Ending,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Lesson {
    pub kind: LessonKind,
    /// The words that go. It names the lesson, so one about endings has a word for those.
    pub phrase: String,
    /// What always took their place.
    pub instead: Option<String>,
    pub times: usize,
    /// What a writer should do.
    pub text: String,
    /// The latest first.
    pub examples: Vec<Example>,
    /// The ids of the chapters that it was learnt from.
    #[serde(skip)]
    pub chapters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Example {
    pub before: String,
    /// Empty where all of it went.
    pub after: String,
}

impl Lesson {
    pub fn line(&self) -> String {
        let examples: Vec<String> = self.examples.iter().map(Example::in_words).collect();
        format!("{}（作者改过 {} 次：{}）", self.text, self.times, examples.join("；"))
    }
}

impl Example {
    fn in_words(&self) -> String {
        match self.after.as_str() {
            "" => format!("「{}」删去", self.before),
            after => format!("「{}」→「{after}」", self.before),
        }
    }
}
