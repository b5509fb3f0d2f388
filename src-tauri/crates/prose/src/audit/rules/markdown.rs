//! Markup that a reader would see as stray symbols.

use crate::audit::{Rule, Test};
use crate::document::Document;
use crate::text::Span;

pub const RULE: Rule = Rule {
    key: "markdown",
    title: "残留的排版符号",
    advice: "正文只用文字和中文标点",
    test: Test::Slip { find, severity: |_, _| 3, detail: "发布后读者会看到这些 Markdown 符号" },
};

fn find(document: &Document) -> Vec<Span> {
    let mark = |span: &Span| {
        let line = document.slice(span);
        if let Some(opening) =
            ["```", "- ", "* ", "> ", "| "].iter().find(|opening| line.starts_with(**opening))
        {
            return Some(span.start..span.start + opening.len());
        }
        // Three or more stars hide a censored word.
        let (start, end) =
            (line.find('*').filter(|_| !line.contains("***")).and(line.find("**"))?, line.rfind("**")?);
        (start < end).then_some(span.start + start..span.start + end + 2)
    };
    document.paragraphs.iter().filter_map(|paragraph| mark(&paragraph.span)).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn scene_breaks_and_censored_words_pass() {
        assert_places(&RULE, "她看见了**那盏灯**。\n- 第一件事", 2);
        assert_places(&RULE, "# 题\n雨停了。\n* * *\n“他***的！”", 0);
    }
}
