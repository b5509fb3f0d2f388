//! The order of a story's days, where their names give one.

use crate::text::section::sort_key;

const SPELT_OUT: [(&str, &str); 7] = [
    ("正月", "1月"),
    ("冬月", "11月"),
    ("腊月", "12月"),
    ("初", ""),
    ("廿", "二十"),
    ("号", "日"),
    ("元年", "1年"),
];

/// The numbers in a day's name, and the words between them: days of one form can be compared.
pub struct Day {
    pub form: String,
    pub numbers: Vec<u32>,
}

impl Day {
    pub fn of(name: &str) -> Day {
        let mut name = name.to_owned();
        for (word, plain) in SPELT_OUT {
            name = name.replace(word, plain);
        }
        let mut day = Day { form: String::new(), numbers: Vec::new() };
        for (c, number) in name.split(['-', '/', '.']).flat_map(sort_key) {
            day.form.push(c);
            day.numbers.push(number);
        }
        day
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_of_one_form_sort_by_their_numbers() {
        let runs = [
            ["第2天", "第九天", "第10天"],
            ["正月初三", "正月十五", "腊月廿三"],
            ["1998-3-9", "1998-03-10", "1999-1-1"],
        ];
        for names in runs {
            let days = names.map(Day::of);
            assert!(days.iter().all(|day| day.form == days[0].form), "{names:?}");
            assert!(days.is_sorted_by(|a, b| a.numbers < b.numbers), "{names:?}");
        }
    }
}
