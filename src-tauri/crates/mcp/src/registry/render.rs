//! Pieces of text that several tools show a model.

use inkline_library::import::placement::{Fate, Placement};
use inkline_library::ops::continuity::{Candidate, Card, ContinuityDigest};
use inkline_library::ops::undermined::Undermined;
use inkline_library::prose::findings::Finding;
use inkline_library::prose::text::clip;
use inkline_library::prose::voice::Drift;

pub use super::frame::framed;

/// Places beyond this are counted in a finding's detail but not sent.
const SENT_PLACES: usize = 8;
/// So many reasons come with a passage of the author's, cut to this length.
const EXAMPLES: usize = 2;
const EXAMPLE_CHARS: usize = 100;

pub fn drift(drift: &Drift) -> Vec<String> {
    let Drift { standing, summary, threshold, reference, .. } = drift;
    let mut lines =
        vec![format!("【文风判定】{summary}（偏离度 {}，分界线 {threshold}；{reference}）", standing.score)];
    let mut shown: Vec<&str> = Vec::new();
    for reason in &drift.habits {
        lines.push(format!("- {}", reason.sentence()));
        let example = reason.example.as_ref().filter(|example| !shown.contains(&example.text.as_str()));
        if let Some(example) = example.filter(|_| shown.len() < EXAMPLES) {
            lines.push(format!("  作者写{}是这样的：{}", example.label, clip(&example.text, EXAMPLE_CHARS)));
            shown.push(&example.text);
        }
    }
    let label = if standing.strays() { "偏得最远" } else { "不像作者写的" };
    for passage in &drift.passages {
        lines.push(format!("{label}：第 {}–{} 行「{}」", passage.line, passage.line_end, passage.quote));
    }
    lines
}

pub fn out_of_tolerance(metrics: &[String]) -> Option<String> {
    Some(format!("【超出作者设的容差，请调整】{}", metrics.join("；"))).filter(|_| !metrics.is_empty())
}

pub fn trim_places(findings: &mut [Finding]) {
    findings.iter_mut().for_each(|finding| finding.places.truncate(SENT_PLACES));
}

pub fn finding(finding: &Finding) -> String {
    let mut row = format!("- {}（{} 级）：{}", finding.title, finding.severity, finding.detail);
    if let (Some(line), Some(quote)) = (finding.line, &finding.quote) {
        row += &format!("｜第 {line} 行「{quote}」");
        let mut others: Vec<String> = finding
            .places
            .iter()
            .filter(|place| place.line != line)
            .map(|place| place.line.to_string())
            .collect();
        others.dedup();
        if !others.is_empty() {
            row += &format!("，另见第 {} 行", others.join("、"));
        }
    }
    row
}

pub const COMPARE_CARDS: &str =
    "规则查不出的矛盾（伤势、关系、性格、谁知道什么），请对照返回的资料卡（cards）自己核对。";

pub fn candidate(Candidate { kind, chapter, line, quote, detail, .. }: &Candidate) -> String {
    format!("- [{kind}] {chapter} 第 {line} 行「{quote}」：{detail}")
}

pub fn cards(cards: &[Card]) -> Vec<String> {
    let heading = (!cards.is_empty()).then(|| "【这一章写到的人和物的资料卡】".to_owned());
    heading.into_iter().chain(cards.iter().map(Card::line)).collect()
}

pub fn aftermath(aftermath: &ContinuityDigest) -> Vec<String> {
    let count = aftermath.continuity_count;
    let mut lines = Vec::from_iter((count > 0).then(|| format!("【与资料矛盾】{count} 处")));
    lines.extend(aftermath.continuity.iter().map(candidate));
    lines.extend(cards(&aftermath.cards));
    lines
}

pub fn undermined(undermined: &Undermined) -> Vec<String> {
    let mut lines = Vec::new();
    if undermined.stale_count > 0 {
        lines.push(format!("【依据被删改的记录】{} 条", undermined.stale_count));
        lines.extend(undermined.stale.iter().map(|stale| format!("- {}", stale.line())));
    }
    if undermined.later_chapter_count > 0 {
        lines.push(format!("【提到被删改内容的后文，请核对】{} 章", undermined.later_chapter_count));
        for later in &undermined.later_chapters {
            lines.push(format!("- {}：{}", later.chapter, later.words.join("、")));
        }
    }
    lines
}

pub const REVEAL: &str =
    "保密的伏笔和后面的大纲没有给出。写正文用不着它们；只有作者要你做规划时，才带上 reveal=true 再读。";

pub const MEND_STALE: &str = "过时的记录（stale）：读过那一章后用 novel_record 重记，同时给新的 summary 和全部 facts 则换掉改稿前记的事实，只给 facts 则是添加；伏笔仍然成立就再放进 planted 或 resolved，不再成立的事实和伏笔把编号放进 drop；旧的状态卡用 novel_outline 重写或不管它。";

/// `新写入 3 章，已有 2 章…`: what an import did, or would do.
pub fn placements<'a>(placements: impl Iterator<Item = &'a Placement> + Clone, applied: bool) -> String {
    let fates = [
        (Fate::New, if applied { "已写入" } else { "将写入" }),
        (
            Fate::Inserted,
            if applied {
                "已插到原位、后面的章号顺延"
            } else {
                "将插到原位、后面的章号顺延"
            },
        ),
        (Fate::Blocked, "插入会改动已发布或锁定的章号、作者同意后列入 overwrite 才写入"),
        (Fate::Deleted, "已从书里删除、不再写入"),
        (Fate::Present, "书里已有、不重复写入"),
        (Fate::Renumbered, "章号被占用、改排到最后"),
        (Fate::Conflict, "章号被别的内容占用、不写入"),
        (Fate::Changed, "原稿改过、带上 revise=true 才会更新"),
        (Fate::Revised, "已用改过的原稿更新、旧版留在历史里"),
        (Fate::Mergeable, "原稿和书里各有改动、带上 revise=true 会合并"),
        (Fate::Merged, "已合并两边的改动"),
        (Fate::Contested, "书里的改动和原稿冲突、作者同意后列入 overwrite 才覆盖"),
        (Fate::Published, "原稿改过但书里的已发布或锁定、作者同意后列入 overwrite 才更新"),
        (Fate::Overlaps, "和书里的章部分重合、不写入"),
    ];
    let describe = |(fate, label): (Fate, &str)| {
        let mut files = placements.clone().filter(|placement| placement.fate == fate);
        let first = files.next()?;
        let example = if matches!(fate, Fate::New | Fate::Present) {
            String::new()
        } else {
            format!("（如 {}）", first.file)
        };
        Some(format!("{label} {} 个文件{example}", files.count() + 1))
    };
    fates.into_iter().filter_map(describe).collect::<Vec<_>>().join("；")
}

/// Keeps rows from the front while they fit in `budget` characters, and returns how many did not.
pub fn fit(rows: &mut Vec<String>, budget: usize) -> usize {
    let mut used = 0;
    let kept = rows.iter().take_while(|row| {
        used += row.chars().count() + 1;
        used <= budget
    });
    let kept = kept.count();
    rows.split_off(kept).len()
}
