//! The one place where bytes become text.

use std::fs::{self, Metadata};
use std::path::Path;

use compact_enc_det::{DetectHints, Language, detect_encoding};
use encoding_rs::Encoding;
use inkline_prose::text::uses;

use super::system;
use crate::error::During;
use crate::{Code, Result, fail};

pub struct Decoded {
    pub text: String,
    pub encoding: &'static str,
    /// Some bytes could not be read, or were NUL, and became U+FFFD.
    pub lossy: bool,
}

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_described(path, &fs::metadata(path).during("读取", path)?, limit)
}

/// For a caller that has just asked what is at `path`.
pub fn read_described(path: &Path, metadata: &Metadata, limit: u64) -> Result<Vec<u8>> {
    if !metadata.is_file() {
        fail!(Unreadable, "{} 不是文件（可能是文件夹），请把它移走或改名。", path.display());
    }
    if metadata.len() > limit {
        let megabytes = |bytes: u64| bytes as f64 / 1_048_576.0;
        let (size, limit) = (megabytes(metadata.len()), megabytes(limit));
        fail!(TooLarge, "{} 有 {size:.1} MB，超过了 {limit:.1} MB 的上限，请先把它拆开。", path.display());
    }
    system::read(path).during("读取", path)
}

/// `None` when there is no such file.
pub fn read_if_present(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    match read_bytes(path, limit) {
        Err(error) if error.code == Code::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}

pub fn decode(bytes: &[u8], path: &Path) -> Result<Decoded> {
    let hints = DetectHints {
        http_charset_hint: "utf-8",
        language_hint: Some(Language::CHINESE),
        ..DetectHints::default()
    };
    // The detector reads only so far, and ASCII tells it nothing.
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let found = Encoding::for_label(detect_encoding(telling, hints).mime_name.as_bytes());
    if let Some((text, encoding, lossy)) = found.map(|found| found.decode(bytes)) {
        let nuls = uses(&text, "\0");
        let unread = if lossy { uses(&text, "\u{FFFD}") } else { 0 };
        if is_text(&text, nuls, unread) {
            let text = if nuls > 0 { text.replace('\0', "\u{FFFD}") } else { text.into_owned() };
            return Ok(Decoded { text, encoding: encoding.name(), lossy: lossy || nuls > 0 });
        }
    }
    fail!(
        Unreadable,
        "{} 无法当作文本读取（不是文本文件，或编码无法识别）。请用编辑器把它另存为 UTF-8。",
        path.display()
    )
}

/// A crash or a download leaves stray NULs in a text. A binary file has other control codes too.
fn is_text(text: &str, nuls: usize, unread: usize) -> bool {
    let is_binary = nuls > 0 && text.contains(|c| ('\u{1}'..='\u{8}').contains(&c));
    let damaged = nuls + unread;
    !is_binary && (damaged == 0 || damaged * 10 <= text.chars().count().max(10))
}

pub fn read(path: &Path, limit: u64) -> Result<Decoded> {
    decode(&read_bytes(path, limit)?, path)
}

/// Puts `new` for the first `old` in a file's bytes and touches no other. `None` if the encoding cannot.
pub fn replace_first(bytes: &[u8], encoding: &str, old: &str, new: &str) -> Option<Vec<u8>> {
    let encode = |text: &str| match encoding {
        "UTF-16LE" => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        "UTF-16BE" => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        _ => {
            let (encoded, _, has_gaps) = Encoding::for_label(encoding.as_bytes())?.encode(text);
            Some(encoded.into_owned()).filter(|_| !has_gaps)
        }
    };
    let (old, new): (Vec<u8>, Vec<u8>) = (encode(old)?, encode(new)?);
    let at = (0..bytes.len()).find(|&at| bytes[at..].starts_with(&old))?;
    Some([&bytes[..at], &new, &bytes[at + old.len()..]].concat())
}

/// A NUL would read back as damage.
pub fn require_text(text: &str) -> Result<()> {
    if text.contains('\0') {
        fail!(Invalid, "文字里含有空字符（NUL），不是正常的文本。请去掉后重试。");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_texts_survive_in_every_encoding_authors_use() {
        let cases = [
            (
                encoding_rs::UTF_8,
                &["雨", "# 题\n", "雨停了。", "“好。”\n", "a😀", "——", "{\"book\":\"渡口\"}", ""][..],
            ),
            (
                encoding_rs::GB18030,
                &["雨停了。", "# 末班船\n\n她没有答。", "{\"book\":\"渡口旧灯\"}", "𠮷祥走了，门没有关。"],
            ),
            (encoding_rs::BIG5, &["雨停了，她推開門。", "# 末班船\n\n她沒有答。"]),
        ];
        for (encoding, texts) in cases {
            for text in texts {
                assert_eq!(
                    decode(&encoding.encode(text).0, Path::new("章")).unwrap().text,
                    *text,
                    "{}",
                    encoding.name()
                );
            }
        }
    }

    #[test]
    fn utf8_is_known_however_late_its_first_chinese_comes() {
        for ascii_bytes in [1_000, 20_000, 300_000, 5_000_000] {
            for chinese in ["雨", "渡口", "雨停了，她推开门。"] {
                let text = format!(
                    "{}{chinese}{}",
                    "{\"a\": 1},\n".repeat(ascii_bytes / 10),
                    "}".repeat(ascii_bytes)
                );
                let decoded = decode(text.as_bytes(), Path::new("章")).unwrap();
                assert!(decoded.text == text, "{ascii_bytes} {chinese}: {}", decoded.encoding);
            }
        }
    }

    #[test]
    fn a_stray_nul_is_read_as_damage() {
        let text = "雨停了，她推开门。\0渡船还停在对岸，灯没有灭。";
        for encoding in [encoding_rs::UTF_8, encoding_rs::GB18030] {
            let decoded = decode(&encoding.encode(text).0, Path::new("章")).unwrap();
            assert_eq!((decoded.text, decoded.lossy), (text.replace('\0', "\u{FFFD}"), true));
        }
        assert!(decode(&[0; 4096], Path::new("章")).is_err());
    }

    #[test]
    fn a_binary_file_is_refused_by_name() {
        let error = decode(b"PK\x03\x04\0\0\0\x08\xff\x00\x91", Path::new("第03章.md")).err().unwrap();
        assert!(error.message.contains("第03章.md"));
    }
}
