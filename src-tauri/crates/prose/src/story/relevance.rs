//! How far each of many earlier statements bears on one chapter.

use foldhash::HashMap;

use crate::text::document::Document;
use crate::text::fold;
use crate::text::is_letter;
use crate::text::word_list::word_lists;

/// A sum, a date or an injury counts for so much more than a sentence that states nothing.
const CHECKABLE_WEIGHT: f64 = 1.3;
/// Each sentence of the chapter calls up so many statements.
const CALLED_UP: usize = 6;
/// How much its length is held against a sentence.
const LENGTH_POWER: f64 = -0.25;

word_lists! {
    CHECKABLE => "story/checkable",
}

type Pair = (char, char);

fn pairs_in(text: &str) -> Vec<Pair> {
    let neighbours = text.chars().zip(text.chars().skip(1));
    let mut pairs: Vec<Pair> = neighbours.filter(|&(a, b)| is_letter(a) && is_letter(b)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn shortness(pairs: &[Pair]) -> f64 {
    (pairs.len().max(1) as f64).powf(LENGTH_POWER)
}

/// A score for each statement: the more it shares with one sentence of `chapter` that few of the others have,
/// the higher. A contradiction is one sentence, often off the chapter's subject, so each sentence has its best
/// match before any has many.
pub fn scores(chapter: &Document, statements: &[impl AsRef<str>]) -> Vec<f64> {
    let sentences: Vec<Vec<Pair>> =
        chapter.sentences.iter().map(|sentence| pairs_in(chapter.slice(&sentence.span))).collect();
    let mut having: HashMap<Pair, Vec<usize>> =
        sentences.iter().flatten().map(|pair| (*pair, Vec::new())).collect();
    let mut weights = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        let statement = fold::script(statement.as_ref());
        let pairs = pairs_in(&statement);
        weights.push(shortness(&pairs) * if CHECKABLE.is_in(&statement) { CHECKABLE_WEIGHT } else { 1.0 });
        for pair in &pairs {
            if let Some(holders) = having.get_mut(pair) {
                holders.push(at);
            }
        }
    }

    let mut scores = vec![0.0_f64; statements.len()];
    for pairs in &sentences {
        let mut shared: HashMap<usize, f64> = HashMap::default();
        for holders in pairs.iter().map(|pair| &having[pair]) {
            let rarity = (1.0 + statements.len() as f64 / holders.len() as f64).ln();
            for &at in holders {
                *shared.entry(at).or_default() += rarity * weights[at];
            }
        }
        let mut matches = Vec::from_iter(shared);
        matches.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        for (rank, (at, score)) in (1..).zip(matches.into_iter().take(CALLED_UP)) {
            scores[at] = scores[at].max(score * shortness(pairs) / f64::from(rank));
        }
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_word_counts_for_more_than_a_name() {
        let chapter = Document::parse("阿蒲把账本交了出去。");
        let scores = scores(&chapter, &["阿蒲笑了", "阿蒲过河", "账本在柜里", "天黑了"]);
        assert!(scores[2] > scores[0] && scores[0] > scores[3], "{scores:?}");
    }

    #[test]
    fn a_remark_in_passing_has_its_match_before_the_main_subject_has_a_third() {
        let chapter = Document::parse("渡船靠上码头卸货。他摸了摸耳朵。");
        let scores = scores(&chapter, &["渡船靠上码头", "码头卸货很慢", "渡船卸货", "耳朵不好使"]);
        assert!(scores[..3].iter().any(|score| *score < scores[3]), "{scores:?}");
    }
}
