use inkline_library::prose::chapter_name::MAX_NUMBER;
use inkline_library::prose::text;
use inkline_library::story::planning::Sheet;
use inkline_library::{Book, fail, ranges};

use super::prelude::*;

const PAGE_CHARS: usize = 8000;

pub const TOOL: Tool = Tool {
    name: "novel_outline",
    title: "大纲与创作资料",
    about: "查看和修改大纲等创作资料",
    description: "维护创作资料：chapter 记一章的方向，hook 记一章停在哪里，character 添人物；bible、status 整份替换。",
    group: Group::Story,
    presets: &[Writing, Setup],
    effect: Effect::Changes,
    params: &[
        BOOK,
        required(
            "action",
            Kind::Choice(&["init", "read", "bible", "character", "chapter", "hook", "status"]),
            "",
        ),
        optional(
            "file",
            Kind::Choice(&["status", "bible", "characters-main", "characters-minor", "outline", "hooks"]),
            "read 用",
        ),
        optional("content", Kind::Text, ""),
        optional("role", Kind::Choice(&["main", "minor"]), ""),
        optional("name", Kind::Text, ""),
        optional("description", Kind::Text, ""),
        optional("number", Kind::Number, "章号"),
        optional("title", Kind::Text, "这一章的方向"),
        optional("body", Kind::Text, "钩子"),
        crate::rows::OFFSET,
        ROOT,
    ],
    output: output::<Output>,
    run,
};

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    action: String,
    file: Option<String>,
    content: Option<String>,
    message: Option<String>,
}

fn run(call: &Call) -> Result<Reply> {
    let action = call.args.need("action")?;
    let book = call.library.book_named(call.args.need("book")?)?;
    let mut output = Output { book: book.name.clone(), action: action.into(), ..Output::default() };
    let text = if action == "read" {
        output.file = Some(call.args.text("file").unwrap_or("status").into());
        output.content.insert(read(call, &book, call.args.parsed("file").unwrap_or(Sheet::Status))?)
    } else {
        output.message.insert(write(call, &book, action)?)
    };
    let text =
        render::framed(format!("novels/创作资料/{}", book.name), "novel-outline", std::slice::from_ref(text));
    Reply::new(&output, text)
}

fn read(call: &Call, book: &Book, sheet: Sheet) -> Result<String> {
    let Some(whole) = book.sheet(sheet)? else {
        fail!(NotFound, "《{}》还没有{}。请先用 action=\"init\" 建立创作资料。", book.name, sheet.title());
    };
    let offset = call.args.count("offset").unwrap_or(1);
    let mut lines: Vec<String> =
        text::lines(&whole).skip(offset - 1).map(|line| text::clip(line, PAGE_CHARS - 1)).collect();
    if render::fit(&mut lines, PAGE_CHARS) > 0 {
        lines.push(format!("（未读完，用 offset={} 继续）", offset + lines.len()));
    }
    let unhooked =
        if matches!(sheet, Sheet::Status | Sheet::Outline) { book.unhooked()? } else { Vec::new() };
    lines.extend((!unhooked.is_empty()).then(|| format!("⚠ 未回填钩子章节：{}", ranges(&unhooked))));
    Ok(lines.join("\n"))
}

fn write(call: &Call, book: &Book, action: &str) -> Result<String> {
    let args = &call.args;
    let number = || match args.parsed::<f64>("number").map(|number| number as u32) {
        Some(number @ 1..=MAX_NUMBER) => Ok(number),
        _ => fail!(Invalid, "这个操作需要参数 number：1 到 {MAX_NUMBER} 之间的章号。"),
    };
    let (sheet, changed) = match action {
        "init" => return book.init_planning().map(|()| "六份创作资料都已就绪，已有的内容没有动。".into()),
        "character" => {
            let sheet = if args.text("role") == Some("main") {
                Sheet::MainCharacters
            } else {
                Sheet::MinorCharacters
            };
            (sheet, book.add_character(sheet, args.need("name")?, args.exact("description"))?)
        }
        "chapter" => {
            (Sheet::Outline, book.set_numbered_line(Sheet::Outline, number()?, args.exact("title"))?)
        }
        "hook" => (Sheet::Hooks, book.set_numbered_line(Sheet::Hooks, number()?, args.need("body")?)?),
        _ => {
            let sheet = if action == "bible" { Sheet::Bible } else { Sheet::Status };
            let kept = book.write_sheet(sheet, args.need("content")?, None)?;
            call.library.tolerate("同步创作要求", book.mirror_profile());
            return Ok(format!(
                "{}已替换。{}",
                sheet.title(),
                kept.map_or(String::new(), |path| format!("原来的内容留在 {}。", path.display()))
            ));
        }
    };
    Ok(format!("{}{}", sheet.title(), if changed { "已更新。" } else { "里已经有这一条，没有改动。" }))
}
