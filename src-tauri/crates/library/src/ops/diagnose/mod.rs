//! A health report on the library, the settings and recent calls. It holds no manuscript text, so it can be shared.

mod books;
mod damage;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::book::{layout, tree};
use crate::config::events::{Event, Kind, Outcome};
use crate::config::settings::Switch;
use crate::disk;
use crate::disk::probe::{self, Lack};
use crate::open;
use crate::ops::backup::{self, BackupState};
use crate::{Book, Library, Result, RootSource, Settings};
use damage::{Cure, Damage};

pub const USUAL_DAYS: u64 = 7;
const NAMED: usize = 12;
/// Further damaged files are only named.
const EXPLAINED: usize = 15;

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
    pub repair: Option<Repair>,
}

/// What the panel can do about an issue.
#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub file: PathBuf,
    pub label: &'static str,
    /// When the version that it brings back was written.
    pub good_at: Option<String>,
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
    pub backup: BackupState,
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
        self.tick(item, level, title, found.len());
        self.report(level, title, found, suggestion);
    }

    fn tick(&mut self, item: &'static str, level: Level, title: &str, count: usize) {
        let state = if count == 0 || level == Level::Info { "checked" } else { "warn" };
        let note = if count == 0 { "正常".to_owned() } else { format!("{title}（{count}）") };
        self.checklist.push(Checked { item, state, note });
    }

    fn report(&mut self, level: Level, title: &str, found: Vec<String>, suggestion: &'static str) {
        if !found.is_empty() {
            let more = if found.len() > NAMED { format!(" 等 {} 项", found.len()) } else { String::new() };
            let detail = found[..found.len().min(NAMED)].join("、") + &more;
            self.issues.push(Issue { level, title: title.to_owned(), detail, suggestion, repair: None });
        }
    }

    /// Offers `repair` for the issue that was recorded last, if that is about `title`.
    fn offer(&mut self, title: &str, repair: Option<Repair>) {
        if let Some(issue) = self.issues.last_mut().filter(|issue| issue.title == title) {
            issue.repair = repair;
        }
    }
}

/// Events of the last `days`, newest first, optionally for one book.
pub fn recent_events(library: &Library, days: u64, book: Option<&str>) -> Vec<Event> {
    let since = disk::timestamp(SystemTime::now() - Duration::from_secs(days * 86_400));
    let recent = library.home.events().take_while(|event| event.ts >= since).take(2000);
    recent.filter(|event| book.is_none() || event.book.as_deref() == book).collect()
}

/// What the reader calls a tool: a model knows it by its name, an author by its title.
pub type ToolNaming = fn(&str) -> &str;

/// Never fails: whatever is broken is what it is for.
pub fn diagnose(library: &Library, days: u64, book: Option<&str>, naming: ToolNaming) -> Diagnosis {
    let mut checks = Checks::default();
    check_settings(library, naming, &mut checks);
    let root = if library.is_unknown() {
        unknown_root(library, &mut checks)
    } else {
        check_library(library, &mut checks)
    };
    let backup = check_backup(library, &mut checks);
    let calls = check_calls(&recent_events(library, days, book), naming, &mut checks);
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
            repair: None,
        });
    }
    Diagnosis {
        days,
        report: render(days, &root, &backup, &calls, &issues),
        root,
        backup,
        calls,
        issues,
        checklist,
    }
}

/// Does what a [`Repair`] of that file offered.
pub fn repair(library: &Library, file: &Path) -> Result<()> {
    let home = &library.home;
    if file != home.state_file {
        let cured = damage::cure(library, &open_all(library), file);
        library.take_warnings();
        return cured;
    }
    let good = home.last_good_settings().unwrap_or_default();
    if home.settings().is_err() {
        return home.set_aside_settings(good);
    }
    let mend = |settings: &mut Settings| {
        settings.mend_switches(&good);
        settings.drop_unusable_tolerances()
    };
    home.update(mend).map(drop)
}

fn open_all(library: &Library) -> Vec<(String, Result<Book>)> {
    let names = library.book_names().unwrap_or_default();
    names
        .into_iter()
        .map(|name| (name.clone(), open::named(library, &name).and_then(|book| open::look(&book))))
        .collect()
}

fn check_library(library: &Library, checks: &mut Checks) -> RootReport {
    let books = open_all(library);
    let root = books::check(library, &books, checks);
    let (chapters, records): (Vec<Damage>, Vec<Damage>) =
        damage::find(library, &books).into_iter().partition(|damage| damage.is_chapter);
    check_files(library, ("章节读取", "章节读不了"), chapters, checks);
    check_files(library, ("资料文件", "资料文件损坏"), records, checks);
    check_disk(library, checks);
    root
}

fn unknown_root(library: &Library, checks: &mut Checks) -> RootReport {
    let cause = vec!["书库的位置记在损坏的设置文件里".to_owned()];
    checks.record("书库位置", Level::Error, "没能检查书库", cause, "先处理设置文件，再检查一次。");
    let path = "（未知）".to_owned();
    RootReport {
        path,
        source: library.source,
        looks_like_library_root: false,
        book_count: 0,
        chapter_count: 0,
        chars: 0,
    }
}

/// Each file is an issue of its own, with its cause and its repair.
fn check_files(
    library: &Library,
    (item, title): (&'static str, &str),
    mut damaged: Vec<Damage>,
    checks: &mut Checks,
) {
    checks.tick(item, Level::Error, title, damaged.len());
    let shown = |path: &Path| tree::relative(path, &library.root);
    let rest: Vec<String> =
        damaged.drain(EXPLAINED.min(damaged.len())..).map(|damage| shown(&damage.path)).collect();
    for Damage { path, error, cure, .. } in damaged {
        let cause = error.message.replace(&path.display().to_string(), "它");
        let (suggestion, offer) = match cure {
            Some(Cure::Restore(_, at)) => {
                ("可以在「诊断」里恢复到上一份完好的，损坏的文件会另外留着。", Some(("恢复", Some(at))))
            }
            Some(Cure::SetAside) => {
                ("里面没有稿子，可以在「诊断」里把它移开，文件会另外留着。", Some(("移开", None)))
            }
            None => ("墨线没有它完好的副本。可以照上面的原因改正，或从备份里找回。", None),
        };
        let detail = format!("{}：{}", shown(&path), cause.trim_end_matches('。'));
        let repair = offer.map(|(label, good_at)| Repair { file: path, label, good_at });
        checks.issues.push(Issue {
            level: Level::Error,
            title: title.to_owned(),
            detail,
            suggestion,
            repair,
        });
    }
    checks.report(Level::Error, title, rest, "处理了上面的文件，就会列出这些的原因。");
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

fn check_backup(library: &Library, checks: &mut Checks) -> BackupState {
    let state = backup::state(library);
    if state.folder.is_none() {
        let cause = vec!["书库丢了就无从恢复".to_owned()];
        checks.record("备份", Level::Warn, "备份已停用", cause, "可以在「总览」的「备份…」里重新打开。");
    } else {
        let cause = Vec::from_iter(state.failure.as_ref().map(|why| why.trim_end_matches('。').to_owned()));
        let suggestion = "处理之后，可以在「总览」的「备份…」里马上再备份一次。";
        checks.record("备份", Level::Warn, "上次备份出了问题", cause, suggestion);
    }
    state
}

fn backup_in_words(backup: &BackupState) -> String {
    let Some(folder) = backup.folder.as_deref().map(Path::display) else { return "已停用".to_owned() };
    match backup.last_made.as_ref().and_then(|time| time.parse::<jiff::Timestamp>().ok()) {
        Some(time) => {
            let local = time.to_zoned(jiff::tz::TimeZone::system());
            format!("上次是 {}，在 {folder}", local.strftime("%Y-%m-%d %H:%M"))
        }
        None => format!("还没有；写入之后会自动备份到 {folder}"),
    }
}

fn check_settings(library: &Library, naming: ToolNaming, checks: &mut Checks) {
    let (home, settings) = (&library.home, library.home.settings());
    let repair = |label, good_at| Some(Repair { file: home.state_file.clone(), label, good_at });
    let title = "设置文件损坏，工具已暂停";
    let cause =
        Vec::from_iter(settings.as_ref().err().map(|error| error.message.trim_end_matches('。').to_owned()));
    checks.record("设置文件", Level::Error, title, cause, "也可以在墨线里恢复或重置设置。");
    checks.offer(title, home.last_good_settings().and_then(|_| repair("恢复", None)));

    let settings = settings.unwrap_or_default();
    let title = "容差写得不对，暂用推荐值";
    let in_file = |label| format!("{} 里的{label}", home.state_file.display());
    let unusable = settings.unusable_tolerances().into_iter().map(|metric| in_file(metric.label())).collect();
    checks.record("容差", Level::Warn, title, unusable, "请在「六维与容差」里重新设置。");
    checks.offer(title, repair("改用推荐值", None));

    let title = "有开关写得不对，暂按默认";
    let unusable = Vec::from_iter((!settings.unusable_switches().is_empty()).then(|| in_file("开关")));
    checks.record(
        "开关的写法",
        Level::Error,
        title,
        unusable,
        "关掉的工具可能又开了。可以在「诊断」里恢复到原先的样子。",
    );
    checks.offer(title, repair("恢复", None));

    let tools = settings.get("tools").as_object().into_iter().flatten();
    let mut off: Vec<String> = tools
        .filter(|(name, _)| !settings.tool_enabled(name))
        .map(|(name, _)| naming(name).to_owned())
        .collect();
    off.extend((!settings.is_on(Switch::Enabled)).then(|| "文风检查与修改清单".to_owned()));
    checks.record("工具开关", Level::Warn, "有工具被关闭", off, "如果不是有意的，请在「工具开关」里打开。");
}

fn check_calls(events: &[Event], naming: ToolNaming, checks: &mut Checks) -> Calls {
    let calls = || events.iter().filter(|event| event.kind == Kind::ToolCall);
    let count = |outcome| calls().filter(|event| event.status == Some(outcome)).count();
    let mut trouble: BTreeMap<&str, usize> = BTreeMap::new();
    for event in
        events.iter().filter(|event| event.status == Some(Outcome::Failed) || event.kind == Kind::SilentSkip)
    {
        let what = event.tool.as_deref().map(naming).or(event.phase.as_deref());
        *trouble.entry(what.unwrap_or("其他")).or_default() += 1;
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

fn render(days: u64, root: &RootReport, backup: &BackupState, calls: &Calls, issues: &[Issue]) -> String {
    let mut lines = vec![
        format!("【诊断报告】墨线 {}（{}）", env!("CARGO_PKG_VERSION"), std::env::consts::OS),
        format!(
            "书库：{}，{} 本书，{} 章，{} 字",
            root.path, root.book_count, root.chapter_count, root.chars
        ),
        format!("备份：{}", backup_in_words(backup)),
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
