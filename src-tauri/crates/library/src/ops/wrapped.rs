//! A chapter that a model sent as the text of a JSON object, such as `{"title": …, "content": …}`.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Object, Result, fail};

const TITLE_KEYS: [&str; 4] = ["title", "chapter_title", "chapterTitle", "标题"];
const PROSE_KEYS: [&str; 5] = ["content", "text", "body", "正文", "内容"];

pub struct Unwrapped {
    pub title: Option<String>,
    pub content: String,
    /// Its other fields.
    pub rest: Object,
}

/// The object's own text, without a code fence around it.
fn object_in(sent: &str) -> Option<&str> {
    static OBJECT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)^\s*(?:```[a-zA-Z]*\s*)?(\{\s*"[^"\n]{1,40}"\s*:.*\})\s*(?:```\s*)?$"#)
            .expect("valid")
    });
    Some(OBJECT.captures(sent)?.get(1)?.as_str())
}

/// `None` for ordinary prose.
pub fn unwrap(sent: &str) -> Result<Option<Unwrapped>> {
    let Some(object) = object_in(sent) else { return Ok(None) };
    let mut rest: Object = serde_json::from_str(object).unwrap_or_default();
    let mut take = |keys: &[&str]| {
        let key = keys.iter().find(|key| rest.get(**key).is_some_and(|value| value.is_string()))?;
        Some(rest.shift_remove(*key)?.as_str()?.to_owned())
    };
    match (take(&TITLE_KEYS), take(&PROSE_KEYS)) {
        (title, Some(content)) => Ok(Some(Unwrapped { title, content, rest })),
        (_, None) => require_bare(sent).map(|()| None),
    }
}

pub fn require_bare(sent: &str) -> Result<()> {
    if object_in(sent).is_some() {
        fail!(
            Invalid,
            "给出的正文是一段 JSON，照原样保存会连花括号一起写进书里，所以没有保存。请只给出正文本身。"
        );
    }
    Ok(())
}
