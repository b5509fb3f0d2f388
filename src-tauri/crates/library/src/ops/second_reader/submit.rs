//! Taking a second reader's findings. A reader invents things, so only what it can quote is kept.

use inkline_prose::findings::remarks::{self, Kind, Remark};
use inkline_prose::text::document::Document;
use inkline_prose::text::quotes::Quotable;
use inkline_prose::text::{clip, stable_hash};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::book::chapters;
use crate::book::transaction::Transaction;
use crate::disk::fields::Field;
use crate::log::change::Purpose;
use crate::records::kind::RecordKind;
use crate::story::remarks::{chapter_of, of_row};
use crate::{BookHandle, Object, Result, fail};

const MOST_FINDINGS: usize = 100;
const QUOTE_CHARS: usize = 300;
const WHY_CHARS: usize = 300;
const SHOWN_CHARS: usize = 60;

#[derive(Default, Serialize, JsonSchema)]
pub struct Submitted {
    pub accepted: usize,
    pub rejected: Vec<Rejected>,
    #[serde(skip)]
    pub file: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Rejected {
    /// Which of the findings, from 1.
    pub n: usize,
    pub quote: String,
    pub reason: String,
}

/// They join the chapter's earlier ones, of which those that have lapsed are dropped.
pub fn submit(book: &BookHandle, reference: &str, findings: &[Object]) -> Result<Submitted> {
    if findings.len() > MOST_FINDINGS {
        fail!(Invalid, "一次最多交 {MOST_FINDINGS} 条，这次一条也没有收。请分几次交。");
    }
    let (book, mut transaction) = Transaction::begin(book)?;
    let chapter = chapters::find(&book, reference)?;
    let text = transaction.text(chapter.id())?.text;
    let document = chapter.document(&text);
    let quotable = Quotable::new(&document.text);
    let mut submitted = Submitted { file: chapter.file().to_owned(), ..Submitted::default() };
    let mut accepted: Vec<Remark> = Vec::new();
    for (n, finding) in (1..).zip(findings) {
        let quote = Field::of(finding, "quote").text();
        match remark_of(finding, &quote, &document, &quotable) {
            Ok(mut remark) => {
                if quotable.passages(&quote, 2).len() > 1 {
                    book.library.warn(format!("第 {n} 条的引文在这一章出现了不止一次，记在了第一处。"));
                }
                let identity = [chapter.id(), &remark.quote, &remark.sentence].join("\n");
                remark.id = format!("{}-{:08x}", remark.kind.rule().key, stable_hash(identity) as u32);
                accepted.retain(|earlier| earlier.id != remark.id);
                accepted.push(remark);
                submitted.accepted += 1;
            }
            Err(reason) => submitted.rejected.push(Rejected { n, quote: clip(&quote, SHOWN_CHARS), reason }),
        }
    }
    if accepted.is_empty() {
        return Ok(submitted);
    }

    let rows = &mut transaction.rows(RecordKind::Remarks)?.rows;
    let on_chapter =
        |row: &Object| chapter_of(&book, row).filter(|of| of.id() == chapter.id()).and_then(|_| of_row(row));
    let earlier: Vec<Remark> = rows.iter().filter_map(on_chapter).collect();
    rows.retain(|row| on_chapter(row).is_none_or(|remark| remark.span_in(&document, &earlier).is_some()));
    for remark in &accepted {
        let mut row = json!(remark).as_object().cloned().unwrap_or_default();
        row.insert("chapter".into(), json!({ "text": chapter.key(), "chapters": [chapter.id()] }));
        match rows.iter_mut().find(|known| known.get("id") == row.get("id")) {
            Some(known) => *known = row,
            None => rows.push(row),
        }
    }
    transaction
        .commit(Purpose::Edit, format!("审读「{}」，记下 {} 处", chapter.name.stem(), accepted.len()))?;
    Ok(submitted)
}

/// Or else why it is rejected.
fn remark_of(
    finding: &Object,
    quote: &str,
    document: &Document,
    text: &Quotable,
) -> std::result::Result<Remark, String> {
    let Ok(kind) = serde_json::from_value::<Kind>(Field::of(finding, "kind").keyword().into()) else {
        return Err("kind 应为 contradiction、typo、leak、voice 之一".into());
    };
    if quote.chars().count() > QUOTE_CHARS {
        return Err(format!("quote 超过 {QUOTE_CHARS} 字，请只引有问题的那一句"));
    }
    let Some(span) = remarks::find(text, quote) else {
        let nearest = text.nearest(quote).map(|near| format!("；最接近的是：{}", clip(near, SHOWN_CHARS)));
        return Err(format!("这一章的正文里找不到这句 quote，请照原文抄{}", nearest.unwrap_or_default()));
    };
    let part = |name| clip(&Field::of(finding, name).text(), WHY_CHARS);
    Ok(Remark::on(document, span, kind, quote, &part("why"), &part("fix")))
}
