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
    params: &[
        NOVEL,
        required("chapter_no", Kind::Integer(1, i64::MAX), "从 1 起"),
        required("start_cursor", Kind::Integer(0, i64::MAX), ""),
        required("end_cursor", Kind::Integer(0, i64::MAX), ""),
        required("clean_text", Kind::Verbatim, "清洗后的正文"),
        optional("raw_text", Kind::Verbatim, "可省略，按游标截取"),
        optional("chapter_chars", Kind::Integer(0, i64::MAX), "clean_text 的长度，可省略"),
        MIN_CHARS,
        MAX_CHARS,
        optional("allow_out_of_range", Kind::Flag, "默认 true"),
        optional("enforce_clean_guard", Kind::Flag, "有杂质则拒绝保存"),
        optional("split_reason", Kind::Text, ""),
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    novel_name: String,
    chapter_no: usize,
    start_cursor: usize,
    end_cursor: usize,
    clean_text: String,
    raw_text: Option<String>,
    chapter_chars: Option<usize>,
    min_chars: Option<usize>,
    max_chars: Option<usize>,
    allow_out_of_range: Option<bool>,
    enforce_clean_guard: Option<bool>,
    split_reason: Option<String>,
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
