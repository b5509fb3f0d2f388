//! How the story stands, worked out from the records, and whether the author's own status card still says so.

use std::sync::LazyLock;

use inkline_prose::story::state::State;
use inkline_prose::text::clip;
use inkline_prose::text::numerals::{self, NUMERAL_CLASS};
use regex::Regex;

use super::dossier::Dossier;
use super::planning;
use super::summaries::Recap;
use crate::Book;
use crate::book::toc::Chapter;
use crate::log::change::Purpose;
use crate::log::index::{CHAPTER, FILE};
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;

/// A card that was written so many chapters ago no longer tells how things stand.
const OUTDATING_CHAPTERS: usize = 3;
const NAMES_IN_A_LINE: usize = 8;
const NAME_CHARS: usize = 20;

/// As the chapter of that number opens.
pub fn derived(book: &Book, dossier: &Dossier, recap: &Recap, number: u32) -> Vec<String> {
    let is_written =
        |chapter: &&Chapter| chapter.word_count() > 0 && chapter.number.is_some_and(|own| own < number);
    let written: Vec<&Chapter> = book.chapters().iter().filter(is_written).collect();
    let Some(last) = written.last().and_then(|chapter| chapter.number) else { return Vec::new() };
    let chars: usize = written.iter().map(|chapter| chapter.word_count()).sum();
    let mut lines = vec![format!("已写到第 {last} 章，共 {chars} 字")];
    let mut earlier = recap.chapters.iter().rev().filter(|(own, _)| *own < number);
    if let Some((own, summary)) = earlier.find(|(_, summary)| !summary.when.text().is_empty()) {
        lines.push(format!("故事里的时间：{}（第 {own} 章）", clip(&summary.when.text(), 2 * NAME_CHARS)));
    }
    for state in [State::Dead, State::Away, State::Lost] {
        let mut names = Vec::new();
        for entity in &dossier.entities {
            if let Some(turn) = entity.state_at(number).filter(|turn| turn.state == state) {
                let since = turn.since.map_or_else(String::new, |since| format!("（第 {since} 章）"));
                names.push((turn.since, format!("{}{since}", clip(&entity.name, NAME_CHARS))));
            }
        }
        lines.extend(latest_of(state.label(), names));
    }
    let mut holdings = Vec::new();
    for thing in dossier.in_table(RecordKind::Items) {
        if let Some(turn) = thing.state_at(number).filter(|_| !thing.owner_at(number).is_empty()) {
            let [name, owner] = [&thing.name, thing.owner_at(number)].map(|name| clip(name, NAME_CHARS));
            holdings.push((turn.since, format!("{name}在{owner}那里")));
        }
    }
    lines.extend(latest_of("东西的下落", holdings));
    lines
}

fn latest_of(label: &str, mut dated: Vec<(Option<u32>, String)>) -> Option<String> {
    dated.sort_by_key(|(since, _)| std::cmp::Reverse(*since));
    let more = if dated.len() > NAMES_IN_A_LINE { format!("等 {} 个", dated.len()) } else { String::new() };
    let names: Vec<String> = dated.into_iter().take(NAMES_IN_A_LINE).map(|(_, name)| name).collect();
    (!names.is_empty()).then(|| format!("{label}：{}{more}", names.join("、")))
}

/// How many chapters have been written since the author's own card was, if that is too many.
pub fn chapters_behind(book: &Book) -> Option<usize> {
    static PROGRESS: LazyLock<Regex> = LazyLock::new(|| {
        let lead = "已写[到至完]|^[-* ]*写[到至]|更新[到至]|进度|最新章节|当前章节";
        Regex::new(&format!(r"(?m)(?:{lead})[：:*\s]*第\s*([{NUMERAL_CLASS}]+)\s*章")).expect("valid")
    });
    let text = planning::own_lines(book, Sheet::Status).ok()?.join("\n");
    if text.is_empty() {
        return None;
    }
    let stated = PROGRESS.captures_iter(&text).filter_map(|found| numerals::parse(&found[1])).max();
    let by_its_words = stated.map_or(0, |stated| book.toc.highest_number().saturating_sub(stated) as usize);
    Some(by_its_words.max(chapters_added_since(book))).filter(|&behind| behind >= OUTDATING_CHAPTERS)
}

fn chapters_added_since(book: &Book) -> usize {
    let log = book.log();
    let purpose = |line: u32| log.index.lines[line as usize].purpose;
    let steps = log.index.trail(FILE, Sheet::Status.title());
    let Some(written) =
        steps.iter().rfind(|step| step.is_own_state() && purpose(step.line) != Purpose::Replacement)
    else {
        return 0;
    };
    let is_newer = |chapter: &&Chapter| {
        let first = log.index.trail(CHAPTER, chapter.id()).first();
        first.is_some_and(|first| first.at > written.at && purpose(first.line) != Purpose::Beginning)
    };
    book.chapters().iter().filter(is_newer).count()
}

/// As the next chapter opens.
pub fn derived_now(book: &Book) -> Vec<String> {
    let recap = book.library.tolerate("摘要", Recap::of(book)).unwrap_or_default();
    derived(book, &Dossier::of(book), &recap, book.next_number())
}

/// The author's `own` card, marked if it is old, and then the derived one. `None` if there is neither.
pub fn in_full(book: &Book, own: Option<String>) -> Option<String> {
    let mut parts = Vec::from_iter(own);
    parts.extend(chapters_behind(book).map(|behind| format!("（以上写于 {behind} 章之前，已经过时。）")));
    let derived = derived_now(book);
    if !derived.is_empty() {
        parts.push(format!("【墨线据记录整理的现状】\n{}", derived.join("\n")));
    }
    (!parts.is_empty()).then(|| parts.join("\n"))
}
