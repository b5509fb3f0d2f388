//! Training and evaluation, run as `cargo measure`.

mod algebra;
mod calibration;
mod corpus;
mod finding_rates;
mod onset_rates;
mod passage_rates;
mod people_rates;
mod reason_effects;
mod recall;
mod tally;
mod training;
mod trial;
mod verdict_rates;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use inkline_prose::voice::Background;

use calibration::{Fold, calibrated, folds};
use corpus::Book;
use tally::{Column, print_table};
use trial::Trial;

#[derive(Parser)]
enum Command {
    /// Regenerates the background table that the product embeds
    Background {
        corpus: PathBuf,
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../prose/data/background.bin"))]
        out: PathBuf,
    },
    /// Prints the error rates of the verdict and of the findings
    Evaluate {
        corpus: PathBuf,
        /// Also print this many serious findings on human chapters, and on model ones
        #[arg(long, default_value_t = 0)]
        show: usize,
        /// Skip the verdict, whose tables take minutes to train
        #[arg(long)]
        findings_only: bool,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Background { corpus, out } => {
            let books = corpus::load(&corpus)?;
            let background = calibrated(&books.iter().collect::<Vec<_>>());
            println!("{:?}", background.limits);
            std::fs::write(out, background.to_bytes())?;
        }
        Command::Evaluate { corpus, show, findings_only } => {
            let books = corpus::load(&corpus)?;
            if !findings_only {
                report_verdicts(&books);
            }
            finding_rates::report(&books, show);
            recall::report(&books)?;
        }
    }
    Ok(())
}

/// The same pairs of books are judged twice: through tables and limits made without their authors,
/// and through the table that the product embeds.
fn report_verdicts(books: &[Book]) {
    let folds = folds(&books.iter().collect::<Vec<_>>());
    let tables: Vec<Background> = folds.iter().map(|fold| calibrated(&fold.rest)).collect();
    let left_out: Vec<Trial> = folds.iter().zip(&tables).map(|(fold, table)| trial(fold, table)).collect();
    let shipped: Vec<Trial> = folds.iter().map(|fold| trial(fold, Background::embedded())).collect();
    let sides = [("Authors left out", &left_out), ("Shipped table", &shipped)];

    let main = sides.map(|(label, trials)| {
        let measured = column(trials, |trial, column| {
            verdict_rates::measure(trial, &verdict_rates::FIRST_TEN, column);
            passage_rates::measure(trial, column);
            onset_rates::measure(trial, column);
            people_rates::measure(trial, column);
        });
        (label, measured)
    });
    print_table("Flagged", &main, &[verdict_rates::MAIN_ROWS, passage_rates::ROWS].concat());
    print_table("Whole books", &main, onset_rates::ROWS);
    print_table("No voice yet", &main, people_rates::ROWS);
    for (label, trials) in sides {
        let columns = verdict_rates::SETTINGS.map(|setting| {
            (setting.label, column(trials, |trial, column| verdict_rates::measure(trial, &setting, column)))
        });
        print_table(label, &columns, verdict_rates::SETTING_ROWS);
    }
    reason_effects::report(&shipped);
}

fn trial<'a>(fold: &'a Fold, table: &'a Background) -> Trial<'a> {
    Trial { table, books: &fold.left_out }
}

fn column(trials: &[Trial], measure: impl Fn(&Trial, &mut Column)) -> Column {
    let mut column = Column::default();
    for trial in trials {
        measure(trial, &mut column);
    }
    column
}
