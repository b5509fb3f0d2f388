//! What a card says has become of a person or a thing: `第 3 章右腿骨折；死于第 9 章`.

use std::sync::LazyLock;

use regex::Regex;

use crate::fold;
use crate::numerals::{self, NUMERAL_CLASS};
use crate::text::{Span, span_of, trim};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Absence {
    Dead,
    Departed,
    Lost,
}

/// One thing that a status says, and from which chapter.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub words: String,
    pub since: Option<u32>,
}

/// Each chapter that the text names, with where its numeral stands.
pub fn chapters_named(text: &str) -> Vec<(u32, Span)> {
    static CHAPTER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"([{NUMERAL_CLASS}]+)\s*章")).expect("valid"));
    let numerals = CHAPTER.captures_iter(text).filter_map(|found| found.get(1));
    numerals.filter_map(|numeral| Some((numerals::parse(numeral.as_str())?, numeral.range()))).collect()
}

/// A comma parts two stages only where each names its own chapter.
pub fn stages(status: &str) -> Vec<Stage> {
    let mut stages = Vec::new();
    for part in status.split(['；', ';', '。', '\n', '→']).map(trim).filter(|part| !part.is_empty()) {
        let last_numeral = chapters_named(part).last().map_or(0, |(_, numeral)| numeral.start);
        let (mut start, mut since) = (0, None);
        for clause in part.split_inclusive(['，', ',']) {
            let end = span_of(part, clause).end;
            since = since.or_else(|| chapters_named(clause).first().map(|(number, _)| *number));
            if end == part.len() || since.is_some() && end <= last_numeral {
                let words = part[start..end].trim_end_matches(['，', ',']).to_owned();
                stages.push(Stage { words, since: since.take() });
                start = end;
            }
        }
    }
    stages
}

/// What a stage says of whether its subject can be on the scene.
#[derive(Debug, PartialEq)]
pub enum Presence {
    Gone(Absence),
    Back,
    Unsaid,
}

const DYING: &str = "死|亡故|身亡|阵亡|去世|过世|逝世|离世|病故|病逝|身故|已故|牺牲|遇害|遇难|被杀|自杀|自尽|丧命|丧生|殉|陨落|圆寂|驾崩|薨|殁|卒于|毙命|上吊|(?i-u:dead)";
const LEAVING: &str = "离开|离场|退场|下线|离去|离家|远走|出走|出国|远行|远赴|失踪|下落不明|流放|已走|走了";
const LOSING: &str = "丢|遗失|失落|遗落|失窃|被偷|被盗|被抢|被夺|没收|毁|摔碎|已碎|粉碎|烧掉|烧了|报废|送人|送给|卖掉|卖了|当掉|用完|用掉|耗尽|不见了|下落不明|沉入|掉进|掉入|(?i-u:lost)";
/// Each has a word of those lists, and means something else.
const NOT_SO: &str = "[未没不假诈濒垂将快怕找该拼誓]死|生死|死[守战敌党士心板里活对]|半死|差点|险些|几乎|[未没不][有曾会能]?(?:离开|丢|遗失|毁)|[准打计][备算划]|即将|想要?离|疑似|以为|[杀害打刺毒]死了|[父母妻夫兄弟姐妹爹娘]亲?(?:已|早已|刚)?(?:死|去世|病故|亡故|过世|离世|失踪|离开)";
const RETURNING: &str =
    "复活|重生|还魂|归来|回来|回归|返回|重返|找回|寻回|夺回|赎回|修复|修好|失而复得|假死|诈死";

pub fn presence(stage: &str, is_person: bool) -> Presence {
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [DYING, LEAVING, LOSING, NOT_SO, RETURNING].map(|words| Regex::new(words).expect("valid"))
    });
    let [dying, leaving, losing, not_so, returning] = &*PATTERNS;
    let stage = fold::simplified(stage);
    let meant = not_so.replace_all(&stage, "");
    if returning.is_match(&stage) && !stage.contains(['未', '没']) {
        Presence::Back
    } else if is_person && dying.is_match(&meant) {
        Presence::Gone(Absence::Dead)
    } else if is_person && leaving.is_match(&meant) {
        Presence::Gone(Absence::Departed)
    } else if !is_person && losing.is_match(&meant) {
        Presence::Gone(Absence::Lost)
    } else {
        Presence::Unsaid
    }
}

/// The clauses of a description that are a status and nothing more, as cards without one have it: `车夫，已死`.
pub fn stated_in(description: &str) -> Vec<&str> {
    static STATUS: LazyLock<Regex> = LazyLock::new(|| {
        let chapter = format!(r"(?:[在于]?\s*第?\s*[{NUMERAL_CLASS}]+\s*章[中里时]?)");
        let gone = format!("死亡|死去|战死|病死|丢失|损毁|{DYING}|{LEAVING}|{LOSING}");
        let (dated, plain) = (
            format!("{chapter}已?(?:{gone})|(?:{gone}){chapter}"),
            format!("(?:现已|已经|已)(?:{gone})|已故|死亡"),
        );
        Regex::new(&format!("^已?(?:{dated}|{plain})了?$")).expect("valid")
    });
    let clauses = description
        .split(['，', ',', '。', '；', ';', '\n', '（', '）', '(', ')', '【', '】', '：'])
        .map(trim);
    clauses.filter(|clause| STATUS.is_match(&fold::simplified(clause))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_has_a_stage_for_each_chapter_that_it_names() {
        let since = |status| stages(status).into_iter().map(|stage| stage.since).collect::<Vec<_>>();
        assert_eq!(since("死于第 9 章，葬在后山"), [Some(9)]);
        assert_eq!(since("第三章受伤，卧床，第十二章痊愈；在京城"), [Some(3), Some(12), None]);
    }

    #[test]
    fn only_its_own_death_or_leaving_takes_a_person_off_the_scene() {
        for status in ["已死", "死于第5章", "被师兄毒死", "已經去世", "陣亡", "第8章战死"]
        {
            assert_eq!(presence(status, true), Presence::Gone(Absence::Dead), "{status}");
        }
        assert_eq!(presence("已离开北平，没有回来", true), Presence::Gone(Absence::Departed));
        for status in ["重伤未死", "生死不明", "父亲已死", "死守城门", "准备出发", "杀死了仇人", "右腿骨折"]
        {
            assert_eq!(presence(status, true), Presence::Unsaid, "{status}");
        }
        assert_eq!(presence("第20章复活", true), Presence::Back);
        assert_eq!(stated_in("车夫，父亲已死，爱死了那辆车（已故）"), ["已故"]);
    }
}
