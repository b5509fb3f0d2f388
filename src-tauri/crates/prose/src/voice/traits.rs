//! All that a finding or a reason may later hold against a chapter, said before it is written.

use super::background::Background;
use super::reasons::habits;
use crate::findings::{AuditedProfile, Habits, rules};
use crate::text::lexicon::SENSES;
use crate::text::stats::{ratio, round};

/// A habit is the author's own from this factor above or below people's rate.
const NOTABLE_FACTOR: f64 = 1.35;
/// Uses in 1,000 characters under which a device is as good as never used.
const RARE: f64 = 0.15;
/// A sense is one that the author writes from this many uses in 1,000 characters.
const USED_SENSE: f64 = 1.0;
/// The author shares a tell from this share of their paragraphs of narration.
const SHARED_EPIGRAMS: f64 = 0.12;
const SHARED_TOKENS: f64 = 0.15;
/// And writes conversation from this share of their characters.
const CONVERSATION: f64 = 0.05;
const MODELS_LEANINGS: usize = 8;

/// Told only what to avoid, a model writes more sparely and evenly than any author.
const WRITE_AS_LOOSELY: [&str; 4] = [
    "最容易露馅的是写得比作者干净、克制、匀称。动笔前从原文里找出五六处你自己不会那样写的地方（用词、句式、叙述者的口气、毛病），写的时候照做",
    "作者直说的感情就直说，作者插嘴议论、解释、跑题，你也这样；作者用的成语、俗话和现成说法照用",
    "作者的用字和标点，连旧写法和不规范的地方，都照样；同一个词、同一种引出对话的方式可以一用再用",
    "段落和句子的长短要像原文那样悬殊，不要写成一来一往的短对白",
];

/// The devices that are judged by their rate, in a writer's words. They quote no cliché, so as not to prime.
const DEVICES: [(&str, &str); 9] = [
    ("dash_overuse", "叙述里的破折号"),
    ("simile_pile", "比喻"),
    ("adverb_pile", "轻缓或突然的副词"),
    ("stock_gesture", "万能小动作"),
    ("slop", "套话"),
    ("not_but", "先否定再肯定"),
    ("negative_chain", "连串否定"),
    ("staccato", "短句连发"),
    ("anaphora", "句首重复的排比"),
];

/// With no chapters of the author's, they are what holds for people at large.
pub fn traits(author: &Habits) -> Vec<String> {
    let mut lines = devices(author);
    lines.extend(substance(author));
    lines.push(if author.chapters.is_empty() { models_leanings() } else { leanings(author) });
    lines
}

fn devices(author: &Habits) -> Vec<String> {
    let mut rare = Vec::new();
    let mut used = Vec::new();
    for (key, label) in DEVICES {
        let rate = match author.chapters[..] {
            [] => rules::rate_among_people(key),
            _ => author.rate(|chapter| chapter.tallies.uses(key)),
        };
        if rate <= RARE {
            rare.push(label);
        } else {
            used.push(format!("{label} {}", round(rate, 1)));
        }
    }
    if !["ending_preach", "ending_trailer"].iter().any(|key| author.is_routine(key)) {
        rare.push("章末的感悟、总结或预告");
    }
    let mut lines = Vec::new();
    if !rare.is_empty() {
        lines.push(format!("几乎不用：{}", rare.join("、")));
    }
    if !used.is_empty() {
        let bound = if author.chapters.is_empty() { "不多于" } else { "约有" };
        lines.push(format!("每千字{bound}：{}", used.join("，")));
    }
    lines
}

/// What a chapter may have too little of.
fn substance(author: &Habits) -> Option<String> {
    let bare_run = author.percentile(95.0, |chapter| chapter.tallies.bare_dialogue_run as f64)?;
    let rate = |uses: fn(&AuditedProfile) -> usize| round(author.rate(uses), 0);
    let mut line = format!(
        "每千字约有具体动作 {}、物件 {}、抽象词 {}",
        rate(|chapter| chapter.tallies.actions),
        rate(|chapter| chapter.tallies.objects),
        rate(|chapter| chapter.tallies.abstractions),
    );
    let is_used = |at: &usize| author.rate(|chapter| chapter.tallies.senses[*at]) >= USED_SENSE;
    let senses: Vec<&str> = (0..SENSES.len()).filter(is_used).map(|at| SENSES[at].1).collect();
    if !senses.is_empty() {
        line += &format!("；常写{}", senses.join("、"));
    }
    Some(format!("{line}；不带动作的对话最多连着 {} 段", bare_run.max(1.0)))
}

/// Each habit that a verdict is explained by, against people's.
fn leanings(author: &Habits) -> String {
    let mut more = Vec::new();
    let mut fewer = Vec::new();
    for habit in habits().filter(|habit| habit.rule.is_none()) {
        let usual = habit.rate_among_people(&Background::embedded().people);
        let own = author.rate(|chapter| habit.uses(chapter));
        if own >= NOTABLE_FACTOR * usual {
            more.push(habit.counted);
        } else if NOTABLE_FACTOR * own <= usual {
            fewer.push(habit.counted);
        }
    }
    let mut parts = Vec::new();
    for (label, habits) in [("比一般小说多", more), ("比一般小说少", fewer)] {
        if !habits.is_empty() {
            parts.push(format!("{label}：{}。", habits.join("、")));
        }
    }
    parts.concat() + "其余的用字和标点与一般小说相当"
}

/// The habits that most move a verdict which goes by people.
fn models_leanings() -> String {
    let mut pulls: Vec<(f32, &str)> =
        habits().map(|habit| (habit.modelward_pull(Background::embedded()), habit.counted)).collect();
    pulls.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<&str> = pulls.into_iter().map(|(_, name)| name).collect();
    let [more, fewer] = [&names[..MODELS_LEANINGS], &names[names.len() - MODELS_LEANINGS..]];
    format!("模型常比人多用：{}。常比人少用：{}", more.join("、"), fewer.join("、"))
}

/// What gives a model away to a reader when every count is right, less what this author does too.
pub fn tells(author: &Habits) -> Vec<String> {
    let sum = |count: fn(&AuditedProfile) -> usize| {
        author.chapters.iter().map(|chapter| count(chapter)).sum::<usize>() as f64
    };
    let narrated = sum(|chapter| chapter.tallies.closings.paragraphs);
    let spoken = sum(|chapter| chapter.profile.manner.spoken_chars + chapter.tallies.unquoted_speech_chars);
    let mut tells = if author.chapters.is_empty() { Vec::new() } else { WRITE_AS_LOOSELY.to_vec() };
    tells.push("不要让每个细节都有回扣，容得下闲笔和没有下文的事");
    if ratio(sum(|chapter| chapter.tallies.closings.epigrams), narrated) < SHARED_EPIGRAMS {
        tells.push("段落不要收在警句或点题的话上，事情说完就换段");
    }
    if ratio(sum(|chapter| chapter.tallies.closings.tokens), narrated) < SHARED_TOKENS {
        tells.push("不要安排一件小东西来寄托感情");
    }
    tells.push("不要设计笑点，玩笑只开作者会开的那一种");
    if author.chapters.is_empty() || ratio(spoken, author.chars() as f64) >= CONVERSATION {
        tells.push("不要让人人都一样机智，有人嘴笨，有人啰嗦，有人答非所问");
    }
    tells.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::document::Document;

    fn of_author(give: fn(&Habits) -> Vec<String>, paragraph: &str) -> String {
        let chapter = AuditedProfile::of(&Document::parse(&format!("{paragraph}\n").repeat(30)));
        give(&Habits::of(vec![&chapter; 3])).join("\n")
    }

    #[test]
    fn every_rule_that_goes_by_a_rate_is_given() {
        for rule in rules::ALL.iter().filter(|rule| rule.rate_among_people().is_some()) {
            assert!(DEVICES.iter().any(|(key, _)| *key == rule.key), "{}", rule.key);
        }
    }

    #[test]
    fn an_author_is_not_warned_off_their_own_ways() {
        let plain = "她推开门，屋里没有人。她等了一会儿，又出去了。";
        let sententious = "她推开门，屋里没有人。人生本来就是这样。";
        assert!(of_author(tells, plain).contains("警句"));
        assert!(!of_author(tells, sententious).contains("警句"));
        assert!(of_author(traits, "河水仿佛一条带子。").contains("约有：比喻"));
    }
}
