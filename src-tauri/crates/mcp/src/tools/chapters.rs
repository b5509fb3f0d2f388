use inkline_library::fail;
use inkline_library::ops::reading::{self, BookRow, ChapterRow};

use super::prelude::*;

const DEFAULT_PAGE: usize = 20;

pub const TOOL: Tool = Tool {
    name: "novel_chapters",
    title: "章节目录",
    about: "看一本书有哪些章",
    description: "分页列出一本书的章节、字数和最新一章。",
    group: Group::Manuscript,
    presets: EVERY_PRESET,
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        offset: Option<usize> => at_least(1).about("从第几条起，默认 1"),
        limit: Option<usize> => within(1..=200).about("默认 20，最多 200"),
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    /// Rows, and of those the numbered chapters.
    total: usize,
    chapter_count: usize,
    word_count: usize,
    /// The highest-numbered chapter's file, on whatever page it is.
    latest: Option<String>,
    offset: usize,
    next_offset: Option<usize>,
    chapters: Vec<ChapterRow>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let (total, offset) = (book.chapters().len(), args.offset.unwrap_or(1));
    if offset > total.max(1) {
        fail!(Invalid, "《{}》共 {total} 章，offset 不能超过它。", book.name);
    }
    let BookRow { chapters: chapter_count, word_count, .. } = BookRow::of(&book);
    let latest = book
        .chapters()
        .iter()
        .rfind(|chapter| chapter.number.is_some())
        .map(|chapter| chapter.file().to_owned());
    let chapters = reading::chapters(&book, offset - 1, args.limit.unwrap_or(DEFAULT_PAGE));
    let next_offset = Some(offset + chapters.len()).filter(|&next| next <= total);
    let extras = if total > chapter_count {
        format!("，另有 {} 篇不计章号", total - chapter_count)
    } else {
        String::new()
    };
    let newest = latest.as_ref().map_or(String::new(), |file| format!("，最新：{file}"));
    let mut lines = vec![format!("共 {chapter_count} 章{extras}，{word_count} 字{newest}")];
    for volume in chapters.chunk_by(|a, b| a.volume == b.volume) {
        lines.extend(volume[0].volume.as_ref().map(|title| format!("【{title}】")));
        lines.extend(volume.iter().map(row));
    }
    let rest = next_offset.map(|next| format!("还有 {} 章未列出，用 offset={next} 继续。", total + 1 - next));
    let text = render::framed(book.shown_folder(), "novel-chapters", &lines);
    let book = book.name.clone();
    Ok(Reply::new(
        &Output { book, total, chapter_count, word_count, latest, offset, next_offset, chapters },
        text,
    )
    .then(rest))
}

fn row(chapter: &ChapterRow) -> String {
    let number = chapter.number.map_or(String::new(), |number| format!("第{number:02}章 "));
    let marks = [
        (chapter.model_written, " 模型写"),
        (chapter.published, " 已发布"),
        (chapter.locked, " 已锁定"),
        (chapter.problem.is_some(), " 读不了"),
    ];
    let marks: String = marks.iter().filter(|(on, _)| *on).map(|(_, mark)| *mark).collect();
    let ChapterRow { title, word_count, lines, file, .. } = chapter;
    let day = chapter.updated.get(..10).unwrap_or("?");
    format!("- {number}{title} — {word_count} 字 / {lines} 行 ({file}, 更新于 {day}){marks}")
}
