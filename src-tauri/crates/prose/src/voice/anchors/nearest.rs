//! The author's passages that are most like a scene about to be written.

use super::{Anchor, Candidate, Kind, MOST_CHARS, Pool};
use crate::story::plan;
use crate::text::{first_chars, pairs};

const MOST_PAIRS: usize = 80;
const LEAST_CHARS: usize = 30;

/// The pairs of characters that a scene is known by, each weighted by how few texts have it.
pub(super) struct Scene(Vec<(String, f64)>);

impl Scene {
    /// `texts` are the folded ones that will be compared with it.
    pub fn among(scene: &str, texts: &[&str]) -> Scene {
        let mut weighted: Vec<(String, f64)> = Vec::new();
        for pair in plan::fragments(scene, &[]).iter().flat_map(|run| pairs(run)).take(MOST_PAIRS) {
            let holders = texts.iter().filter(|text| text.contains(&pair)).count();
            if holders > 0 && !weighted.iter().any(|(known, _)| *known == pair) {
                weighted.push((pair, (1.0 + texts.len() as f64 / holders as f64).ln()));
            }
        }
        Scene(weighted)
    }

    pub fn likeness(&self, folded: &str) -> f64 {
        self.0.iter().filter(|(pair, _)| folded.contains(pair)).map(|(_, weight)| weight).sum()
    }
}

impl Pool<'_> {
    pub fn nearest(&self, scene: &str, count: usize) -> Vec<Anchor> {
        let mut candidates = self.candidates();
        candidates.retain(|candidate| candidate.paragraph.chars >= LEAST_CHARS);
        let openings: Vec<&str> =
            candidates.iter().map(|candidate| first_chars(candidate.folded(), MOST_CHARS)).collect();
        let scene = Scene::among(scene, &openings);
        let mut ranked: Vec<(f64, &Candidate)> =
            openings.iter().map(|opening| scene.likeness(opening)).zip(&candidates).collect();
        ranked.retain(|(likeness, _)| *likeness > 0.0);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.dedup_by(|(_, a), (_, b)| a.paragraph.source == b.paragraph.source);
        let anchor = |candidate: &Candidate| {
            candidate.anchor(Kind::of(&candidate.source.document, candidate.paragraph))
        };
        ranked.into_iter().take(count).map(|(_, candidate)| anchor(candidate)).collect()
    }
}
