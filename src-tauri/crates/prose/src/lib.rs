//! Chinese prose in, values out. Nothing here reads a file, a clock or a setting.

pub mod anchors;
pub mod audit;
pub mod bands;
pub mod chapter_name;
pub mod document;
pub mod drift;
pub mod fingerprint;
mod fold;
pub mod lexicon;
pub mod mention;
pub mod metrics;
pub mod numerals;
pub mod person;
pub mod plan;
pub mod profile;
pub mod section;
pub mod split;
pub mod stats;
pub mod text;
pub mod unfinished;
pub mod wording;
