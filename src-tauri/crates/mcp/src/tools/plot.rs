use inkline_library::story::chart::{Absence, Lifecycle};
use inkline_library::story::table::Table;
use inkline_library::{Book, Object, ranges};

use super::prelude::*;
use crate::rows::{self, OFFSET, Paging};

const LISTED: usize = 20;

pub const TOOL: Tool = Tool {
    name: "novel_plot",
    title: "伏笔",
    about: "登记、回收和删除伏笔",
    description: "登记和回收伏笔。scan 在正文里找它被提到的章；graph 看伏笔悬了多久、人物缺席多久。",
    group: Group::Story,
    presets: &[Writing, Auditing],
    effect: Effect::Changes,
    params: &[
        BOOK,
        optional(
            "action",
            Kind::Choice(&["list", "add", "update", "done", "reopen", "delete", "scan", "graph"]),
            "",
        ),
        optional("id", Kind::Text, ""),
        optional("content", Kind::Text, "写明具体的物或事"),
        optional("chapter", Kind::Chapter, "埋在哪一章"),
        optional("note", Kind::Text, ""),
        optional("payoffCondition", Kind::Text, ""),
        optional("type", Kind::Choice(&["剧情", "设定", "道具", "人物", "其他"]), ""),
        optional("priority", Kind::Choice(&["high", "medium", "low"]), ""),
        optional("relatedCharacters", Kind::Texts, ""),
        optional("locations", Kind::Texts, ""),
        optional("status", Kind::Choice(&["open", "done"]), ""),
        optional("absenceThreshold", Kind::Integer(i64::MIN, i64::MAX), ""),
        OFFSET,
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

fn run(call: &Call) -> Result<Reply> {
    let (book, args, table) = (call.story_book()?, &call.args, Table::Threads);
    let action = args.text("action").unwrap_or("list");
    let mut output = Output { book: book.name.clone(), action: action.into(), ..Output::default() };
    let fields = rows::fields(call, TOOL.params, &["id", "absenceThreshold"]);
    let with_status =
        |status: &str| fields.clone().into_iter().chain([("status".into(), status.into())]).collect();
    let (message, changed) = match action {
        "add" => ("已登记".into(), Some(book.add_row(table, fields)?)),
        "update" => ("已更新".into(), Some(book.update_row(table, args.need("id")?, fields)?)),
        "done" => ("已回收".into(), Some(book.update_row(table, args.need("id")?, with_status("done"))?)),
        "reopen" => {
            ("已重新打开".into(), Some(book.update_row(table, args.need("id")?, with_status("open"))?))
        }
        "delete" => (
            format!(
                "已删除：\n{}\n其余的伏笔",
                rows::line(table, &book.delete_row(table, args.need("id")?)?)
            ),
            None,
        ),
        "scan" => (
            format!("有 {} 条伏笔在正文里被提到", book.scan_threads(args.reference("chapter").as_deref())?),
            None,
        ),
        _ => ("伏笔，未回收的在前".to_owned(), None),
    };
    let mut lines;
    if action == "graph" {
        lines = graph(
            &book,
            args.count("absenceThreshold").filter(|&least| least > 0).unwrap_or(5),
            &mut output,
        )?;
    } else {
        let listed = changed.map_or_else(|| book.rows(table), |row| Ok(vec![row]))?;
        (output.entries, output.paging, lines) = rows::page(call, table, listed);
        lines.insert(0, format!("{message}（{} 条）：", output.paging.total));
    }
    output.message = lines[0].clone();
    Reply::new(&output, render::framed(render::book_path(&book.name), "novel-plot", &lines))
}

fn graph(book: &Book, least_absence: usize, output: &mut Output) -> Result<Vec<String>> {
    let mut chart = book.story_chart()?;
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
        let waited = thread.distance.map_or("正文里没有找到".into(), |distance| {
            format!("已悬 {distance} 章，见第 {} 章", ranges(&thread.chapters))
        });
        lines.push(format!("- [{}] {}：{waited}", thread.id, thread.content));
        thread.chapters.drain(..thread.chapters.len().saturating_sub(LISTED));
    }
    lines.extend(absences.iter().map(|Absence { name, from, to, length }| {
        format!("- {name}：第 {from}–{to} 章没有出场（{length} 章）")
    }));
    let characters = chart.characters.into_iter().take(100).map(|presence| presence.name).collect();
    (output.total_chapters, output.plot_lifecycle) = (Some(chapters), Some(chart.threads));
    output.character_matrix = Some(Matrix { characters, absences });
    Ok(lines)
}
