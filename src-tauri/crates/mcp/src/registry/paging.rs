//! A long list, a page at a time.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Paging {
    pub total: usize,
    pub next_offset: Option<usize>,
}

impl Paging {
    /// At most `size` items from `offset`, which counts from 1.
    pub fn of<T>(items: Vec<T>, offset: Option<usize>, size: usize) -> (Vec<T>, Paging) {
        let (total, offset) = (items.len(), offset.unwrap_or(1));
        let page: Vec<T> = items.into_iter().skip(offset - 1).take(size).collect();
        let paging = Paging::after(offset, page.len(), total);
        (page, paging)
    }

    /// Once `shown` items from `offset` have been given.
    pub fn after(offset: usize, shown: usize, total: usize) -> Paging {
        Paging { total, next_offset: Some(offset + shown).filter(|&next| next <= total) }
    }

    pub fn rest(&self) -> Option<String> {
        self.next_offset
            .map(|next| format!("还有 {} 条未列出，用 offset={next} 继续。", self.total + 1 - next))
    }
}
