//! What the tools for story records share: taking a row from arguments, and showing a page of rows.

use inkline_library::Object;
use inkline_library::prose::text::clip;
use inkline_library::story::table::{Row, Table};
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

/// The row's own words first, then its labelled fields in a fixed order. Fields we do not know are not shown.
pub fn line(table: Table, row: &Object) -> String {
    let labelled = |&(field, label): &(&str, &str)| {
        let words = match (field, row.list(field)) {
            ("chapter", _) if table == Table::Summaries => return None,
            ("mentionedIn", files) if files.len() > LISTED_ITEMS => {
                format!("共 {} 章，最近是 {}", files.len(), files.last()?)
            }
            ("priority", _) => row.keyword(field),
            _ => row.text(field),
        };
        (!words.is_empty()).then(|| format!("{label}：{words}"))
    };
    let plain = ["content", "summary", "description"]
        .map(|field| row.text(field))
        .into_iter()
        .filter(|words| !words.is_empty());
    format!(
        "- [{}] {}",
        table.key_of(row),
        plain.chain(LABELS.iter().filter_map(labelled)).collect::<Vec<_>>().join("｜")
    )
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
