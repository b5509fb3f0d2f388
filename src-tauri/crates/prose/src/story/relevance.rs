//! How far each of many earlier statements bears on one chapter.

use foldhash::{HashMap, HashSet};

use crate::text::fold;
use crate::text::is_letter;
use crate::text::word_list::word_lists;

/// A sum, a date or an injury counts for so much more than a sentence that states nothing.
const CHECKABLE_WEIGHT: f64 = 2.0;

word_lists! {
    CHECKABLE => "story/checkable",
}

fn pairs_in(text: &str) -> HashSet<(char, char)> {
    text.chars().zip(text.chars().skip(1)).filter(|&(a, b)| is_letter(a) && is_letter(b)).collect()
}

/// A score for each statement: the more it shares with `chapter` that few of the others have, the higher.
pub fn scores(chapter: &str, statements: &[impl AsRef<str>]) -> Vec<f64> {
    let own = pairs_in(chapter);
    let mut having: HashMap<(char, char), usize> = HashMap::default();
    let mut shared = Vec::new();
    for statement in statements {
        let statement = fold::script(statement.as_ref());
        let mut pairs = Vec::from_iter(pairs_in(&statement));
        let weight = if CHECKABLE.is_in(&statement) { CHECKABLE_WEIGHT } else { 1.0 };
        let weight = weight / (pairs.len().max(1) as f64).sqrt();
        pairs.retain(|pair| own.contains(pair));
        pairs.sort_unstable();
        pairs.iter().for_each(|pair| *having.entry(*pair).or_default() += 1);
        shared.push((pairs, weight));
    }
    let rarity = |pair: &(char, char)| (1.0 + statements.len() as f64 / having[pair] as f64).ln().powi(2);
    shared.iter().map(|(pairs, weight)| weight * pairs.iter().map(rarity).sum::<f64>()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rare_word_counts_for_more_than_a_name() {
        let scores = super::scores("阿蒲把账本交了出去。", &["阿蒲笑了", "阿蒲过河", "账本在柜里", "天黑了"]);
        assert!(scores[2] > scores[0] && scores[0] > scores[3], "{scores:?}");
    }
}
