use inkline_library::ops::continuity::{self, Candidate, Card, Continuity};

use super::prelude::*;
use inkline_library::book::chapters;

const PAGE: usize = 30;
const JUDGE: &str = "这些只是可疑之处，请对照原文判断：确是写错了就改正文，是资料过时了就更新资料。";
const NO_CANDIDATES: &str = "没有发现和资料矛盾的地方。只查了已登记的人物、道具、伏笔和用语。";

pub const TOOL: Tool = Tool {
    name: "novel_continuity_check",
    title: "查前后矛盾",
    about: "找出和人物卡、道具、伏笔、世界观不符的地方",
    description: "找出与资料矛盾之处：已死的人出场、人名写错、年龄等级不符、丢了的道具又用、伏笔逾期、禁用词。",
    group: Group::Story,
    presets: &[Revising, Auditing],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapter: Option<String> => reference().about("省略则查全书"),
        offset: Option<usize> => at_least(1),
    }
}

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    chapter: Option<String>,
    candidates: Vec<Candidate>,
    #[serde(flatten)]
    paging: Paging,
    cards: Vec<Card>,
    advice: &'static str,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let mut output = Output { book: book.name.clone(), ..Output::default() };
    let mut lines = Vec::new();
    let chapter = args.chapter.as_deref().map(|reference| chapters::find(&book, reference)).transpose()?;
    output.chapter = chapter.map(|chapter| chapter.file().to_owned());
    let Continuity { candidates, cards } = continuity::check(&book, output.chapter.as_deref())?;
    output.advice = if candidates.is_empty() { NO_CANDIDATES } else { JUDGE };
    (output.candidates, output.paging) = Paging::of(candidates, args.offset, PAGE);
    output.cards = cards;
    lines.push(format!(
        "{}：{} 处可疑。",
        output.chapter.as_deref().unwrap_or("全书，新的章在前"),
        output.paging.total
    ));
    lines.extend(output.candidates.iter().map(render::candidate));
    lines.extend(render::cards(&output.cards));
    lines.push(output.advice.to_owned());
    let text = render::framed(book.shown_folder(), "novel-continuity-check", &lines);
    let compare = (!output.cards.is_empty()).then_some(render::COMPARE_CARDS);
    Ok(Reply::new(&output, text).then(output.paging.rest()).then(compare))
}
