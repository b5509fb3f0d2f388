use inkline_library::prose::text::clip;
use inkline_library::style::scope::{Mode, ScopeInfo};
use inkline_library::style::timeline::Course;
use inkline_library::{Book, fail, limits};

use super::prelude::*;

const LISTED: usize = 40;
const TIMELINE_PAGE: usize = 120;

pub const TOOL: Tool = Tool {
    name: "novel_baseline",
    title: "基线范围",
    about: "查看或更改基线，找出从哪一章开始偏离",
    description: "查看或设置哪些章代表作者的文风；也能建议干净的基线，或找出从哪一章开始偏离。改基线须经作者同意。",
    group: Group::Style,
    presets: &[Auditing, Setup],
    effect: Effect::Changes,
    params: &[
        BOOK,
        optional("action", Kind::Choice(&["get", "set", "suggest", "timeline"]), ""),
        optional("mode", Kind::Choice(&["all", "custom", "suggested"]), "按全书、按部分或采用建议"),
        optional("chapters", Kind::Texts, "章号、文件名或 1-20 这样的范围"),
        optional("bannedPhrases", Kind::Texts, "本书的禁用语，整体替换"),
        optional("allowedPhrases", Kind::Texts, "永不提示的说法"),
        optional("targetChars", Kind::Integer(0, limits::TEXT_CHARS as i64), "每章目标字数，0 为不设"),
        crate::rows::OFFSET,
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
    #[serde(flatten)]
    course: Option<Course>,
    next_offset: Option<usize>,
    /// The suggested chapters in short, and the reason for them.
    ranges: Option<String>,
    why: Option<String>,
}

fn run(call: &Call) -> Result<Reply> {
    let book = call.book()?;
    let action = call.args.text("action").unwrap_or("get");
    let mut output = Output { book: book.name.clone(), action: action.to_owned(), ..Output::default() };
    if action == "set" {
        set(call, &book)?;
    }
    let mut lines = match action {
        "timeline" => timeline(&book, call.args.count("offset").unwrap_or(1), &mut output)?,
        "suggest" => {
            let suggestion = book.suggest_baseline()?;
            let text = format!(
                "建议以第 {} 章为基线：{}这只是建议，作者同意后再用 action=\"set\"、mode=\"suggested\" 采用。",
                suggestion.ranges, suggestion.why
            );
            let text = if suggestion.chapters.is_empty() { suggestion.why.clone() } else { text };
            (output.chapters, output.ranges, output.why) =
                (suggestion.chapters, Some(suggestion.ranges), Some(suggestion.why));
            vec![text]
        }
        _ => current(&book, &mut output)?,
    };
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

fn timeline(book: &Book, offset: usize, output: &mut Output) -> Result<Vec<String>> {
    let course = output.course.insert(book.course()?);
    output.next_offset = Some(offset + TIMELINE_PAGE).filter(|&next| next <= course.timeline.len());
    course.timeline = course.timeline.drain(..).skip(offset - 1).take(TIMELINE_PAGE).collect();
    let scores: Vec<String> =
        course.timeline.iter().map(|row| format!("{}:{}", row.number, row.score)).collect();
    let mut lines = vec![format!("{}（{}）。", course.summary, course.reference)];
    lines.extend(course.trends.iter().cloned());
    lines.push(format!("各章的偏离度（分界线 {}）：{}", course.threshold, scores.join(" ")));
    lines.extend(output.next_offset.map(|next| format!("后面的章未列出，用 offset={next} 继续。")));
    Ok(lines)
}

fn set(call: &Call, book: &Book) -> Result<()> {
    let args = &call.args;
    let has_wishes = ["bannedPhrases", "allowedPhrases", "targetChars"].iter().any(|name| args.has(name));
    if args.has("mode") || args.has("chapters") || !has_wishes {
        set_scope(call, book)?;
    }
    if !has_wishes {
        return Ok(());
    }
    book.change_wishes(|wishes| {
        args.texts("bannedPhrases").into_iter().for_each(|phrases| wishes.banned_phrases = phrases);
        args.texts("allowedPhrases").into_iter().for_each(|phrases| wishes.allowed_phrases = phrases);
        args.count("targetChars")
            .into_iter()
            .for_each(|chars| wishes.target_chars = (chars > 0).then_some(chars));
    })
}

fn set_scope(call: &Call, book: &Book) -> Result<()> {
    if call.args.text("mode") == Some("suggested") {
        return adopt_suggestion(call, book);
    }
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

fn adopt_suggestion(call: &Call, book: &Book) -> Result<()> {
    if call.args.has("chapters") {
        fail!(Invalid, "mode=\"suggested\" 不能和 chapters 同时给出，请只留一个。");
    }
    let suggestion = book.suggest_baseline()?;
    if suggestion.chapters.is_empty() {
        fail!(Invalid, "没有可以采用的建议：{}", suggestion.why);
    }
    book.set_scope(Mode::Custom, Some(suggestion.chapters))
}

fn current(book: &Book, output: &mut Output) -> Result<Vec<String>> {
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
    view.warnings.iter().for_each(|warning| book.library.warn(warning));
    let wishes = book.wishes().unwrap_or_default();
    for (label, phrases) in [("禁用语", &wishes.banned_phrases), ("永不提示的说法", &wishes.allowed_phrases)]
    {
        lines.extend((!phrases.is_empty()).then(|| format!("{label}：{}", clip(&phrases.join("、"), 600))));
    }
    lines.extend(wishes.target_chars.map(|chars| format!("每章目标：{chars} 字")));
    (output.mode, output.chapters, output.scope) =
        (Some(view.scope.mode), view.scope.chapters, Some(view.info));
    Ok(lines)
}
