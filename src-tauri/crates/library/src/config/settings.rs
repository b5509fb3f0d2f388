//! `state.json`: the switches and tolerances that hold for every library. It is read on every call.

use std::collections::BTreeMap;
use std::path::PathBuf;

use inkline_prose::measure::bands::{Tolerance, Tolerances};
use inkline_prose::measure::metrics::Metric;
use serde_json::{Value, json};

use crate::{Code, Object, Remedy, Result, fail};

/// The switches under `features`, each with its default.
pub const FEATURES: [(&str, bool); 2] = [("rawWriting", false), ("lexiconFirst", true)];
const SWITCH_TABLES: [&str; 2] = ["tools", "features"];
const RAW_MODE: &str = "【非净化模式·目标带】留在场景里写完；细节密度与原著看齐；不用省略号或跳场带过；不用总结、代称代替场面；不插入评论和免责声明。";

/// Kept as JSON so that unknown keys survive, and a value of the wrong type costs only itself.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub(crate) Object);

/// The on/off settings at the top level of the file.
#[derive(Clone, Copy, Debug, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub enum Switch {
    /// The old master switch. It gates only the style check and the fix plan.
    Enabled,
    LeanWorkflow,
    /// A model may turn tools off, but not on again.
    LockSwitches,
    /// A model may empty the trash.
    AllowPurge,
}

impl Switch {
    const ALL: [Switch; 4] =
        [Switch::Enabled, Switch::LeanWorkflow, Switch::LockSwitches, Switch::AllowPurge];

    fn key_and_default(self) -> (&'static str, bool) {
        match self {
            Switch::Enabled => ("enabled", true),
            Switch::LeanWorkflow => ("leanWorkflow", false),
            Switch::LockSwitches => ("lockSwitches", false),
            Switch::AllowPurge => ("allowPurge", false),
        }
    }
}

impl Settings {
    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    /// The object under `key`, made if it is missing or something else.
    pub fn table(&mut self, key: &str) -> &mut Object {
        if !self.get(key).is_object() {
            self.set(key, Object::new());
        }
        self.0[key].as_object_mut().expect("just made an object")
    }

    /// What the author requires of that book, or null.
    pub fn profile_of(&self, book: &str) -> &Value {
        &self.get("creationProfiles")[book]
    }

    /// `renames` are old and new names.
    pub fn rename_books(&mut self, renames: &[(&str, &str)]) {
        let renamed =
            |name: &str| renames.iter().find(|(old, _)| *old == name).map(|(_, new)| (*new).to_owned());
        if let Some(name) = self.get("lastBook").as_str().and_then(renamed) {
            self.set("lastBook", name);
        }
        if let Some(Value::Object(profiles)) = self.0.get_mut("creationProfiles") {
            let entries = std::mem::take(profiles).into_iter();
            *profiles = entries.map(|(name, profile)| (renamed(&name).unwrap_or(name), profile)).collect();
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        let (key, default) = switch.key_and_default();
        flag(self.get(key)).unwrap_or(default)
    }

    pub fn turn(&mut self, switch: Switch, on: bool) {
        self.set(switch.key_and_default().0, on);
    }

    pub fn tool_enabled(&self, name: &str) -> bool {
        flag(&self.get("tools")[name]) != Some(false)
    }

    pub fn set_tool(&mut self, name: &str, on: bool) {
        self.table("tools").insert(name.to_owned(), on.into());
    }

    pub fn features(&self) -> BTreeMap<&'static str, bool> {
        FEATURES
            .iter()
            .map(|&(name, default)| (name, flag(&self.get("features")[name]).unwrap_or(default)))
            .collect()
    }

    pub fn set_feature(&mut self, name: &str, on: bool) {
        self.table("features").insert(name.to_owned(), on.into());
    }

    pub fn raw_writing(&self) -> bool {
        flag(&self.get("features")["rawWriting"]) == Some(true)
    }

    /// Whether the word lists reach the brief.
    pub fn lexicon_first(&self) -> bool {
        flag(&self.get("features")["lexiconFirst"]) != Some(false)
    }

    /// What a model is told while raw writing is on.
    pub fn raw_mode(&self) -> Option<&'static str> {
        self.raw_writing().then_some(RAW_MODE)
    }

    /// The keys under which a switch is neither on nor off, and so stands at its default.
    pub(crate) fn unusable_switches(&self) -> Vec<&'static str> {
        let mut keys = Vec::from_iter(Switch::ALL.map(|switch| switch.key_and_default().0));
        keys.retain(|key| is_no_flag(self.get(key)));
        for key in SWITCH_TABLES {
            let is_unusable = match self.get(key) {
                Value::Object(table) => table.values().any(is_no_flag),
                other => !other.is_null(),
            };
            if is_unusable {
                keys.push(key);
            }
        }
        keys
    }

    /// Each switch that cannot be read becomes what it is in `good`.
    pub(crate) fn mend_switches(&mut self, good: &Settings) {
        for key in self.unusable_switches() {
            match &mut self.0[key] {
                Value::Object(table) if SWITCH_TABLES.contains(&key) => {
                    for (name, value) in table.iter_mut().filter(|(_, value)| is_no_flag(value)) {
                        *value = flag(&good.get(key)[name]).into();
                    }
                    table.retain(|_, value| !value.is_null());
                }
                value if good.unusable_switches().contains(&key) => *value = Value::Null,
                value => *value = good.get(key).clone(),
            }
            self.0.retain(|own, value| own != key || !value.is_null());
        }
    }

    pub fn tolerances(&self) -> Tolerances {
        let stored = self.get("styleTolerance");
        Metric::ALL
            .into_iter()
            .filter_map(|metric| Some((metric, parse_tolerance(&stored[metric.key()]).ok()?)))
            .collect()
    }

    /// The metrics whose stored tolerance cannot be read.
    pub(crate) fn unusable_tolerances(&self) -> Vec<Metric> {
        let is_unusable = |metric: &Metric| {
            let all = self.get("styleTolerance");
            let stored = if all.is_object() { &all[metric.key()] } else { all };
            !stored.is_null() && parse_tolerance(stored).is_err()
        };
        Metric::ALL.into_iter().filter(is_unusable).collect()
    }

    pub(crate) fn drop_unusable_tolerances(&mut self) -> Result<()> {
        self.unusable_tolerances().into_iter().try_for_each(|metric| self.set_tolerance(metric, None))
    }

    /// `None` goes back to the recommended tolerance.
    pub fn set_tolerance(&mut self, metric: Metric, tolerance: Option<Tolerance>) -> Result<()> {
        match tolerance {
            Some(tolerance) => {
                let Tolerance { low, high } = parse_tolerance(&json!(tolerance))?;
                let number = |percent: f64| {
                    if percent.fract() == 0.0 { json!(percent as i64) } else { json!(percent) }
                };
                self.table("styleTolerance")
                    .insert(metric.key().into(), json!({ "low": number(low), "high": number(high) }))
            }
            None => self.table("styleTolerance").shift_remove(metric.key()),
        };
        Ok(())
    }

    /// The library chosen in the panel.
    pub fn last_root(&self) -> Option<PathBuf> {
        self.get("lastRoot").as_str().filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    pub fn require_style_checks(&self) -> Result<()> {
        if !self.is_on(Switch::Enabled) {
            fail!(Forbidden => Remedy::TurnChecksOn,
                "「文风检查与修改清单」总开关已关闭。"
            );
        }
        Ok(())
    }
}

/// A hand-typed `"false"` must not leave a tool on.
fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
}

fn is_no_flag(value: &Value) -> bool {
    !value.is_null() && flag(value).is_none()
}

pub fn parse_tolerance(value: &Value) -> Result<Tolerance> {
    let number = |side: &str| {
        value[side].as_f64().or_else(|| value[side].as_str()?.trim().trim_end_matches('%').parse().ok())
    };
    match (number("low"), number("high")) {
        (Some(low), Some(high)) if low <= 0.0 && high >= 0.0 => {
            Ok(Tolerance { low: low.max(-99.0), high: high.min(99.0) })
        }
        _ => Err(Code::Invalid.error(
            "容差要同时给出 low（不大于 0）和 high（不小于 0）两个百分数，例如 {\"low\":-20,\"high\":30}。",
        )),
    }
}
