//! A thread that should have been paid off by now. It is shown where the chapter ends.

use super::Scene;
use crate::findings::{Clash, Rule, Test};

pub const RULE: Rule = Rule {
    key: "overdue_thread",
    title: "有伏笔过了该回收的章",
    advice: "回收逾期的伏笔；已经回收的请标记，改了主意的请改到期的章",
    test: Test::Clash { find, severity: 2 },
};

fn find(scene: &Scene) -> Vec<Clash> {
    let Some(last) = scene.document.sentences.last() else { return Vec::new() };
    let clash = |thread: &String| Clash {
        span: last.span.clone(),
        detail: format!("{thread}，到这一章结束还没有回收"),
        record: thread.clone(),
    };
    scene.facts.overdue.iter().map(clash).collect()
}
