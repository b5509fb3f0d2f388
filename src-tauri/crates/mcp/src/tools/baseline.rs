use inkline_library::fail;
use inkline_library::style::scope::{Mode, ScopeInfo};

use super::prelude::*;

const LISTED: usize = 40;

pub const TOOL: Tool = Tool {
    name: "novel_baseline",
    title: "基线范围",
    description: "查看或设置哪些章代表作者的文风；也能建议干净的基线，或找出从哪一章开始偏离。改基线须经作者同意。",
    group: Group::Style,
    presets: &[Auditing, Setup],
    effect: Effect::Changes,
    params: &[
        BOOK,
        optional("action", Kind::Choice(&["get", "set"]), ""),
        optional("mode", Kind::Choice(&["all", "custom"]), "按全书或按部分"),
        optional("chapters", Kind::Texts, "章号、文件名或 1-20 这样的范围"),
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    action: String,
    mode: Option<Mode>,
    /// The first few; `chapterCount` says how many there are.
    chapters: Vec<String>,
    chapter_count: usize,
    baseline: Option<String>,
    #[serde(flatten)]
    scope: Option<ScopeInfo>,
}

fn run(call: &Call) -> Result<Reply> {
    let book = call.book()?;
    let action = call.args.text("action").unwrap_or("get");
    let mut output = Output { book: book.name.clone(), action: action.to_owned(), ..Output::default() };
    if action == "set" {
        set(call, &book)?;
    }
    let mut lines = current(&book, &mut output)?;
    output.chapter_count = output.chapters.len();
    output.chapters.truncate(LISTED);
    if !output.chapters.is_empty() {
        let more = if output.chapter_count > LISTED {
            format!(" 等 {} 章", output.chapter_count)
        } else {
            String::new()
        };
        lines.push(format!("章节：{}{more}", output.chapters.join("、")));
    }
    Reply::new(&output, render::framed(render::book_path(&book.name), "novel-baseline", &lines))
}

fn set(call: &Call, book: &inkline_library::Book) -> Result<()> {
    let chapters = call.args.texts("chapters").map(|references| book.select(&references)).transpose()?;
    let mode = match (call.args.text("mode"), &chapters) {
        (Some("all"), _) => Mode::All,
        (None, None) => fail!(Invalid, "set 需要 mode 或 chapters。"),
        _ => Mode::Custom,
    };
    if mode == Mode::Custom && chapters.as_ref().unwrap_or(&book.scope()?.chapters).is_empty() {
        fail!(Invalid, "按部分至少要选一章，请给出 chapters。");
    }
    book.set_scope(mode, chapters)
}

fn current(book: &inkline_library::Book, output: &mut Output) -> Result<Vec<String>> {
    let view = book.baseline_view()?;
    let means: Vec<String> =
        view.bands.iter().filter_map(|view| Some(format!("{} {}", view.label, view.band?.mu))).collect();
    output.baseline = (!means.is_empty()).then(|| means.join(" / "));
    let means = output.baseline.as_deref().unwrap_or("还没有可测量的章节");
    let mode = if view.scope.mode == Mode::All {
        "按全书（已勾选的章留着，但不起作用）"
    } else {
        "按部分"
    };
    let mode = if view.scope.chapters.is_empty() { "按全书" } else { mode };
    let mut lines = vec![
        format!("基线范围：{mode}"),
        format!("【风格基线 μ】{means}（取样范围：{}）", view.info.baseline_scope),
    ];
    lines.extend(view.info.model_note());
    (output.mode, output.chapters, output.scope) =
        (Some(view.scope.mode), view.scope.chapters, Some(view.info));
    Ok(lines)
}
