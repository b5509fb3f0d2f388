//! Files that are drafts of one chapter, and say which: `第3章_v2`, `第3章 定稿`.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::numerals;

/// The latest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Version {
    First,
    /// A file keeps its plain name when its first draft is put by, and not when a second is begun.
    Unmarked,
    Later(u32),
    Final,
}

/// Whether two names differ only by their version, and `other` is the later.
pub fn is_superseded(stem: &str, other: &str) -> bool {
    let [(name, version), (other_name, other_version)] = [stem, other].map(split_version);
    name == other_name && version < other_version
}

/// The end of a name that says which draft it is, or nothing.
pub fn mark_of(stem: &str) -> &str {
    &stem[split_version(stem).0.len()..]
}

/// `stem` with the mark that `draft` has in place of its own.
pub fn marked_like(stem: &str, draft: &str) -> String {
    format!("{}{}", split_version(stem).0, mark_of(draft))
}

/// The places of the names that a later draft supersedes, each with that of the latest.
pub fn superseded(stems: &[&str]) -> Vec<(usize, usize)> {
    let mut drafts: Vec<_> = stems.iter().map(|stem| split_version(stem)).zip(0..).collect();
    drafts.sort_unstable();
    let mut pairs = Vec::new();
    for of_one_chapter in drafts.chunk_by(|((own, _), _), ((other, _), _)| own == other) {
        let (latest, latest_at) = of_one_chapter[of_one_chapter.len() - 1];
        let earlier = of_one_chapter.iter().filter(|(draft, _)| *draft < latest);
        pairs.extend(earlier.map(|&(_, at)| (at, latest_at)));
    }
    pairs
}

fn split_version(stem: &str) -> (&str, Version) {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"[-_. （(]+(?:[vV](?<n>[0-9]+)|第?(?<nth>[一二三四五六七八九0-9])[稿版]|(?<first>初稿|草稿|draft)|定稿|终稿|最终版|final)[）)]?$";
        Regex::new(forms).expect("valid")
    });
    // Most names need not wait for the pattern to be built.
    let may_be_marked = stem.ends_with(|c: char| c.is_ascii_digit() || "稿版tl）)".contains(c));
    let Some(suffix) = may_be_marked.then(|| SUFFIX.captures(stem)).flatten() else {
        return (stem, Version::Unmarked);
    };
    let version =
        match suffix.name("n").or(suffix.name("nth")).and_then(|count| numerals::parse(count.as_str())) {
            Some(count @ 2..) => Version::Later(count),
            None if suffix.name("first").is_none() => Version::Final,
            _ => Version::First,
        };
    (&stem[..stem.len() - suffix[0].len()], version)
}
