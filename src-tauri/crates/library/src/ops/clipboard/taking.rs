//! Saving a pasted answer.

use inkline_prose::answer::Report;
use serde::Serialize;
use ts_rs::TS;

use super::errand::{Errand, Leftover};
use super::recording;
use super::understanding::{Deed, Pastes, Understood, report_in_words, understand};
use crate::log::maker::Maker;
use crate::ops::changes::list::{self, Filter};
use crate::ops::create::{self, NewChapter, Outcome};
use crate::ops::recording::Recorded;
use crate::ops::revise::{self, Change};
use crate::ops::second_reader;
use crate::{BookHandle, Object, Result, fail, open};

#[derive(Default, Serialize, TS)]
pub struct Taken {
    /// The id of the chapter that it was about, if it was about one.
    pub chapter: Option<String>,
    /// The id of the change that revised it.
    pub change: Option<String>,
    /// What was done, a clause for each thing.
    pub deeds: Vec<String>,
    /// What the plan had and the chapter lacks.
    pub unfulfilled: Option<String>,
    pub leftovers: Vec<Leftover>,
    /// How many were recorded.
    pub facts: usize,
}

/// `confirmed` lets a revision lose much of the text.
pub fn take(book: &BookHandle, errand: &Errand, pastes: &Pastes, confirmed: bool) -> Result<Taken> {
    let Understood { preview, deed, records } = understand(&open::look(book)?, errand, pastes)?;
    if preview.deed.is_none() {
        fail!(Invalid, "{}", preview.notice.unwrap_or_default());
    }
    let mut taken = Taken { leftovers: preview.unread, ..Taken::default() };
    let mut plan = None;
    match errand {
        Errand::Write { plan: typed } => plan = Some(typed.as_str()),
        Errand::Revise { chapter, .. } | Errand::Review { chapter } => taken.chapter = Some(chapter.clone()),
        Errand::Record => {}
    }
    let is_of_edits = matches!(errand, Errand::Revise { .. }) && !matches!(deed, Deed::Replace(..));
    match deed {
        Deed::Create(content) => {
            let title = preview.title.as_deref();
            taken.create(book, NewChapter { number: None, title, content: Some(&content), plan })?;
        }
        Deed::Edit(edits, hash) => taken.revise(book, &hash, Change::Edits(&edits), confirmed)?,
        Deed::Replace(whole, hash) => taken.revise(book, &hash, Change::Replace(&whole), confirmed)?,
        Deed::Submit(reports) => taken.submit(book, &reports)?,
        Deed::OnlyRecord => {}
    }
    let mut all = Vec::new();
    for (number, records) in &records {
        let chapter = number.map(|number| number.to_string()).or(taken.chapter.clone()).unwrap_or_default();
        all.push(recording::keep(book, &chapter, records, is_of_edits, &mut taken.leftovers));
    }
    taken.facts = all.iter().map(|recorded| recorded.recorded).sum();
    taken.deeds.extend(tally(&all));
    Ok(taken)
}

impl Taken {
    fn create(&mut self, book: &BookHandle, chapter: NewChapter) -> Result<()> {
        let created = create::chapter(book, chapter)?;
        let deed = if created.outcome == Outcome::AlreadySaved { "先前已存为" } else { "已存为" };
        self.deeds.push(format!("{deed}第 {} 章，{} 字", created.number, created.word_count));
        let mut findings = created.guidance.post_write_audit.iter().flatten();
        let unfulfilled = findings.find(|finding| finding.key == "plan_unfulfilled");
        self.unfulfilled = unfulfilled.map(|finding| format!("{}：{}", finding.title, finding.detail));
        self.chapter = Some(created.id);
        Ok(())
    }

    fn revise(&mut self, book: &BookHandle, hash: &str, change: Change, confirmed: bool) -> Result<()> {
        let chapter = self.chapter.clone().unwrap_or_default();
        let revised = revise::revise(book, &chapter, Some(hash), change, confirmed)?;
        if revised.hash == hash {
            self.deeds.push("文字和原来一样，没有改动".to_owned());
            return Ok(());
        }
        let filter = Filter { chapter: Some(revised.id), by: Some(Maker::Model) };
        let latest = book.library.tolerate("改动", list::list(&revised.book, &filter, 0, 1));
        self.change = latest.and_then(|mut latest| latest.changes.pop()).map(|change| change.id);
        self.deeds.push(match change {
            Change::Edits(edits) => format!("已改 {} 处", edits.len()),
            _ => "已换掉整章".to_owned(),
        });
        Ok(())
    }

    fn submit(&mut self, book: &BookHandle, reports: &[Report]) -> Result<()> {
        let finding = |Report { kind, quote, why, fix }: &Report| -> Object {
            let fields = [("kind", *kind), ("quote", quote), ("why", why), ("fix", fix)];
            fields.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect()
        };
        let findings: Vec<Object> = reports.iter().map(finding).collect();
        let submitted = second_reader::submit(book, self.chapter.as_deref().unwrap_or_default(), &findings)?;
        for row in &submitted.rejected {
            self.leftovers.push(Leftover::of(&report_in_words(&reports[row.n - 1]), &row.reason));
        }
        self.deeds.push(format!("收下审读的 {} 条", submitted.accepted));
        Ok(())
    }
}

fn tally(all: &[Recorded]) -> Vec<String> {
    let sum = |count: fn(&Recorded) -> usize| all.iter().map(count).sum::<usize>();
    let counts = [
        ("记下摘要", sum(|recorded| recorded.has_summary.into())),
        ("记下事实", sum(|recorded| recorded.recorded)),
        ("埋下伏笔", sum(|recorded| recorded.planted.len())),
        ("回收伏笔", sum(|recorded| recorded.resolved.len())),
        ("去掉原文已改的事实", sum(|recorded| recorded.dropped)),
    ];
    counts.iter().filter(|(_, count)| *count > 0).map(|(deed, count)| format!("{deed} {count} 条")).collect()
}
