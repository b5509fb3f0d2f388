//! One chapter of a source, on its way into a book.

use crate::book::{chapter_text, names};
use crate::disk::hash::content_hash;

pub struct Arrival {
    pub file: String,
    pub number: Option<u32>,
    pub title: String,
    /// The title of the volume that it opens.
    pub volume: Option<String>,
    /// Its source says where it stands, with a number or without.
    pub is_in_order: bool,
    pub bytes: Vec<u8>,
    pub hash: String,
}

/// How the arrivals came.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Loose files. One whose number is taken goes to the end.
    Files,
    /// The pieces of one novel, in its order. One whose number is taken stays out.
    Novel,
}

impl Arrival {
    pub fn new(number: Option<u32>, title: &str, bytes: Vec<u8>) -> Arrival {
        let file =
            number.map_or_else(|| names::extra_file(title), |number| names::chapter_file(number, title));
        Arrival {
            file,
            number,
            title: title.to_owned(),
            volume: None,
            is_in_order: true,
            hash: content_hash(&bytes),
            bytes,
        }
    }

    /// Empty if it cannot be read, which writing it will report.
    pub fn text(&self) -> String {
        chapter_text::decode("", self.bytes.clone()).map(|read| read.text).unwrap_or_default()
    }

    /// Its file's name under another number.
    pub fn file_as(&self, number: u32) -> String {
        let extension = self.file.rsplit_once('.').map_or("md", |(_, extension)| extension);
        format!("{}{extension}", names::chapter_file(number, &self.title).trim_end_matches("md"))
    }
}
