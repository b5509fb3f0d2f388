//! Training and evaluation, run as `cargo measure`.

mod corpus;
mod drift_rates;
mod finding_rates;
mod tally;
mod training;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use corpus::Origin;
use training::Digest;

#[derive(Parser)]
enum Command {
    /// Regenerates the background table that the product embeds
    Background {
        corpus: PathBuf,
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../prose/data/background.bin"))]
        out: PathBuf,
    },
    /// Prints the error rates of the drift verdict and of the findings
    Evaluate {
        corpus: PathBuf,
        /// Also print this many findings on human chapters, and on model ones
        #[arg(long, default_value_t = 0)]
        show: usize,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Background { corpus, out } => {
            let books = corpus::load(&corpus)?;
            let digests: Vec<Digest> =
                books.iter().filter(|book| book.origin != Origin::Imitation).map(Digest::of).collect();
            std::fs::write(out, training::train(&digests.iter().collect::<Vec<_>>()).to_bytes())?;
        }
        Command::Evaluate { corpus, show } => {
            let books = corpus::load(&corpus)?;
            drift_rates::report(&books.iter().map(Digest::of).collect::<Vec<_>>());
            println!();
            finding_rates::report(&books, show);
        }
    }
    Ok(())
}
