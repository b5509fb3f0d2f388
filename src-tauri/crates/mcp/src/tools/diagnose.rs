use inkline_library::config::events::Event;
use inkline_library::ops::diagnose::{self, Diagnosis};

use super::prelude::*;

const MOST_DAYS: u64 = 90;
const LISTED_EVENTS: usize = 40;

pub const TOOL: Tool = Tool {
    name: "novel_diagnose",
    title: "诊断",
    about: "检查书库和设置有没有问题",
    description: "检查书库、资料文件、开关和最近的调用。报告不含正文，可以转发。",
    group: Group::Upkeep,
    presets: &[Auditing, Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action == Action::Clear)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Report,
    Events,
    Clear,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        action: Action = Action::Report => about("clear 清空日志"),
        book: Option<String> => about("只看这本书的调用"),
        days: Option<i64> => about("默认 7"),
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    action: Action,
    book: Option<String>,
    #[serde(flatten)]
    diagnosis: Diagnosis,
    cleared: Option<usize>,
    events: Option<Vec<Event>>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let action = args.action;
    let book = args.book.as_deref();
    let days =
        args.days.filter(|&days| days > 0).map_or(diagnose::USUAL_DAYS, |days| MOST_DAYS.min(days as u64));
    let cleared = (action == Action::Clear).then(|| call.library.home.clear_events()).transpose()?;
    let mut diagnosis = diagnose::diagnose(&call.library, days, book, |name| name);
    let events = (action == Action::Events).then(|| {
        diagnose::recent_events(&call.library, days, book).into_iter().take(LISTED_EVENTS).collect::<Vec<_>>()
    });
    diagnosis.report.extend(cleared.map(|files| format!("\n已清空 {files} 个日志文件。")));
    for event in events.iter().flatten() {
        let outcome = event.code.map_or("成功".to_owned(), |code| format!("未完成（{code:?}）"));
        let what = [&event.tool, &event.phase, &event.book, &event.chapter]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>();
        diagnosis.report += &format!("\n{} {} {outcome}", event.ts, what.join(" "));
    }
    let text = diagnosis.report.clone();
    Ok(Reply::new(&Output { action, book: book.map(str::to_owned), diagnosis, cleared, events }, text))
}
