use inkline_library::import::batch::{self, Batch};
use inkline_library::import::source::Source;

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "read_novel_line",
    title: "逐行读小说",
    about: "手工拆章时，一段一段地读原文",
    description: "按游标读整本小说的几行，用于手工拆章；通常用 novel_split 更省事。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Batch>,
    run,
};

arguments! {
    struct Arguments {
        novel_name: String => novel(),
        cursor: usize => about("起始字符位置，首次传 0"),
        max_lines: Option<usize> => snake_case().within(1..=batch::MAX_LINES).about("默认 1，最多 20"),
        target_chars: Option<usize>
            => snake_case().within(1..=batch::MAX_CHARS).about("读够即停，最多 5000"),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let source = Source::open(&call.novel(&args.novel_name)?.path)?;
    let batch = source.batch(args.cursor, args.max_lines, args.target_chars)?;
    if let Some(damage) = source.loss.as_ref().filter(|_| batch.batch_text.contains('\u{FFFD}')) {
        call.library.warn(damage);
    }
    let Batch { next_cursor, batch_chars, total_chars, eof, .. } = &batch;
    let starts: Vec<String> = batch.lines.iter().map(|line| line.start_cursor.to_string()).collect();
    let text = format!(
        "next_cursor={next_cursor} batch_chars={batch_chars} total_chars={total_chars} eof={eof}\n各行起始游标：{}\nbatch_text：\n{}",
        starts.join("、"),
        batch.batch_text
    );
    Ok(Reply::new(&batch, text))
}
