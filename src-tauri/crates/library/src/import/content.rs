//! The text of a manuscript, whatever kind of file it came in.

use inkline_prose::split::{Format, Listed};

pub struct Content {
    pub text: String,
    pub encoding: &'static str,
    pub format: Format,
    /// Names what the file has and the text has not.
    pub loss: Option<String>,
    pub contents: Vec<Listed>,
}
