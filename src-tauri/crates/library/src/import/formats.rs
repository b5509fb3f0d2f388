//! The kinds of file that hold a manuscript, and the text of each.

use std::path::Path;

use inkline_prose::split::Format;
use inkline_prose::text;

use super::content::Content;
use super::{archive, docx, epub};
use crate::book::chapter_file::is_hidden;
use crate::disk::text::{Decoded, decode, read_bytes};
use crate::{Code, Error, Remedy, Result, fail, limits};

/// What a name without an extension may stand for, the likeliest first.
pub const EXTENSIONS: [&str; 5] = ["txt", "md", "docx", "epub", "zip"];

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Text(Format),
    Word,
    Epub,
    Zip,
    /// With what to do about it.
    Unread(&'static str),
}

impl FileKind {
    /// `None` for a name that says nothing of a manuscript.
    pub fn of(path: &Path) -> Option<FileKind> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => FileKind::Text(Format::Text),
            "md" | "markdown" => FileKind::Text(Format::Markdown),
            "docx" => FileKind::Word,
            "epub" => FileKind::Epub,
            "zip" => FileKind::Zip,
            "doc" | "wps" | "rtf" | "odt" | "pages" => {
                FileKind::Unread("请在 Word、WPS 或写它的软件里另存为 .docx 或 .txt")
            }
            "pdf" => FileKind::Unread("请找到原稿，或用 Word、WPS 打开它，另存为 .docx 或 .txt"),
            "mobi" | "azw" | "azw3" => FileKind::Unread("请先把它转成 .epub 或 .txt"),
            "rar" | "7z" => FileKind::Unread("请先解压，或改压成 .zip"),
            _ => return None,
        })
    }
}

pub fn unread(file: &str, advice: &str) -> Error {
    Code::Unreadable.error(format!("{file}：墨线读不了这种文件。{advice}。"))
}

/// Of an archive, that of the one manuscript in it.
pub fn read(bytes: &[u8], path: &Path) -> Result<Content> {
    match FileKind::of(path).unwrap_or(FileKind::Text(Format::Markdown)) {
        FileKind::Text(format) => {
            let Decoded { text, encoding, lossy } = decode(bytes, path)?;
            let loss = lossy.then(|| describe_damage(&text));
            Ok(Content { text, encoding, format, loss, contents: Vec::new() })
        }
        FileKind::Word => {
            let docx::Shown { text, dropped } = docx::read(bytes, path)?;
            Ok(Content {
                text,
                encoding: "DOCX",
                format: Format::Outlined,
                loss: dropped,
                contents: Vec::new(),
            })
        }
        FileKind::Epub => epub::read(bytes, path),
        FileKind::Zip => match &packed_manuscripts(bytes, path)?[..] {
            [(name, bytes)] if FileKind::of(name.as_ref()) != Some(FileKind::Zip) => {
                read(bytes, &path.join(name))
            }
            [] => fail!(Invalid, "{} 里没有稿子。墨线能读 .txt、.md、.docx 和 .epub。", path.display()),
            _ => {
                fail!(Invalid => Remedy::ImportFolder, "{} 里不止一个文件，不能当作一整本来拆。", path.display())
            }
        },
        FileKind::Unread(advice) => Err(unread(&path.to_string_lossy(), advice)),
    }
}

/// Each with its path in the archive, sorted.
pub fn packed_manuscripts(bytes: &[u8], path: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut manuscripts = Vec::new();
    archive::unpack(bytes, path, |name, bytes| {
        let name = name.trim_start_matches("./");
        let is_litter = name.split('/').any(|part| is_hidden(part) || part == "__MACOSX");
        if !is_litter && FileKind::of(name.as_ref()).is_some() {
            manuscripts.push((name.to_owned(), bytes));
        }
        Ok(())
    })?;
    manuscripts.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(manuscripts)
}

/// Whether it is imported file by file, and not split as one novel.
pub fn is_like_a_folder(path: &Path) -> Result<bool> {
    if path.is_dir() || FileKind::of(path) != Some(FileKind::Zip) {
        return Ok(path.is_dir());
    }
    Ok(packed_manuscripts(&read_bytes(path, limits::SOURCE_BYTES)?, path)?.len() > 1)
}

fn describe_damage(text: &str) -> String {
    let damaged = (1..).zip(text::lines(text)).filter(|(_, line)| line.contains('\u{FFFD}'));
    let lines: Vec<String> = damaged.map(|(number, _): (usize, _)| number.to_string()).collect();
    let more = if lines.len() > 8 { format!("等 {} 行", lines.len()) } else { String::new() };
    format!(
        "第 {} 行{more}有无法识别的字节或空字符，显示为 \u{FFFD}；原文件没有改动。",
        lines[..lines.len().min(8)].join("、")
    )
}
