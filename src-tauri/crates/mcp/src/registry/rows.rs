//! What the tools for story records share: showing a page of rows.

use inkline_library::Object;
use inkline_library::disk::fields::Field;
use inkline_library::prose::text::clip;
use inkline_library::story::table::Table;
use schemars::JsonSchema;
use serde::Serialize;

use crate::registry::render;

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

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Paging {
    pub total: usize,
    pub next_offset: Option<usize>,
}

impl Paging {
    pub fn rest(&self) -> Option<String> {
        self.next_offset
            .map(|next| format!("还有 {} 条未列出，用 offset={next} 继续。", self.total + 1 - next))
    }
}

/// The row's own words first, then its labelled fields in a fixed order. Fields we do not know are not shown.
pub fn line(table: Table, row: &Object) -> String {
    let labelled = |&(field, label): &(&str, &str)| {
        let words = match (field, Field::of(row, field).list()) {
            ("chapter", _) if table == Table::Summaries => return None,
            ("mentionedIn", files) if files.len() > LISTED_ITEMS => {
                format!("共 {} 章，最近是 {}", files.len(), files.last()?)
            }
            ("priority", _) => Field::of(row, field).keyword(),
            _ => Field::of(row, field).text(),
        };
        (!words.is_empty()).then(|| format!("{label}：{words}"))
    };
    let plain = ["content", "summary", "description"]
        .map(|field| Field::of(row, field).text())
        .into_iter()
        .filter(|words| !words.is_empty());
    format!(
        "- [{}] {}",
        table.name_of(row),
        plain.chain(LABELS.iter().filter_map(labelled)).collect::<Vec<_>>().join("｜")
    )
}

/// The rows from `offset` that fit a page, with their lines.
pub fn page(offset: Option<usize>, table: Table, rows: Vec<Object>) -> (Vec<Object>, Paging, Vec<String>) {
    let total = rows.len();
    let offset = offset.unwrap_or(1);
    let mut rows: Vec<Object> = rows.into_iter().skip(offset - 1).take(60).collect();
    let mut lines: Vec<String> = rows.iter().map(|row| clip(&line(table, row), PAGE_CHARS - 1)).collect();
    render::fit(&mut lines, PAGE_CHARS);
    rows.truncate(lines.len());
    let next_offset = Some(offset + rows.len()).filter(|&next| next <= total);
    (rows, Paging { total, next_offset }, lines)
}
