//! The rules under which a second reader's remarks are shown.

use super::remarks::{Kind, open};
use super::{Context, Finding, FindingPlace, Rule, Test};
use crate::text::document::Document;

const DETAILED: usize = 3;

pub const RULES: [&Rule; 4] = [&CONTRADICTION, &LEAK, &TYPO, &VOICE];

pub const CONTRADICTION: Rule = Rule {
    key: "review_contradiction",
    title: "模型审读：前后矛盾",
    advice: "对照前文，照已经写定的事来写",
    test: Test::Remarked { kind: Kind::Contradiction, severity: 4 },
};
pub const LEAK: Rule = Rule {
    key: "review_leak",
    title: "模型审读：提前泄底",
    advice: "还不到揭晓的事，先不要点破",
    test: Test::Remarked { kind: Kind::Leak, severity: 4 },
};
const TYPO: Rule = Rule {
    key: "review_typo",
    title: "模型审读：错别字",
    advice: "改正写错、漏掉和多出来的字",
    test: Test::Remarked { kind: Kind::Typo, severity: 3 },
};
const VOICE: Rule = Rule {
    key: "review_voice",
    title: "模型审读：不像作者的口气",
    advice: "对照作者的原文，照那个口气来写",
    test: Test::Remarked { kind: Kind::Voice, severity: 2 },
};

impl Kind {
    pub fn rule(self) -> &'static Rule {
        RULES[self as usize]
    }
}

pub(super) fn finding(kind: Kind, severity: u8, document: &Document, context: &Context) -> Option<Finding> {
    let mut places = Vec::new();
    let mut details = Vec::new();
    for (span, remark) in open(document, &context.remarks, &context.dismissed) {
        if remark.kind == kind {
            details.push(remark.in_words());
            let clash = Some((remark.in_words(), "模型审读".to_owned()));
            places.push(FindingPlace { clash, ..FindingPlace::at(document, &span, remark.id.clone()) });
        }
    }
    details.truncate(DETAILED);
    let count = places.len();
    Finding::general(kind.rule().key, severity, kind.rule().title, details.join("；"))
        .at_places(places, count, count)
}
