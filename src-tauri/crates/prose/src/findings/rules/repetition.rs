//! A passage that the chapter, or one just before it, already has, word for word or nearly.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::{Span, first_chars, is_han, is_letter, span_of};

pub const RULE: Rule = Rule {
    key: "repetition",
    title: "整段重复",
    advice: "说过的只说一次，再提起时写人物此刻的新反应",
    test: Test::Custom(test),
};

/// A repeat is first noticed by this many identical letters.
const SEED: usize = 8;
/// It goes on past a change of up to this many letters, if this many then agree again.
const MOST_CHANGED: usize = 4;
const AGREEING: usize = 3;
/// Shorter repeats are refrains and turns of phrase.
const LEAST_LETTERS: usize = 20;
/// So few letters over and over are a sound: 哈哈哈哈.
const LONGEST_SOUND: usize = 3;
/// One repeat this long is worth a revision, and so are shorter ones that add up to the other.
const SERIOUS_LETTERS: usize = 50;
const GRAVE_TOTAL: usize = 200;
const PROBE_GAP_BYTES: usize = 90;

/// The letters of the earlier chapters and then of this one. Punctuation is free to differ.
struct Letters {
    chars: Vec<char>,
    /// Where each is in its own document.
    offsets: Vec<usize>,
}

struct Repeat {
    copy: Range<usize>,
    original: usize,
}

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let most = document.chars + context.recent.iter().map(|(_, earlier)| earlier.chars).sum::<usize>();
    let mut letters = Letters { chars: Vec::with_capacity(most), offsets: Vec::with_capacity(most) };
    let mut sources = Vec::new();
    for (name, earlier) in &context.recent {
        letters.add(earlier);
        sources.push((letters.chars.len(), *name));
    }
    let further_back =
        context.facts.earlier_with.as_ref().map(|earlier_with| earlier_with(&probes(document)));
    for (name, text) in further_back.iter().flatten() {
        if !sources.iter().any(|(_, known)| known == name) {
            letters.add(&Document::parse(text));
            sources.push((letters.chars.len(), name));
        }
    }
    let own_start = letters.chars.len();
    letters.add(document);
    let allowed = context.allowed_spans(document);
    let mut repeats = letters.repeats_from(own_start);
    repeats.retain(|repeat| !allowed.touches(&letters.span(&repeat.copy)));
    let original = repeats.first()?.original;
    let source = sources.iter().find(|(end, _)| original < *end).map_or("本章前文", |(_, name)| name);
    let total: usize = repeats.iter().map(|repeat| repeat.copy.len()).sum();
    let longest = repeats.iter().map(|repeat| repeat.copy.len()).max()?;
    let severity = match (longest, total) {
        (SERIOUS_LETTERS.., GRAVE_TOTAL..) => 4,
        (SERIOUS_LETTERS.., _) | (_, GRAVE_TOTAL..) => 3,
        _ => 2,
    };
    let spans = repeats.iter().map(|repeat| letters.span(&repeat.copy)).collect();
    Some(Flag { severity, detail: format!("全章约 {total} 字与{source}几乎一字不差"), spans })
}

/// A few words from all over the chapter, as typed. Any long passage that was copied has several of them.
fn probes(document: &Document) -> Vec<String> {
    let mut probes = Vec::new();
    let mut next = 0;
    for run in document.text.split(|c| !is_han(c)).filter(|run| run.chars().count() >= SEED) {
        let span = span_of(&document.text, first_chars(run, SEED));
        if span.start >= next {
            next = span.start + PROBE_GAP_BYTES;
            probes.push(document.source_of(&span).to_owned());
        }
    }
    probes
}

impl Letters {
    /// Less those of a game's notices and panels, which are meant to be shown again.
    fn add(&mut self, document: &Document) {
        for paragraph in &document.paragraphs {
            let text = document.slice(&paragraph.span);
            let is_panel = text.starts_with(['【', '[', '〖']) || text.starts_with("叮");
            let mut is_notice = false;
            for (offset, c) in text.char_indices().filter(|_| !is_panel) {
                match c {
                    '【' | '[' | '〖' => is_notice = true,
                    '】' | ']' | '〗' => is_notice = false,
                    _ if is_letter(c) && !is_notice => {
                        self.chars.push(c);
                        self.offsets.push(paragraph.span.start + offset);
                    }
                    _ => {}
                }
            }
        }
    }

    fn span(&self, range: &Range<usize>) -> Span {
        let last = range.end - 1;
        self.offsets[range.start]..self.offsets[last] + self.chars[last].len_utf8()
    }

    fn seeds(&self) -> impl Iterator<Item = (usize, &[char; SEED])> {
        self.chars.array_windows().enumerate()
    }

    /// Where each of the seeds from `start` on is first seen.
    fn first_places(&self, start: usize) -> HashMap<&[char; SEED], usize> {
        let mut places = HashMap::with_capacity(self.chars.len() - start);
        for (at, seed) in self.seeds().skip(start) {
            places.entry(seed).or_insert(at);
        }
        for (at, seed) in self.seeds().take(start) {
            if let Some(first) = places.get_mut(seed) {
                *first = at.min(*first);
            }
        }
        places
    }

    fn repeats_from(&self, start: usize) -> Vec<Repeat> {
        let first_places = self.first_places(start);
        let mut repeats: Vec<Repeat> = Vec::new();
        let mut unclaimed = start;
        for (at, seed) in self.seeds().skip(start) {
            let original = first_places[seed];
            if at < unclaimed || at == original {
                continue;
            }
            let end = self.end_of_copy(original, at);
            if end - at < LEAST_LETTERS {
                continue;
            }
            unclaimed = end;
            if at - original > LONGEST_SOUND {
                repeats.push(Repeat { copy: at..end, original });
            }
        }
        repeats
    }

    fn end_of_copy(&self, mut original: usize, mut copy: usize) -> usize {
        loop {
            while copy < self.chars.len() && self.chars[original] == self.chars[copy] {
                original += 1;
                copy += 1;
            }
            match self.agreement_after(original, copy) {
                Some(resumed) => (original, copy) = resumed,
                None => return copy,
            }
        }
    }

    /// Where the two run together again after letters were changed, put in or left out.
    fn agreement_after(&self, original: usize, copy: usize) -> Option<(usize, usize)> {
        let run = |at: usize| self.chars.get(at..at + AGREEING);
        for copy in copy..=copy + MOST_CHANGED {
            for original in (original..=original + MOST_CHANGED).filter(|&original| original < copy) {
                if run(copy).is_some() && run(copy) == run(original) {
                    return Some((original, copy));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    const PASSAGE: &str =
        "河水漫过了石阶。她把灯往高处挪了一级，回头看见渡船还停在对岸，船头蹲着一只白鹭。\n";

    #[test]
    fn finds_the_second_copy_only() {
        assert_places(&RULE, &format!("{PASSAGE}雨停了。\n{PASSAGE}"), 1);
        assert_places(&RULE, "“走吧。”\n雨停了。\n“走吧。”", 0);
        assert_places(&RULE, &"哈".repeat(40), 0);
    }

    #[test]
    fn a_few_changes_do_not_hide_a_copy() {
        for (from, to) in
            [("灯", "伞"), ("高处", "更高的地方"), ("一级", ""), ("。她", "，他"), ("，", "。\n")]
        {
            let copy = PASSAGE.replace(from, to).replace("渡船", "那条船");
            assert_places(&RULE, &format!("{PASSAGE}雨停了。\n{copy}"), 1);
        }
    }

    #[test]
    fn a_games_notices_may_recur() {
        let notice = "叮！任务完成，获得经验一百点，金币五十枚，请宿主再接再厉";
        for form in ["{}\n【N】\n", "{}耳边响起：【N】\n", "{}\n[N]\n", "{}\nN。\n"] {
            let text = ["他收了刀。", "狼倒下了。", "门开了。"]
                .map(|deed| form.replace("{}", deed).replace('N', notice));
            assert_places(&RULE, &text.concat(), 0);
        }
    }

    #[test]
    fn names_the_earlier_chapter() {
        let recent = vec![("第02章", crate::text::document::Document::parse(PASSAGE))];
        let finding = run(&RULE, PASSAGE, &crate::findings::Context { recent, ..Default::default() });
        assert!(finding.unwrap().detail.contains("第02章"));
    }
}
