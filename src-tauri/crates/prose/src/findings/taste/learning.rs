//! What recurs among an author's cuts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::lesson::{ENDING_KEY, Example, Lesson, LessonKind};
use super::rework::{Aim, Cut, Rework};
use super::story_words::{StoryWords, has_thing, is_manner};
use super::wording::{Change, is_a_beat};
use crate::text::{self, first_chars, last_chars};

const LEAST_TIMES: usize = 2;
/// Words that may tell an event must go from so many chapters. A changed event is often spoken of again.
const CHAPTERS_FOR_AN_UNCLEAR_CUT: usize = 3;
const CHAPTERS_FOR_AN_UNCLEAR_SWAP: usize = 4;
const MOST_EXAMPLES: usize = 3;
const MOST_LESSONS: usize = 30;
/// From this length words are a phrase, which two cuts do not share by chance.
const PHRASE_CHARS: usize = 4;
const LONGEST_CUT_CHARS: usize = 24;
/// A phrase may have been let stand this many times for each time that it was cut, and a word once.
const MOST_KEPT_FOR_A_PHRASE: usize = 2;
/// Endings must have gone from one in so many of the chapters that the author worked on.
const ENDINGS_ONE_IN: usize = 3;

/// A cut, and where it was made.
#[derive(Clone, Copy)]
struct Evidence<'r> {
    chapter: &'r str,
    cut: &'r Cut,
}

/// `reworks` have the latest first, and `names` are those of the story's cards. The best attested come first.
pub fn lessons(reworks: &[&Rework], names: &[String]) -> Vec<Lesson> {
    let mut texts: BTreeMap<&str, &str> = BTreeMap::new();
    let mut evidence = Vec::new();
    for rework in reworks.iter().filter(|rework| !rework.is_empty()) {
        texts.entry(&rework.chapter).or_insert(&rework.kept);
        evidence.extend(rework.cuts.iter().map(|cut| Evidence { chapter: &rework.chapter, cut }));
    }
    let mut lessons = Vec::from_iter(ending_lesson(reworks, texts.len()));
    let story = StoryWords::new(names, texts.into_values().collect());
    let mut explained = BTreeSet::new();
    for (phrase, mut cuts) in recurring(&evidence, &story) {
        cuts.retain(|at| !explained.contains(at));
        let is_covered = lessons.iter().any(|lesson: &Lesson| phrase.contains(&lesson.phrase));
        if is_covered || cuts.len() < LEAST_TIMES || lessons.len() == MOST_LESSONS {
            continue;
        }
        let found: Vec<Evidence> = cuts.iter().map(|&at| evidence[at]).collect();
        if let Some(lesson) = phrase_lesson(phrase, &found, &story) {
            lessons.push(lesson);
            explained.extend(cuts);
        }
    }
    lessons
}

/// Each phrase that several cuts have, with those cuts: the commonest first, and then the longest.
fn recurring<'r>(evidence: &[Evidence<'r>], story: &StoryWords) -> Vec<(&'r str, Vec<usize>)> {
    let mut cuts_by_phrase: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, Evidence { cut, .. }) in evidence.iter().enumerate() {
        let mut phrases: BTreeSet<&str> = cut.stock.iter().map(String::as_str).collect();
        if cut.aim != Aim::Passage {
            phrases.extend(main_parts(core_of(cut, story)));
        }
        phrases.retain(|phrase| {
            let is_long = phrase.chars().count() >= PHRASE_CHARS;
            cut.aim == Aim::Words || is_long || cut.aim == Aim::Sentence && is_a_beat(phrase)
        });
        for phrase in phrases {
            cuts_by_phrase.entry(phrase).or_default().push(at);
        }
    }
    let mut recurring =
        Vec::from_iter(cuts_by_phrase.into_iter().filter(|(_, cuts)| cuts.len() >= LEAST_TIMES));
    recurring.sort_by_key(|(phrase, cuts)| Reverse((cuts.len(), phrase.len())));
    recurring
}

/// A cut without whoever does it, and without the particle that tied it to what follows.
fn core_of<'c>(cut: &'c Cut, story: &StoryWords) -> &'c str {
    let words = cut.words.as_str();
    let is_swapped_word = !cut.instead.is_empty() && words.chars().count() <= PHRASE_CHARS;
    let words = if cut.lead.is_empty() && !is_swapped_word { story.without_subject(words) } else { words };
    let bare = words.trim_end_matches(['地', '的', '一']);
    if bare.chars().count() >= 2 { bare } else { words }
}

/// The words themselves, and each phrase that is at least half of them.
fn main_parts(words: &str) -> Vec<&str> {
    let mut bounds: Vec<usize> = words.char_indices().map(|(at, _)| at).collect();
    let count = bounds.len();
    bounds.push(words.len());
    if !(1..=LONGEST_CUT_CHARS).contains(&count) {
        return Vec::new();
    }
    let mut parts = vec![words];
    for length in count.div_ceil(2).max(PHRASE_CHARS)..count {
        parts.extend((0..=count - length).map(|start| &words[bounds[start]..bounds[start + length]]));
    }
    parts
}

fn phrase_lesson(phrase: &str, found: &[Evidence], story: &StoryWords) -> Option<Lesson> {
    let first = found[0].cut;
    let is_alike =
        |evidence: &Evidence| evidence.cut.words == phrase && evidence.cut.instead == first.instead;
    let instead = if found.iter().all(is_alike) { first.instead.as_str() } else { "" };
    let lead = shared(found, |cut| last_chars(&cut.lead, 1));
    let rest = shared(found, |cut| first_chars(&cut.rest, 1));
    // One character is only part of a word: 道 went from 说道, and 默 from 林默.
    let (phrase, instead) = match phrase.chars().count() {
        1 if !lead.is_empty() => (format!("{lead}{phrase}"), format!("{lead}{instead}")),
        1 if !rest.is_empty() => (format!("{phrase}{rest}"), format!("{instead}{rest}")),
        1 if instead.is_empty() => return None,
        _ => (phrase.to_owned(), instead.to_owned()),
    };
    let is_stock = is_manner(&phrase)
        || is_a_beat(&phrase)
        || first.stock.iter().any(|stock| phrase.contains(stock) && 2 * stock.len() >= phrase.len());
    if !is_stock && is_of_the_story(&phrase, &instead, found, story) {
        return None;
    }
    if !is_attested(&phrase, &instead, is_stock, found) {
        return None;
    }
    let kept: usize = story.texts.iter().map(|text| text::uses(text, &phrase)).sum();
    let patience = if phrase.chars().count() >= PHRASE_CHARS { MOST_KEPT_FOR_A_PHRASE } else { 1 };
    // A sentence may go for any reason, so its words must be gone from everywhere to have been the reason.
    let aimed_at = found
        .iter()
        .filter(|evidence| evidence.cut.aim == Aim::Words || core_of(evidence.cut, story) == phrase)
        .count();
    if kept > patience * aimed_at {
        return None;
    }
    let (kind, text) = match instead.as_str() {
        "" => (LessonKind::Struck, format!("不写「{phrase}」")),
        instead => (LessonKind::Replaced, format!("不写「{phrase}」，写「{instead}」")),
    };
    Some(Lesson {
        kind,
        phrase,
        instead: Some(instead).filter(|instead| !instead.is_empty()),
        times: found.len(),
        text,
        examples: distinct(found.iter().map(|evidence| &evidence.cut.example)),
        chapters: found.iter().map(|evidence| evidence.chapter.to_owned()).collect(),
    })
}

/// The less plainly an edit is one of wording, the more chapters must have it.
fn is_attested(phrase: &str, instead: &str, is_stock: bool, found: &[Evidence]) -> bool {
    let chapters = BTreeSet::from_iter(found.iter().map(|evidence| evidence.chapter)).len();
    if !instead.is_empty() {
        return match Change::of_swap(phrase, instead) {
            Change::Wording => true,
            Change::Unclear => is_stock || chapters >= CHAPTERS_FOR_AN_UNCLEAR_SWAP,
            Change::Story => false,
        };
    }
    let is_a_modifier = found.iter().all(|Evidence { cut, .. }| cut.words.strip_suffix('地') == Some(phrase));
    match Change::of_striking(phrase) {
        Change::Story if phrase.chars().count() <= PHRASE_CHARS => false,
        Change::Wording => true,
        _ => is_stock || is_a_modifier || chapters >= CHAPTERS_FOR_AN_UNCLEAR_CUT,
    }
}

/// What every cut has in that place, or nothing.
fn shared<'r>(found: &[Evidence<'r>], part: impl Fn(&'r Cut) -> &'r str) -> &'r str {
    let first = part(found[0].cut);
    if found.iter().all(|evidence| part(evidence.cut) == first) { first } else { "" }
}

fn is_of_the_story(phrase: &str, instead: &str, found: &[Evidence], story: &StoryWords) -> bool {
    if story.is_in(phrase) || story.is_in(instead) {
        return true;
    }
    if phrase.chars().count() > PHRASE_CHARS || instead.is_empty() && phrase.chars().count() == PHRASE_CHARS {
        // What is struck from one chapter alone is an event, and so is a thing taken out of other words.
        let is_in_one_chapter = found.iter().all(|evidence| evidence.chapter == found[0].chapter);
        let is_whole_clause =
            |evidence: &Evidence| evidence.cut.rest.is_empty() && core_of(evidence.cut, story) == phrase;
        return is_in_one_chapter
            || has_thing(phrase) && (!instead.is_empty() || !found.iter().all(is_whole_clause));
    }
    // The rest of a name stays where only its last or first characters were changed.
    let lead = shared(found, |cut| last_chars(&cut.lead, 1));
    let rest = shared(found, |cut| first_chars(&cut.rest, 1));
    let is_part_of_a_name =
        |word: String| word != phrase && !word.contains(['他', '她', '我', '你']) && story.is_in(&word);
    !instead.is_empty()
        && (story.is_used_as_a_name(instead)
            || is_part_of_a_name(format!("{lead}{phrase}"))
            || is_part_of_a_name(format!("{phrase}{rest}")))
}

fn ending_lesson(reworks: &[&Rework], chapters_worked_on: usize) -> Option<Lesson> {
    let mut chapters: Vec<String> = Vec::new();
    for rework in reworks.iter().filter(|rework| rework.ending.is_some()) {
        if !chapters.contains(&rework.chapter) {
            chapters.push(rework.chapter.clone());
        }
    }
    if chapters.len() < LEAST_TIMES || ENDINGS_ONE_IN * chapters.len() < chapters_worked_on {
        return None;
    }
    Some(Lesson {
        kind: LessonKind::Ending,
        phrase: ENDING_KEY.to_owned(),
        instead: None,
        times: chapters.len(),
        text: "场面写完就停，章末不再添收尾的话".to_owned(),
        examples: distinct(reworks.iter().filter_map(|rework| rework.ending.as_ref())),
        chapters,
    })
}

/// Where the same edit was made in the same words, it is shown as often as it takes to show that it recurs.
fn distinct<'e>(examples: impl Iterator<Item = &'e Example>) -> Vec<Example> {
    let mut distinct: Vec<Example> = Vec::new();
    for example in examples {
        if distinct.len() < LEAST_TIMES || distinct.len() < MOST_EXAMPLES && !distinct.contains(example) {
            distinct.push(example.clone());
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::document::Document;

    const OPENING: &str = "雨停了，河水还没有退。\n";
    const CLOSING: &str = "\n“走吧。”有人在岸上喊。";

    fn learnt_from_whole(chapters: &[(String, String)]) -> Vec<String> {
        let mut reworks = Vec::new();
        for (at, (old, new)) in chapters.iter().enumerate() {
            let lines = Vec::from_iter(1..100);
            reworks.push(Rework::of(&at.to_string(), &Document::parse(old), &Document::parse(new), &lines));
        }
        lessons(&Vec::from_iter(&reworks), &[]).into_iter().map(|lesson| lesson.text).collect()
    }

    fn learnt<const N: usize>(edits: [(&str, &str); N]) -> Vec<String> {
        let chapter = |middle| format!("{OPENING}{middle}{CLOSING}");
        learnt_from_whole(&edits.map(|(old, new)| (chapter(old), chapter(new))))
    }

    #[test]
    fn a_phrase_struck_twice_is_learnt_whoever_does_it() {
        let breath =
            [("他深吸一口气，推开了门。", "他推开了门。"), ("她深吸一口气，把信拆开。", "她把信拆开。")];
        assert_eq!(learnt(breath), ["不写「深吸一口气」"]);
        let air =
            [("门开了。空气仿佛凝固了。", "门开了。"), ("没有人接话。空气仿佛凝固了。", "没有人接话。")];
        assert_eq!(learnt(air), ["不写「空气仿佛凝固了」"]);
        let unlisted =
            [("他站住了，喉结上下滚了滚。", "他站住了。"), ("他没有答话，喉结上下滚了滚。", "他没有答话。")];
        assert_eq!(learnt(unlisted), ["不写「喉结上下滚了滚」"]);
    }

    #[test]
    fn a_word_that_is_always_replaced_is_learnt_with_its_replacement() {
        let eyes =
            [("她的眸子亮了一下。", "她的眼睛亮了一下。"), ("那双眸子望着河面。", "那双眼睛望着河面。")];
        assert_eq!(learnt(eyes), ["不写「眸子」，写「眼睛」"]);
        let said = [
            ("他回过头来说道：“好。”", "他回过头来说：“好。”"),
            ("她笑着说道：“不去。”", "她笑着说：“不去。”"),
        ];
        assert_eq!(learnt(said), ["不写「说道」，写「说」"]);
    }

    #[test]
    fn changes_to_the_story_teach_nothing() {
        let frames = ["{}站在门口不动。", "她回头看了看，{}还在那里。"];
        for (old, new) in [
            ("林默", "周衡"),
            ("林默", "林川"),
            ("艾琳娜", "索菲亚"),
            ("三个人", "五个人"),
            ("红马", "白马"),
            ("那把长剑", "那把短刀"),
            ("青州的人", "云州的人"),
            ("表哥", "舅舅"),
            ("父亲", "母亲"),
        ] {
            let [one, two] = frames.map(|frame| [old, new].map(|word| frame.replace("{}", word)));
            assert_eq!(learnt([(&one[0], &one[1]), (&two[0], &two[1])]), [""; 0], "{old}");
        }
        let scene = "因为天晚了，他点了点头。船开了。她微微一笑。灯灭了。";
        assert_eq!(learnt([(scene, ""); 2]), [""; 0]);
        let key = [
            ("他摸出那把青铜钥匙看了看。天黑了。", "天黑了。"),
            ("桌上放着那把青铜钥匙。人散了。", "人散了。"),
        ];
        assert_eq!(learnt(key), [""; 0]);
    }

    #[test]
    fn a_short_beat_is_learnt_from_whole_sentences_and_a_short_event_is_not() {
        let struck = |words: &str| {
            let [one, two] = ["门开了。", "没有人接话。"].map(|kept| (format!("{kept}\n他{words}。"), kept));
            learnt([(&one.0, one.1), (&two.0, two.1)])
        };
        for beat in ["顿了顿", "笑了笑", "愣住了", "点点头", "沉默了"] {
            assert_eq!(struck(beat), [format!("不写「{beat}」")]);
        }
        for event in ["死了", "走了", "同意了", "报了警", "辞掉了差事"] {
            assert_eq!(struck(event), [""; 0], "{event}");
        }
    }

    #[test]
    fn a_changed_outcome_teaches_nothing_and_a_plainer_word_does() {
        let swapped = |old: &str, new: &str| {
            let frames = ["到了最后他{}了，屋里很静。", "听说那人{}了，大家都散去。"];
            let [one, two] = frames.map(|frame| [old, new].map(|word| frame.replace("{}", word)));
            learnt([(&one[0], &one[1]), (&two[0], &two[1])])
        };
        for (old, new) in [("答应", "拒绝"), ("赢", "输"), ("升职", "下岗"), ("哭", "笑"), ("开始", "结束")]
        {
            assert_eq!(swapped(old, new), [""; 0], "{old}");
        }
        assert_eq!(swapped("颔首", "点头"), ["不写「颔首」，写「点头」"]);
    }

    #[test]
    fn a_deed_is_a_tic_only_once_it_has_gone_from_three_chapters() {
        let edit = ("他进了屋，偷偷把门锁上，坐下吃饭。", "他进了屋，坐下吃饭。");
        assert_eq!(learnt([edit; 2]), [""; 0]);
        assert_eq!(learnt([edit; 3]), ["不写「偷偷把门锁上」"]);
    }

    #[test]
    fn last_events_that_are_cut_are_no_endings() {
        let scene = "她把伞靠在墙边，关上了门。";
        let cut = |lasts: [&str; 2]| {
            learnt_from_whole(&lasts.map(|last| (format!("{scene}\n{last}"), scene.to_owned())))
        };
        assert_eq!(cut(["周伯从楼上摔下来，死了。", "原来信是顺子寄的。"]), [""; 0]);
        assert_eq!(cut(["窗外的雨还在下。", "夜色渐渐深了。"]).len(), 1);
    }

    #[test]
    fn what_is_cut_once_moved_or_mostly_let_stand_teaches_nothing() {
        assert_eq!(
            learnt([("他深吸一口气，推开了门。", "他推开了门。"), ("她把信拆开。", "她拆了信。")]),
            [""; 0]
        );
        let moved = ("空气仿佛凝固了。门开了。灯灭了。", "门开了。灯灭了。空气仿佛凝固了。");
        assert_eq!(learnt([moved; 2]), [""; 0]);
        let kept = ("他忽然站住。风忽然停了。灯忽然灭了。", "他站住。风忽然停了。灯忽然灭了。");
        assert_eq!(learnt([kept; 2]), [""; 0]);
    }

    #[test]
    fn endings_that_keep_being_cut_are_learnt() {
        let scene = "她把伞靠在墙边，关上了门。";
        let chapters = ["这一夜，注定无人入睡。", "有些路，终究要一个人走。"]
            .map(|last| (format!("{scene}\n{last}"), scene.to_owned()));
        assert_eq!(learnt_from_whole(&chapters), ["场面写完就停，章末不再添收尾的话"]);
    }
}
