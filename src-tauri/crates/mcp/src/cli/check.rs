//! `check`: the verdict and findings on a chapter's file, short enough to follow every edit.

use std::path::{Path, PathBuf};

use inkline_library::ops::chapter_at::{ChapterAt, chapter_at};
use inkline_library::ops::claim;
use inkline_library::prose::text::clip;
use inkline_library::style::check::{self, Check, Subject};
use inkline_library::{Home, Result};
use serde_json::{Value, json};

use crate::registry::{frame, remedy, render};

const MOST_CHARS: usize = 1400;
const VERDICT_CHARS: usize = 650;
const LINE_CHARS: usize = 200;
const FILES_A_PATCH: usize = 3;
/// How Codex's patches name the files that they write.
const PATCH_HEADS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Move to: "];

/// `None` for a file that is no chapter, and while the author has the style check switched off.
/// With `is_callers`, what was just written in it is a model's.
pub fn of_file(home: &Home, root: Option<&Path>, file: &Path, is_callers: bool) -> Result<Option<String>> {
    let Some(ChapterAt { mut book, id, is_locked }) = chapter_at(home, root, file)? else { return Ok(None) };
    if is_callers {
        book = book.library.tolerate("记下是谁写的", claim::last_edit(&book, &id)).unwrap_or(book);
    }
    let settings = home.settings()?;
    if settings.require_style_checks().is_err() || !settings.tool_enabled("novel_style_check") {
        return Ok(None);
    }
    let mut check = check::check(&book, Subject::Chapter(&id))?;
    render::trim_places(&mut check.findings);
    let mut notes = book.library.take_warnings();
    if is_locked {
        notes.insert(0, "这一章已被作者锁定，不要改它；如果刚才改了，请告诉作者。".to_owned());
    }
    Ok(Some(frame::escape(&in_words(&check, &notes))))
}

fn in_words(check: &Check, notes: &[String]) -> String {
    let file = check.chapter.as_deref().unwrap_or_default();
    let mut lines = vec![format!("墨线检查了《{}》的 {file}，{} 字。", check.book, check.word_count)];
    lines.extend(notes.iter().take(1).map(|note| format!("注意：{note}")));
    lines.extend(render::drift(&check.drift));
    lines = lines.iter().map(|line| clip(line, LINE_CHARS)).collect();
    render::fit(&mut lines, VERDICT_CHARS);
    lines.push(format!("【建议】{}", check.advice));
    lines.push(format!("【问题】{} 条", check.findings.len()));
    let used: usize = lines.iter().map(|line| line.chars().count() + 1).sum();
    let mut findings: Vec<String> =
        check.findings.iter().map(|finding| clip(&render::finding(finding), LINE_CHARS)).collect();
    let omitted = render::fit(&mut findings, MOST_CHARS.saturating_sub(used));
    lines.extend(findings);
    lines.extend((omitted > 0).then(|| format!("另有 {omitted} 条较轻的未列出。")));
    lines.join("\n")
}

/// The answer to an agent's hook, which is told of a tool's call as JSON. It never fails the agent's own work.
pub fn of_hook(home: &Home, root: Option<&Path>, input: &[u8]) -> Option<String> {
    let input = String::from_utf8_lossy(input);
    let event: Value = serde_json::from_str(input.trim_start_matches('\u{FEFF}')).ok()?;
    let check = |file: PathBuf| {
        of_file(home, root, &file, true).unwrap_or_else(|error| Some(remedy::in_words(&error)))
    };
    let reports: Vec<String> =
        files_written(&event).into_iter().filter_map(check).take(FILES_A_PATCH).collect();
    if reports.is_empty() {
        return None;
    }
    let name = event["hook_event_name"].as_str().unwrap_or("PostToolUse");
    let answer = json!({ "hookEventName": name, "additionalContext": reports.join("\n\n") });
    Some(json!({ "hookSpecificOutput": answer }).to_string())
}

fn files_written(event: &Value) -> Vec<PathBuf> {
    let input = &event["tool_input"];
    let patch = input["command"].as_str().unwrap_or_default();
    let patched =
        patch.lines().filter_map(|line| PATCH_HEADS.iter().find_map(|head| line.strip_prefix(head)));
    let folder = Path::new(event["cwd"].as_str().unwrap_or_default());
    input["file_path"].as_str().into_iter().chain(patched).map(|file| folder.join(file.trim())).collect()
}
