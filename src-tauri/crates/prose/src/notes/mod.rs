//! An author's own notes, in whatever shape they keep them: what a file is about, what it says item by item,
//! and which items bear on a chapter.

mod bearing;
mod items;
mod marks;
mod naming;
mod secrecy;
mod subjects;
mod topic;

pub use bearing::{Occasion, Selection, bearing_on};
pub use items::{Item, links};
pub use naming::{Naming, naming};
pub use secrecy::Horizon;
pub use topic::Topic;

use crate::text::clip;

/// Neighbouring items are given together up to this length. A longer one is given in parts.
const EXCERPT_CHARS: usize = 240;

pub struct Note {
    /// `None` for a file that neither its name nor its shape shows to be notes.
    pub topic: Option<Topic>,
    pub items: Vec<Item>,
}

/// Some neighbouring items under one heading.
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}

impl Note {
    /// `path` has `/` between its parts, and leaves out the folders that are named for the book.
    pub fn read(path: &str, text: &str) -> Note {
        let name = crate::project::split_path(path).1;
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut items = items::of(stem, text);
        let topic = match naming(path) {
            Naming::About(Topic::General) => naming::by_shape(&items).or(Some(Topic::General)),
            Naming::About(topic) => Some(topic),
            Naming::Silent | Naming::Against => naming::by_shape(&items),
        };
        naming::assign(&mut items, topic.unwrap_or(Topic::General));
        // In a file that only its author knows for notes, the words at the head of a line may be anything.
        if topic.is_some() {
            subjects::assign(&mut items);
        }
        Note { topic, items }
    }

    /// All of it for the author, and for a model what `horizon` lets it know.
    pub fn excerpts(&self, horizon: Option<&Horizon>) -> Vec<Excerpt> {
        let told = self.items.iter().filter_map(|item| match horizon {
            Some(horizon) => Some((item, horizon.told(item)?)),
            None => Some((item, item.text())),
        });
        excerpts(told)
    }
}

fn excerpts<'i>(told: impl IntoIterator<Item = (&'i Item, String)>) -> Vec<Excerpt> {
    let mut excerpts: Vec<Excerpt> = Vec::new();
    let mut last_title = None;
    for (item, text) in told {
        let title = item.title();
        let mut is_new_item = true;
        for sentence in text.split_inclusive(['。', '；', '！', '？']) {
            let sentence = clip(sentence, EXCERPT_CHARS);
            let has_room =
                |last: &&mut Excerpt| last.text.chars().chain(sentence.chars()).count() <= EXCERPT_CHARS;
            match excerpts.last_mut().filter(|_| last_title.as_ref() == Some(&title)).filter(has_room) {
                Some(last) => {
                    if is_new_item && !last.text.ends_with(['。', '；', '！', '？', '：']) {
                        last.text.push('；');
                    }
                    last.text += &sentence;
                }
                None => {
                    excerpts.pop_if(|last| last.text == title);
                    // The rest of a long item still says whom it is about.
                    let lead = if is_new_item { "" } else { item.lead.as_str() };
                    let mut parts = vec![title.as_str(), lead, &sentence];
                    parts.retain(|part| !part.is_empty());
                    excerpts.push(Excerpt { line: item.line, text: parts.join("：") });
                }
            }
            last_title = Some(title.clone());
            is_new_item = false;
        }
    }
    excerpts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(path: &str, text: &str, scene: &str) -> String {
        let note = Note::read(path, text);
        let horizon = Horizon { number: 12, volume: 1, gives_away: &|words| words.contains("是内鬼") };
        let occasion = Occasion { horizon: &horizon, scene, lately: "", is_latest: true };
        let excerpts = bearing_on(&[&note], &occasion).excerpts.into_iter().map(|(_, excerpt)| excerpt.text);
        excerpts.collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn assert_gives(path: &str, text: &str, wanted: &str, unwanted: &str) {
        let given = given(path, text, "阿蒲过河");
        assert!(given.contains(wanted) && !given.contains(unwanted), "{text}\ngave: {given}");
    }

    #[test]
    fn only_this_chapters_outline_is_given_however_it_is_laid_out() {
        for text in [
            "## 第11章 借伞\n下雨\n## 第12章 夜渡\n- 丢灯\n### 结尾\n1. 敲门\n## 第13章\n事发",
            "- 第十二章：丢灯\n- 第十三章：事发",
            "第12章 夜渡\n丢灯\n\n第13章 天亮\n事发",
            "| 章 | 内容 |\n|---|---|\n| 12 | 丢灯 |\n| 13 | 事发 |",
            "11. 借伞\n12. 丢灯\n13. 事发",
            "**Chapter 12** 丢灯\n**Chapter 13** 事发",
            "# 第一卷（第1-40章）\n卷末事发\n- 第11-15章：丢灯\n- 第16-20章：事发",
            "全书的结果是事发。\n## 第12章\n丢灯，为第30章事发埋线",
        ] {
            assert_gives("大纲.md", text, "丢灯", "事发");
        }
        assert_gives("大纲/细纲_第012章.md", "# 夜渡\n1. 丢灯\n2. 敲门", "敲门", "事发");
        assert_eq!(given("大纲/第13章细纲.md", "阿蒲事发", "阿蒲"), "");
    }

    #[test]
    fn only_those_in_the_scene_are_given_however_they_are_listed() {
        for text in [
            "## 主角：阿蒲\n- 性格：怕水\n## 周伯\n- 性格：贪杯",
            "- **阿蒲**（蒲姐）：船娘\n  - 怕水\n- 周伯：贪杯",
            "| 身份 | 姓名 | 性格 |\n|-|-|-|\n| 船娘 | [[阿蒲]] | 怕水 |\n| 更夫 | 周伯 | 贪杯 |",
            "姓名：蒲秀英\n别名：阿蒲\n性格：怕水\n\n姓名：周伯\n性格：贪杯",
            "【阿蒲】\n怕水\n【周伯】\n贪杯",
            "阿蒲\n性格：怕水\n\n周伯\n性格：贪杯",
            "- 阿蒲，船娘，怕水。\n- 周伯，贪杯。",
        ] {
            assert_gives("设定/人物.md", text, "怕水", "贪杯");
        }
        assert_gives(
            "蒲秀英.md",
            "---\ntags: [人物]\naliases:\n  - 阿蒲\n---\n怕水 %%贪杯%%",
            "怕水",
            "贪杯",
        );
        assert_eq!(given("人物/周伯.md", "性格：贪杯", "阿蒲的性格"), "");
    }

    #[test]
    fn what_is_still_to_come_is_withheld() {
        for secret in
            ["- 真实身份：公主", "### 秘密\n她是公主", "第30章才知道她是公主。", "她是公主（第30章揭晓）"]
        {
            assert_gives("人物/阿蒲.md", &format!("怕水。\n{secret}"), "怕水", "公主");
        }
        assert_gives("人物/阿蒲.md", "秘密：她是公主（第9章揭晓）", "公主", "怕水");
        assert_gives("人物/阿蒲.md", "怕水。她不知道掌柜其实是内鬼。", "怕水", "内鬼");
        let table = "| 伏笔 | 埋设章节 | 预计回收 | 状态 | 真相 |\n|-|-|-|-|-|\n| 缺页 | 3 | 30 | 未回收 | 公主撕的 |";
        assert_gives("追踪/伏笔.md", table, "缺页", "公主");
        for other in ["| 公主 | 20 | 30 | 未回收 | |", "| 公主 | 2 | 9 | 已回收 | |"] {
            assert_gives("追踪/伏笔.md", &format!("{table}\n{other}"), "缺页", "公主");
        }
        assert_gives("伏笔.md", "- 缺页（第3章埋，第15章收）\n- 她是公主，第30章揭晓", "缺页", "公主");
    }

    #[test]
    fn what_a_note_foretells_without_naming_a_chapter_is_withheld() {
        for later in ["怕水。后期成为公主，回了京城。", "怕水，后期成了公主", "- 怕水\n- 人物弧线：成为公主"]
        {
            assert_gives("人物/阿蒲.md", later, "怕水", "公主");
        }
        assert_gives("人物/阿蒲.md", "修为：筑基后期，怕水", "筑基后期，怕水", "公主");
        for answer in ["（第2章埋下，计划第15章回收：是公主撕的）", "（第4章）——实际上是公主撕的"]
        {
            assert_gives("伏笔.md", &format!("- 缺页{answer}"), "缺页", "公主");
        }
        for preview in ["## 下章预告\n事发", "下一章：事发"] {
            assert_gives("大纲/第12章细纲.md", &format!("丢灯\n\n{preview}"), "丢灯", "事发");
        }
    }

    #[test]
    fn a_note_and_a_planning_file_go_by_a_label_or_a_later_time_and_not_by_a_word() {
        let horizon = Horizon { number: 12, volume: 1, gives_away: &|_| false };
        for plain in [
            "守得住秘密，左脸有疤。",
            "一心想查明真相，带着烟斗",
            "攒了三年钱，最终买下新车。",
            "秘密武器：一把匕首",
            "藏着天书第三卷",
            "修为在第50章之前不能突破",
            "第一卷：当学徒",
        ] {
            assert_gives("人物/阿蒲.md", plain, plain, "公主");
            assert_eq!(horizon.told_of(Some("阿蒲"), plain), plain);
        }
        for secret in [
            "怕水。秘密：她是公主。生在宫里，第20章揭晓",
            "结局走向：当上公主。性格：怕水",
            "怕水（真实身份：公主）",
            "怕水，她的真实身份是公主",
            "怕水。她是公主（暂时保密）",
            "怕水\n- 第二卷：当上公主",
            "怕水\n## 第二卷\n当上公主",
            "## 结局\n- 去向：当上公主\n## 性格\n怕水",
        ] {
            assert_gives("人物/阿蒲.md", secret, "怕水", "公主");
            let told = horizon.told_of(None, secret);
            assert!(told.contains("怕水") && !told.contains("公主"), "{secret}\ngave: {told}");
        }
        for payoff in ["第30章，公主认了", "公主认了（第30章）", "第二卷公主认了"] {
            assert_gives("伏笔.md", &format!("## 缺页\n- 埋设：第5章\n- 回收：{payoff}"), "缺页", "公主");
        }
    }

    #[test]
    fn a_person_is_known_by_their_given_name_and_a_general_heading_names_no_one() {
        let cast = "### 1. 陈小满（女主）\n- 性格：倔\n### 2. 周大海\n- 性格：贪杯";
        let given = given("设定/人物.md", cast, "小满过河");
        assert!(given.contains('倔') && !given.contains("贪杯"), "{given}");
        assert_gives("设定/世界观.md", "## 青云镇\n逢三赶集。\n## 总则\n没有鬼神。", "没有鬼神", "赶集");
    }

    #[test]
    fn a_thread_under_a_heading_is_judged_whole() {
        let thread =
            |name, planted| format!("## {name}\n- 内容：{name}的事\n- 埋设：第{planted}章\n- 回收：第30章\n");
        assert_gives("伏笔.md", &(thread("缺页", 3) + &thread("公主", 20)), "缺页的事", "公主");
    }

    #[test]
    fn a_number_that_only_orders_files_is_no_chapter() {
        assert_gives("12_人物.md", "- 阿蒲：怕水\n- 周伯：贪杯", "怕水", "贪杯");
        assert_eq!(given("大纲/12-总纲.md", "最后事发", ""), "");
        assert_gives("大纲/012 夜渡.md", "丢灯", "丢灯", "事发");
    }

    #[test]
    fn a_file_is_known_by_its_name_or_else_its_shape() {
        let topic = |path, text| Note::read(path, text).topic;
        assert_eq!(topic("story/pending_hooks.md", ""), Some(Topic::Threads));
        assert_eq!(topic("设定/角色/阿蒲.md", ""), Some(Topic::Cast));
        assert_eq!(topic("想法.md", "第1章 借伞\n第2章 还伞\n第3章 夜渡"), Some(Topic::Outline));
        assert_eq!(topic("阿蒲.md", "年龄：四十\n性格：倔\n外貌：黑瘦"), Some(Topic::Cast));
        assert_eq!(topic("买菜.md", "- 白菜\n- 豆腐"), None);
        for path in ["审查报告/人物.md", "备份/大纲.md", "story/snapshots/3/current_state.md", "大纲-旧版.md"]
        {
            assert_eq!(naming(path), Naming::Against, "{path}");
        }
    }
}
