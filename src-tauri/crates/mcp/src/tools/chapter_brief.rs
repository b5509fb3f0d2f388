use inkline_library::ops::brief::{self, Brief};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_chapter_brief",
    title: "动笔前的提要",
    about: "动笔前读上一章的结尾、你的文风和用得上的资料",
    description: "动笔前先读：上一章的结尾、本章方向、文风画像和锚段、在场人物、未收的伏笔。",
    group: Group::Manuscript,
    presets: &[Writing],
    effect: Effect::Reads,
    params: &[
        BOOK,
        optional("chapter", Kind::Chapter, "默认下一章"),
        optional("plan", Kind::Text, "打算写什么，用来挑相近的锚段"),
        optional(
            "budget",
            Kind::Choice(&["compact", "full"]),
            "full 另附一整段作者的原文，每次对话的头一章用它",
        ),
        ROOT,
    ],
    output: output::<Output>,
    run,
};

const WRITE: &str =
    "照锚段（anchors）的口气，从上一章结尾（anchor）接着写；写好后用 novel_new_chapter 保存。";
const REVISE: &str = "这一章已存在，要改请用 novel_revise。";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Budget {
    #[default]
    Compact,
    Full,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    book: String,
    chapter: Option<String>,
    plan: Option<String>,
    #[serde(default)]
    budget: Budget,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    #[serde(flatten)]
    brief: Brief,
    raw_mode: Option<&'static str>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let raw_mode = call.library.home.settings()?.raw_writing().then_some(render::RAW_MODE);
    let brief = brief::brief(
        &call.book(&args.book)?,
        args.chapter.as_deref(),
        args.plan.as_deref(),
        args.budget == Budget::Full,
    )?;
    let mut lines = lines(&brief);
    lines.extend(raw_mode.map(str::to_owned));
    let text = render::framed(render::book_path(&brief.book), "novel-chapter-brief", &lines);
    let next = if brief.is_next { WRITE } else { REVISE };
    Ok(Reply::new(&Output { brief, raw_mode }, text).then(Some(next)))
}

fn lines(brief: &Brief) -> Vec<String> {
    let state = if brief.is_next { "" } else { "（已存在）" };
    let length = brief.target_chars.map_or(String::new(), |chars| format!("，目标约 {chars} 字"));
    let mut portrait = brief.portrait.clone();
    if let Some(scope) = brief.scope.as_ref().filter(|_| !portrait.is_empty()) {
        portrait.push(format!("{}（六维的取样范围：{}）", brief.reference, scope.baseline_scope));
    }
    let exemplar = [brief.exemplar_instruction, brief.exemplar.as_deref()].into_iter().flatten();
    let sections = [
        ("上一章结尾", brief.anchor.clone()),
        ("上一章的钩子", brief.previous_hook.clone()),
        ("本章方向", brief.outline_direction.clone()),
        ("创作要求", brief.requirements.join("\n")),
        ("前情", brief.summaries.join("\n")),
        ("在场人物", each(&brief.characters, |card| format!("{}：{}", card.name, card.description))),
        (
            "未收的伏笔",
            each(&brief.open_plots, |owed| {
                format!("[{}] {}（已隔 {} 章）", owed.id, owed.content, owed.distance)
            }),
        ),
        ("禁用词", brief.banned_words.join("、")),
        ("作者对文风的交代", brief.voice_note.clone().unwrap_or_default()),
        ("叙述人称", brief.person.unwrap_or_default().to_owned()),
        ("作者设的容差", brief.tolerances.join("\n")),
        ("文风画像", portrait.join("\n")),
        ("照这个味道写", each(&brief.anchors, render::anchor)),
        ("范文", exemplar.collect::<Vec<_>>().join("\n")),
        ("这一章请留意", brief.advice.join("\n")),
        ("篇幅所限未列出", brief.omitted.join("、")),
    ];
    let filled = sections
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("【{label}】\n{text}"));
    [format!("第 {} 章{state}{length}", brief.number)].into_iter().chain(filled).collect()
}

fn each<T>(items: &[T], line: impl Fn(&T) -> String) -> String {
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}
