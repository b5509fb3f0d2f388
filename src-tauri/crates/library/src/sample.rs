//! The book that a first run opens. A language model wrote all of it, the last chapters badly on purpose.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::During;
use crate::ledger::Mark;
use crate::library::NOVELS;
use crate::{Actor, Home, Library, Result, RootSource, names};

pub const TITLE: &str = "白鹭渡（模型写的示例）";

/// From here on the sample plays a book whose model took over.
const FIRST_DRIFTED: u32 = 11;

impl Home {
    /// The library chosen in the panel. A first run gets a writable copy of the sample.
    pub fn open_library(&self) -> Result<Library> {
        let root = match self.settings()?.last_root() {
            Some(root) => root,
            None => self.choose_library(&self.install_sample()?)?,
        };
        Ok(Library::at(&root, RootSource::Panel, self.clone(), Actor::Author))
    }

    /// An author who picks `novels`, or a book inside it, means the library around it.
    pub fn choose_library(&self, folder: &Path) -> Result<PathBuf> {
        let folder = dunce::canonicalize(folder).during("打开", folder)?;
        let around = folder.ancestors().take(2).find(|inner| inner.ends_with(NOVELS)).and_then(Path::parent);
        let root = around.filter(|_| !Library::is_library(&folder)).unwrap_or(&folder);
        self.update(|settings| {
            settings.set("lastRoot", root.display().to_string());
            Ok(())
        })?;
        Ok(root.to_owned())
    }

    /// Leaves a copy that is already there as it is: the author may have written in it.
    pub fn install_sample(&self) -> Result<PathBuf> {
        let root = self.folder().join("示例书库");
        fs::create_dir_all(&root).during("创建文件夹", &root)?;
        let book = Library::at(&root, RootSource::Panel, self.clone(), Actor::Author).book_named(TITLE)?;
        let writer = book.writer()?;
        if book.exists() {
            return Ok(root);
        }
        let mut drifted = Vec::new();
        for (number, chapter) in (1..).zip(include_str!("../sample/book.md").split("# ").skip(1)) {
            let file = names::chapter_file(number, chapter.lines().next().unwrap_or_default());
            writer.create(&book.folder.join(&file), format!("# {}\n", chapter.trim_end()).as_bytes())?;
            drifted.extend((number >= FIRST_DRIFTED).then_some(file));
        }
        book.update_ledger(&writer, |ledger| {
            drifted.iter().for_each(|file| ledger.mark(Mark::ModelWritten, file, true))
        })?;
        Ok(root)
    }
}
