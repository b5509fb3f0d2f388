use inkline_library::history::Revision;
use inkline_library::revise::{self, Change, Edit};
use inkline_library::{Actor, Book};

use super::prelude::*;

const LISTED: usize = 30;

pub const TOOL: Tool = Tool {
    name: "novel_revise",
    title: "修改章节",
    about: "修改已有的章，旧版本都会留下",
    description: "修改已有的一章：edit 逐处替换（全成或全不成），replace 整章替换。旧版本都留着，可 history 查看、restore 恢复。",
    group: Group::Manuscript,
    presets: &[Writing, Revising],
    effect: Effect::Changes,
    params: &[
        BOOK,
        CHAPTER,
        optional("action", Kind::Choice(&["edit", "replace", "history", "restore"]), ""),
        optional("baseHash", Kind::Text, "novel_read 给的 hash，改动时必填"),
        optional("edits", Kind::Records(&["find", "replace"]), "find 须在文中恰好出现一次"),
        optional("content", Kind::Text, "整章的新文字，含标题行"),
        optional("revision", Kind::Chapter, "要恢复的版本"),
        optional("confirm", Kind::Flag, "确认删去三成以上"),
        unlisted("offset", Kind::Integer(0, i64::MAX), "history 跳过最新的几个版本"),
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    chapter: String,
    action: String,
    hash: String,
    /// The id of the version that this call replaced.
    revision: Option<String>,
    revisions: Vec<Revision>,
    revision_count: usize,
    #[serde(flatten)]
    effect: Option<revise::Effect>,
}

fn run(call: &Call) -> Result<Reply> {
    let (book, args) = (call.book()?, &call.args);
    let action = args.text("action").unwrap_or(if args.has("content") && !args.has("edits") {
        "replace"
    } else {
        "edit"
    });
    let file = book.find(&args.chapter()?)?.file;
    let mut output =
        Output { book: book.name.clone(), chapter: file.clone(), action: action.into(), ..Output::default() };
    let mut lines = if action == "history" { Vec::new() } else { change(call, &book, &mut output)? };
    let (revisions, skipped) = (book.revisions(&file)?, args.count("offset").unwrap_or(0));
    output.revision_count = revisions.len();
    output.revisions =
        revisions.into_iter().skip(skipped).take(if action == "history" { LISTED } else { 3 }).collect();
    if action == "history" {
        output.hash = book.open(&file)?.hash;
        lines.push(format!("{file} 有 {} 个旧版本，新的在前：", output.revision_count));
        lines.extend(output.revisions.iter().map(row));
        lines.extend(
            (output.revision_count > skipped + LISTED)
                .then(|| format!("更早的用 offset={} 查看。", skipped + LISTED)),
        );
    }
    lines.push(format!("hash={}", output.hash));
    Reply::new(&output, render::framed(render::book_path(&book.name), "novel-revise", &lines))
}

fn change(call: &Call, book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let (args, file) = (&call.args, &output.chapter);
    let (edits, revision) = (args.parsed::<Vec<Edit>>("edits"), args.reference("revision"));
    let change = match output.action.as_str() {
        "replace" => Change::Replace(args.need("content").map(|_| args.exact("content"))?),
        "restore" => Change::Restore(revision.as_deref().ok_or_else(|| missing("revision"))?),
        _ => Change::Edits(edits.as_deref().ok_or_else(|| missing("edits"))?),
    };
    let base_hash =
        args.text("baseHash").ok_or_else(|| missing("baseHash（先用 novel_read 读这一章，取它的 hash）"))?;
    let revised = book.revise(file, base_hash, change, args.flag("confirm") == Some(true))?;
    (output.hash, output.revision) = (revised.hash, revised.revision);
    let Some(revision) = &output.revision else {
        return Ok(vec![format!("{file} 的文字和原来一样，没有改动。")]);
    };
    let mut lines = vec![format!("{file} 已保存；改之前的版本是 {revision}，可随时恢复。")];
    output.effect = call.library.tolerate("改后的体检", book.effect_of(file, revision));
    if let Some(effect) = &mut output.effect {
        render::trim_places(&mut effect.new_findings);
        let listed = |label: &str, items: &[String]| {
            (!items.is_empty()).then(|| format!("【{label}】{}", items.join("、")))
        };
        lines.push(format!(
            "字数 {} → {}，偏离度 {} → {}",
            effect.word_count_before, effect.word_count, effect.score_before, effect.drift.standing.score
        ));
        lines.extend(render::drift(&effect.drift));
        lines.extend(render::out_of_tolerance(&effect.out_of_tolerance));
        lines.extend(
            listed("已解决", &effect.resolved_findings)
                .into_iter()
                .chain(listed("这次改出带的维度", &effect.newly_out)),
        );
        lines.push(format!("【新问题】{} 条", effect.new_findings.len()));
        lines.extend(effect.new_findings.iter().map(render::finding));
    }
    Ok(lines)
}

fn row(Revision { id, kept_at, by, word_count, note, .. }: &Revision) -> String {
    let by = by.map_or("在别处写的", |by| if by == Actor::Model { "模型写的" } else { "作者写的" });
    format!("- {id}：{by}，{word_count} 字，{note}（{kept_at}）")
}
