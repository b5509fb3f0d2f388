use inkline_library::ops::arrange::{self, Arranged, Moved, Position};
use inkline_library::prose::text::numerals;

use super::prelude::*;
use inkline_library::Purpose;
use inkline_library::ops::changes::undo;

const LISTED: usize = 20;

pub const TOOL: Tool = Tool {
    name: "novel_arrange",
    title: "调整章节",
    about: "插入、移动、拆分、合并、改题、删章、分卷、改书名、标记发布",
    description: "调整目录，章号、摘要、大纲随之改好。merge 并入下一章；volume 从这章起分卷；rename 改书名；publish 标记发布到这章并锁定；undo 撤销上一步。",
    group: Group::Manuscript,
    presets: &[Revising, Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| !args.preview)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Insert,
    Move,
    Split,
    Merge,
    Retitle,
    Delete,
    Volume,
    Rename,
    Publish,
    Undo,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Action,
        chapter: Option<String> => reference().about("章号、文件名或 id"),
        after: Option<String> => reference().about("放在哪章之后，0 是最前"),
        title: Option<String>,
        content: Option<String> => verbatim(),
        line: Option<usize> => at_least(1).about("split：新一章的第一行"),
        preview: bool = false => about("只看不改"),
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    action: Action,
    preview: bool,
    /// `moved` lists only the first of them.
    moved_count: usize,
    #[serde(flatten)]
    arranged: Arranged,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.handle(&args.book)?;
    let mut arranged = match action_of(&args)? {
        Some(action) => arrange::arrange(&book, &action, args.preview)?,
        None => undo::undo_last(&book, Purpose::Arrangement, args.preview)?.arranged,
    };
    let moved_count = arranged.moved.len();
    arranged.moved.truncate(LISTED);
    let mut lines = vec![match args.preview {
        true => format!("预览：{}。没有改动任何文件。", arranged.summary),
        false => format!("已{}。", arranged.summary),
    }];
    lines.extend(arranged.moved.iter().map(row));
    if moved_count > LISTED {
        lines.push(format!("另有 {} 章随之改了章号，未列出。", moved_count - LISTED));
    }
    let text = render::framed(call.library.folder_of(&arranged.book), "novel-arrange", &lines);
    let undo = (!args.preview && args.action != Action::Undo).then_some("可用 undo 撤销。");
    Ok(Reply::new(&Output { action: args.action, preview: args.preview, moved_count, arranged }, text)
        .then(undo))
}

/// `None` for an undo.
fn action_of(args: &Arguments) -> Result<Option<arrange::Action>> {
    let chapter = || need(&args.chapter, "chapter").cloned();
    let title = || need(&args.title, "title").cloned();
    let or_empty = |text: &Option<String>| text.clone().unwrap_or_default();
    Ok(Some(match args.action {
        Action::Insert => arrange::Action::Insert {
            at: position(args)?,
            title: or_empty(&args.title),
            content: or_empty(&args.content),
        },
        Action::Move => arrange::Action::Move { chapter: chapter()?, to: position(args)? },
        Action::Split => {
            let line = *need(&args.line, "line")?;
            arrange::Action::Split { chapter: chapter()?, line, title: args.title.clone(), hash: None }
        }
        Action::Merge => arrange::Action::Merge { chapter: chapter()? },
        Action::Retitle => arrange::Action::Retitle { chapter: chapter()?, title: title()? },
        Action::Delete => arrange::Action::Delete { chapter: chapter()? },
        Action::Volume => arrange::Action::Volume { chapter: chapter()?, title: or_empty(&args.title) },
        Action::Rename => arrange::Action::RenameBook { title: title()? },
        Action::Publish => {
            arrange::Action::Publish { chapter: Some(chapter()?).filter(|typed| !is_front(typed)) }
        }
        Action::Undo => return Ok(None),
    }))
}

fn position(args: &Arguments) -> Result<Position> {
    let after = need(&args.after, "after（0 表示最前）")?;
    Ok(if is_front(after) { Position::Front } else { Position::After(after.clone()) })
}

fn is_front(reference: &str) -> bool {
    numerals::parse(reference) == Some(0)
}

fn row(moved: &Moved) -> String {
    match (&moved.from, &moved.to) {
        (Some(from), Some(to)) if from == to => format!("- {to}：文字有改动"),
        (Some(from), Some(to)) => format!("- {from} → {to}"),
        (Some(from), None) => format!("- {from} → 回收站"),
        (None, to) => format!("- 新增 {}", to.as_deref().unwrap_or_default()),
    }
}
