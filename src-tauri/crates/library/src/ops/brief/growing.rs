//! Texts that a brief gives whole where there is room, and else in part.

use super::budget::Items;

/// A piece is some whole clauses, of about this length.
const PIECE_CHARS: usize = 70;
const GAP: char = '…';

#[derive(Default)]
pub struct Growing {
    pub name: String,
    /// In reading order.
    pieces: Vec<Piece>,
}

struct Piece {
    /// Among all the pieces of a list, those of an earlier turn get room first.
    turn: usize,
    text: String,
    is_kept: bool,
}

impl Growing {
    pub fn named(name: String) -> Growing {
        Growing { name, pieces: Vec::new() }
    }

    pub fn add(&mut self, turn: usize, text: String) {
        self.pieces.push(Piece { turn, text, is_kept: false });
    }

    /// Its first piece has that turn, and each further one the next.
    pub fn add_in_pieces(&mut self, first_turn: usize, text: &str) {
        let mut pieces = vec![Vec::new()];
        for clause in text.split_inclusive(['，', '。', '；', '！', '？']) {
            for part in Vec::from_iter(clause.chars()).chunks(PIECE_CHARS) {
                match pieces.last_mut().filter(|piece| piece.len() + part.len() <= PIECE_CHARS) {
                    Some(piece) => piece.extend_from_slice(part),
                    None => pieces.push(part.to_vec()),
                }
            }
        }
        for (turn, piece) in (first_turn..).zip(pieces) {
            self.add(turn, String::from_iter(piece));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.iter().all(|piece| piece.text.is_empty())
    }

    /// What was given room, with a mark for each gap.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for run in self.pieces.chunk_by(|a, b| a.is_kept == b.is_kept) {
            match run[0].is_kept {
                true => text.extend(run.iter().map(|piece| piece.text.as_str())),
                false => text.push(GAP),
            }
        }
        text.trim_end_matches('；').to_owned()
    }
}

/// Each piece by its text's place and its own, in the order in which they get room.
fn order(texts: &[Growing]) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (at, text) in texts.iter().enumerate() {
        places.extend((0..text.pieces.len()).map(|piece| (at, piece)));
    }
    places.sort_by_key(|&(at, piece)| texts[at].pieces[piece].turn);
    places
}

impl Items for Vec<Growing> {
    fn sizes(&self) -> Vec<usize> {
        let mut is_begun = vec![false; self.len()];
        let mut sizes = Vec::new();
        for (at, piece) in order(self) {
            let head = if is_begun[at] { 0 } else { self[at].name.chars().count() + 2 };
            is_begun[at] = true;
            sizes.push(head + self[at].pieces[piece].text.chars().count() + 1);
        }
        sizes
    }

    fn keep(&mut self, count: usize) -> usize {
        for (at, piece) in order(self).into_iter().take(count) {
            self[at].pieces[piece].is_kept = true;
        }
        let cut = self.iter().filter(|text| text.pieces.iter().any(|piece| !piece.is_kept)).count();
        self.retain(|text| text.pieces.iter().any(|piece| piece.is_kept));
        cut
    }
}
