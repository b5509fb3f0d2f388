//! The kinds of record. Storing, tools, search, replacing and diagnosis all go by the one definition of each.

use serde::Deserialize;
use ts_rs::TS;

use crate::Object;
use crate::disk::fields::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Table")]
pub enum RecordKind {
    Characters,
    Locations,
    Items,
    Timeline,
    Worldview,
    Threads,
    Summaries,
    Facts,
    Terms,
    /// Of every book in the library.
    SharedTerms,
    /// What a model has said of the book's style. It has fields, and no rows.
    #[ts(skip)]
    Judgment,
    /// What a second reader found in a chapter.
    #[ts(skip)]
    Remarks,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    /// Words of the story, or a list or a table of them. A field that is not defined is one too.
    Words,
    /// A list of names, none of which holds a separator.
    Names,
    /// A fixed word, such as `done`.
    Code,
    /// An id or a time, which no reader is shown.
    Bookkeeping,
    /// One chapter, as it was typed.
    Chapter,
    /// A chapter's number, which may lie beyond the last.
    Due,
    /// Words that may name any number of chapters.
    Dated,
    /// One chapter, a run of them, or a volume.
    Extent,
    /// A chapter's file, or a list of them.
    Files,
}

pub struct FieldDefinition {
    pub name: &'static str,
    pub label: &'static str,
    pub holds: FieldType,
}

struct Definition {
    /// Of its file, and of its items in the log.
    name: &'static str,
    label: &'static str,
    naming_field: &'static str,
    /// What a row cannot do without, beside its name.
    required_field: Option<&'static str>,
    /// In the order in which they are shown.
    fields: &'static [FieldDefinition],
}

const fn field(name: &'static str, label: &'static str, holds: FieldType) -> FieldDefinition {
    FieldDefinition { name, label, holds }
}

use FieldType::{Bookkeeping, Chapter, Code, Dated, Due, Extent, Files, Names, Words};

/// The five tables of cards share their fields, so that a card can say whatever its author needs.
const CARD_FIELDS: &[FieldDefinition] = &[
    field("name", "名字", Words),
    field("description", "说明", Words),
    field("status", "状态", Dated),
    field("state", "存亡", Code),
    field("chapter", "章", Chapter),
    field("notes", "备注", Words),
    field("traits", "性格", Words),
    field("relationships", "关系", Words),
    field("alias", "别名", Names),
    field("firstSeen", "初次出现", Chapter),
    field("lastSeen", "最近出现", Chapter),
    field("owner", "持有者", Words),
    field("basis", "背景", Words),
    field("ritual", "礼俗", Words),
    field("bannedWords", "禁用词", Words),
    field("allowWords", "允许的词", Words),
    field("recommended", "替换", Words),
    field("speechStyle", "说话方式", Words),
    field("day", "时间", Words),
    field("event", "事件", Words),
];

const THREAD_FIELDS: &[FieldDefinition] = &[
    field("id", "编号", Bookkeeping),
    field("content", "内容", Words),
    field("type", "类型", Code),
    field("priority", "优先级", Code),
    field("status", "状态", Code),
    field("chapter", "章", Chapter),
    field("dueChapter", "到期的章", Due),
    field("secretUntil", "保密到", Due),
    field("resolvedIn", "回收的章", Chapter),
    field("keywords", "关键词", Names),
    field("note", "备注", Words),
    field("payoffCondition", "回收条件", Words),
    field("relatedCharacters", "相关人物", Words),
    field("locations", "地点", Words),
    field("mentionedIn", "提到它的章", Files),
    field("lastMentioned", "最近提到它的章", Files),
    field("print", "", Bookkeeping),
];

const SUMMARY_FIELDS: &[FieldDefinition] = &[
    field("chapter", "章", Extent),
    field("summary", "摘要", Words),
    field("when", "故事里的时间", Words),
    field("keyEvents", "关键事件", Words),
    field("keySettings", "关键设定", Words),
    field("print", "", Bookkeeping),
];

const FACT_FIELDS: &[FieldDefinition] = &[
    field("id", "编号", Bookkeeping),
    field("chapter", "章", Files),
    field("about", "关于", Words),
    field("text", "事实", Words),
    field("quote", "原文", Words),
    field("state", "存亡", Code),
    field("owner", "持有者", Words),
    field("line", "", Bookkeeping),
    field("checked", "", Bookkeeping),
];

const TERM_FIELDS: &[FieldDefinition] = &[
    field("term", "词", Words),
    field("kind", "类别", Code),
    field("scene", "场景", Words),
    field("note", "备注", Words),
    field("avoid", "别用的词", Names),
    field("aliases", "也算数的写法", Names),
    field("priority", "优先级", Code),
    field("enabled", "启用", Code),
    field("source", "", Bookkeeping),
];

const JUDGMENT_FIELDS: &[FieldDefinition] = &[
    field("judgment", "文风判断", Words),
    field("chars", "", Bookkeeping),
    field("savedAt", "", Bookkeeping),
];

const REMARK_FIELDS: &[FieldDefinition] = &[
    field("id", "", Bookkeeping),
    field("chapter", "章", Chapter),
    field("kind", "", Bookkeeping),
    field("quote", "原文", Code),
    field("sentence", "", Bookkeeping),
    field("why", "理由", Code),
    field("fix", "改法", Code),
    field("corrects", "", Bookkeeping),
];

const TIMES: [&str; 2] = ["createdAt", "updatedAt"];

impl RecordKind {
    /// Each book has a file for each of these.
    pub const OF_A_BOOK: [RecordKind; 11] = [
        RecordKind::Characters,
        RecordKind::Locations,
        RecordKind::Items,
        RecordKind::Timeline,
        RecordKind::Worldview,
        RecordKind::Threads,
        RecordKind::Summaries,
        RecordKind::Facts,
        RecordKind::Terms,
        RecordKind::Judgment,
        RecordKind::Remarks,
    ];

    /// The kinds of card that a fact can be about.
    pub const SUBJECTS: [RecordKind; 3] = [RecordKind::Characters, RecordKind::Items, RecordKind::Locations];

    fn definition(self) -> Definition {
        let card = |name, label| Definition {
            name,
            label,
            naming_field: "name",
            required_field: None,
            fields: CARD_FIELDS,
        };
        let terms = |label| Definition {
            name: "terms",
            label,
            naming_field: "term",
            required_field: None,
            fields: TERM_FIELDS,
        };
        match self {
            RecordKind::Characters => card("characters", "人物卡"),
            RecordKind::Locations => card("locations", "地点卡"),
            RecordKind::Items => card("items", "道具清单"),
            RecordKind::Timeline => card("timeline", "时间线"),
            RecordKind::Worldview => card("worldview", "世界观"),
            RecordKind::Terms => terms("本书词表"),
            RecordKind::SharedTerms => terms("全局词表"),
            RecordKind::Threads => Definition {
                name: "threads",
                label: "伏笔",
                naming_field: "id",
                required_field: Some("content"),
                fields: THREAD_FIELDS,
            },
            RecordKind::Summaries => Definition {
                name: "summaries",
                label: "摘要",
                naming_field: "chapter",
                required_field: Some("summary"),
                fields: SUMMARY_FIELDS,
            },
            RecordKind::Remarks => Definition {
                name: "remarks",
                label: "审读意见",
                naming_field: "id",
                required_field: Some("quote"),
                fields: REMARK_FIELDS,
            },
            RecordKind::Facts => Definition {
                name: "facts",
                label: "事实",
                naming_field: "id",
                required_field: Some("text"),
                fields: FACT_FIELDS,
            },
            RecordKind::Judgment => Definition {
                name: "judgment",
                label: "文风判断",
                naming_field: "judgment",
                required_field: None,
                fields: JUDGMENT_FIELDS,
            },
        }
    }

    pub fn named(name: &str) -> Option<RecordKind> {
        RecordKind::OF_A_BOOK.into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    pub fn naming_field(self) -> &'static str {
        self.definition().naming_field
    }

    pub fn required_field(self) -> Option<&'static str> {
        self.definition().required_field
    }

    pub fn fields(self) -> &'static [FieldDefinition] {
        self.definition().fields
    }

    pub fn field(self, name: &str) -> Option<&'static FieldDefinition> {
        self.fields().iter().find(|field| field.name == name)
    }

    pub fn type_of(self, field: &str) -> FieldType {
        match self.field(field) {
            Some(defined) => defined.holds,
            None if TIMES.contains(&field) => Bookkeeping,
            None => Words,
        }
    }

    /// As the row has it.
    pub fn name_of(self, row: &Object) -> String {
        Field::of(row, self.naming_field()).text()
    }

    /// What a person would call the row: a thread's name is only an id.
    pub fn gist_of(self, row: &Object) -> String {
        match self {
            RecordKind::Threads => Field::of(row, "content").text(),
            RecordKind::Remarks => Field::of(row, "quote").text(),
            RecordKind::Facts => {
                fact_in_words(&Field::of(row, "about").text(), &Field::of(row, "text").text())
            }
            _ => self.name_of(row),
        }
    }
}

pub fn fact_in_words(about: &str, text: &str) -> String {
    if text.starts_with(about) { text.to_owned() } else { format!("{about}：{text}") }
}

impl FieldType {
    pub fn names_chapters(self) -> bool {
        matches!(self, Chapter | Due | Dated | Extent | Files)
    }

    pub fn is_story(self) -> bool {
        matches!(self, Words | Names | Dated)
    }
}
