//! An answer in JSON, though none is asked for, is read as the labelled lines that say the same.

use serde_json::Value;

/// `text`, with each JSON value that starts a line spelt out.
pub fn spelt_out(text: &str) -> String {
    let mut spelt = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let opens_one = rest.trim_start_matches([' ', '\t']).starts_with(['{', '[']);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        if opens_one
            && let Some(Ok(value)) = values.next()
            && (value.is_object() || value[0].is_object())
        {
            spell(&value, "", &mut spelt);
            rest = &rest[values.byte_offset()..];
        } else {
            let end = rest.find('\n').map_or(rest.len(), |at| at + 1);
            spelt += &rest[..end];
            rest = &rest[end..];
        }
    }
    spelt
}

fn spell(value: &Value, name: &str, into: &mut String) {
    let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match value {
        Value::Null => {}
        Value::Array(items) => items.iter().for_each(|item| spell(item, name, into)),
        Value::Object(fields) if ["facts", "事实", "planted", "伏笔"].contains(&name) => {
            let cells: Vec<String> = fields.values().map(words).collect();
            *into += &format!("【{name}】{}\n", cells.join("｜"));
        }
        Value::Object(fields) => fields.iter().for_each(|(name, value)| spell(value, name, into)),
        _ if name == "chapter" && value.is_number() => *into += &format!("【第{value}章】\n"),
        _ => *into += &format!("【{name}】{}\n", words(value)),
    }
}
