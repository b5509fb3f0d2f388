//! A health report on the library, the settings and recent calls. It holds no manuscript text, so it can be shared.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use inkline_prose::chapter_name::interlude;
use inkline_prose::section::Section;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;

use crate::config::events::{Event, Kind, Outcome};
use crate::config::settings::Switch;
use crate::disk::probe::{self, Lack};
use crate::disk::{self, json};
use crate::store::contents::{Entry, Leaving};
use crate::store::layout::{self, DATA};
use crate::store::toc::Chapter;
use crate::sync::open;
use crate::{Book, Library, RootSource};

const NAMED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warn,
    Info,
}

impl Level {
    fn label(self) -> &'static str {
        match self {
            Level::Error => "错误",
            Level::Warn => "注意",
            Level::Info => "提示",
        }
    }
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Issue {
    pub level: Level,
    pub title: String,
    pub detail: String,
    pub suggestion: &'static str,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Checked {
    pub item: &'static str,
    pub state: &'static str,
    pub note: String,
}

#[derive(Default, Serialize, JsonSchema, TS)]
pub struct Calls {
    pub total: usize,
    pub ok: usize,
    pub degraded: usize,
    pub failed: usize,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct RootReport {
    pub path: String,
    pub source: RootSource,
    pub looks_like_library_root: bool,
    pub book_count: usize,
    pub chapter_count: usize,
    pub chars: usize,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Diagnosis {
    pub days: u64,
    pub report: String,
    pub root: RootReport,
    pub calls: Calls,
    pub issues: Vec<Issue>,
    pub checklist: Vec<Checked>,
}

#[derive(Default)]
struct Checks {
    issues: Vec<Issue>,
    checklist: Vec<Checked>,
}

impl Checks {
    /// Records that `item` was looked at, and an issue if anything was `found`.
    fn record(
        &mut self,
        item: &'static str,
        level: Level,
        title: &str,
        found: Vec<String>,
        suggestion: &'static str,
    ) {
        let state = if found.is_empty() || level == Level::Info { "checked" } else { "warn" };
        let note =
            if found.is_empty() { "正常".to_owned() } else { format!("{title}（{}）", found.len()) };
        self.checklist.push(Checked { item, state, note });
        if !found.is_empty() {
            let more = if found.len() > NAMED { format!(" 等 {} 项", found.len()) } else { String::new() };
            let detail = found[..found.len().min(NAMED)].join("、") + &more;
            self.issues.push(Issue { level, title: title.to_owned(), detail, suggestion });
        }
    }
}

/// Events of the last `days`, newest first, optionally for one book.
pub fn recent_events(library: &Library, days: u64, book: Option<&str>) -> Vec<Event> {
    let since = disk::timestamp(SystemTime::now() - Duration::from_secs(days * 86_400));
    let recent = library.home.events().take_while(|event| event.ts >= since).take(2000);
    recent.filter(|event| book.is_none() || event.book.as_deref() == book).collect()
}

/// Never fails: whatever is broken is what it is for.
pub fn diagnose(library: &Library, days: u64, book: Option<&str>) -> Diagnosis {
    let mut checks = Checks::default();
    let root = check_books(library, &mut checks);
    let remedy = "这些文件不会被覆盖。用编辑器改正格式，或把它们移走。";
    checks.record("资料文件", Level::Error, "资料文件损坏", damaged_data_files(library), remedy);
    check_disk(library, &mut checks);
    check_settings(library, &mut checks);
    let calls = check_calls(&recent_events(library, days, book), &mut checks);
    // Their raw messages could quote a file; the issues above already name them.
    library.take_warnings();
    let Checks { mut issues, checklist } = checks;
    issues.sort_by_key(|issue| issue.level);
    if issues.is_empty() {
        let detail = "书库、资料、设置和最近的调用都没有问题".to_owned();
        issues.push(Issue {
            level: Level::Info,
            title: "一切正常".into(),
            detail,
            suggestion: "不需要做什么。",
        });
    }
    Diagnosis { days, report: render(days, &root, &calls, &issues), root, calls, issues, checklist }
}

fn check_books(library: &Library, checks: &mut Checks) -> RootReport {
    let (path, is_library) = (
        library.root.display().to_string(),
        Library::is_library(&library.root) || !library.placed_folders().is_empty(),
    );
    let remedy = "这里没有找到章节。请改选放着稿子的文件夹，或在这里新建一本书。";
    checks.record(
        "书库位置",
        Level::Error,
        "这个文件夹不是书库",
        Vec::from_iter((!is_library).then(|| path.clone())),
        remedy,
    );
    let names = library.book_names().unwrap_or_default();
    let books: Vec<(&String, Option<Book>)> =
        names.iter().map(|name| (name, open::book(library, name).ok())).collect();
    let opened = || books.iter().filter_map(|(_, book)| book.as_ref());
    let chapters =
        || opened().flat_map(|book| book.chapters().iter().map(move |chapter| (&book.name, chapter)));
    let named = |test: fn(&Chapter) -> bool| -> Vec<String> {
        chapters()
            .filter(|(_, chapter)| test(chapter))
            .map(|(book, chapter)| format!("{book}/{}", chapter.file()))
            .collect()
    };
    let mut closed: Vec<String> =
        books.iter().filter(|(_, chapters)| chapters.is_none()).map(|(name, _)| (*name).clone()).collect();
    closed.extend(books.is_empty().then(|| "书库里还没有书".to_owned()));
    checks.record(
        "作品",
        Level::Warn,
        "没有可用的书",
        closed,
        "新建或导入一本书；已有的书请检查权限、链接和章数。",
    );
    checks.record(
        "章节读取",
        Level::Warn,
        "章节读不了",
        named(|c| c.measured.is_err()),
        "用编辑器另存为 UTF-8；整本小说请先拆章。",
    );
    checks.record(
        "章号",
        Level::Warn,
        "文件名里没有章号",
        named(|c| {
            c.number.is_none()
                && Section::of(c.name.stem()) == Section::Other
                && interlude(c.name.stem()).is_none()
        }),
        "它们排在正文之后。如果是正文，请改名为「第N章」。",
    );
    let remedy = "它们不算章节。请在那一章的「历史」里对比，留下要的那一份。";
    checks.record(
        "冲突副本",
        Level::Warn,
        "有同步软件留下的冲突副本",
        named(|c| !c.copies.is_empty()),
        remedy,
    );
    check_ownerless(library, &names, opened(), checks);
    let short = named(|chapter| chapter.measured.is_ok() && chapter.profile().is_none());
    checks.record("章节长度", Level::Info, "正文不足 40 字", short, "这些章不参与基线，写完即可。");
    RootReport {
        path,
        source: library.source,
        looks_like_library_root: is_library,
        book_count: books.len(),
        chapter_count: opened().map(|book| book.toc.chapter_count()).sum(),
        chars: chapters().map(|(_, chapter)| chapter.word_count()).sum(),
    }
}

/// What was stored for a book or a chapter that cannot be found, or cannot be told from another.
fn check_ownerless<'b>(
    library: &Library,
    names: &[String],
    books: impl Iterator<Item = &'b Book>,
    checks: &mut Checks,
) {
    let mut homeless = library.stored_names();
    homeless.retain(|stored| !names.contains(stored));
    let remedy = "如果是改了文件夹的名字，请改回去，再在墨线里给书改名；如果书已经不要了，可以不管。";
    checks.record("书的资料", Level::Warn, "有历史和标记，却找不到这本书", homeless, remedy);
    let mut gone = Vec::new();
    for book in books {
        let left_unasked =
            |entry: &&Entry| entry.left.as_ref().is_some_and(|left| left.how != Leaving::Deleted);
        gone.extend(
            book.toc
                .contents
                .gone
                .iter()
                .filter(left_unasked)
                .map(|entry| format!("{}/{}", book.name, entry.file)),
        );
    }
    let remedy = "它们的锁定、摘要和历史没有交给别的章。墨线保存过的文字可以在「回收站」里找回。";
    checks.record("章节身份", Level::Info, "这些章已不在书里，或认不出是哪个文件", gone, remedy);
}

fn damaged_data_files(library: &Library) -> Vec<String> {
    let data = library.root.join(DATA);
    // These hold dsh-novel-writer's caches, some of them not JSON despite their names, and deleted books.
    let is_kept = |path: &Path| {
        !["embedding", "analysis", "trash", "inkline/pending"].iter().any(|folder| path == data.join(folder))
    };
    let files = WalkDir::new(&data).into_iter().filter_entry(|entry| is_kept(entry.path())).flatten();
    files
        .filter(|entry| {
            entry.file_type().is_file()
                && entry.path().extension().is_some_and(|extension| extension == "json")
        })
        .filter(|entry| json::read::<serde::de::IgnoredAny>(entry.path()).is_err())
        .map(|entry| entry.path().strip_prefix(&library.root).unwrap_or(entry.path()).display().to_string())
        .collect()
}

fn check_disk(library: &Library, checks: &mut Checks) {
    let staging = library.path(layout::staging()).ok().filter(|_| Library::is_library(&library.root));
    let lacks = staging.and_then(|staging| probe::lacks(&staging).ok()).unwrap_or_default();
    let in_words = |lack| match lack {
        Lack::Locks => "不支持文件锁（墨线改用标记文件；程序意外退出后，下一次写入要等十秒）",
        Lack::Sync => "不支持强制写盘（断电或拔盘时，最后几秒的改动可能丢失）",
        Lack::ExclusiveRename => "不支持独占改名（别的程序在同一瞬间新建的同名文件可能被盖掉）",
    };
    checks.record(
        "磁盘",
        Level::Warn,
        "书库所在的磁盘少了一些保护",
        lacks.into_iter().map(|lack| in_words(lack).to_owned()).collect(),
        "墨线照常工作。U 盘、移动硬盘和网络共享常是这样；把书库放在本机硬盘上更稳妥。",
    );
}

fn check_settings(library: &Library, checks: &mut Checks) {
    let settings = library.home.settings();
    let damaged = Vec::from_iter(settings.is_err().then(|| library.home.state_file.display().to_string()));
    checks.record(
        "设置文件",
        Level::Error,
        "设置文件损坏，工具已暂停",
        damaged,
        "改正它，或在墨线里选择重置设置。",
    );
    let settings = settings.unwrap_or_default();
    let tools = settings.get("tools").as_object().into_iter().flatten();
    let mut off: Vec<String> =
        tools.filter(|(name, _)| !settings.tool_enabled(name)).map(|(name, _)| name.clone()).collect();
    off.extend((!settings.is_on(Switch::Enabled)).then(|| "文风检查与修改清单".to_owned()));
    checks.record("工具开关", Level::Warn, "有工具被关闭", off, "如果不是有意的，请在「工具开关」里打开。");
}

fn check_calls(events: &[Event], checks: &mut Checks) -> Calls {
    let calls = || events.iter().filter(|event| event.kind == Kind::ToolCall);
    let count = |outcome| calls().filter(|event| event.status == Some(outcome)).count();
    let mut trouble: BTreeMap<&str, usize> = BTreeMap::new();
    for event in
        events.iter().filter(|event| event.status == Some(Outcome::Failed) || event.kind == Kind::SilentSkip)
    {
        *trouble.entry(event.tool.as_deref().or(event.phase.as_deref()).unwrap_or("其他")).or_default() += 1;
    }
    let trouble = trouble.iter().map(|(what, times)| format!("{what} {times} 次")).collect();
    checks.record(
        "最近调用",
        Level::Warn,
        "有调用失败或步骤被跳过",
        trouble,
        "偶尔失败是正常的；反复出现时，看看模型收到的错误说明。",
    );
    Calls {
        total: calls().count(),
        ok: count(Outcome::Ok),
        degraded: count(Outcome::Degraded),
        failed: count(Outcome::Failed),
    }
}

fn render(days: u64, root: &RootReport, calls: &Calls, issues: &[Issue]) -> String {
    let mut lines = vec![
        format!("【诊断报告】墨线 {}（{}）", env!("CARGO_PKG_VERSION"), std::env::consts::OS),
        format!(
            "书库：{}，{} 本书，{} 章，{} 字",
            root.path, root.book_count, root.chapter_count, root.chars
        ),
        format!(
            "最近 {days} 天：调用 {} 次，失败 {} 次，部分完成 {} 次",
            calls.total, calls.failed, calls.degraded
        ),
    ];
    lines.extend(issues.iter().map(|issue| {
        format!("[{}] {}：{}。{}", issue.level.label(), issue.title, issue.detail, issue.suggestion)
    }));
    lines.join("\n")
}
