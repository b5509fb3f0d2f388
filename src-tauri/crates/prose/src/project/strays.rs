//! Copies of a few chapters that lie apart from the many.

use std::collections::{BTreeMap, HashSet};

use super::hints::{self, Hint};
use super::{File, Read};

const MOST_STRAYS: usize = 12;
const TIMES_AS_MANY: usize = 3;

/// Each has the number and the text of a file in a much fuller folder. One that `is_known` is not read.
pub fn find<'a>(
    folders: &BTreeMap<&str, Vec<File<'a>>>,
    read: Read,
    is_known: &dyn Fn(&str) -> bool,
) -> HashSet<&'a str> {
    let numbered = |files: &[File]| files.iter().filter(|file| file.number().is_some()).count();
    let counted: Vec<(&Vec<File>, usize, Option<Hint>)> =
        folders.iter().map(|(folder, files)| (files, numbered(files), hints::along(folder).max())).collect();
    let mut strays = HashSet::new();
    for &(few, count, hint) in &counted {
        if !(1..=MOST_STRAYS).contains(&count) || hint > Some(Hint::Draft) {
            continue;
        }
        for file in few.iter().filter(|file| file.number().is_some() && !is_known(file.path)) {
            let fuller = counted
                .iter()
                .filter(|other| other.1 >= TIMES_AS_MANY * count && other.2 < Some(Hint::Draft));
            let mut twins =
                fuller.flat_map(|other| other.0).filter(|other| other.number() == file.number()).peekable();
            let Some(own) = twins.peek().and_then(|_| file.evidence(read)) else { continue };
            if twins.any(|twin| twin.evidence(read).is_some_and(|theirs| own.is_copy_of(&theirs))) {
                strays.insert(file.path);
            }
        }
    }
    strays
}
