//! Gives chapters their numbers in the book: through the volumes, each one used once.

use std::collections::BTreeSet;

use super::{Kind, Piece};

#[derive(Default)]
pub struct Gaps {
    pub missing: Vec<u32>,
    pub duplicates: Vec<u32>,
}

pub fn assign(pieces: &mut [Piece], highest_listed: u32) -> Gaps {
    let mut chapters: Vec<&mut Piece> =
        pieces.iter_mut().filter(|piece| piece.kind == Kind::Chapter).collect();
    let (mut gaps, mut seen) = (Gaps::default(), BTreeSet::new());
    let (mut offset, mut last, mut last_printed, mut highest) = (0, 0, 0, 0);
    for at in 0..chapters.len() {
        let next = chapters.get(at + 1).and_then(|chapter| chapter.printed);
        let chapter = &mut chapters[at];
        let mut number = last + 1;
        if let Some(printed) = chapter.printed {
            let restarts = printed == 1 && last_printed > 1 && next.is_none_or(|next| next <= last_printed);
            if restarts || chapter.opens_volume && printed <= last_printed {
                (offset, last_printed) = (highest, 0);
            }
            if !seen.insert(offset + printed) {
                gaps.duplicates.push(offset + printed);
            }
            // In 3, 40, 5 the 40 is a misprint, and must not push every later chapter along.
            if !next.is_some_and(|next| last_printed < next && next < printed && next > 1) {
                (number, last_printed) = (number.max(offset + printed), printed);
                highest = highest.max(offset + printed);
            }
        } else {
            seen.insert(number);
        }
        (chapter.number, last) = (Some(number), number);
    }
    gaps.missing = (1..=highest.max(highest_listed)).filter(|number| !seen.contains(number)).collect();
    gaps.duplicates.dedup();
    gaps
}
