//! An opening that tells the last chapter's ending again.

use std::collections::HashSet;

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::{Document, Sentence};
use crate::text::{first_chars, last_chars, pairs};

pub const RULE: Rule = Rule {
    key: "opening_replay",
    title: "开头重演上一章结尾",
    advice: "从上一章停下的下一刻写起",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let (name, previous) = context.recent.first()?;
    let ending: HashSet<String> = pairs(last_chars(&previous.text, 300)).into_iter().collect();
    let opening_end = first_chars(&document.text, 160).len();
    let is_replayed = |sentence: &&Sentence| {
        let pairs = pairs(document.slice(&sentence.span));
        sentence.letters >= 6
            && pairs.iter().filter(|pair| ending.contains(*pair)).count() * 10 >= pairs.len() * 6
    };
    let replayed: Vec<&Sentence> =
        document.sentences.iter().take_while(|s| s.span.start < opening_end).filter(is_replayed).collect();
    let severity = match replayed.iter().map(|sentence| sentence.letters).sum::<usize>() {
        24.. => 3,
        12.. => 2,
        _ => return None,
    };
    let spans = replayed.iter().map(|sentence| sentence.span.clone()).collect();
    Some(Flag { severity, detail: format!("开头与{name}的结尾几乎相同"), spans })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_rewording_is_a_replay_and_a_sequel_is_not() {
        let recent =
            vec![("第02章", crate::text::document::Document::parse("她把钥匙压在碗底，轻手轻脚带上了门。"))];
        let context = crate::findings::Context { recent, ..Default::default() };
        assert!(run(&RULE, "她把钥匙压在碗底下，轻手轻脚地带上门。", &context).is_some());
        assert!(run(&RULE, "天亮以后，周伯在碗底找到了那把钥匙。", &context).is_none());
    }
}
