//! Checks what a client sent against a tool's parameters, and tidies it for the tool's own `Arguments`.

use inkline_library::prose::text::clip;
use inkline_library::{Code, Error, Object, Result, fail, limits};
use serde_json::Value;

use super::frame;
use super::params::{Param, Presence};
use super::reading::{Reading, read};

pub const NOTHING_CHANGED: &str = "本次没有做任何改动。";
/// Lists of chapters or files may be longer than any text.
const UNLIMITED: [&str; 2] = ["chapters", "files"];

/// Each value comes out with the one type that its kind is read as. What counts as absent is left out.
pub fn validate(params: &[Param], given: Object) -> Result<Object> {
    let mut validated = Object::new();
    for (name, value) in given {
        let Some(param) = params.iter().find(|param| param.name == name) else {
            return Err(unknown(params, &name));
        };
        match read(param.kind, value) {
            Reading::Given(mut value) => {
                frame::unescape(&mut value);
                check_length(&name, &value)?;
                validated.insert(name, value);
            }
            Reading::Absent => {}
            Reading::Wrong => {
                fail!(Invalid, "参数 {name} 应为{}。{NOTHING_CHANGED}", param.kind.describe())
            }
        }
    }
    for param in params.iter().filter(|param| param.presence == Presence::Required) {
        if !validated.contains_key(&param.name) {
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

/// An argument that only some actions require.
pub fn need<'a, T>(argument: &'a Option<T>, name: &str) -> Result<&'a T> {
    argument.as_ref().ok_or_else(|| Code::Invalid.error(format!("这个操作需要参数 {name}。")))
}

/// Ignoring `text` sent for `content` would save an empty chapter and lose the real one.
fn unknown(params: &[Param], name: &str) -> Error {
    let name = clip(name, 40);
    let valid: Vec<&str> =
        params.iter().filter(|param| param.is_listed()).map(|param| param.name.as_str()).collect();
    let means_prose = |key: &str| ["text", "content", "body", "正文"].contains(&key);
    let likeness =
        |key: &str| strsim::jaro_winkler(key, &name) + f64::from(means_prose(key) && means_prose(&name));
    let nearest =
        valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).copied().unwrap_or_default();
    let valid = valid.join("、");
    Code::Invalid.error(format!("没有参数 {name}，是不是 {nearest}？可用的参数：{valid}。{NOTHING_CHANGED}"))
}
