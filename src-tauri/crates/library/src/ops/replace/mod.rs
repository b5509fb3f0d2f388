//! Replacing words through a book and its records: previewed place by place, all or nothing, and undoable.

mod left;
mod places;
mod records;

use std::collections::HashSet;

use inkline_prose::notes::links;
use inkline_prose::text::stable_hash;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::book::chapter_text::ChapterText;
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapters, note_file};
use crate::disk::text::require_text;
use crate::log::authorship::Authorship;
use crate::log::change::Purpose;
use crate::log::maker::Maker;
use crate::story::notes;
use crate::style::selection;
use crate::{Actor, Book, BookHandle, Result, fail, limits};
use places::{Occurrence, Sweep};
use records::Rewrites;

const LONGEST_CHARS: usize = 500;

#[derive(Default, Deserialize, TS)]
#[ts(rename = "Replacement")]
pub struct Request {
    pub find: String,
    pub replace: String,
    /// Names or ranges. With none it is the whole book, and its records too.
    pub chapters: Vec<String>,
    /// The author's own notes in a project folder too.
    pub notes: bool,
    /// Ids of places to leave as they are.
    pub unticked: HashSet<String>,
    /// The `seal` of the preview that those ids come from.
    pub seal: Option<String>,
}

#[derive(Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Replaced {
    /// Places in chapters, and how many chapters they are in.
    pub count: usize,
    pub chapter_count: usize,
    /// Places in cards, threads, summaries, word lists, planning files and the note on the voice.
    pub record_count: usize,
    /// Places in the author's own notes. If those were asked for, they are among the records'.
    pub note_count: usize,
    /// Places that stay because their chapters are locked, and the first of those chapters.
    pub locked_count: usize,
    pub locked: Vec<String>,
    /// Where else the words stand and will stay, each in words.
    pub left: Vec<String>,
    /// The first of the places.
    pub places: Vec<Occurrence>,
    /// It differs as soon as any place does.
    pub seal: String,
}

struct Plan<'b> {
    replaced: Replaced,
    texts: Vec<(&'b Chapter, ChapterText, String)>,
    rewrites: Rewrites,
    notes: Vec<NoteRewrite>,
}

struct NoteRewrite {
    /// From the library's root.
    file: String,
    old: ChapterText,
    text: String,
}

/// Lists up to `listed` places.
pub fn preview(book: &Book, request: &Request, listed: usize) -> Result<Replaced> {
    Ok(plan(book, request, listed)?.replaced)
}

pub fn apply(book: &BookHandle, request: &Request, listed: usize) -> Result<Replaced> {
    let (book, mut transaction) = Transaction::begin(book)?;
    book.toc.require_whole()?;
    let Plan { replaced, texts, rewrites, notes } = plan(&book, request, listed)?;
    if request.seal.as_ref().is_some_and(|seal| *seal != replaced.seal) {
        fail!(Conflict, "预览之后书里的文字又变了，一处也没有替换。请重新看一遍要替换的地方。");
    }
    for (chapter, old, text) in texts {
        limits::check_text(&format!("替换后的 {} ", chapter.file()), &text)?;
        let new = old.followed_by(text);
        // Replacing a word does not change whose chapter it is.
        let by = if chapter.is_model_written() { Maker::Model } else { Maker::Author };
        let authorship = Authorship::carried(
            &[(&old.text, &chapter.entry.state.authorship)],
            &new.text,
            chapter.file(),
            by,
        );
        transaction.set_text(
            chapter.id(),
            old,
            new,
            Provenance { authorship: Some(authorship), ..Provenance::default() },
        );
    }
    rewrites.apply(&book, &mut transaction)?;
    for NoteRewrite { file, old, text } in notes {
        let new = old.followed_by(text);
        transaction.write_note(&file, old.bytes, new.bytes)?;
    }
    transaction
        .commit(Purpose::Replacement, format!("把「{}」替换为「{}」", request.find, request.replace))
        .map(|_| replaced)
}

fn plan<'b>(book: &'b Book, request: &Request, listed: usize) -> Result<Plan<'b>> {
    check(request)?;
    let holds_it = |chapter: &'b Chapter| {
        let old = chapters::read_or_warn(book, chapter.file())?;
        old.text.contains(&request.find).then_some((chapter, old))
    };
    let chosen = selection::chapters_or_all(book, &request.chapters)?;
    let (mut replaced, mut texts) = (Replaced::default(), Vec::new());
    replaced.left.extend(left::in_file_names(&chosen, &request.find));
    let holders: Vec<(&Chapter, ChapterText)> = chosen.into_par_iter().filter_map(holds_it).collect();

    let mut with_notes = Vec::new();
    let mut sweep = Sweep::new(request, listed);
    for (chapter, old) in holders {
        let notes = chapter.notes(&old.text);
        if notes.iter().any(|note| old.text[note.start..note.end].contains(&request.find)) {
            with_notes.push(chapter.name().to_owned());
        }
        if chapter.entry.marks.locked {
            let count = sweep.starts(&old.text, &notes).count();
            replaced.locked_count += count;
            replaced
                .locked
                .extend((count > 0 && replaced.locked.len() < listed).then(|| chapter.file().to_owned()));
        } else if let Some(text) = sweep.over(&old.text, &notes, chapter.name(), Some(chapter.id())) {
            texts.push((chapter, old, text));
        }
    }
    (replaced.count, replaced.chapter_count) = (sweep.count, texts.len());
    replaced.left.extend(left::listed("正文里的备注", with_notes));
    let mut rewrites = Rewrites::default();
    let mut notes = Vec::new();
    if request.chapters.is_empty() {
        let new_texts = texts.iter().map(|(chapter, _, text)| (chapter.id(), text.as_str())).collect();
        rewrites = Rewrites::of(book, request, &new_texts, &mut sweep)?;
        replaced.left.append(&mut rewrites.namesakes);
        (replaced.note_count, notes) = sweep_notes(book, request, &mut sweep);
        replaced.left.extend(left::beside_the_chapters(book, &request.find, &notes)?);
    }
    replaced.record_count = sweep.count - replaced.count;
    replaced.seal = format!("{:x}", stable_hash(format!("{} {}", request.find, sweep.seal)));
    replaced.places = sweep.places;
    Ok(Plan { replaced, texts, rewrites, notes })
}

/// How many places the author's own notes have, and their new texts if those were asked for.
fn sweep_notes(book: &Book, request: &Request, sweep: &mut Sweep) -> (usize, Vec<NoteRewrite>) {
    let listed_before = sweep.places.len();
    let mut count = 0;
    let mut rewrites = Vec::new();
    for (file, _) in notes::of(book) {
        let Some(old) = book.library.tolerate(&file, note_file::read(book, &file)) else { continue };
        // A link names a file, which keeps its name.
        let links = links(&old.text);
        count += sweep.starts(&old.text, &links).count();
        if request.notes
            && let Some(text) = sweep.over(&old.text, &links, &file, None)
        {
            rewrites.push(NoteRewrite { file, old, text });
        }
    }
    // The words round a place in a note may be of what is still to come.
    if book.library.actor == Actor::Model {
        sweep.places.truncate(listed_before);
    }
    (count, rewrites)
}

fn check(Request { find, replace, .. }: &Request) -> Result<()> {
    if find.is_empty() {
        fail!(Invalid, "要找的文字是空的。请写上要替换掉的字。");
    } else if find == replace {
        fail!(Invalid, "要找的和要换成的文字一样。请改掉其中一个。");
    }
    for words in [find, replace] {
        if words.contains(['\n', '\r']) || words.chars().count() > LONGEST_CHARS {
            fail!(
                Invalid,
                "全书替换只处理一行之内、不超过 {LONGEST_CHARS} 字的文字。整段的改动请到那一章里做。"
            );
        }
        require_text(words)?;
    }
    Ok(())
}
