//! What the author has more than once taken out of a model's text, come again.

use crate::findings::continuity::Scene;
use crate::findings::ending::{closing_sentences, stands_apart};
use crate::findings::taste::{Lesson, LessonKind, is_a_coda};
use crate::findings::{Clash, Rule, Test};
use crate::text::Span;

pub const PHRASE: Rule = Rule {
    key: "learned_phrase",
    title: "你改掉过的说法",
    advice: "照作者改稿的习惯来写",
    test: Test::Clash { find: phrases, severity: 3 },
};

pub const ENDING: Rule = Rule {
    key: "learned_ending",
    title: "你常删的那种结尾",
    advice: "场面写完就停",
    test: Test::Clash { find: ending, severity: 3 },
};

fn clash(lesson: &Lesson, span: Span, detail: String) -> Clash {
    Clash { span, detail, record: format!("从你的修改里学到的：{}", lesson.text) }
}

fn phrases(scene: &Scene) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for lesson in scene.facts.lessons.iter().filter(|lesson| lesson.kind != LessonKind::Ending) {
        let Lesson { phrase, times, .. } = lesson;
        let detail = match &lesson.instead {
            Some(instead) => format!("「{phrase}」你有 {times} 次改成了「{instead}」"),
            None => format!("「{phrase}」你改掉过 {times} 次"),
        };
        clashes
            .extend(scene.document.find(phrase).into_iter().map(|span| clash(lesson, span, detail.clone())));
    }
    clashes
}

/// Last lines that are set apart, and in which nothing is done.
fn ending(scene: &Scene) -> Vec<Clash> {
    let Some(lesson) = scene.facts.lessons.iter().find(|lesson| lesson.kind == LessonKind::Ending) else {
        return Vec::new();
    };
    let document = scene.document;
    let Some(last) = closing_sentences(document).pop() else { return Vec::new() };
    if !stands_apart(document, std::slice::from_ref(&last)) || !is_a_coda(document, &last) {
        return Vec::new();
    }
    vec![clash(lesson, last, format!("这样的收尾你删过 {} 次", lesson.times))]
}
