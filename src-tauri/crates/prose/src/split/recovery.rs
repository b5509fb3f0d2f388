//! Looks for a heading that the count calls for, between its neighbours: glued to a paragraph, or mistyped.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::candidates::{Candidate, Link};
use super::heading::{self, Form};
use super::reading::{Family, title};
use super::{Line, Slip};
use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{self, is_blank, span_of};

const LONGEST_HEADING: usize = 40;
const LONGEST_TITLE: usize = 20;
/// How far on each side the headings are asked whether one of them has a number already.
const NEIGHBOURS: usize = 8;
const SENTENCE_ENDS: [char; 9] = ['。', '！', '？', '…', '”', '」', '』', '!', '?'];
/// `第三天` counts days.
const MEASURES: &str = "天日年次个個名号號位层層页頁条條种種句步卷部篇集节節回话話件声場场轮代批排行招道";

pub struct Recovered<'a> {
    pub start: usize,
    /// Where its chapter's text begins, if that is on the same line.
    pub end: Option<usize>,
    pub number: u32,
    pub title: &'a str,
    pub slip: Option<Slip>,
}

pub fn find<'a>(
    chain: &[Link],
    candidates: &[Candidate],
    lines: &[Line<'a>],
    source: &'a str,
) -> Vec<Recovered<'a>> {
    let line_of = |link: &Link| lines.partition_point(|line| line.start < candidates[link.at].start);
    let is_junk = |line: &Line| {
        let at = candidates.binary_search_by_key(&line.start, |candidate| candidate.start);
        at.is_ok_and(|at| candidates[at].junk.is_some())
    };
    let number_at = |nth: usize| chain.get(nth).map(|link| link.reading.number);
    let mut found = Vec::new();
    let mut last = 0;
    for nth in 0..=chain.len() {
        let Some(model) = chain.get(nth.saturating_sub(1)) else { break };
        let own = number_at(nth);
        let is_misprint = own.is_some_and(|own| {
            nth > 0
                && own != 1
                && number_at(nth + 1).is_some_and(|next| next > last + 1 && (own > next || own <= last))
        });
        let below = if is_misprint { number_at(nth + 1).map(|next| next - 1) } else { own };
        let below = below.filter(|&below| below > last);
        let near = &chain[nth.saturating_sub(NEIGHBOURS)..chain.len().min(nth + NEIGHBOURS)];
        let is_elsewhere = near.iter().any(|link| link.reading.number == last + 1);
        let counts_anew = near.iter().filter(|link| link.reading.number == 1).count() > 1;
        let from = if nth == 0 { 0 } else { line_of(model) + 1 };
        let until = chain.get(nth).map_or(lines.len(), line_of);
        if own != Some(last + 1) && (!is_elsewhere || counts_anew) {
            for line in lines[from..until].iter().filter(|line| !is_junk(line)) {
                let gap = Gap {
                    family: model.reading.family,
                    wanted: last + 1..below.unwrap_or(last + 2),
                    is_closed: below.is_some() && nth > 0,
                };
                let recovered = gap.fill(line, source);
                last = recovered.last().map_or(last, |heading| {
                    if gap.wanted.contains(&heading.number) { heading.number } else { last + 1 }
                });
                found.extend(recovered);
            }
        }
        last = if is_misprint { last + 1 } else { own.unwrap_or(last) };
    }
    found
}

struct Gap {
    family: Family,
    wanted: Range<u32>,
    /// A heading on each side shows that chapters are missing.
    is_closed: bool,
}

impl Gap {
    fn fill<'a>(&self, line: &Line<'a>, source: &'a str) -> Vec<Recovered<'a>> {
        if self.wanted.is_empty() || self.family.is_loose() {
            return Vec::new();
        }
        let is_sure = self.is_closed && self.family == Family::Chapter;
        let alone = is_sure.then(|| self.on_its_own_line(line)).flatten();
        if let Some(heading) = alone.or_else(|| self.ending_paragraph(line, source)) {
            return vec![heading];
        }
        if is_sure { self.amid_text(line, source) } else { Vec::new() }
    }

    /// `第34夜渡`, `34章 夜渡`, `第34张`, `第35章 他回来了。`, or a heading whose number is far out.
    fn on_its_own_line<'a>(&self, line: &Line<'a>) -> Option<Recovered<'a>> {
        static LOOSE: LazyLock<Regex> = LazyLock::new(|| {
            regex(&format!(r"^(?P<mark>[第弟地笫])?\s*(?P<n>[{NUMERAL_CLASS}]+)\s*(?P<unit>[章张掌漳彰障])?"))
        });
        let words = heading::bare(line.text);
        if text::first_chars(words, LONGEST_HEADING).len() < words.len() {
            return None;
        }
        let at_line =
            |number, title, slip| Some(Recovered { start: line.start, end: None, number, title, slip });
        if let Some(Form::Numbered(readings)) = heading::form(words)
            && readings[0].family == self.family
        {
            let reading = &readings[0];
            let is_set_apart = words.ends_with(reading.title)
                && words[..words.len() - reading.title.len()].ends_with(is_blank);
            let fits = reading.certain || is_set_apart && self.wanted.contains(&reading.number);
            return at_line(reading.number, reading.title, None).filter(|_| fits);
        }
        let found = LOOSE.captures(words)?;
        let number = numerals::parse(&found["n"]).filter(|number| self.wanted.contains(number))?;
        let rest = &words[found.get(0)?.end()..];
        let is_heading = match (found.name("mark"), found.name("unit")) {
            (None, None) => false,
            (Some(_), None) => !rest.starts_with(|c| MEASURES.contains(c)),
            (_, Some(unit)) => {
                unit.as_str() == "章"
                    || rest.is_empty()
                    || found["n"].is_ascii()
                    || rest.starts_with(is_blank)
            }
        };
        at_line(number, title(rest), Some(Slip::Misspelt)).filter(|_| is_heading && !heading::is_prose(words))
    }

    /// `……他走了。第8章 夜渡`
    fn ending_paragraph<'a>(&self, line: &Line<'a>, source: &'a str) -> Option<Recovered<'a>> {
        let ending = text::last_chars(line.text, LONGEST_HEADING);
        ending.match_indices(SENTENCE_ENDS).find_map(|(at, end)| {
            let tail = ending[at + end.len()..].trim_start_matches(is_blank);
            let Form::Numbered(readings) = heading::form(tail)? else { return None };
            let reading = readings.into_iter().find(|reading| reading.family == self.family)?;
            let is_believed = reading.certain || self.is_closed && self.family > Family::Section;
            (is_believed && self.wanted.contains(&reading.number) && !tail.ends_with(['”', '」'])).then(
                || Recovered {
                    start: span_of(source, tail).start,
                    end: None,
                    number: reading.number,
                    title: reading.title,
                    slip: Some(Slip::Glued),
                },
            )
        })
    }

    /// `第8章 夜渡　　雨停了……`, at the start of a paragraph or after one of its sentences.
    fn amid_text<'a>(&self, line: &Line<'a>, source: &'a str) -> Vec<Recovered<'a>> {
        static MARKER: LazyLock<Regex> = LazyLock::new(|| {
            regex(&format!(
                r"第(?P<n>[{NUMERAL_CLASS}]+)[章回](?:\s+(?P<title>[^\s。，“「]{{1,{LONGEST_TITLE}}}))?\s"
            ))
        });
        let mut found: Vec<Recovered> = Vec::new();
        for marker in MARKER.captures_iter(line.text) {
            let whole = marker.get(0).expect("the whole match");
            let before = line.text[..whole.start()].trim_end();
            let least = found.last().map_or(0, |last| last.number + 1);
            let number = numerals::parse(&marker["n"])
                .filter(|number| self.wanted.contains(number) && *number >= least);
            let is_spoken =
                || before.rmatches(['“', '「', '”', '」']).next().is_some_and(|mark| "“「".contains(mark));
            let opens = || before.is_empty() || before.ends_with(SENTENCE_ENDS) && !is_spoken();
            if let Some(number) = number.filter(|_| opens()) {
                let span = span_of(source, whole.as_str().trim_end());
                found.push(Recovered {
                    start: if before.is_empty() { line.start } else { span.start },
                    end: Some(span.end),
                    number,
                    title: marker.name("title").map_or("", |title| title.as_str()),
                    slip: Some(Slip::Glued),
                });
            }
        }
        found
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}
