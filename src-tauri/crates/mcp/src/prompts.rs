//! Ready-made requests that a client offers its user.

use inkline_library::Object;
use inkline_library::disk::fields::Field;
use rmcp::ErrorData;
use rmcp::model::{GetPromptResult, Prompt, PromptArgument, PromptMessage, Role};

struct Template {
    name: &'static str,
    title: &'static str,
    /// A name, what it is, and what stands in when it is left out. With no stand-in it is required.
    arguments: &'static [(&'static str, &'static str, Option<&'static str>)],
    /// `{name}` stands for an argument.
    text: &'static str,
}

const TEMPLATES: [Template; 4] = [
    Template {
        name: "write_next_chapter",
        title: "写下一章",
        arguments: &[("book", "书名", None), ("plan", "这一章想写什么", Some("按大纲"))],
        text: "请为《{book}》写下一章。我的想法：{plan}
1. 先调用 novel_chapter_brief（budget 用 full），读完范文，照它的口气从上一章结尾接着写。
2. 列出计划，每行一件具体的事；写好后用 novel_new_chapter 连同 plan 一起保存。
3. 判定为偏离、与资料矛盾或有严重的问题时，用 novel_revise 逐处修改，最多两轮。
4. 用 novel_summary 记摘要，用 novel_plot 记新埋下和已回收的伏笔，人物和道具有了变化就用 novel_settings 更新 status，然后告诉我结果。",
    },
    Template {
        name: "revise_chapter",
        title: "修改一章",
        arguments: &[("book", "书名", None), ("chapter", "哪一章", None)],
        text: "请修改《{book}》的这一章：{chapter}
1. 用 novel_fix_plan 取修改清单，用 novel_read 读原文并记下 hash。
2. 用 novel_revise 的 edit 逐处修改，情节不变，不要整章重写。
3. 看返回里新出现的问题和偏离度的变化；变差了就 restore。最后告诉我改了哪里。",
    },
    Template {
        name: "build_records",
        title: "建档",
        arguments: &[("book", "书名", None)],
        text: "请为《{book}》建档。这件事可以随时中断，下次从没做完的地方接着做。
1. 用 novel_summary 的 list 看哪些章还没有摘要，用 novel_settings 和 novel_plot 的 list 看已经登记了什么。
2. 如果人物卡还很少，用 novel_settings 的 scan 找出主要人物的名字，作为读书时的线索。
3. 从最早没有摘要的章起，每次用 novel_read 读五章，然后各用一次 add 带上 entries 保存，摘要放在最后：
   - novel_settings：新出现的人物（写上别名、年龄、firstSeen）、地点和道具；已有的卡有了变化，用 update 改 status，写明章号，如「死于第9章」；
   - novel_plot：新埋下的伏笔（写上 chapter），已经交代的用 done；
   - novel_summary：每章一条，一百字上下。
4. 每读完一卷（不分卷则每三十章），再记一条卷摘要：chapter 写卷名或 1-30 这样的范围。
5. 只记书里写明的事，不要推测。读不下了就停下，告诉我做到了第几章；全部做完后，用 novel_outline 的 bible 和 status 写创作设定和状态卡（已有内容的先读出来，在上面补充）。",
    },
    Template {
        name: "import_novel",
        title: "导入一本小说",
        arguments: &[
            ("novel_name", "novels 文件夹里的 TXT 文件名", None),
            ("book", "导入后的书名", Some("与文件同名")),
        ],
        text: "请把「{novel_name}」导入书库，书名：{book}
1. 先用 novel_split 预览，把章数、缺号、重号和将被去掉的文字告诉我。
2. 我同意后，带上 book 用 apply 导入。
3. 用 novel_baseline 的 suggest 给出建议的基线，由我决定是否采用。",
    },
];

pub fn list() -> Vec<Prompt> {
    let prompt = |template: &Template| {
        let argument = |&(name, about, default): &(&str, &str, Option<&str>)| {
            PromptArgument::new(name).with_description(about).with_required(default.is_none())
        };
        Prompt::new(
            template.name,
            Some(template.title),
            Some(template.arguments.iter().map(argument).collect()),
        )
        .with_title(template.title)
    };
    TEMPLATES.iter().map(prompt).collect()
}

pub fn get(name: &str, given: &Object) -> Result<GetPromptResult, ErrorData> {
    let invalid = |message: String| ErrorData::invalid_params(message, None);
    let template = TEMPLATES
        .iter()
        .find(|template| template.name == name)
        .ok_or_else(|| invalid(format!("没有提示词 {name}。")))?;
    let mut text = String::new();
    // Split first, so that braces in an argument stay text.
    for (at, part) in template.text.split(['{', '}']).enumerate() {
        let Some((_, about, default)) =
            template.arguments.iter().find(|argument| at % 2 == 1 && argument.0 == part)
        else {
            text += part;
            continue;
        };
        let value = Some(Field::of(given, part).text())
            .filter(|value| !value.is_empty())
            .or(default.map(str::to_owned));
        text += &value.ok_or_else(|| invalid(format!("缺少参数 {part}（{about}）。")))?;
    }
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]))
}
