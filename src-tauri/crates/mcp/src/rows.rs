//! What the tools for story records share: taking a row from arguments, and showing a page of rows.

use inkline_library::Object;
use inkline_library::prose::text::clip;
use inkline_library::story::table::{Table, in_words};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::params::{Kind, Param, optional};
use crate::render;
use crate::tool::Call;

pub const OFFSET: Param = optional("offset", Kind::Integer(1, i64::MAX), "");

const PAGE_CHARS: usize = 4000;
const LISTED_ITEMS: usize = 12;

const LABELS: [(&str, &str); 25] = [
    ("type", "类型"),
    ("priority", "优先级"),
    ("status", "状态"),
    ("chapter", "章"),
    ("note", "备注"),
    ("notes", "备注"),
    ("payoffCondition", "回收条件"),
    ("relatedCharacters", "相关人物"),
    ("locations", "地点"),
    ("mentionedIn", "提到它的章"),
    ("traits", "性格"),
    ("relationships", "关系"),
    ("alias", "别名"),
    ("firstSeen", "初次出现"),
    ("lastSeen", "最近出现"),
    ("owner", "持有者"),
    ("basis", "背景"),
    ("ritual", "礼俗"),
    ("bannedWords", "禁用词"),
    ("allowWords", "允许的词"),
    ("recommended", "替换"),
    ("speechStyle", "说话方式"),
    ("keyEvents", "关键事件"),
    ("keySettings", "关键设定"),
    ("event", "事件"),
];

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Paging {
    pub total: usize,
    pub next_offset: Option<usize>,
}

/// The arguments that are fields of the row: all but those that say what to do and where.
pub fn fields(call: &Call, params: &[Param], but: &[&str]) -> Object {
    let is_field = |param: &&Param| {
        !["book", "root", "action", "offset"].contains(&param.name) && !but.contains(&param.name)
    };
    let field = |param: &Param| {
        let value = match param.kind {
            Kind::Texts => call.args.texts(param.name)?.into(),
            Kind::Object => call.args.0.get(param.name).filter(|value| value.is_object())?.clone(),
            _ => Value::from(call.args.reference(param.name)?),
        };
        Some((param.name.to_owned(), value))
    };
    params.iter().filter(is_field).filter_map(field).collect()
}

pub fn line(table: Table, row: &Object) -> String {
    let hidden = ["id", "name", "day", "createdAt", "updatedAt", "lastMentioned"];
    let shown = row.iter().filter(|(field, _)| {
        !(hidden.contains(&field.as_str()) || table == Table::Summaries && *field == "chapter")
    });
    let part = |(field, value): (&String, &Value)| {
        let words = match value
            .as_array()
            .filter(|items| field == "mentionedIn" && items.len() > LISTED_ITEMS)
        {
            Some(items) => {
                format!("共 {} 章，最近是 {}", items.len(), items.last().map(in_words).unwrap_or_default())
            }
            None => in_words(value),
        };
        LABELS
            .iter()
            .find(|(known, _)| known == field)
            .map_or(words.clone(), |(_, label)| format!("{label}：{words}"))
    };
    format!("- [{}] {}", table.key_of(row), shown.map(part).collect::<Vec<_>>().join("｜"))
}

/// The rows from the call's `offset` that fit a page, with their lines.
pub fn page(call: &Call, table: Table, rows: Vec<Object>) -> (Vec<Object>, Paging, Vec<String>) {
    let (total, offset) = (rows.len(), call.args.count("offset").unwrap_or(1));
    let mut rows: Vec<Object> = rows.into_iter().skip(offset - 1).take(60).collect();
    let mut lines: Vec<String> = rows.iter().map(|row| clip(&line(table, row), PAGE_CHARS - 1)).collect();
    render::fit(&mut lines, PAGE_CHARS);
    rows.truncate(lines.len());
    let next_offset = Some(offset + rows.len()).filter(|&next| next <= total);
    lines.extend(
        next_offset.map(|next| format!("还有 {} 条未列出，用 offset={next} 继续。", total + 1 - next)),
    );
    (rows, Paging { total, next_offset }, lines)
}
