use inkline_library::ops::reading::{self, BookRow};

use super::prelude::*;
use crate::registry::declare::root;

const LISTED: usize = 100;

pub const TOOL: Tool = Tool {
    name: "novel_books",
    title: "列出作品",
    about: "看书库里有哪些书",
    description: "列出书库里的书，以及每本的章数和字数。",
    group: Group::Manuscript,
    presets: EVERY_PRESET,
    effect: Effect::Reads,
    params: || vec![root()],
    output: output::<Output>,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    root: String,
    books: Vec<BookRow>,
    total: usize,
}

fn run(call: &Call) -> Result<Reply> {
    let mut books = reading::books(&call.library)?;
    let (root, total) = (call.library.root.display().to_string(), books.len());
    books.truncate(LISTED);
    let mut lines: Vec<String> = books
        .iter()
        .map(|book| format!("- {}: {} 章, {} 字", book.name, book.chapters, book.word_count))
        .collect();
    match total {
        0 => lines.push(
            "书库里还没有书。用 novel_new_chapter 写第一章，或用 novel_split、novel_import 导入。".into(),
        ),
        _ if total > LISTED => lines.push(format!("另有 {} 本较短的书未列出。", total - LISTED)),
        _ => {}
    }
    let text = render::framed(&root, "novel-library", &lines);
    Ok(Reply::new(&Output { root, books, total }, text))
}
