//! The reading order: front matter, chapters by volume, then endings and extras.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};
use inkline_prose::project;
use inkline_prose::project::counting;
use inkline_prose::text::chapter_name;
use inkline_prose::text::section::{self, Section};

use super::chapter_file::{ChapterFile, without_extension};
use super::contents::{Anchor, Entry, Pin};
use super::naming;

/// Where one of the entries stands.
pub struct Ordered {
    pub entry: usize,
    /// Counted through the book, also where a volume starts again from 1.
    pub number: Option<u32>,
    /// What the book's records call it: `第03章`, or its name if it has no number to itself.
    pub key: String,
    pub volume: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stretch {
    #[default]
    Front,
    /// Volumes, by their order.
    Story(usize),
    End,
}

/// Compared field by field.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    stretch: Stretch,
    section: Section,
    /// With the thousandths of `第12.5章`.
    number: (u32, u32),
    /// Pinned chapters of one section stand in their pins' order, before the rest.
    pinned: u32,
    name: Vec<(char, u32)>,
    /// For one pinned after another chapter, whose rank it otherwise has.
    behind: u32,
}

/// A volume's name, or `None` for the chapters that are in none.
type Volume<'n> = Option<&'n str>;

/// In reading order. `names` are the entries' own, and `lent_volumes` marks that chapters hold for others, by id.
pub fn ordered(
    entries: &[impl Borrow<Entry>],
    names: &[Arc<ChapterFile>],
    lent_volumes: &HashMap<String, String>,
) -> Vec<Ordered> {
    let entries: Vec<&Entry> = entries.iter().map(Borrow::borrow).collect();
    let ranks = ranks(&entries, names);
    let mut order = Vec::from_iter(0..entries.len());
    order.sort_by_key(|&entry| (&ranks[entry], &names[entry].file));

    let mut places: Vec<Ordered> = Vec::with_capacity(entries.len());
    let mut keys = HashSet::with_capacity(entries.len());
    let (mut highest, mut offset) = (0, None);
    let (mut stretch, mut marked_volume) = (Stretch::Front, None);
    for entry in order {
        let name = &names[entry];
        if ranks[entry].stretch != stretch {
            (stretch, offset, marked_volume) = (ranks[entry].stretch, None, None);
        }
        let number =
            name.number.map(|own| own + *offset.get_or_insert(if own <= highest { highest } else { 0 }));
        highest = highest.max(number.unwrap_or(0));
        marked_volume = entries[entry]
            .marks
            .volume
            .as_ref()
            .or(lent_volumes.get(&entries[entry].id))
            .cloned()
            .or(marked_volume);
        let volume =
            marked_volume.clone().or_else(|| project::volume_title(volume_of(name)?).map(str::to_owned));
        let key = match number.map(chapter_name::key) {
            Some(key) if keys.insert(key.clone()) => key,
            _ if keys.insert(without_extension(&name.file).to_owned()) => {
                without_extension(&name.file).to_owned()
            }
            _ => name.file.clone(),
        };
        places.push(Ordered { entry, number, key, volume });
    }
    places
}

/// Whether [`ordered`] sees no difference between two states of a chapter.
pub fn stand_alike(entry: &Entry, other: &Entry) -> bool {
    entry.state.file == other.state.file
        && entry.state.heading_number == other.state.heading_number
        && (entry.state.heading == other.state.heading || entry.state.heading_number.is_some())
        && entry.marks.pin == other.marks.pin
        && entry.marks.volume == other.marks.volume
}

/// Whether their names and pins would keep them as they stand.
pub fn is_in_order(entries: &[Entry]) -> bool {
    let places = ordered(entries, &naming::names_of(entries, |_| None), &HashMap::default());
    places.iter().map(|place| place.entry).eq(0..entries.len())
}

fn volume_of(name: &ChapterFile) -> Volume<'_> {
    Some(&name.volume[..]).filter(|volume| !volume.is_empty())
}

fn ranks(entries: &[&Entry], names: &[Arc<ChapterFile>]) -> Vec<Rank> {
    let volumes = volume_order(names);
    let mut ranks: Vec<Rank> = names.iter().map(|name| rank_by_name(name, &volumes)).collect();
    let mut pinned: Vec<(usize, &Pin)> = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        pinned.extend(entry.marks.pin.as_ref().filter(|_| names[at].number.is_none()).map(|pin| (at, pin)));
    }
    if pinned.is_empty() {
        return ranks;
    }
    pinned.sort_by_key(|&(at, pin)| (pin.rank, &names[at].file));
    let by_id: HashMap<&str, usize> =
        entries.iter().enumerate().map(|(at, entry)| (&entry.id[..], at)).collect();
    let (mut front_section, mut end_section) = (Section::Preface, Section::Other);
    for (at, pin) in pinned {
        // A pinned chapter takes the latest section so far, so that its pin decides and later files still fit in.
        let (stretch, section) = match &pin.anchor {
            Anchor::Front => (Stretch::Front, &mut front_section),
            Anchor::End => (Stretch::End, &mut end_section),
            Anchor::After(id) => {
                if let Some(&anchor) = by_id.get(&id[..]) {
                    ranks[at] = Rank { behind: pin.rank + 1, ..ranks[anchor].clone() };
                }
                continue;
            }
        };
        if ranks[at].stretch == stretch && ranks[at].section != Section::Other {
            *section = ranks[at].section.max(*section);
        }
        ranks[at] =
            Rank { stretch, section: *section, number: (0, 0), pinned: pin.rank, ..ranks[at].clone() };
    }
    ranks
}

fn rank_by_name(name: &ChapterFile, volumes: &HashMap<Volume, usize>) -> Rank {
    let number = match name.index {
        Some(index) => Some((index, name.number.unwrap_or(0))),
        None => name.number.map(|number| (number, 0)).or_else(|| chapter_name::interlude(name.stem())),
    };
    let unnumbered = || match counting::index_in(name.stem()) {
        Some(index) if index.number == 0 => Section::Prologue,
        _ => Section::of(name.stem()),
    };
    let of_folder = Some(&name.story_folder[..]).filter(|folder| !folder.is_empty()).map(Section::of);
    let outside_story = of_folder.filter(|&section| section != Section::Other);
    let section = outside_story.unwrap_or_else(|| number.map_or_else(unnumbered, |_| Section::Chapters));
    let is_in_volume = of_folder == Some(Section::Other);
    let stretch = match section {
        _ if is_in_volume || section == Section::Chapters => Stretch::Story(volumes[&volume_of(name)]),
        Section::Preface | Section::Prologue => Stretch::Front,
        _ => Stretch::End,
    };
    Rank {
        stretch,
        section,
        number: number.unwrap_or_default(),
        pinned: u32::MAX,
        name: section::sort_key(if name.number.is_some() { &name.title } else { name.stem() }),
        behind: 0,
    }
}

/// Volumes go by their own numbers, else by their chapters'. Chapters in no volume go by their numbers too.
fn volume_order(names: &[Arc<ChapterFile>]) -> HashMap<Volume<'_>, usize> {
    let mut first_numbers: BTreeMap<Volume, u32> = BTreeMap::new();
    for name in names {
        let first = first_numbers.entry(volume_of(name)).or_insert(u32::MAX);
        *first = name.number.unwrap_or(u32::MAX).min(*first);
    }
    let first_loose = first_numbers.remove(&None).unwrap_or(u32::MAX);
    let mut volumes: Vec<(Volume, u32)> = first_numbers.into_iter().collect();
    volumes.sort_by_cached_key(|&(volume, first)| {
        let volume = volume.unwrap_or_default();
        let number = section::volume_number(volume).or_else(|| chapter_name::parse(volume).number);
        (number.unwrap_or(u32::MAX), first, section::sort_key(volume))
    });
    let loose_at = volumes.iter().position(|&(_, first)| first >= first_loose).unwrap_or(volumes.len());
    volumes.insert(loose_at, (None, first_loose));
    volumes.iter().enumerate().map(|(at, &(volume, _))| (volume, at)).collect()
}

/// Pins each unnumbered chapter where it stands among `entries`. Ranks count from `first_rank`.
pub fn pin_in_order(entries: &mut [Entry], first_rank: u32) {
    let is_numbered: Vec<bool> =
        naming::names_of(entries, |_| None).iter().map(|name| name.number.is_some()).collect();
    let last_numbered = is_numbered.iter().rposition(|&numbered| numbered);
    let mut anchor = Anchor::Front;
    for (at, entry) in entries.iter_mut().enumerate() {
        if is_numbered[at] {
            anchor = if Some(at) == last_numbered { Anchor::End } else { Anchor::After(entry.id.clone()) };
            continue;
        }
        let is_extra_alone = last_numbered.is_none() && Section::of(&entry.state.file) > Section::Chapters;
        if is_extra_alone {
            anchor = Anchor::End;
        }
        entry.marks.pin = Some(Pin { anchor: anchor.clone(), rank: first_rank + at as u32 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(stems: &str) -> Vec<Entry> {
        let entry = |stem: &str| {
            let mut entry = Entry { id: stem.to_owned(), ..Entry::default() };
            entry.state.file = format!("{stem}.md");
            entry
        };
        stems.split(' ').map(entry).collect()
    }

    /// `expected` is in reading order; the entries are given backwards.
    fn check(mut given: Vec<Entry>, expected: &str, numbers: &[u32]) {
        given.reverse();
        let places = ordered(&given, &naming::names_of(&given, |_| None), &HashMap::default());
        let stems: Vec<&str> = places.iter().map(|place| &given[place.entry].id[..]).collect();
        assert_eq!(stems.join(" "), expected);
        assert_eq!(places.iter().filter_map(|place| place.number).collect::<Vec<_>>(), numbers);
        assert_eq!(places.iter().map(|place| &place.key).collect::<HashSet<_>>().len(), places.len());
    }

    #[test]
    fn names_alone_give_the_order() {
        let cases: [(&str, &[u32]); 11] = [
            ("01-楔子 02-第1章 03-插曲 04-第2章 05-后记", &[1, 2]),
            ("00-序章 01-借伞 02-还伞", &[1, 2]),
            ("北地篇-第1章 北地篇-第2章 南海篇-第1章", &[1, 2, 3]),
            ("北地_第1章 北地_第2章 南海_第1章 南海_第2章", &[1, 2, 3, 4]),
            ("自序 楔子 第1章 第2章 第10章 尾声 番外一 番外二 番外三 番外十 后记", &[1, 2, 10]),
            ("第2章（上） 第2章（中） 第2章（下） 第12章 第12.5章插叙 第13章", &[2, 2, 2, 12, 13]),
            (
                "楔子 第一卷/第1章 第一卷/第2章 第二卷/引子 第二卷/第1章 第十卷/第1章 番外/第1章 后记",
                &[1, 2, 3, 4],
            ),
            ("上卷/第1章 中卷/第2章 下卷/第3章 第4章", &[1, 2, 3, 4]),
            ("第1章 第2章 第二卷/第1章", &[1, 2, 3]),
            ("第1卷第1章 第1卷第2章 第2卷第1章", &[1, 2, 3]),
            ("风起/第1章 云涌/第2章", &[1, 2]),
        ];
        for (expected, numbers) in cases {
            check(entries(expected), expected, numbers);
        }
    }

    #[test]
    fn pins_keep_a_sources_order_and_let_later_files_in() {
        let mut given = entries("楔子 自序 第1章 番外二 第2章 番外一 尾声 后记");
        pin_in_order(&mut given, 0);
        given.extend(entries("第3章 番外三"));
        check(given, "楔子 自序 第1章 番外二 第2章 第3章 番外一 尾声 番外三 后记", &[1, 2, 3]);
    }
}
