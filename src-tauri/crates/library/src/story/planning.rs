//! The six Markdown planning files. Authors edit them by hand, so a change touches only its own line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use inkline_prose::chapter_name;
use inkline_prose::text::{self, trim};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cast_sheet;
use super::numbered_lines::{self, bullet};
use crate::disk::fields::Field;
use crate::disk::hash::content_hash;
use crate::disk::text::require_text;
use crate::disk::write::Writer;
use crate::store::chapters::Opened;
use crate::store::layout;
use crate::{Book, Result, disk, fail, limits};

const PROFILE_LABELS: [(&str, &str); 6] = [
    ("worldview", "世界观"),
    ("characters", "角色设定"),
    ("forbidden", "不允许的事件"),
    ("mainConflict", "主线目的"),
    ("genre", "题材偏好"),
    ("extra", "额外要求"),
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sheet {
    Bible,
    #[serde(rename = "characters-main")]
    MainCharacters,
    #[serde(rename = "characters-minor")]
    MinorCharacters,
    Outline,
    Hooks,
    Status,
}

impl Sheet {
    pub(crate) const ALL: [Sheet; 6] = [
        Sheet::Bible,
        Sheet::MainCharacters,
        Sheet::MinorCharacters,
        Sheet::Outline,
        Sheet::Hooks,
        Sheet::Status,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Sheet::Bible => "创作设定",
            Sheet::MainCharacters => "主要人物设定",
            Sheet::MinorCharacters => "次要人物设定",
            Sheet::Outline => "剧情大纲",
            Sheet::Hooks => "钩子记录",
            Sheet::Status => "创作状态卡",
        }
    }

    fn blank(self) -> String {
        let hint = match self {
            Sheet::Bible => "世界、主线和不能违背的事",
            Sheet::MainCharacters => "一行一人，如「- 名字：想要什么，怕什么」",
            Sheet::MinorCharacters => "一行一人，如「- 名字：在故事里做什么」",
            Sheet::Outline => "一行一章，如「- 4 这一章发生什么」",
            Sheet::Hooks => "一行一章，如「- 3 这一章停在哪里」",
            Sheet::Status => "写到了哪里，下一步做什么",
        };
        format!("# {}\n\n（{hint}）\n", self.title())
    }
}

fn is_profile_row(line: &str) -> bool {
    bullet(line)
        .and_then(|item| item.split_once('：'))
        .is_some_and(|(label, _)| PROFILE_LABELS.iter().any(|known| known.1 == label))
}

/// Whether `new` is `old` with one stretch typed into it.
fn only_grew(old: &str, new: &str) -> bool {
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    new.as_bytes()[shared..].ends_with(&old.as_bytes()[shared..])
}

fn one_line(text: &str, separator: &str) -> String {
    text::lines(text).map(trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(separator)
}

pub(crate) fn sheet_path(book: &Book, sheet: Sheet) -> Result<PathBuf> {
    book.library.path(book.path(book.planning_folder())?.join(format!("{}.md", sheet.title())))
}

/// `None` when there is no such file.
pub fn read(book: &Book, sheet: Sheet) -> Result<Option<String>> {
    let path = sheet_path(book, sheet)?;
    let bytes = disk::text::read_if_present(&path, limits::DATA_FILE_BYTES)?;
    bytes.map(|bytes| decode(&bytes, &path)).transpose()
}

pub(crate) fn decode(bytes: &[u8], path: &Path) -> Result<String> {
    let decoded = disk::text::decode(bytes, path)?;
    if decoded.lossy {
        fail!(Damaged, "{} 里有无法识别的字节。文件原样保留，请用编辑器把它另存为 UTF-8。", path.display());
    }
    Ok(decoded.text)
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

/// By chapter number, each with the lines beneath it. The first line for a number wins.
pub fn numbered_lines(book: &Book, sheet: Sheet) -> Result<BTreeMap<u32, String>> {
    let text = read(book, sheet)?.unwrap_or_default();
    let mut by_number = BTreeMap::new();
    for line in numbered_lines::all(&text) {
        if let Some(number) = chapter_name::number_of_key(&line.key) {
            by_number.entry(number).or_insert_with(|| line.in_full());
        }
    }
    Ok(by_number)
}

fn change_sheet(book: &Book, sheet: Sheet, change: impl FnOnce(&mut Vec<String>)) -> Result<()> {
    let writer = book.writer()?;
    let stored = read(book, sheet)?;
    let old = stored.clone().unwrap_or_else(|| sheet.blank());
    let before: Vec<String> = text::lines(old.trim_end_matches(['\r', '\n'])).map(str::to_owned).collect();
    let mut lines = before.clone();
    change(&mut lines);
    if stored.is_none() || lines != before {
        let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
        supersede(book, &writer, sheet, &old, &(lines.join(line_end) + line_end))?;
    }
    Ok(())
}

/// If any of the old text goes, all of it is kept and its path returned.
fn supersede(book: &Book, writer: &Writer, sheet: Sheet, old: &str, new: &str) -> Result<Option<PathBuf>> {
    require_text(new)?;
    let mut kept = None;
    if old != sheet.blank() && !only_grew(old.trim_end(), new.trim_end()) {
        kept = Some(keep_copy(book, writer, sheet, old)?);
    }
    writer.replace(&sheet_path(book, sheet)?, new.as_bytes()).map(|()| kept)
}

fn keep_copy(book: &Book, writer: &Writer, sheet: Sheet, text: &str) -> Result<PathBuf> {
    let name = format!("{}-{}.md", sheet.title(), content_hash(text.as_bytes()));
    let path = book.path(layout::planning_copies)?.join(name);
    writer.replace(&path, text.as_bytes()).map(|()| path)
}

/// For what the author typed and did not save. Returns where it is kept.
pub fn keep_draft(book: &Book, sheet: Sheet, text: &str) -> Result<PathBuf> {
    keep_copy(book, &book.writer()?, sheet, text)
}

/// Creates the missing files and refreshes what they mirror.
pub fn init(book: &Book) -> Result<()> {
    Sheet::ALL.into_iter().try_for_each(|sheet| change_sheet(book, sheet, |_| ()))?;
    mirror_profile(book)
}

/// Returns where the old text is kept, if any of it goes. With `base_hash`, a sheet changed since is refused.
pub fn write_sheet(
    book: &Book,
    sheet: Sheet,
    content: &str,
    base_hash: Option<&str>,
) -> Result<Option<PathBuf>> {
    let writer = book.writer()?;
    let old = open_sheet(book, sheet)?;
    if base_hash.is_some_and(|hash| hash != old.hash) {
        fail!(Conflict, "{}在别处被改过，这次没有保存。请先复制你写的内容，再重新打开它。", sheet.title());
    }
    supersede(book, &writer, sheet, &old.text, content)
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
    book: &Book,
    sheet: Sheet,
    head: &str,
    about: &str,
    find: impl Fn(&[String]) -> Option<usize>,
) -> Result<LineChange> {
    let line = format!("- {head}{about}").trim_end_matches([' ', '：']).to_owned();
    let mut change = LineChange::Unchanged;
    change_sheet(book, sheet, |lines| match find(lines).map(|at| &mut lines[at]) {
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

pub fn set_character(book: &Book, sheet: Sheet, name: &str, about: &str) -> Result<LineChange> {
    let name = one_line(name, " ");
    let find =
        |lines: &[String]| lines.iter().position(|line| cast_sheet::name_in(line).as_ref() == Some(&name));
    set_line(book, sheet, &format!("{name}："), &one_line(about, "；"), find)
}

pub fn set_numbered_line(book: &Book, sheet: Sheet, number: u32, text: &str) -> Result<LineChange> {
    let text = one_line(text, " ");
    let key = chapter_name::key(number);
    let own = numbered_lines::all(&text).into_iter().find(|line| line.key == key && bullet(&text).is_some());
    let find = |lines: &[String]| {
        Some(numbered_lines::all(&lines.join("\n")).into_iter().find(|line| line.key == key)?.index)
    };
    set_line(book, sheet, &format!("{number} "), own.map_or(&*text, |line| line.about), find)
}

/// Chapters that are outlined and written but have no hook.
pub fn unhooked(book: &Book) -> Result<Vec<u32>> {
    let (outline, hooks) = (numbered_lines(book, Sheet::Outline)?, numbered_lines(book, Sheet::Hooks)?);
    let written = book.chapters().iter().filter_map(|chapter| chapter.number);
    Ok(written.filter(|number| outline.contains_key(number) && !hooks.contains_key(number)).collect())
}

/// `世界观：…` for each part of the book's creation profile, or else of the global one.
pub(crate) fn profile_rows(book: &Book) -> Result<Vec<String>> {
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
pub fn mirror_profile(book: &Book) -> Result<()> {
    let rows = profile_rows(book)?;
    for (sheet, heading, label) in
        [(Sheet::Bible, "【用户原创设定】", ""), (Sheet::MainCharacters, "【用户角色设定】", "角色设定")]
    {
        let rows: Vec<String> =
            rows.iter().filter(|row| row.starts_with(label)).map(|row| format!("- {row}")).collect();
        if read(book, sheet)?.is_none() {
            continue;
        }
        change_sheet(book, sheet, |lines| match lines.iter().position(|line| line.starts_with(heading)) {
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
        })?;
    }
    Ok(())
}
