//! A word that the author has ruled out of this book.

use crate::audit::{Context, Flag, Rule, Test};
use crate::document::Document;

pub const RULE: Rule = Rule {
    key: "banned_word",
    title: "用了禁用词",
    advice: "只用这本书的世界里有的说法",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let (mut spans, mut named) = (Vec::new(), Vec::new());
    for (phrase, instead) in &context.banned {
        let found = context.without_allowed(document, document.find(phrase));
        if !found.is_empty() && named.len() < 5 {
            named.push(
                instead
                    .as_ref()
                    .map_or(format!("「{phrase}」"), |instead| format!("「{phrase}」宜作「{instead}」")),
            );
        }
        spans.extend(found);
    }
    spans.sort_by_key(|span| span.start);
    spans.dedup();
    (!spans.is_empty()).then(|| Flag { severity: 4, detail: named.join("、"), spans })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn speech_counts_and_an_allowed_phrase_does_not() {
        let banned = vec![("手机".into(), Some("书信".into()))];
        let context =
            crate::audit::Context { banned, allowed: vec!["扳手机关".into()], ..Default::default() };
        let finding = run(&RULE, "“手机呢？”\n他扣动扳手机关。", &context).unwrap();
        assert_eq!((finding.places.len(), &*finding.detail), (1, "「手机」宜作「书信」"));
    }
}
