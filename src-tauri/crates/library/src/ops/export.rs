//! A book as one TXT or an EPUB.

use std::path::Path;

use epub_builder::{EpubBuilder, EpubContent, ReferenceType, ZipLibrary};
use html_escape::encode_text;
use inkline_prose::document::Document;
use inkline_prose::{chapter_name, markup, text};

use crate::disk::path::resolve;
use crate::disk::staged::Staged;
use crate::error::During;
use crate::store::chapters;
use crate::store::toc::Chapter;
use crate::{Book, Code, Result, fail};

struct Part {
    heading: String,
    paragraphs: Vec<String>,
}

/// The format follows the extension of `path`. An unreadable chapter fails it: a gap would go unseen.
pub fn export(book: &Book, path: &Path) -> Result<()> {
    if book.library.is_in_a_book(&resolve(path)) {
        fail!(Invalid, "不能导出到一本书自己的文件夹里，它会被当成一章。请换一个位置。");
    }
    let parts: Vec<Part> =
        book.chapters().iter().map(|chapter| part(book, chapter)).collect::<Result<_>>()?;
    let bytes = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("epub")) {
        true => epub(&book.name, &parts)
            .map_err(|error| Code::Io.error(format!("没能生成 EPUB（{error}），可以改为导出 TXT。")))?,
        false => plain(&parts).into_bytes(),
    };
    let staged = Staged::for_path(path.parent().unwrap_or(path), path, &bytes);
    staged.and_then(|staged| staged.replace(path)).during("写入", path)
}

fn part(book: &Book, chapter: &Chapter) -> Result<Part> {
    let source = chapters::read(book, chapter.file())?.text;
    let document = Document::parse(&source);
    let own = document.heading.unwrap_or(chapter.title());
    let heading = match chapter.number {
        Some(number) if chapter_name::parse(own).number.is_none() => format!("第{number}章 {own}"),
        _ => own.to_owned(),
    };
    let heading_at = document.heading.map(|heading| text::span_of(&source, heading).end);
    let notes = markup::notes(&source);
    let body = markup::lines(&source, &notes)
        .filter(|line| Some(text::span_of(&source, line.extent).end) != heading_at);
    let paragraphs =
        body.map(|line| line.shown.trim_start_matches("## ").trim_start_matches("# ").to_owned()).collect();
    Ok(Part { heading: heading.trim().to_owned(), paragraphs })
}

fn plain(parts: &[Part]) -> String {
    let part = |Part { heading, paragraphs }: &Part| {
        format!(
            "{heading}\n\n{}",
            paragraphs.iter().map(|paragraph| format!("　　{paragraph}\n")).collect::<String>()
        )
    };
    parts.iter().map(part).collect::<Vec<_>>().join("\n")
}

fn epub(title: &str, parts: &[Part]) -> epub_builder::Result<Vec<u8>> {
    let mut builder = EpubBuilder::new(ZipLibrary::new()?)?;
    builder
        .epub_version(epub_builder::EpubVersion::V30)
        .metadata("title", title)?
        .metadata("lang", "zh")?
        .metadata("toc_name", "目录")?;
    builder.stylesheet("p { text-indent: 2em; margin: 0.4em 0; line-height: 1.7 }".as_bytes())?;
    let escaped = |text: &str| encode_text(&text.replace(|c: char| c.is_control(), " ")).into_owned();
    for (at, part) in parts.iter().enumerate() {
        let (heading, body) = (
            escaped(&part.heading),
            part.paragraphs.iter().map(|p| format!("<p>{}</p>", escaped(p))).collect::<String>(),
        );
        let page = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title>{heading}</title><link rel="stylesheet" href="stylesheet.css"/></head><body><h2>{heading}</h2>{body}</body></html>"#
        );
        builder.add_content(
            EpubContent::new(format!("part{at}.xhtml"), page.as_bytes())
                .title(&part.heading)
                .reftype(ReferenceType::Text),
        )?;
    }
    let mut bytes = Vec::new();
    builder.generate(&mut bytes)?;
    Ok(bytes)
}
