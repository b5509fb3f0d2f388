//! The book that a first run opens. A language model wrote all of it, the last chapters badly on purpose.

use std::fs;
use std::path::PathBuf;

use crate::error::During;
use crate::store::marks::{self, Mark};
use crate::store::names;
use crate::sync::open;
use crate::{Actor, Home, Library, Result, RootSource};

pub const TITLE: &str = "白鹭渡（模型写的示例）";

/// From here on the sample plays a book whose model took over.
const FIRST_DRIFTED: u32 = 11;

/// Leaves a copy that is already there as it is: the author may have written in it.
pub fn install(home: &Home) -> Result<PathBuf> {
    let root = home.folder().join("示例书库");
    fs::create_dir_all(&root).during("创建文件夹", &root)?;
    let book = open::book_named(&Library::at(&root, RootSource::Panel, home.clone(), Actor::Author), TITLE)?;
    let writer = book.writer()?;
    if book.exists() {
        return Ok(root);
    }
    let mut drifted = Vec::new();
    for (number, chapter) in (1..).zip(include_str!("../../sample/book.md").split("# ").skip(1)) {
        let file = names::chapter_file(number, chapter.lines().next().unwrap_or_default());
        writer.create(&book.folder.join(&file), format!("# {}\n", chapter.trim_end()).as_bytes())?;
        drifted.extend((number >= FIRST_DRIFTED).then_some(file));
    }
    marks::update(&book, &writer, |marks| {
        drifted.iter().for_each(|file| marks.mark(Mark::ModelWritten, file, true))
    })?;
    Ok(root)
}
