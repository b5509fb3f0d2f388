//! Looks for many long phrases at once, while reading only a part of the text.

use foldhash::HashMap;

const PIECE_BYTES: usize = 8;

pub struct LongPhrases<'p> {
    phrases: &'p [String],
    /// Wherever a phrase stands, one of its pieces begins at a multiple of this.
    stride: usize,
    /// Each phrase that has a piece, with where it has it.
    holders: HashMap<&'p [u8; PIECE_BYTES], Vec<(usize, usize)>>,
}

impl<'p> LongPhrases<'p> {
    /// One of under three Chinese characters is never found.
    pub fn new(phrases: &'p [String]) -> LongPhrases<'p> {
        let shortest = phrases.iter().map(String::len).min().unwrap_or(0);
        let stride = shortest.saturating_sub(PIECE_BYTES) + 1;
        let mut holders: HashMap<_, Vec<_>> = HashMap::default();
        for (nth, phrase) in phrases.iter().enumerate() {
            for (offset, piece) in phrase.as_bytes().array_windows().enumerate().take(stride) {
                holders.entry(piece).or_default().push((nth, offset));
            }
        }
        LongPhrases { phrases, stride, holders }
    }

    /// How many of them `text` has.
    pub fn count_in(&self, text: &str) -> usize {
        let bytes = text.as_bytes();
        let mut is_found = vec![false; self.phrases.len()];
        for (at, piece) in bytes.array_windows().enumerate().step_by(self.stride) {
            for &(nth, offset) in self.holders.get(piece).into_iter().flatten() {
                is_found[nth] |=
                    at >= offset && bytes[at - offset..].starts_with(self.phrases[nth].as_bytes());
            }
        }
        is_found.into_iter().filter(|&found| found).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_at_any_offset() {
        let phrases = ["河水漫过了石阶", "渡船还停在对岸边", "河水漫过了门槛"].map(String::from);
        let wanted = LongPhrases::new(&phrases);
        for padding in 0..40 {
            let text = format!("{}河水漫过了石阶，渡船还停在对岸边", " ".repeat(padding));
            assert_eq!(wanted.count_in(&text), 2, "{padding}");
        }
    }
}
