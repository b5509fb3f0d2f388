use inkline_library::fail;
use inkline_library::ops::proofreading::{self, Located, Proofread};

use super::prelude::*;

const LISTED: usize = 50;

pub const TOOL: Tool = Tool {
    name: "novel_proofread",
    title: "校对",
    about: "发布前查错别字、标点、联系方式和敏感词",
    description: "校对几章或一段 text：错别字、重复、的地得、标点、联系方式和作者的敏感词。有把握的才带 fix，其余是提示，看过上下文再改。",
    group: Group::Style,
    presets: &[Revising, Auditing],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Proofread>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapters: Vec<String> = Vec::new() => about("范围，如 1-20"),
        text: Option<String> => verbatim(),
        offset: Option<usize> => at_least(1),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let Arguments { book, chapters, text, offset } = call.arguments()?;
    let book = call.book(&book)?;
    let mut read = match text {
        Some(_) if !chapters.is_empty() => fail!(Invalid, "chapters 和 text 只能给一个。"),
        Some(text) => proofreading::of_text(&book, &text)?,
        None => proofreading::of_chapters(&book, &chapters)?,
    };
    let skipped = offset.unwrap_or(1) - 1;
    read.findings = read.findings.into_iter().skip(skipped).take(LISTED).collect();
    let mut lines = vec![format!("校对了 {} 字，发现 {} 处。", read.word_count, read.total)];
    lines.extend(read.notes.iter().cloned().chain(read.findings.iter().map(row)));
    let shown = skipped + read.findings.len();
    let rest = (shown < read.total)
        .then(|| format!("还有 {} 处未列出，用 offset={} 继续。", read.total - shown, shown + 1));
    Ok(Reply::new(&read, render::framed(book.shown_folder(), "novel-proofread", &lines)).then(rest))
}

fn row(Located { chapter, slip, .. }: &Located) -> String {
    let chapter = chapter.as_ref().map_or(String::new(), |file| format!("{file} "));
    let doubt = if slip.fix.is_none() { "（提示）" } else { "" };
    format!("- {chapter}第 {} 行【{}】{doubt}{}：{}", slip.line, slip.title, slip.detail, slip.quote)
}
