use inkline_library::Object;
use inkline_library::story::table::Table;

use super::prelude::*;
use crate::rows::{self, OFFSET, Paging};

pub const TOOL: Tool = Tool {
    name: "novel_summary",
    title: "章节摘要",
    about: "给每一章记摘要",
    description: "每章一条摘要，最近几条会进入动笔前的提要。",
    group: Group::Story,
    presets: &[Writing, Auditing],
    effect: Effect::Changes,
    params: &[
        BOOK,
        optional("action", Kind::Choice(&["list", "get", "add", "update", "delete"]), ""),
        optional("chapter", Kind::Chapter, ""),
        optional("summary", Kind::Text, "要点写在前面"),
        optional("keyEvents", Kind::Texts, ""),
        optional("keySettings", Kind::Texts, ""),
        OFFSET,
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    book: String,
    action: String,
    message: String,
    summaries: Vec<Object>,
    #[serde(flatten)]
    paging: Paging,
}

fn run(call: &Call) -> Result<Reply> {
    let (book, table) = (call.story_book()?, Table::Summaries);
    let action = call.args.text("action").unwrap_or("list");
    let key = || call.args.chapter().map(|chapter| table.key(&chapter));
    let (message, listed) = match action {
        "add" | "update" => key().and_then(|_| {
            Ok(("已保存".into(), vec![book.put_row(table, rows::fields(call, TOOL.params, &[]))?]))
        })?,
        "delete" => (
            format!("已删除：\n{}\n其余的摘要", rows::line(table, &book.delete_row(table, &key()?)?)),
            book.rows(table)?,
        ),
        "get" => {
            let key = key()?;
            (
                format!("{key}的摘要"),
                book.rows(table)?.into_iter().filter(|row| table.key_of(row) == key).collect(),
            )
        }
        _ => ("摘要".to_owned(), book.rows(table)?),
    };
    let (summaries, paging, mut lines) = rows::page(call, table, listed);
    lines.insert(0, format!("{message}（{} 条）", paging.total));
    let text = render::framed(render::book_path(&book.name), "novel-summary", &lines);
    Reply::new(&Output { book: book.name, action: action.into(), message, summaries, paging }, text)
}
