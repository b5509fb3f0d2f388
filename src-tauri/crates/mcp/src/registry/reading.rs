//! Reads a value as its parameter's kind, also where a client has garbled it in a way that leaves no doubt.

use inkline_library::Object;
use inkline_library::prose::text::{narrow, trim};
use serde_json::Value;

use super::params::Kind;

pub enum Reading {
    /// Of the one type that its kind is read as.
    Given(Value),
    Absent,
    Wrong,
}

pub fn read(kind: Kind, sent: Value) -> Reading {
    let is_blank = sent.as_str().is_some_and(|text| trim(text).is_empty());
    let value = match kind {
        Kind::Prose if sent.is_string() => return Reading::Given(sent),
        _ if is_blank => return Reading::Absent,
        Kind::Text | Kind::Verbatim | Kind::Prose | Kind::Chapter | Kind::Choice(_) => sent,
        Kind::Texts => unwrapped_if(sent, Value::is_array),
        _ => unwrapped(sent),
    };
    match kind {
        Kind::Clearable if value.is_null() => Reading::Given(Object::new().into()),
        _ if value.is_null() => Reading::Absent,
        _ => as_kind(kind, value).map_or(Reading::Wrong, Reading::Given),
    }
}

fn as_kind(kind: Kind, value: Value) -> Option<Value> {
    match kind {
        Kind::Text => Some(value.as_str()?.trim().into()),
        Kind::Verbatim | Kind::Prose => value.is_string().then_some(value),
        Kind::Chapter => as_reference(&value).map(Value::from),
        Kind::Choice(choices) => {
            Some(value.as_str()?.trim()).filter(|text| choices.contains(text)).map(Value::from)
        }
        Kind::Integer(least, most) => {
            as_integer(&value).filter(|n| (least..=most).contains(n)).map(Value::from)
        }
        Kind::Number => value.is_number().then_some(value),
        Kind::Flag => value.is_boolean().then_some(value),
        Kind::Object | Kind::Clearable => value.is_object().then_some(value),
        Kind::Integers => items(value)
            .into_iter()
            .map(|item| unwrapped(item).as_u64())
            .collect::<Option<Vec<_>>>()
            .map(Value::from),
        Kind::Texts => {
            let texts: Option<Vec<String>> = items(value).iter().map(as_reference).collect();
            Some(texts?.into_iter().filter(|text| !text.is_empty()).collect())
        }
        Kind::Rows(_) => Some(items(value).into_iter().map(unwrapped).collect()),
        Kind::Records(fields) => {
            let is_whole =
                |record: &Value| record.is_object() && fields.iter().all(|field| record[field].is_string());
            items(value).into_iter().map(|item| Some(unwrapped(item)).filter(is_whole)).collect()
        }
    }
}

/// What a string holds as JSON text, if it holds any: `"2"`, `"True"`, `"[\"小蒲\"]"`.
pub fn unwrapped(value: Value) -> Value {
    unwrapped_if(value, |_| true)
}

fn unwrapped_if(value: Value, is_wanted: fn(&Value) -> bool) -> Value {
    let Some(text) = value.as_str().map(trim) else { return value };
    let plain = || text.chars().map(narrow).collect::<String>().to_lowercase();
    let held = serde_json::from_str(text).ok().or_else(|| scalar(&plain()));
    held.filter(is_wanted).unwrap_or(value)
}

fn scalar(text: &str) -> Option<Value> {
    let flag = || text.parse::<bool>().ok().map(Value::from);
    text.parse::<i64>().ok().map(Value::from).or_else(flag)
}

/// One item may come without its list.
fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        only => vec![only],
    }
}

fn as_reference(value: &Value) -> Option<String> {
    let number = || as_integer(value).filter(|&number| number >= 0).map(|number| number.to_string());
    value.as_str().map(|text| text.trim().to_owned()).or_else(number)
}

/// JSON does not tell 3 from 3.0.
fn as_integer(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}
