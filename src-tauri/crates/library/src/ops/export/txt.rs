use inkline_prose::text::plain::Block;

use super::Edition;

const INDENT: &str = "　　";

pub fn write(Edition { title, author, parts }: &Edition) -> String {
    let mut text = format!("《{title}》\n作者：{author}\n");
    for part in parts {
        for heading in part.volume.iter().chain([&part.heading]) {
            text += &format!("\n{heading}\n");
        }
        text += &format!("\n{}", body(&part.blocks, true));
    }
    text
}

pub fn body(blocks: &[Block], indents: bool) -> String {
    let indent = if indents { INDENT } else { "" };
    let line = |block: &Block| match block {
        Block::Paragraph(text) | Block::Divider(text) => format!("{indent}{text}\n"),
        Block::Gap => "\n".to_owned(),
    };
    blocks.iter().map(line).collect()
}
