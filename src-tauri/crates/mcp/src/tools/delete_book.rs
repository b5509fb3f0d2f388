use inkline_library::book::trash::{self, TrashRow};
use inkline_library::open;
use inkline_library::ops::delete::{self, Target};
use inkline_library::ops::restore::{self, Restored};

use super::prelude::*;

const LISTED: usize = 30;

pub const TOOL: Tool = Tool {
    name: "novel_delete_book",
    title: "删书与回收站",
    about: "把一本书移入回收站，或把它恢复",
    description: "把一本书连同资料移入回收站，或从回收站恢复。先 preview，经作者同意再 apply。",
    group: Group::Upkeep,
    presets: &[Setup],
    effect: Effect::Changes(|call| {
        call.has(|args: Arguments| !matches!(args.action, Action::Preview | Action::List))
    }),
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
    List,
    Restore,
    Purge,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        action: Action = Action::Preview,
        book: Option<String> => about("书名"),
        trash_id: Option<String>,
        keys: Option<Vec<String>> => about("只删 preview 列出的这几项"),
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    action: Action,
    book: String,
    found: bool,
    targets: Vec<Target>,
    trash: Vec<TrashRow>,
    trash_id: String,
    #[serde(flatten)]
    restored: Restored,
    purged: bool,
    message: String,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let library = &call.library;
    let mut output = Output { action: args.action, ..Output::default() };
    let mut lines = Vec::new();
    output.message = match args.action {
        Action::List => {
            output.trash = trash::list(library)?;
            let total = output.trash.len();
            output.trash.truncate(LISTED);
            for TrashRow { id, book, chapter, files, .. } in &output.trash {
                let what = chapter.clone().unwrap_or_else(|| format!("{files} 个文件"));
                lines.push(format!("- 《{book}》{what}，trashId={id}"));
            }
            format!("回收站里有 {total} 项，列出最近的 {} 项。", output.trash.len())
        }
        Action::Restore => {
            output.restored =
                restore::restore(library, need(&args.trash_id, "trashId")?, args.book.as_deref())?;
            let conflicts = output.restored.conflicts.len();
            output.restored.conflicts.truncate(LISTED);
            lines.extend(output.restored.conflicts.iter().map(|path| format!("- 已有同名文件：{path}")));
            format!("已恢复 {} 个文件；{conflicts} 个因重名留在回收站。", output.restored.restored)
        }
        Action::Purge => {
            output.purged = trash::purge(library, need(&args.trash_id, "trashId")?).map(|()| true)?;
            "已彻底删除。".into()
        }
        Action::Preview | Action::Apply => {
            let (book, keys) = (open::exact_handle(library, need(&args.book, "book")?)?, args.keys.clone());
            output.targets = delete::targets(&book, keys.as_deref())?;
            (output.book, output.found) = (book.name.clone(), !output.targets.is_empty());
            lines.extend(
                output
                    .targets
                    .iter()
                    .map(|target| format!("- {}（{}）：{} 个文件", target.label, target.key, target.files)),
            );
            if args.action == Action::Apply {
                output.trash_id = delete::delete(&book, keys.as_deref())?;
                format!(
                    "《{}》的这些内容已移入回收站，可用 restore 恢复。trashId={}",
                    book.name, output.trash_id
                )
            } else {
                format!(
                    "《{}》有 {} 项会被移入回收站。这是预览，没有改动任何文件。",
                    book.name,
                    output.targets.len()
                )
            }
        }
    };
    lines.insert(0, output.message.clone());
    Ok(Reply::new(&output, lines.join("\n")))
}
