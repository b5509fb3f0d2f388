//! A chapter's saved list of fixes: making it, marking its items, and checking it after a revision.

use std::path::{Path, PathBuf};

use inkline_prose::text::chapter_name;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::check::Subject;
use super::fixes::{DRIFT, Item, MOST_ITEMS, STRAY_PASSAGE, items, shortlist};
use crate::book::toc::Chapter;
use crate::book::{layout, marks, names};
use crate::disk::json::{self, Object};
use crate::style::check;
use crate::style::metric_sample::ScopeInfo;
use crate::{Book, Remedy, Result, disk, fail};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FixPlan {
    pub items: Vec<Item>,
    pub omitted: usize,
    pub plan_file: String,
    #[serde(flatten)]
    pub scope: ScopeInfo,
}

#[derive(Serialize, JsonSchema)]
pub struct Verified {
    pub id: String,
    #[serde(rename = "type")]
    pub title: String,
    /// `resolved`, `pending`, `skipped` or `new`.
    pub status: &'static str,
    pub detail: String,
}

fn saved_items(stored: &Object) -> &[Value] {
    stored.get("items").and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Item {
    /// Whether this is what is left of a saved item. A passage's id changes with its first words.
    fn continues(&self, saved: &Value) -> bool {
        let line = |end: &str| saved["locate"][end].as_u64().unwrap_or(0) as usize;
        let overlaps = line("lineStart") <= self.locate.line_end && self.locate.line_start <= line("lineEnd");
        let was_a_passage = saved["key"] == DRIFT || saved["key"] == STRAY_PASSAGE;
        let saved_places = saved["placeIds"].as_array().map_or(&[][..], Vec::as_slice);
        match self.key {
            _ if saved["state"] == "skip" => self.place_ids.iter().any(|id| saved["id"] == *id),
            DRIFT if saved["key"] == DRIFT => true,
            DRIFT | STRAY_PASSAGE => was_a_passage && overlaps,
            _ => self.place_ids.iter().any(|id| saved["id"] == *id || saved_places.contains(&json!(id))),
        }
    }
}

fn fix_plan_path(book: &Book, chapter: &Chapter) -> Result<PathBuf> {
    book.library.path(layout::fix_plans(&book.name).join(format!("{}.json", names::segment(chapter.id())?)))
}

/// A list holds none of the author's words and can be made again, so it is no item of the log.
fn change_saved<T>(book: &Book, path: &Path, change: impl FnOnce(&mut Object) -> Result<T>) -> Result<T> {
    let writer = book.writer()?;
    let mut stored: Object = json::read(path)?.unwrap_or_default();
    let outcome = change(&mut stored)?;
    writer.replace_json(path, &stored).map(|()| outcome)
}

fn open_items(book: &Book, chapter: &Chapter) -> Result<(Vec<Item>, ScopeInfo)> {
    let check = check::check(book, Subject::Chapter(chapter.id()))?;
    Ok((items(&check), check.scope))
}

/// Replaces the saved list, carrying its marks over. A list that cannot be saved is still returned.
pub fn plan(book: &Book, chapter: &Chapter) -> Result<FixPlan> {
    let (all, scope) = open_items(book, chapter)?;
    let detected: Vec<String> = all.iter().flat_map(|item| item.place_ids.clone()).collect();
    let omitted = all.len().saturating_sub(MOST_ITEMS);
    let mut items = shortlist(all, MOST_ITEMS);
    let path = fix_plan_path(book, chapter)?;
    let save = |stored: &mut Object| {
        let earlier = saved_items(stored);
        for item in &mut items {
            let is_done = earlier.iter().any(|saved| saved["id"] == item.id && saved["state"] == "done");
            item.state = if is_done { "done" } else { "open" }.into();
        }
        let is_kept =
            |saved: &&Value| saved["state"] == "skip" && !detected.iter().any(|id| saved["id"] == *id);
        let rows: Vec<Value> =
            items.iter().map(|item| json!(item)).chain(earlier.iter().filter(is_kept).cloned()).collect();
        let fields = json!({
            "tool": "novel_fix_plan", "book": book.name, "generatedAt": disk::now(), "baselineScope": scope.baseline_scope,
            "chapter": { "file": chapter.file(), "number": chapter.number, "title": chapter.title() },
            "chapterKey": chapter.number.map(chapter_name::key), "detectedIds": detected, "items": rows,
        });
        stored.extend(fields.as_object().cloned().unwrap_or_default());
        Ok(path.display().to_string())
    };
    let plan_file =
        book.library.tolerate("保存修改清单", change_saved(book, &path, save)).unwrap_or_default();
    Ok(FixPlan { omitted, items, plan_file, scope })
}

pub fn verify(book: &Book, chapter: &Chapter) -> Result<Vec<Verified>> {
    let stored: Object = json::read(&fix_plan_path(book, chapter)?)?.unwrap_or_default();
    let (mut current, _) = open_items(book, chapter)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let recheck = |saved: &Value| {
        let (status, detail) = match current.iter().find(|item| item.continues(saved)) {
            Some(item) => ("pending", format!("仍在第 {} 行", item.locate.line_start)),
            None if saved["state"] == "skip" => ("skipped", "已忽略".into()),
            None => ("resolved", "已解决".into()),
        };
        Verified { id: text(&saved["id"]), title: text(&saved["type"]), status, detail }
    };
    let mut checked: Vec<Verified> = saved_items(&stored).iter().take(2 * MOST_ITEMS).map(recheck).collect();
    let known = stored.get("detectedIds").and_then(Value::as_array);
    current.retain(|item| known.is_none_or(|known| !known.iter().any(|id| *id == item.id)));
    current.retain(|item| !saved_items(&stored).iter().any(|saved| item.continues(saved)));
    checked.extend(shortlist(current, MOST_ITEMS).into_iter().map(|item| Verified {
        detail: format!("新出现在第 {} 行「{}」", item.locate.line_start, item.locate.excerpt),
        id: item.id,
        title: item.title,
        status: "new",
    }));
    Ok(checked)
}

/// `skip` dismisses the place for good. Any finding's id will do, listed or not.
pub fn mark(book: &Book, chapter: &Chapter, id: &str, state: &str) -> Result<Value> {
    let current =
        open_items(book, chapter)?.0.into_iter().find(|item| item.place_ids.iter().any(|of| of == id));
    // A place that is not the first on its line is marked alone.
    let alone = |item: Item| Item { id: id.to_owned(), place_ids: vec![id.to_owned()], ..item };
    let current = current.map(|item| if item.id == id { item } else { alone(item) });
    let marked = change_saved(book, &fix_plan_path(book, chapter)?, |stored| {
        let mut rows = saved_items(stored).to_vec();
        let listed = rows.iter().position(|row| row["id"] == id);
        rows.extend(current.filter(|_| listed.is_none()).map(|item| json!(item)));
        let Some(row) = rows.iter_mut().find(|row| row["id"] == id) else {
            fail!(NotFound => Remedy::MakeFixPlan, "{} 的修改清单里没有 {id}。", chapter.file());
        };
        (row["state"], row["stateAt"]) = (state.into(), disk::now().into());
        let marked = row.clone();
        stored.extend([("items".into(), rows.into()), ("updatedAt".into(), disk::now().into())]);
        Ok(marked)
    })?;
    let places = serde_json::from_value(marked["placeIds"].clone()).unwrap_or_else(|_| vec![id.to_owned()]);
    marks::set_dismissed(book, chapter.id(), &places, state == "skip")?;
    Ok(marked)
}
