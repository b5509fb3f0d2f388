//! An author's taste, as what they strike out of a model's text shows it.

mod learning;
mod lesson;
mod rework;
mod story_words;
mod wording;

pub use learning::lessons;
pub use lesson::{Example, Lesson, LessonKind};
pub use rework::Rework;
pub(super) use wording::is_a_coda;
