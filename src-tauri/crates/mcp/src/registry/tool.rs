//! What a tool is, and the steps every call goes through.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Instant;

use inkline_library::config::consent::Consent;
use inkline_library::config::events::{Event, Kind, Outcome};
use inkline_library::import::source::{self, Folders, Novel};
use inkline_library::open;
use inkline_library::ops::backup;
use inkline_library::prose::split::{DEFAULT_MAX_CHARS, DEFAULT_MIN_CHARS};
use inkline_library::records::kind::RecordKind;
use inkline_library::records::sheet::Sheet;
use inkline_library::story::secrets::Secrets;
use inkline_library::{
    Actor, Book, BookHandle, Code, Error, Home, Library, Object, Result, Settings, drop_nulls, fail,
};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::arguments::validate;
use super::behaviour::Behaviour;
use super::declare::Declared;
use super::frame::ReplyText;
use super::in_hand::ChaptersInHand;
use super::long_reply::LongReplies;
use super::params::Param;
use super::preset::{Group, Preset};

const MAX_WARNINGS: usize = 6;

pub struct Tool {
    pub name: &'static str,
    /// These two are for the author; `description` is for the model.
    pub title: &'static str,
    pub about: &'static str,
    pub description: &'static str,
    pub group: Group,
    pub presets: &'static [Preset],
    pub effect: Effect,
    pub params: fn() -> Vec<Param>,
    pub output: fn() -> Object,
    pub run: fn(&Call) -> Result<Reply>,
}

/// The most that a tool does, and which of its calls do it. The others only read.
#[derive(Clone, Copy)]
pub enum Effect {
    Reads,
    /// Adds prose that exists nowhere else, and that a refusal would lose.
    SavesProse,
    Adds(fn(&Call) -> bool),
    /// May replace or remove something.
    Changes(fn(&Call) -> bool),
}

impl Effect {
    fn is_had_by(self, call: &Call) -> bool {
        match self {
            Effect::Reads => false,
            Effect::SavesProse => true,
            Effect::Adds(writes) | Effect::Changes(writes) => writes(call),
        }
    }
}

/// How one client's connection was set up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Options {
    /// Absolute, since the sidecar has another working directory.
    pub root: Option<PathBuf>,
    pub allow_external_src: bool,
    pub text_only: bool,
    pub preset: Preset,
    pub folders: Folders,
    #[serde(skip)]
    pub chapters_in_hand: ChaptersInHand,
    #[serde(skip)]
    pub long_replies: LongReplies,
    /// These two are set for each call, since a client may say who it is with each.
    #[serde(skip)]
    pub behaviour: Behaviour,
    #[serde(skip)]
    pub consent: Consent,
}

pub struct Call {
    pub library: Library,
    pub options: Options,
    /// Every tool there is, for the one that switches them.
    pub tools: &'static [&'static Tool],
    arguments: Object,
}

/// Complete twice, because real clients drop one form or the other.
pub struct Reply {
    pub text: ReplyText,
    pub structured: Value,
}

impl Call {
    /// The tool's own struct, with a field for each of its parameters but `root`.
    pub fn arguments<T: Declared>(&self) -> Result<T> {
        let mismatch =
            |error| Code::Internal.error(format!("墨线没能读取这次调用的参数（{error}），请反馈。"));
        T::read(self.arguments.clone()).map_err(mismatch)
    }

    /// Whether the tool's arguments pass `test`.
    pub fn has<T: Declared>(&self, test: impl FnOnce(T) -> bool) -> bool {
        self.arguments().is_ok_and(test)
    }

    pub fn book(&self, name: &str) -> Result<Book> {
        open::book(&self.library, name)
    }

    /// For a write, which looks at the book once it has the lock.
    pub fn handle(&self, name: &str) -> Result<BookHandle> {
        open::existing_handle(&self.library, name)
    }

    /// Records may be started before a book's first chapter, so a missing book is only a warning.
    pub fn story_handle(&self, name: &str) -> Result<BookHandle> {
        let book = open::handle(&self.library, name)?;
        if !book.exists() {
            self.library.warn(format!("书库里还没有《{}》的章节；如果是书名写错了，请改正。", book.name));
        }
        Ok(book)
    }

    /// That of the client's last brief, and at most the next.
    pub fn chapter_in_hand(&self, book: &Book) -> u32 {
        self.options.chapters_in_hand.of(book).unwrap_or(u32::MAX).min(book.next_number())
    }

    /// A client that has asked for no brief may be planning the book with its author.
    pub fn is_writing(&self, book: &Book) -> bool {
        self.options.preset == Preset::Writing || self.options.chapters_in_hand.of(book).is_some()
    }

    /// There are none for a call that asks to `reveal` them.
    pub fn secrets(&self, book: &Book, reveal: Option<bool>) -> Secrets {
        Secrets::at(book, if reveal == Some(true) { u32::MAX } else { self.chapter_in_hand(book) })
    }

    /// Whether words from the record or file that `source` names could give something away.
    pub fn withholds(&self, book: &Book) -> impl Fn(&str, &str) -> bool + use<> {
        let secrets = self.secrets(book, None);
        let is_writing = self.is_writing(book);
        move |source, words| {
            let is_a_thread = source.starts_with(RecordKind::Threads.label());
            is_a_thread && !secrets.threads.is_empty()
                || is_writing && source.starts_with(Sheet::Outline.title())
                || secrets.are_told_of(source, words)
        }
    }

    pub fn novel(&self, name: &str) -> Result<Novel> {
        source::locate(&self.library, name, &self.options.folders)
    }
}

/// The least and most characters of a piece, from `min_chars` and `max_chars`.
pub fn length_range(min: Option<usize>, max: Option<usize>) -> Result<(usize, usize)> {
    let min = min.unwrap_or(DEFAULT_MIN_CHARS.min(max.unwrap_or(usize::MAX)));
    let max = max.unwrap_or(DEFAULT_MAX_CHARS.max(min));
    if min > max {
        fail!(Invalid, "min_chars（{min}）不能大于 max_chars（{max}）。");
    }
    Ok((min, max))
}

impl Reply {
    pub fn new(output: &impl Serialize, text: impl Into<ReplyText>) -> Reply {
        let mut structured = json!(output);
        drop_nulls(&mut structured);
        Reply { text: text.into(), structured }
    }

    fn warning_of(mut self, warnings: Vec<String>) -> Reply {
        for warning in &warnings {
            self.text.push_line(&format!("注意：{warning}"));
        }
        if !warnings.is_empty() {
            self.structured["warnings"] = warnings.into();
        }
        self
    }

    /// Tells the model what to do next, in both forms.
    pub fn then(mut self, step: Option<impl Into<String>>) -> Reply {
        if let Some(step) = step.map(Into::into) {
            self.text.push_line(&step);
            let earlier = self.structured["next"].as_str().unwrap_or_default();
            self.structured["next"] = format!("{earlier}{step}").into();
        }
        self
    }
}

/// The schema of `T`, with the `next` and `warnings` that any reply may carry.
pub fn output<T: JsonSchema>() -> Object {
    // Rust's doc comments and integer formats mean nothing to a client.
    let tidy = RecursiveTransform(|schema: &mut schemars::Schema| {
        for key in ["description", "title", "format", "$schema"] {
            schema.remove(key);
        }
    });
    let settings =
        SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).with_transform(tidy);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["properties"]["next"] = json!({ "type": "string" });
    schema["properties"]["warnings"] = json!({ "type": "array", "items": { "type": "string" } });
    schema.as_object().cloned().unwrap_or_default()
}

impl Tool {
    /// These are how a model finds out what is wrong, so they cannot be switched off.
    pub fn is_always_on(&self) -> bool {
        ["novel_sentence_config", "novel_diagnose"].contains(&self.name)
    }

    /// By its own switch.
    pub fn is_switched_on(&self, settings: &Settings) -> bool {
        self.is_always_on() || settings.tool_enabled(self.name)
    }

    /// dsh-novel-writer's master switch turns these off too.
    pub fn obeys_master_switch(&self) -> bool {
        ["novel_style_check", "novel_fix_plan"].contains(&self.name)
    }

    pub fn is_in(&self, preset: Preset) -> bool {
        preset == Preset::All || self.presets.contains(&preset)
    }

    /// Validates, runs and logs. A panic becomes this call's error and no one else's.
    pub fn call(
        &self,
        tools: &'static [&'static Tool],
        home: &Home,
        options: &Options,
        client: Option<String>,
        arguments: Object,
    ) -> Result<Reply> {
        let started = Instant::now();
        let named = |key: &str| {
            arguments.get(key).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        };
        let mut event = Event {
            tool: Some(self.name.to_owned()),
            action: named("action"),
            book: named("book"),
            chapter: named("chapter"),
            content_chars: arguments
                .get("content")
                .and_then(Value::as_str)
                .map(|content| content.chars().count()),
            source: client.clone(),
            ..Event::new(Kind::ToolCall)
        };
        let result =
            catch_unwind(AssertUnwindSafe(|| self.dispatch(tools, home, options, client, arguments)))
                .unwrap_or_else(|_| {
                    Err(Code::Internal.error(
                "墨线内部出错，这次调用没有完成，已保存的稿子不受影响。请用 novel_diagnose 生成报告并反馈。",
            ))
                });
        event.status = Some(match &result {
            Ok(reply) if reply.structured["degraded"].as_array().is_some_and(|gaps| !gaps.is_empty()) => {
                Outcome::Degraded
            }
            Ok(_) => Outcome::Ok,
            Err(_) => Outcome::Failed,
        });
        event.code = result.as_ref().err().map(|error| error.code);
        event.ms = Some(started.elapsed().as_millis() as u64);
        home.log(event);
        result
    }

    fn dispatch(
        &self,
        tools: &'static [&'static Tool],
        home: &Home,
        options: &Options,
        client: Option<String>,
        arguments: Object,
    ) -> Result<Reply> {
        if !self.is_always_on() && !home.settings()?.tool_enabled(self.name) {
            fail!(
                Forbidden,
                "工具 {} 已被关闭。请作者在「写作助手功能」的工具开关里打开，或经作者同意后用 novel_sentence_config 开启。",
                self.name
            );
        }
        let mut arguments = validate(&(self.params)(), arguments)?;
        let mut library = Library::locate(options.root.as_deref(), home.clone(), Actor::Model);
        library.client = client;
        let root = arguments.shift_remove("root");
        let mut call = Call { library, arguments, tools, options: options.clone() };
        let writes = self.effect.is_had_by(&call);
        // A preview asks no one.
        if writes {
            call.library.consent = options.consent.clone();
        }
        if let Some(Value::String(root)) = root {
            if writes && !matches!(self.effect, Effect::SavesProse) {
                require_inside(&call.library, &root)?;
            }
            call.library.narrow_to(&root)?;
        }
        let reply = (self.run)(&call);
        home.keep_good_settings();
        if writes && reply.is_ok() {
            backup::start_if_due(&call.library);
        }
        let warnings = abridged(call.library.take_warnings());
        match reply {
            Ok(reply) => Ok(reply.warning_of(warnings)),
            // What changed elsewhere is told of once, and is often why the call failed.
            Err(error) => {
                let notes: String = warnings.iter().map(|warning| format!("（注意：{warning}）")).collect();
                Err(Error { message: format!("{error}{notes}"), ..error })
            }
        }
    }
}

fn abridged(mut warnings: Vec<String>) -> Vec<String> {
    if warnings.len() > MAX_WARNINGS {
        let more = warnings.split_off(MAX_WARNINGS).len();
        warnings.push(format!("另有 {more} 条提醒未列出。"));
    }
    warnings
}

/// A call that is meant for another library must not be done to this one's book of the same name.
fn require_inside(library: &Library, root: &str) -> Result<()> {
    if !library.contains(&library.root.join(root)) {
        fail!(
            OutsideRoot,
            "root「{root}」在书库 {} 之外，本次没有做任何改动。要改这个书库，请去掉 root；要改那一个，请作者在墨线里换书库，或用 --root 启动。",
            library.root.display()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_one_calls_error() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("state.json"));
        let faulty = Tool {
            name: "faulty",
            title: "",
            about: "",
            description: "",
            group: Group::Upkeep,
            presets: &[],
            effect: Effect::Reads,
            params: Vec::new,
            output: Object::new,
            run: |_| panic!("a bug"),
        };
        let error = faulty.call(&[], &home, &Options::default(), None, Object::new()).err().unwrap();
        assert_eq!(error.code, Code::Internal);
        assert_eq!(home.events().next().unwrap().status, Some(Outcome::Failed));
    }
}
