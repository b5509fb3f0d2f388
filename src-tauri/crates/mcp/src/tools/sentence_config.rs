use std::collections::BTreeMap;

use inkline_library::config::settings::{FEATURES, Switch, parse_tolerance};
use inkline_library::prose::measure::bands::Tolerances;
use inkline_library::prose::measure::metrics::Metric;
use inkline_library::story::planning;
use inkline_library::{Object, Settings, fail};
use serde_json::Value;

use super::prelude::*;
use crate::registry::reading::unwrapped;
use inkline_library::open;

pub const TOOL: Tool = Tool {
    name: "novel_sentence_config",
    title: "查看与修改设置",
    about: "查看和修改这一页的开关与容差",
    description: "查看或修改工具开关、六维容差和创作要求。修改须经作者同意。",
    group: Group::Upkeep,
    presets: &[Setup],
    effect: Effect::Changes(|call| call.has(|args: Arguments| args.updates())),
    params: Arguments::params,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Get,
    Set,
}

impl OneOf for Action {}

arguments! {
    #[derive(Default, PartialEq)]
    struct Arguments {
        action: Option<Action>,
        enabled: Option<bool> => about("文风检查与修改清单的总开关"),
        tools: Option<Object> => about("{工具名:true|false}"),
        features: Option<Object> => about("{rawWriting:true|false}"),
        style_tolerance: Option<Object> => clearable().about("如 {complexity:{low:-20,high:30}}，整体替换"),
        creation_profile: Option<Object>
            => clearable().about("worldview、characters、forbidden、mainConflict、genre、extra"),
        creation_profiles: Option<Object> => about("{书名:同上}"),
        lean_workflow: Option<bool> => unlisted().about("让 novel_style_report 默认只回一行"),
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    file: String,
    updated: bool,
    enabled: bool,
    lean_workflow: bool,
    lock_switches: bool,
    tools: BTreeMap<&'static str, bool>,
    features: BTreeMap<&'static str, bool>,
    style_tolerance: Tolerances,
    creation_profile: Object,
    creation_profiles: Object,
}

impl Arguments {
    fn asks_for_change(&self) -> bool {
        *self != Arguments { action: self.action, ..Arguments::default() }
    }

    fn updates(&self) -> bool {
        self.action.map_or(self.asks_for_change(), |action| action == Action::Set)
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let home = &call.library.home;
    let updated = args.updates();
    if !updated && args.asks_for_change() {
        call.library.warn("action 是 get，所以什么都没有改；要改请用 set。");
    }
    let settings =
        if updated { home.update(|settings| apply(call, &args, settings))? } else { home.settings()? };
    if updated && (args.creation_profile.is_some() || args.creation_profiles.is_some()) {
        for name in call.library.book_names().unwrap_or_default() {
            call.library.tolerate(
                "同步创作要求",
                open::existing_handle(&call.library, &name).and_then(|book| planning::mirror_profile(&book)),
            );
        }
    }
    let object = |key| settings.get(key).as_object().cloned().unwrap_or_default();
    let output = Output {
        file: home.state_file.display().to_string(),
        updated,
        enabled: settings.is_on(Switch::Enabled),
        lean_workflow: settings.is_on(Switch::LeanWorkflow),
        lock_switches: settings.is_on(Switch::LockSwitches),
        tools: call.tools.iter().map(|tool| (tool.name, tool.is_switched_on(&settings))).collect(),
        features: settings.features(),
        style_tolerance: settings.tolerances(),
        creation_profile: object("creationProfile"),
        creation_profiles: object("creationProfiles"),
    };
    Ok(Reply::new(&output, render::framed(&output.file, "novel-sentence-config", &lines(&output))))
}

fn apply(call: &Call, args: &Arguments, settings: &mut Settings) -> Result<()> {
    let before = settings.clone();
    let switches = [(Switch::Enabled, args.enabled), (Switch::LeanWorkflow, args.lean_workflow)];
    for (switch, on) in switches {
        if let Some(on) = on {
            settings.turn(switch, on);
        }
    }
    apply_switches(call, args, settings);
    if let Some(tolerances) = &args.style_tolerance {
        apply_tolerances(tolerances, settings)?;
    }
    apply_profiles(args, settings);
    let turned_on =
        call.tools.iter().any(|tool| tool.is_switched_on(settings) && !tool.is_switched_on(&before))
            || settings.is_on(Switch::Enabled) && !before.is_on(Switch::Enabled);
    if turned_on && before.is_on(Switch::LockSwitches) {
        fail!(
            Forbidden,
            "作者不允许模型重新打开工具，本次没有做任何改动。请作者在墨线的「工具开关」里打开。"
        );
    }
    if settings.tolerances() != before.tolerances() && before.is_on(Switch::LockSwitches) {
        fail!(
            Forbidden,
            "作者锁定了开关，模型不能改容差，本次没有做任何改动。请作者在墨线的「六维与容差」里改。"
        );
    }
    Ok(())
}

fn apply_switches(call: &Call, args: &Arguments, settings: &mut Settings) {
    for (name, value) in args.tools.iter().flatten() {
        match unwrapped(value.clone())
            .as_bool()
            .filter(|_| call.tools.iter().any(|tool| tool.name == name && !tool.is_always_on()))
        {
            Some(on) => settings.set_tool(name, on),
            None => call
                .library
                .warn(format!("tools.{name} 已忽略：没有这个工具、它不能关闭，或值不是 true/false。")),
        }
    }
    for (name, value) in args.features.iter().flatten() {
        match unwrapped(value.clone()).as_bool().filter(|_| FEATURES.iter().any(|(known, _)| known == name)) {
            Some(on) => settings.set_feature(name, on),
            None => call.library.warn(format!("features.{name} 已忽略：没有这个功能，或值不是 true/false。")),
        }
    }
}

/// They are replaced as a whole, so one that cannot be read refuses the call: skipping it would erase the old one.
fn apply_tolerances(tolerances: &Object, settings: &mut Settings) -> Result<()> {
    Metric::ALL.into_iter().try_for_each(|metric| settings.set_tolerance(metric, None))?;
    for (key, value) in tolerances {
        let Some(metric) = Metric::ALL.into_iter().find(|metric| metric.key() == key) else {
            let known = Metric::ALL.map(Metric::key).join("、");
            fail!(Invalid, "styleTolerance 里没有 {key} 这个维度，可用的是 {known}。本次没有做任何改动。");
        };
        match parse_tolerance(value) {
            Ok(tolerance) => settings.set_tolerance(metric, Some(tolerance))?,
            Err(error) => fail!(Invalid, "styleTolerance.{key} 写得不对：{error}本次没有做任何改动。"),
        }
    }
    Ok(())
}

fn apply_profiles(args: &Arguments, settings: &mut Settings) {
    let is_empty = |profile: &Value| profile.as_object().is_none_or(Object::is_empty);
    if let Some(profile) = &args.creation_profile {
        settings.set("creationProfile", Some(profile.clone()).filter(|profile| !profile.is_empty()));
    }
    if args.creation_profiles.as_ref().is_some_and(Object::is_empty) {
        settings.table("creationProfiles").clear();
    }
    for (book, profile) in args.creation_profiles.iter().flatten() {
        match is_empty(profile) {
            true => settings.table("creationProfiles").shift_remove(book),
            false => settings.table("creationProfiles").insert(book.clone(), profile.clone()),
        };
    }
}

fn lines(output: &Output) -> Vec<String> {
    let state = |on: bool| if on { "开" } else { "关" };
    let or =
        |items: Vec<String>, none: &str| if items.is_empty() { none.to_owned() } else { items.join("、") };
    let off = output.tools.iter().filter(|(_, on)| !**on).map(|(name, _)| (*name).to_owned());
    let tolerances =
        output.style_tolerance.iter().map(|(metric, tolerance)| format!("{} {tolerance}", metric.label()));
    vec![
        if output.updated { "设置已保存。" } else { "当前设置：" }.to_owned(),
        format!("文风检查与修改清单（enabled）：{}", state(output.enabled)),
        format!("已关闭的工具：{}", or(off.collect(), "无")),
        format!("禁止模型重新打开工具：{}", state(output.lock_switches)),
        format!("非净化模式（rawWriting）：{}", state(output.features["rawWriting"])),
        format!("容差：{}", or(tolerances.collect(), "全部用推荐值")),
        format!("创作要求：{}", Value::from(output.creation_profile.clone())),
        format!("各书的创作要求：{}", Value::from(output.creation_profiles.clone())),
    ]
}
