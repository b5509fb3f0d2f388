//! What a preview says of a split: what is missing, what was assumed, and what will not reach readers.

use inkline_prose::split::{Piece, Slip, Split};
use inkline_prose::text::{self, is_garbled, markup};

use crate::book::names;

const MOST_NAMED: usize = 5;

/// `loss` is what reading the file has already lost.
pub fn on(split: &Split, loss: Option<&str>) -> Vec<String> {
    let with = |slip: Slip| numbers(split, |piece| piece.slip == Some(slip));
    let about = [
        (split.missing.clone(), "的标题没有找到：可能原文就缺，也可能连在上一章里"),
        (split.duplicates.clone(), "出现了不止一次，都已保留，章号顺延"),
        (with(Slip::Glued), "的标题和正文连在同一行里，已按前后的章号拆开"),
        (with(Slip::Misspelt), "的标题少了字或有错字，已按前后的章号认作标题"),
        (with(Slip::Displaced), "在原文里的顺序不对，章号不变，已按章号排好"),
    ];
    let about = about.into_iter().filter(|(numbers, _)| !numbers.is_empty());
    let mut remarks =
        Vec::from_iter(about.map(|(numbers, remark)| format!("第 {} 章{remark}。", names::ranges(&numbers))));
    remarks.extend(misprints(split));
    remarks.extend(private_notes(split.source));
    let unreadable = String::from_iter(loss.map(str::to_owned).into_iter().chain(garbled(split)));
    remarks.extend((!unreadable.is_empty()).then_some(unreadable));
    remarks
}

fn numbers(split: &Split, test: impl Fn(&Piece) -> bool) -> Vec<u32> {
    split.reading_order().into_iter().filter(|piece| test(piece)).filter_map(|piece| piece.number).collect()
}

fn garbled(split: &Split) -> Option<String> {
    let has_garble = |piece: &Piece| split.source[piece.span.clone()].contains(is_garbled);
    let chapters = Some(numbers(split, has_garble)).filter(|numbers| !numbers.is_empty());
    let mut places = Vec::from_iter(chapters.map(|numbers| format!("第 {} 章", names::ranges(&numbers))));
    let extras = split.pieces.iter().filter(|piece| piece.number.is_none() && has_garble(piece));
    places.extend(extras.take(MOST_NAMED).map(|piece| format!("「{}」", piece.title)));
    (!places.is_empty()).then(|| {
        format!("{}里有乱码或网站专用的字符，读者看不到这些字；校对会标出每一处。", places.join("、"))
    })
}

fn misprints(split: &Split) -> Option<String> {
    let misprinted = split.pieces.iter().filter(|piece| piece.slip == Some(Slip::Misprinted));
    let said = |piece: &Piece| Some(format!("「第{}章」当作第 {} 章", piece.printed?, piece.number?));
    let mut all: Vec<String> = misprinted.filter_map(said).collect();
    let more = if all.len() > MOST_NAMED { format!("等 {} 处", all.len()) } else { String::new() };
    all.truncate(MOST_NAMED);
    (!all.is_empty()).then(|| format!("有的章号和前后对不上，像是写错了：{}{more}。", all.join("，")))
}

/// Notes stay in their chapters, but no export has them.
fn private_notes(source: &str) -> Option<String> {
    let mut notes = markup::notes(source);
    let story_starts = markup::front_matter(source).len();
    notes.retain(|note| note.start >= story_starts);
    let line = text::lines(&source[..=notes.first()?.start]).count();
    Some(format!(
        "有 {} 处 %% %% 或 <!-- --> 里的字算作备注，第一处在第 {line} 行：它们留在章里，但不会导出。如果是正文，请删去记号。",
        notes.len()
    ))
}
