//! The actions that change a layer.

use inkline_library::records::kind::RecordKind;
use inkline_library::story::glossary::{self, Changed, Existing, Term};
use inkline_library::{Code, Object, fail};

use super::super::prelude::*;
use super::{Action, Output, Request, Scope};

const LISTED: usize = 50;

pub fn apply(request: &Request, output: &mut Output) -> Result<Vec<String>> {
    let Request { args, book, .. } = request;
    let table = request.table();
    let mut changed = match args.action {
        Action::Toggle => {
            let on = *need(&args.enabled, "enabled")?;
            glossary::switch(book, table, on)?;
            output.message = format!("{}已{}。", table.label(), if on { "启用" } else { "停用" });
            return Ok(Vec::new());
        }
        Action::Update => update(request)?,
        Action::Delete if args.all == Some(true) => glossary::delete(book, table, None)?.outcome,
        Action::Delete => glossary::delete(book, table, Some(&terms(request)))?.outcome,
        _ => put(request)?,
    };
    output.message = format!("{}。", changed.in_words());
    let removed = &changed.removed;
    let lines =
        removed.iter().take(LISTED).map(|entry| format!("删去：{}", Term::of(entry).line())).collect();
    output.removed = Some(removed.iter().map(|entry| table.name_of(entry)).collect());
    changed.entries.truncate(LISTED);
    (output.added, output.updated) = (Some(changed.added), Some(changed.updated));
    (output.skipped, output.entries) = (Some(changed.skipped), Some(changed.entries));
    Ok(lines)
}

fn terms(request: &Request) -> Vec<String> {
    request.args.terms.iter().flatten().chain(&request.args.term).cloned().collect()
}

fn put(request: &Request) -> Result<Changed> {
    let args = &request.args;
    let lines = [terms(request).join("\n"), args.text.clone().unwrap_or_default()].join("\n");
    // A line's own values take the place of the call's.
    let with_fields = |own: Object| args.fields.clone().into_iter().chain(own).collect();
    let entries: Vec<Object> = glossary::parse_lines(&lines).into_iter().map(with_fields).collect();
    if entries.is_empty() {
        fail!(Invalid, "这个操作需要参数 terms 或 text。");
    }
    let existing = match (args.replace, args.overwrite) {
        (Some(true), _) if args.action == Action::Import => Existing::Discard,
        (_, Some(false)) => Existing::Keep,
        _ => Existing::Overwrite,
    };
    Ok(glossary::put(&request.book, request.table(), entries, existing)?.outcome)
}

fn update(request: &Request) -> Result<Changed> {
    let args = &request.args;
    let term = need(&args.term, "term")?;
    let mut fields = args.fields.clone();
    fields.extend(args.new_term.clone().map(|new| ("term".to_owned(), new.into())));
    fields.extend(args.enabled.map(|on| ("enabled".to_owned(), on.into())));
    let update = |table| {
        let updated =
            glossary::update(&request.book, table, term, fields.clone(), args.overwrite == Some(true));
        updated.map(|updated| updated.outcome)
    };
    match update(request.table()) {
        Err(error) if error.code == Code::NotFound && request.scope == Scope::All => {
            update(RecordKind::SharedTerms)
        }
        outcome => outcome,
    }
}
