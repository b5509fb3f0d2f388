//! Markup that a reader would see as stray symbols.

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::{Document, Paragraph};

pub const RULE: Rule = Rule {
    key: "markdown",
    title: "残留的排版符号",
    advice: "正文只用文字和中文标点",
    test: Test::Slip { find, severity: |_, _| 3, detail: "发布后读者会看到这些 Markdown 符号" },
};

const OPENINGS: [&str; 5] = ["```", "- ", "* ", "> ", "| "];

fn find(document: &Document) -> Vec<Span> {
    let mark = |paragraph: &Paragraph| {
        let span = &paragraph.span;
        match OPENINGS.iter().find(|opening| document.slice(span).starts_with(**opening)) {
            Some(opening) => Some(span.start..span.start + opening.len()),
            None => document.has_bold(paragraph).then(|| span.clone()),
        }
    };
    document.paragraphs.iter().filter_map(mark).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn scene_breaks_and_censored_words_pass() {
        assert_places(&RULE, "她看见了**那盏灯**。\n- 第一件事", 2);
        assert_places(&RULE, "# 题\n雨停了。\n* * *\n“他***的！”\n他**的，真**倒霉。", 0);
    }
}
