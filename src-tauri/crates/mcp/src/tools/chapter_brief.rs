use inkline_library::ops::brief::{self, Brief};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_chapter_brief",
    title: "动笔前的提要",
    about: "动笔前读上一章的结尾、你的文风和用得上的资料",
    description: "动笔前先读：设定、前情、上一章结尾、本章方向、相关的人物和伏笔、文风画像和锚段。",
    group: Group::Manuscript,
    presets: &[Writing],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Brief>,
    run,
};

const WRITE: &str =
    "照锚段（anchors）的口气，从上一章结尾（anchor）接着写；写好后用 novel_new_chapter 保存。";
const WRITE_UNAIDED: &str = "从上一章结尾（anchor）接着写；写好后用 novel_new_chapter 保存。";
const REVISE: &str = "这一章已存在，要改请用 novel_revise。";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Budget {
    #[default]
    Compact,
    Full,
}

impl OneOf for Budget {}

arguments! {
    struct Arguments {
        book: String,
        chapter: Option<String> => reference().about("默认下一章"),
        plan: Option<String> => about("打算写什么，用来挑资料和锚段"),
        budget: Budget = Budget::Compact => about("full 另附一整段作者的原文，每次对话的头一章用它"),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let brief =
        brief::brief(&book, args.chapter.as_deref(), args.plan.as_deref(), args.budget == Budget::Full)?;
    let text = render::framed(call.library.folder_of(&brief.book), "novel-chapter-brief", &[brief.text()]);
    call.options.chapters_in_hand.take_up(&book, brief.number);
    let mend = (!brief.stale.is_empty()).then_some(render::MEND_STALE);
    let write = if brief.anchors.is_empty() { WRITE_UNAIDED } else { WRITE };
    Ok(Reply::new(&brief, text).then(Some(if brief.is_next { write } else { REVISE })).then(mend))
}
