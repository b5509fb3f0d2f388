//! Whether someone is alive or away, and whether a thing is still held.
//!
//! Free text gives a state only where a whole clause says it, of the card's own subject.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::fold;
use crate::text::numerals::NUMERAL_CLASS;
use crate::text::trim;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Alive,
    Dead,
    Away,
    Held,
    Lost,
}

impl State {
    const ALL: [State; 5] = [State::Alive, State::Dead, State::Away, State::Held, State::Lost];
    pub const CODES: [&str; 5] = ["alive", "dead", "away", "held", "lost"];

    pub fn code(self) -> &'static str {
        State::CODES[self as usize]
    }

    pub fn coded(code: &str) -> Option<State> {
        State::ALL.into_iter().find(|state| state.code() == code)
    }

    pub fn label(self) -> &'static str {
        ["在世", "已死", "已离开", "还在", "已不在"][self as usize]
    }

    /// Its subject cannot be on the scene.
    pub fn is_absence(self) -> bool {
        matches!(self, State::Dead | State::Away | State::Lost)
    }

    pub fn is_of_a_person(self) -> bool {
        matches!(self, State::Alive | State::Dead | State::Away)
    }
}

const CLAUSE_ENDS: [char; 14] =
    ['，', ',', '。', '；', ';', '\n', '（', '）', '(', ')', '【', '】', '：', '！'];
const ADVERBS: &str = "现已|已经|早已|已|现在|目前|最终|最后|终于|后来|随后|当场|当夜|不幸|确认|彻底|后|又";
const PLACE: &str = "[在于][^得听见查等知]{1,6}[中里上下内外时城镇村山口]";
const CAUSES: &str = "因[病伤公]|重伤|伤重|病重|不治|中[毒箭枪弹刀]|[坠跳][崖楼河海江]|[溺落]水|投[河井江湖]|车祸|意外|难产|遇刺|服毒|上吊|自爆|力竭|吐血|自杀|为.{1,8}而|壮烈|而";
const DYING: &str = "死|死[亡去掉]|[战病饿冻淹烧摔吊]死|亡故|身亡|身死|阵亡|去世|过世|逝世|离世|病故|病逝|身故|故去|故|牺牲|遇害|遇难|自杀|自尽|自刎|自缢|丧命|丧生|殉[国职情难]|陨落|圆寂|坐化|驾崩|薨|殁|卒|毙命|暴毙|咽气|断气|(?i-u:dead)";
const KILLED: &str = "[打毒杀害刺砍勒烧淹撞炸射掐捅咬砸闷绞吊处赐溺毙劈踩冻饿]死|所[杀害]|杀害|杀掉|杀了|[枪击]毙|[枪处]决|斩[首杀]|[毒暗谋击射绞格]杀|灭口|砍头";
const LEAVING: &str =
    "离开|离场|退场|离去|离家出走|出走|远走他乡|出国|远行|失踪|下落不明|不知去向|被流放.{0,6}";
const RETURNING: &str = "复活|死而复生|重生|还魂|归来|回来|回归|(?:回到|返回|重返).{1,8}|在世|活着|健在|存活";
const LOSING: &str = "丢|丢[失掉]|弄丢|遗失|失落|遗落|失窃|损毁|毁|毁[坏掉]|[烧焚销]毁|[摔打]?碎|粉碎|[烧卖当用扔]掉|烧|卖|报废|送人|用完|耗尽|不见|下落不明|(?:[卖送]给|[沉掉落][入进]|烧成).{1,8}|(?i-u:lost)";
const TAKEN: &str =
    "[偷抢夺盗]走?|[烧摔砸撕销焚][毁碎掉]|[烧卖扔当毁]掉?|没收|(?:[卖送]给|[扔丢][进入]|烧成).{1,8}";
const REGAINING: &str = "(?:被.{0,6})?(?:[找寻夺赎抢买]回来?|修复|修好)|失而复得";
/// Between 被 and its verb, each makes the deed unsure or another's.
const UNSURE_AGENT: &str =
    "差点|险些|几乎|[未没不迫派逼雇诬要想劝把被追判]|命令|指控|认为|告知|看见|目睹|发现|阻止";
const DOUBT: &str = "据说|据传|传闻|传言|听说|[疑梦？?]|以为|可能|也许|或许|如果|假装|谎称|在即|待定";
const FEIGNING: &str = "[假诈装]死|[没未]有?死|还活着|被救活|生还";
const RELATIVE: &str = "^[其他她]?的?(?:[父母妻夫兄弟姐妹爹娘儿]|女儿|丈夫|哥|师[父傅兄姐弟妹])";

struct Patterns {
    chapter: Regex,
    lead: Regex,
    doubt: Regex,
    feigning: Regex,
    unsure_agent: Regex,
    relative: Regex,
    /// A clause with no subject of its own, after which the next is still about the card's.
    subjectless: Regex,
    parting: Regex,
    of_people: [(Regex, State); 4],
    of_things: [(Regex, State); 3],
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let pattern = |pattern: &str| Regex::new(pattern).expect("valid");
    let whole = |words: &str| pattern(&format!("^(?:{PLACE})?(?:{words})了?(?:[于在].{{0,12}})?$"));
    Patterns {
        chapter: pattern(&format!(r"[在于]?\s*第?\s*[{NUMERAL_CLASS}]+\s*章[中里时末]?")),
        lead: pattern(&format!(r"^(?:[他她它\s]|{ADVERBS})*")),
        doubt: pattern(DOUBT),
        feigning: pattern(FEIGNING),
        unsure_agent: pattern(UNSURE_AGENT),
        relative: pattern(RELATIVE),
        subjectless: pattern(&format!("^(?:[被遭在于]|身[受中负]|受伤|[左右双][腿手臂眼脚]|{CAUSES})")),
        parting: pattern(&format!(
            "^[把将](?:[那这]一?把)?(.{{1,10}}?)(?:弄?丢[掉失]?|送人|用完|{TAKEN})了?$"
        )),
        of_people: [
            (whole(RETURNING), State::Alive),
            (whole(&format!("(?:{CAUSES}|当场)*(?:{DYING})")), State::Dead),
            (whole(&format!("被杀|[被遭](?P<agent>.{{0,12}}?)(?:{KILLED})|为.{{1,8}}所[杀害]")), State::Dead),
            (whole(LEAVING), State::Away),
        ],
        of_things: [
            (whole(REGAINING), State::Held),
            (whole(LOSING), State::Lost),
            (whole(&format!("被(?P<agent>.{{0,12}}?)(?:{TAKEN})")), State::Lost),
        ],
    }
});

/// Each without its chapter, the subject's name and adverbs, and whether it opened with that name.
fn clauses(words: &str, names: &[String]) -> Vec<(String, bool)> {
    let simplified = fold::simplified(words);
    if PATTERNS.doubt.is_match(&simplified) {
        return Vec::new();
    }
    let names: Vec<String> = names.iter().map(|name| fold::simplified(name)).collect();
    let mut clauses = Vec::new();
    for clause in PATTERNS.chapter.replace_all(&simplified, "").split(CLAUSE_ENDS).map(trim) {
        let after_names = names.iter().filter_map(|name| clause.strip_prefix(name.as_str()));
        let after_name = after_names.min_by_key(|rest| rest.len());
        let bare = PATTERNS.lead.replace(after_name.unwrap_or(clause), "");
        if !bare.is_empty() {
            clauses.push((bare.into_owned(), after_name.is_some()));
        }
    }
    clauses
}

fn stated_by(clause: &str, patterns: &[(Regex, State)]) -> Option<State> {
    let fits = |pattern: &Regex| {
        let Some(found) = pattern.captures(clause) else { return false };
        found.name("agent").is_none_or(|agent| !PATTERNS.unsure_agent.is_match(agent.as_str()))
    };
    patterns.iter().find(|(pattern, _)| fits(pattern)).map(|(_, state)| *state)
}

/// What `words` plainly say of the person or thing that has these names.
pub fn read(words: &str, names: &[String], is_person: bool) -> Option<State> {
    let patterns = if is_person { &PATTERNS.of_people[..] } else { &PATTERNS.of_things[..] };
    let mut state = None;
    let mut is_about_it = true;
    for (clause, is_named) in clauses(words, names) {
        is_about_it |= is_named;
        let stated = stated_by(&clause, patterns);
        if is_person && is_about_it && PATTERNS.feigning.find(&clause).is_some_and(|found| found.start() == 0)
        {
            state = Some(State::Alive);
        } else if is_person && PATTERNS.feigning.is_match(&clause) {
            state = None;
        } else if is_about_it && stated.is_some() {
            state = stated;
        }
        is_about_it &= stated.is_some() || PATTERNS.subjectless.is_match(&clause);
    }
    let is_parted_with = || parted_with(words, &[]).is_some_and(|object| is_called(&object, names));
    state.or_else(|| (!is_person && is_parted_with()).then_some(State::Lost))
}

/// What the person of these names no longer has: the 刀 of `把刀卖给了货郎`.
pub fn parted_with(words: &str, names: &[String]) -> Option<String> {
    let (clause, _) = clauses(words, names).into_iter().next()?;
    let object = PATTERNS.parting.captures(&clause)?[1].to_owned();
    Some(object).filter(|object| !PATTERNS.unsure_agent.is_match(object))
}

/// A 短刀 is also called 刀, or 那把短刀.
pub fn is_called(object: &str, names: &[String]) -> bool {
    let is_it = |name: String| name.ends_with(object) || object.ends_with(&name);
    object == "它" || names.iter().map(|name| fold::simplified(name)).any(is_it)
}

/// The clauses of a description that are a status and nothing more, as cards without one have it: `车夫，已死`.
pub fn stated_in(description: &str, is_person: bool) -> Vec<&str> {
    let mut stated = Vec::new();
    let mut earlier = "";
    for clause in description.split(CLAUSE_ENDS).map(trim).filter(|clause| !clause.is_empty()) {
        let is_marked = clause.contains(['已', '章']) || clause == "死亡";
        if is_marked
            && read(clause, &[], is_person).is_some_and(State::is_absence)
            && !PATTERNS.relative.is_match(&fold::simplified(earlier))
        {
            stated.push(clause);
        }
        earlier = clause;
    }
    stated
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_reads(name: &str, is_person: bool, state: Option<State>, texts: &str) {
        let is_misread = |text: &&str| read(text, &[name.to_owned()], is_person) != state;
        let misread: Vec<&str> = texts.split_whitespace().filter(is_misread).collect();
        assert!(misread.is_empty(), "{misread:?}");
    }

    #[test]
    fn a_death_is_read_in_the_active_and_the_passive() {
        let deaths = "已死 已故 死于第5章 第8章战死 已經去世 陣亡 被人打死了 被毒死 被枪毙 被他的师兄毒死 被杀 \
            为仇家所杀 遭人暗杀 中毒身亡 在狱中病逝 身中三箭，当场身亡 死在了渡口 周伯死了 死亡（第9章） \
            为救小满而死 死于第9章，葬在后山";
        assert_reads("周伯", true, Some(State::Dead), deaths);
    }

    #[test]
    fn what_is_anothers_or_unsure_is_not_read() {
        let others = "杀死仇人 母亲病逝 父亲已死 离开学校 下线 生死不明 死守城门 准备出发 右腿骨折 差点被打死 \
            被人险些打死 被打得半死 被追杀 被迫杀死 被判处死刑 母亲重伤，不治身亡 阿蒲中箭，当场身亡 据说已死 \
            已死（存疑） 被气死了 将死于第30章 周伯的儿子死了 母亲回来了 被打死，其实是假死 因母亲病逝";
        assert_reads("周伯", true, None, others);
    }

    #[test]
    fn people_leave_and_come_back() {
        assert_reads("周伯", true, Some(State::Away), "已离开 第3章失踪 离家出走，没有音信");
        assert_reads("周伯", true, Some(State::Alive), "第20章复活 第11章回来 被毒死，后复活 假死脱身");
    }

    #[test]
    fn a_thing_is_lost_only_if_it_is_the_one_that_went() {
        let losses =
            "已丢失 第12章丢了 被偷 被货郎抢走了 把刀卖给了货郎 把那把短刀扔进了河里 卖给了货郎 丢在了船上";
        assert_reads("短刀", false, Some(State::Lost), losses);
        assert_reads("短刀", false, None, "把刀鞘卖了 差点丢了 没有丢 刀鞘丢了 想卖掉 毁了他的容 把刀磨快了");
        assert_reads("短刀", false, Some(State::Held), "第9章找回 被阿蒲赎回来了");
        assert_eq!(parted_with("周伯把刀卖给了货郎", &["周伯".into()]).as_deref(), Some("刀"));
    }

    #[test]
    fn a_description_may_hold_a_status() {
        assert_eq!(stated_in("车夫，父亲已死，爱死了那辆车（已故）", true), ["已故"]);
        assert!(stated_in("父亲是车夫，已死", true).is_empty());
    }
}
