use inkline_library::disk::fields::Field;
use inkline_library::prose::story::state::State;
use inkline_library::records::kind::RecordKind;
use inkline_library::story::dossier::Dossier;
use inkline_library::story::facts;
use inkline_library::story::scan::{self, Sighted};
use inkline_library::story::secrets::Secrets;
use inkline_library::story::table;
use inkline_library::story::table_edit;
use inkline_library::{Book, Object};
use serde_json::json;

use super::prelude::*;
use crate::registry::rows;
use inkline_library::open;

const LISTED: usize = 60;
const FACTS_OF_EACH: usize = 3;
const FACTS_OF_ONE: usize = 40;

pub const TOOL: Tool = Tool {
    name: "novel_settings",
    title: "人物与设定",
    about: "查看和修改人物、地点、道具、时间线和世界观",
    description: "人物、地点、道具、时间线和世界观五张表。update 只改给出的字段；scan 从正文里找还没登记的名字。",
    group: Group::Story,
    presets: &[Setup, Auditing],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.writes())),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    List,
    Add,
    Update,
    Delete,
    Scan,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    #[default]
    Character,
    Location,
    Item,
    Timeline,
    Worldview,
}

impl OneOf for Action {}
impl OneOf for Category {}

arguments! {
    struct Arguments {
        book: String,
        action: Option<Action>,
        category: Category = Category::Character,
        _name: RowField<String>,
        _description: RowField<String>,
        _first_seen: RowField<String> => reference(),
        _notes: RowField<String>,
        _traits: RowField<String>,
        _relationships: RowField<String>,
        _alias: RowField<Vec<String>>,
        _owner: RowField<String>,
        _status: RowField<String> => about("现状，如：死于第9章"),
        _state: RowField<String> => one_of(&State::CODES),
        _last_seen: RowField<String> => reference(),
        _day: RowField<String>,
        _event: RowField<String>,
        _chapter: RowField<String> => reference(),
        _basis: RowField<String>,
        _ritual: RowField<String>,
        _banned_words: RowField<Vec<String>> => about("世界观的禁用词"),
        _allow_words: RowField<Vec<String>>,
        _recommended: RowField<Object> => about("{禁用词:替换}"),
        _speech_style: RowField<Object>,
        reveal: Option<bool> => reveal(),
        entries: Option<Vec<Object>> => entries(),
        offset: Option<usize> => at_least(1),
        ..fields
    }
}

/// Only the table asked for is filled.
#[derive(Default, Serialize, JsonSchema)]
struct Output {
    book: String,
    category: Category,
    action: Action,
    message: String,
    #[serde(flatten)]
    paging: Paging,
    characters: Vec<Object>,
    locations: Vec<Object>,
    items: Vec<Object>,
    timeline: Vec<Object>,
    worldview: Vec<Object>,
    candidates: Option<Vec<String>>,
}

impl Arguments {
    fn row_name(&self) -> Option<&str> {
        let day = self.fields.get("day").filter(|_| self.category == Category::Timeline);
        self.fields.get("name").or(day)?.as_str()
    }

    fn writes(&self) -> bool {
        match self.action {
            Some(action) => matches!(action, Action::Add | Action::Update | Action::Delete),
            None => self.entries.is_some() || self.row_name().is_some() && self.fields.len() > 1,
        }
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.story_handle(&args.book)?;
    let stored = |table| table::rows(&open::look(&book)?, table);
    let name = args.row_name().map(str::to_owned);
    let writes = args.writes();
    let Arguments { action, category, offset, fields, entries, reveal, .. } = args;
    let table = category.table();
    let action = match (action, &name) {
        (Some(action), _) => action,
        _ if !writes => Action::List,
        _ if entries.is_some() => Action::Add,
        (_, Some(name)) if stored(table)?.iter().any(|row| table.name_of(row) == *name) => Action::Update,
        _ => Action::Add,
    };
    let mut output = Output { book: book.name.clone(), category, action, ..Output::default() };
    let (message, listed) = match action {
        Action::Add if let Some(entries) = entries => return add_all(&book, &entries, &fields, output),
        Action::Add => ("已添加：".into(), vec![table_edit::add_row(&book, table, fields)?.outcome]),
        Action::Update => (
            "已更新：".into(),
            vec![table_edit::update_row(&book, table, need(&name, "name")?, fields)?.outcome],
        ),
        Action::Delete => rows::delete(&book, table, need(&name, "name")?, "其余的：")?.outcome,
        Action::Scan => {
            let found = scan::unregistered(&open::look(&book)?, table);
            let found = output.candidates.insert(found.iter().map(candidate).collect());
            (format!("找到 {} 个可能还没登记的名字，没有保存：{}", found.len(), found.join("、")), Vec::new())
        }
        Action::List => {
            let book = open::look(&book)?;
            let secrets = call.secrets(&book, reveal);
            let whole = listed(&book, table, name.as_deref(), &secrets)?;
            let mut rows = whole.clone();
            if table == RecordKind::Timeline {
                rows.retain(|event| !secrets.is_ahead(&book, &Field::of(event, "chapter").text()));
            } else if call.is_writing(&book) {
                rows.iter_mut().for_each(|row| secrets.veil_plans(table, row));
            }
            let withheld = if rows == whole {
                ""
            } else {
                "写到后文或秘密的没有给出；作者要你做规划时，带上 reveal=true 再读。"
            };
            (format!("{}共 {} 条。{withheld}", table.label(), whole.len()), rows)
        }
    };
    let (listed, paging, mut lines) = rows::page(offset, table, listed);
    *output.rows_of(table) = listed;
    lines.insert(0, message.clone());
    let text = render::framed(book.shown_folder(), "novel-settings", &lines);
    Ok(Reply::new(&Output { message, paging, ..output }, text).then(paging.rest()))
}

/// Each card has its latest facts, in story order. One that is asked for by name has more, each with its line.
fn listed(book: &Book, table: RecordKind, name: Option<&str>, secrets: &Secrets) -> Result<Vec<Object>> {
    let mut rows = table::rows(book, table)?;
    let dossier = Dossier::of(book);
    let wanted = name.and_then(|name| dossier.called(name)).filter(|entity| entity.table == table);
    rows.retain(|row| wanted.is_none_or(|entity| entity.name == table.name_of(row)));
    for row in &mut rows {
        secrets.veil(table, row);
        let Some(entity) = dossier.in_table(table).find(|entity| entity.name == table.name_of(row)) else {
            continue;
        };
        let most = if wanted.is_some() { FACTS_OF_ONE } else { FACTS_OF_EACH };
        let mut latest = entity.facts[entity.facts.len().saturating_sub(most)..].to_vec();
        latest.retain(|fact| !secrets.are_in(&fact.in_words()));
        if latest.is_empty() {
            continue;
        }
        let facts = match wanted {
            Some(_) => json!(facts::shown(book, &latest)),
            None => latest
                .iter()
                .map(|fact| json!({ "id": fact.id, "chapter": *fact.chapter, "text": fact.text }))
                .collect(),
        };
        row.insert("factCount".into(), entity.facts.len().into());
        row.insert("facts".into(), facts);
    }
    Ok(rows)
}

fn candidate(Sighted { name, count, is_sure, alias_of }: &Sighted) -> String {
    let doubt = match (alias_of, is_sure) {
        (Some(person), true) => format!("，即{person}"),
        (Some(person), false) => format!("，也许是{person}"),
        (None, true) => String::new(),
        (None, false) => "，拿不准".to_owned(),
    };
    format!("{name}（{count}次{doubt}）")
}

/// Each entry may name its own category.
fn add_all(book: &BookHandle, entries: &[Object], shared: &Object, mut output: Output) -> Result<Reply> {
    let mut rows = Vec::new();
    for mut row in rows::entries(TOOL.params, entries, shared)? {
        let category =
            row.shift_remove("category").and_then(|category| serde_json::from_value(category).ok());
        rows.push((category.unwrap_or(output.category).table(), row));
    }
    let added = table_edit::add_rows(book, rows)?.outcome;
    let names: Vec<String> = added.iter().take(LISTED).map(|(table, row)| table.name_of(row)).collect();
    output.paging.total = added.len();
    output.message = format!(
        "已添加 {} 条：{}{}",
        added.len(),
        names.join("、"),
        if added.len() > LISTED { " 等" } else { "" }
    );
    added.into_iter().take(LISTED).for_each(|(table, row)| output.rows_of(table).push(row));
    let text = render::framed(book.shown_folder(), "novel-settings", std::slice::from_ref(&output.message));
    Ok(Reply::new(&output, text))
}

impl Output {
    fn rows_of(&mut self, table: RecordKind) -> &mut Vec<Object> {
        match table {
            RecordKind::Locations => &mut self.locations,
            RecordKind::Items => &mut self.items,
            RecordKind::Timeline => &mut self.timeline,
            RecordKind::Worldview => &mut self.worldview,
            _ => &mut self.characters,
        }
    }
}

impl Category {
    fn table(self) -> RecordKind {
        match self {
            Category::Character => RecordKind::Characters,
            Category::Location => RecordKind::Locations,
            Category::Item => RecordKind::Items,
            Category::Timeline => RecordKind::Timeline,
            Category::Worldview => RecordKind::Worldview,
        }
    }
}
