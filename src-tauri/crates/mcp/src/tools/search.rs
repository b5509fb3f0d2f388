use inkline_library::ops::search::{self, Found, Order, Query, SearchHit};

use super::prelude::*;

const USUAL_LIMIT: usize = 12;
const RETRY: &str = "这里是按字面找的。没有答案的话，请猜书里会用的词，放进 also 再搜一次：问「打扮」就加上「穿着」「新衣」。";

pub const TOOL: Tool = Tool {
    name: "novel_search",
    title: "全书搜索",
    about: "在全书和资料里找一句话，或问一个问题",
    description: "在全书和资料里找人名（连同别名）或短语；也可以直接提问，返回最相关的段落。",
    group: Group::Story,
    presets: &[Writing, Revising, Auditing],
    effect: Effect::Reads,
    params: Arguments::params_and_root,
    output: output::<Found>,
    run,
};

impl OneOf for Order {}

arguments! {
    struct Arguments {
        book: String,
        query: String => about("多个词用空格隔开"),
        also: Vec<String> = Vec::new() => about("同一问题的别的问法，用书里可能用的词"),
        limit: Option<usize> => within(1..=50).about("默认 12"),
        chapters: Vec<String> = Vec::new() => about("范围，如 1-20"),
        order: Order = Order::Relevance,
    }
}

fn run(call: &Call) -> Result<Reply> {
    let Arguments { book, query, also, limit, chapters, order } = call.arguments()?;
    let book = call.book(&book)?;
    let mut found = search::search(
        &book,
        &Query {
            text: query,
            also,
            chapters,
            order,
            limit: limit.unwrap_or(USUAL_LIMIT),
            in_hand: Some(call.chapter_in_hand(&book)),
        },
    )?;
    found.hits.iter_mut().chain(&mut found.records).for_each(|hit| hit.matched.clear());
    let (terms, total, listed) = (found.terms.join("、"), found.total, found.hits.len());
    let mut lines = vec![match found.approximate {
        true => format!("和「{terms}」相关的段落有 {total} 个，列出 {listed} 个。"),
        false => format!("「{terms}」共 {total} 句，列出 {listed} 句。"),
    }];
    lines.extend(found.hits.iter().chain(&found.records).map(row));
    let text = render::framed(book.shown_folder(), "novel-search", &lines);
    Ok(Reply::new(&found, text).then(found.approximate.then_some(RETRY)))
}

fn row(SearchHit { chapter, line, line_end, sentence, source, .. }: &SearchHit) -> String {
    let until = line_end.filter(|end| end > line).map_or(String::new(), |end| format!("–{end}"));
    let place = match source {
        Some(source) => format!("{chapter} {source}").trim().to_owned(),
        None => format!("{chapter} 第 {line}{until} 行"),
    };
    format!("- {place}：{}", sentence.replace('\n', " / "))
}
