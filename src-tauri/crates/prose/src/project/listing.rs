//! The order of chapters whose names have no number: by their headings, their front matter, or a list of them.

use super::{Read, counting, named_by, split_path};
use crate::text::document::Document;
use crate::text::{self, markup, numerals};

/// What site generators and writing apps sort by, the surest first.
const ORDER_KEYS: [&str; 14] = [
    "chapter",
    "chapter_number",
    "章节",
    "章号",
    "order",
    "weight",
    "sidebar_position",
    "nav_order",
    "序号",
    "顺序",
    "index",
    "number",
    "sequence",
    "date",
];
/// No more files are read in search of a list.
const MOST_LISTS: usize = 30;
/// A longer line has a title's words by chance.
const LISTING_LINE_CHARS: usize = 120;

/// The places among `files` of those that are given an order, in that order. A list may be any of `others`.
pub fn listed_order(files: &[&str], others: &[&str], read: Read) -> Option<Vec<usize>> {
    let texts: Vec<String> = files.iter().map(|file| read(file).unwrap_or_default()).collect();
    let by_text = |key: &dyn Fn(&str) -> Option<Vec<u32>>| sorted_by(texts.iter().map(|text| key(text)));
    let by_field = |name: &&str| by_text(&|text| figures_in(markup::field_of(text, name)?));
    let by_list = || {
        let mut lists = others.to_vec();
        lists.sort_by_key(|list| std::cmp::Reverse(shared_folders(list, files.first().unwrap_or(&""))));
        lists
            .iter()
            .take(MOST_LISTS)
            .find_map(|list| sorted_by(lines_naming(files, &read(list)?).into_iter()))
    };
    let (date, surer) = ORDER_KEYS.split_last()?;
    by_text(&|text| Some(vec![counting::stated_in(Document::heading_of(text)?)?]))
        .or_else(|| surer.iter().find_map(by_field))
        .or_else(by_list)
        .or_else(|| by_field(date))
}

/// `None` unless nearly all have a key, and no two the same.
fn sorted_by<K: Ord>(keys: impl ExactSizeIterator<Item = Option<K>>) -> Option<Vec<usize>> {
    let count = keys.len();
    let mut keyed: Vec<(K, usize)> = keys.zip(0..).filter_map(|(key, at)| Some((key?, at))).collect();
    keyed.sort();
    let are_distinct = keyed.windows(2).all(|pair| pair[0].0 != pair[1].0);
    let is_an_order = are_distinct && keyed.len() > 1 && 4 * keyed.len() >= 3 * count;
    is_an_order.then(|| keyed.into_iter().map(|(_, at)| at).collect())
}

/// Those of `12`, `第十二章` or `2024-03-05 20:00`.
fn figures_in(value: &str) -> Option<Vec<u32>> {
    let figures: Vec<u32> =
        value.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect();
    match figures.is_empty() {
        true => Some(vec![numerals::parse(value.trim_matches(['第', '章', '回']))?]),
        false => Some(figures),
    }
}

/// For each file, the first line of `list` that names it and no longer one.
fn lines_naming(files: &[&str], list: &str) -> Vec<Option<usize>> {
    let stems: Vec<&str> = files.iter().map(|file| named_by(file).1).collect();
    let mut first_lines = vec![None; files.len()];
    let short_lines = text::lines(list).filter(|line| line.chars().count() <= LISTING_LINE_CHARS);
    for (nth, line) in short_lines.take(4 * files.len() + 100).enumerate() {
        let named = (0..files.len()).filter(|&at| line.contains(stems[at])).max_by_key(|&at| stems[at].len());
        if let Some(at) = named {
            first_lines[at].get_or_insert(nth);
        }
    }
    first_lines
}

fn shared_folders(path: &str, other: &str) -> usize {
    let [own, theirs] = [path, other].map(|path| split_path(path).0.split('/'));
    own.zip(theirs).take_while(|(own, theirs)| own == theirs).count()
}
