use inkline_library::open;
use inkline_library::prose::text;
use inkline_library::prose::text::chapter_name::MAX_NUMBER;
use inkline_library::records::sheet::Sheet;
use inkline_library::story::planning::{self, LineChange};
use inkline_library::story::status_card;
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
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.action != Action::Read)),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Init,
    #[default]
    Read,
    Bible,
    Character,
    Chapter,
    Hook,
    Status,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Role {
    Main,
    #[default]
    Minor,
}

impl OneOf for Action {}
impl OneOf for Sheet {}
impl OneOf for Role {}

arguments! {
    struct Arguments {
        book: String,
        action: Action,
        file: Option<Sheet>
            => one_of(&["status", "bible", "characters-main", "characters-minor", "outline", "hooks"])
                .about("read 用"),
        content: Option<String>,
        role: Role = Role::Minor,
        name: Option<String>,
        description: Option<String>,
        number: Option<f64> => about("章号"),
        title: Option<String> => about("这一章的方向"),
        body: Option<String> => about("钩子"),
        reveal: Option<bool> => reveal(),
        offset: Option<usize> => at_least(1),
    }
}

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    action: Action,
    file: Option<Sheet>,
    content: Option<String>,
    message: Option<String>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = open::handle(&call.library, &args.book)?;
    let mut output = Output { book: book.name.clone(), action: args.action, ..Output::default() };
    let text = if args.action == Action::Read {
        let sheet = *output.file.insert(args.file.unwrap_or(Sheet::Status));
        output.content.insert(read(call, &args, &open::look(&book)?, sheet)?)
    } else {
        output.message.insert(write(&args, &book)?)
    };
    let folder = book.planning_folder()(&book.name).to_string_lossy().replace('\\', "/");
    let text = render::framed(folder, "novel-outline", std::slice::from_ref(text));
    Ok(Reply::new(&output, text))
}

fn read(call: &Call, args: &Arguments, book: &Book, sheet: Sheet) -> Result<String> {
    let mut whole = planning::read(book, sheet)?;
    if let Some(text) = &mut whole {
        let secrets = call.secrets(book, args.reveal);
        let shown = match call.is_writing(book) && args.reveal != Some(true) {
            true => secrets.sheet(book, sheet)?.unwrap_or_default(),
            false => secrets.strike_from(text),
        };
        if shown != *text {
            *text = format!("{shown}\n（{}）", render::REVEAL);
        }
    }
    if sheet == Sheet::Status {
        whole = status_card::in_full(book, whole);
    }
    let Some(whole) = whole else {
        fail!(NotFound, "《{}》还没有{}。请先用 action=\"init\" 建立创作资料。", book.name, sheet.title());
    };
    let offset = args.offset.unwrap_or(1);
    let mut lines: Vec<String> =
        text::lines(&whole).skip(offset - 1).map(|line| text::clip(line, PAGE_CHARS - 1)).collect();
    if render::fit(&mut lines, PAGE_CHARS) > 0 {
        lines.push(format!("（未读完，用 offset={} 继续）", offset + lines.len()));
    }
    let unhooked =
        if matches!(sheet, Sheet::Status | Sheet::Outline) { planning::unhooked(book)? } else { Vec::new() };
    lines.extend((!unhooked.is_empty()).then(|| format!("⚠ 未回填钩子章节：{}", ranges(&unhooked))));
    Ok(lines.join("\n"))
}

fn write(args: &Arguments, book: &BookHandle) -> Result<String> {
    let number = || match args.number.map(|number| number as u32) {
        Some(number @ 1..=MAX_NUMBER) => Ok(number),
        _ => fail!(Invalid, "这个操作需要参数 number：1 到 {MAX_NUMBER} 之间的章号。"),
    };
    let (sheet, changed) = match args.action {
        Action::Init => {
            return planning::init(book).map(|()| "六份创作资料都已就绪，已有的内容没有动。".into());
        }
        Action::Character => {
            let sheet = if args.role == Role::Main { Sheet::MainCharacters } else { Sheet::MinorCharacters };
            (
                sheet,
                planning::set_character(
                    book,
                    sheet,
                    need(&args.name, "name")?,
                    args.description.as_deref().unwrap_or_default(),
                )?,
            )
        }
        Action::Chapter => (
            Sheet::Outline,
            planning::set_numbered_line(
                book,
                Sheet::Outline,
                number()?,
                args.title.as_deref().unwrap_or_default(),
            )?,
        ),
        Action::Hook => (
            Sheet::Hooks,
            planning::set_numbered_line(book, Sheet::Hooks, number()?, need(&args.body, "body")?)?,
        ),
        _ => {
            let sheet = if args.action == Action::Bible { Sheet::Bible } else { Sheet::Status };
            planning::replace_sheet(book, sheet, need(&args.content, "content")?)?;
            book.library.tolerate("同步创作要求", planning::mirror_profile(book));
            return Ok(format!("{}已替换。原来的内容可用 novel_changes 查看或撤销。", sheet.title()));
        }
    };
    Ok(match changed {
        LineChange::Added => format!("{}已更新。", sheet.title()),
        LineChange::Unchanged => format!("{}里已经有这一条，没有改动。", sheet.title()),
        LineChange::Replaced { old } => format!("{}已更新，换下了原来的「{old}」。", sheet.title()),
    })
}
