//! Where free words name chapters: `死于第9章`, `第3-4章`, `第5、6章`.

use std::sync::LazyLock;

use inkline_prose::story::status;
use inkline_prose::text::Span;
use inkline_prose::text::chapter_name::{self, number_of_key};
use inkline_prose::text::numerals;
use regex::Regex;

use super::toc::GONE;

pub struct Mention {
    pub key: String,
    /// It has 第, or is in a list that has. `每3章` counts chapters, and names none.
    pub is_ordinal: bool,
    whole: Span,
    numeral: Option<Span>,
    /// It shares its 第 or its 章 with the others of a list.
    is_listed: bool,
}

/// In order.
pub fn all(text: &str) -> Vec<Mention> {
    static GONE_KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("{GONE}（[^）]*）")).expect("valid"));
    let mut mentions: Vec<Mention> = Vec::new();
    let mut list_is_open = false;
    for (number, numeral) in status::chapters_named(text) {
        let start = text[..numeral.start].trim_end().strip_suffix('第').map(str::len);
        let end = text[numeral.end..].trim_start().strip_prefix('章').map(|rest| text.len() - rest.len());
        let continues_ordinal = list_is_open && mentions.last().is_some_and(|last| last.is_ordinal);
        mentions.push(Mention {
            key: chapter_name::key(number),
            is_ordinal: start.is_some() || continues_ordinal,
            whole: start.unwrap_or(numeral.start)..end.unwrap_or(numeral.end),
            numeral: Some(numeral),
            is_listed: list_is_open || end.is_none(),
        });
        list_is_open = end.is_none();
    }
    if text.contains(GONE) {
        for gone in GONE_KEY.find_iter(text) {
            mentions.retain(|mention| mention.whole.end <= gone.start() || gone.end() <= mention.whole.start);
            let key = gone.as_str().to_owned();
            mentions.push(Mention {
                key,
                is_ordinal: true,
                whole: gone.range(),
                numeral: None,
                is_listed: false,
            });
        }
    }
    mentions.sort_by_key(|mention| mention.whole.start);
    mentions
}

/// The text with each of those mentions, which are in order, naming the chapter of its key.
pub fn rekey(text: &str, renamed: &[(Mention, String)]) -> String {
    // A list with a chapter that has no number cannot share one 第 and one 章.
    let breaks_list = renamed.iter().any(|(mention, key)| mention.is_listed && number_of_key(key).is_none());
    let mut shown = text.to_owned();
    for (mention, key) in renamed.iter().rev() {
        let numeral = mention.numeral.clone().filter(|_| !(breaks_list && mention.is_listed));
        match (number_of_key(key), numeral) {
            (Some(number), Some(numeral)) => {
                shown.replace_range(numeral.clone(), &numerals::respell(&text[numeral], number));
            }
            (Some(number), None) => shown.replace_range(mention.whole.clone(), &format!("第{number}章")),
            (None, _) => shown.replace_range(mention.whole.clone(), key),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Chapter 3 is deleted.
    fn after_deleting(text: &str) -> String {
        let rename = |mention: Mention| {
            let key = match number_of_key(&mention.key) {
                Some(3) => format!("{GONE}（3）"),
                Some(number) if number > 3 => chapter_name::key(number - 1),
                _ => mention.key.clone(),
            };
            (mention, key)
        };
        rekey(text, &all(text).into_iter().map(rename).collect::<Vec<_>>())
    }

    #[test]
    fn every_number_of_a_range_or_a_list_moves() {
        assert_eq!(after_deleting("第5-6章卧床"), "第4-5章卧床");
        assert_eq!(after_deleting("第五、六、九章出场"), "第四、五、八章出场");
        assert_eq!(
            after_deleting("第2到第 7 章在京城；20岁，第9章回乡"),
            "第2到第 6 章在京城；20岁，第8章回乡"
        );
    }

    #[test]
    fn a_list_that_loses_a_chapter_names_each_in_full() {
        assert_eq!(after_deleting("第2、3、5章出场"), "第2章、已删的章（3）、第4章出场");
    }
}
