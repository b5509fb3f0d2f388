//! Authors retitle chapters by renaming their files. What was stored under the old name follows the number.

use std::collections::HashSet;

use crate::store::chapters::ChapterFile;

pub(crate) struct Retitles<'c> {
    /// In reading order.
    chapters: Vec<&'c ChapterFile>,
    present: HashSet<&'c str>,
}

impl<'c> Retitles<'c> {
    pub fn among(chapters: impl IntoIterator<Item = &'c ChapterFile>) -> Retitles<'c> {
        let chapters: Vec<&ChapterFile> = chapters.into_iter().collect();
        Retitles { present: chapters.iter().map(|chapter| chapter.file.as_str()).collect(), chapters }
    }

    /// What the file that was stored as `stored` is called now.
    pub fn current_name(&self, stored: &str) -> String {
        self.successor(stored).unwrap_or(stored).to_owned()
    }

    /// The one file that now has the number of `stored`, if `stored` itself is gone.
    pub fn successor(&self, stored: &str) -> Option<&'c str> {
        if self.present.contains(stored) {
            return None;
        }
        let number = ChapterFile::named(stored)?.number?;
        let first = self.chapters.partition_point(|chapter| chapter.number.is_some_and(|n| n < number));
        let mut heirs = self.chapters[first..].iter().take_while(|chapter| chapter.number == Some(number));
        heirs.next().filter(|_| heirs.next().is_none()).map(|heir| heir.file.as_str())
    }
}
