//! A passage that the chapter, or one just before it, already has.

use std::collections::HashMap;

use crate::audit::{Context, Flag, Rule, Test};
use crate::document::{Document, Sentence};
use crate::text::{Span, is_letter};

pub const RULE: Rule = Rule {
    key: "repetition",
    title: "整段重复",
    advice: "说过的只说一次，再提起时写人物此刻的新反应",
    test: Test::Custom(test),
};

/// Shorter repeats are refrains and turns of phrase.
const LEAST_LETTERS: usize = 20;

fn words<'d>(document: &'d Document, sentence: &Sentence) -> &'d str {
    document.slice(&sentence.span).trim_matches(|c| !is_letter(c))
}

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let mut seen: HashMap<&str, Option<&str>> = HashMap::new();
    for (name, earlier) in &context.recent {
        seen.extend(earlier.sentences.iter().map(|sentence| (words(earlier, sentence), Some(*name))));
    }
    let mut source_of = |sentence| {
        let source = seen.get(words(document, sentence)).copied();
        seen.entry(words(document, sentence)).or_default();
        (sentence, source)
    };
    let sentences: Vec<_> = document.sentences.iter().map(&mut source_of).collect();
    let (mut spans, mut total, mut first_source): (Vec<Span>, _, _) = (Vec::new(), 0, None);
    for run in sentences.split(|(_, source)| source.is_none()) {
        let letters: usize = run.iter().map(|(sentence, _)| sentence.letters).sum();
        // A system panel is meant to be shown again.
        if letters >= LEAST_LETTERS && document.char_after(run[0].0.span.start) != '【' {
            let passage = run[0].0.span.start..run[run.len() - 1].0.span.end;
            spans.extend(context.without_allowed(document, vec![passage]));
            (total, first_source) = (total + letters, first_source.or(run[0].1));
        }
    }
    let severity = match total {
        _ if spans.is_empty() => return None,
        200.. => 4,
        40.. => 3,
        _ => 2,
    };
    Some(Flag {
        severity,
        detail: format!("约 {total} 字与{}一字不差", first_source.flatten().unwrap_or("本章前文")),
        spans,
    })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    const PASSAGE: &str = "河水漫过了石阶。她把灯往高处挪了一级，回头看见渡船还停在对岸。\n";

    #[test]
    fn finds_the_second_copy_only() {
        assert_places(&RULE, &format!("{PASSAGE}雨停了。\n{PASSAGE}"), 1);
        assert_places(&RULE, "“走吧。”\n雨停了。\n“走吧。”", 0);
    }

    #[test]
    fn names_the_earlier_chapter() {
        let recent = vec![("第02章", crate::document::Document::parse(PASSAGE))];
        let finding = run(&RULE, PASSAGE, &crate::audit::Context { recent, ..Default::default() });
        assert!(finding.unwrap().detail.contains("第02章"));
    }
}
