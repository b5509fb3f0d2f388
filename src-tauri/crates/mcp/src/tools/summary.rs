use inkline_library::open;
use inkline_library::records::kind::RecordKind;
use inkline_library::story::summaries::{self, Recap};
use inkline_library::story::table;
use inkline_library::story::table_edit;
use inkline_library::{Object, ranges};

use super::prelude::*;
use crate::registry::rows;
use inkline_library::story::table_edit::Edited;

const TABLE: RecordKind = RecordKind::Summaries;

pub const TOOL: Tool = Tool {
    name: "novel_summary",
    title: "章节摘要",
    about: "给每一章记摘要",
    description: "查看和修改摘要。更早的情节靠卷摘要（chapter 写卷名或 1-30）。",
    group: Group::Story,
    presets: &[Writing, Auditing],
    effect: Effect::Changes(|call| {
        call.has(|args: Arguments| !matches!(args.action(), Action::List | Action::Get))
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
    Get,
    Add,
    Update,
    Delete,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Option<Action>,
        _chapter: RowField<String> => reference(),
        _summary: RowField<String> => about("要点写在前面"),
        _key_events: RowField<Vec<String>>,
        _key_settings: RowField<Vec<String>>,
        entries: Option<Vec<Object>> => entries(),
        offset: Option<usize> => at_least(1),
        ..fields
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    book: String,
    action: Action,
    message: String,
    summaries: Vec<Object>,
    /// The chapters that have none, as ranges.
    missing: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

impl Arguments {
    fn action(&self) -> Action {
        let has_text = self.entries.is_some() || self.fields.contains_key("summary");
        self.action.unwrap_or(if has_text { Action::Add } else { Action::List })
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let handle = call.story_handle(&args.book)?;
    let action = args.action();
    let Edited { book, outcome: (message, listed) } = act(&handle, action, &args)?;
    summaries::warn_of_stale(&book, &listed);
    let mut missing = None;
    if action == Action::List || args.entries.is_some() {
        missing =
            Some(ranges(&Recap::of(&book)?.lacking(&book, u32::MAX))).filter(|ranges| !ranges.is_empty());
    }
    let (summaries, paging, mut lines) = rows::page(args.offset, TABLE, listed);
    lines.insert(0, format!("{message}（{} 条）", paging.total));
    lines.extend(missing.as_ref().map(|ranges| format!("还没有摘要的章：{ranges}")));
    let text = render::framed(book.shown_folder(), "novel-summary", &lines);
    Ok(Reply::new(&Output { book: book.name.clone(), action, message, summaries, missing, paging }, text)
        .then(paging.rest()))
}

/// What was done, and the rows to show for it.
fn act(handle: &BookHandle, action: Action, args: &Arguments) -> Result<rows::Listing> {
    let chapter = args.fields.get("chapter").and_then(|chapter| chapter.as_str());
    let saved = |rows| ("已保存".to_owned(), rows);
    match action {
        Action::List => rows::all(open::look(handle)?, TABLE, "摘要".to_owned()),
        Action::Get => {
            let book = open::look(handle)?;
            let key = TABLE.key(&book, need(&chapter, "chapter")?);
            let mut rows = table::rows(&book, TABLE)?;
            rows.retain(|row| TABLE.key_of(&book, row) == key);
            Ok(Edited { book, outcome: (format!("{key}的摘要"), rows) })
        }
        Action::Add | Action::Update if let Some(entries) = &args.entries => {
            Ok(rows::add_all(handle, TABLE, rows::entries(TOOL.params, entries, &args.fields)?)?.map(saved))
        }
        Action::Add | Action::Update => {
            need(&chapter, "chapter")?;
            Ok(table_edit::put_row(handle, TABLE, args.fields.clone())?.map(|row| saved(vec![row])))
        }
        Action::Delete => rows::delete(handle, TABLE, need(&chapter, "chapter")?, "其余的摘要"),
    }
}
