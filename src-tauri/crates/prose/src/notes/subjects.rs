//! Whom or what each item of a note is about.

use std::collections::{HashMap, HashSet};

use super::items::Item;
use super::{Topic, naming};
use crate::story::{aliases, labels};
use crate::text::fold;
use crate::text::is_letter;
use crate::text::word_list::word_lists;

word_lists! {
    GENERAL_HEADINGS => "story/general-headings",
}

struct Subjects<'n> {
    /// The other names given under each heading.
    aliases: HashMap<&'n [String], Vec<&'n str>>,
    /// Leads that recur under several headings, and so are labels.
    labels: HashSet<&'n str>,
}

pub(super) fn assign(items: &mut [Item]) {
    let subjects = Subjects::of(items);
    let names: Vec<Vec<String>> = items.iter().map(|item| subjects.names(item)).collect();
    for (item, names) in items.iter_mut().zip(names) {
        item.names = names;
    }
}

impl<'n> Subjects<'n> {
    fn of(items: &'n [Item]) -> Subjects<'n> {
        let mut subjects = Subjects { aliases: HashMap::new(), labels: HashSet::new() };
        let mut first_under: HashMap<&str, &[String]> = HashMap::new();
        for item in items {
            if labels::is_detail(&item.lead) {
                // A name under 基本信息 holds for the headings beside that one too.
                let depth = item.trail.iter().rposition(|title| !labels::is_detail(title)).unwrap_or(0);
                subjects.aliases.entry(&item.trail[..=depth]).or_default().extend(item.aliases());
            } else if *first_under.entry(&item.lead).or_insert(&item.trail) != item.trail && !item.is_row {
                subjects.labels.insert(&item.lead);
            }
        }
        subjects
    }

    /// The outermost first.
    fn names(&self, item: &Item) -> Vec<String> {
        if matches!(item.topic, Topic::Outline | Topic::Recap) {
            return Vec::new();
        }
        let mut titles: Vec<&str> = Vec::new();
        for depth in 1..=item.trail.len() {
            titles.push(&item.trail[depth - 1]);
            titles.extend(self.aliases.get(&item.trail[..depth]).into_iter().flatten());
        }
        let (label, rest) = labels::split(item.parts.first().map_or("", String::as_str));
        // Only a list of people opens its lines with a name and no colon.
        if !self.labels.contains(item.lead.as_str()) && (!rest.is_empty() || item.topic == Topic::Cast) {
            titles.push(&item.lead);
        }
        // `主角：阿蒲`
        if labels::is_role(label) {
            titles.extend(rest.split(['，', ',', '。']).next());
        }
        titles.extend(item.aliases());
        let words = titles.into_iter().flat_map(|title| title.split(|c| !is_letter(c))).map(fold::simplified);
        let mut names: Vec<String> = words.filter(|word| is_a_name(word)).collect();
        if matches!(item.topic, Topic::Cast | Topic::State) {
            let given = names.iter().filter_map(|name| aliases::given_name(name)).map(str::to_owned);
            names.extend(given.collect::<Vec<_>>());
        }
        names
    }
}

fn is_a_name(word: &str) -> bool {
    let is_a_label = || labels::is_detail(word) || labels::is_role(word) || naming::is_named_in(word);
    let is_general = GENERAL_HEADINGS.end_of(word).is_some();
    word.chars().count() >= 2 && word.contains(char::is_alphabetic) && !is_general && !is_a_label()
}
