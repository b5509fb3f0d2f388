//! A model's answer, as it is copied from a chat page: by the page's button, or by selecting it.
//!
//! Every line is either used or set aside with the reason. Reading never fails.

mod chapter;
mod edits;
mod joining;
mod json;
mod label;
mod layout;
mod line;
mod records;
mod remarks;
mod talk;

pub use chapter::{ChapterAnswer, read_chapter};
pub use edits::{EditsAnswer, Rewrite, read_edits};
pub use layout::Layout;
pub use line::{Aside, SIGN_OFF, Why};
pub use records::{Fact, Records, RecordsAnswer, read_records};
pub use remarks::{RemarksAnswer, Report, read_remarks};
