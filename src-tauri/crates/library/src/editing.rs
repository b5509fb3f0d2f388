//! A chapter in the panel's editor. Its file may be changed, retitled or deleted while it is open.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::hash::content_hash;
use crate::retitle::Retitles;
use crate::revise::{Change, Revised};
use crate::{Book, Result, limits};

/// Text in an editor, with the hash of the file it was opened from.
#[derive(Serialize, Deserialize, TS)]
pub struct Opened {
    pub text: String,
    pub hash: String,
}

impl Book {
    pub fn open(&self, file: &str) -> Result<Opened> {
        let chapter = self.read(&self.find(file)?.file)?;
        Ok(Opened { hash: chapter.hash(), text: chapter.text })
    }

    /// A deleted chapter is put back, since the draft has nowhere else to go.
    pub fn save_draft(&self, file: &str, draft: &Opened, confirmed: bool) -> Result<Revised> {
        let file = self.current_name(file)?;
        let path = self.chapter_path(&file)?;
        if path.exists() {
            return self.revise(&file, &draft.hash, Change::Replace(&draft.text), confirmed);
        }
        limits::check_text("这一章", &draft.text)?;
        self.writer()?.create(&path, draft.text.as_bytes())?;
        Ok(Revised { hash: content_hash(draft.text.as_bytes()), revision: None })
    }

    /// Puts a draft that could not be saved into the chapter's history, so that it is not lost.
    pub fn keep_draft(&self, file: &str, draft: &str) -> Result<String> {
        let (writer, file) = (self.writer()?, self.current_name(file)?);
        let (index, version) = (self.history_index(&file)?, self.decode(&file, draft.into())?);
        self.keep(&writer, index, &version, Some(self.library.actor), "没有保存上的草稿")
    }

    fn current_name(&self, file: &str) -> Result<String> {
        Ok(Retitles::among(&self.chapter_files()?).current_name(file))
    }
}
