use inkline_library::book::rules;
use inkline_library::book::scope::{self, Mode, Scope};
use inkline_library::open;
use inkline_library::ops::{create, overview};
use inkline_library::prose::text::clip;
use inkline_library::style::metric_sample::ScopeInfo;
use inkline_library::style::timeline::{self, DriftTimeline};
use inkline_library::style::{choice, selection};
use inkline_library::{Book, fail, limits};

use super::prelude::*;

const LISTED: usize = 40;
const TIMELINE_PAGE: usize = 120;
const ADOPT: &str = "这只是建议，作者同意后再用 action=\"set\"、mode=\"suggested\" 采用。";

pub const TOOL: Tool = Tool {
    name: "novel_baseline",
    title: "基线范围",
    about: "查看或更改基线，找出从哪一章开始偏离",
    description: "查看或设置哪些章代表作者的文风；也能建议干净的基线，或找出从哪一章开始偏离。改基线须经作者同意。",
    group: Group::Style,
    presets: &[Auditing, Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action() == Action::Set)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Get,
    Set,
    Suggest,
    Timeline,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Choice {
    All,
    Custom,
    Suggested,
    Opening,
}

impl OneOf for Action {}
impl OneOf for Choice {}

arguments! {
    struct Arguments {
        book: String,
        action: Option<Action>,
        mode: Option<Choice> => about("按全书、按部分、采用建议或按开头"),
        chapters: Option<Vec<String>> => about("章号、文件名或 1-20 这样的范围"),
        from_book: Option<String> => about("沿用另一本书的文风，新书也可以"),
        voice_note: Option<String> => about("作者对自己文风的交代"),
        banned_phrases: Option<Vec<String>> => about("本书的禁用语，整体替换"),
        allowed_phrases: Option<Vec<String>> => about("永不提示的说法"),
        target_chars: Option<usize> => within(0..=limits::TEXT_CHARS).about("每章目标字数，0 为不设"),
        brief_chars: Option<usize> => within(limits::BRIEF_CHARS).unlisted().about("提要最多多少字"),
        offset: Option<usize> => at_least(1),
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    action: Action,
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
    course: Option<DriftTimeline>,
    next_offset: Option<usize>,
    /// The suggested chapters in short, and the reason for them.
    ranges: Option<String>,
    why: Option<String>,
}

impl Arguments {
    fn action(&self) -> Action {
        let asks_for_change = self.has_scope() || self.has_rules();
        self.action.unwrap_or(if asks_for_change { Action::Set } else { Action::Get })
    }

    fn has_scope(&self) -> bool {
        self.mode.is_some() || self.chapters.is_some() || self.from_book.is_some()
    }

    fn has_rules(&self) -> bool {
        let has_phrases = self.banned_phrases.is_some() || self.allowed_phrases.is_some();
        has_phrases || self.target_chars.is_some() || self.brief_chars.is_some() || self.voice_note.is_some()
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let action = args.action();
    let book = match action {
        Action::Set => set(call, &args)?,
        _ => call.book(&args.book)?,
    };
    let mut output = Output { book: book.name.clone(), action, ..Output::default() };
    let mut lines = match action {
        Action::Timeline => timeline(&book, args.offset.unwrap_or(1), &mut output)?,
        Action::Suggest => {
            let suggestion = timeline::suggest_baseline(&book)?;
            let text = format!("建议以第 {} 章为基线：{}", suggestion.ranges, suggestion.why);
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
    let next = match action {
        Action::Suggest if output.chapter_count > 0 => Some(ADOPT.to_owned()),
        _ => output.next_offset.map(|next| format!("后面的章未列出，用 offset={next} 继续。")),
    };
    Ok(Reply::new(&output, render::framed(book.shown_folder(), "novel-baseline", &lines)).then(next))
}

fn timeline(book: &Book, offset: usize, output: &mut Output) -> Result<Vec<String>> {
    let course = output.course.insert(timeline::timeline(book)?);
    output.next_offset = Some(offset + TIMELINE_PAGE).filter(|&next| next <= course.timeline.len());
    course.timeline = course.timeline.drain(..).skip(offset - 1).take(TIMELINE_PAGE).collect();
    let scores: Vec<String> =
        course.timeline.iter().map(|row| format!("{}:{}", row.number, row.score)).collect();
    let mut lines = vec![format!("{}（{}）。", course.summary, course.reference)];
    lines.extend(course.trends.iter().cloned());
    lines.push(format!("各章的偏离度（分界线 {}）：{}", course.threshold, scores.join(" ")));
    Ok(lines)
}

/// A book that borrows a voice may be new.
fn book_to_borrow(call: &Call, args: &Arguments, lender: &str) -> Result<BookHandle> {
    if args.mode.is_some() || args.chapters.is_some() {
        fail!(Invalid, "fromBook 不能和 mode、chapters 同时给出，请只留一种。");
    }
    let book = open::handle(&call.library, &args.book)?;
    if !book.exists() {
        create::book(&book, Some(lender))?;
        call.library.warn(format!("书库里原先没有《{}》，已新建这本书。", book.name));
    }
    Ok(book)
}

fn set(call: &Call, args: &Arguments) -> Result<Book> {
    if !args.has_scope() && !args.has_rules() {
        fail!(Invalid, "set 需要 mode、chapters 或 fromBook。");
    }
    limits::check_voice_note(args.voice_note.as_deref().unwrap_or_default())?;
    let book = match &args.from_book {
        Some(lender) => book_to_borrow(call, args, lender)?,
        None => call.handle(&args.book)?,
    };
    let lender = args.from_book.as_deref().map(|typed| choice::check_lender(&book, typed)).transpose()?;
    let choose = |book: &Book| args.has_scope().then(|| scope_asked_for(args, book, lender)).transpose();
    choice::change(&book, choose, |rules| {
        if let Some(phrases) = args.banned_phrases.clone() {
            rules.banned_phrases = phrases;
        }
        if let Some(phrases) = args.allowed_phrases.clone() {
            rules.allowed_phrases = phrases;
        }
        if let Some(chars) = args.target_chars {
            rules.target_chars = Some(chars).filter(|&chars| chars > 0);
        }
        rules.brief_chars = args.brief_chars.or(rules.brief_chars);
        if let Some(note) = args.voice_note.as_deref() {
            rules.voice_note = note.to_owned();
        }
    })
}

fn scope_asked_for(args: &Arguments, book: &Book, lender: Option<String>) -> Result<Scope> {
    let mut scope = Scope { from_book: lender, ..scope::load(book)? };
    if scope.from_book.is_some() {
        return Ok(scope);
    }
    if let Some(references) = args.chapters.clone() {
        scope.chapters = selection::select(book, &references)?;
    }
    scope.mode = match args.mode {
        Some(Choice::Opening) => None,
        Some(Choice::All) => Some(Mode::All),
        Some(Choice::Suggested) => {
            scope.chapters = suggested_chapters(args, book)?;
            Some(Mode::Custom)
        }
        _ if scope.chapters.is_empty() => fail!(Invalid, "按部分至少要选一章，请给出 chapters。"),
        _ => Some(Mode::Custom),
    };
    Ok(scope)
}

fn suggested_chapters(args: &Arguments, book: &Book) -> Result<Vec<String>> {
    if args.chapters.is_some() {
        fail!(Invalid, "mode=\"suggested\" 不能和 chapters 同时给出，请只留一个。");
    }
    let suggestion = timeline::suggest_baseline(book)?;
    if suggestion.chapters.is_empty() {
        fail!(Invalid, "没有可以采用的建议：{}", suggestion.why);
    }
    Ok(suggestion.chapters)
}

fn current(book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let view = overview::baseline_view(book)?;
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
    let rules = rules::load(book).unwrap_or_default();
    for (label, phrases) in [("禁用语", &rules.banned_phrases), ("永不提示的说法", &rules.allowed_phrases)]
    {
        if !phrases.is_empty() {
            lines.push(format!("{label}：{}", clip(&phrases.join("、"), 600)));
        }
    }
    lines.extend(rules.target_chars.map(|chars| format!("每章目标：{chars} 字")));
    output.voice_note = view.voice_note.map(|note| clip(&note, limits::VOICE_NOTE_CHARS));
    lines.extend(output.voice_note.iter().map(|note| format!("文风说明：{note}")));
    output.mode = view.scope.mode.or(Some(Mode::All));
    output.chapters = view.scope.chapters;
    output.from_book = view.scope.from_book;
    output.verdict_reference = Some(view.reference);
    output.scope = Some(view.info);
    Ok(lines)
}
