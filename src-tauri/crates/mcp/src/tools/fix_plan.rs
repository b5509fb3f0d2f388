use inkline_library::Object;
use inkline_library::book::chapters;
use inkline_library::style::fix_plan::{self, FixPlan, Verified};
use inkline_library::style::fixes;

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_fix_plan",
    title: "修改清单",
    about: "把一章的问题排成逐处修改的清单",
    description: "把一章的问题排成逐处修改的清单，只给方向，不代写。verify 核对改后的结果；mark 标记一条，skip 是永久忽略。",
    group: Group::Style,
    presets: &[Revising, Auditing],
    effect: Effect::Adds(|call| call.has(|args: Arguments| args.action == Action::Mark)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Plan,
    Verify,
    Mark,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        chapter: String => existing_chapter(),
        action: Action = Action::Plan,
        item_id: Option<String>,
        state: Option<String> => one_of(&["done", "skip", "open"]),
    }
}

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    action: Action,
    chapter: String,
    summary: String,
    #[serde(flatten)]
    plan: Option<FixPlan>,
    checked: Option<Vec<Verified>>,
    ok: Option<bool>,
    item: Option<Object>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let action = args.action;
    if action != Action::Mark {
        call.library.home.settings()?.require_style_checks()?;
    }
    let chapter = chapters::find(&book, &args.chapter)?;
    let mut output =
        Output { book: book.name.clone(), action, chapter: chapter.file().to_owned(), ..Output::default() };
    let mut lines = Vec::new();
    output.summary = match action {
        Action::Mark => {
            let (id, state) = (need(&args.item_id, "itemId")?, need(&args.state, "state")?);
            (output.item, output.ok) =
                (fix_plan::mark(&book, chapter, id, state)?.as_object().cloned(), Some(true));
            format!("{id} 已标为 {state}{}。", if state == "skip" { "，以后不再提示这一处" } else { "" })
        }
        Action::Verify => {
            let checked = output.checked.insert(fix_plan::verify(&book, chapter)?);
            lines.extend(checked.iter().map(|item| format!("[{}] {}：{}", item.id, item.title, item.detail)));
            let count = |status| checked.iter().filter(|item| item.status == status).count();
            format!(
                "已解决 {} 处，仍在 {} 处，新出现 {} 处。",
                count("resolved"),
                count("pending"),
                count("new")
            )
        }
        Action::Plan => {
            let plan = output.plan.insert(fix_plan::plan(&book, chapter)?);
            lines = fixes::render(&plan.items);
            match (plan.items.len(), plan.omitted) {
                (0, _) => "没有需要修改的地方。".to_owned(),
                (listed, 0) => format!("共 {listed} 处，请用 novel_revise 逐处修改。"),
                (listed, omitted) => {
                    format!("先改这 {listed} 处（另有 {omitted} 处未列出），请用 novel_revise 逐处修改。")
                }
            }
        }
    };
    lines.insert(0, format!("{}：{}", output.chapter, output.summary));
    Ok(Reply::new(&output, render::framed(book.shown_folder(), "novel-fix-plan", &lines)))
}
