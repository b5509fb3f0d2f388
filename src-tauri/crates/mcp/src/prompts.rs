//! Ready-made requests that a client offers its user. A tool gives the same steps where a client shows none.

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

const TEMPLATES: [Template; 5] = [
    Template {
        name: "write_next_chapter",
        title: "写下一章",
        arguments: &[("book", "书名", None), ("plan", "这一章想写什么", Some("按大纲"))],
        text: "请为《{book}》写下一章。我的想法：{plan}
1. 先调用 novel_chapter_brief（budget 用 full），读完范文，照它的口气从上一章结尾接着写。
2. 列出计划，每行一件具体的事；写好后用 novel_new_chapter 连同 plan 一起保存。
3. 判定为偏离、与资料矛盾或有严重的问题时，用 novel_revise 逐处修改，最多两轮。
4. 用 novel_record 一次记下摘要、事实和伏笔，然后告诉我结果。",
    },
    Template {
        name: "revise_chapter",
        title: "修改一章",
        arguments: &[("book", "书名", None), ("chapter", "哪一章", None)],
        text: "请修改《{book}》的这一章：{chapter}
1. 用 novel_fix_plan 取修改清单，用 novel_read 读原文并记下 hash。
2. 用 novel_revise 的 edit 逐处修改，情节不变，不要整章重写。
3. 看返回里新出现的问题和偏离度的变化；变差了就 restore。有记录因此过时，就用 novel_record 重记这一章。最后告诉我改了哪里。",
    },
    Template {
        name: "review_chapter",
        title: "审读一章",
        arguments: &[("book", "书名", None), ("chapter", "哪一章", None)],
        text: "请审读《{book}》的这一章：{chapter}
1. 如果这一章是你在这个对话里写的，或者你还要接着写这本书，就交给子代理去做；没有子代理，请提醒我新开一个对话。
2. 用 novel_review 取审读包，照包里的要求读。
3. 用 novel_review 的 submit 交回发现；被退回的照原文改好再交一次。不要改正文，告诉我各类有几处就行。",
    },
    Template {
        name: "build_records",
        title: "建档",
        arguments: &[("book", "书名", None)],
        text: "请为《{book}》建档。这件事可以随时中断，下次从没做完的地方接着做。
1. 调用 novel_record，只给 book：它返回该从哪一章做起、已有的卡和未收的伏笔。
2. 每章两步：用 novel_read 读，再用 novel_record 记下：
   - summary：一百字上下；when：章末是故事里的什么时候；
   - facts：后文不能写错的事，如伤病、生死、谁知道了什么、钱数和数目、年龄日期、亲属、人和地方在哪里、东西在谁手里。一章通常十到二十条，一条一件事，左右和数目照写，quote 照抄写明它的那一句。同一个人始终用同一个名字。头一次记到的名字带上 category（character、item、location）；人死了、远走或回来了带上 state（dead、away、alive），东西易手带上 owner，丢了或毁了 state 写 lost；
   - planted 和 resolved：这一章埋下的和交代了的伏笔。
   被退回的条目照原因改好再交一次，然后做返回里说的下一章。
3. 一个人有几种叫法时，用 novel_settings 给他的卡添上 alias。
4. 每读完一卷（不分卷则每三十章），用 novel_summary 记一条卷摘要：chapter 写卷名或 1-30 这样的范围。
5. 只记书里写明的事，不要推测。读不下了就停下，告诉我做到了第几章；全部做完后，用 novel_outline 的 bible 写创作设定。它会整份覆盖：先用 init 备好创作资料（不动已有的内容），再带 reveal=true 读出 bible，在上面补充。",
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

pub const NAMES: [&str; TEMPLATES.len()] = {
    let mut names = [""; TEMPLATES.len()];
    let mut at = 0;
    while at < names.len() {
        names[at] = TEMPLATES[at].name;
        at += 1;
    }
    names
};

/// Without the first line, which is the author's request.
pub fn steps(name: &str) -> Option<String> {
    let template = TEMPLATES.iter().find(|template| template.name == name)?;
    let (_, steps) = template.text.split_once('\n')?;
    Some(format!("{}的步骤：\n{steps}", template.title))
}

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
