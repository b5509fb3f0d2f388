use inkline_library::Object;
use inkline_library::story::table::Table;

use super::prelude::*;
use crate::rows::{self, OFFSET, Paging};

const CATEGORIES: [&str; 5] = ["character", "location", "item", "timeline", "worldview"];
const TABLES: [Table; 5] =
    [Table::Characters, Table::Locations, Table::Items, Table::Timeline, Table::Worldview];

pub const TOOL: Tool = Tool {
    name: "novel_settings",
    title: "人物与设定",
    about: "查看和修改人物、地点、道具、时间线和世界观",
    description: "人物、地点、道具、时间线和世界观五张表。update 只改给出的字段；scan 从正文里找还没登记的名字。",
    group: Group::Story,
    presets: &[Setup, Auditing],
    effect: Effect::Changes,
    params: &[
        BOOK,
        optional("action", Kind::Choice(&["list", "add", "update", "delete", "scan", "detect"]), ""),
        optional("category", Kind::Choice(&CATEGORIES), ""),
        optional("name", Kind::Text, ""),
        optional("description", Kind::Text, ""),
        optional("firstSeen", Kind::Chapter, ""),
        optional("notes", Kind::Text, ""),
        optional("traits", Kind::Text, ""),
        optional("relationships", Kind::Text, ""),
        optional("alias", Kind::Texts, ""),
        optional("owner", Kind::Text, ""),
        optional("status", Kind::Text, ""),
        optional("lastSeen", Kind::Chapter, ""),
        optional("day", Kind::Text, ""),
        optional("event", Kind::Text, ""),
        optional("chapter", Kind::Chapter, ""),
        optional("basis", Kind::Text, ""),
        optional("ritual", Kind::Text, ""),
        optional("bannedWords", Kind::Texts, "世界观的禁用词"),
        optional("allowWords", Kind::Texts, ""),
        optional("recommended", Kind::Object, "{禁用词:替换}"),
        optional("speechStyle", Kind::Object, ""),
        OFFSET,
        ROOT,
    ],
    output: output::<Output>,
    run,
};

/// Only the table asked for is filled.
#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    category: String,
    action: String,
    message: String,
    #[serde(flatten)]
    paging: Paging,
    characters: Vec<Object>,
    locations: Vec<Object>,
    items: Vec<Object>,
    timeline: Vec<Object>,
    worldview: Vec<Object>,
    candidates: Option<Vec<String>>,
}

fn run(call: &Call) -> Result<Reply> {
    let (book, args) = (call.story_book()?, &call.args);
    let (action, category) =
        (args.text("action").unwrap_or("list"), args.text("category").unwrap_or(CATEGORIES[0]));
    let at = CATEGORIES.iter().position(|known| *known == category).unwrap_or(0);
    let (table, fields) = (TABLES[at], rows::fields(call, TOOL.params, &["category"]));
    let name = || {
        args.text("day")
            .filter(|_| table == Table::Timeline && !args.has("name"))
            .map_or_else(|| args.need("name"), Ok)
    };
    let mut output = Output {
        book: book.name.clone(),
        category: category.into(),
        action: action.into(),
        ..Output::default()
    };
    let (message, listed) = match action {
        "add" => ("已添加：".into(), vec![book.add_row(table, fields)?]),
        "update" => ("已更新：".into(), vec![book.update_row(table, name()?, fields)?]),
        "delete" => (format!("已删除：\n{}\n其余的：", rows::line(table, &book.delete_row(table, name()?)?)), book.rows(table)?),
        "scan" => {
            let found = book.unregistered(table)?.into_iter().map(|(word, count)| format!("{word}（{count}次）"));
            let found = output.candidates.insert(found.collect());
            (format!("找到 {} 个可能还没登记的名字，没有保存：{}", found.len(), found.join("、")), Vec::new())
        }
        "detect" => ("墨线不提供文化背景的自动判断。请在 worldview 里写明背景和禁用词，只有作者自己列的禁用词才会生效。".into(), Vec::new()),
        _ => {
            let rows = book.rows(table)?;
            (format!("{}共 {} 条。", table.label(), rows.len()), rows)
        }
    };
    let (listed, paging, mut lines) = rows::page(call, table, listed);
    *[
        &mut output.characters,
        &mut output.locations,
        &mut output.items,
        &mut output.timeline,
        &mut output.worldview,
    ][at] = listed;
    lines.insert(0, message.clone());
    Reply::new(
        &Output { message, paging, ..output },
        render::framed(render::book_path(&book.name), "novel-settings", &lines),
    )
}
