use inkline_library::book::toc::Chapter;
use inkline_library::ops::recording::{self, Recorded, Rejected, Request};
use inkline_library::prose::story::state::State;
use inkline_library::prose::text::clip;
use inkline_library::story::dossier::Dossier;
use inkline_library::story::summaries::Recap;
use inkline_library::story::{stale, threads};
use inkline_library::{Book, Code, Object, open, ranges};
use serde_json::Value;

use super::prelude::*;
use crate::registry::arguments::{NOTHING_CHANGED, validate};
use crate::registry::params::Param;

const LISTED_THREADS: usize = 12;
const LISTED_CARDS: usize = 60;
const LISTED_REJECTED: usize = 30;
const LINE_CHARS: usize = 40;

pub const TOOL: Tool = Tool {
    name: "novel_record",
    title: "记下一章",
    about: "写完或读完一章后，一次记下摘要、事实和伏笔",
    description: "写完或读完一章，一次记下。只给 book 则返回建档进度。",
    group: Group::Story,
    presets: &[Writing, Revising, Auditing, Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| !args.request().is_empty())),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapter: Option<String> => reference(),
        summary: Option<String>,
        when: Option<String> => about("章末的故事时间"),
        facts: Vec<Value> = Vec::new()
            => rows_of(FactRow::params).about("后文不能写错的事：伤病、谁知道什么、钱数、日期、人在哪"),
        planted: Vec<Value> = Vec::new() => rows_of(ThreadRow::params).about("新伏笔"),
        resolved: Vec<String> = Vec::new() => about("回收的伏笔编号"),
        hook: Option<String> => unlisted().about("这一章停在哪里，记入钩子记录"),
        drop: Vec<String> = Vec::new() => unlisted().about("要删掉的事实或伏笔的编号"),
    }
}

arguments! {
    #[expect(dead_code, reason = "only its parameters are used")]
    struct FactRow {
        about: String => about("一个人、物或地点"),
        text: String,
        quote: String => about("照抄一句原文"),
        category: Option<String> => one_of(&["character", "item", "location"]),
        state: Option<String> => one_of(&State::CODES),
        owner: Option<String> => about("此物现归谁"),
    }
}

arguments! {
    #[expect(dead_code, reason = "only its parameters are used")]
    struct ThreadRow {
        content: String,
        due_chapter: Option<String> => reference(),
        secret_until: Option<String> => reference(),
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    #[serde(flatten)]
    recorded: Recorded,
    /// The chapters that have no summary, as ranges, and the first of them.
    missing: Option<String>,
    next_chapter: Option<u32>,
    /// The latest, each with its id.
    open_plots: Vec<String>,
    /// How many there are, secret ones apart.
    open_plot_count: usize,
    /// Only where nothing was to be recorded.
    cards: Option<Vec<String>>,
    stale_count: usize,
}

fn read_row(params: &[Param], row: &Value) -> Result<Object> {
    let row = row.as_object().ok_or_else(|| Code::Invalid.error("每一条都应是一个对象。"))?;
    validate(params, row.clone())
        .map_err(|error| Code::Invalid.error(error.message.replace(NOTHING_CHANGED, "")))
}

impl Arguments {
    fn request(self) -> Request {
        let fact = |row| {
            let row = read_row(&FactRow::params(), row)?;
            serde_json::from_value(row.into()).map_err(|error| Code::Invalid.error(error.to_string()))
        };
        let thread = |row: &Value| match row.as_str() {
            Some(content) => Ok(Object::from_iter([("content".into(), content.into())])),
            None => read_row(&ThreadRow::params(), row),
        };
        Request {
            facts: self.facts.iter().map(fact).collect(),
            has_only_changed_facts: false,
            planted: self.planted.iter().map(thread).collect(),
            chapter: self.chapter,
            summary: self.summary,
            when: self.when,
            hook: self.hook,
            resolved: self.resolved,
            dropped: self.drop,
        }
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let handle = call.handle(&args.book)?;
    let request = args.request();
    let only_asks = request.is_empty();
    let (book, recorded) = match only_asks {
        true => (open::look(&handle)?, Recorded::default()),
        false => recording::record(&handle, request)?,
    };
    let mut lines = if only_asks { Vec::new() } else { outcome(&recorded) };
    let mut output = standing(call, &book, recorded, only_asks);
    output.recorded.rejected.truncate(LISTED_REJECTED);
    lines.extend(output.cards.as_ref().map(|cards| format!("【已有的卡】{}", cards.join("、"))));
    if !output.open_plots.is_empty() {
        lines.push("【最近埋下、还没有回收的伏笔】".to_owned());
        lines.extend(output.open_plots.iter().cloned());
        if output.open_plot_count > LISTED_THREADS {
            let count = output.open_plot_count;
            lines.push(format!("共 {count} 条，这里是最近的 {LISTED_THREADS} 条；其余的用 novel_plot 看，resolved 里也可以直接写伏笔里的话。"));
        }
    }
    lines.extend(
        (output.stale_count > 0).then(|| format!("有 {} 条记录已经过时，见提要。", output.stale_count)),
    );
    lines.push(match &output.missing {
        Some(missing) => format!("还没有记的章：{missing}"),
        None => "每一章都记过了。".to_owned(),
    });
    let again = (!output.recorded.rejected.is_empty())
        .then_some("其余的都已记下；只需把退回的几条改好再交，不必再带 summary。");
    // Whoever records the newest chapter is writing the book, not going through it.
    let is_writing = output.recorded.chapter.as_deref() == book.chapters().last().map(Chapter::file);
    let next = output
        .next_chapter
        .filter(|_| !is_writing)
        .map(|number| format!("如果在建档，下一步用 novel_read 读第 {number} 章。"));
    let text = render::framed(book.shown_folder(), "novel-record", &lines);
    Ok(Reply::new(&output, text).then(again).then(next))
}

fn outcome(recorded: &Recorded) -> Vec<String> {
    let counts = [
        (recorded.recorded, "记下事实"),
        (recorded.planted.len(), "埋下伏笔"),
        (recorded.resolved.len(), "回收伏笔"),
        (recorded.dropped, "删去旧记录"),
        (recorded.rejected.len(), "退回"),
    ];
    let mut deeds = Vec::from_iter(recorded.has_summary.then(|| "记下摘要".to_owned()));
    deeds.extend(
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, deed)| format!("{deed} {count} 条")),
    );
    let chapter = recorded.chapter.as_ref().map_or_else(String::new, |file| format!("{file}："));
    let mut lines = vec![format!("{chapter}{}", deeds.join("，"))];
    for Rejected { list, n, text, reason } in recorded.rejected.iter().take(LISTED_REJECTED) {
        lines.push(format!("- 退回 {list} 第 {n} 条 {text}｜{reason}"));
    }
    if recorded.kept > 0 {
        lines.push(format!(
            "这一章先前记的 {} 条事实仍然保留；不对的用 novel_settings 查到编号，放进 drop。",
            recorded.kept
        ));
    }
    if !recorded.new_cards.is_empty() {
        lines.push(format!("【新建的卡】{}", recorded.new_cards.join("、")));
    }
    lines
}

/// All that is needed to go on, also in a new conversation.
fn standing(call: &Call, book: &Book, recorded: Recorded, lists_cards: bool) -> Output {
    let dossier = Dossier::of(book);
    let recap = book.library.tolerate("摘要", Recap::of(book)).unwrap_or_default();
    let lacking = recap.lacking(book, u32::MAX);
    let secrets = call.secrets(book, None);
    let mut open = book.library.tolerate("伏笔", threads::open(book)).unwrap_or_default();
    open.retain(|thread| !secrets.has(&thread.id.text()));
    let latest = &open[open.len().saturating_sub(LISTED_THREADS)..];
    let mut entities = Vec::from_iter(&dossier.entities);
    entities.sort_by_key(|entity| std::cmp::Reverse(entity.facts.len()));
    let cards = entities.iter().take(LISTED_CARDS).map(|entity| clip(&entity.name, LINE_CHARS));
    Output {
        book: book.name.clone(),
        recorded,
        missing: (!lacking.is_empty()).then(|| ranges(&lacking)),
        next_chapter: lacking.first().copied(),
        open_plots: latest
            .iter()
            .map(|thread| format!("[{}] {}", thread.id.text(), clip(&thread.content.text(), LINE_CHARS)))
            .collect(),
        open_plot_count: open.len(),
        cards: (lists_cards && !entities.is_empty()).then(|| cards.collect()),
        stale_count: stale::all(book, &dossier, &recap).len(),
    }
}
