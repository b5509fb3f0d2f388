//! Which of a book's names may be one person's, by their form.

use super::{SURNAMES, TITLES};
use crate::text::fold;

const FAMILIAR: [char; 3] = ['老', '小', '阿'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Owner {
    /// The index of the fuller name.
    pub name: usize,
    /// 小满 is surely 陈小满. 老陈 and 陈先生 may be any 陈.
    pub is_sure: bool,
}

/// The one among `names` that `word` is another form of, if only one fits.
pub fn owner(word: &str, names: &[String]) -> Option<Owner> {
    let word = fold::simplified(word);
    let names: Vec<String> = names.iter().map(|name| fold::simplified(name)).collect();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..names.len()).filter(|&at| names[at] != word && fits(&names[at]));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    // 二奶奶 is said of more people than 琏二奶奶 is.
    let is_given_name = TITLES.end_of(&word).is_none_or(|title| title.chars().count() == 1);
    let has_surname_before =
        |name: &str| name.strip_suffix(&word).is_some_and(|surname| SURNAMES.has(surname));
    if let Some(name) = only(&has_surname_before) {
        return Some(Owner { name, is_sure: is_given_name });
    }
    let core = core_of(&word)?;
    let is_full = |name: &str| core_of(name).is_none();
    let shares_the_core = |name: &str| match core.chars().count() {
        1 => is_full(name) && (name.starts_with(core) || !SURNAMES.has(core) && name.ends_with(core)),
        _ => is_full(name) && name.contains(core),
    };
    only(&shares_the_core).map(|name| Owner { name, is_sure: false })
}

/// The 小满 of 陈小满, by which a text mostly calls her.
pub fn given_name(name: &str) -> Option<&str> {
    let given = &name[SURNAMES.start_of(name)?.len()..];
    let is_a_title = TITLES.end_of(given).is_some_and(|title| title == given) || core_of(name).is_some();
    (given.chars().count() == 2 && !is_a_title).then_some(given)
}

/// A form of address less its 老 or its 先生.
fn core_of(name: &str) -> Option<&str> {
    let untitled = TITLES.end_of(name).and_then(|title| name.strip_suffix(title));
    let core = untitled.or_else(|| name.strip_prefix(FAMILIAR))?;
    Some(core).filter(|core| !core.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_belongs_to_the_only_name_that_fits() {
        let names = ["陈小满", "秦守业", "周大海", "周疏影", "虎妞", "老秦"].map(String::from);
        let owner = |word| owner(word, &names).map(|Owner { name, is_sure }| (names[name].as_str(), is_sure));
        assert_eq!(owner("小满"), Some(("陈小满", true)));
        for (word, name) in
            [("老秦", "秦守业"), ("秦先生", "秦守业"), ("虎姑娘", "虎妞"), ("守业叔", "秦守业")]
        {
            assert_eq!(owner(word), Some((name, false)), "{word}");
        }
        assert_eq!([owner("老周"), owner("陈小满"), owner("三婶")], [None; 3]);
    }

    #[test]
    fn a_given_name_is_what_follows_a_surname_and_is_no_title() {
        assert_eq!(given_name("陈小满"), Some("小满"));
        assert_eq!(["周伯", "陈先生", "秦守"].map(given_name), [None; 3]);
    }
}
