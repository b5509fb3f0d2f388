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
    params: Arguments::params_and_root,
    output: output::<Exported>,
    run,
};

impl OneOf for Format {}

arguments! {
    struct Arguments {
        book: String,
        format: Format = Format::Txt,
        chapters: Vec<String> = Vec::new() => about("范围，如 1-20"),
        author: Option<String> => about("笔名"),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let Arguments { book, format, chapters, author } = call.arguments()?;
    let exported = export::export(&call.book(&book)?, &Request { format, chapters, author }, None)?;
    let line = format!("已导出 {} 篇，{} 字。", exported.chapter_count, exported.word_count);
    Ok(Reply::new(&exported, render::framed(exported.path.display(), "novel-export", &[line])))
}
