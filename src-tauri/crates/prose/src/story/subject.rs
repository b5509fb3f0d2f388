//! Whether a name that has no card yet is a person's, a place's or a thing's.

use super::sighting::{self, Kind, Sightings};
use super::{SURNAMES, TITLES};
use crate::text::document::Document;
use crate::text::fold;
use crate::text::word_list::word_lists;

word_lists! {
    pub(crate) PLACE_ENDINGS => "story/place-endings",
    pub(crate) THING_ENDINGS => "story/thing-endings",
}

/// By how the chapter uses it, and else by its form. What is not known for a person is a thing, of which
/// less is concluded.
pub fn kind_of(name: &str, chapter: &Document) -> Kind {
    let name = fold::simplified(name);
    let mut sightings = Sightings::default();
    sighting::sight(&mut sightings, chapter, Kind::Person);
    let sighted = sightings.get(&name);
    let is_familiar = name.starts_with(['老', '小', '阿']);
    let is_short = name.chars().count() <= 3;
    // 子 ends 顺子, and 本子 too.
    let is_a_thing = THING_ENDINGS.end_of(name.strip_suffix('子').unwrap_or(&name)).is_some();
    if sighted.is_some_and(|sighted| sighted.speaking > 0) || TITLES.end_of(&name).is_some() && !is_a_thing {
        Kind::Person
    } else if PLACE_ENDINGS.end_of(&name).is_some() {
        Kind::Location
    } else if is_a_thing {
        Kind::Thing
    } else if sighted.is_some() || is_short && (is_familiar || SURNAMES.start_of(&name).is_some()) {
        Kind::Person
    } else {
        Kind::Thing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn use_outranks_form() {
        let chapter = Document::parse("“走吧。”张铁城说。她把账本交给沈砚，出了望江楼。");
        let are = |kind, names: &[&str]| names.iter().all(|name| kind_of(name, &chapter) == kind);
        assert!(are(Kind::Person, &["张铁城", "沈砚秋", "阿蒲", "周伯"]));
        assert!(are(Kind::Location, &["望江楼", "白水镇"]));
        assert!(are(Kind::Thing, &["账本", "金刀", "塑料皮本子", "镇上的规矩"]));
    }
}
