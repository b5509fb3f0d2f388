//! What second readers have said of a book's chapters.

use std::collections::HashMap;

use inkline_prose::findings::remarks::{Kind, Remark};

use super::secrets::Secrets;
use crate::book::toc::Chapter;
use crate::records::kind::RecordKind;
use crate::{Actor, Book, Object};

const WITHHELD: &str = "这里点破了还不到揭晓的事（是哪一件只给作者看）";
const PARTLY_WITHHELD: &str = "有的理由涉及还不到揭晓的事，只给作者看";

/// The stored rows of each chapter, by its id.
#[derive(Default)]
pub struct Remarks(HashMap<String, Vec<usize>>);

pub fn chapter_of<'b>(book: &'b Book, row: &Object) -> Option<&'b Chapter> {
    book.toc.chapter_named(row.get("chapter")?)
}

pub fn of_row(row: &Object) -> Option<Remark> {
    serde_json::from_value(row.clone().into()).ok()
}

impl Remarks {
    pub fn of(book: &Book) -> Remarks {
        let mut remarks = Remarks::default();
        let stored =
            book.library.tolerate("审读意见", book.stored.rows_to_read(RecordKind::Remarks.into(), book));
        for (at, row) in stored.iter().flat_map(|file| &file.rows).enumerate() {
            if let Some(chapter) = chapter_of(book, row) {
                remarks.0.entry(chapter.id().to_owned()).or_default().push(at);
            }
        }
        remarks
    }

    /// Lapsed ones too. A model is not told why a leak is one, since that would tell it the secret,
    /// nor any other reason that spells one out.
    pub fn on(&self, book: &Book, chapter: &Chapter) -> Vec<Remark> {
        let rows = &book.stored.last_known_rows(RecordKind::Remarks.into()).rows;
        let own = self.0.get(chapter.id()).into_iter().flatten();
        let mut remarks: Vec<Remark> = own.filter_map(|&at| of_row(&rows[at])).collect();
        if remarks.is_empty() || book.library.actor != Actor::Model {
            return remarks;
        }
        let secrets = Secrets::at(book, chapter.number.unwrap_or_else(|| book.next_number()));
        for remark in &mut remarks {
            if remark.kind == Kind::Leak {
                remark.why = WITHHELD.to_owned();
            } else if secrets.are_in(&remark.why) {
                remark.why = secrets.strike_from(&remark.why) + PARTLY_WITHHELD;
            }
            if remark.kind == Kind::Leak || !remark.corrects && secrets.are_in(&remark.fix) {
                remark.fix.clear();
            }
        }
        remarks
    }
}
