//! The text of a Word document, one paragraph to a line.

use std::path::Path;

use docx_rs::{
    DocumentChild, InsertChild, Paragraph, ParagraphChild, Run, RunChild, Table, TableCellContent,
    TableChild, TableRowChild,
};

use crate::{Result, fail};

pub fn is_docx(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("docx"))
}

pub fn text(bytes: &[u8], path: &Path) -> Result<String> {
    // The parser panics on some damaged archives, and one bad file must not fail a folder.
    let Ok(Ok(docx)) = std::panic::catch_unwind(|| docx_rs::read_docx(bytes)) else {
        fail!(Unreadable, "{} 不是完好的 Word 文档。请在 Word 里重新另存为 .docx 或 .txt。", path.display());
    };
    let mut text = String::new();
    for child in &docx.document.children {
        match child {
            DocumentChild::Paragraph(paragraph) => push_paragraph(&mut text, paragraph),
            DocumentChild::Table(table) => push_table(&mut text, table),
            _ => {}
        }
    }
    Ok(text)
}

fn push_table(text: &mut String, table: &Table) {
    let cells = table.rows.iter().flat_map(|TableChild::TableRow(row)| &row.cells);
    for content in cells.flat_map(|TableRowChild::TableCell(cell)| &cell.children) {
        match content {
            TableCellContent::Paragraph(paragraph) => push_paragraph(text, paragraph),
            TableCellContent::Table(table) => push_table(text, table),
            _ => {}
        }
    }
}

fn push_paragraph(text: &mut String, paragraph: &Paragraph) {
    push_inline(text, &paragraph.children);
    text.push('\n');
}

/// Tracked changes are read as if accepted.
fn push_inline(text: &mut String, children: &[ParagraphChild]) {
    for child in children {
        match child {
            ParagraphChild::Run(run) => push_run(text, run),
            ParagraphChild::Hyperlink(link) => push_inline(text, &link.children),
            ParagraphChild::Insert(insert) => {
                for child in &insert.children {
                    if let InsertChild::Run(run) = child {
                        push_run(text, run);
                    }
                }
            }
            _ => {}
        }
    }
}

fn push_run(text: &mut String, run: &Run) {
    for child in &run.children {
        match child {
            RunChild::Text(piece) => text.push_str(&piece.text),
            RunChild::Tab(_) => text.push('\t'),
            RunChild::Break(_) => text.push('\n'),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use docx_rs::{BreakType, Delete, Docx, Insert, Paragraph, Run};

    #[test]
    fn reads_paragraphs_breaks_and_tracked_changes() {
        let run = |text| Run::new().add_text(text);
        let edited = Paragraph::new()
            .add_run(run("甲&乙<").add_break(BreakType::TextWrapping))
            .add_insert(Insert::new(run("新")));
        let edited = edited.add_delete(Delete::new().add_run(Run::new().add_delete_text("旧")));
        let mut file = std::io::Cursor::new(Vec::new());
        Docx::new()
            .add_paragraph(Paragraph::new().add_run(run("第一章")))
            .add_paragraph(edited)
            .build()
            .pack(&mut file)
            .unwrap();
        assert_eq!(super::text(file.get_ref(), "稿.docx".as_ref()).unwrap(), "第一章\n甲&乙<\n新\n");
    }
}
