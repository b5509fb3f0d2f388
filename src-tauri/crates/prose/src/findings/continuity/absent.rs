//! Someone who is dead or has left, speaking or acting.

use super::Scene;
use crate::findings::{Clash, Rule, Test};
use crate::story::state::State;
use crate::text::word_list::word_lists;

pub const RULE: Rule = Rule {
    key: "absent_character",
    title: "已死或已离开的人物出场了",
    advice: "改成回忆或换一个人；如果是资料过时了，请更新人物的现状",
    test: Test::Clash { find, severity: 5 },
};

word_lists! {
    MOURNING => "story/mourning",
}

fn find(scene: &Scene) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for (person, span) in scene.people() {
        let Some((absence, words)) = &person.absence else { continue };
        let does_something = scene.acts(span) || scene.leads_to_speech(span);
        let is_active = does_something && !scene.is_governed(span) || scene.is_revealed(span);
        if is_active
            && !scene.document.is_spoken(span.start)
            && scene.is_happening(span.start)
            && !MOURNING.is_in(&scene.narration_around(span.start).replace("死死", ""))
        {
            let state = if *absence == State::Dead { "已经死了" } else { "已经离开了" };
            clashes.push(Clash {
                span: span.clone(),
                detail: format!("{}{state}（{words}），这里却在说话或行动", person.name()),
                record: person.record(words),
            });
        }
    }
    clashes
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, Subject, testing::*};
    use super::*;

    #[test]
    fn the_dead_may_be_remembered_but_not_act() {
        let dead =
            Subject { absence: Some((State::Dead, "已死".into())), ..subject(&["周伯年", "周伯"]) };
        let hits = [
            "周伯说：“船不开了。”",
            "「要是我死了，你就走。」周伯低声道。",
            "这时周伯年推门进来。",
            "门外传来脚步声，周伯的声音响了起来。",
            "周伯：“走吧。”",
            "周伯從懷裡掏出煙袋，點上了。",
        ];
        let misses = [
            "她想起那个下午。周伯说：“船不开了。”",
            "周伯说过，船不能夜里开。",
            "周伯生前常坐在这里。",
            "“周伯推门进来，我就醒了。”她说。",
            "她把花放在周伯坟前。",
            "要是还在，周伯一定会骂她。",
            "周伯的烟袋还挂在墙上。",
            "周伯再也不会回来了。",
            "她替周伯点了一袋烟。",
            "周伯年是个摆渡的。",
        ];
        assert_finds(&RULE, Facts { people: vec![dead], ..Facts::default() }, &hits, &misses);
    }
}
