//! How many real stock endings and gestures the rules find, by the labels in `labels/`.

use anyhow::{Context, Result, bail};
use inkline_prose::findings::rules;
use inkline_prose::text::document::Document;
use inkline_prose::text::{first_chars, span_of};

use crate::corpus::Book;
use crate::tally::{Column, Row, Tally, print_table};

const ENDINGS: &str = include_str!("../labels/endings.tsv");
const GESTURES: &str = include_str!("../labels/gestures.tsv");

const STOCK_ENDINGS: &str = "Stock endings found";
const OTHER_ENDINGS: &str = "Other endings flagged";
const STOCK_GESTURES: &str = "Stock gestures found";
const OTHER_CLAUSES: &str = "Other clauses about the body matched";

pub fn report(books: &[Book]) -> Result<()> {
    let mut seen = Column::default();
    let mut held_out = Column::default();
    for line in ENDINGS.lines().chain(GESTURES.lines()).filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [half, label, book, position, place @ ..] = &fields[..] else { bail!("too few fields: {line}") };
        let book =
            books.iter().find(|known| known.name == *book).with_context(|| format!("no book {book}"))?;
        let document = Document::parse(&book.chapters[position.parse::<usize>()? - 1].text);
        let column = if *half == "seen" { &mut seen } else { &mut held_out };
        let is_stock = *label == "stock";
        if let [line, from, to] = place {
            let is_found = has_gesture(&document, line.parse()?, from.parse()?, to.parse()?);
            column.add(if is_stock { STOCK_GESTURES } else { OTHER_CLAUSES }, &book.name, is_found);
        } else {
            column.add(
                if is_stock { STOCK_ENDINGS } else { OTHER_ENDINGS },
                &book.name,
                has_stock_ending(&document),
            );
        }
    }
    let rows = [STOCK_ENDINGS, OTHER_ENDINGS, STOCK_GESTURES, OTHER_CLAUSES]
        .map(|row| -> Row { (row, row, Tally::fraction) });
    print_table(
        "Sampled from model-written books",
        &[("Held out", held_out), ("Read while writing the rules", seen)],
        &rows,
    );
    Ok(())
}

fn has_stock_ending(document: &Document) -> bool {
    let mut ending_rules = rules::ALL.iter().filter(|rule| rule.key.starts_with("ending_"));
    ending_rules.any(|rule| !rule.find(document).is_empty())
}

/// `from` and `to` count characters in the line.
fn has_gesture(document: &Document, line: usize, from: usize, to: usize) -> bool {
    let line = document.source.split('\n').nth(line - 1).unwrap_or_default();
    let offset = |chars| span_of(document.source, first_chars(line, chars)).end;
    rules::stock_reactions(document).iter().any(|span| {
        let found = span_of(document.source, document.source_of(span));
        found.start < offset(to) && offset(from) < found.end
    })
}
