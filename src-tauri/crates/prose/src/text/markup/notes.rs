//! What the author wrote for themselves: front matter, `<!-- -->` and `%% %%`.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::front_matter;
use crate::text::{self, Span, is_blank};

const PERCENTS: &str = "%%";
const HTML_OPENER: &str = "<!--";
const HTML_CLOSER: &str = "-->";
/// Among these, `%%` is part of a curse: `#￥%%&`.
const CURSE_MARKS: &str = "@#$%^&*￥";
const CLAUSE_ENDS: &str = "，。！？；、…”」』）,.!?\"";
/// No curse is longer, and a line of nothing else must not take long.
const CURSE_CHARS: usize = 12;

#[derive(Default)]
struct Scan {
    notes: Vec<Span>,
    /// Each mark that lacks its other half, with what it hides.
    unpaired: Vec<Span>,
}

/// Where the front matter and the comments lie, in order. An unclosed comment takes the rest of its line.
pub fn notes(source: &str) -> Vec<Span> {
    scan(source).notes
}

/// The line, counted from 1, of a mark that leaves it unknown how far a note reaches.
pub fn line_of_unpaired_note(source: &str) -> Option<usize> {
    let Scan { notes, unpaired } = scan(source);
    let first = unpaired.first()?;
    let body = front_matter(source).len();
    // The mark that is left over need not be the one that lost its partner.
    let may_be_mispaired = |note: &Span| note.start >= body && source[note.clone()].contains(['\n', '\r']);
    let ends_chapter = notes.last() == Some(first) && text::trim(&source[first.end..]).is_empty();
    let has_words = source[first.clone()].contains(text::is_letter);
    if ends_chapter && has_words && !notes.iter().any(may_be_mispaired) {
        return None;
    }
    Some(text::lines(&source[..first.start]).count())
}

fn scan(source: &str) -> Scan {
    static MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new("<!--|-->|%{2,}").expect("valid"));
    let mut scan = Scan::default();
    let mut from = front_matter(source).len();
    if from > 0 {
        scan.notes.push(0..from);
    }
    // Most chapters have none, and need not wait for the pattern to be built.
    if memchr::memchr3(b'<', b'>', b'%', source.as_bytes()).is_none() {
        return scan;
    }
    while let Some(mark) = MARK.find_at(source, from) {
        from = mark.end();
        let rest = &source[from..];
        let length = match mark.as_str() {
            HTML_OPENER => html_length(rest),
            HTML_CLOSER => {
                if closes_lost_note(&source[..mark.start()], rest) {
                    scan.unpaired.push(mark.range());
                }
                continue;
            }
            _ if opens_note(source, mark.range()) => percent_length(rest),
            _ => continue,
        };
        from += length.unwrap_or_else(|| first_line(rest).len());
        scan.notes.push(mark.start()..from);
        if length.is_none() {
            scan.unpaired.push(mark.start()..from);
        }
    }
    scan
}

fn first_line(text: &str) -> &str {
    text::lines(text).next().unwrap_or_default()
}

/// A closer that comes after another opener is that one's.
fn html_length(rest: &str) -> Option<usize> {
    let own = rest.split(HTML_OPENER).next()?;
    Some(own.find(HTML_CLOSER)? + HTML_CLOSER.len())
}

fn percent_length(rest: &str) -> Option<usize> {
    let closer = rest.find(PERCENTS)?;
    let run = rest[closer..].bytes().take_while(|&byte| byte == b'%').count();
    // Four are the end of one note and the start of the next.
    Some(closer + if run == 2 * PERCENTS.len() { PERCENTS.len() } else { run })
}

/// Inside a line, or with a longer shaft, `-->` is an arrow.
fn closes_lost_note(before: &str, rest: &str) -> bool {
    let next = rest.trim_start_matches([' ', '\t', '　']).chars().next();
    !before.ends_with('-') && matches!(next, None | Some('\n' | '\r'))
}

/// `100%%。`, a curse and a row of percent signs open nothing.
fn opens_note(source: &str, mark: Span) -> bool {
    let is_symbol = |c: &char| CURSE_MARKS.contains(*c);
    let before = text::last_chars(&source[..mark.start], CURSE_CHARS);
    let after = text::first_chars(&source[mark.end..], CURSE_CHARS);
    let beside = before.chars().rev().take_while(is_symbol).chain(after.chars().take_while(is_symbol));
    let symbols: HashSet<char> = beside.collect();
    if symbols.len() > 1 || mark.len() > 3 {
        return false;
    }
    let ends_clause = after.chars().find(|c| !is_symbol(c)).is_some_and(|c| CLAUSE_ENDS.contains(c));
    let is_closed_in_line = || {
        let rest = &source[mark.end..];
        rest.find(PERCENTS).is_some_and(|closer| !rest[..closer].contains(['\n', '\r']))
    };
    if before.ends_with(|c: char| c.is_ascii_digit()) {
        return !ends_clause && is_closed_in_line();
    }
    !ends_clause || before.chars().next_back().is_none_or(is_blank) || is_closed_in_line()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::markup::lines;

    fn shown(source: &str) -> String {
        lines(source, &notes(source)).map(|line| line.shown).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn notes_are_hidden() {
        for source in [
            "---\ntitle: 借伞\ntags:\n  - 雨\n---\n雨停了。",
            "\u{FEFF}---\r\n标题: 借伞\r\n...\r\n\r\n　　雨停了。\r\n",
            "+++\ntitle = \"借伞\"\n+++\n雨停了。",
            "%%待改%%雨停了。<!-- 第二稿 -->",
            "雨<!-- 或 %% 雪 -->停%% 住 %%了。",
            "%%\n# 备忘\n伞是谁的？\n%%\n雨停了。\n<!--\n\n下章还伞\n-->",
            "雨停了。%%伞是谁的？\n\n下章再说%%",
            "%%#待改%%%%？？%%雨停了。%%%重写%%%",
            "雨停了。%%还没写完",
            "雨停了。\n<!-- 还没写完\n",
        ] {
            assert_eq!(shown(source), "雨停了。", "{source}");
            assert_eq!(line_of_unpaired_note(source), None, "{source}");
        }
    }

    #[test]
    fn prose_that_resembles_a_note_is_shown() {
        for source in [
            "---|雨停了。|---|天亮了。",
            "---|他说:走吧。|雨停了。|---",
            "“#￥%%&！”他骂。“@%%*！”",
            "涨了100%%。|又跌了50%%，再跌5%%。",
            "等级 3 --> 4|%%%%%%|出口 --->",
        ] {
            let typed = source.replace('|', "\n");
            assert_eq!(shown(&typed), source);
            assert_eq!(line_of_unpaired_note(&typed), None, "{source}");
        }
    }

    #[test]
    fn a_mark_without_its_partner_is_named_by_its_line() {
        for (source, line) in [
            ("雨。|%%伞是她偷的|下章揭开|天亮了。", 2),
            ("雨。<!-- 没写完|天亮了。<!-- 改 -->", 1),
            ("下章揭开%%|天亮了。", 1),
            ("伞是她偷的|下章揭开%%", 2),
            ("伞是她偷的|-->|天亮了。", 2),
            ("%%没写完|雨。|%%改%%天亮了。", 3),
        ] {
            assert_eq!(line_of_unpaired_note(&source.replace('|', "\r\n")), Some(line), "{source}");
        }
    }
}
