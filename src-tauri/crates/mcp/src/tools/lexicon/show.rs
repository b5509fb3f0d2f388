//! The actions that change nothing.

use inkline_library::book::chapters;
use inkline_library::open;
use inkline_library::prose::story::sighting::Kind as Sought;
use inkline_library::records::kind::RecordKind;
use inkline_library::story::glossary::{self, Term};
use inkline_library::story::{glossary_audit, scan};
use inkline_library::{Object, fail};

use super::super::prelude::*;
use super::{Action, Output, Request, Scope};

const PAGE_CHARS: usize = 12_000;
const AUDIT_ROWS: usize = 60;
/// The usual and the greatest limit.
const LIST_LIMITS: (i64, i64) = (200, 1000);
const SCAN_LIMITS: (i64, i64) = (60, 400);

#[derive(Serialize, JsonSchema)]
pub struct Candidate {
    term: String,
    count: usize,
    exists: bool,
}

fn limit(request: &Request, (usual, most): (i64, i64)) -> usize {
    request.args.limit.unwrap_or(usual).clamp(1, most) as usize
}

pub fn list(request: &Request, output: &mut Output) -> Result<Vec<String>> {
    let layers = request.layers()?;
    let mut entries: Vec<(RecordKind, &Object)> =
        match layers.iter().find(|layer| layer.table == request.table()) {
            Some(layer) if request.scope != Scope::All => {
                layer.entries.iter().map(|entry| (layer.table, entry)).collect()
            }
            _ => glossary::merged(&layers),
        };
    let query = request.args.query.as_deref().unwrap_or_default();
    entries.retain(|(_, entry)| Term::of(entry).line().contains(query));
    let (total, skipped) = (entries.len(), request.args.offset.unwrap_or(0));
    let limit = if request.args.action == Action::Export { usize::MAX } else { limit(request, LIST_LIMITS) };
    let page = || entries.iter().skip(skipped);
    let mut lines: Vec<String> = page().take(limit).map(|(_, entry)| Term::of(entry).line()).collect();
    render::fit(&mut lines, PAGE_CHARS);
    let with_scope = |&(table, entry): &(RecordKind, &Object)| {
        let scope = if table == RecordKind::Terms { "book" } else { "global" };
        entry.clone().into_iter().chain([("scope".to_owned(), scope.into())]).collect()
    };
    output.entries = Some(page().take(lines.len()).map(with_scope).collect());
    output.next_offset = Some(skipped + lines.len()).filter(|&next| next < total);
    output.message = format!("共 {total} 条，一行一条：词|类别|场景|别用的词|备注");
    Ok(lines)
}

pub fn scan(request: &Request, output: &mut Output) -> Result<Vec<String>> {
    let book = request.book.clone();
    open::require_existing(&book)?;
    let known: Vec<String> = glossary::in_force(&book)?.iter().flat_map(Term::spellings).collect();
    let (mut candidates, mut words) = (Vec::new(), Vec::new());
    for scan::Sighted { name, count, .. } in scan::names(&book, Sought::Term, limit(request, SCAN_LIMITS)) {
        let exists = known.contains(&name);
        words.push(format!("{name}（{count}次{}）", if exists { "，已有" } else { "" }));
        candidates.push(Candidate { term: name, count, exists });
    }
    output.message = format!("找到 {} 个这本书常用的词，没有保存。", candidates.len());
    output.candidates = Some(candidates);
    Ok(vec![words.join("、")])
}

pub fn audit(request: &Request, output: &mut Output) -> Result<Vec<String>> {
    let book = request.book.clone();
    open::require_existing(&book)?;
    let last = book.chapters().iter().rfind(|chapter| chapter.number.is_some()).or(book.chapters().last());
    let only = match request.args.chapter.as_deref() {
        Some("all" | "全书") => None,
        Some(reference) => Some(chapters::find(&book, reference)?),
        None if last.is_none() => fail!(NotFound, "《{}》还没有章节可以核对。", book.name),
        None => last,
    };
    let audit = output.audit.insert(glossary_audit::audit(&book, only)?);
    audit.covered.truncate(AUDIT_ROWS);
    audit.missing.truncate(AUDIT_ROWS);
    audit.avoid_hits.truncate(AUDIT_ROWS);
    output.message = format!(
        "{}：{} 个词里用了 {} 个（{}%），有 {} 处用了该避开的说法。每类最多列出 {AUDIT_ROWS} 条。",
        audit.scope_text, audit.total, audit.covered_count, audit.coverage, audit.avoid_count
    );
    output.lexicon_first = Some(book.library.home.settings()?.lexicon_first());
    let used: Vec<String> =
        audit.covered.iter().map(|term| format!("{}（{}次）", term.term, term.count)).collect();
    let unused: Vec<&str> = audit.missing.iter().map(|term| term.term.as_str()).collect();
    let mut lines = vec![format!("用到：{}", used.join("、")), format!("没用到：{}", unused.join("、"))];
    for hit in &audit.avoid_hits {
        lines.push(format!(
            "- {} 第 {} 行「{}」宜作「{}」：{}",
            hit.chapter, hit.line, hit.word, hit.term, hit.snippet
        ));
    }
    Ok(lines)
}
