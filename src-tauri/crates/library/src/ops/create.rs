//! Creating a chapter: never over another, and audited as soon as it is safe on disk.

use std::fs;

use inkline_prose::text;
use inkline_prose::text::chapter_name::MAX_NUMBER;
use inkline_prose::text::document::Document;
use schemars::JsonSchema;
use serde::Serialize;

use super::composing::{self, Title};
use super::guidance::Guidance;
use super::resend::Sent;
use super::wrapped::{self, Unwrapped};
use crate::book::chapter_file::without_extension;
use crate::book::chapter_text::{self, ChapterText};
use crate::book::spelling::{Spelling, model_for, volume_prefix};
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapters, names, rules};
use crate::error::During;
use crate::log::change::Purpose;
use crate::style::{choice, measured};
use crate::{Actor, Book, BookHandle, Remedy, Result, fail, limits};

/// Blank strings count as absent.
#[derive(Clone, Copy, Default)]
pub struct NewChapter<'a> {
    pub number: Option<u32>,
    pub title: Option<&'a str>,
    pub content: Option<&'a str>,
    /// Checked against the content; never stored.
    pub plan: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Created {
    pub book: String,
    pub outcome: Outcome,
    pub id: String,
    pub number: u32,
    pub file: String,
    pub path: String,
    /// UTF-16 units of all that was written, heading and line breaks included.
    pub chars: usize,
    pub word_count: usize,
    pub hash: String,
    #[serde(flatten)]
    pub guidance: Guidance,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Created,
    /// The text went into a chapter that was empty, or had only its beginning.
    Completed,
    /// An earlier call saved this text, and nothing was written.
    AlreadySaved,
}

struct Saved {
    outcome: Outcome,
    /// As it is afterwards.
    book: Book,
    id: String,
    version: ChapterText,
}

/// With `voice_from`, the new book is judged by that book's voice.
pub fn book(book: &BookHandle, voice_from: Option<&str>) -> Result<()> {
    let lender = voice_from.map(|typed| choice::check_lender(book, typed)).transpose()?;
    let (_, mut transaction) = Transaction::begin(book)?;
    if book.exists() {
        fail!(Exists, "已经有一本《{}》了，请换一个书名。", book.name);
    }
    if lender.is_some() {
        rules::set_voice_from(&mut transaction, lender)?;
    }
    fs::create_dir_all(&book.folder).during("创建文件夹", &book.folder)?;
    transaction.commit(Purpose::Beginning, "新建这本书").map(drop)
}

pub fn chapter(book: &BookHandle, request: NewChapter) -> Result<Created> {
    if let Some(Unwrapped { title, content, rest }) = wrapped::unwrap(request.content.unwrap_or_default())? {
        let unused: String = rest.keys().map(|key| format!("，{key} 没有保存")).collect();
        book.library.warn(format!("正文是包在 JSON 里送来的，已取出其中的文字{unused}。"));
        let title = request.title.or(title.as_deref());
        return chapter(book, NewChapter { title, content: Some(&content), ..request });
    }
    let [title, content, plan] = [request.title, request.content, request.plan]
        .map(|given| given.filter(|text| !text::trim(text).is_empty()));
    let title = Title::of(title.unwrap_or_default())?;
    let composed = composing::compose(title.as_sent(), content)?;
    limits::check_text("plan ", plan.unwrap_or_default())?;
    let Saved { outcome, book, id, version } = save(book, request.number, title, &composed.text)?;
    let at = chapters::position(&book, &id)?;
    let chapter = &book.chapters()[at];
    if let Some(other) = book.toc.namesake(chapter) {
        book.library.warn(format!("标题「{}」和 {} 重了，发布前最好换一个。", chapter.title(), other.file()));
    }
    let document = Document::parse(&version.text);
    let guidance =
        measured::measure(&book).map(|measured| measured.guide(at, &document, plan, composed.merged_heading));
    Ok(Created {
        book: book.name.clone(),
        outcome,
        number: chapter.number.unwrap_or_default(),
        path: book.folder.join(chapter.file()).display().to_string(),
        file: chapter.file().to_owned(),
        chars: text::utf16_len(&version.text),
        word_count: document.chars,
        hash: version.hash(),
        guidance: book.library.tolerate("基线与体检", guidance).unwrap_or_default(),
        id,
    })
}

/// Looks, numbers and writes under one lock: with titles in file names, two files could share a number.
fn save(book: &BookHandle, wanted: Option<u32>, title: Title, text: &str) -> Result<Saved> {
    let (book, transaction) = Transaction::begin(book)?;
    let document = Document::parse(text);
    if book.library.actor == Actor::Author {
        return add(&book, transaction, wanted, title, &document);
    }
    let sent = Sent::of(wanted, &document);
    let saved = if let Some(chapter) = sent.already_saved(&book) {
        book.library.warn(format!("同样的文字已经存为 {} 了，这次没有重复保存。", chapter.file()));
        let version = chapter_text::read(&book, chapter.file())?;
        Saved { outcome: Outcome::AlreadySaved, book: book.clone(), id: chapter.id().to_owned(), version }
    } else if let Some(chapter) = sent.completes(&book) {
        complete(transaction, chapter, text)?
    } else {
        let saved = add(&book, transaction, wanted, title, &document)?;
        if let Some(twin) = sent.twin(&book) {
            book.library.warn(format!("这一章和 {} 的文字大半相同；如果是存重了，请删掉一章。", twin.file()));
        }
        saved
    };
    if document.chars == 0 {
        book.library
            .warn("这一章还是空的，没有正文。如果是 content 漏掉了，带上它再调用一次，正文会填进这一章。");
    }
    Ok(saved)
}

/// The chapter keeps the heading that it has.
fn complete(mut transaction: Transaction, chapter: &Chapter, text: &str) -> Result<Saved> {
    let old = transaction.text(chapter.id())?;
    let version = match composing::head(&old.text) {
        "" => old.rewritten(text),
        head => old.rewritten(&format!("{head}\n\n{}\n", composing::without_heading(text))),
    };
    transaction.set_text(chapter.id(), old, version.clone(), Provenance::default());
    let book = transaction.commit(Purpose::Edit, format!("补全「{}」的正文", chapter.name.stem()))?;
    Ok(Saved { outcome: Outcome::Completed, book, id: chapter.id().to_owned(), version })
}

fn add(
    book: &Book,
    mut transaction: Transaction,
    wanted: Option<u32>,
    title: Title,
    document: &Document,
) -> Result<Saved> {
    let number = free_number(book, wanted)?;
    let (volume, number_in_volume) = place_in_volume(book, number);
    let is_wrong = |stated: &u32| ![number, number_in_volume].contains(stated);
    let text = match title.number.filter(is_wrong) {
        Some(_) => title.without_number(document.source)?,
        None => document.source.to_owned(),
    };
    let version = ChapterText::of(headed_as_usual(book, number, title, &text).unwrap_or(text));
    let is_new_book = !book.exists();
    // Under `novels/` a new chapter is named as dsh-novel-writer names it.
    let in_own_style = book
        .place
        .as_ref()
        .and_then(|_| Spelling::of(book).new_file(book, number, number_in_volume, title.name));
    let file = in_own_style
        .unwrap_or_else(|| format!("{volume}{}", names::chapter_file(number_in_volume, title.name)));
    let id = transaction.add_chapter(&file, version.clone(), Provenance::default());
    let after = transaction.commit(Purpose::Edit, format!("新写「{}」", without_extension(&file)))?;

    let warn = |warning: String| book.library.warn(warning);
    if is_new_book {
        warn(format!("书库里原先没有《{}》，已新建这本书；如果是书名写错了，请告诉作者。", book.name));
    }
    let next = book.next_number();
    if number > next {
        let gap = names::ranges(&Vec::from_iter(next..number));
        warn(format!("存成了第 {number} 章，可是第 {gap} 章还空缺着；如果是章号写错了，请告诉作者。"));
    }
    let stated = document.heading.and_then(|heading| Title::of(heading).ok()?.number);
    if let Some(stated) = stated.filter(is_wrong) {
        warn(format!("标题里写的是第 {stated} 章，实际存成了第 {number} 章；章号不由标题决定。"));
    }
    Ok(Saved { outcome: Outcome::Created, book: after, id, version })
}

/// With its title written as the chapter before it has its own: `## 第十二章 夜渡`.
fn headed_as_usual(book: &Book, number: u32, title: Title, text: &str) -> Option<String> {
    title.as_sent()?;
    let model = model_for(book, number)?;
    let numbered = Spelling::of(book).new_heading(model, number, title.name);
    let heading = numbered.as_deref().or(Document::heading_of(text))?;
    Some(composing::headed_like(text, heading, &chapter_text::read(book, model.file()).ok()?.text))
}

fn free_number(book: &Book, wanted: Option<u32>) -> Result<u32> {
    book.toc.require_whole()?;
    limits::check_chapter_count(&book.name, book.chapters().len() + 1)?;
    let number = wanted.unwrap_or(book.next_number());
    if !(1..=MAX_NUMBER).contains(&number) {
        fail!(Invalid, "章号要在 1 到 {MAX_NUMBER} 之间，{number} 不行。请指定一个空着的章号。");
    }
    if let Some(existing) = book.chapters().iter().find(|chapter| chapter.number == Some(number)) {
        fail!(Exists => Remedy::ReviseInstead,
            "第 {number} 章已存在（{}）——不会覆盖旧稿。请换一个章号。",
            existing.file()
        );
    }
    Ok(number)
}

/// What its file's name starts with, and its number there: it is in the volume of the chapter before it,
/// and counted as that one is.
fn place_in_volume(book: &Book, number: u32) -> (&str, u32) {
    let before = book.chapters().iter().rfind(|chapter| chapter.number.is_some_and(|other| other < number));
    let offset = before.and_then(|chapter| Some(chapter.number? - chapter.name.number?)).unwrap_or(0);
    (before.map_or("", |chapter| volume_prefix(&chapter.name)), number - offset)
}
