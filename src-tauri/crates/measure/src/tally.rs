//! Counts of how often something happened, kept by book and printed as a Markdown table.

use std::collections::BTreeMap;

use inkline_prose::text::stats::{mean, ratio};

/// A book with fewer tries than this is not called the worst: one chapter would decide it.
const LEAST_TRIES: usize = 8;

#[derive(Default)]
pub struct Tally(BTreeMap<String, Count>);

#[derive(Default)]
struct Count {
    hits: usize,
    tries: usize,
}

/// One tally for each row of a table.
#[derive(Default)]
pub struct Column(BTreeMap<&'static str, Tally>);

/// A row's label, the tally it shows, and how.
pub type Row = (&'static str, &'static str, fn(&Tally) -> String);

impl Count {
    fn percent(&self) -> f64 {
        100.0 * ratio(self.hits as f64, self.tries as f64)
    }
}

impl Tally {
    fn total(&self) -> Count {
        Count {
            hits: self.0.values().map(|count| count.hits).sum(),
            tries: self.0.values().map(|count| count.tries).sum(),
        }
    }

    pub fn percent(&self) -> String {
        format!("{:.1}%", self.total().percent())
    }

    /// So that a long book weighs no more than a short one.
    pub fn average_over_books(&self) -> String {
        format!("{:.1}%", mean(&self.0.values().map(Count::percent).collect::<Vec<_>>()))
    }

    pub fn worst_book(&self) -> String {
        let books = self.0.values().filter(|count| count.tries >= LEAST_TRIES);
        format!("{:.1}%", books.map(Count::percent).fold(0.0, f64::max))
    }

    pub fn fraction(&self) -> String {
        let total = self.total();
        format!("{} of {} ({:.1}%)", total.hits, total.tries, total.percent())
    }
}

impl Column {
    pub fn add(&mut self, row: &'static str, book: &str, happened: bool) {
        let count = self.0.entry(row).or_default().0.entry(book.to_owned()).or_default();
        count.hits += usize::from(happened);
        count.tries += 1;
    }

    pub fn cell(&self, row: &str, show: fn(&Tally) -> String) -> String {
        self.0.get(row).map_or_else(String::new, show)
    }
}

pub fn print_table(corner: &str, columns: &[(&str, Column)], rows: &[Row]) {
    let heads: Vec<&str> = columns.iter().map(|(head, _)| *head).collect();
    println!("| {corner} | {} |", heads.join(" | "));
    println!("|---|{}", "---|".repeat(columns.len()));
    for &(label, row, show) in rows {
        let cells: Vec<String> = columns.iter().map(|(_, column)| column.cell(row, show)).collect();
        println!("| {label} | {} |", cells.join(" | "));
    }
    println!();
}
