//! `call`: one tool, from a shell.

use std::path::Path;

use inkline_library::disk::text;
use inkline_library::{Code, Home, Object, Result, fail, limits};
use serde_json::Value;

use crate::registry::arguments::NOTHING_CHANGED;
use crate::registry::params::Kind;
use crate::registry::tool::{Options, Tool};
use crate::tools;

pub fn tool_named(options: &Options, name: &str) -> Result<&'static Tool> {
    let Some(tool) = tools::of_preset(options.preset).find(|tool| tool.name == name) else {
        let names: Vec<&str> = tools::of_preset(options.preset).map(|tool| tool.name).collect();
        fail!(NotFound, "没有工具 {name}。可用的工具：{}。", names.join("、"));
    };
    Ok(tool)
}

/// Returns what to print.
pub fn run(home: &Home, options: &Options, name: &str, words: &[String], json: bool) -> Result<String> {
    let tool = tool_named(options, name)?;
    let mut arguments = Object::new();
    for word in words {
        arguments.extend(arguments_in(tool, word)?);
    }
    let reply = tool.call(tools::ALL, home, options, Some("命令行".to_owned()), arguments)?;
    Ok(if json { reply.structured.to_string() } else { reply.text.into() })
}

/// `name=value` spares a chapter the quoting of both JSON and the shell. A tool reads any kind from text.
fn arguments_in(tool: &Tool, word: &str) -> Result<Object> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if let Some((name, value)) = word.split_once('=').filter(|(name, _)| is_name(name)) {
        if takes_long_text(tool, name) && Path::new(value).is_file() {
            fail!(Invalid, "{value} 是一个文件。要用它的内容，请写成 {name}=@{value}。{NOTHING_CHANGED}");
        }
        return Ok(Object::from_iter([(name.to_owned(), text_of(value)?.into())]));
    }
    let names_a_file = word == "-" || Path::new(word).is_file();
    let json = if names_a_file { text_of(&format!("@{word}"))? } else { text_of(word)? };
    let object: Option<Object> = serde_json::from_str(&json).map_err(|error| {
        Code::Invalid.error(format!(
            "参数要写成 book=书名 这样的几项，或者一个 JSON 对象，如 '{{\"book\":\"书名\"}}'（{error}）。"
        ))
    })?;
    Ok(object.unwrap_or_default())
}

fn takes_long_text(tool: &Tool, name: &str) -> bool {
    let is_long = |kind| matches!(kind, Kind::Verbatim | Kind::Prose | Kind::Records(_) | Kind::Rows(_));
    (tool.params)().iter().any(|param| param.name == name && is_long(param.kind))
}

/// `@FILE` stands for that file's text, and `@-` for standard input.
fn text_of(value: &str) -> Result<String> {
    let Some(path) = value.strip_prefix('@').map(Path::new) else { return Ok(value.to_owned()) };
    let bytes =
        if path == "-" { super::standard_input()? } else { text::read_bytes(path, limits::DATA_FILE_BYTES)? };
    let text = text::decode(&bytes, path)?.text;
    if path.extension().is_some_and(|extension| extension == "json")
        && let Err(error) = serde_json::from_str::<Value>(&text)
    {
        fail!(
            Invalid,
            "{} 不是合法的 JSON（{error}）。文字里的英文引号要写成 \\\"，换行要写成 \\n。{NOTHING_CHANGED}",
            path.display()
        );
    }
    Ok(text)
}
