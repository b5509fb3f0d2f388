//! Saving a chapter that a model has cut and cleaned by hand. Each must follow on from the last.

use inkline_prose::split::draft;
use inkline_prose::text::{is_blank, utf16_len, visible_chars};
use schemars::JsonSchema;
use serde::Serialize;

use super::journal::{Details, Entry, Unsaved};
use super::source::{Novel, Source};
use crate::disk::text::require_text;
use crate::{Result, fail};

pub struct Draft<'a> {
    pub chapter_no: usize,
    pub cursors: (usize, usize),
    pub chapter_chars: Option<usize>,
    pub range: (usize, usize),
    pub allow_out_of_range: bool,
    pub enforce_clean_guard: bool,
    pub split_reason: Option<&'a str>,
    pub raw_text: Option<&'a str>,
    pub clean_text: &'a str,
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    #[serde(flatten)]
    pub entry: Entry,
    pub already_saved: bool,
    pub in_range: bool,
    pub raw_text_replaced: bool,
    pub removed_chars: usize,
    pub removed_percent: usize,
}

impl Novel {
    pub fn save(&self, draft: &Draft) -> Result<Saved> {
        let source = Source::open(&self.path)?;
        let ((start, end), chars) = (draft.cursors, utf16_len(draft.clean_text));
        if end <= start {
            fail!(Invalid, "end_cursor（{end}）必须大于 start_cursor（{start}）。");
        }
        let raw = &source.text[source.offset_of(start)?..source.offset_of(end)?];
        let in_range = draft.check(chars)?;
        let writer = self.writer()?;
        let journal = self.journal(&source)?;
        let (last, next_cursor) = (journal.entries.last(), journal.next_cursor());
        let next_no = last.map_or(1, |last| last.chapter_no + 1);
        let same_place = |last: &&Entry| {
            (last.chapter_no, last.start_cursor, last.end_cursor) == (draft.chapter_no, start, end)
        };
        let retried = last
            .filter(same_place)
            .filter(|last| self.clean_text(last).is_ok_and(|text| text == draft.clean_text));
        let entry = match retried {
            Some(entry) => entry.clone(),
            None if draft.chapter_no != next_no || last.is_some() && start != next_cursor => fail!(
                Invalid,
                "章节必须连续，已保存的不会被覆盖：下一章应是 chapter_no={next_no}、start_cursor={next_cursor}，收到的是 {} 和 {start}。",
                draft.chapter_no
            ),
            None => {
                let details =
                    Details { split_reason: draft.split_reason.map(str::to_owned), ..Details::default() };
                let entry = Entry { chapter_no: next_no, start_cursor: start, end_cursor: end, details };
                let mut unsaved = [Unsaved { entry, raw, clean: draft.clean_text.to_owned() }];
                self.append(&writer, &journal, &source, &mut unsaved)?;
                unsaved[0].entry.clone()
            }
        };
        let visible = |text: &str| text.chars().filter(|&c| !is_blank(c)).collect::<String>();
        let removed_chars = visible_chars(raw).saturating_sub(visible_chars(draft.clean_text));
        Ok(Saved {
            entry,
            already_saved: retried.is_some(),
            in_range,
            raw_text_replaced: draft.raw_text.is_some_and(|given| visible(given) != visible(raw)),
            removed_chars,
            removed_percent: (removed_chars * 100).div_ceil(visible_chars(raw).max(1)),
        })
    }
}

impl Draft<'_> {
    /// Whether the length is in range; an error for whatever the caller asked to have refused.
    fn check(&self, chars: usize) -> Result<bool> {
        require_text(self.clean_text)?;
        if let Some(given) = self.chapter_chars.filter(|&given| given != chars) {
            fail!(
                Invalid,
                "chapter_chars 应等于 clean_text 的长度 {chars}，收到的是 {given}。也可以省略它。"
            );
        }
        let (review, (min, max)) = (draft::review(self.clean_text, self.range.0, self.range.1), self.range);
        if !review.in_range && !self.allow_out_of_range {
            fail!(
                Invalid,
                "这一章 {chars} 字，不在 {min}～{max} 之间。请调整切分点，或传 allow_out_of_range=true。"
            );
        }
        if self.enforce_clean_guard && !review.is_clean() {
            fail!(Invalid, "clean_text 没有通过质检：{}。请清理后再保存。", review.issues.join("；"));
        }
        Ok(review.in_range)
    }
}
