use inkline_library::ops::reading::{self, Page};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_read",
    title: "读一章",
    about: "读某一章的原文",
    description: "读一章的原文，带行号和修改时要用的校验码（hash）。",
    group: Group::Manuscript,
    presets: EVERY_PRESET,
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Page>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapter: String => existing_chapter(),
        offset: Option<usize> => at_least(1).about("起始行"),
        limit: Option<usize> => within(1..=400).about("行数，最多 400"),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let offset = args.offset.unwrap_or(1);
    let limit = args.limit.unwrap_or(400);
    let page = reading::page(&call.book(&args.book)?, &args.chapter, offset, limit)?;
    let mut lines: Vec<String> =
        page.lines.iter().map(|line| format!("{}: {}", line.number, line.text)).collect();
    let is_cut = page.lines.last().is_some_and(|line| line.continues.is_some());
    lines.extend(is_cut.then(|| "（这一段太长，下一页接着同一段）".to_owned()));
    lines.push(format!("（共 {} 行，hash={}）", page.total_lines, page.hash));
    let rest = page.truncated.then(|| format!("未读完，用 offset={} 继续。", offset + page.lines.len()));
    Ok(Reply::new(&page, render::framed(&page.path, "novel-chapter", &lines)).then(rest))
}
