//! What Word shows of a document, one paragraph to a line. A heading style becomes Markdown's `#`.

mod body;
mod numbering;
mod styles;
mod xml;

use std::io::{Cursor, Read};
use std::path::Path;

use roxmltree::Document;
use zip::ZipArchive;

use crate::{Result, fail, limits};
use body::Reader;
use numbering::Numbering;
use styles::Styles;

/// Markup takes several times the room of the text in it.
const PART_BYTES: u64 = limits::UNPACKED_BYTES;
const USUAL_MAIN_PART: &str = "word/document.xml";

pub struct Shown {
    pub text: String,
    /// Names what the document has and the text has not.
    pub dropped: Option<String>,
}

pub fn read(bytes: &[u8], path: &Path) -> Result<Shown> {
    let archive = ZipArchive::new(Cursor::new(bytes)).ok();
    let largest = archive.clone().map_or(0, largest_part);
    if largest > PART_BYTES {
        let (size, limit) = (largest >> 20, PART_BYTES >> 20);
        fail!(
            TooLarge,
            "{} 太大了：解开后有 {size} MB，超过了 {limit} MB 的上限。请把它分成几个文档。",
            path.display()
        );
    }
    let Some(shown) = archive.and_then(read_archive) else {
        fail!(
            Unreadable,
            "{} 不是完好的 Word 文档，或者加了密码。请在 Word 里重新另存为 .docx 或 .txt。",
            path.display()
        );
    };
    Ok(shown)
}

/// Pictures are never unpacked, so they may be of any size.
fn largest_part(mut archive: ZipArchive<Cursor<&[u8]>>) -> u64 {
    let parts = 0..archive.len();
    let size = |at| {
        archive.by_index_raw(at).ok().filter(|part| part.name().ends_with(".xml")).map(|part| part.size())
    };
    parts.filter_map(size).max().unwrap_or(0)
}

fn read_archive(mut archive: ZipArchive<Cursor<&[u8]>>) -> Option<Shown> {
    let mut part = |name: &str| {
        let Ok(file) = archive.by_name(name) else { return Some("<absent/>".to_owned()) };
        let mut text = String::new();
        file.take(PART_BYTES).read_to_string(&mut text).ok()?;
        Some(text).filter(|text| xml::is_shallow(text))
    };
    let main_name = main_part(&part("_rels/.rels")?)?;
    let main = part(&main_name)?;
    let (styles, numbering) = (part("word/styles.xml")?, part("word/numbering.xml")?);
    let (main, styles, numbering) =
        (Document::parse(&main).ok()?, Document::parse(&styles).ok()?, Document::parse(&numbering).ok()?);
    let styles = Styles::of(styles.root_element());
    let mut reader = Reader::new(&styles, Numbering::of(numbering.root_element(), &styles));
    reader.visit(xml::child(main.root_element(), "body")?);
    Some(reader.finish())
}

/// Word on the web calls it `document2.xml`.
fn main_part(relationships: &str) -> Option<String> {
    let relationships = Document::parse(relationships).ok()?;
    let is_main = |kind: &str| kind.ends_with("/officeDocument");
    let main = relationships.descendants().find(|node| node.attribute("Type").is_some_and(is_main));
    let target = main.and_then(|node| node.attribute("Target")).unwrap_or(USUAL_MAIN_PART);
    Some(target.trim_start_matches('/').to_owned())
}

#[cfg(test)]
mod tests;
