//! Creating a chapter: never over another, and audited as soon as it is safe on disk.

use std::cmp::Reverse;
use std::fs;

use inkline_prose::anchors::{Anchor, Skeleton};
use inkline_prose::audit::{self, Finding};
use inkline_prose::chapter_name::MAX_NUMBER;
use inkline_prose::document::Document;
use inkline_prose::drift::Drift;
use inkline_prose::plan::{self, PlanCheck};
use inkline_prose::profile::Profile;
use inkline_prose::text;
use schemars::JsonSchema;
use serde::Serialize;

use super::arrange::spelling::volume_prefix;
use super::composing::{self, is_h1};
use crate::disk::batch::Batch;
use crate::disk::hash::content_hash;
use crate::error::During;
use crate::store::chapters::ChapterText;
use crate::store::contents::Entry;
use crate::store::history::{Authorship, History};
use crate::store::rules::{self, BookFile};
use crate::store::{layout, names};
use crate::style::choice;
use crate::style::measured::{self, MeasuredBook};
use crate::style::metric_sample::ScopeInfo;
use crate::style::offer::CHAPTERS_FOR_ANCHORS;
use crate::sync::{follow, open};
use crate::{Actor, Book, Remedy, Result, fail, limits};

const AUDIT_LIMIT: usize = 5;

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

/// Whatever of this fails is left out; the chapter is saved regardless.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Guidance {
    pub baseline: Option<String>,
    #[serde(flatten)]
    pub scope: Option<ScopeInfo>,
    pub drift: Option<Drift>,
    /// Metrics outside a tolerance that the author set.
    pub out_of_tolerance: Vec<String>,
    pub anchors: Vec<Anchor>,
    pub skeletons: Vec<Skeleton>,
    pub post_write_audit: Option<Vec<Finding>>,
    pub audit_omitted: Option<usize>,
}

/// With `voice_from`, the new book is judged by that book's voice.
pub fn book(book: &Book, voice_from: Option<&str>) -> Result<()> {
    let from_book = voice_from.map(|typed| choice::check_lender(book, typed)).transpose()?;
    let (book, writer) = open::for_writing(book)?;
    if book.exists() {
        fail!(Exists, "已经有一本《{}》了，请换一个书名。", book.name);
    }
    if from_book.is_some() {
        let file = BookFile { voice_from: from_book, ..rules::load_file(&book)? };
        writer.replace_json(&book.path(layout::book_rules)?, &file)?;
    }
    fs::create_dir_all(&book.folder).during("创建文件夹", &book.folder)
}

pub fn chapter(book: &Book, request: NewChapter) -> Result<Created> {
    let [title, content, plan] = [request.title, request.content, request.plan]
        .map(|given| given.filter(|text| !text::trim(text).is_empty()));
    let title = title.map(composing::one_line).transpose()?;
    let composed = composing::compose(title, content)?;
    limits::check_text("plan ", plan.unwrap_or_default())?;
    let actor = book.library.actor;
    let authorship =
        Authorship { by: Some(actor), model_written: actor == Actor::Model && content.is_some() };
    let version = ChapterText::of(composed.text.clone());
    let (number, Entry { id, file, .. }) =
        publish(book, request.number, title.unwrap_or_default(), version, authorship)?;
    let document = Document::parse(&composed.text);
    let guidance = open::again(book).and_then(|book| {
        let measured = measured::measure(&book)?;
        Ok(measured.guide(measured.find(&id)?, &document, plan, composed.merged_heading))
    });
    Ok(Created {
        book: book.name.clone(),
        id,
        number,
        path: book.folder.join(&file).display().to_string(),
        chars: text::utf16_len(&composed.text),
        word_count: document.chars,
        hash: content_hash(composed.text.as_bytes()),
        guidance: book.library.tolerate("基线与体检", guidance).unwrap_or_default(),
        file,
    })
}

/// Scans, numbers and writes under one lock: with titles in file names, two files could share a number.
fn publish(
    book: &Book,
    wanted: Option<u32>,
    title: &str,
    version: ChapterText,
    authorship: Authorship,
) -> Result<(u32, Entry)> {
    let (book, writer) = open::for_writing(book)?;
    limits::check_chapter_count(&book.name, book.chapters().len() + 1)?;
    let number = wanted.unwrap_or(book.toc.highest_number() + 1);
    if !(1..=MAX_NUMBER).contains(&number) {
        fail!(Invalid, "章号要在 1 到 {MAX_NUMBER} 之间，{number} 不行。请指定一个空着的章号。");
    }
    if let Some(existing) = book.chapters().iter().find(|chapter| chapter.number == Some(number)) {
        fail!(Exists => Remedy::ReviseInstead,
            "第 {number} 章已存在（{}）——不会覆盖旧稿。请换一个章号。",
            existing.file()
        );
    }
    let is_new_book = !book.exists();
    let mut stored = (*book.toc.contents).clone();
    let entry = stored.entry_for(&file_for(&book, number, title), &version.text);
    let entry = Entry { model_written: authorship.model_written, ..entry };
    let mut batch = Batch::default();
    let mut history = History::of(&book, &entry.id)?;
    history.add(&version, authorship, "")?;
    history.save(&mut batch)?;
    batch.create(book.folder.join(&entry.file), version.bytes);
    stored.chapters.push(entry.clone());
    follow::store(&book, stored, batch, &writer)?;
    if is_new_book {
        book.library
            .warn(format!("书库里原先没有《{}》，已新建这本书；如果是书名写错了，请告诉作者。", book.name));
    }
    Ok((number, entry))
}

/// In the volume of the chapter before it, and counted as that one is.
fn file_for(book: &Book, number: u32, title: &str) -> String {
    let before = book.chapters().iter().rfind(|chapter| chapter.number.is_some_and(|other| other < number));
    let offset = before.and_then(|chapter| Some(chapter.number? - chapter.name.number?)).unwrap_or(0);
    let volume = before.map_or("", |chapter| volume_prefix(&chapter.name));
    format!("{volume}{}", names::chapter_file(number - offset, title))
}

impl MeasuredBook {
    fn guide(
        &self,
        chapter: usize,
        document: &Document,
        plan: Option<&str>,
        merged_heading: bool,
    ) -> Guidance {
        let profile = Profile::of(document);
        let sample = self.metric_sample(Some(chapter));
        let yardstick = self.yardstick(Some(chapter));
        let mut guidance = yardstick.with_pool(CHAPTERS_FOR_ANCHORS, |pool| Guidance {
            drift: Some(yardstick.drift(document, &profile, pool)).filter(|_| document.chars > 0),
            anchors: pool.anchors(),
            skeletons: pool.skeletons(),
            ..Guidance::default()
        });
        guidance.out_of_tolerance = self.judge_metrics(&sample, &profile).broken_tolerances();
        if let Some(baseline) = sample.baseline() {
            guidance.baseline = Some(baseline.summary());
            guidance.scope = Some(sample.info);
        }
        if document.chars == 0 {
            return guidance;
        }
        let mut findings = Vec::new();
        findings.extend(plan.and_then(|plan| plan_finding(plan::check(plan, document, &self.wording.names))));
        findings.extend(
            self.with_context(Some(chapter), yardstick.habits(), |context| audit::audit(document, context)),
        );
        findings.extend(heading_finding(document.source, merged_heading));
        findings.sort_by_key(|finding| Reverse(finding.severity));
        guidance.audit_omitted = findings.len().checked_sub(AUDIT_LIMIT).filter(|&omitted| omitted > 0);
        findings.truncate(AUDIT_LIMIT);
        guidance.post_write_audit = Some(findings).filter(|findings| !findings.is_empty());
        guidance
    }
}

fn plan_finding(check: PlanCheck) -> Option<Finding> {
    let PlanCheck::Checked(lines) = check else {
        let detail = "每行至少写一个具体的器物或动作，才能核对";
        return Some(Finding::general("plan_unqualified", 1, "plan 格式不合格，已跳过兑现核对", detail));
    };
    let missing: Vec<String> = lines
        .iter()
        .take(4)
        .map(|line| format!("「{}」", text::clip(&line.missing.join("、"), 24)))
        .collect();
    let (title, detail) =
        (format!("计划里有 {} 条没兑现", lines.len()), format!("正文里找不到{}", missing.concat()));
    (!lines.is_empty()).then(|| Finding::general("plan_unfulfilled", 5, title, detail))
}

fn heading_finding(text: &str, merged: bool) -> Option<Finding> {
    match (1..).zip(text::lines(text)).filter(|(_, line)| is_h1(line)).nth(1) {
        Some((line, heading)) => Some(Finding {
            line: Some(line),
            quote: Some(text::first_chars(heading, 40).to_owned()),
            ..Finding::general(
                "duplicate_h1",
                3,
                "正文含多个一级标题",
                "一章只留一个一级标题，其余的删掉或降级",
            )
        }),
        None => merged.then(|| {
            Finding::general(
                "duplicate_h1",
                2,
                "正文开头含重复一级标题（已自动合并）",
                "只保留了 title 给出的标题",
            )
        }),
    }
}
