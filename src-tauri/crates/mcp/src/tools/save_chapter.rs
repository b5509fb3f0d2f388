use inkline_library::import::draft::{Draft, Saved};

use super::prelude::*;
use crate::registry::tool::length_range;

const SUSPECT_PERCENT: usize = 30;

pub const TOOL: Tool = Tool {
    name: "save_chapter",
    title: "保存拆出的一章",
    about: "手工拆章时，保存拆好的一章",
    description: "保存手工拆出的一章的原文和清洗稿。章号和游标必须接着上一章。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Adds(|_| true),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        novel_name: String => novel(),
        chapter_no: usize => snake_case().at_least(1).about("从 1 起"),
        start_cursor: usize => snake_case(),
        end_cursor: usize => snake_case(),
        clean_text: String => snake_case().verbatim().about("清洗后的正文"),
        raw_text: Option<String> => snake_case().verbatim().about("可省略，按游标截取"),
        chapter_chars: Option<usize> => snake_case().about("clean_text 的长度，可省略"),
        min_chars: Option<usize> => min_chars(),
        max_chars: Option<usize> => max_chars(),
        allow_out_of_range: Option<bool> => snake_case().about("默认 true"),
        enforce_clean_guard: Option<bool> => snake_case().about("有杂质则拒绝保存"),
        split_reason: Option<String> => snake_case(),
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    #[serde(flatten)]
    saved: Saved,
    output_dir: String,
    next_chapter_no: usize,
    next_cursor: usize,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let novel = call.novel(&args.novel_name)?;
    let saved = novel.save(&Draft {
        chapter_no: args.chapter_no,
        cursors: (args.start_cursor, args.end_cursor),
        chapter_chars: args.chapter_chars,
        range: length_range(args.min_chars, args.max_chars)?,
        allow_out_of_range: args.allow_out_of_range.unwrap_or(true),
        enforce_clean_guard: args.enforce_clean_guard.unwrap_or(false),
        split_reason: args.split_reason.as_deref(),
        raw_text: args.raw_text.as_deref(),
        clean_text: &args.clean_text,
    })?;
    let Saved { entry, removed_chars, removed_percent, .. } = &saved;
    let warnings = [
        saved.raw_text_replaced.then(|| "raw_text 与游标之间的原文不一致，保存的是原文。".to_owned()),
        (*removed_percent > SUSPECT_PERCENT)
            .then(|| format!("清洗去掉了 {removed_percent}% 的文字，请确认没有丢掉正文。")),
        (!saved.in_range).then(|| "字数不在建议的范围内。".to_owned()),
        entry
            .details
            .skipped_chars
            .map(|chars| format!("开头的 {chars} 个字符没有归入任何一章，已记为跳过。")),
    ];
    warnings.into_iter().flatten().for_each(|warning| call.library.warn(warning));
    let (output_dir, next_chapter_no, next_cursor) =
        (novel.output.display().to_string(), entry.chapter_no + 1, entry.end_cursor);
    let text = format!(
        "第 {} 章{}（{} 字，清洗去掉 {removed_chars} 字），在 {output_dir}。next_chapter_no={next_chapter_no} next_cursor={next_cursor}",
        entry.chapter_no,
        if saved.already_saved { "此前已经保存，没有改动" } else { "已保存" },
        entry.details.chapter_chars
    );
    Ok(Reply::new(&Output { saved, output_dir, next_chapter_no, next_cursor }, text))
}
