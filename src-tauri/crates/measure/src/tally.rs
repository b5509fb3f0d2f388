//! Counts of one outcome by book, so that a long book weighs no more than a short one.

use std::collections::BTreeMap;

use inkline_prose::stats::{mean, ratio};

#[derive(Default)]
pub struct Tally(BTreeMap<String, (usize, usize)>);

impl Tally {
    pub fn add(&mut self, book: &str, happened: bool) {
        let (hits, tries) = self.0.entry(book.to_owned()).or_default();
        (*hits, *tries) = (*hits + usize::from(happened), *tries + 1);
    }

    fn percentages(&self) -> Vec<f64> {
        self.0.values().map(|&(hits, tries)| 100.0 * ratio(hits as f64, tries as f64)).collect()
    }

    pub fn average(&self) -> String {
        format!("{:.1}%", mean(&self.percentages()))
    }

    pub fn worst(&self) -> String {
        format!("{:.1}%", self.percentages().into_iter().fold(0.0, f64::max))
    }

    pub fn fraction(&self) -> String {
        let (hits, tries) = self.0.values().fold((0, 0), |sum, book| (sum.0 + book.0, sum.1 + book.1));
        format!("{hits} of {tries} ({:.0}%)", 100.0 * ratio(hits as f64, tries as f64))
    }

    pub fn by_book(&self) -> String {
        let affected = self.0.iter().filter(|(_, (hits, _))| *hits > 0);
        affected.map(|(book, (hits, tries))| format!("{book} {hits}/{tries}")).collect::<Vec<_>>().join(", ")
    }
}
