use inkline_library::fail;

use super::prelude::*;
use crate::registry::frame::ReplyText;

pub const TOOL: Tool = Tool {
    name: "novel_more",
    title: "读下一页",
    about: "接着读分了页的结果",
    description: "结果太长而分页时，读它的下一页。",
    group: Group::Upkeep,
    presets: EVERY_PRESET,
    effect: Effect::Reads,
    params: Arguments::params,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        cursor: String,
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    page: String,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let Some(page) = call.options.long_replies.page(&args.cursor) else {
        fail!(
            NotFound,
            "没有这一页。请照抄上一页末尾的 cursor；如果是很早的结果，请重新读取，但不要重发写入的调用。"
        );
    };
    Ok(Reply::new(&Output { page: page.clone() }, ReplyText::as_it_was_made(page)))
}
