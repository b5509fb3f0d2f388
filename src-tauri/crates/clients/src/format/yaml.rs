//! DSH's YAML: a list of patches, one of which inserts a row for Inkline.

use serde_json::json;
use yaml_edit::{Mapping, Sequence, YamlFile, YamlNode};

use super::{ENTRY_NAME, Fault, Format, misshapen, new_variables, unreadable_at};
use crate::launch::Launch;

const ROW_ID: &str = "mcp-inkline";
const PLUGIN: &str = "@deepseek-ai/dsh-mcp-client";

pub struct Yaml;

/// Where Inkline's row stands.
struct Row {
    patches: Sequence,
    patch: usize,
    rows: Sequence,
    at: usize,
    config: Option<Mapping>,
}

fn parse(text: &str) -> Result<YamlFile, Fault> {
    let parsed = YamlFile::parse(text);
    match parsed.positioned_errors().first() {
        Some(error) => Err(unreadable_at(text, error.range.start as usize)),
        None => Ok(parsed.tree()),
    }
}

fn patches(file: &YamlFile) -> Option<Sequence> {
    file.document()?.as_sequence()
}

fn words(node: Option<YamlNode>) -> String {
    node.and_then(|node| Some(node.as_scalar()?.as_string())).unwrap_or_default()
}

fn find_row(file: &YamlFile) -> Option<Row> {
    let patches = patches(file)?;
    for (patch, item) in patches.values().enumerate() {
        let Some(rows) = item.as_mapping().and_then(|item| item.get_sequence("insert")) else { continue };
        let Some(at) = rows.values().position(|row| words(row.get("id")) == ROW_ID) else { continue };
        let config = rows.get(at)?.as_mapping()?.get_mapping("config");
        return Some(Row { patches: patches.clone(), patch, rows, at, config });
    }
    None
}

/// JSON is YAML, and needs no thought about what to quote.
fn node(value: serde_json::Value) -> YamlNode {
    let list = patches(&YamlFile::parse(&json!([value]).to_string()).tree());
    list.and_then(|list| list.first()).expect("a list of one")
}

fn config(launch: &Launch) -> serde_json::Value {
    let mut config = json!({ "serverName": ENTRY_NAME, "transport": "stdio" });
    for (key, value) in json!(launch).as_object().into_iter().flatten() {
        config[key] = value.clone();
    }
    config
}

fn patch_as_block(launch: &Launch, indent: &str, line_end: &str) -> String {
    let mut lines = vec![
        "- insert:".to_owned(),
        format!("    - id: {ROW_ID}"),
        format!("      name: '{PLUGIN}'"),
        "      config:".to_owned(),
    ];
    for (key, value) in config(launch).as_object().into_iter().flatten() {
        lines.push(format!("        {key}: {value}"));
    }
    lines.iter().map(|line| format!("{indent}{line}{line_end}")).collect()
}

/// At the end of the list, in the list's own style.
fn with_new_patch(text: &str, file: &YamlFile, launch: &Launch) -> Result<String, Fault> {
    if file.document().is_some_and(|document| document.as_mapping().is_some()) {
        return Err(misshapen("最外层"));
    }
    let mut before = text.to_owned();
    let mut indent = "";
    if let Some(patches) = patches(file) {
        let range = YamlNode::Sequence(patches.clone()).byte_range();
        let (start, end) = (range.start as usize, range.end as usize);
        if patches.is_empty() {
            // A lone `[]` gives way to the patch.
            before.replace_range(start..start + text[start..end].trim_end().len(), "");
        } else if patches.is_flow_style() {
            patches.push(node(
                json!({ "insert": [{ "id": ROW_ID, "name": PLUGIN, "config": config(launch) }] }),
            ));
            return Ok(file.to_string());
        } else {
            indent = text[..start].rsplit('\n').next().unwrap_or_default();
        }
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let before = before.trim_end();
    let separator = if before.is_empty() { "" } else { line_end };
    Ok(format!("{before}{separator}{}", patch_as_block(launch, indent, line_end)))
}

impl Format for Yaml {
    fn entry(&self, text: &str) -> Result<Option<Launch>, Fault> {
        let Some(config) = find_row(&parse(text)?).and_then(|row| row.config) else { return Ok(None) };
        let mut launch = Launch { command: words(config.get("command")), ..Launch::default() };
        if let Some(args) = config.get_sequence("args") {
            launch.args = args.values().map(Some).map(words).collect();
        }
        if let Some(variables) = config.get_mapping("env") {
            launch.env =
                variables.iter().map(|(name, value)| (words(Some(name)), words(Some(value)))).collect();
        }
        Ok(Some(launch))
    }

    fn is_switched_off(&self, text: &str) -> bool {
        let row = parse(text).ok().and_then(|file| find_row(&file));
        words(row.and_then(|row| row.rows.get(row.at)?.get("disabled"))) == "true"
    }

    fn with_entry(&self, text: &str, launch: &Launch, earlier: &Launch) -> Result<String, Fault> {
        let file = parse(text)?;
        let Some(row) = find_row(&file) else { return with_new_patch(text, &file, launch) };
        let config = row.config.ok_or_else(|| misshapen(ROW_ID))?;
        config.set("command", node(json!(launch.command)));
        if launch.args != earlier.args {
            config.set("args", node(json!(launch.args)));
        }
        for (name, value) in new_variables(launch, earlier) {
            match config.get_mapping("env") {
                Some(variables) => variables.set(name, node(json!(value))),
                None => config.set("env", node(json!({ name: value }))),
            }
        }
        Ok(file.to_string())
    }

    fn without_entry(&self, text: &str) -> Result<String, Fault> {
        let file = parse(text)?;
        let Some(Row { patches, patch, rows, at, .. }) = find_row(&file) else { return Ok(text.to_owned()) };
        if rows.len() > 1 {
            rows.remove(at);
        } else {
            patches.remove(patch);
        }
        // A file with no list at all is not an empty list.
        let rest = file.to_string();
        let has_list = self::patches(&parse(&rest)?).is_some();
        Ok(if has_list { rest } else { format!("{}\n[]\n", rest.trim_end()).trim_start().to_owned() })
    }
}
