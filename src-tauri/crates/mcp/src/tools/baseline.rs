use inkline_library::prose::text::clip;
use inkline_library::style::scope::{Mode, Scope, ScopeInfo};
use inkline_library::style::timeline::Course;
use inkline_library::{Book, fail, limits};

use super::prelude::*;

const LISTED: usize = 40;
const TIMELINE_PAGE: usize = 120;
const SCOPE_ARGUMENTS: [&str; 3] = ["mode", "chapters", "fromBook"];
const WISH_ARGUMENTS: [&str; 4] = ["bannedPhrases", "allowedPhrases", "targetChars", "voiceNote"];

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
        optional(
            "mode",
            Kind::Choice(&["all", "custom", "suggested", "opening"]),
            "按全书、按部分、采用建议或按开头",
        ),
        optional("chapters", Kind::Texts, "章号、文件名或 1-20 这样的范围"),
        optional("fromBook", Kind::Text, "沿用另一本书的文风，新书也可以"),
        optional("voiceNote", Kind::Text, "作者对自己文风的交代"),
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
    /// What verdicts go by, in words.
    verdict_reference: Option<String>,
    from_book: Option<String>,
    voice_note: Option<String>,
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
    let asks_for_change = SCOPE_ARGUMENTS.iter().chain(&WISH_ARGUMENTS).any(|name| call.args.has(name));
    let action = call.args.text("action").unwrap_or(if asks_for_change { "set" } else { "get" });
    let book = match call.args.text("fromBook") {
        Some(lender) if action == "set" => book_to_borrow(call, lender)?,
        _ => call.book()?,
    };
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

/// A book that borrows a voice may be new.
fn book_to_borrow(call: &Call, lender: &str) -> Result<Book> {
    if call.args.has("mode") || call.args.has("chapters") {
        fail!(Invalid, "fromBook 不能和 mode、chapters 同时给出，请只留一种。");
    }
    let book = call.library.book_named(call.args.need("book")?)?;
    if !book.exists() {
        book.create(Some(lender))?;
        call.library.warn(format!("书库里原先没有《{}》，已新建这本书。", book.name));
    }
    Ok(book)
}

fn set(call: &Call, book: &Book) -> Result<()> {
    let args = &call.args;
    let has_wishes = WISH_ARGUMENTS.iter().any(|name| args.has(name));
    let has_scope = SCOPE_ARGUMENTS.iter().any(|name| args.has(name));
    if !has_scope && !has_wishes {
        fail!(Invalid, "set 需要 mode、chapters 或 fromBook。");
    }
    limits::check_voice_note(args.exact("voiceNote"))?;
    if has_scope {
        book.set_scope(scope_asked_for(call, book)?)?;
    }
    if !has_wishes {
        return Ok(());
    }
    book.change_wishes(|wishes| {
        if let Some(phrases) = args.texts("bannedPhrases") {
            wishes.banned_phrases = phrases;
        }
        if let Some(phrases) = args.texts("allowedPhrases") {
            wishes.allowed_phrases = phrases;
        }
        if let Some(chars) = args.count("targetChars") {
            wishes.target_chars = Some(chars).filter(|&chars| chars > 0);
        }
        if let Some(note) = args.text("voiceNote") {
            wishes.voice_note = note.to_owned();
        }
    })
}

fn scope_asked_for(call: &Call, book: &Book) -> Result<Scope> {
    let mut scope = book.scope()?;
    if let Some(lender) = call.args.text("fromBook") {
        return Ok(Scope { from_book: Some(lender.to_owned()), ..scope });
    }
    if let Some(references) = call.args.texts("chapters") {
        scope.chapters = book.select(&references)?;
    }
    scope.mode = match call.args.text("mode") {
        Some("opening") => None,
        Some("all") => Some(Mode::All),
        Some("suggested") => {
            scope.chapters = suggested_chapters(call, book)?;
            Some(Mode::Custom)
        }
        _ if scope.chapters.is_empty() => fail!(Invalid, "按部分至少要选一章，请给出 chapters。"),
        _ => Some(Mode::Custom),
    };
    Ok(scope)
}

fn suggested_chapters(call: &Call, book: &Book) -> Result<Vec<String>> {
    if call.args.has("chapters") {
        fail!(Invalid, "mode=\"suggested\" 不能和 chapters 同时给出，请只留一个。");
    }
    let suggestion = book.suggest_baseline()?;
    if suggestion.chapters.is_empty() {
        fail!(Invalid, "没有可以采用的建议：{}", suggestion.why);
    }
    Ok(suggestion.chapters)
}

fn current(book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let view = book.baseline_view()?;
    let means: Vec<String> =
        view.bands.iter().filter_map(|view| Some(format!("{} {}", view.label, view.band?.mu))).collect();
    output.baseline = Some(means.join(" / ")).filter(|means| !means.is_empty());
    let means = output.baseline.as_deref().unwrap_or("还没有可测量的章节");
    let mode = match view.scope.mode {
        Some(Mode::Custom) if !view.scope.chapters.is_empty() => "按部分",
        Some(Mode::All) if !view.scope.chapters.is_empty() => "按全书（已勾选的章留着，但不起作用）",
        Some(Mode::All) => "按全书",
        _ => "没有选，六维按全书",
    };
    let mut lines = vec![
        format!("基线范围：{mode}"),
        format!("文风判定：{}", view.reference),
        format!("【风格基线 μ】{means}（取样范围：{}）", view.info.baseline_scope),
    ];
    lines.extend(view.info.baseline_note.clone());
    view.warnings.iter().for_each(|warning| book.library.warn(warning));
    let wishes = book.wishes().unwrap_or_default();
    for (label, phrases) in [("禁用语", &wishes.banned_phrases), ("永不提示的说法", &wishes.allowed_phrases)]
    {
        if !phrases.is_empty() {
            lines.push(format!("{label}：{}", clip(&phrases.join("、"), 600)));
        }
    }
    lines.extend(wishes.target_chars.map(|chars| format!("每章目标：{chars} 字")));
    output.voice_note = view.voice_note.map(|note| clip(&note, limits::VOICE_NOTE_CHARS));
    lines.extend(output.voice_note.iter().map(|note| format!("文风说明：{note}")));
    output.mode = view.scope.mode.or(Some(Mode::All));
    output.chapters = view.scope.chapters;
    output.from_book = view.scope.from_book;
    output.verdict_reference = Some(view.reference);
    output.scope = Some(view.info);
    Ok(lines)
}
