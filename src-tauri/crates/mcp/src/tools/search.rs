use inkline_library::story::search::{self, Found};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_search",
    title: "全书搜索",
    about: "在全书里找人名或短语",
    description: "在全书里找人名（连同别名）或短语，返回所在的章、行和句子。",
    group: Group::Story,
    presets: &[Writing, Revising, Auditing],
    effect: Effect::Reads,
    params: &[
        BOOK,
        required("query", Kind::Text, "多个词用空格隔开"),
        optional("limit", Kind::Integer(1, 50), "默认 12"),
        ROOT,
    ],
    output: output::<Found>,
    run,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    book: String,
    query: String,
    limit: Option<usize>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let found = search::search(&book, &args.query, args.limit.unwrap_or(12))?;
    let kind = if found.approximate && found.total > 0 { "没有原样出现，相近的有" } else { "共" };
    let mut lines = vec![format!(
        "「{}」{kind} {} 句，列出 {} 句。",
        found.terms.join("、"),
        found.total,
        found.hits.len()
    )];
    lines.extend(
        found.hits.iter().map(|hit| format!("- {} 第 {} 行：{}", hit.chapter, hit.line, hit.sentence)),
    );
    Ok(Reply::new(&found, render::framed(render::book_path(&book.name), "novel-search", &lines)))
}
