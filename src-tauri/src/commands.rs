//! Every command the panel can call. Each is one call into the library, run off the window's thread.

use std::path::PathBuf;

use inkline_library::chapters::BookRow;
use inkline_library::clients::{Client, ClientSetup};
use inkline_library::create::NewChapter;
use inkline_library::diagnose::Diagnosis;
use inkline_library::editing::Opened;
use inkline_library::events::{Event, Kind};
use inkline_library::history::{self, Revision};
use inkline_library::import::folder::{Request, Sorted};
use inkline_library::import::novel::{self, PieceLine, Preview};
use inkline_library::import::place::Placement;
use inkline_library::ledger::{Mark, Wishes};
use inkline_library::prose::bands::Tolerance;
use inkline_library::prose::metrics::Metric;
use inkline_library::prose::split::Options;
use inkline_library::revise::{Change, Revised};
use inkline_library::search::Found;
use inkline_library::settings::Switch;
use inkline_library::story::chart::StoryChart;
use inkline_library::story::planning::Sheet;
use inkline_library::story::table::Table;
use inkline_library::style::check::Subject;
use inkline_library::style::overview::{BaselineView, Overview};
use inkline_library::style::review::Review;
use inkline_library::style::scope::Scope;
use inkline_library::style::timeline::{Course, Suggestion};
use inkline_library::trash::{Restored, TrashRow};
use inkline_library::{Code, Object, Result};
use inkline_mcp_server::catalog::{self, Preset};
use inkline_mcp_server::sidecar::Status;
use tauri::{AppHandle, Manager};

use crate::panel::{Dropped, Panel, Shelf, Switches, own_path};

/// One definition gives the command, its registration and its TypeScript.
macro_rules! commands {
    ($(fn $name:ident($panel:pat_param $(, $argument:ident: $kind:ty)*) -> $result:ty $body:block)*) => {
        $(#[tauri::command]
        async fn $name(app: AppHandle $(, $argument: $kind)*) -> Result<$result> {
            fn run($panel: &Panel $(, $argument: $kind)*) -> Result<$result> $body
            let work = move || run(&app.state() $(, $argument)*);
            let crashed = || Code::Internal.error("墨线内部出错，已保存的稿子不受影响。请到「诊断」复制报告并反馈。");
            tauri::async_runtime::spawn_blocking(work).await.unwrap_or_else(|_| Err(crashed()))
        })*

        pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool {
            tauri::generate_handler![$($name),*]
        }

        #[cfg(test)]
        pub fn declare(bindings: &mut crate::bindings::Bindings) {
            $(let arguments = [$((stringify!($argument), bindings.name::<$kind>())),*];
            bindings.command::<$result>(stringify!($name), &arguments);)*
        }
    };
}

commands! {
    fn shelf(panel) -> Shelf { panel.shelf() }
    fn book_states(panel) -> Vec<(BookRow, String)> { panel.library()?.book_states() }
    fn choose_library(panel, folder: PathBuf) -> PathBuf { panel.home.choose_library(&folder) }
    fn open_sample(panel) -> PathBuf { panel.home.choose_library(&panel.home.install_sample()?) }
    fn remember_book(panel, book: String) -> () { panel.change_settings(|all| all.set("lastBook", book)) }
    fn create_book(panel, book: String, lender: Option<String>) -> String {
        let book = panel.library()?.book_named(&book)?;
        book.create(lender.as_deref()).map(|()| book.name)
    }
    fn delete_book(panel, book: String) -> String { panel.book(&book)?.delete(None) }
    fn export_book(panel, book: String, path: PathBuf) -> () { panel.book(&book)?.export(&path) }

    fn pick_folder(panel, title: String) -> Option<PathBuf> { Ok(panel.pick_folder(&title)) }
    fn pick_novel(panel, title: String) -> Option<PathBuf> { Ok(panel.pick_novel(&title)) }
    fn pick_destination(panel, title: String, name: String, extension: String) -> Option<PathBuf> {
        Ok(panel.pick_destination(&title, &name, &extension))
    }

    fn overview(panel, book: String) -> Overview { panel.book(&book)?.overview() }
    fn baseline(panel, book: String) -> BaselineView { panel.book(&book)?.baseline_view() }
    fn course(panel, book: String) -> Course { panel.book(&book)?.course() }
    fn suggestion(panel, book: String) -> Suggestion { panel.book(&book)?.suggest_baseline() }
    fn select_range(panel, book: String, range: String) -> Vec<String> { panel.book(&book)?.select(&[range]) }
    fn set_scope(panel, book: String, scope: Scope) -> () { panel.book(&book)?.set_scope(scope) }
    fn set_mark(panel, book: String, mark: Mark, file: String, on: bool) -> () {
        panel.book(&book)?.set_mark(mark, &[file], on)
    }
    fn set_wishes(panel, book: String, wishes: Wishes) -> () {
        panel.book(&book)?.change_wishes(|stored| *stored = wishes)
    }
    fn set_tolerance(panel, metric: Metric, tolerance: Option<Tolerance>) -> () {
        panel.home.update(|settings| settings.set_tolerance(metric, tolerance)).map(drop)
    }

    fn create_chapter(panel, book: String, title: String) -> String {
        let chapter = NewChapter { title: Some(&title), ..NewChapter::default() };
        Ok(panel.book(&book)?.create_chapter(chapter)?.file)
    }
    fn open_chapter(panel, book: String, file: String) -> Opened { panel.book(&book)?.open(&file) }
    fn reasons(panel, book: String, file: String) -> Vec<String> {
        let habits = panel.book(&book)?.check(Subject::Chapter(&file))?.drift.habits;
        Ok(habits.into_iter().map(|reason| reason.text).collect())
    }
    fn review_text(panel, book: String, text: String, file: Option<String>) -> Review {
        panel.book(&book)?.review(Subject::Text { text: &text, chapter: file.as_deref() })
    }
    fn set_dismissed(panel, book: String, file: String, ids: Vec<String>, on: bool) -> () {
        panel.book(&book)?.set_dismissed(&file, &ids, on)
    }
    fn save_chapter(panel, book: String, file: String, draft: Opened, confirmed: bool) -> Revised {
        panel.book(&book)?.save_draft(&file, &draft, confirmed)
    }
    fn keep_draft(panel, book: String, file: String, text: String) -> String {
        panel.book(&book)?.keep_draft(&file, &text)
    }
    fn revisions(panel, book: String, file: String) -> Vec<Revision> { panel.book(&book)?.revisions(&file) }
    fn changes_since(panel, book: String, file: String, id: String) -> Vec<history::Change> {
        panel.book(&book)?.changes_since(&file, &id)
    }
    fn restore_revision(panel, book: String, file: String, hash: String, id: String) -> Revised {
        panel.book(&book)?.revise(&file, &hash, Change::Restore(&id), true)
    }

    fn rows(panel, book: String, table: Table) -> Vec<Object> { panel.book(&book)?.rows(table) }
    fn add_row(panel, book: String, table: Table, fields: Object) -> Object {
        panel.book(&book)?.add_row(table, fields)
    }
    fn update_row(panel, book: String, table: Table, key: String, fields: Object) -> Object {
        panel.book(&book)?.update_row(table, &key, fields)
    }
    fn delete_row(panel, book: String, table: Table, key: String) -> Object {
        panel.book(&book)?.delete_row(table, &key)
    }
    fn open_sheet(panel, book: String, sheet: Sheet) -> Opened { panel.book(&book)?.open_sheet(sheet) }
    fn save_sheet(panel, book: String, sheet: Sheet, draft: Opened) -> Opened {
        let book = panel.book(&book)?;
        book.write_sheet(sheet, &draft.text, Some(&draft.hash)).and_then(|_| book.open_sheet(sheet))
    }
    fn story_chart(panel, book: String) -> StoryChart { panel.book(&book)?.story_chart() }
    fn search(panel, book: String, query: String) -> Found { panel.book(&book)?.search(&query, 100) }
    fn trash(panel) -> Vec<TrashRow> { panel.library()?.trash() }
    fn restore_trash(panel, id: String) -> Restored { panel.library()?.restore(&id) }
    fn purge_trash(panel, id: String) -> () { panel.library()?.purge(&id) }

    fn inspect(_, path: PathBuf) -> Dropped {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        Ok(Dropped { is_folder: path.is_dir(), name: name.unwrap_or_default().to_string_lossy().into() })
    }
    fn preview_novel(panel, path: PathBuf, options: Options, book: String) -> Preview {
        novel::preview(&path, &options, panel.library()?.book_named(&book).ok().as_ref())
    }
    fn piece_lines(_, path: PathBuf, options: Options, start: usize) -> Vec<PieceLine> {
        novel::lines_of(&path, &options, start)
    }
    fn import_novel(panel, path: PathBuf, options: Options, book: String) -> (String, Vec<Placement>) {
        let book = panel.library()?.book_named(&book)?;
        let placed = novel::import(&path, &options, &book, &|done, total| panel.report_progress(done, total))?;
        Ok((book.name, placed))
    }
    fn import_folder(panel, src: PathBuf, book: Option<String>, apply: bool) -> Sorted {
        let request = Request { src, apply, book: book.as_deref(), ..Request::default() };
        panel.library()?.import_folder(&request, &|done, total| panel.report_progress(done, total))
    }

    fn switches(panel) -> Switches { panel.switches() }
    fn set_tool(panel, name: String, on: bool) -> () { panel.change_settings(|all| all.set_tool(&name, on)) }
    fn set_switch(panel, which: Switch, on: bool) -> () { panel.change_settings(|all| all.turn(which, on)) }
    fn set_raw_writing(panel, on: bool) -> () { panel.change_settings(|all| all.set_feature("rawWriting", on)) }
    fn apply_preset(panel, preset: Option<Preset>) -> () { catalog::apply_preset(&panel.home, preset) }
    fn reset_settings(panel) -> () { panel.home.set_aside_settings() }

    fn sidecar(panel) -> Option<Status> { Ok(panel.sidecar.lock().expect("no panic holds this").clone()) }
    fn recent_calls(panel) -> Vec<Event> {
        Ok(panel.home.events().filter(|event| event.kind == Kind::ToolCall).take(20).collect())
    }
    fn client_setups(panel) -> Vec<ClientSetup> { panel.home.client_setups(&own_path()?) }
    fn add_to_client(panel, client: Client) -> Option<PathBuf> { panel.home.add_to_client(client, &own_path()?) }
    fn diagnose(panel) -> Diagnosis { Ok(panel.library()?.diagnose(7, None)) }
}
