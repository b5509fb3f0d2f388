//! Checks what a client sent against a tool's parameters, and tidies it for the tool's own `Arguments`.

use inkline_library::prose::text::clip;
use inkline_library::{Code, Error, Object, Result, fail, limits};
use serde_json::Value;

use super::params::{Kind, Param, Presence, as_integer};

/// Lists of chapters or files may be longer than any text.
const UNLIMITED: [&str; 2] = ["chapters", "files"];

#[derive(Default)]
pub struct Validated {
    /// Each value has the one type that its kind is read as. What counts as absent is left out.
    pub arguments: Object,
    pub warnings: Vec<String>,
}

pub fn validate(params: &[Param], given: Object) -> Result<Validated> {
    let mut validated = Validated::default();
    for (name, value) in given {
        let Some(param) = params.iter().find(|param| param.name == name) else {
            return Err(unknown(params, &name));
        };
        if param.presence == Presence::Ignored {
            validated.warnings.push(format!("参数 {name} 在墨线里没有作用，已忽略。"));
            continue;
        }
        if !param.accepts(&value) {
            fail!(Invalid, "参数 {name} 应为{}。本次没有做任何改动。", param.kind.describe());
        }
        check_length(&name, &value)?;
        if let Some(value) = tidy(param.kind, value) {
            validated.arguments.insert(name, value);
        }
    }
    for param in params.iter().filter(|param| param.presence == Presence::Required) {
        if !validated.arguments.contains_key(param.name) {
            let about = if param.about.is_empty() { "必填" } else { param.about };
            fail!(Invalid, "缺少参数 {}（{about}）。", param.name);
        }
    }
    Ok(validated)
}

fn check_length(name: &str, value: &Value) -> Result<()> {
    let what = format!("参数 {name} ");
    match value {
        Value::String(text) => limits::check_text(&what, text),
        _ if UNLIMITED.contains(&name) => Ok(()),
        nested => limits::check_text(&what, &nested.to_string()),
    }
}

/// Null and a blank string count as absent.
fn tidy(kind: Kind, value: Value) -> Option<Value> {
    let is_blank = value.as_str().is_some_and(|text| text.trim().is_empty());
    match kind {
        Kind::Clearable if value.is_null() => Some(Object::new().into()),
        Kind::Prose if value.is_string() => Some(value),
        _ if value.is_null() || is_blank => None,
        Kind::Text | Kind::Chapter | Kind::Choice(_) => Some(as_text(&value).into()),
        Kind::Integer(..) => as_integer(&value).map(Value::from),
        Kind::Texts => {
            let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
            Some(items.iter().map(as_text).filter(|text| !text.is_empty()).collect())
        }
        _ => Some(value),
    }
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// An argument that only some actions require.
pub fn need<'a, T>(argument: &'a Option<T>, name: &str) -> Result<&'a T> {
    argument.as_ref().ok_or_else(|| Code::Invalid.error(format!("这个操作需要参数 {name}。")))
}

/// Ignoring `text` sent for `content` would save an empty chapter and lose the real one.
fn unknown(params: &[Param], name: &str) -> Error {
    let name = clip(name, 40);
    let valid: Vec<&str> = params.iter().filter(|param| param.is_listed()).map(|param| param.name).collect();
    let means_prose = |key: &str| ["text", "content", "body", "正文"].contains(&key);
    let likeness =
        |key: &str| strsim::jaro_winkler(key, &name) + f64::from(means_prose(key) && means_prose(&name));
    let nearest =
        valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).copied().unwrap_or_default();
    let valid = valid.join("、");
    Code::Invalid
        .error(format!("没有参数 {name}，是不是 {nearest}？可用的参数：{valid}。本次没有做任何改动。"))
}
