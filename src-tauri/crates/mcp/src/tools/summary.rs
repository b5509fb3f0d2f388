use inkline_library::story::summaries::{self, Recap};
use inkline_library::story::table::{self, Table};
use inkline_library::story::table_edit;
use inkline_library::sync::open;
use inkline_library::{Object, ranges};

use super::prelude::*;
use crate::registry::rows;

const TABLE: Table = Table::Summaries;

pub const TOOL: Tool = Tool {
    name: "novel_summary",
    title: "章节摘要",
    about: "给每一章记摘要",
    description: "每章一条摘要，最近的会进入提要；更早的情节靠卷摘要（chapter 写卷名或 1-30）。",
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
    // Whether a summary is stale depends on its chapter's text.
    let book = open::again(&call.story_book(&args.book)?)?;
    let chapter = args.fields.get("chapter").and_then(|chapter| chapter.as_str());
    let key = || need(&chapter, "chapter").map(|chapter| TABLE.key(&book, chapter));
    let action = args.action();
    let (message, listed) = match action {
        Action::List => ("摘要".to_owned(), table::rows(&book, TABLE)?),
        Action::Get => {
            let key = key()?;
            let mut rows = table::rows(&book, TABLE)?;
            rows.retain(|row| TABLE.key_of(&book, row) == key);
            (format!("{key}的摘要"), rows)
        }
        Action::Add | Action::Update if let Some(entries) = &args.entries => {
            let entries =
                rows::entries(TOOL.params, entries, &args.fields)?.into_iter().map(|row| (TABLE, row));
            let saved = table_edit::add_rows(&book, entries.collect())?;
            ("已保存".to_owned(), saved.into_iter().map(|(_, row)| row).collect())
        }
        Action::Add | Action::Update => {
            need(&chapter, "chapter")?;
            ("已保存".to_owned(), vec![table_edit::put_row(&book, TABLE, args.fields.clone())?])
        }
        Action::Delete => {
            let deleted = rows::line(TABLE, &table_edit::delete_row(&book, TABLE, &key()?)?);
            (format!("已删除：\n{deleted}\n其余的摘要"), table::rows(&book, TABLE)?)
        }
    };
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
    Ok(Reply::new(&Output { book: book.name, action, message, summaries, missing, paging }, text)
        .then(paging.rest()))
}
