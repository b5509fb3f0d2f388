//! An answer's records, as the author is shown them and as they are kept.

use inkline_prose::answer::{Fact, Records};
use inkline_prose::text::is_han;

use super::errand::Leftover;
use crate::ops::recording::{self, NewFact, Recorded, Request};
use crate::story::secrets::Secrets;
use crate::story::threads;
use crate::{Book, BookHandle, Object};

/// Each that is no secret, as its id and its words.
pub fn open_threads(book: &Book) -> Vec<(String, String)> {
    let secrets = Secrets::at(book, book.next_number());
    let open = book.library.tolerate("伏笔", threads::open(book)).unwrap_or_default();
    let open = open.iter().map(|thread| (thread.id.text(), thread.content.text()));
    open.filter(|(id, _)| !secrets.has(id)).collect()
}

/// A line may have several ids, and words after them. Returns the threads' own words, by which they are found too.
pub fn name_threads(records: &mut Records, open: &[(String, String)]) {
    let mut named = Vec::new();
    for line in &records.resolved {
        let lead = line.split(is_han).next().unwrap_or_default();
        let leads = |id: &str| {
            lead.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).any(|word| word == id)
        };
        let meant = open.iter().filter(|(id, _)| leads(id) || line.contains(&format!("[{id}]")));
        let before = named.len();
        named.extend(meant.map(|(_, content)| content.clone()));
        if named.len() == before {
            named.push(line.clone());
        }
    }
    records.resolved = named;
}

fn fact_line(Fact { about, text, quote, .. }: &Fact) -> String {
    format!("事实：{about}｜{text}｜{quote}")
}

pub fn in_words(records: &Records) -> Vec<String> {
    let mut lines = Vec::from_iter(records.summary.iter().map(|summary| format!("摘要：{summary}")));
    lines.extend(records.when.iter().map(|when| format!("时间：{when}")));
    lines.extend(records.facts.iter().map(fact_line));
    lines.extend(records.planted.iter().map(|thread| format!("伏笔：{thread}")));
    lines.extend(records.resolved.iter().map(|thread| format!("回收：{thread}")));
    lines
}

/// The prose is saved by now, so a failure here only leaves the records over.
pub fn keep(
    book: &BookHandle,
    chapter: &str,
    records: &Records,
    is_of_edits: bool,
    leftovers: &mut Vec<Leftover>,
) -> Recorded {
    let fact = |fact: &Fact| NewFact {
        about: fact.about.clone(),
        text: fact.text.clone(),
        quote: fact.quote.clone(),
        owner: fact.owner.clone(),
        ..NewFact::default()
    };
    let thread = |content: &String| Object::from_iter([("content".into(), content.as_str().into())]);
    let request = Request {
        chapter: Some(chapter.to_owned()),
        summary: records.summary.clone(),
        when: records.when.clone(),
        facts: records.facts.iter().map(fact).map(Ok).collect(),
        has_only_changed_facts: is_of_edits,
        planted: records.planted.iter().map(thread).map(Ok).collect(),
        resolved: records.resolved.clone(),
        ..Request::default()
    };
    let recorded = match recording::record(book, request) {
        Ok((_, recorded)) => recorded,
        Err(error) => {
            leftovers.push(Leftover::of(&in_words(records).join("\n"), &error.message));
            return Recorded::default();
        }
    };
    for row in &recorded.rejected {
        let at = row.n.saturating_sub(1);
        let line = match row.list {
            "facts" => records.facts.get(at).map(fact_line),
            "planted" => records.planted.get(at).map(|thread| format!("伏笔：{thread}")),
            "resolved" => records.resolved.get(at).map(|thread| format!("回收：{thread}")),
            _ => None,
        };
        let why =
            if row.list == "resolved" { "对不上哪一条还没回收的伏笔。" } else { &row.reason };
        let leftover = Leftover::of(&line.unwrap_or_else(|| row.text.clone()), why);
        leftovers.push(Leftover { is_record: row.list == "facts", ..leftover });
    }
    recorded
}
