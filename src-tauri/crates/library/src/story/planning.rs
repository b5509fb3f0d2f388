//! The six Markdown planning files. Authors edit them by hand, so a change touches only its own line.

use std::collections::{BTreeMap, HashSet};

use inkline_prose::story::labels::bullet;
use inkline_prose::text::chapter_name;
use inkline_prose::text::{self, trim};

use crate::book::chapter_text::Opened;
use crate::book::own_file::{self, OwnFile};
use crate::book::transaction::Transaction;
use crate::disk::fields::Field;
use crate::disk::hash::content_hash;
use crate::log::change::Purpose;
use crate::records::cast_sheet;
use crate::records::numbered_lines;
use crate::records::sheet::Sheet;
use crate::{Book, BookHandle, Result, fail};

/// A line about more chapters than this is no direction for one of them, and gives away their end.
pub(super) const LONGEST_RUN: u32 = 50;
const PROFILE_LABELS: [(&str, &str); 6] = [
    ("worldview", "世界观"),
    ("characters", "角色设定"),
    ("forbidden", "不允许的事件"),
    ("mainConflict", "主线目的"),
    ("genre", "题材偏好"),
    ("extra", "额外要求"),
];

fn is_profile_row(line: &str) -> bool {
    bullet(line)
        .and_then(|item| item.split_once('：'))
        .is_some_and(|(label, _)| PROFILE_LABELS.iter().any(|known| known.1 == label))
}

fn one_line(text: &str, separator: &str) -> String {
    text::lines(text).map(trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(separator)
}

/// With today's chapter numbers. `None` when there is no such file.
pub fn read(book: &Book, sheet: Sheet) -> Result<Option<String>> {
    for copy in own_file::conflict_copies(book).iter().filter(|copy| copy.starts_with(sheet.title())) {
        book.library.warn(format!(
            "《{}》的创作资料里有一份副本「{copy}」，墨线不读它。请把要留的内容并进{}，再删掉这份副本。",
            book.name,
            sheet.title()
        ));
    }
    let file = OwnFile::Sheet(sheet);
    Ok(book.stored.file(file)?.map(|tied| tied.shown(file, &book.toc)))
}

/// A sheet that does not exist yet opens as a blank one.
pub fn open_sheet(book: &Book, sheet: Sheet) -> Result<Opened> {
    let text = read(book, sheet)?.unwrap_or_else(|| sheet.blank());
    Ok(Opened { hash: content_hash(text.as_bytes()), text })
}

/// What the author wrote in it, less what Inkline did.
pub fn own_lines(book: &Book, sheet: Sheet) -> Result<Vec<String>> {
    let text = read(book, sheet)?.unwrap_or_default();
    let (blank, mirrored) = (sheet.blank(), profile_rows(book)?);
    let is_own = |line: &&str| {
        let is_mirrored = line.starts_with("【用户")
            || bullet(line).is_some_and(|row| mirrored.iter().any(|own| own == row));
        text::letters(line) > 0 && !is_mirrored && !blank.lines().any(|given| given == *line)
    };
    Ok(text::lines(&text).map(trim).filter(is_own).map(str::to_owned).collect())
}

/// By chapter number, each with the lines beneath it. The first line for a number wins, and comes before that
/// of a run which the chapter is in.
pub fn numbered_lines(book: &Book, sheet: Sheet) -> Result<BTreeMap<u32, String>> {
    let text = read(book, sheet)?.unwrap_or_default();
    let mut by_number: BTreeMap<u32, String> = BTreeMap::new();
    let mut runs = Vec::new();
    for line in numbered_lines::all(&text) {
        match line.numbers() {
            Some((first, last)) if first == last => {
                _ = by_number.entry(first).or_insert_with(|| line.in_full())
            }
            Some((first, last)) if last - first < LONGEST_RUN => runs.push((first, last, line.in_full())),
            _ => {}
        }
    }
    runs.sort_by_key(|(first, last, _)| last - first);
    let mut in_a_run = HashSet::new();
    for (first, last, about) in runs {
        for number in (first..=last).filter(|&number| in_a_run.insert(number)) {
            let own = by_number.entry(number).or_default();
            let separator = if own.is_empty() { "" } else { "；" };
            let run = chapter_name::run_key(first, last);
            *own += &format!("{separator}{run}合起来写（本章是其中第 {} 章）：{about}", number - first + 1);
        }
    }
    Ok(by_number)
}

fn change_sheet(
    transaction: &mut Transaction,
    sheet: Sheet,
    change: impl FnOnce(&mut Vec<String>),
) -> Result<()> {
    let stored = transaction.file(OwnFile::Sheet(sheet))?.map(|tied| tied.content.text);
    let old = stored.clone().unwrap_or_else(|| sheet.blank());
    let before: Vec<String> = text::lines(old.trim_end_matches(['\r', '\n'])).map(str::to_owned).collect();
    let mut lines = before.clone();
    change(&mut lines);
    if stored.is_none() || lines != before {
        let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
        transaction.write_file(OwnFile::Sheet(sheet), lines.join(line_end) + line_end)?;
    }
    Ok(())
}

/// Keeps in the log what the author typed and did not save.
pub fn keep_draft(book: &BookHandle, sheet: Sheet, text: &str) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    transaction.set_text_aside(sheet.title(), text);
    transaction.commit(Purpose::Edit, format!("{}没有保存上的草稿", sheet.title())).map(drop)
}

/// Creates the missing files and refreshes what they mirror.
pub fn init(book: &BookHandle) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    Sheet::ALL.into_iter().try_for_each(|sheet| change_sheet(&mut transaction, sheet, |_| ()))?;
    mirror_profile_within(book, &mut transaction)?;
    transaction.commit(Purpose::Edit, "建立创作资料").map(drop)
}

/// Replaces a sheet's own text. What it mirrors of the 创作要求 stays.
pub fn replace_sheet(book: &BookHandle, sheet: Sheet, content: &str) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    transaction.write_file(OwnFile::Sheet(sheet), content.to_owned())?;
    book.library.tolerate("同步创作要求", mirror_profile_within(book, &mut transaction));
    transaction.commit(Purpose::Edit, format!("整份替换{}", sheet.title())).map(drop)
}

/// A sheet that has changed since the draft was opened is refused.
pub fn save_sheet(book: &BookHandle, sheet: Sheet, draft: &Opened) -> Result<Opened> {
    let (book, mut transaction) = Transaction::begin(book)?;
    if draft.hash != open_sheet(&book, sheet)?.hash {
        fail!(Conflict, "{}在别处被改过，这次没有保存。请先复制你写的内容，再重新打开它。", sheet.title());
    }
    transaction.write_file(OwnFile::Sheet(sheet), draft.text.clone())?;
    open_sheet(&transaction.commit(Purpose::Edit, format!("编辑{}", sheet.title()))?, sheet)
}

/// What became of the line that a call set.
pub enum LineChange {
    Added,
    Unchanged,
    Replaced { old: String },
}

/// Puts `head` and `about` in place of the line that `find` gives the index of, or else adds them.
/// An empty `about` replaces nothing.
fn set_line(
    transaction: &mut Transaction,
    sheet: Sheet,
    head: &str,
    about: &str,
    find: impl Fn(&[String]) -> Option<usize>,
) -> Result<LineChange> {
    let line = format!("- {head}{about}").trim_end_matches([' ', '：']).to_owned();
    let mut change = LineChange::Unchanged;
    change_sheet(transaction, sheet, |lines| match find(lines).map(|at| &mut lines[at]) {
        Some(existing) if !about.is_empty() && *existing != line => {
            change = LineChange::Replaced { old: std::mem::replace(existing, line) };
        }
        Some(_) => {}
        None => {
            // Above the mirrored section, which dsh-novel-writer rewrites to the end of the file.
            let mirror = lines.iter().position(|line| line.starts_with("【用户")).unwrap_or(lines.len());
            let end = lines[..mirror].iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
            lines.insert(end, line);
            change = LineChange::Added;
        }
    })?;
    Ok(change)
}

/// `gist` names the line in the log.
fn commit_line(
    book: &BookHandle,
    sheet: Sheet,
    gist: &str,
    set: impl FnOnce(&mut Transaction) -> Result<LineChange>,
) -> Result<LineChange> {
    let (_, mut transaction) = Transaction::begin(book)?;
    let change = set(&mut transaction)?;
    transaction.commit(Purpose::Edit, format!("在{}里记下「{}」", sheet.title(), text::clip(gist, 20)))?;
    Ok(change)
}

pub fn set_character(book: &BookHandle, sheet: Sheet, name: &str, about: &str) -> Result<LineChange> {
    let name = one_line(name, " ");
    let find =
        |lines: &[String]| lines.iter().position(|line| cast_sheet::name_in(line).as_ref() == Some(&name));
    commit_line(book, sheet, &name, |transaction| {
        set_line(transaction, sheet, &format!("{name}："), &one_line(about, "；"), find)
    })
}

pub fn set_numbered_line(book: &BookHandle, sheet: Sheet, number: u32, text: &str) -> Result<LineChange> {
    let gist = format!("第 {number} 章");
    commit_line(book, sheet, &gist, |transaction| set_numbered_line_within(transaction, sheet, number, text))
}

pub(crate) fn set_numbered_line_within(
    transaction: &mut Transaction,
    sheet: Sheet,
    number: u32,
    text: &str,
) -> Result<LineChange> {
    let text = one_line(text, " ");
    let key = chapter_name::key(number);
    let own = numbered_lines::all(&text).into_iter().find(|line| line.is_of(&key) && bullet(&text).is_some());
    let find = |lines: &[String]| {
        Some(numbered_lines::all(&lines.join("\n")).into_iter().find(|line| line.is_of(&key))?.index)
    };
    set_line(transaction, sheet, &format!("{number} "), own.map_or(&*text, |line| line.about), find)
}

/// Chapters that are outlined and written but have no hook.
pub fn unhooked(book: &Book) -> Result<Vec<u32>> {
    let (outline, hooks) = (numbered_lines(book, Sheet::Outline)?, numbered_lines(book, Sheet::Hooks)?);
    let written = book.chapters().iter().filter_map(|chapter| chapter.number);
    Ok(written.filter(|number| outline.contains_key(number) && !hooks.contains_key(number)).collect())
}

/// `世界观：…` for each part of the book's creation profile, or else of the global one.
pub(crate) fn profile_rows(book: &BookHandle) -> Result<Vec<String>> {
    let settings = book.library.home.settings()?;
    let profile = settings.profile_of(&book.name).as_object().or(settings.get("creationProfile").as_object());
    let row = |(key, label): (&str, &str)| {
        Some(format!(
            "{label}：{}",
            Some(one_line(&Field::of(profile?, key).text(), "；")).filter(|text| !text.is_empty())?
        ))
    };
    Ok(PROFILE_LABELS.into_iter().filter_map(row).collect())
}

/// Rewrites only the profile's own rows, in the files that exist.
pub fn mirror_profile(book: &BookHandle) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    mirror_profile_within(book, &mut transaction)?;
    transaction.commit(Purpose::Edit, "把创作要求同步到创作资料").map(drop)
}

fn mirror_profile_within(book: &BookHandle, transaction: &mut Transaction) -> Result<()> {
    let rows = profile_rows(book)?;
    for (sheet, heading, label) in
        [(Sheet::Bible, "【用户原创设定】", ""), (Sheet::MainCharacters, "【用户角色设定】", "角色设定")]
    {
        let rows: Vec<String> =
            rows.iter().filter(|row| row.starts_with(label)).map(|row| format!("- {row}")).collect();
        if transaction.file(OwnFile::Sheet(sheet))?.is_none() {
            continue;
        }
        change_sheet(transaction, sheet, |lines| {
            match lines.iter().position(|line| line.starts_with(heading)) {
                Some(at) => {
                    let end = at + 1 + lines[at + 1..].iter().take_while(|line| is_profile_row(line)).count();
                    lines.splice(at + usize::from(!rows.is_empty())..end, rows);
                }
                None if rows.is_empty() => {}
                None => lines.extend(
                    [String::new(), format!("{heading}（来自设置里的创作要求，必须遵守）")]
                        .into_iter()
                        .chain(rows),
                ),
            }
        })?;
    }
    Ok(())
}
