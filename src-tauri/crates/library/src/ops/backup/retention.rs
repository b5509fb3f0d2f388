//! Which archives may go.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::archive::{Archive, BookSizes};

const DAYS_KEPT: usize = 7;
const MONTHS_KEPT: usize = 12;

/// `archives` are oldest first. One that cannot be read may hold anything, and stays.
pub fn expired(archives: &[Archive], sizes_of: impl Fn(&Archive) -> Option<BookSizes>) -> Vec<&Archive> {
    let mut kept = kept_by_date(archives);
    if kept.len() == archives.len() {
        return Vec::new();
    }
    let mut last_with: BTreeMap<String, usize> = BTreeMap::new();
    let mut fullest_of: BTreeMap<String, (u64, usize)> = BTreeMap::new();
    for (at, archive) in archives.iter().enumerate() {
        let Some(sizes) = sizes_of(archive) else {
            kept.insert(at);
            continue;
        };
        for (book, size) in sizes {
            last_with.insert(book.clone(), at);
            let fullest = fullest_of.entry(book).or_default();
            *fullest = (size, at).max(*fullest);
        }
    }
    kept.extend(last_with.into_values());
    // A book that has lost most of its chapters is still there by name.
    kept.extend(fullest_of.into_values().map(|(_, at)| at));
    archives.iter().enumerate().filter(|(at, _)| !kept.contains(at)).map(|(_, archive)| archive).collect()
}

/// Days and months without an archive are not counted, so a long pause costs none.
fn kept_by_date(archives: &[Archive]) -> BTreeSet<usize> {
    let days: BTreeSet<Date> = archives.iter().map(|archive| archive.date).collect();
    let recent_days: Vec<Date> = days.into_iter().rev().take(DAYS_KEPT).collect();
    let recent = (0..archives.len()).filter(|&at| recent_days.contains(&archives[at].date));
    let mut firsts_of_months: Vec<usize> = (0..archives.len()).collect();
    firsts_of_months.dedup_by_key(|at| archives[*at].date.first_of_month());
    firsts_of_months.into_iter().rev().take(MONTHS_KEPT + 1).chain(recent).collect()
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    /// What is left after an archive a day from 2025-03-10 to 2026-12-26, beyond the last week and 13 months.
    fn extras(sizes_on: impl Fn(Date) -> Option<Vec<(&'static str, u64)>>) -> Vec<Date> {
        let sizes_of = |archive: &Archive| {
            Some(sizes_on(archive.date)?.into_iter().map(|(book, size)| (book.to_owned(), size)).collect())
        };
        let mut archives = Vec::new();
        for date in date(2025, 3, 10).series(1.day()).take_while(|day| *day <= date(2026, 12, 26)) {
            let name = String::new();
            archives.push(Archive {
                path: "".into(),
                stem: name.clone(),
                library_name: name,
                date,
                serial: 1,
            });
            let gone: Vec<Date> = expired(&archives, sizes_of).iter().map(|old| old.date).collect();
            archives.retain(|archive| !gone.contains(&archive.date));
        }
        let mut kept: BTreeSet<Date> = archives.iter().map(|archive| archive.date).collect();
        let months = date(2025, 12, 1).series(1.month()).take(13);
        for usual in months.chain(date(2026, 12, 20).series(1.day()).take(7)) {
            assert!(kept.remove(&usual), "{usual}");
        }
        kept.into_iter().collect()
    }

    const LAST_GOOD: Date = date(2025, 4, 15);

    #[test]
    fn a_week_of_days_and_a_year_of_months_are_kept() {
        assert!(extras(|_| Some(vec![("渡口", 9)])).is_empty());
    }

    #[test]
    fn the_last_archive_with_a_book_stays_however_others_grow() {
        let sizes =
            |day| Some(if day <= LAST_GOOD { vec![("渡口", 9), ("山", 1)] } else { vec![("山", 99)] });
        assert_eq!(extras(sizes), [LAST_GOOD]);
    }

    #[test]
    fn so_does_the_one_with_most_of_it() {
        assert_eq!(extras(|day| Some(vec![("渡口", if day <= LAST_GOOD { 99 } else { 1 })])), [LAST_GOOD]);
    }

    #[test]
    fn so_does_one_that_cannot_be_read() {
        assert_eq!(extras(|day| (day != LAST_GOOD).then(Vec::new)), [LAST_GOOD]);
    }
}
