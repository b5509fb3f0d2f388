//! Chinese prose in, values out. Nothing here reads a file, a clock or a setting.

pub mod answer;
pub mod findings;
pub mod measure;
pub mod notes;
pub mod project;
pub mod split;
pub mod story;
pub mod text;
pub mod voice;
