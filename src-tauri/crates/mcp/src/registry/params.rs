//! A tool's parameters. One definition gives the schema, the validation and the reference.

use std::ops::RangeInclusive;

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
    Integers,
    Object,
    /// An object that null empties.
    Clearable,
    /// Objects that each have these string fields.
    Records(&'static [&'static str]),
    /// Objects with these parameters. The tool reads each by itself, so that a bad one fails alone.
    Rows(fn() -> Vec<Param>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// Works, but is too rarely needed to spend every client's context on.
    Unlisted,
}

/// Made by [`super::declare::arguments`], from a field's name and type.
#[derive(Clone)]
pub struct Param {
    pub(super) field: &'static str,
    pub name: String,
    pub kind: Kind,
    pub about: &'static str,
    pub presence: Presence,
}

pub(super) fn camel_case(field: &str) -> String {
    let mut words = field.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for word in words {
        name += &word[..1].to_uppercase();
        name += &word[1..];
    }
    name
}

/// What a declaration can say beyond the type.
impl Param {
    pub fn about(self, about: &'static str) -> Param {
        Param { about, ..self }
    }

    pub fn unlisted(self) -> Param {
        Param { presence: Presence::Unlisted, ..self }
    }

    pub fn snake_case(self) -> Param {
        Param { name: self.field.to_owned(), ..self }
    }

    pub fn verbatim(self) -> Param {
        Param { kind: Kind::Verbatim, ..self }
    }

    pub fn prose(self) -> Param {
        Param { kind: Kind::Prose, ..self }
    }

    pub fn reference(self) -> Param {
        Param { kind: Kind::Chapter, ..self }
    }

    pub fn clearable(self) -> Param {
        Param { kind: Kind::Clearable, ..self }
    }

    pub fn rows_of(self, params: fn() -> Vec<Param>) -> Param {
        Param { kind: Kind::Rows(params), ..self }
    }

    pub fn one_of(self, choices: &'static [&'static str]) -> Param {
        Param { kind: Kind::Choice(choices), ..self }
    }

    pub fn at_least(self, least: i64) -> Param {
        Param { kind: Kind::Integer(least, i64::MAX), ..self }
    }

    pub fn within(self, range: RangeInclusive<usize>) -> Param {
        Param { kind: Kind::Integer(*range.start() as i64, *range.end() as i64), ..self }
    }
}

/// Parameters that several tools have.
impl Param {
    pub fn existing_chapter(self) -> Param {
        self.reference().about("章号、文件名或标题")
    }

    pub fn novel(self) -> Param {
        self.snake_case().about("novels 里的 TXT 文件名")
    }

    pub fn min_chars(self) -> Param {
        self.snake_case().within(1..=limits::TEXT_CHARS).about("默认 600")
    }

    pub fn max_chars(self) -> Param {
        self.snake_case().within(1..=limits::TEXT_CHARS).about("默认 1000")
    }

    pub fn overwrite(self) -> Param {
        self.about("作者同意覆盖的文件")
    }

    pub fn revise(self) -> Param {
        self.about("用改过的原稿更新")
    }

    pub fn reveal(self) -> Param {
        self.unlisted().about("连保密的伏笔和后面的大纲一起给出；只在作者要你做规划时用")
    }

    pub fn entries(self) -> Param {
        self.about("add 时一次给多条，字段同上")
    }
}

impl Param {
    pub fn is_listed(&self) -> bool {
        self.presence != Presence::Unlisted
    }

    fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Kind::Text | Kind::Verbatim | Kind::Prose | Kind::Chapter => json!({ "type": "string" }),
            Kind::Choice(choices) => json!({ "type": "string", "enum": choices }),
            Kind::Integer(..) => json!({ "type": "integer" }),
            Kind::Number => json!({ "type": "number" }),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Texts => json!({ "type": "array", "items": { "type": "string" } }),
            Kind::Integers => json!({ "type": "array", "items": { "type": "integer" } }),
            Kind::Object | Kind::Clearable => json!({ "type": "object" }),
            Kind::Rows(params) => {
                let mut row = input_schema(&params());
                row.shift_remove("additionalProperties");
                json!({ "type": "array", "items": row })
            }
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
            Kind::Integers => "整数数组".into(),
            Kind::Object | Kind::Clearable => "对象".into(),
            Kind::Rows(params) => {
                let field = |param: Param| match param.kind {
                    Kind::Choice(choices) => format!("{}（{}）", param.name, choices.join("／")),
                    _ => param.name,
                };
                format!("对象数组，每项可有 {}", Vec::from_iter(params().into_iter().map(field)).join("、"))
            }
            Kind::Records([]) => "对象数组".into(),
            Kind::Records(fields) => format!("对象数组，每项含字符串 {}", fields.join("、")),
        }
    }
}

/// Flat, with one type to a field: some clients reject anything richer.
pub fn input_schema(params: &[Param]) -> Object {
    let listed = || params.iter().filter(|param| param.is_listed());
    let properties: Object = listed().map(|param| (param.name.clone(), param.schema())).collect();
    let required: Vec<&str> = listed()
        .filter(|param| param.presence == Presence::Required)
        .map(|param| param.name.as_str())
        .collect();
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
