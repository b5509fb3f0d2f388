//! The contents that a book has now, from those stored and the files found. It reads and writes nothing.

use std::collections::HashMap;
use std::sync::Arc;

use super::copies::{self, Copies};
use super::reconcile::{Seen, reconcile};
use crate::store::cache::Found;
use crate::store::chapter_file::ChapterFile;
use crate::store::contents::{Contents, Entry, Leaving};
use crate::store::order::{self, Place};
use crate::store::toc::{Chapter, Measured, Toc};

/// More new files than this at once were brought in, not written.
const MOST_WRITTEN_AT_ONCE: usize = 3;

/// What a table of contents has beside the contents.
pub struct Placed<'f> {
    places: Vec<Place>,
    files: Vec<&'f Found>,
    copies: Copies,
}

pub fn update<'f>(stored: &Contents, found: &'f [Found]) -> (Contents, Placed<'f>) {
    let (files, copies) = copies::set_apart(found);
    let known: Vec<&Entry> = stored.chapters.iter().chain(&stored.gone).collect();
    let as_stored: Vec<Seen> = known.iter().map(|entry| seen_as_stored(entry)).collect();
    let as_found: Vec<Seen> = files.iter().map(|file| seen_as_found(file)).collect();
    let reconciled = reconcile(&as_stored, &as_found);

    let mut contents = stored.without_entries();
    let mut unmatched: Vec<Option<&Entry>> = known.into_iter().map(Some).collect();
    let newcomers = reconciled.identities.iter().filter(|identity| identity.is_none()).count();
    let are_written = !stored.chapters.is_empty() && newcomers <= MOST_WRITTEN_AT_ONCE;
    for (file, identity) in files.iter().zip(&reconciled.identities) {
        let mut entry = match identity.and_then(|at| unmatched[at].take()) {
            Some(entry) => entry.clone(),
            None => {
                let print = file.measured.as_ref().map(|measured| measured.print.clone());
                contents.new_entry(&file.file, print.unwrap_or_default())
            }
        };
        if let Ok(Measured { print, stamp, .. }) = file.measured.as_deref() {
            let growth = match identity {
                Some(_) => print.growth_since(&entry.print),
                None if are_written => print.chars as i64,
                None => 0,
            };
            contents.days.count(None, stamp.modified, growth);
        }
        refresh(&mut entry, file, identity.is_some());
        contents.chapters.push(entry);
    }
    contents.gone.extend(unmatched[stored.chapters.len()..].iter().flatten().map(|&entry| entry.clone()));
    for (at, entry) in unmatched[..stored.chapters.len()].iter().enumerate() {
        let Some(entry) = *entry else { continue };
        if let Some(next) = stored.chapters.get(at + 1).filter(|_| entry.volume.is_some())
            && let Some(heir) = contents.entry_mut(&next.id)
        {
            heir.volume = heir.volume.take().or(entry.volume.clone());
        }
        let how = if reconciled.unsure.contains(&at) { Leaving::Unsure } else { Leaving::Vanished };
        contents.bury(Entry { volume: None, ..entry.clone() }, how);
    }
    let places = order::settle(&mut contents.chapters);
    (contents, Placed { places, files, copies })
}

fn seen_as_stored(entry: &Entry) -> Seen<'_> {
    let Entry { file, print, born, left, .. } = entry;
    Seen { file, print: Some(print), born: *born, is_gone: left.is_some() }
}

fn seen_as_found(found: &Found) -> Seen<'_> {
    let measured = found.measured.as_ref().ok();
    Seen {
        file: &found.file,
        print: measured.map(|measured| &measured.print),
        born: measured.and_then(|measured| measured.stamp.born),
        is_gone: false,
    }
}

fn refresh(entry: &mut Entry, found: &Found, was_known: bool) {
    if let Ok(measured) = &found.measured {
        entry.retake(&measured.print);
        entry.born = measured.stamp.born;
        let heading = Entry::title_in(&measured.heading);
        entry.titled_by_heading |= was_known && heading != entry.heading;
        entry.heading = heading;
    }
    if entry.file != found.file {
        let title = |file: &str| ChapterFile::named(file).map(|name| name.title);
        entry.titled_by_heading &= title(&entry.file) == title(&found.file);
        entry.file.clone_from(&found.file);
    }
    entry.left = None;
}

impl Placed<'_> {
    pub fn into_toc(mut self, contents: Arc<Contents>) -> Toc {
        let measured: HashMap<&str, &Found> =
            self.files.iter().map(|found| (&found.file[..], *found)).collect();
        let mut chapters = Vec::with_capacity(self.places.len());
        for (entry, Place { name, number, volume, .. }) in contents.chapters.iter().zip(self.places) {
            chapters.push(Chapter {
                copies: self.copies.remove(&entry.file).unwrap_or_default(),
                measured: measured[&entry.file[..]].measured.clone(),
                entry: entry.clone(),
                name,
                number,
                volume,
            });
        }
        Toc::new(chapters, contents)
    }
}
