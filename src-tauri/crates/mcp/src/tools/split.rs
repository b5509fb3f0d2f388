use std::collections::HashSet;

use inkline_library::fail;
use inkline_library::import::novel::{self, Preview};
use inkline_library::import::placement::{Consent, Placement};
use inkline_library::import::removals::{Removal, RemovalPlace};
use inkline_library::prose::split::{Kind as PieceKind, Options};
use inkline_library::prose::text::clip;

use super::prelude::*;
use crate::registry::tool::length_range;
use inkline_library::open;

const LISTED_NUMBERS: usize = 60;
const LISTED_EXTRAS: usize = 10;
const LISTED_REMOVALS: usize = 6;
/// A page of cuts holds about so many characters, and each cut costs some beside its own.
const PAGE_CHARS: usize = 6000;
const ROW_CHARS: usize = 100;

pub const TOOL: Tool = Tool {
    name: "novel_split",
    title: "整本拆章",
    about: "把整本 TXT 一次拆成章节",
    description: "把整本 TXT、docx 或 EPUB 拆成章节并去掉广告。先 preview，再 apply。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Adds(|call| call.has(|args: Arguments| args.action == Action::Apply)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Preview,
    Apply,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Method {
    #[default]
    Auto,
    Length,
}

impl OneOf for Action {}
impl OneOf for Method {}

arguments! {
    struct Arguments {
        novel_name: String => novel(),
        action: Action = Action::Preview,
        book: Option<String> => about("同时放进书库里的这本书"),
        mode: Method = Method::Auto => about("length 强制按字数"),
        heading_like: Option<String> => about("照原文里这行标题的样子拆"),
        min_chars: Option<usize> => min_chars(),
        max_chars: Option<usize> => max_chars(),
        saved_only: Option<bool> => about("只把 save_chapter 存过的章放进书"),
        keep: Vec<String> = Vec::new() => about("不要去掉的 cuts 的 id"),
        offset: Option<usize> => at_least(1),
        revise: Option<bool> => revise(),
        overwrite: Vec<String> = Vec::new() => overwrite(),
    }
}

#[derive(Serialize, JsonSchema)]
struct Frequent {
    reason: &'static str,
    text: String,
    count: usize,
}

#[derive(Serialize, JsonSchema)]
struct Cut {
    reason: &'static str,
    #[serde(flatten)]
    place: RemovalPlace,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    action: &'static str,
    book: Option<String>,
    encoding: &'static str,
    method: &'static str,
    chapter_count: usize,
    word_count: usize,
    first_heading: Option<String>,
    last_heading: Option<String>,
    /// Each list is cut short; its count is whole.
    extras: Vec<String>,
    extra_count: usize,
    missing: Vec<u32>,
    missing_count: usize,
    duplicates: Vec<u32>,
    duplicate_count: usize,
    removals: Vec<Frequent>,
    removed_count: usize,
    /// A page of all that cleaning takes out, each in its line.
    cuts: Vec<Cut>,
    #[serde(flatten)]
    paging: Paging,
    hard_wrapped: bool,
    notes: Vec<String>,
    /// Files new to the book, and chapters kept out of it by another with their number or their text.
    written: usize,
    conflicts: usize,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let novel = call.novel(&args.novel_name)?;
    let (min_chars, max_chars) = length_range(args.min_chars, args.max_chars)?;
    let mut options = Options {
        by_length: args.mode == Method::Length,
        min_chars,
        max_chars,
        like: args.heading_like,
        ..Options::default()
    };
    if !args.keep.is_empty() {
        options.keep = known_ids(&args.keep, &novel::preview(&novel.path, &options, None)?)?;
    }
    let book = args.book.as_deref().map(|name| open::book_named(&call.library, name)).transpose()?;
    let consent = Consent { revise: args.revise == Some(true), overwrite: args.overwrite };
    let applies = args.action == Action::Apply;
    let (preview, placements, outcome) = if applies {
        let applied = novel.apply(&options, book.as_ref(), args.saved_only == Some(true), &consent)?;
        let outcome = format!(
            "原文和清洗稿在 {}：新存 {} 段，此前存过的 {} 段保持原样。",
            novel.output.display(),
            applied.saved,
            applied.kept
        );
        (applied.preview, applied.placements, outcome)
    } else {
        let preview = novel::preview(&novel.path, &options, book.as_ref())?;
        let placements = preview.pieces.iter().filter_map(|piece| piece.placement.clone()).collect();
        (preview, placements, "这是预览，没有写入任何文件。".to_owned())
    };
    let output = Output {
        action: if applies { "apply" } else { "preview" },
        book: book.map(|book| book.name.clone()),
        ..summarise(preview, &placements, args.offset)
    };
    let mut lines = lines(&output);
    lines.extend(
        output
            .book
            .as_ref()
            .map(|book| format!("《{book}》：{}。", render::placements(placements.iter(), applies))),
    );
    lines.push(outcome);
    let next = (!applies)
        .then_some("确认后用 action=\"apply\"，带上 book 即可放进书库；不该去掉的，把 id 放进 keep。");
    Ok(Reply::new(&output, render::framed(novel.path.display(), "novel-split", &lines)).then(next))
}

/// A mistyped id would lose the very words that it was meant to keep.
fn known_ids(typed: &[String], preview: &Preview) -> Result<Vec<usize>> {
    let places = preview.removals.iter().flat_map(|removal| &removal.places);
    let known: HashSet<usize> = places.map(|place| place.id).collect();
    let mut ids = Vec::new();
    for id in typed {
        match id.parse() {
            Ok(id) if known.contains(&id) => ids.push(id),
            _ => fail!(
                Invalid,
                "keep 里的「{}」不是任何一处的 id。请先 preview，照抄 cuts 里的 id。",
                clip(id, 20)
            ),
        }
    }
    Ok(ids)
}

fn frequent(removals: &[Removal]) -> Vec<Frequent> {
    let row = |removal: &Removal| Frequent {
        reason: removal.reason,
        text: clip(&removal.text, 40),
        count: removal.places.iter().filter(|place| !place.kept).count(),
    };
    let mut rows: Vec<Frequent> = removals.iter().map(row).filter(|row| row.count > 0).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.count));
    rows
}

fn page_of_cuts(removals: Vec<Removal>, offset: Option<usize>) -> (Vec<Cut>, Paging) {
    let mut cuts = Vec::new();
    for Removal { reason, places, .. } in removals {
        for place in places {
            // Only a tag or a line of front matter is ever longer than a page.
            cuts.push(Cut { reason, place: RemovalPlace { text: clip(&place.text, PAGE_CHARS), ..place } });
        }
    }
    let mut chars = 0;
    let fitting = cuts.iter().skip(offset.unwrap_or(1) - 1).take_while(|cut| {
        chars += ROW_CHARS + cut.place.text.chars().count();
        chars <= PAGE_CHARS
    });
    let size = fitting.count().max(1);
    Paging::of(cuts, offset, size)
}

fn summarise(preview: Preview, placements: &[Placement], offset: Option<usize>) -> Output {
    let Preview { pieces, missing, duplicates, removals, .. } = preview;
    let headings =
        |kind| pieces.iter().filter(move |piece| piece.kind == kind).map(|piece| clip(&piece.heading, 30));
    let first = |numbers: &[u32]| numbers.iter().take(LISTED_NUMBERS).copied().collect();
    let frequent = frequent(&removals);
    let (cuts, paging) = page_of_cuts(removals, offset);
    Output {
        action: "preview",
        book: None,
        encoding: preview.encoding,
        method: if preview.by_length { "length" } else { "headings" },
        chapter_count: preview.chapter_count,
        word_count: pieces.iter().map(|piece| piece.chars).sum(),
        first_heading: headings(PieceKind::Chapter).next().filter(|_| !preview.by_length),
        last_heading: headings(PieceKind::Chapter).next_back().filter(|_| !preview.by_length),
        extras: headings(PieceKind::Extra).take(LISTED_EXTRAS).collect(),
        extra_count: headings(PieceKind::Extra).count(),
        missing: first(&missing),
        missing_count: missing.len(),
        duplicates: first(&duplicates),
        duplicate_count: duplicates.len(),
        removed_count: frequent.iter().map(|row| row.count).sum(),
        removals: frequent.into_iter().take(LISTED_REMOVALS).collect(),
        cuts,
        paging,
        hard_wrapped: preview.hard_wrapped,
        notes: preview.notes,
        written: placements.iter().filter(|placement| placement.is_written()).count(),
        conflicts: placements.iter().filter(|placement| placement.is_kept_out()).count(),
    }
}

fn lines(output: &Output) -> Vec<String> {
    let Output { chapter_count, word_count, encoding, extra_count, removed_count, .. } = output;
    let method = if output.first_heading.is_some() { "按标题" } else { "按字数" };
    let mut lines = vec![format!("{method}拆出 {chapter_count} 章，全文 {word_count} 字（编码 {encoding}）")];
    lines.extend(
        output
            .first_heading
            .iter()
            .zip(&output.last_heading)
            .map(|(first, last)| format!("从「{first}」到「{last}」")),
    );
    lines.extend(
        (*extra_count > 0).then(|| format!("另有 {extra_count} 篇不计章号：{}", output.extras.join("、"))),
    );
    lines.extend(output.notes.iter().cloned());
    lines.extend(output.hard_wrapped.then(|| "原文是硬换行的，已接回成段落。".to_owned()));
    lines
        .extend((*removed_count > 0).then(|| format!("清洗去掉 {removed_count} 处（原文照存），最多的是：")));
    lines.extend(
        output
            .removals
            .iter()
            .map(|removal| format!("- {} ×{}：{}", removal.reason, removal.count, removal.text)),
    );
    if !output.cuts.is_empty() {
        lines.push("逐处如下，⟦⟧ 里是去掉的字：".to_owned());
    }
    for Cut { reason, place: RemovalPlace { id, line, before, text, after, kept } } in &output.cuts {
        let fate = if *kept { "，已保留" } else { "" };
        lines.push(format!("- id {id}（第 {line} 行，{reason}{fate}）：{before}⟦{text}⟧{after}"));
    }
    lines.extend(output.paging.rest());
    lines
}
