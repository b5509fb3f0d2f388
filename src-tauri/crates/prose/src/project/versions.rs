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

pub fn is_marked(stem: &str) -> bool {
    split_version(stem).1 != Version::Unmarked
}

fn split_version(stem: &str) -> (&str, Version) {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"[-_. （(]+(?:[vV](?<n>[0-9]+)|第?(?<nth>[一二三四五六七八九0-9])[稿版]|(?<first>初稿|草稿|draft)|定稿|终稿|最终版|final)[）)]?$";
        Regex::new(forms).expect("valid")
    });
    let Some(suffix) = SUFFIX.captures(stem) else { return (stem, Version::Unmarked) };
    let version =
        match suffix.name("n").or(suffix.name("nth")).and_then(|count| numerals::parse(count.as_str())) {
            Some(count @ 2..) => Version::Later(count),
            None if suffix.name("first").is_none() => Version::Final,
            _ => Version::First,
        };
    (&stem[..stem.len() - suffix[0].len()], version)
}
