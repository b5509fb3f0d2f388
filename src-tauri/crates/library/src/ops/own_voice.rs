//! Giving a book a voice from something that its author wrote elsewhere.

use inkline_prose::text::document::Document;
use inkline_prose::voice::{LEAST_BASELINE_CHAPTERS, LEAST_BASELINE_CHARS};

use crate::book::chapter_text::ChapterText;
use crate::book::names;
use crate::book::scope::{self, Scope};
use crate::book::transaction::{Provenance, Transaction};
use crate::log::change::Purpose;
use crate::style::choice;
use crate::{BookHandle, Library, Result, fail, limits, open};

const NAME: &str = "我的文风";
const CHAPTER_CHARS: usize = 3000;

/// The text becomes a small book, so that it can be read, added to and lent like any other. Gives its name.
pub fn take_from(book: &BookHandle, text: &str) -> Result<String> {
    limits::check_text("贴进来的文字", text)?;
    let document = Document::parse(text);
    if document.chars < LEAST_BASELINE_CHARS {
        fail!(
            Invalid,
            "这段文字只有 {} 字，至少要 {LEAST_BASELINE_CHARS} 字才认得出文风。请再贴一些。",
            document.chars
        );
    }
    let lender = unused_book(&book.library)?;
    let (_, mut transaction) = Transaction::begin(&lender)?;
    for (number, piece) in (1..).zip(pieces(&document)) {
        let version = ChapterText::of(format!("{}\n", piece.trim()));
        transaction.add_chapter(&names::chapter_file(number, ""), version, Provenance::default());
    }
    transaction.commit(Purpose::Import, "贴入自己写的文字")?;
    let scope = scope::load(&open::look(book)?)?;
    choice::set_scope(book, Scope { from_book: Some(lender.name.clone()), ..scope })?;
    Ok(lender.name)
}

fn unused_book(library: &Library) -> Result<BookHandle> {
    let mut book = open::handle(library, NAME)?;
    let mut nth = 1;
    while book.exists() {
        nth += 1;
        book = open::handle(library, &format!("{NAME} {nth}"))?;
    }
    Ok(book)
}

/// The source in nearly even parts, each cut before a sentence. They are enough for a baseline.
fn pieces<'s>(document: &Document<'s>) -> Vec<&'s str> {
    let count = (document.chars / CHAPTER_CHARS).max(LEAST_BASELINE_CHAPTERS);
    let source = document.source;
    let mut cuts = vec![0];
    for nth in 1..count {
        let at = document.text.floor_char_boundary(nth * document.text.len() / count);
        let paragraph = document.paragraph_at(at);
        let is_short = paragraph.chars * count * 2 < document.chars;
        let opening = if is_short { paragraph.span.clone() } else { document.sentence_span_at(at) };
        cuts.push(inkline_prose::text::span_of(source, document.source_of(&opening)).start);
    }
    cuts.push(source.len());
    cuts.windows(2)
        .map(|pair| &source[pair[0]..pair[1].max(pair[0])])
        .filter(|piece| !piece.trim().is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_in_three_with_nothing_lost_however_it_is_laid_out() {
        for line_end in ["\n", "\r\n　　", ""] {
            let text = format!("她推开门，把伞靠在墙边。{line_end}").repeat(150);
            let pieces = pieces(&Document::parse(&text));
            assert_eq!(pieces.concat(), text);
            assert!(pieces.len() == 3 && pieces.iter().all(|piece| piece.len() > text.len() / 4));
        }
    }
}
