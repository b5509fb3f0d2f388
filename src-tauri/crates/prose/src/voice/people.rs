//! Where the range of what people write ends. People are at 0 on this scale, and models near 2.

/// Hardly any book by a person lies further than this towards model prose.
pub(super) const EDGE: f32 = 0.8;
/// What chance may add to a text of 1,000 characters.
const CHANCE: f32 = 0.35;
/// Under this share of the limit, a text is plainly a person's.
pub const PLAINLY_A_PERSONS: f64 = 0.5;

/// For a text of so many counted characters.
pub(super) fn limit(length: f32) -> f32 {
    EDGE + CHANCE * (1000.0 / length).sqrt()
}
