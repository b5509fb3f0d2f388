use epub_builder::{EpubBuilder, EpubContent, EpubVersion, ReferenceType, ZipLibrary};
use html_escape::encode_text;
use inkline_prose::text::plain::Block;

use super::Edition;

const STYLES: &str = "p { text-indent: 2em; margin: 0.4em 0; line-height: 1.7 }
h1, .centred { text-align: center; text-indent: 0 }";

pub fn write(Edition { title, author, parts }: &Edition) -> epub_builder::Result<Vec<u8>> {
    let mut builder = EpubBuilder::new(ZipLibrary::new()?)?;
    builder.epub_version(EpubVersion::V30).stylesheet(STYLES.as_bytes())?;
    for (key, value) in [("title", &title[..]), ("author", author), ("lang", "zh"), ("toc_name", "目录")] {
        builder.metadata(key, value)?;
    }
    let byline = [Block::Divider(author.clone())];
    let title_page = page("h1", title, &byline);
    builder.add_content(
        EpubContent::new("title.xhtml", title_page.as_bytes())
            .title("扉页")
            .reftype(ReferenceType::TitlePage),
    )?;
    for (at, part) in parts.iter().enumerate() {
        if let Some(volume) = &part.volume {
            let page = page("h1", volume, &[]);
            builder
                .add_content(EpubContent::new(format!("volume{at}.xhtml"), page.as_bytes()).title(volume))?;
        }
        let page = page("h2", &part.heading, &part.blocks);
        let content = EpubContent::new(format!("part{at}.xhtml"), page.as_bytes()).title(&part.heading);
        builder.add_content(content.level(if part.is_in_volume { 2 } else { 1 }))?;
    }
    let mut bytes = Vec::new();
    builder.generate(&mut bytes)?;
    Ok(bytes)
}

fn page(tag: &str, heading: &str, blocks: &[Block]) -> String {
    let heading = encode_text(heading);
    let mut body = format!("<{tag}>{heading}</{tag}>");
    for block in blocks {
        body += &match block {
            Block::Paragraph(text) => format!("<p>{}</p>", encode_text(text)),
            Block::Divider(text) => format!(r#"<p class="centred">{}</p>"#, encode_text(text)),
            // Reading apps override margins and drop an empty paragraph.
            Block::Gap => "<p>&#160;</p>".to_owned(),
        };
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" lang="zh" xml:lang="zh">
<head><title>{heading}</title><link rel="stylesheet" href="stylesheet.css"/></head>
<body>{body}</body></html>"#
    )
}
