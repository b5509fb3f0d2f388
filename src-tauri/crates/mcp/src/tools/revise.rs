use inkline_library::ops::revise::{self, Change, Edit};
use inkline_library::ops::{editing, versions};
use inkline_library::store::history::Revision;
use inkline_library::sync::open;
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
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action != Some(Action::History))),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Edit,
    Replace,
    History,
    Restore,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        chapter: String => existing_chapter(),
        action: Option<Action>,
        base_hash: Option<String> => about("novel_read 给的 hash，改动时必填"),
        edits: Option<Vec<Edit>> => about("find 须在文中恰好出现一次"),
        content: Option<String> => verbatim().about("整章的新文字，含标题行"),
        revision: Option<String> => reference().about("要恢复的版本"),
        confirm: Option<bool> => about("被拦下后，确认仍要这样保存"),
        offset: Option<usize> => unlisted().about("history 跳过最新的几个版本"),
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    chapter: String,
    action: Action,
    hash: String,
    /// The id of the version that this call replaced.
    revision: Option<String>,
    revisions: Vec<Revision>,
    revision_count: usize,
    #[serde(flatten)]
    effect: Option<revise::Effect>,
}

fn run(call: &Call) -> Result<Reply> {
    let mut args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let is_whole = args.content.is_some() && args.edits.is_none();
    let action = args.action.unwrap_or(if is_whole { Action::Replace } else { Action::Edit });
    // A title may be what the revision changes.
    let (id, file) = versions::identify(&book, &args.chapter)?;
    args.chapter = id;
    let mut output = Output { book: book.name.clone(), chapter: file.clone(), action, ..Output::default() };
    let mut lines = if action == Action::History { Vec::new() } else { change(&args, &book, &mut output)? };
    let book = if action == Action::History { book } else { open::again(&book)? };
    let (revisions, skipped) = (versions::list(&book, &args.chapter)?, args.offset.unwrap_or(0));
    output.revision_count = revisions.len();
    output.revisions = revisions
        .into_iter()
        .skip(skipped)
        .take(if action == Action::History { LISTED } else { 3 })
        .collect();
    if action == Action::History {
        match versions::is_gone(&book, &args.chapter)? {
            true => call.library.warn(format!("{file} 已不在书里；用 restore 可以把它找回来。")),
            false => output.hash = editing::open(&book, &args.chapter)?.hash,
        }
        lines.push(format!("{file} 有 {} 个旧版本，新的在前：", output.revision_count));
        lines.extend(output.revisions.iter().map(row));
    }
    lines.push(format!("hash={}", output.hash));
    let has_more = action == Action::History && output.revision_count > skipped + LISTED;
    let rest = has_more.then(|| format!("更早的用 offset={} 查看。", skipped + LISTED));
    Ok(Reply::new(&output, render::framed(book.shown_folder(), "novel-revise", &lines)).then(rest))
}

fn change(args: &Arguments, book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let file = &output.chapter;
    if output.action == Action::Restore && versions::is_gone(book, &args.chapter)? {
        output.hash = versions::bring_back(book, &args.chapter, need(&args.revision, "revision")?)?;
        return Ok(vec![format!("{file} 已找回。")]);
    }
    let change = match output.action {
        Action::Replace => Change::Replace(need(&args.content, "content")?),
        Action::Restore => Change::Restore(need(&args.revision, "revision")?),
        _ => Change::Edits(need(&args.edits, "edits")?),
    };
    let base_hash = need(&args.base_hash, "baseHash（先用 novel_read 读这一章，取它的 hash）")?;
    let revised = revise::revise(book, &args.chapter, base_hash, change, args.confirm == Some(true))?;
    (output.hash, output.revision) = (revised.hash, revised.revision);
    let Some(revision) = &output.revision else {
        return Ok(vec![format!("{file} 的文字和原来一样，没有改动。")]);
    };
    let mut lines = vec![format!("{file} 已保存；改之前的版本是 {revision}，可随时恢复。")];
    output.effect = book.library.tolerate("改后的体检", revise::effect_of(book, file, revision));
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
        lines.extend(render::aftermath(&effect.aftermath));
    }
    Ok(lines)
}

fn row(Revision { id, kept_at, by, word_count, note, .. }: &Revision) -> String {
    let by = by.map_or("在别处写的", |by| if by == Actor::Model { "模型写的" } else { "作者写的" });
    format!("- {id}：{by}，{word_count} 字，{note}（{kept_at}）")
}
