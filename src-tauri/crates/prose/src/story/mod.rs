//! What prose says of the story's people and things.

pub mod aliases;
pub mod calendar;
pub mod finder;
pub mod keywords;
pub mod labels;
pub mod names;
pub mod plan;
pub mod ranking;
pub mod relevance;
pub mod rewrite;
pub mod secret;
pub mod sighting;
pub mod state;
pub mod status;
pub mod subject;

use crate::text::word_list::word_lists;

word_lists! {
    pub(crate) SURNAMES => "story/surnames",
    pub(crate) TITLES => "story/titles",
    pub(crate) SPEAKING => "story/speaking",
    pub(crate) GRAMMAR => "story/grammar",
}
