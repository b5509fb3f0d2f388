use inkline_library::ops::export::{self, Exported, Format, Request};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_export",
    title: "导出",
    about: "把全书或几章导出为 TXT、EPUB 或 Word",
    description: "把全书或几章导出成干净的文件，存在书库里。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Adds(|_| true),
    params: &[
        BOOK,
        optional("format", Kind::Choice(&["txt", "epub", "docx"]), ""),
        optional("chapters", Kind::Texts, "范围，如 1-20"),
        optional("author", Kind::Text, "笔名"),
        ROOT,
    ],
    output: output::<Exported>,
    run,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    book: String,
    #[serde(default)]
    format: Format,
    #[serde(default)]
    chapters: Vec<String>,
    author: Option<String>,
}

fn run(call: &Call) -> Result<Reply> {
    let Arguments { book, format, chapters, author } = call.arguments()?;
    let exported = export::export(&call.book(&book)?, &Request { format, chapters, author }, None)?;
    let line = format!("已导出 {} 篇，{} 字。", exported.chapter_count, exported.word_count);
    Ok(Reply::new(&exported, render::framed(exported.path.display(), "novel-export", &[line])))
}
