//! The book that a first run opens. A language model wrote all of it, the last chapters badly on purpose.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use crate::book::chapter_text::ChapterText;
use crate::book::names;
use crate::book::transaction::{Provenance, Transaction};
use crate::error::During;
use crate::log::change::Purpose;
use crate::log::maker::Maker;
use crate::records::kind::RecordKind;
use crate::{Actor, Home, Library, Object, Result, RootSource, open};

pub const TITLE: &str = "白鹭渡（模型写的示例）";

/// From here on the sample plays a book whose model took over.
const FIRST_DRIFTED: u32 = 6;
/// With the chapter that each begins at.
const VOLUMES: [(u32, &str); 2] = [(1, "第一卷 秋水"), (4, "第二卷 新桥")];

/// Leaves a copy that is already there as it is: the author may have written in it.
pub fn install(home: &Home) -> Result<PathBuf> {
    let root = home.folder().join("示例书库");
    fs::create_dir_all(&root).during("创建文件夹", &root)?;
    let book = open::handle(&Library::at(&root, RootSource::Panel, home.clone(), Actor::Author), TITLE)?;
    let (_, mut transaction) = Transaction::begin(&book)?;
    if book.exists() {
        return Ok(root);
    }
    for (number, chapter) in (1..).zip(include_str!("../../sample/book.md").split("# ").skip(1)) {
        let file = names::chapter_file(number, chapter.lines().next().unwrap_or_default());
        let text = ChapterText::of(format!("# {}\n", chapter.trim_end()));
        let writer = Some(if number >= FIRST_DRIFTED { Maker::Model } else { Maker::Elsewhere });
        let id = transaction.add_chapter(&file, text, Provenance { writer, ..Provenance::default() });
        let volume = VOLUMES.iter().find(|(first, _)| *first == number);
        transaction.entry_mut(&id).marks.volume = volume.map(|(_, title)| (*title).to_owned());
    }
    let toc = transaction.toc();
    let records: HashMap<String, Vec<Object>> =
        serde_json::from_str(include_str!("../../sample/records.json")).expect("valid");
    for (name, mut rows) in records {
        let kind = RecordKind::named(&name).expect("a kind of record");
        rows.iter_mut().for_each(|row| toc.tie_row(kind, row));
        transaction.rows(kind)?.rows = rows;
    }
    transaction.commit(Purpose::Beginning, "放入示例").map(|_| root)
}
