//! What the pasted answer would do, and what of it would be left out. The author sees this before it is saved.

use inkline_prose::answer::{self, Aside, Layout, Records, Report, Why};
use inkline_prose::text::document::Document;
use inkline_prose::text::unfinished::breaks_off;
use inkline_prose::text::{trim, visible_chars};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::errand::{Errand, Leftover};
use super::message::{self, to_finish, to_go_on};
use super::placing::Placer;
use super::recording;
use crate::book::{chapter_text, chapters};
use crate::ops::composing;
use crate::ops::edits::Edit;
use crate::{Book, Result, limits};

/// Less than this is more likely a question or a refusal than a chapter.
const LEAST_USUAL_CHARS: usize = 200;
const UNREAD: &str = "没读懂这是什么。";

#[derive(Deserialize, TS)]
pub struct Pastes {
    /// An answer, and those that go on from it.
    pub texts: Vec<String>,
    /// The `n` of each left-out part that the author says is prose.
    pub restored: Vec<usize>,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AnswerPreview")]
pub struct Preview {
    /// What saving would do, as a button says it. Absent if there is nothing to save.
    pub deed: Option<String>,
    pub notice: Option<String>,
    /// The message that asks for the rest, where the answer seems cut off.
    pub continuation: Option<String>,
    pub title: Option<String>,
    pub prose: String,
    pub word_count: usize,
    /// The old words and the new.
    pub rewrites: Vec<(String, String)>,
    /// Records, or a second reader's findings.
    pub lines: Vec<String>,
    pub left_out: Vec<LeftOut>,
    pub unread: Vec<Leftover>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AnswerAside")]
pub struct LeftOut {
    n: usize,
    text: String,
    why: &'static str,
    may_be_prose: bool,
}

#[derive(Default)]
pub(super) enum Deed {
    #[default]
    OnlyRecord,
    Create(String),
    /// These two have the hash of the text that they were placed in.
    Edit(Vec<Edit>, String),
    Replace(String, String),
    Submit(Vec<Report>),
}

#[derive(Default)]
pub(super) struct Understood {
    pub preview: Preview,
    pub deed: Deed,
    /// With no number, they are of the chapter in hand.
    pub records: Vec<(Option<u32>, Records)>,
}

pub fn preview(book: &Book, errand: &Errand, pastes: &Pastes) -> Result<Preview> {
    Ok(understand(book, errand, pastes)?.preview)
}

pub(super) fn understand(book: &Book, errand: &Errand, pastes: &Pastes) -> Result<Understood> {
    pastes.texts.iter().try_for_each(|text| limits::check_text("贴回来的文字", text))?;
    let texts: Vec<String> = pastes.texts.iter().filter(|text| !trim(text).is_empty()).cloned().collect();
    let mut understood = Understood::default();
    match errand {
        Errand::Write { .. } => understood.read_chapter(book, &texts, &pastes.restored),
        Errand::Revise { chapter, .. } => {
            understood.read_revision(book, chapter, &texts, &pastes.restored)?
        }
        Errand::Review { .. } => understood.read_review(&texts),
        Errand::Record => understood.read_records(book, &texts),
    }
    understood.records.retain(|(_, records)| !records.is_empty());
    let open = recording::open_threads(book);
    let preview = &mut understood.preview;
    for (number, records) in &mut understood.records {
        recording::name_threads(records, &open);
        preview.lines.extend(number.map(|number| format!("第 {number} 章")));
        preview.lines.extend(recording::in_words(records));
    }
    if preview.deed.is_none() && !understood.records.is_empty() && !matches!(errand, Errand::Write { .. }) {
        preview.deed = Some("记下".to_owned());
    }
    if preview.deed.is_none() && preview.notice.is_none() {
        let is_the_request = texts.last().is_some_and(|text| trim(text).ends_with(answer::SIGN_OFF));
        let notice = match is_the_request {
            true => "这是发给模型的话。请到聊天页面里复制模型的回答。",
            false => "没有找到能保存的内容。可以在左边改一改，或者请模型照格式再答一次。",
        };
        preview.notice = Some(notice.to_owned());
    }
    Ok(understood)
}

impl Understood {
    fn read_chapter(&mut self, book: &Book, texts: &[String], restored: &[usize]) {
        let rewrites = answer::read_edits(texts).rewrites;
        let rewritten: usize = rewrites.iter().map(|rewrite| rewrite.old.len() + rewrite.new.len()).sum();
        if 3 * rewritten > answer::read_chapter(texts, restored).prose.len() {
            self.preview.notice = Some("这像是对一章的修改，不是新的一章。请贴到「修改」里。".to_owned());
            return;
        }
        let prose = self.read_prose(texts, restored);
        if prose.is_empty() {
            return;
        }
        let latest = book.chapters().iter().rfind(|chapter| chapter.word_count() > 0);
        let latest = latest.and_then(|chapter| chapter_text::read(book, chapter.file()).ok());
        let layout = Layout::of(latest.as_ref().map_or("", |latest| &latest.text));
        self.deed = Deed::Create(layout.chapter(&prose));
        self.preview.deed = Some(format!("存为第 {} 章", book.next_number()));
    }

    fn read_prose(&mut self, texts: &[String], restored: &[usize]) -> String {
        let answer = answer::read_chapter(texts, restored);
        let document = Document::parse(&answer.prose);
        let has_records = !answer.records.is_empty();
        let (notice, continuation) = if document.chars == 0 {
            (None, None)
        } else if !has_records && breaks_off(&document).is_some() {
            (Some("正文停在半句话上，像是被截断了。"), Some(to_go_on(&answer.prose)))
        } else if !has_records && document.chars < LEAST_USUAL_CHARS {
            (Some("只有这么几句，不像是一章。"), Some(to_go_on(&answer.prose)))
        } else if !has_records {
            let notice = "回答里没有记录，也可能是还没写完。就这样保存也行，记录可以在修改时补上。";
            (Some(notice), Some(to_go_on(&answer.prose)))
        } else if !answer.has_end {
            (Some("正文是全的；记录后面没有结束的标记，可能少了几条。"), Some(to_finish()))
        } else {
            (None, None)
        };
        self.preview.notice = notice.map(str::to_owned);
        self.preview.continuation = continuation;
        self.preview.word_count = document.chars;
        self.preview.prose.clone_from(&answer.prose);
        self.preview.title = answer.title;
        self.records.push((None, answer.records));
        self.set_aside(answer.asides, true);
        answer.prose
    }

    fn read_revision(
        &mut self,
        book: &Book,
        chapter: &str,
        texts: &[String],
        restored: &[usize],
    ) -> Result<()> {
        let old = chapter_text::read(book, chapters::find(book, chapter)?.file())?;
        let answer = answer::read_edits(texts);
        let is_long =
            || 2 * visible_chars(&answer::read_chapter(texts, restored).prose) > visible_chars(&old.text);
        if answer.rewrites.is_empty() && !answer.is_cut_off && is_long() {
            let body = Layout::of(&old.text).chapter(&self.read_prose(texts, restored));
            let whole = format!("{}\n\n{body}\n", composing::head(&old.text));
            self.deed = Deed::Replace(whole.trim_start_matches('\n').to_owned(), old.hash());
            self.preview.deed = Some("整章换掉".to_owned());
            self.preview.title = None;
            if breaks_off(&Document::parse(&body)).is_none() {
                self.preview.notice =
                    Some("模型给的是整章，不是改动的几处。换掉以后，仍然可以一处处撤回。".to_owned());
                self.preview.continuation = None;
            }
            return Ok(());
        }
        let mut placer = Placer::new(&old.text);
        let mut edits = Vec::new();
        for rewrite in answer.rewrites.iter().filter(|rewrite| rewrite.old != rewrite.new) {
            match placer.place(rewrite) {
                Ok(edit) => edits.push(edit),
                Err(why) => {
                    let text = format!("原文：{}\n改为：{}", rewrite.old, rewrite.new);
                    self.preview.unread.push(Leftover::of(&text, why));
                }
            }
        }
        if answer.is_cut_off {
            self.preview.notice = Some("最后一处没有写完，像是被截断了。".to_owned());
            self.preview.continuation = Some(to_finish());
        }
        if !edits.is_empty() {
            self.preview.rewrites =
                edits.iter().map(|edit| (edit.find.clone(), edit.replace.clone())).collect();
            self.preview.deed = Some(format!("改这 {} 处", edits.len()));
            self.deed = Deed::Edit(edits, old.hash());
        }
        self.records.push((None, answer.records));
        self.set_aside(answer.asides, false);
        Ok(())
    }

    fn read_review(&mut self, texts: &[String]) {
        let answer = answer::read_remarks(texts);
        self.preview.lines = answer.reports.iter().map(report_in_words).collect();
        if !answer.reports.is_empty() {
            self.preview.deed = Some(format!("收下这 {} 条", answer.reports.len()));
            self.deed = Deed::Submit(answer.reports);
        } else if answer.finds_nothing {
            self.preview.notice = Some("它没有发现问题，不用保存。".to_owned());
        }
        self.set_aside(answer.asides, false);
    }

    fn read_records(&mut self, book: &Book, texts: &[String]) {
        let answer = answer::read_records(texts);
        let first = message::unrecorded(book).first().copied();
        for (number, records) in answer.chapters {
            match number.or(first) {
                Some(number) => self.records.push((Some(number), records)),
                None => {
                    let text = recording::in_words(&records).join("\n");
                    self.preview.unread.push(Leftover::of(&text, "没有写明是哪一章的。"));
                }
            }
        }
        if !answer.has_end && !self.records.is_empty() {
            self.preview.notice = Some("回答没有结束的标记，最后一章的记录可能不全。".to_owned());
            self.preview.continuation = Some(to_finish());
        }
        self.set_aside(answer.asides, false);
    }

    fn set_aside(&mut self, asides: Vec<Aside>, has_prose: bool) {
        for (n, Aside { text, why }) in asides.into_iter().enumerate() {
            let label = match why {
                Why::Unread => {
                    self.preview.unread.push(Leftover::of(&text, UNREAD));
                    continue;
                }
                Why::Request => "你发给模型的话",
                Why::Reasoning => "思考过程",
                Why::Opening => "开场白",
                Why::Closing => "结束语",
                Why::Furniture => "页面上的杂字",
                Why::Repeated => "接着写时又写了一遍",
                Why::Explanation => "模型的说明",
            };
            let may_be_prose = has_prose && why.may_be_prose();
            self.preview.left_out.push(LeftOut { n, text, why: label, may_be_prose });
        }
    }
}

pub(super) fn report_in_words(Report { quote, why, fix, .. }: &Report) -> String {
    let fix = if fix.is_empty() { String::new() } else { format!("　改法：{fix}") };
    format!("「{quote}」{why}{fix}")
}
