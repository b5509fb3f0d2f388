//! The author's agreement to one call of a model's, where the client can put a question to them.

use inkline_prose::text::stable_hash;

use crate::{Remedy, Result, fail};

#[derive(Clone, Default)]
pub struct Consent {
    pub can_be_asked: bool,
    /// The keys of the questions that the author has said yes to.
    pub given: Vec<String>,
}

impl Consent {
    /// Fails, where there is someone to ask, until they have agreed to these very words.
    /// The front end then asks, and makes the call again.
    pub fn require(&self, question: String) -> Result<()> {
        let key = format!("consent-{:016x}", stable_hash(&question));
        if self.can_be_asked && !self.given.contains(&key) {
            fail!(Forbidden => Remedy::AskAuthor { key, question }, "作者没有同意，本次没有做任何改动。");
        }
        Ok(())
    }
}
