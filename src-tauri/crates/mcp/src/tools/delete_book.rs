use inkline_library::delete::Target;
use inkline_library::trash::{Restored, TrashRow};

use super::prelude::*;

const LISTED: usize = 30;

pub const TOOL: Tool = Tool {
    name: "novel_delete_book",
    title: "删书与回收站",
    about: "把一本书移入回收站，或把它恢复",
    description: "把一本书连同资料移入回收站，或从回收站恢复。先 preview，经作者同意再 apply。",
    group: Group::Upkeep,
    presets: &[Setup],
    effect: Effect::Changes,
    params: &[
        optional("action", Kind::Choice(&["preview", "apply", "list", "restore", "purge"]), ""),
        optional("book", Kind::Text, "书名"),
        optional("trashId", Kind::Text, ""),
        optional("keys", Kind::Texts, "只删 preview 列出的这几项"),
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    action: String,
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
    let (library, args) = (&call.library, &call.args);
    let mut output = Output { action: args.text("action").unwrap_or("preview").into(), ..Output::default() };
    let mut lines = Vec::new();
    output.message = match output.action.as_str() {
        "list" => {
            output.trash = library.trash()?;
            let total = output.trash.len();
            output.trash.truncate(LISTED);
            lines.extend(
                output
                    .trash
                    .iter()
                    .map(|row| format!("- 《{}》{} 个文件，trashId={}", row.book, row.files, row.id)),
            );
            format!("回收站里有 {total} 项，列出最近的 {} 项。", output.trash.len())
        }
        "restore" => {
            output.restored = library.restore(args.need("trashId")?)?;
            let conflicts = output.restored.conflicts.len();
            output.restored.conflicts.truncate(LISTED);
            lines.extend(output.restored.conflicts.iter().map(|path| format!("- 已有同名文件：{path}")));
            format!("已恢复 {} 个文件；{conflicts} 个因重名留在回收站。", output.restored.restored)
        }
        "purge" => {
            output.purged = library.purge(args.need("trashId")?).map(|()| true)?;
            "已彻底删除。".into()
        }
        action => {
            let (book, keys) = (library.book_exactly(args.need("book")?)?, args.texts("keys"));
            output.targets = book.targets(keys.as_deref())?;
            (output.book, output.found) = (book.name.clone(), !output.targets.is_empty());
            lines.extend(
                output
                    .targets
                    .iter()
                    .map(|target| format!("- {}（{}）：{} 个文件", target.label, target.key, target.files)),
            );
            if action == "apply" {
                output.trash_id = book.delete(keys.as_deref())?;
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
    Reply::new(&output, lines.join("\n"))
}
