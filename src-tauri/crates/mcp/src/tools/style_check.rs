use inkline_library::fail;
use inkline_library::style::check::{self, Check, Subject};

use super::prelude::*;

const REPLY_CHARS: usize = 1550;

pub const TOOL: Tool = Tool {
    name: "novel_style_check",
    title: "文风检查",
    about: "判断一章像不像你写的，并指出问题在哪里",
    description: "判断一章或一段未保存的文字是否偏离作者的文风，给出原因和带行号的问题。",
    group: Group::Style,
    presets: &[Writing, Revising, Auditing],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Check>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapter: Option<String> => existing_chapter(),
        text: Option<String> => verbatim().about("未保存的文字"),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    call.library.home.settings()?.require_style_checks()?;
    let subject = match (args.text.as_deref(), args.chapter.as_deref()) {
        (Some(text), chapter) => Subject::Text { text, chapter },
        (None, Some(chapter)) => Subject::Chapter(chapter),
        (None, None) => fail!(Invalid, "请给出 chapter（已保存的章）或 text（未保存的文字）。"),
    };
    let mut check = check::check(&call.book(&args.book)?, subject)?;
    render::trim_places(&mut check.findings);
    Ok(Reply::new(
        &check,
        render::framed(call.library.folder_of(&check.book), "novel-style-check", &lines(&check)),
    ))
}

fn lines(check: &Check) -> Vec<String> {
    let subject = check.chapter.as_deref().unwrap_or("未保存的文字");
    let mut lines =
        vec![format!("{subject}，{} 字（取样范围：{}）", check.word_count, check.scope.baseline_scope)];
    lines.extend(check.scope.baseline_note.clone());
    lines.extend(render::drift(&check.drift));
    lines.push(format!("【六维】{}", check.metric.summary));
    lines.extend(
        check.metric.verdicts.iter().map(|band| format!("{} {}", band.status.label(), band.describe())),
    );
    lines.push(format!("【建议】{}", check.advice));
    let room = |lines: &[String]| {
        REPLY_CHARS.saturating_sub(lines.iter().map(|line| line.chars().count() + 1).sum())
    };
    let mut findings: Vec<String> = check.findings.iter().map(render::finding).collect();
    lines.push(format!("【问题】{} 条", findings.len()));
    let omitted = render::fit(&mut findings, room(&lines));
    lines.extend(findings);
    lines.extend((omitted > 0).then(|| format!("另有 {omitted} 条较轻的未列出，见 novel_fix_plan。")));
    let mut anchors: Vec<String> =
        check.fix_anchors.iter().map(|anchor| format!("【对照】{}", anchor.line())).collect();
    render::fit(&mut anchors, room(&lines));
    lines.extend(anchors);
    lines
}
