//! A tool's arguments. One definition gives the schema, the validation and the reference.

use inkline_library::{Object, Result, fail, limits};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// Text that may be empty even where it is required.
    Prose,
    /// Advertised as a string; an integer is accepted too.
    Chapter,
    Choice(&'static [&'static str]),
    Integer(i64, i64),
    Number,
    Flag,
    Texts,
    Object,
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

pub const BOOK: Param = required("book", Kind::Text, "书名");
pub const ROOT: Param = optional("root", Kind::Text, "通常省略");
pub const CHAPTER: Param = required("chapter", Kind::Chapter, "章号、文件名或标题");
pub const NOVEL: Param = required("novel_name", Kind::Text, "novels 里的 TXT 文件名");
pub const MIN_CHARS: Param = optional("min_chars", Kind::Integer(1, limits::TEXT_CHARS as i64), "默认 600");
pub const MAX_CHARS: Param = optional("max_chars", Kind::Integer(1, limits::TEXT_CHARS as i64), "默认 1000");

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
            Kind::Text | Kind::Prose | Kind::Chapter => json!({ "type": "string" }),
            Kind::Choice(choices) => json!({ "type": "string", "enum": choices }),
            Kind::Integer(..) => json!({ "type": "integer" }),
            Kind::Number => json!({ "type": "number" }),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Texts => json!({ "type": "array", "items": { "type": "string" } }),
            Kind::Object => json!({ "type": "object" }),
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

    fn accepts(&self, value: &Value) -> bool {
        let is_reference = |value: &Value| value.is_string() || value.is_u64();
        match self.kind {
            Kind::Integer(least, most) => {
                as_integer(value).is_some_and(|number| (least..=most).contains(&number))
            }
            _ if value.is_null() => true,
            Kind::Text | Kind::Prose => value.is_string(),
            Kind::Chapter => is_reference(value),
            Kind::Choice(choices) => {
                value.as_str().map(str::trim).is_some_and(|text| text.is_empty() || choices.contains(&text))
            }
            Kind::Number => value.is_number(),
            Kind::Flag => value.is_boolean(),
            Kind::Texts => {
                value.is_string() || value.as_array().is_some_and(|items| items.iter().all(is_reference))
            }
            Kind::Object => value.is_object(),
            Kind::Records(fields) => value.as_array().is_some_and(|items| {
                items.iter().all(|item| fields.iter().all(|field| item[field].is_string()))
            }),
        }
    }
}

impl Kind {
    pub fn describe(self) -> String {
        match self {
            Kind::Text | Kind::Prose => "字符串".into(),
            Kind::Chapter => "字符串或整数".into(),
            Kind::Choice(choices) => format!("{} 之一", choices.join("、")),
            Kind::Integer(i64::MIN, i64::MAX) => "整数".into(),
            Kind::Integer(least, i64::MAX) => format!("不小于 {least} 的整数"),
            Kind::Integer(least, most) => format!("{least} 到 {most} 的整数"),
            Kind::Number => "数字".into(),
            Kind::Flag => "true 或 false".into(),
            Kind::Texts => "字符串数组".into(),
            Kind::Object => "对象".into(),
            Kind::Records(fields) => format!("对象数组，每项含字符串 {}", fields.join("、")),
        }
    }
}

/// JSON does not tell 3 from 3.0.
fn as_integer(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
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

/// Arguments that passed validation.
pub struct Args(pub Object);

impl Args {
    /// Also returns the warnings about ignored arguments.
    pub fn validate(params: &[Param], given: Object) -> Result<(Args, Vec<String>)> {
        let mut warnings = Vec::new();
        for (name, value) in &given {
            let Some(param) = params.iter().find(|param| param.name == name) else {
                return Err(unknown(params, name));
            };
            if param.presence == Presence::Ignored {
                warnings.push(format!("参数 {name} 在墨线里没有作用，已忽略。"));
            } else if !param.accepts(value) {
                fail!(Invalid, "参数 {name} 应为{}。本次没有做任何改动。", param.kind.describe());
            }
            let nested =
                (!value.is_string() && name != "chapters" && name != "files").then(|| value.to_string());
            limits::check_text(
                &format!("参数 {name} "),
                value.as_str().or(nested.as_deref()).unwrap_or_default(),
            )?;
        }
        let args = Args(given);
        let is_given = |param: &Param| match param.kind {
            Kind::Prose => args.0.get(param.name).is_some_and(Value::is_string),
            _ => args.has(param.name),
        };
        if let Some(missing) =
            params.iter().find(|param| param.presence == Presence::Required && !is_given(param))
        {
            fail!(
                Invalid,
                "缺少参数 {}（{}）。",
                missing.name,
                if missing.about.is_empty() { "必填" } else { missing.about }
            );
        }
        Ok((args, warnings))
    }

    /// Null and a blank string count as absent.
    pub fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| {
            !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
        })
    }

    /// Exactly as sent: an indent is part of the prose.
    pub fn prose(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str().filter(|_| self.has(name))
    }

    /// As sent, blank or not; empty if absent.
    pub fn exact(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.prose(name).map(str::trim)
    }

    pub fn need(&self, name: &str) -> Result<&str> {
        self.text(name).ok_or_else(|| missing(name))
    }

    pub fn reference(&self, name: &str) -> Option<String> {
        self.0.get(name).filter(|_| self.has(name)).map(as_text)
    }

    pub fn chapter(&self) -> Result<String> {
        self.reference("chapter").ok_or_else(|| missing("chapter"))
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        as_integer(self.0.get(name)?)
    }

    pub fn count(&self, name: &str) -> Option<usize> {
        self.integer(name)?.try_into().ok()
    }

    pub fn need_count(&self, name: &str) -> Result<usize> {
        self.count(name).ok_or_else(|| missing(name))
    }

    pub fn parsed<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.0.get(name)?).ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name)?.as_bool()
    }

    pub fn texts(&self, name: &str) -> Option<Vec<String>> {
        let value = self.0.get(name).filter(|_| self.has(name))?;
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        Some(items.iter().map(as_text).filter(|text| !text.is_empty()).collect())
    }
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

pub fn missing(name: &str) -> inkline_library::Error {
    inkline_library::Code::Invalid.error(format!("这个操作需要参数 {name}。"))
}

/// Ignoring `text` sent for `content` would save an empty chapter and lose the real one.
fn unknown(params: &[Param], name: &str) -> inkline_library::Error {
    let name = inkline_library::prose::text::clip(name, 40);
    let valid: Vec<&str> = params.iter().filter(|param| param.is_listed()).map(|param| param.name).collect();
    let means_prose = |key: &str| ["text", "content", "body", "正文"].contains(&key);
    let likeness =
        |key: &str| strsim::jaro_winkler(key, &name) + f64::from(means_prose(key) && means_prose(&name));
    let nearest =
        valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).copied().unwrap_or_default();
    let valid = valid.join("、");
    inkline_library::Code::Invalid
        .error(format!("没有参数 {name}，是不是 {nearest}？可用的参数：{valid}。本次没有做任何改动。"))
}
