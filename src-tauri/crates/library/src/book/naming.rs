//! What the names of a book's files say when they are read together.

use std::borrow::Borrow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use inkline_prose::project::counting::{self, Counted, Named};
use inkline_prose::project::{self, split_path};
use inkline_prose::text::chapter_name;
use inkline_prose::text::section::Section;

use super::chapter_file::{ChapterFile, NumberIn};
use super::contents::Entry;
use crate::log::state::ChapterState;

/// `earlier` gives what a file's name was last read as, which saves reading it again.
pub fn names_of(
    entries: &[impl Borrow<Entry>],
    earlier: impl Fn(&str) -> Option<Arc<ChapterFile>>,
) -> Vec<Arc<ChapterFile>> {
    let states = Vec::from_iter(entries.iter().map(|entry| &entry.borrow().state));
    let owes_nothing_to_others = |name: &Arc<ChapterFile>| {
        name.index.is_none() && name.number_in == NumberIn::Name && name.volume == name.story_folder
    };
    let mut names = Vec::with_capacity(states.len());
    let mut folders: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, state) in states.iter().enumerate() {
        names.push(
            earlier(&state.file).filter(owes_nothing_to_others).unwrap_or_else(|| alone(&state.file).into()),
        );
        folders.entry(split_path(&state.file).0).or_default().push(at);
    }
    for files in folders.values() {
        if is_among_extras(&names[files[0]]) {
            continue;
        }
        unnumber_notes(&mut names, files);
        if let Some(number_in) = numbers_elsewhere(&names, &states, files) {
            for &at in files {
                let name = ChapterFile::clone(&names[at]);
                names[at] = name.with_number_in(number_in, states[at].heading_number).into();
            }
            continue;
        }
        let named = |&at: &usize| Named {
            stem: names[at].stem(),
            number: states[at].heading_number,
            title: &states[at].heading,
        };
        let Some(counted) = counting::count(&Vec::from_iter(files.iter().map(named))) else {
            name_arcs(&mut names, files);
            continue;
        };
        for (&at, counted) in files.iter().zip(counted) {
            if let Some(Counted { index, number, title }) = counted {
                let name = Arc::make_mut(&mut names[at]);
                name.index = Some(index);
                name.number = number;
                name.title = title;
            }
        }
    }
    names
}

/// Beside `第01章`, the figures of `01-人物档案` only keep it on top.
fn unnumber_notes(names: &mut [Arc<ChapterFile>], files: &[usize]) {
    if !files.iter().any(|&at| names[at].stem().starts_with('第')) {
        return;
    }
    for &at in files {
        let stem = names[at].stem();
        if stem.starts_with(|c: char| c.is_ascii_digit())
            && !stem.contains('第')
            && project::names_notes(stem)
        {
            names[at] = ChapterFile::clone(&names[at]).with_number_in(NumberIn::Nowhere, None).into();
        }
    }
}

/// Where most of a folder's files have their numbers, if that is not where each name alone would say.
fn numbers_elsewhere(
    names: &[Arc<ChapterFile>],
    states: &[&ChapterState],
    files: &[usize],
) -> Option<NumberIn> {
    let after_volume: Vec<&str> = files
        .iter()
        .filter_map(|&at| {
            Some(&names[at].stem()[..chapter_name::numbering_after_volume(names[at].stem())?.marker.start])
        })
        .collect();
    let volumes: HashSet<&str> = after_volume.iter().copied().collect();
    // `12-1` and `12-2` among `11` and `13` are the parts of a chapter, as they are where each first figure has two.
    if 5 * after_volume.len() >= 4 * files.len() && after_volume.len() > 2 * volumes.len() {
        return Some(NumberIn::NameAfterVolume);
    }
    let unnumbered = files.iter().filter(|&&at| names[at].number.is_none());
    let stated: Vec<u32> = unnumbered.filter_map(|&at| states[at].heading_number).collect();
    if stated.len() < 2 || 2 * stated.len() < files.iter().filter(|&&at| names[at].number.is_some()).count() {
        return None;
    }
    // A number or two may be repeated while the author renumbers.
    let mut taken: HashSet<u32> = files.iter().filter_map(|&at| names[at].number).collect();
    let distinct = stated.iter().filter(|&&number| taken.insert(number)).count();
    (4 * distinct >= 3 * stated.len()).then_some(NumberIn::Heading)
}

fn is_among_extras(name: &ChapterFile) -> bool {
    !name.story_folder.is_empty() && Section::of(&name.story_folder) != Section::Other
}

/// The chapters in a folder of extras count within it, not in the book.
fn alone(file: &str) -> ChapterFile {
    let name =
        ChapterFile::named(file).unwrap_or_else(|| ChapterFile { file: file.into(), ..Default::default() });
    if !is_among_extras(&name) {
        return name;
    }
    ChapterFile { number: None, title: name.stem().to_owned(), ..name }
}

/// `北地-第1章` and `南海-第1章` are in two volumes, as `V1C01` and `V2C01` are, if each of those words begins several names.
fn name_arcs(names: &mut [Arc<ChapterFile>], files: &[usize]) {
    let mut numbers = HashSet::default();
    if files.iter().filter_map(|&at| names[at].number).all(|number| numbers.insert(number)) {
        return;
    }
    let mut arcs: HashMap<String, Vec<usize>> = HashMap::default();
    for &at in files.iter().filter(|&&at| names[at].number.is_some() && names[at].volume.is_empty()) {
        arcs.entry(chapter_name::parse(names[at].stem()).prefix).or_default().push(at);
    }
    if arcs.len() < 2 || arcs.iter().any(|(arc, files)| arc.is_empty() || files.len() < 2) {
        return;
    }
    for (arc, files) in arcs {
        for at in files {
            let name = Arc::make_mut(&mut names[at]);
            name.title = name.title.trim_start_matches(&arc).trim().to_owned();
            name.volume.clone_from(&arc);
        }
    }
}
