//! The least that Word needs, with real heading styles so that its navigation pane lists the chapters.

use std::io::{Cursor, Write};

use html_escape::encode_text;
use inkline_prose::text::plain::Block;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::Edition;

const FIXED_PARTS: [(&str, &str); 5] = [
    ("[Content_Types].xml", include_str!("docx/content-types.xml")),
    ("_rels/.rels", include_str!("docx/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("docx/document.rels")),
    ("word/settings.xml", include_str!("docx/settings.xml")),
    ("word/styles.xml", include_str!("docx/styles.xml")),
];

pub fn write(edition: &Edition) -> ZipResult<Vec<u8>> {
    let (document, properties) = (document(edition), properties(edition));
    let own_parts = [("word/document.xml", &document[..]), ("docProps/core.xml", &properties)];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in FIXED_PARTS.into_iter().chain(own_parts) {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(xml.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

fn document(Edition { title, author, parts }: &Edition) -> String {
    let mut body = paragraph("Title", title) + &paragraph("Centred", &format!("作者：{author}"));
    let has_volumes = parts.iter().any(|part| part.is_in_volume);
    for part in parts {
        body.extend(part.volume.iter().map(|volume| paragraph("Heading1", volume)));
        body += &paragraph(if has_volumes { "Heading2" } else { "Heading1" }, &part.heading);
        for block in &part.blocks {
            body += &match block {
                Block::Paragraph(text) => paragraph("BodyText", text),
                Block::Divider(text) => paragraph("Centred", text),
                Block::Gap => paragraph("BodyText", ""),
            };
        }
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>"#
    )
}

fn paragraph(style: &str, text: &str) -> String {
    let text = encode_text(text);
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t xml:space="preserve">{text}</w:t></w:r></w:p>"#
    )
}

fn properties(Edition { title, author, .. }: &Edition) -> String {
    let (title, author) = (encode_text(title), encode_text(author));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
 xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{title}</dc:title><dc:creator>{author}</dc:creator></cp:coreProperties>"#
    )
}
