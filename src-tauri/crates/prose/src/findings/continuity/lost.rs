//! A thing that is lost or destroyed, in use.

use super::{Scene, Subject};
use crate::findings::{Clash, Rule, Test};
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{Span, first_chars};

pub const RULE: Rule = Rule {
    key: "lost_item",
    title: "已经没有的道具又用上了",
    advice: "换一样东西，或先交代它怎么回来的；如果是资料过时了，请更新道具的现状",
    test: Test::Clash { find, severity: 5 },
};

const VERB_WITHIN_CHARS: usize = 5;

word_lists! {
    HANDLING => "story/handling",
    LACKING => "story/lacking",
    WORKING => "story/working",
}

fn find(scene: &Scene) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for (thing, span) in scene.things() {
        let Some((_, words)) = &thing.absence else { continue };
        if is_used(scene, span)
            && !scene.document.is_spoken(span.start)
            && scene.is_happening(span.start)
            && !LACKING.is_in(&scene.narration_around(span.start).replace(scene.document.slice(span), ""))
            && !is_anothers(scene, thing, span)
        {
            let detail = format!("{}已经不在了（{words}），这里却还在用", thing.name());
            clashes.push(Clash { span: span.clone(), detail, record: thing.record(words) });
        }
    }
    clashes
}

fn is_used(scene: &Scene, span: &Span) -> bool {
    let before = scene.clause_before(span.start);
    let is_handled =
        !scene.document.hits_within(List::Action, &(span.start - before.len()..span.start)).is_empty();
    is_handled
        || HANDLING.is_in(before)
        || WORKING.is_in(first_chars(scene.clause_after(span.end), VERB_WITHIN_CHARS))
}

/// Anyone may have a phone. A sentence that names only other people is about theirs.
fn is_anothers(scene: &Scene, thing: &Subject, span: &Span) -> bool {
    let is_owner = |person: &Subject| person.names.contains(&thing.owner);
    let named = scene.people_within(&(scene.sentence_around(span.start).start..span.start));
    scene.facts.people.iter().any(is_owner)
        && !named.is_empty()
        && !named.iter().any(|(person, _)| is_owner(person))
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, testing::*};
    use super::*;
    use crate::story::state::State;

    #[test]
    fn a_lost_thing_may_be_missed_but_not_used() {
        let absence = Some((State::Lost, "已丢失".into()));
        let phone = Subject { absence, owner: "小满".into(), ..subject(&["手机"]) };
        let facts = Facts {
            people: vec![subject(&["小满"]), subject(&["三婶"])],
            things: vec![phone],
            ..Facts::default()
        };
        let hits =
            ["小满掏出手机看了一眼。", "她用手机照了照路。", "口袋里的手机忽然响了。", "她把手机递给三婶。"];
        let misses = [
            "她摸了摸口袋，手机早丢了。",
            "三婶掏出手机。",
            "她借了一部手机。",
            "“把手机给我。”",
            "要是能用手机就好了。",
        ];
        assert_finds(&RULE, facts, &hits, &misses);
    }
}
