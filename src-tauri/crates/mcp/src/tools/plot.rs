use inkline_library::prose::text::clip;
use inkline_library::records::kind::RecordKind;
use inkline_library::story::chart::{self, Absence, Lifecycle};
use inkline_library::story::secrets::Secrets;
use inkline_library::story::table;
use inkline_library::story::table_edit;
use inkline_library::story::threads;
use inkline_library::{Book, Object, ranges};

use super::prelude::*;
use crate::registry::rows;
use inkline_library::open;
use inkline_library::story::table_edit::Edited;

const TABLE: RecordKind = RecordKind::Threads;
const LEAST_ABSENCE: i64 = 5;
const LISTED: usize = 20;
const CONTENT_CHARS: usize = 200;

pub const TOOL: Tool = Tool {
    name: "novel_plot",
    title: "伏笔",
    about: "登记、回收和删除伏笔",
    description: "登记和回收伏笔。scan 在正文里找它被提到的章；graph 看伏笔悬了多久、人物缺席多久。",
    group: Group::Story,
    presets: &[Writing, Auditing],
    effect: Effect::Changes(|call| {
        call.has(|args: Arguments| !matches!(args.action(), Action::List | Action::Graph))
    }),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    List,
    Add,
    Update,
    Done,
    Reopen,
    Delete,
    Scan,
    Graph,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Option<Action>,
        id: Option<String>,
        _content: RowField<String> => about("写明具体的物或事"),
        _chapter: RowField<String> => reference().about("埋在哪一章"),
        _due_chapter: RowField<String> => reference().about("该在哪一章回收"),
        _secret_until: RowField<String> => reference().about("到这一章才告诉写作的模型"),
        _keywords: RowField<Vec<String>> => about("在正文里认出它的词"),
        _note: RowField<String>,
        _payoff_condition: RowField<String>,
        _type: RowField<String> => one_of(&["剧情", "设定", "道具", "人物", "其他"]),
        _priority: RowField<String> => one_of(&["high", "medium", "low"]),
        _related_characters: RowField<Vec<String>>,
        _locations: RowField<Vec<String>>,
        _status: RowField<String> => one_of(&["open", "done"]),
        absence_threshold: Option<i64> => unlisted().about("graph 列出缺席多少章以上的人物，默认 5"),
        reveal: Option<bool> => reveal(),
        entries: Option<Vec<Object>> => entries(),
        offset: Option<usize> => at_least(1),
        ..fields
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    action: Action,
    message: String,
    entries: Vec<Object>,
    #[serde(flatten)]
    paging: Paging,
    total_chapters: Option<usize>,
    plot_lifecycle: Option<Vec<Lifecycle>>,
    character_matrix: Option<Matrix>,
}

#[derive(Serialize, JsonSchema)]
struct Matrix {
    characters: Vec<String>,
    absences: Vec<Absence>,
}

impl Arguments {
    fn action(&self) -> Action {
        self.action.unwrap_or(match self.id {
            Some(_) if !self.fields.is_empty() => Action::Update,
            None if self.entries.is_some() || self.fields.contains_key("content") => Action::Add,
            _ => Action::List,
        })
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.story_handle(&args.book)?;
    let action = args.action();
    let mut output = Output { book: book.name.clone(), action, ..Output::default() };
    let mut lines;
    let mut is_veiled = false;
    if action == Action::Graph {
        let least_absence = args.absence_threshold.filter(|&least| least > 0).unwrap_or(LEAST_ABSENCE);
        let book = open::look(&book)?;
        lines = graph(&book, &call.secrets(&book, args.reveal), least_absence as usize, &mut output)?;
    } else {
        let Edited { book, outcome: (message, mut listed) } = act(&book, action, &args)?;
        if action != Action::Add {
            let secrets = call.secrets(&book, args.reveal);
            listed.iter_mut().for_each(|row| secrets.veil(TABLE, row));
            is_veiled = listed.iter().any(|row| secrets.has(&TABLE.name_of(row)));
        }
        (output.entries, output.paging, lines) = rows::page(args.offset, TABLE, listed);
        lines.insert(0, format!("{message}（{} 条）：", output.paging.total));
    }
    output.message = lines[0].clone();
    Ok(Reply::new(&output, render::framed(book.shown_folder(), "novel-plot", &lines))
        .then(output.paging.rest())
        .then(is_veiled.then_some(render::REVEAL)))
}

fn act(book: &BookHandle, action: Action, args: &Arguments) -> Result<rows::Listing> {
    let update = |message: &str, status: Option<&str>| {
        let mut fields = args.fields.clone();
        fields.extend(status.map(|status| ("status".into(), status.into())));
        let updated = table_edit::update_row(book, TABLE, need(&args.id, "id")?, fields)?;
        Ok(updated.map(|row| (message.to_owned(), vec![row])))
    };
    match action {
        Action::Add => Ok(add(book, args)?.map(|rows| ("已登记".into(), rows))),
        Action::Update => update("已更新", None),
        Action::Done => update("已回收", Some("done")),
        Action::Reopen => update("已重新打开", Some("open")),
        Action::Delete => rows::delete(book, TABLE, need(&args.id, "id")?, "其余的伏笔"),
        Action::Scan => scan(book, args),
        Action::List | Action::Graph => rows::all(open::look(book)?, TABLE, "伏笔，未回收的在前".to_owned()),
    }
}

fn add(book: &BookHandle, args: &Arguments) -> Result<Edited<Vec<Object>>> {
    match &args.entries {
        Some(entries) => rows::add_all(book, TABLE, rows::entries(TOOL.params, entries, &args.fields)?),
        None => Ok(table_edit::add_row(book, TABLE, args.fields.clone())?.map(|row| vec![row])),
    }
}

/// Each open thread is shown with the words that it was looked for by.
fn scan(book: &BookHandle, args: &Arguments) -> Result<rows::Listing> {
    let only = args.fields.get("chapter").and_then(|chapter| chapter.as_str());
    let Edited { book, outcome: mut words } = threads::scan(book, only)?;
    let mut rows = table::rows(&book, TABLE)?;
    let mut mentioned = 0;
    for row in &mut rows {
        if let Some(words) = words.remove(&TABLE.name_of(row)) {
            row.insert("keywords".into(), words.into());
            mentioned += usize::from(row.contains_key("mentionedIn"));
        }
    }
    let message = format!("有 {mentioned} 条伏笔在正文里被提到；找得不对可以改 keywords");
    Ok(Edited { book, outcome: (message, rows) })
}

fn graph(book: &Book, secrets: &Secrets, least_absence: usize, output: &mut Output) -> Result<Vec<String>> {
    let mut chart = chart::draw(book)?;
    chart.threads.retain(|thread| !secrets.has(&thread.id));
    let mut absences = chart.absences(least_absence);
    let (chapters, open) = (chart.chapters.len(), chart.threads.len());
    let mut lines = vec![format!(
        "共 {chapters} 章，{open} 条伏笔未回收，{} 段人物缺席；各列出最久的 {LISTED} 条。",
        absences.len()
    )];
    chart.threads.sort_by_key(|thread| std::cmp::Reverse(thread.distance));
    chart.threads.truncate(LISTED);
    absences.truncate(LISTED);
    for thread in &mut chart.threads {
        thread.chapters.drain(..thread.chapters.len().saturating_sub(LISTED));
        thread.content = clip(&thread.content, CONTENT_CHARS);
        let waited = thread.distance.map_or("正文里没有找到".into(), |distance| {
            format!("已悬 {distance} 章，见第 {} 章", ranges(&thread.chapters))
        });
        lines.push(format!("- [{}] {}：{waited}", thread.id, thread.content));
    }
    lines.extend(absences.iter().map(|Absence { name, from, to, length }| {
        format!("- {name}：第 {from}–{to} 章没有出场（{length} 章）")
    }));
    let characters = chart.characters.into_iter().take(100).map(|presence| presence.name).collect();
    (output.total_chapters, output.plot_lifecycle) = (Some(chapters), Some(chart.threads));
    output.character_matrix = Some(Matrix { characters, absences });
    Ok(lines)
}
