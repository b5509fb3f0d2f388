//! 基线范围: the chapters a baseline is taken from, and the words that tell the reader so.

use std::collections::HashSet;

use inkline_prose::numerals;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Sample, Study};
use crate::cache::Chapter;
use crate::disk::json::{self, Object};
use crate::story::table::Row;
use crate::{Book, Result, disk, fail};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Custom,
    #[default]
    All,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct Scope {
    pub mode: Mode,
    /// File names. Switching to `all` keeps them.
    pub chapters: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fallback {
    SelectionInvalid,
    OnlySelf,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScopeInfo {
    pub baseline_scope: String,
    pub baseline_mode: Mode,
    pub baseline_fallback: Option<Fallback>,
    pub baseline_chapter_count: usize,
    /// How many of those chapters a model wrote.
    pub baseline_model_chapters: usize,
}

impl ScopeInfo {
    pub fn model_note(&self) -> Option<String> {
        (self.baseline_model_chapters > 0).then(|| {
            format!(
                "基线里有 {} 章是模型写的，会把基线带偏；作者可在「基线范围」里一键排除。",
                self.baseline_model_chapters
            )
        })
    }
}

impl Book {
    pub fn scope(&self) -> Result<Scope> {
        let path = self.record_path("baseline")?;
        let (stored, mut seen): (Object, _) = (json::read(&path)?.unwrap_or_default(), HashSet::new());
        let (mut chapters, mode) = (stored.list("chapters"), stored.keyword("mode"));
        chapters.retain(|file| seen.insert(file.clone()));
        if !["all", "custom"].contains(&mode.as_str()) && !chapters.is_empty() {
            self.library.warn(format!("{} 里的 mode 应为 all 或 custom，暂按全书计算。", path.display()));
        }
        Ok(Scope { mode: if mode == "custom" { Mode::Custom } else { Mode::All }, chapters })
    }

    /// Without `chapters`, the stored list stays.
    pub fn set_scope(&self, mode: Mode, chapters: Option<Vec<String>>) -> Result<()> {
        self.change_record(&self.record_path("baseline")?, |stored| {
            stored.insert("mode".into(), serde_json::json!(mode));
            let kept = stored.entry("chapters").or_insert(serde_json::json!([]));
            if let Some(chapters) = chapters {
                *kept = chapters.into();
            }
            stored.insert("updatedAt".into(), disk::now().into());
            Ok(())
        })
    }

    /// The files meant by chapter references and by ranges such as `1-20` or `1～5、8`, in reading order.
    pub fn select(&self, references: &[String]) -> Result<Vec<String>> {
        let files = self.chapter_files()?;
        let all: Vec<_> = files.iter().collect();
        let names: HashSet<&str> = files.iter().map(|chapter| chapter.file.as_str()).collect();
        let mut chosen: HashSet<&str> = HashSet::new();
        for reference in references {
            if let Some(name) = names.get(reference.as_str()) {
                chosen.insert(name);
            } else if let Some(ranges) = parse_ranges(reference) {
                for (first, last) in ranges {
                    let mut within = files
                        .iter()
                        .filter(|c| c.number.is_some_and(|n| (first..=last).contains(&n)))
                        .peekable();
                    if within.peek().is_none() {
                        let wanted =
                            if first == last { first.to_string() } else { format!("{first}-{last}") };
                        fail!(NotFound, "《{}》里没有第 {wanted} 章，请检查章号。", self.name);
                    }
                    chosen.extend(within.map(|chapter| chapter.file.as_str()));
                }
            } else {
                chosen.insert(&self.find_among(&all, reference)?.file);
            }
        }
        Ok(files
            .iter()
            .filter(|chapter| chosen.contains(chapter.file.as_str()))
            .map(|chapter| chapter.file.clone())
            .collect())
    }
}

fn parse_ranges(text: &str) -> Option<Vec<(u32, u32)>> {
    const DASHES: [char; 8] = ['-', '–', '—', '－', '~', '～', '到', '至'];
    let number = |part: &str| {
        numerals::parse(part.trim_matches(|c: char| matches!(c, '第' | '章') || DASHES.contains(&c)))
    };
    let joined = text.split(DASHES).map(str::trim).collect::<Vec<_>>().join("-");
    let range = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last) = (number(first)?, number(last)?);
        Some((first.min(last), first.max(last)))
    };
    joined.split([',', '，', '、', ';', '；', ' ']).filter(|part| !part.is_empty()).map(range).collect()
}

impl Study {
    /// The baseline for judging the chapter in `judged`, which is never its own baseline.
    pub fn sample(&self, judged: Option<&str>) -> Sample<'_> {
        let usable =
            |chapter: &&Chapter| chapter.profile().is_some() && Some(chapter.name.file.as_str()) != judged;
        let ticked: HashSet<&str> = self.scope.chapters.iter().map(String::as_str).collect();
        let custom = self.scope.mode == Mode::Custom && !ticked.is_empty();
        let chosen: Vec<&Chapter> = self
            .chapters
            .iter()
            .filter(|chapter| custom && ticked.contains(chapter.name.file.trim()))
            .filter(usable)
            .collect();
        let others = ticked.len() - usize::from(judged.is_some_and(|file| ticked.contains(file)));
        if !chosen.is_empty() {
            let note = match others.saturating_sub(chosen.len()) {
                0 => String::new(),
                lost => format!("，其中 {lost} 章未纳入基线（已删除、或正文过短无法测量）"),
            };
            let wording = format!("自定义基线 {} 章（选中 {} 章{note}）", chosen.len(), ticked.len());
            return self.sample_of(chosen, wording, Mode::Custom, None);
        }
        let whole: Vec<&Chapter> = self.chapters.iter().filter(usable).collect();
        let (fallback, note) = match (custom, others) {
            (false, _) => (None, ""),
            (true, 0) => {
                (Some(Fallback::OnlySelf), "（选中的章只有本章自身，不能作为自己的基线，已回退全书）")
            }
            (true, _) => (Some(Fallback::SelectionInvalid), "（自定义选择已失效，已回退全书）"),
        };
        let wording =
            format!("全书{} {} 章{note}", if judged.is_some() { "除本章外的" } else { "" }, whole.len());
        self.sample_of(whole, wording, Mode::All, fallback)
    }

    fn sample_of<'s>(
        &'s self,
        chapters: Vec<&'s Chapter>,
        wording: String,
        mode: Mode,
        fallback: Option<Fallback>,
    ) -> Sample<'s> {
        let info = ScopeInfo {
            baseline_scope: wording,
            baseline_mode: mode,
            baseline_fallback: fallback,
            baseline_chapter_count: chapters.len(),
            baseline_model_chapters: chapters
                .iter()
                .filter(|c| self.ledger.model_written.contains(&c.name.file))
                .count(),
        };
        Sample {
            book: &self.book,
            profiles: chapters.iter().filter_map(|chapter| chapter.profile()).collect(),
            chapters,
            info,
        }
    }
}
