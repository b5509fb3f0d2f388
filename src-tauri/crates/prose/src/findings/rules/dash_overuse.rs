//! Dashes doing the work of every other mark.

use crate::findings::{Rate, Rule, Test};
use crate::text::document::Document;
use crate::text::{Span, is_letter};

pub const RULE: Rule = Rule {
    key: "dash_overuse",
    title: "破折号过多",
    advice: "把插入的话写成独立的一句，或改用逗号、冒号",
    test: Test::Rate(Rate { find, least: 4, default_rate: 0.8 }),
};

const SOUNDS: &str = "咣哐砰嘭轰嗡叮咚咔啪哗呼嘶吱呜嘀滴嗒当铛唰嗖噗嚓啦呀啊喂嘘隆";

/// A dash that cuts speech off or draws a sound out has no substitute.
fn find(document: &Document) -> Vec<Span> {
    let mut dashes = document.dashes();
    dashes.retain(|dash| {
        let (before, after) = (document.char_before(dash.start), document.char_after(dash.end));
        !document.is_spoken(dash.start)
            && !SOUNDS.contains(before)
            && before != '\n'
            && (is_letter(after) || after == '“')
    });
    dashes
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn interruptions_and_sounds_do_not_count() {
        assert_places(&RULE, &"船——那条旧船——靠岸了——很慢。".repeat(10), 30);
        assert_places(&RULE, &"“等一——”\n咣——门开了。".repeat(10), 0);
    }
}
