use inkline_library::open;
use inkline_library::ops::changes::list::{self, ChangeRow, Filter};
use inkline_library::ops::changes::parts::{self, HunkRow};
use inkline_library::ops::changes::undo;
use inkline_library::prose::text::clip;
use inkline_library::story::secrets::WITHHELD;

use super::prelude::*;
use inkline_library::Book;

const LISTED: usize = 30;
const PAGE_CHARS: usize = 6000;

pub const TOOL: Tool = Tool {
    name: "novel_changes",
    title: "查看改动",
    about: "列出书里的改动，撤销模型自己做的",
    description: "列出书里的改动（新的在前）；show 逐处查看一条；undo 撤销模型做的一条，或其中几处。",
    group: Group::Manuscript,
    presets: &[Revising, Auditing],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action == Action::Undo)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    List,
    Show,
    Undo,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Action = Action::List,
        id: Option<String> => reference(),
        hunks: Option<Vec<usize>> => about("只撤销这几处（show 给的 n）"),
        chapter: Option<String> => reference().about("只列这一章的"),
        offset: Option<usize> => at_least(1),
    }
}

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    action: Action,
    changes: Option<Vec<ChangeRow>>,
    change: Option<ChangeRow>,
    hunks: Option<Vec<HunkRow>>,
    message: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.handle(&args.book)?;
    let mut output = Output { book: book.name.clone(), action: args.action, ..Output::default() };
    let lines = match args.action {
        Action::List => list(call, &args, &open::look(&book)?, &mut output)?,
        Action::Show => show(call, &args, &open::look(&book)?, &mut output)?,
        Action::Undo => {
            let done = undo::undo(&book, need(&args.id, "id")?, args.hunks.as_deref())?.arranged;
            output.book = done.book;
            vec![output.message.insert(format!("已{}。", done.summary)).clone()]
        }
    };
    let text = render::framed(call.library.folder_of(&output.book), "novel-changes", &lines);
    Ok(Reply::new(&output, text).then(output.paging.rest()))
}

fn list(call: &Call, args: &Arguments, book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let offset = args.offset.unwrap_or(1);
    let page = list::list(book, &Filter { chapter: args.chapter.clone(), by: None }, offset - 1, LISTED)?;
    output.paging = Paging::after(offset, page.changes.len(), page.total);
    let changes = output.changes.insert(page.changes);
    let withholds = call.withholds(book);
    for change in changes.iter_mut().filter(|change| withholds("", &change.summary)) {
        change.summary = WITHHELD.to_owned();
    }
    let heading = format!("共 {} 条改动，新的在前：", page.total);
    Ok([heading].into_iter().chain(changes.iter().map(line)).collect())
}

fn show(call: &Call, args: &Arguments, book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let offset = args.offset.unwrap_or(1);
    let mut shown = parts::show(book, need(&args.id, "id")?, offset - 1, LISTED)?;
    let withholds = call.withholds(book);
    if withholds("", &shown.change.summary) {
        shown.change.summary = WITHHELD.to_owned();
    }
    for hunk in &mut shown.hunks {
        if withholds(&hunk.subject, &[&hunk.subject[..], &hunk.before, &hunk.after].concat()) {
            hunk.subject = WITHHELD.to_owned();
            hunk.before.clear();
            hunk.after.clear();
        }
        hunk.before = clip(&hunk.before, PAGE_CHARS / 3);
        hunk.after = clip(&hunk.after, PAGE_CHARS / 3);
    }
    let mut lines: Vec<String> = shown.hunks.iter().map(hunk_lines).collect();
    render::fit(&mut lines, PAGE_CHARS);
    shown.hunks.truncate(lines.len());
    output.paging = Paging::after(offset, lines.len(), shown.total);
    lines.insert(0, format!("{}，共 {} 处", line(&shown.change), shown.total));
    (output.change, output.hunks) = (Some(shown.change), Some(shown.hunks));
    Ok(lines)
}

fn line(ChangeRow { id, by, at, summary, undone, .. }: &ChangeRow) -> String {
    format!("- [{id}] {}：{summary}（{at}{}）", by.label(), if *undone { "，已撤销" } else { "" })
}

fn hunk_lines(HunkRow { n, subject, before, after, undone }: &HunkRow) -> String {
    let or_nothing = |text: &str| if text.is_empty() { "（无）".to_owned() } else { text.to_owned() };
    let state = if *undone { "（已撤销）" } else { "" };
    format!("【{n}】{subject}{state}\n原来：{}\n改为：{}", or_nothing(before), or_nothing(after))
}
