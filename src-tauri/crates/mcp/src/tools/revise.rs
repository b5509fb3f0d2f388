use inkline_library::book::history::Revision;
use inkline_library::ops::revise::{self, Change, Edit};
use inkline_library::ops::versions::{self, Versions};
use inkline_library::{Actor, open};

use super::prelude::*;
use inkline_library::Book;

const LISTED: usize = 30;
const LISTED_AFTER_A_CHANGE: usize = 3;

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
    let args: Arguments = call.arguments()?;
    let handle = call.handle(&args.book)?;
    let is_whole = args.content.is_some() && args.edits.is_none();
    let action = args.action.unwrap_or(if is_whole { Action::Replace } else { Action::Edit });
    let mut output = Output { book: handle.name.clone(), action, ..Output::default() };
    let mut lines = match action {
        Action::History => history(&args, &open::look(&handle)?, &mut output)?,
        _ => change(&args, &handle, &mut output)?,
    };
    lines.push(format!("hash={}", output.hash));
    let shown = args.offset.unwrap_or(0) + LISTED;
    let has_more = action == Action::History && output.revision_count > shown;
    let rest = has_more.then(|| format!("更早的用 offset={shown} 查看。"));
    let has_stale = output.effect.as_ref().is_some_and(|effect| effect.undermined.stale_count > 0);
    let text = render::framed(handle.shown_folder(), "novel-revise", &lines);
    Ok(Reply::new(&output, text).then(rest).then(has_stale.then_some(render::MEND_STALE)))
}

impl Output {
    fn tell_of(&mut self, versions: Versions) {
        (self.chapter, self.hash) = (versions.file, versions.hash);
        (self.revision_count, self.revisions) = (versions.count, versions.listed);
    }
}

fn history(args: &Arguments, book: &Book, output: &mut Output) -> Result<Vec<String>> {
    let versions = versions::list(book, &args.chapter, args.offset.unwrap_or(0), LISTED)?;
    if versions.is_gone {
        book.library.warn(format!("{} 已不在书里；用 restore 可以把它找回来。", versions.file));
    }
    output.tell_of(versions);
    let heading = format!("{} 有 {} 个旧版本，新的在前：", output.chapter, output.revision_count);
    Ok([heading].into_iter().chain(output.revisions.iter().map(row)).collect())
}

fn change(args: &Arguments, book: &BookHandle, output: &mut Output) -> Result<Vec<String>> {
    let change = match output.action {
        Action::Replace => Change::Replace(need(&args.content, "content")?),
        Action::Restore => Change::Restore(need(&args.revision, "revision")?),
        _ => Change::Edits(need(&args.edits, "edits")?),
    };
    let revised =
        revise::revise(book, &args.chapter, args.base_hash.as_deref(), change, args.confirm == Some(true))?;
    output.tell_of(versions::list(&revised.book, &revised.id, 0, LISTED_AFTER_A_CHANGE)?);
    output.revision = revised.revision.clone();
    let file = &output.chapter;
    let Some(revision) = &output.revision else {
        let outcome = if revised.was_gone { "已找回" } else { "的文字和原来一样，没有改动" };
        return Ok(vec![format!("{file} {outcome}。")]);
    };
    let mut lines = vec![format!("{file} 已保存；改之前的版本是 {revision}，可随时恢复。")];
    output.effect = book.library.tolerate("改后的体检", revise::effect_of(&revised));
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
        lines.extend(render::undermined(&effect.undermined));
    }
    Ok(lines)
}

fn row(Revision { id, kept_at, by, word_count, note, .. }: &Revision) -> String {
    let by = by.map_or("在别处写的", |by| if by == Actor::Model { "模型写的" } else { "作者写的" });
    format!("- {id}：{by}，{word_count} 字，{note}（{kept_at}）")
}
