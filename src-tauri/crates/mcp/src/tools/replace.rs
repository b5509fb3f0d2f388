use inkline_library::ops::replace::{self, Replaced, Request};

use super::prelude::*;
use inkline_library::Purpose;
use inkline_library::open;
use inkline_library::ops::changes::undo;

const LISTED: usize = 12;

pub const TOOL: Tool = Tool {
    name: "novel_replace",
    title: "全书替换",
    about: "把全书和资料里的一个词一次换掉",
    description: "一次替换全书正文和资料里的字（如给人物改名），跳过锁定的章。先 preview，再 apply；undo 撤销。",
    group: Group::Manuscript,
    presets: &[Revising],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action != Action::Preview)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Preview,
    Apply,
    Undo,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Action = Action::Preview,
        find: Option<String> => verbatim(),
        replace: Option<String> => prose(),
        chapters: Vec<String> = Vec::new() => about("只换这几章，不动资料"),
        notes: bool = false => about("连作者文件夹里的笔记一起换，须作者同意"),
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    action: Action,
    #[serde(flatten)]
    replaced: Replaced,
}

fn run(call: &Call) -> Result<Reply> {
    let Arguments { book, action, find, replace, chapters, notes } = call.arguments()?;
    let book = call.handle(&book)?;
    let request = || {
        let (find, replace) =
            (need(&find, "find")?.clone(), need(&replace, "replace（要删掉就给空字符串）")?.clone());
        Result::Ok(Request { find, replace, chapters: chapters.clone(), notes, ..Request::default() })
    };
    let (mut lines, replaced) = match action {
        Action::Preview => {
            let book = open::look(&book)?;
            let mut preview = replace::preview(&book, &request()?, LISTED)?;
            let withholds = call.withholds(&book);
            let find = request()?.find;
            preview
                .places
                .retain(|place| !withholds(&place.source, &format!("{}{find}{}", place.before, place.after)));
            describe("预览，没有改动任何文件。将替换", preview)
        }
        Action::Apply => {
            describe("已替换", Replaced { places: Vec::new(), ..replace::apply(&book, &request()?, LISTED)? })
        }
        Action::Undo => {
            let undone = undo::undo_last(&book, Purpose::Replacement, false)?;
            let chapter_count = undone.arranged.moved.len();
            let said = format!("已撤销「{}」，{chapter_count} 章恢复原样。", undone.summary);
            (vec![said], Replaced { chapter_count, ..Replaced::default() })
        }
    };
    if !notes && replaced.note_count > 0 {
        let count = replaced.note_count;
        lines.push(format!("作者自己的笔记里另有 {count} 处，没有算在内；作者同意的话，带上 notes=true。"));
    }
    let next = match action {
        _ if replaced.count + replaced.record_count == 0 => None,
        Action::Preview => Some("确认没有误伤别的词，再用 action=\"apply\"。"),
        Action::Apply => Some("可用 action=\"undo\" 撤销。"),
        Action::Undo => None,
    };
    let text = render::framed(book.shown_folder(), "novel-replace", &lines);
    Ok(Reply::new(&Output { action, replaced }, text).then(next))
}

fn describe(verb: &str, replaced: Replaced) -> (Vec<String>, Replaced) {
    let Replaced { count, chapter_count, record_count, locked_count, locked, left, places, .. } = &replaced;
    let mut lines = vec![format!("{verb}正文 {count} 处（{chapter_count} 章），资料 {record_count} 处。")];
    if *locked_count > 0 {
        lines.push(format!("跳过了已锁定的章里的 {locked_count} 处，如 {}。", locked.join("、")));
    }
    if !left.is_empty() {
        lines.push(format!("这些地方也有，不会替换，请告诉作者：{}。", left.join("；")));
    }
    for place in places {
        let line = place.line.map_or(String::new(), |line| format!(" 第 {line} 行"));
        lines.push(format!("- {}{line}：{}〔…〕{}", place.source, place.before, place.after));
    }
    if !places.is_empty() && places.len() < count + record_count {
        lines.push(format!("只列出了前 {} 处。", places.len()));
    }
    (lines, replaced)
}
