//! Which of the files under one book's folder are its chapters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::evidence::{Evidence, Sample};
use super::hints::{self, Hint};
use super::{File, Read, Why, by_folder, counting, split_path, strays, versions};
use crate::text::chapter_name;
use crate::text::section::{self, Section};

/// A file so many times shorter than another of its number is about that chapter, and no part of it.
const SHORTER: usize = 4;
const MOST_DRAFTS: usize = 50;

/// The files that are not chapters. One that `is_known` as a chapter stays one, and is seldom read.
pub fn sort<'a>(paths: &[&'a str], read: Read, is_known: &dyn Fn(&str) -> bool) -> BTreeMap<&'a str, Why> {
    let folders = by_folder(paths);
    let strays = strays::find(&folders, read, is_known);
    let mut folders = Vec::from_iter(folders);
    folders.iter_mut().for_each(|(_, files)| files.retain(|file| !strays.contains(file.path)));
    let has_numbers = folders.iter().flat_map(|(_, files)| files).any(|file| file.number().is_some());
    let has_known = |files: &[File]| files.iter().any(|file| is_known(file.path));
    folders.sort_by_cached_key(|(folder, files)| {
        (!has_known(files), hints::along(folder).max(), folder.len(), Reverse(files.len()))
    });

    let mut left: BTreeMap<&str, Why> = strays.into_iter().map(|stray| (stray, Why::Copy)).collect();
    // Each number taken, with the volume that counts it.
    let mut taken: HashMap<u32, Vec<Option<String>>> = HashMap::new();
    // A book that has only folders with titles of their own is in volumes of those names.
    let mut numbered = folders.iter().filter(|(_, files)| files.iter().any(|file| file.number().is_some()));
    let are_arcs = numbered.all(|(folder, _)| hints::along(folder).max() >= Some(Hint::None));
    for (folder, files) in &folders {
        let is_arc = are_arcs && hints::along(folder).max() == Some(Hint::None);
        let volume = volume_of(folder).or(is_arc.then(|| folder.to_string()));
        let counts_anew = is_arc || hints::along(folder).all(|hint| hint <= Hint::Volume);
        let own_count = volume.clone().filter(|_| counts_anew);
        let is_proven = folder.is_empty() || has_known(files) && hints::against(folder).is_none();
        let verdicts =
            match (!is_proven).then(|| against_folder(folder, files, own_count, &taken, read)).flatten() {
                Some(why) => vec![Some(why); files.len()],
                None => Neighbours::of(files, read, is_known).verdicts(has_numbers && !is_extras(folder)),
            };
        for (file, why) in files.iter().zip(verdicts) {
            match (why.filter(|_| !is_known(file.path)), file.number()) {
                (Some(why), _) => drop(left.insert(file.path, why)),
                (None, Some(number)) if !is_extras(folder) => {
                    taken.entry(number).or_default().push(volume.clone())
                }
                (None, _) => {}
            }
        }
    }
    left
}

/// Its number, or else its name.
fn volume_of(folder: &str) -> Option<String> {
    let volumes = || folder.split('/').zip(hints::along(folder)).filter(|(_, hint)| *hint == Hint::Volume);
    let number = |(name, _)| section::volume_number(name).or_else(|| chapter_name::parse(name).number);
    volumes()
        .find_map(number)
        .map(|number| number.to_string())
        .or_else(|| Some(volumes().next()?.0.to_owned()))
}

pub fn is_extras(folder: &str) -> bool {
    Section::of(split_path(folder).1) != Section::Other
}

/// Only a volume of its own may count from 1 again.
fn against_folder(
    folder: &str,
    files: &[File],
    volume: Option<String>,
    taken: &HashMap<u32, Vec<Option<String>>>,
    read: Read,
) -> Option<Why> {
    let numbers: Vec<u32> = files.iter().filter_map(File::number).collect();
    let is_taken =
        |number| taken.get(number).is_some_and(|volumes| volume.is_none() || volumes.contains(&volume));
    let is_side_draft = !taken.is_empty() && hints::along(folder).any(|hint| hint == Hint::Draft);
    if let Some(why) = hints::against(folder) {
        Some(why)
    } else if numbers.is_empty() && hints::along(folder).any(|hint| hint > Hint::Volume) {
        Some(Why::Unnumbered)
    } else if !is_extras(folder) && numbers.iter().any(is_taken) {
        Some(Why::Rival)
    } else if is_side_draft {
        Some(Why::Spare)
    } else {
        (!Sample::of(files, read).is_prose()).then_some(Why::Notes)
    }
}

/// The files of one folder, each judged against the others.
struct Neighbours<'n, 'a> {
    files: &'n [File<'a>],
    read: Read<'n>,
    is_known: &'n dyn Fn(&str) -> bool,
    by_number: HashMap<u32, Vec<&'n File<'a>>>,
    numbers_by_title: HashMap<&'a str, HashSet<u32>>,
    usual_label: &'a str,
}

impl<'n, 'a> Neighbours<'n, 'a> {
    fn of(files: &'n [File<'a>], read: Read<'n>, is_known: &'n dyn Fn(&str) -> bool) -> Self {
        let mut neighbours = Neighbours {
            files,
            read,
            is_known,
            by_number: HashMap::new(),
            numbers_by_title: HashMap::new(),
            usual_label: "",
        };
        let mut labels: BTreeMap<&str, usize> = BTreeMap::new();
        for (file, number) in files.iter().filter_map(|file| Some((file, file.number()?))) {
            neighbours.by_number.entry(number).or_default().push(file);
            neighbours.numbers_by_title.entry(file.title()).or_default().insert(number);
            *labels.entry(file.label()).or_default() += 1;
        }
        neighbours.usual_label =
            labels.into_iter().max_by_key(|&(_, uses)| uses).map_or("", |(label, _)| label);
        neighbours
    }

    fn verdicts(&self, needs_numbers: bool) -> Vec<Option<Why>> {
        let verdict = |file: &File| match file.number() {
            _ if (self.is_known)(file.path) => None,
            Some(number) => self.against_numbered(file, number),
            None => self.against_unnumbered(file, needs_numbers),
        };
        self.files.iter().map(verdict).collect()
    }

    fn is_notes(&self, file: &File) -> bool {
        file.evidence(self.read).is_some_and(|evidence| evidence.is_notes)
    }

    fn against_unnumbered(&self, file: &File, needs_numbers: bool) -> Option<Why> {
        let has_its_place = Section::of(file.stem) != Section::Other
            || chapter_name::interlude(file.stem).is_some()
            || counting::index_in(file.stem).is_some();
        let by_name = file.doubt();
        let by_text = || self.is_notes(file).then_some(Why::Notes);
        by_name.or_else(by_text).or((needs_numbers && !has_its_place).then_some(Why::Unnumbered))
    }

    /// As reviews are. A chapter's latest draft is the chapter.
    fn is_one_of_a_series_beside_chapters(&self, file: &File) -> bool {
        versions::mark_of(file.stem).is_empty()
            && self.numbers_by_title[file.title()].len() > 1
            && self.by_number.values().any(|files| files.len() > 1)
    }

    fn against_numbered(&self, file: &File, number: u32) -> Option<Why> {
        let hint = file.doubt();
        let rivals = self.by_number[&number].iter().filter(|other| other.path != file.path);
        if rivals.clone().take(MOST_DRAFTS).any(|rival| versions::is_superseded(file.stem, rival.stem)) {
            return Some(Why::Superseded);
        }
        let rivals = rivals.filter(|rival| !versions::is_superseded(rival.stem, file.stem));
        // Files of several books may share a folder, each under its book's name.
        let rivals: Vec<&&File> =
            rivals.filter(|other| hint.is_some() || other.label() == file.label()).take(SHORTER).collect();
        let has_plainer_rival = rivals.iter().any(|rival| rival.doubt().is_none());
        if hint.is_some() && (has_plainer_rival || self.is_one_of_a_series_beside_chapters(file)) {
            return hint;
        }
        let is_doubtful = hint.is_some() || !rivals.is_empty() || file.label() != self.usual_label;
        let own = is_doubtful.then(|| file.evidence(self.read)).flatten()?;
        if own.is_notes && (hint.is_some() || file.label() != self.usual_label) {
            return Some(Why::Notes);
        }
        let rivals = rivals.into_iter().filter(|rival| hint.is_some() || rival.doubt().is_none());
        rivals
            .filter_map(|rival| Some((rival, rival.evidence(self.read)?)))
            .find_map(|(rival, theirs)| self.loses((file, &own), (rival, &theirs)))
    }

    fn loses(&self, (file, own): (&File, &Evidence), (rival, theirs): (&File, &Evidence)) -> Option<Why> {
        let is_original =
            (self.is_known)(rival.path) || (rival.stem.len(), rival.path) < (file.stem.len(), file.path);
        if theirs.is_notes {
            None
        } else if own.is_copy_of(theirs) {
            is_original.then_some(Why::Copy)
        } else {
            (own.is_notes || own.chars * SHORTER < theirs.chars && !section::is_part(file.title()))
                .then_some(Why::Notes)
        }
    }
}
