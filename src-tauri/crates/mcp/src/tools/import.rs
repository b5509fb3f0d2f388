use inkline_library::fail;
use inkline_library::import::folder::{self, Group as Found, Request};
use inkline_library::import::placement::Consent;

use super::prelude::*;

const LISTED: usize = 20;

pub const TOOL: Tool = Tool {
    name: "novel_import",
    title: "导入文件夹",
    about: "把一个文件夹里的稿子放进书库",
    description: "把文件夹或 ZIP 里的稿子归入书库，不重复。先 scan，再 apply。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.mode == Mode::Apply)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Scan,
    Apply,
}

impl OneOf for Mode {}

arguments! {
    struct Arguments {
        src: String,
        mode: Mode = Mode::Scan,
        book: Option<String> => about("全部归入这本书"),
        files: Option<Vec<String>> => about("只导入这些相对路径"),
        r#move: Option<bool> => about("导入后把原稿移入回收站"),
        revise: Option<bool> => revise(),
        overwrite: Vec<String> = Vec::new() => overwrite(),
        recursive: Option<bool> => about("默认 true"),
    }
}

/// Each list is cut short; its count is whole.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    src: String,
    mode: &'static str,
    groups: Vec<Found>,
    file_count: usize,
    skipped: Vec<String>,
    skipped_count: usize,
    imported: Vec<Imported>,
    imported_count: usize,
    trash_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Imported {
    book: String,
    file: String,
    path: String,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let library = &call.library;
    let request = Request {
        src: library.root.join(&args.src),
        apply: args.mode == Mode::Apply,
        book: args.book.as_deref(),
        files: args.files.clone().unwrap_or_default(),
        top_level_only: args.recursive == Some(false),
        move_sources: args.r#move == Some(true),
        consent: Consent { revise: args.revise == Some(true), overwrite: args.overwrite.clone() },
        ..Request::default()
    };
    if !library.contains(&request.src) && !call.options.allow_external_src {
        fail!(
            OutsideRoot,
            "{} 在书库之外。请把它放进书库、在墨线窗口里导入，或启动时加上 --allow-external-src。",
            request.src.display()
        );
    }
    let mut sorted = folder::import(library, &request, &|_, _| ())?;
    sorted.skipped.extend(sorted.left.iter().map(|left| format!("{}：{}。", left.file, left.why)));
    let mut imported = Vec::new();
    for group in sorted.groups.iter().filter(|_| request.apply) {
        let folder = library.root.join(library.folder_of(&group.book));
        let written =
            group.files.iter().filter_map(|row| row.placement.as_ref()).filter(|place| place.is_written());
        imported.extend(written.map(|place| {
            let path = folder.join(&place.file).display().to_string();
            Imported { book: group.book.clone(), file: place.file.clone(), path }
        }));
    }
    let (imported_count, skipped_count) = (imported.len(), sorted.skipped.len());
    let file_count = sorted.groups.iter().map(|group| group.files.len()).sum();
    let mut lines = vec![format!(
        "找到 {file_count} 个文件，分属 {} 本书；跳过 {skipped_count} 个。列表只给出开头几项。",
        sorted.groups.len()
    )];
    imported.truncate(LISTED);
    sorted.skipped.truncate(LISTED);
    sorted.groups.truncate(LISTED);
    let rows_each = LISTED / sorted.groups.len().max(1);
    for group in &mut sorted.groups {
        let placed =
            render::placements(group.files.iter().filter_map(|row| row.placement.as_ref()), request.apply);
        lines.push(format!("《{}》{} 个文件：{placed}", group.book, group.files.len()));
        lines.extend(
            (!group.maybe.is_empty())
                .then(|| format!("  可能与《{}》是同一本；要合并请指定 book。", group.maybe.join("》《"))),
        );
        group.files.truncate(rows_each);
        lines.extend(
            group
                .files
                .iter()
                .filter_map(|row| Some(format!("- {} → {}", row.file, row.placement.as_ref()?.file))),
        );
    }
    lines.extend(sorted.skipped.iter().map(|reason| format!("跳过 {reason}")));
    lines.extend(
        (!sorted.left.is_empty()).then(|| "跳过的文件如果其实是正文，用 files 指定就会导入。".to_owned()),
    );
    lines.extend(sorted.trash_id.iter().map(|id| format!("原稿已移入回收站，trashId={id}")));
    let (src, mode) = (request.src.display().to_string(), if request.apply { "apply" } else { "scan" });
    let text = render::framed(&src, &format!("novel-import-{mode}"), &lines);
    let (groups, skipped, trash_id) = (sorted.groups, sorted.skipped, sorted.trash_id);
    Ok(Reply::new(
        &Output { src, mode, groups, file_count, skipped, skipped_count, imported, imported_count, trash_id },
        text,
    ))
}
