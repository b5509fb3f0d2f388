//! JSON that an author may edit. What does not parse is reported by file and line, and so never overwritten.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::text;
use crate::{Result, fail, limits};

/// Keys we do not know, carried through every write.
pub type Object = serde_json::Map<String, serde_json::Value>;

/// `None` when there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    text::read_if_present(path, limits::DATA_FILE_BYTES)?.map(|bytes| parse(&bytes, path)).transpose()
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T> {
    let decoded = text::decode(bytes, path)?;
    let (line, cause) = match serde_json::from_str(&decoded.text) {
        Ok(value) if !decoded.lossy => return Ok(value),
        Ok(_) => (
            decoded.text.lines().position(|line| line.contains('\u{FFFD}')).unwrap_or(0) + 1,
            "有无法识别的字节",
        ),
        Err(_) if decoded.text.trim().is_empty() => (1, "起就没有内容，是个空文件"),
        Err(error) if error.is_eof() => (error.line(), "处内容中断了"),
        Err(error) if error.is_data() => (error.line(), "缺少必需的字段，或字段的类型不对"),
        Err(error) => (error.line(), "附近不是合法的 JSON（常见原因：多了逗号、用了中文引号、写了注释）"),
    };
    fail!(
        Damaged,
        "{} 第 {line} 行{cause}。文件原样保留、不会被覆盖；请改正这一处，或把文件移走后重试。",
        path.display()
    )
}

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec_pretty(value).expect("stored records have string keys")
}

/// An absent optional value is left out, not written as null.
pub fn drop_nulls(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        serde_json::Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
