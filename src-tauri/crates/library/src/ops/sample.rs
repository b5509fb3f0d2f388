//! The book that a first run opens. A language model wrote all of it, the last chapters badly on purpose.

use std::fs;
use std::path::PathBuf;

use crate::disk::batch::Batch;
use crate::error::During;
use crate::store::contents::Entry;
use crate::store::{layout, names};
use crate::sync::{follow, open};
use crate::{Actor, Home, Library, Result, RootSource};

pub const TITLE: &str = "白鹭渡（模型写的示例）";

/// From here on the sample plays a book whose model took over.
const FIRST_DRIFTED: u32 = 6;
/// With the chapter that each begins at.
const VOLUMES: [(u32, &str); 2] = [(1, "第一卷 秋水"), (4, "第二卷 新桥")];

/// Leaves a copy that is already there as it is: the author may have written in it.
pub fn install(home: &Home) -> Result<PathBuf> {
    let root = home.folder().join("示例书库");
    fs::create_dir_all(&root).during("创建文件夹", &root)?;
    let book = open::book_named(&Library::at(&root, RootSource::Panel, home.clone(), Actor::Author), TITLE)?;
    let (book, writer) = open::for_writing(&book)?;
    if book.exists() {
        return Ok(root);
    }
    let (mut stored, mut batch) = ((*book.toc.contents).clone(), Batch::default());
    for (number, chapter) in (1..).zip(include_str!("../../sample/book.md").split("# ").skip(1)) {
        let title = chapter.lines().next().unwrap_or_default();
        let (file, text) = (names::chapter_file(number, title), format!("# {}\n", chapter.trim_end()));
        let entry = stored.entry_for(&file, &text);
        let volume = VOLUMES.iter().find(|(first, _)| *first == number).map(|(_, title)| (*title).to_owned());
        stored.chapters.push(Entry { model_written: number >= FIRST_DRIFTED, volume, ..entry });
        batch.create(book.folder.join(file), text.into_bytes());
    }
    let records = [
        (book.path(layout::cards)?, include_str!("../../sample/cards.json")),
        (book.path(layout::threads)?, include_str!("../../sample/threads.json")),
        (book.path(layout::summaries)?, include_str!("../../sample/summaries.json")),
    ];
    for (path, record) in records {
        batch.write(path, record.into())?;
    }
    follow::store(&book, stored, batch, &writer).map(|()| root)
}
