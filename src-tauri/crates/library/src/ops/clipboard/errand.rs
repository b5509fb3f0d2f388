//! What a model is asked to do, and what of its answer was of no use.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Actor, BookHandle};

/// In 改动 it stands where a client's name would.
const CLIENT: &str = "贴回来的";

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", tag = "kind")]
pub enum Errand {
    Write {
        plan: String,
    },
    Revise {
        chapter: String,
        wishes: String,
        /// Records of this chapter that an earlier answer got wrong.
        rejected: Vec<Leftover>,
    },
    Review {
        chapter: String,
    },
    /// The first chapters that have no summary.
    Record,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Leftover {
    pub text: String,
    pub why: String,
    pub is_record: bool,
}

impl Leftover {
    /// `why` may name a tool's arguments, which neither the author nor this model has seen.
    pub(super) fn of(text: &str, why: &str) -> Leftover {
        let names = [
            ("contradiction、typo、leak、voice", "矛盾、错字、泄密、口气"),
            ("about", "名字"),
            ("owner", "持有的人"),
            ("quote", "原文"),
            ("text", "内容"),
            ("kind", "类型"),
            ("summary", "摘要"),
        ];
        let why = names.iter().fold(why.to_owned(), |why, (name, word)| why.replace(name, word));
        Leftover { text: text.to_owned(), why, is_record: false }
    }
}

pub fn as_the_model(mut book: BookHandle) -> BookHandle {
    book.library.actor = Actor::Model;
    book.library.client = Some(CLIENT.to_owned());
    book
}
