//! Characters that no font is sure to show: what a site's own font or a wrong encoding has left of a word.

use super::{Advice, Fault, Kind};
use crate::text::document::Document;
use crate::text::is_garbled;

const KIND: Kind = Kind { key: "garbled", title: "乱码或缺字", severity: 4 };

pub fn find(document: &Document) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for (at, mark) in document.text.match_indices(is_garbled) {
        match faults.last_mut() {
            Some(run) if run.span.end == at => run.span.end += mark.len(),
            _ => faults.push(Fault {
                kind: &KIND,
                span: at..at + mark.len(),
                advice: Advice::Look("这里的字读者看不到，请对照原文补上"),
            }),
        }
    }
    faults
}
