//! A sync client's conflict copy is no chapter: it is another version of one.

use std::collections::HashMap;

use inkline_prose::fingerprint::SAMPLE_SIZE;

use crate::store::cache::Found;
use crate::store::chapter_file::{CopyName, Sureness};

/// By the file of their chapter.
pub type Copies = HashMap<String, Vec<String>>;

/// The files that are chapters, and the copies. A copy of nothing is a chapter, so that no text is hidden.
pub fn set_apart(found: &[Found]) -> (Vec<&Found>, Copies) {
    let by_name: HashMap<&str, &Found> = found.iter().map(|found| (&found.file[..], found)).collect();
    let (mut chapters, mut copies) = (Vec::new(), Copies::new());
    for file in found {
        match original_of(file, &by_name, found) {
            Some(original) => copies.entry(original.file.clone()).or_default().push(file.file.clone()),
            None => chapters.push(file),
        }
    }
    (chapters, copies)
}

fn original_of<'f>(file: &Found, by_name: &HashMap<&str, &'f Found>, all: &'f [Found]) -> Option<&'f Found> {
    let copy = copy_name(file)?;
    let resembles = |other: &&Found| match (&file.measured, &other.measured) {
        (Ok(own), Ok(other)) => own.print.shared_with(&other.print) >= SAMPLE_SIZE / 2,
        _ => false,
    };
    let named = by_name.get(&copy.original[..]).copied();
    let original = match copy.sureness {
        Sureness::Counted => named.filter(resembles)?,
        // The chapter may have been renamed since.
        Sureness::Declared => {
            named.or_else(|| all.iter().filter(resembles).find(|other| copy_name(other).is_none()))?
        }
    };
    Some(original_of(original, by_name, all).unwrap_or(original))
}

fn copy_name(found: &Found) -> Option<CopyName> {
    CopyName::of(&found.file)
}
