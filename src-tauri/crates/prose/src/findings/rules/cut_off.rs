//! A chapter that stops in mid-sentence, as one does when a model runs out of room.

use crate::findings::{Rule, Test};
use crate::text::unfinished::breaks_off;

pub const RULE: Rule = Rule {
    key: "cut_off",
    title: "结尾被截断",
    advice: "把最后一句和后面的情节写完",
    test: Test::Slip {
        find: |document| Vec::from_iter(breaks_off(document)),
        severity: |_, _| 5,
        detail: "这一章停在半句话上，像是没有写完",
    },
};
