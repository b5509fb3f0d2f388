//! Where a chapter contradicts the story's records. Each check is one file, and an audit rule.

pub(crate) mod absent;
pub(crate) mod age;
mod facts;
pub(crate) mod lost;
pub(crate) mod misnamed;
pub(crate) mod overdue;
pub(crate) mod rank;
mod roster;
mod scene;
mod subject;
pub(crate) mod wording;

use crate::findings::{Rule, remark_rules};
pub use facts::{Ban, Facts, UsesNearby, Wording};
pub use roster::Roster;
pub(crate) use scene::Scene;
pub use subject::Subject;

/// The audit's rules that rest on a record, with the type that dsh-novel-writer's callers know each by.
pub const RULES: [(&Rule, &str); 12] = [
    (&remark_rules::CONTRADICTION, remark_rules::CONTRADICTION.title),
    (&remark_rules::LEAK, remark_rules::LEAK.title),
    (&absent::RULE, "人物状态"),
    (&misnamed::RULE, "人名笔误"),
    (&age::RULE, "年龄不符"),
    (&rank::RULE, "等级不符"),
    (&lost::RULE, "道具状态"),
    (&overdue::RULE, "伏笔逾期"),
    (&wording::BANNED, "用语冲突"),
    (&wording::RITUAL, "语用冲突·仪式"),
    (&wording::ADDRESS, "语用冲突·称谓"),
    (&wording::STAND_IN, "词表·泛称"),
];

/// Whether the words give someone an age or a rank.
pub fn tells_age_or_rank(words: &str) -> bool {
    words.contains(['岁', '歲']) || rank::is_in(words)
}

#[cfg(test)]
mod testing {
    use super::{Facts, Roster, Subject};
    use crate::findings::{Context, Rule, audit_with};
    use crate::text::document::Document;

    pub fn subject(names: &[&str]) -> Subject {
        Subject { names: names.iter().map(|&name| name.to_owned()).collect(), ..Subject::default() }
    }

    #[track_caller]
    pub fn assert_finds(rule: &Rule, facts: Facts, hits: &[&str], misses: &[&str]) {
        let roster = Roster::of(&facts.people, &facts.things, &[]).into();
        let context = Context { facts: Facts { roster, ..facts }, ..Context::default() };
        let is_found = |text: &&&str| !audit_with(&[rule], &Document::parse(text), &context).is_empty();
        let missed: Vec<_> = hits.iter().filter(|text| !is_found(text)).collect();
        let mistaken: Vec<_> = misses.iter().filter(is_found).collect();
        assert!(missed.is_empty() && mistaken.is_empty(), "missed {missed:?}, mistaken {mistaken:?}");
    }
}
