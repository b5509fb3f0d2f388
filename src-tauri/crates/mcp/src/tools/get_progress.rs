use inkline_library::import::journal::Standing;

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "get_progress",
    title: "拆章进度",
    about: "手工拆章时，查看拆到了哪里",
    description: "手工拆章的进度：下一章的序号和游标，用于断点续拆。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Standing>,
    run,
};

arguments! {
    struct Arguments {
        novel_name: String => novel(),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let standing = call.novel(&args.novel_name)?.standing()?;
    let Standing { novel_name, saved_chapters, next_chapter_no, next_cursor, total_chars, done } = &standing;
    let text = format!(
        "《{novel_name}》已保存 {saved_chapters} 章。next_chapter_no={next_chapter_no} next_cursor={next_cursor} total_chars={total_chars} done={done}"
    );
    Ok(Reply::new(&standing, text))
}
