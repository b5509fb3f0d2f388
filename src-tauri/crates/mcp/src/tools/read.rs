use inkline_library::ops::reading::{self, Line, Page};
use serde_json::json;

use super::prelude::*;

/// For what a reply has besides its lines.
const MARGIN: usize = 1500;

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
    let page = page_that_fits(call, &args, offset, limit)?;
    let mut lines: Vec<String> =
        page.lines.iter().map(|line| format!("{}: {}", line.number, line.text)).collect();
    let is_cut = page.lines.last().is_some_and(|line| line.continues.is_some());
    lines.extend(is_cut.then(|| "（这一段太长，下一页接着同一段）".to_owned()));
    lines.push(format!("（共 {} 行，hash={}）", page.total_lines, page.hash));
    let rest = page.truncated.then(|| format!("未读完，用 offset={} 继续。", offset + page.lines.len()));
    Ok(Reply::new(&page, render::framed(&page.path, "novel-chapter", &lines)).then(rest))
}

fn page_that_fits(call: &Call, args: &Arguments, offset: usize, most_lines: usize) -> Result<Page> {
    let book = call.book(&args.book)?;
    let read = |lines, line_chars| reading::page(&book, &args.chapter, offset, lines, line_chars);
    let Some(limit) = call.options.behaviour.limit else { return read(most_lines, reading::PAGE_CHARS) };
    let room = limit.room() - MARGIN;
    let line_chars = limit.chars_within(room).min(reading::PAGE_CHARS);
    let mut used = 0;
    let fits = |line: &&Line| {
        used += limit.size_of(&json!(line).to_string());
        used <= room
    };
    let fitting = read(most_lines, line_chars)?.lines.iter().take_while(fits).count();
    read(fitting.max(1), line_chars)
}
