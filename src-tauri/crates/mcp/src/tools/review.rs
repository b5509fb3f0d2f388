use inkline_library::Object;
use inkline_library::ops::second_reader::{self, Packet, Submitted};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_review",
    title: "另请一位审读",
    about: "让没写这一章的模型来挑矛盾、错字和泄底",
    description: "审读一章：packet 取审读包，submit 交回发现。包里有未揭晓的秘密，要让没写这一章的子代理或新对话来调用。",
    group: Group::Style,
    presets: &[Revising, Auditing],
    effect: Effect::Adds(|call| call.has(|args: Arguments| args.action() == Action::Submit)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

const SUBMIT: &str =
    "读完用 novel_review 的 submit 交回 findings；不能调用工具的话，就把它们写成 JSON 数组作答。";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Packet,
    Submit,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        chapter: String => existing_chapter(),
        action: Option<Action>,
        findings: Option<Vec<Object>> => about("每条 {kind: contradiction|typo|leak|voice, quote: 本章原文, why, fix}"),
    }
}

impl Arguments {
    fn action(&self) -> Action {
        self.action.unwrap_or(if self.findings.is_some() { Action::Submit } else { Action::Packet })
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    book: String,
    chapter: String,
    action: Action,
    #[serde(flatten)]
    packet: Option<Packet>,
    #[serde(flatten)]
    submitted: Option<Submitted>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let handle = call.handle(&args.book)?;
    let action = args.action();
    let mut output =
        Output { book: handle.name.clone(), chapter: String::new(), action, packet: None, submitted: None };
    let lines = match action {
        Action::Packet => {
            let packet = second_reader::packet(&call.book(&args.book)?, &args.chapter)?;
            output.chapter = packet.file.clone();
            vec![output.packet.insert(packet).in_words()]
        }
        Action::Submit => {
            let submitted = second_reader::submit(&handle, &args.chapter, need(&args.findings, "findings")?)?;
            output.chapter = submitted.file.clone();
            receipt(output.submitted.insert(submitted))
        }
    };
    let text = render::framed(handle.shown_folder(), "novel-review", &lines);
    Ok(Reply::new(&output, text).then((action == Action::Packet).then_some(SUBMIT)))
}

fn receipt(Submitted { accepted, rejected, file }: &Submitted) -> Vec<String> {
    let mut lines = vec![format!("{file}：收下 {accepted} 条，退回 {} 条。", rejected.len())];
    lines.extend(rejected.iter().map(|row| format!("- 第 {} 条「{}」：{}", row.n, row.quote, row.reason)));
    if *accepted > 0 {
        lines.push("收下的会出现在修改清单、各项检查和作者的页边，那一句改过就自行消失。".to_owned());
    }
    lines
}
