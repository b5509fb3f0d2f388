//! A tool's parameters. One definition gives the schema, the validation and the reference.

use inkline_library::{Object, limits};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// Text that is not trimmed: an indent is part of the prose.
    Verbatim,
    /// The same, and it may be empty even where it is required.
    Prose,
    /// Advertised as a string; an integer is accepted too.
    Chapter,
    Choice(&'static [&'static str]),
    Integer(i64, i64),
    Number,
    Flag,
    Texts,
    Object,
    /// An object that null empties.
    Clearable,
    /// Objects that each have these string fields.
    Records(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// Works, but is too rarely needed to spend every client's context on.
    Unlisted,
    /// dsh-novel-writer took it; here it means nothing, and the reply says so.
    Ignored,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
    pub presence: Presence,
}

pub const BOOK: Param = required("book", Kind::Text, "");
pub const ROOT: Param = optional("root", Kind::Text, "通常省略");
pub const CHAPTER: Param = required("chapter", Kind::Chapter, "章号、文件名或标题");
pub const OFFSET: Param = optional("offset", Kind::Integer(1, i64::MAX), "");
pub const NOVEL: Param = required("novel_name", Kind::Text, "novels 里的 TXT 文件名");
pub const MIN_CHARS: Param = optional("min_chars", Kind::Integer(1, limits::TEXT_CHARS as i64), "默认 600");
pub const MAX_CHARS: Param = optional("max_chars", Kind::Integer(1, limits::TEXT_CHARS as i64), "默认 1000");
pub const REVISE: Param = optional("revise", Kind::Flag, "用改过的原稿更新书里的章");

pub const fn required(name: &'static str, kind: Kind, about: &'static str) -> Param {
    Param { name, kind, about, presence: Presence::Required }
}

pub const fn optional(name: &'static str, kind: Kind, about: &'static str) -> Param {
    Param { name, kind, about, presence: Presence::Optional }
}

pub const fn unlisted(name: &'static str, kind: Kind, about: &'static str) -> Param {
    Param { name, kind, about, presence: Presence::Unlisted }
}

pub const fn ignored(name: &'static str) -> Param {
    Param { name, kind: Kind::Text, about: "", presence: Presence::Ignored }
}

impl Param {
    pub fn is_listed(&self) -> bool {
        matches!(self.presence, Presence::Required | Presence::Optional)
    }

    fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Kind::Text | Kind::Verbatim | Kind::Prose | Kind::Chapter => json!({ "type": "string" }),
            Kind::Choice(choices) => json!({ "type": "string", "enum": choices }),
            Kind::Integer(..) => json!({ "type": "integer" }),
            Kind::Number => json!({ "type": "number" }),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Texts => json!({ "type": "array", "items": { "type": "string" } }),
            Kind::Object | Kind::Clearable => json!({ "type": "object" }),
            Kind::Records([]) => json!({ "type": "array", "items": { "type": "object" } }),
            Kind::Records(fields) => {
                let properties: Object =
                    fields.iter().map(|&field| (field.into(), json!({ "type": "string" }))).collect();
                json!({ "type": "array", "items": { "type": "object", "properties": properties, "required": fields } })
            }
        };
        if !self.about.is_empty() {
            schema["description"] = self.about.into();
        }
        schema
    }
}

impl Kind {
    pub fn describe(self) -> String {
        match self {
            Kind::Text | Kind::Verbatim | Kind::Prose => "字符串".into(),
            Kind::Chapter => "字符串或整数".into(),
            Kind::Choice(choices) => format!("{} 之一", choices.join("、")),
            Kind::Integer(i64::MIN, i64::MAX) => "整数".into(),
            Kind::Integer(least, i64::MAX) => format!("不小于 {least} 的整数"),
            Kind::Integer(least, most) => format!("{least} 到 {most} 的整数"),
            Kind::Number => "数字".into(),
            Kind::Flag => "true 或 false".into(),
            Kind::Texts => "字符串数组".into(),
            Kind::Object | Kind::Clearable => "对象".into(),
            Kind::Records([]) => "对象数组".into(),
            Kind::Records(fields) => format!("对象数组，每项含字符串 {}", fields.join("、")),
        }
    }
}

/// Flat, with one type to a field: some clients reject anything richer.
pub fn input_schema(params: &[Param]) -> Object {
    let listed = || params.iter().filter(|param| param.is_listed());
    let properties: Object = listed().map(|param| (param.name.into(), param.schema())).collect();
    let required: Vec<&str> =
        listed().filter(|param| param.presence == Presence::Required).map(|param| param.name).collect();
    let mut schema =
        Object::from_iter([("type".into(), "object".into()), ("properties".into(), properties.into())]);
    if !required.is_empty() {
        schema.insert("required".into(), required.into());
    }
    if params.iter().all(Param::is_listed) {
        schema.insert("additionalProperties".into(), false.into());
    }
    schema
}
