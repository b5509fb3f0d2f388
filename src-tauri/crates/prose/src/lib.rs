//! Chinese prose in, values out. Nothing here reads a file, a clock or a setting.

pub mod anchors;
pub mod audit;
pub mod bands;
pub mod chapter_name;
pub mod continuity;
mod dictionary;
pub mod document;
pub mod drift;
pub mod fingerprint;
pub mod fold;
pub mod lexicon;
pub mod markup;
pub mod metrics;
pub mod numerals;
pub mod person;
pub mod plain;
pub mod profile;
pub mod project;
pub mod proofread;
pub mod section;
pub mod split;
pub mod stats;
pub mod story;
pub mod text;
pub mod unfinished;
mod word_list;
pub mod wording;
