//! A brief as the model reads it. The panel shows the same.

use inkline_prose::findings::taste::Lesson;
use inkline_prose::voice::anchors::{Anchor, Speaker};

use super::Brief;
use super::budget::Line;
use crate::ops::continuity::Card;
use crate::story::stale::Stale;

impl Line for Anchor {
    fn line(&self) -> String {
        Anchor::line(self)
    }
}

impl Line for Lesson {
    fn line(&self) -> String {
        Lesson::line(self)
    }
}

impl Line for Speaker {
    fn line(&self) -> String {
        Speaker::line(self)
    }
}

impl Line for Card {
    fn line(&self) -> String {
        Card::line(self)
    }
}

impl Line for Stale {
    fn line(&self) -> String {
        Stale::line(self)
    }
}

fn each(items: &[impl Line]) -> String {
    items.iter().map(Line::line).collect::<Vec<_>>().join("\n")
}

impl Brief {
    pub fn text(&self) -> String {
        let state = if self.is_next { "" } else { "（已存在）" };
        let length = self.target_chars.map_or(String::new(), |chars| format!("，目标约 {chars} 字"));
        let mut portrait = self.portrait.clone();
        if let Some(scope) = self.scope.as_ref().filter(|_| !portrait.is_empty()) {
            portrait.push(format!("{}（六维的取样范围：{}）", self.reference, scope.baseline_scope));
        }
        let exemplar = [self.exemplar_instruction, self.exemplar.as_deref()].into_iter().flatten();
        let secrets = (self.secret_count > 0).then(|| {
            format!(
                "另有 {} 条伏笔还不到揭晓的时候，没有列出；不要猜，也不要替它们下结论。",
                self.secret_count
            )
        });
        let withheld = (!self.withheld.is_empty())
            .then(|| format!("{}里标作秘密或写到后文的话没有给出。", self.withheld.join("、")));
        let sections = [
            ("创作设定", each(&self.bible)),
            ("创作要求", each(&self.requirements)),
            ("世界观", each(&self.worldview)),
            ("更早的情节", each(&self.volume_summaries)),
            ("前情", each(&self.summaries)),
            ("时间线", each(&self.timeline)),
            ("创作状态卡", each(&self.status_card)),
            ("最近几章的标题", self.recent_titles.join("；")),
            ("上一章结尾", self.anchor.clone()),
            ("上一章的钩子", self.previous_hook.clone()),
            ("本章方向", self.outline_direction.clone()),
            ("作者自己的设定和大纲", each(&self.notes)),
            ("在场人物", each(&self.characters)),
            ("地点", each(&self.locations)),
            ("道具", each(&self.items)),
            ("未收的伏笔", each(&self.open_plots)),
            ("保密", Vec::from_iter(secrets.into_iter().chain(withheld)).join("\n")),
            ("必用词", self.lexicon.join("、")),
            ("禁用词", self.banned_words.join("、")),
            ("作者就要这样写的说法", self.allowed_phrases.join("、")),
            ("作者对文风的交代", self.voice_note.clone().unwrap_or_default()),
            ("叙述人称", self.person.unwrap_or_default().to_owned()),
            ("作者设的容差", each(&self.tolerances)),
            ("文风画像", each(&portrait)),
            ("写法的分寸", each(&self.traits)),
            ("各人说话的样子，只学口吻", each(&self.speakers)),
            ("照这个味道写", each(&self.anchors)),
            ("范文", exemplar.collect::<Vec<_>>().join("\n")),
            ("另一段范文", self.second_exemplar.clone().unwrap_or_default()),
            ("别让人看出换了人写", each(&self.tells)),
            ("作者改稿的习惯", each(&self.learned)),
            ("这一章请留意", each(&self.advice)),
            ("已经过时的记录，不要当真", each(&self.stale)),
            ("还没有摘要的章", self.missing_summaries.clone().unwrap_or_default()),
            ("篇幅所限未列出或未列全", self.omitted.join("、")),
        ];
        let mut lines = vec![format!("第 {} 章{state}{length}", self.number)];
        for (label, text) in sections.into_iter().filter(|(_, text)| !text.is_empty()) {
            lines.push(format!("【{label}】\n{text}"));
        }
        lines.extend(self.raw_mode.map(str::to_owned));
        lines.join("\n")
    }
}
