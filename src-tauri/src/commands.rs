//! Every command the panel can call. Each is one call into the library, run off the window's thread.

use std::collections::HashMap;
use std::path::PathBuf;

use inkline_clients::ClientSetup;
use inkline_library::book::chapter_text::Opened;
use inkline_library::book::history::Revision;
use inkline_library::book::marks::{self, Mark};
use inkline_library::book::rules::{self, BookRules};
use inkline_library::book::scope::Scope;
use inkline_library::book::trash::{self, TrashRow};
use inkline_library::config::events::{Event, Kind};
use inkline_library::config::settings::Switch;
use inkline_library::import::folder::{self, Sorted};
use inkline_library::import::formats;
use inkline_library::import::novel::{self, PieceLine, Preview};
use inkline_library::import::placement::{Consent, Placement};
use inkline_library::open;
use inkline_library::ops::arrange::{self, Action, Arranged};
use inkline_library::ops::backup::{self, BackupRow, BackupState, Destination};
use inkline_library::ops::brief;
use inkline_library::ops::clipboard::{self, Errand, Pastes, Taken};
use inkline_library::ops::create::{self, NewChapter};
use inkline_library::ops::diagnose::{self, Diagnosis};
use inkline_library::ops::export::{self, Exported, Pasteable};
use inkline_library::ops::overview::{self, BaselineView, Overview};
use inkline_library::ops::proofreading::{self, Proofread};
use inkline_library::ops::reading::{self, BookRow};
use inkline_library::ops::recording;
use inkline_library::ops::replace::{self, Replaced};
use inkline_library::ops::restore::{self, Restored};
use inkline_library::ops::revise::{self, Change, Revised};
use inkline_library::ops::search::{self, Found, Query};
use inkline_library::ops::sources::{self, SourceFile, SourceFolder, SourceNote};
use inkline_library::ops::versions::{self, GoneRow};
use inkline_library::ops::{choose_library, delete, editing, sample};
use inkline_library::prose::measure::bands::Tolerance;
use inkline_library::prose::measure::metrics::Metric;
use inkline_library::prose::split::Options;
use inkline_library::prose::text::chapter_name;
use inkline_library::prose::text::document::Document;
use inkline_library::records::kind::RecordKind;
use inkline_library::records::sheet::Sheet;
use inkline_library::story::chart::{self, StoryChart};
use inkline_library::story::dossier::Dossier;
use inkline_library::story::facts::{self, ShownFact};
use inkline_library::story::scan::{self, Chosen, Sighted};
use inkline_library::story::stale::{self, Stale};
use inkline_library::story::table;
use inkline_library::story::threads::{self, Trace};
use inkline_library::story::{glossary, table_edit};
use inkline_library::story::{planning, status_card};
use inkline_library::style::check::{self, Subject};
use inkline_library::style::review::{self, Review};
use inkline_library::style::timeline::{self, DriftTimeline, Suggestion};
use inkline_library::style::{choice, selection};
use inkline_library::{Code, Object, Purpose, Result};
use inkline_mcp_server::registry::catalog;
use inkline_mcp_server::registry::preset::Preset;
use inkline_mcp_server::tools;
use inkline_mcp_server::transport::seats::Status;
use tauri::{AppHandle, Manager};

use crate::connecting::Tried;
use crate::panel::{Choices, Dropped, Panel, Shelf, Switches};
use crate::request::Request;
use inkline_library::log::hunks::{self, Stretch, Unit};
use inkline_library::ops::changes::list::Filter;
use inkline_library::ops::changes::review::{ChangePage, MarkedChange};
use inkline_library::ops::changes::{self, moment, seen, undo};
use inkline_library::ops::own_voice;
use inkline_library::prose::findings::taste::Lesson;
use inkline_library::style::lessons;

const PLACES_SHOWN: usize = 20_000;

/// One definition gives the command, its registration and its TypeScript.
macro_rules! commands {
    ($(fn $name:ident($panel:pat_param $(, $argument:ident: $kind:ty)*) -> $result:ty $body:block)*) => {
        $(#[tauri::command]
        async fn $name(app: AppHandle $(, $argument: $kind)*) -> Result<$result> {
            fn run($panel: &Request $(, $argument: $kind)*) -> Result<$result> $body
            let work = move || {
                let request = Request::new(app.state::<Panel>().inner());
                let result = run(&request $(, $argument)*);
                request.finish();
                result
            };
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
    fn book_states(panel) -> Vec<(BookRow, String)> { reading::book_states(panel.library()?) }
    fn choose_library(panel, folder: PathBuf) -> PathBuf { choose_library::choose(&panel.home, &folder) }
    fn open_sample(panel) -> PathBuf { choose_library::choose(&panel.home, &sample::install(&panel.home)?) }
    fn remember_book(panel, book: String) -> () { panel.change_settings(|all| all.set("lastBook", book)) }
    fn create_book(panel, book: String, lender: Option<String>) -> String {
        let book = open::handle(panel.library()?, &book)?;
        create::book(&book, lender.as_deref()).map(|()| book.name)
    }
    fn delete_book(panel, book: String) -> String { delete::delete(&panel.handle(&book)?, None) }
    fn export_book(panel, book: String, request: export::Request, path: PathBuf) -> Exported {
        export::export(&panel.book(&book)?, &request, Some(&path))
    }
    fn pasteable(panel, book: String, chapter: String, indents: bool) -> Pasteable {
        export::pasteable(&panel.book(&book)?, &chapter, indents)
    }

    fn backup_state(panel) -> BackupState { Ok(backup::state(panel.library()?)) }
    fn backups(panel) -> Vec<BackupRow> { Ok(backup::list(panel.library()?)) }
    fn back_up(panel) -> () { backup::make_now(panel.library()?) }
    fn choose_backup_destination(panel, destination: Destination) -> () {
        backup::choose(panel.library()?, destination)?;
        backup::make_now(panel.library()?)
    }
    fn restore_backup(panel, archive: PathBuf, parent: PathBuf) -> PathBuf {
        let unpacked = backup::restore(&panel.home, &archive, &parent)?;
        panel.send(Vec::from_iter(unpacked.warning));
        choose_library::choose(&panel.home, &unpacked.root)
    }

    fn pick_folder(panel, title: String) -> Option<PathBuf> { Ok(panel.pick_folder(&title)) }
    fn pick_file(panel, title: String, extensions: Vec<String>) -> Option<PathBuf> { Ok(panel.pick_file(&title, &extensions)) }
    fn pick_destination(panel, title: String, name: String, extension: String) -> Option<PathBuf> {
        Ok(panel.pick_destination(&title, &name, &extension))
    }

    fn lasting_warnings(panel, book: String) -> Vec<String> { panel.lasting_warnings(&book) }
    fn overview(panel, book: String) -> Overview { overview::overview(&panel.book(&book)?) }
    fn baseline(panel, book: String) -> BaselineView { overview::baseline_view(&panel.book(&book)?) }
    fn timeline(panel, book: String) -> DriftTimeline { timeline::timeline(&panel.book(&book)?) }
    fn suggestion(panel, book: String) -> Suggestion { timeline::suggest_baseline(&panel.book(&book)?) }
    fn select_range(panel, book: String, range: String) -> Vec<String> { selection::select(&panel.book(&book)?, &[range]) }
    fn set_scope(panel, book: String, scope: Scope) -> () { choice::set_scope(&panel.handle(&book)?, scope) }
    fn paste_voice(panel, book: String, text: String) -> String { own_voice::take_from(&panel.handle(&book)?, &text) }
    fn set_mark(panel, book: String, mark: Mark, chapter: String, on: bool) -> () {
        marks::set(&panel.handle(&book)?, mark, &chapter, on)
    }
    fn rules(panel, book: String) -> BookRules { rules::load(&panel.book(&book)?) }
    fn set_rules(panel, book: String, fields: Object) -> () { rules::set(&panel.handle(&book)?, fields) }
    fn lessons(panel, book: String) -> Vec<Lesson> { lessons::list(&panel.book(&book)?) }
    fn drop_lesson(panel, book: String, phrase: String, on: bool) -> () { lessons::set_dropped(&panel.handle(&book)?, &phrase, on) }
    fn rule_lesson(panel, book: String, phrase: String) -> () { lessons::make_a_rule(&panel.handle(&book)?, &phrase) }
    fn tolerance(panel, metric: Metric) -> Option<Tolerance> { Ok(panel.home.settings()?.tolerances().get(&metric).copied()) }
    fn set_tolerance(panel, metric: Metric, tolerance: Option<Tolerance>) -> () {
        panel.home.update(|settings| settings.set_tolerance(metric, tolerance)).map(drop)
    }

    fn create_chapter(panel, book: String, title: String) -> String {
        let chapter = NewChapter { title: Some(&title), ..NewChapter::default() };
        Ok(create::chapter(&panel.handle(&book)?, chapter)?.id)
    }
    fn open_chapter(panel, book: String, chapter: String) -> Opened { editing::open(&panel.book(&book)?, &chapter) }
    fn reasons(panel, book: String, chapter: String) -> Vec<String> {
        let habits = check::check(&panel.book(&book)?, Subject::Chapter(&chapter))?.drift.habits;
        Ok(habits.into_iter().map(|reason| reason.text).collect())
    }
    fn review_text(panel, book: String, text: String, chapter: Option<String>) -> Review {
        review::review(&panel.book(&book)?, Subject::Text { text: &text, chapter: chapter.as_deref() })
    }
    fn set_dismissed(panel, book: String, chapter: String, ids: Vec<String>, on: bool) -> () {
        marks::set_dismissed(&panel.handle(&book)?, &chapter, &ids, on)
    }
    fn set_body(panel, book: String, chapter: String, text: String, body: Option<(usize, usize)>) -> () {
        marks::set_body(&panel.handle(&book)?, &chapter, &text, body)
    }
    fn save_chapter(panel, book: String, chapter: String, draft: Opened, apart: bool) -> Revised {
        editing::save_draft(&panel.handle(&book)?, &chapter, &draft, apart)
    }
    fn merge_texts(_, base: String, ours: String, theirs: String) -> (String, usize) {
        let merged = hunks::merge(&base, &ours, &theirs, Unit::Paragraph);
        Ok((merged.text, merged.conflicts))
    }
    fn renamed_book(panel, old: String) -> Option<String> { editing::renamed_book(panel.library()?, &old) }
    fn word_count(_, text: String) -> usize { Ok(Document::parse(&text).chars) }
    fn chapter_number(_, typed: String) -> Option<u32> { Ok(chapter_name::number_in_reference(&typed)) }
    fn keep_draft(panel, book: String, chapter: String, text: String) -> () {
        editing::keep_draft(&panel.handle(&book)?, &chapter, &text)
    }
    fn arrange(panel, book: String, action: Action) -> Arranged { arrange::arrange(&panel.handle(&book)?, &action, false) }
    fn revisions(panel, book: String, chapter: String) -> Vec<Revision> {
        Ok(versions::list(&panel.book(&book)?, &chapter, 0, usize::MAX)?.listed)
    }
    fn changes_since(panel, book: String, chapter: String, id: String) -> Vec<Stretch> {
        versions::changes_since(&panel.book(&book)?, &chapter, &id)
    }
    fn discard_copy(panel, book: String, chapter: String, id: String) -> () {
        versions::discard_copy(&panel.handle(&book)?, &chapter, &id)
    }
    fn gone_chapters(panel, book: String) -> Vec<GoneRow> { Ok(versions::gone(&panel.book(&book)?)) }
    fn bring_back(panel, book: String, chapter: String, id: String) -> () {
        revise::revise(&panel.handle(&book)?, &chapter, None, Change::Restore(&id), true).map(drop)
    }
    fn restore_revision(panel, book: String, chapter: String, hash: String, id: String) -> Revised {
        revise::revise(&panel.handle(&book)?, &chapter, Some(&hash), Change::Restore(&id), true)
    }

    fn changes(panel, book: String, filter: Filter, unseen: bool, skipped: usize, most: usize) -> ChangePage {
        changes::review::page(&panel.book(&book)?, &filter, unseen, skipped, most)
    }
    fn show_change(panel, book: String, id: String, chapter: Option<String>, skipped: usize, most: usize) -> MarkedChange {
        changes::review::show(&panel.book(&book)?, &id, chapter.as_deref(), skipped, most)
    }
    fn unseen_count(panel, book: String) -> usize { Ok(seen::unseen_count(&panel.book(&book)?)) }
    fn keep_change(panel, book: String, id: String, hunks: Vec<usize>) -> () { seen::keep(&panel.book(&book)?, &id, &hunks) }
    fn keep_changes(panel, book: String, filter: Filter, newest: String) -> () {
        seen::keep_all(&panel.book(&book)?, &filter, &newest)
    }
    fn undo_change(panel, book: String, id: String, hunks: Option<Vec<usize>>) -> Arranged {
        Ok(undo::undo(&panel.handle(&book)?, &id, hunks.as_deref())?.arranged)
    }
    fn undo_last(panel, book: String, purpose: Purpose) -> Arranged {
        Ok(undo::undo_last(&panel.handle(&book)?, purpose, false)?.arranged)
    }
    fn last_step(panel, book: String, purpose: Purpose) -> Option<String> { Ok(undo::last_summary(&panel.book(&book)?, purpose)) }
    fn return_to(panel, book: String, id: String) -> Arranged { moment::return_to(&panel.handle(&book)?, &id) }

    fn preview_replacement(panel, book: String, request: replace::Request) -> Replaced {
        replace::preview(&panel.book(&book)?, &request, PLACES_SHOWN)
    }
    fn replace(panel, book: String, request: replace::Request) -> Replaced { replace::apply(&panel.handle(&book)?, &request, 0) }
    fn proofread(panel, book: String, chapters: Vec<String>) -> Proofread { proofreading::of_chapters(&panel.book(&book)?, &chapters) }
    fn mend(panel, book: String, chapter: String, ids: Vec<String>) -> () { proofreading::mend(&panel.book(&book)?, &chapter, &ids) }
    fn sensitive_word_count(panel) -> usize { Ok(proofreading::sensitive_words(panel.library()?)?.count()) }
    fn import_sensitive_words(panel, file: Option<PathBuf>) -> usize {
        proofreading::import_sensitive_words(panel.library()?, file.as_deref())
    }

    fn rows(panel, book: String, table: RecordKind) -> Vec<Object> { table::rows(&panel.book(&book)?, table) }
    fn add_row(panel, book: String, table: RecordKind, fields: Object) -> Object {
        table_edit::add_row(&panel.handle(&book)?, table, fields).map(|added| added.outcome)
    }
    fn update_row(panel, book: String, table: RecordKind, key: String, fields: Object) -> Object {
        table_edit::update_row(&panel.handle(&book)?, table, &key, fields).map(|updated| updated.outcome)
    }
    fn delete_row(panel, book: String, table: RecordKind, key: String) -> Object {
        table_edit::delete_row(&panel.handle(&book)?, table, &key).map(|deleted| deleted.outcome)
    }
    fn unregistered(panel, book: String, table: RecordKind) -> Vec<Sighted> { Ok(scan::unregistered(&panel.book(&book)?, table)) }
    fn register_names(panel, book: String, table: RecordKind, chosen: Vec<Chosen>) -> () {
        scan::register(&panel.handle(&book)?, table, &chosen)
    }
    fn fact_counts(panel, book: String) -> HashMap<String, usize> {
        Ok(Dossier::of(&panel.book(&book)?).entities.iter().map(|entity| (entity.name.clone(), entity.facts.len())).collect())
    }
    fn card_facts(panel, book: String, name: String) -> Vec<ShownFact> {
        let book = panel.book(&book)?;
        Ok(Dossier::of(&book).called(&name).map_or_else(Vec::new, |entity| facts::shown(&book, &entity.facts)))
    }
    fn stale_records(panel, book: String) -> Vec<Stale> { Ok(stale::of_book(&panel.book(&book)?)) }
    fn requote(panel, book: String, id: String, chapter: String, quote: String) -> () {
        recording::requote(&panel.handle(&book)?, &id, &chapter, &quote)
    }
    fn status_card(panel, book: String) -> Vec<String> { Ok(status_card::derived_now(&panel.book(&book)?)) }
    fn thread_traces(panel, book: String) -> Vec<Trace> { threads::traces(&panel.book(&book)?) }
    fn are_terms_on(panel, book: String, table: RecordKind) -> bool { Ok(glossary::Layer::read(&panel.book(&book)?, table)?.enabled) }
    fn switch_terms(panel, book: String, table: RecordKind, on: bool) -> () { glossary::switch(&panel.handle(&book)?, table, on).map(drop) }
    fn keep_sheet_draft(panel, book: String, sheet: Sheet, text: String) -> () {
        planning::keep_draft(&panel.handle(&book)?, sheet, &text)
    }
    fn open_sheet(panel, book: String, sheet: Sheet) -> Opened { planning::open_sheet(&panel.book(&book)?, sheet) }
    fn save_sheet(panel, book: String, sheet: Sheet, draft: Opened) -> Opened {
        planning::save_sheet(&panel.handle(&book)?, sheet, &draft)
    }
    fn story_chart(panel, book: String) -> StoryChart { chart::draw(&panel.book(&book)?) }
    fn search(panel, book: String, query: Query) -> Found { search::search(&panel.book(&book)?, &query) }
    fn next_brief(panel, book: String, full: bool) -> String { Ok(brief::brief(&panel.book(&book)?, None, None, full)?.text()) }
    fn trash(panel) -> Vec<TrashRow> { trash::list(panel.library()?) }
    fn restore_trash(panel, id: String, name: Option<String>) -> Restored {
        restore::restore(panel.library()?, &id, name.as_deref())
    }
    fn purge_trash(panel, id: String) -> () { trash::purge(panel.library()?, &id) }

    fn message_to_model(panel, book: String, errand: Errand, first: bool) -> String {
        clipboard::message(&panel.book_as_the_model(&book)?, &errand, first)
    }
    fn preview_answer(panel, book: String, errand: Errand, pastes: Pastes) -> clipboard::Preview {
        clipboard::preview(&panel.book_as_the_model(&book)?, &errand, &pastes)
    }
    fn take_answer(panel, book: String, errand: Errand, pastes: Pastes, confirmed: bool) -> Taken {
        clipboard::take(&clipboard::as_the_model(panel.handle(&book)?), &errand, &pastes, confirmed)
    }
    fn unrecorded(panel, book: String) -> Vec<u32> { Ok(clipboard::unrecorded(&panel.book(&book)?)) }

    fn source_folders(panel) -> Vec<SourceFolder> { sources::folders(panel.library()?) }
    fn source_files(panel, book: String) -> Vec<SourceFile> { sources::files(&panel.book(&book)?) }
    fn source_notes(panel, book: String) -> Vec<SourceNote> { sources::notes(&panel.book(&book)?) }
    fn take_note(panel, book: String, file: String, on: bool) -> () { sources::take_note(&panel.handle(&book)?, &file, on) }
    fn take_folder(panel, folder: String, on: bool) -> () { sources::take_folder(panel.library()?, &folder, on) }
    fn take_file(panel, book: String, file: String, on: bool) -> () { sources::take_file(&panel.handle(&book)?, &file, on) }

    fn inspect(_, path: PathBuf) -> Dropped {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        Ok(Dropped { is_folder: formats::is_like_a_folder(&path)?, name: name.unwrap_or_default().to_string_lossy().into() })
    }
    fn preview_novel(panel, path: PathBuf, options: Options, book: String) -> Preview {
        novel::preview(&path, &options, open::book_named(panel.library()?, &book).ok().as_ref())
    }
    fn piece_lines(_, path: PathBuf, options: Options, start: usize) -> Vec<PieceLine> {
        novel::lines_of(&path, &options, start)
    }
    fn import_novel(panel, path: PathBuf, options: Options, book: String, consent: Consent) -> (String, Vec<Placement>) {
        let book = open::book_named(panel.library()?, &book)?;
        let placed = novel::import(&path, &options, &book, &consent, &|done, total| panel.report_progress(done, total))?;
        Ok((book.name.clone(), placed))
    }
    fn import_folder(panel, src: PathBuf, choices: Choices, apply: bool) -> Sorted {
        let Choices { book, ticked, unticked, consent } = choices;
        let request = folder::Request { src, apply, book: book.as_deref(), ticked, unticked, consent, ..Default::default() };
        folder::import(panel.library()?, &request, &|done, total| panel.report_progress(done, total))
    }

    fn switches(panel) -> Switches { panel.switches() }
    fn set_tool(panel, name: String, on: bool) -> () { catalog::set_tool(tools::ALL, &panel.home, &name, on) }
    fn set_switch(panel, which: Switch, on: bool) -> () { panel.change_settings(|all| all.turn(which, on)) }
    fn set_raw_writing(panel, on: bool) -> () { panel.change_settings(|all| all.set_feature("rawWriting", on)) }
    fn apply_preset(panel, preset: Option<Preset>) -> () { catalog::apply_preset(tools::ALL, &panel.home, preset) }
    fn reset_settings(panel) -> () { panel.home.set_aside_settings(Default::default()) }

    fn sidecar(panel) -> Option<Status> { Ok(panel.sidecar.lock().expect("no panic holds this").clone()) }
    fn recent_calls(panel) -> Vec<Event> {
        Ok(panel.home.events().filter(|event| event.kind == Kind::ToolCall).take(20).collect())
    }
    fn client_setups(panel) -> Vec<ClientSetup> { Ok(panel.clients()?.list()) }
    fn add_to_client(panel, name: String) -> Vec<PathBuf> { panel.add_to_client(&name) }
    fn remove_from_client(panel, name: String) -> Vec<PathBuf> { panel.clients()?.remove(&name) }
    fn add_skill(panel, name: String) -> Vec<PathBuf> { panel.clients()?.add_skill(&name) }
    fn remove_skill(panel, name: String) -> Vec<PathBuf> { panel.clients()?.remove_skill(&name) }
    fn skill_text(panel) -> String { Ok(panel.clients()?.skill_text()) }
    fn try_connection(panel, name: String) -> Tried { panel.try_connection(&name) }
    fn diagnose(panel) -> Diagnosis {
        Ok(diagnose::diagnose(&panel.library_to_diagnose(), diagnose::USUAL_DAYS, None, tools::title_of))
    }
    fn repair(panel, file: PathBuf) -> () { diagnose::repair(&panel.library_to_diagnose(), &file) }
}
