//! The baseline of each metric, and where one chapter lies against it.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::measure::metrics::Metric;
use crate::measure::profile::Measures;
use crate::text::stats::{deviation, mean, ratio, round};
use crate::text::wording::multiple;

/// Percentages below (negative) and above the mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Tolerance {
    pub low: f64,
    pub high: f64,
}

pub type Tolerances = BTreeMap<Metric, Tolerance>;

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Band {
    pub mu: f64,
    pub sigma: f64,
    pub sigma_measured: f64,
    pub sigma_used: f64,
    pub sigma_clamped: bool,
    pub low: f64,
    pub high: f64,
    pub rec_tol: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum BandStatus {
    Ok,
    Warn,
    Out,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct BandVerdict {
    pub metric: Metric,
    pub label: &'static str,
    pub mu: f64,
    pub value: f64,
    pub dev_pct: Option<f64>,
    pub sigma: f64,
    pub tolerance: Tolerance,
    pub set_by_author: bool,
    pub status: BandStatus,
    /// `absolute` when the mean is zero, so that no percentage exists.
    pub basis: Option<&'static str>,
}

pub struct Baseline {
    pub bands: BTreeMap<Metric, Band>,
    chapters: usize,
}

impl fmt::Display for Tolerance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}%～+{}%", self.low, self.high)
    }
}

impl Band {
    fn of(values: &[f64]) -> Band {
        let (mu, measured) = (mean(values), deviation(values));
        let sigma = if mu == 0.0 { 0.0 } else { measured.max(0.15 * mu).max(0.0001) };
        // The nudge settles the floor's exact tie, 22.5, the same way on every machine.
        let recommended = (ratio(150.0 * sigma, mu) / 5.0 + 1e-9).round() * 5.0;
        Band {
            mu: round(mu, 2),
            sigma: round(sigma, 2),
            sigma_measured: round(measured, 3),
            sigma_used: round(sigma, 2),
            sigma_clamped: sigma > measured,
            low: round(mu - sigma, 2),
            high: round(mu + sigma, 2),
            rec_tol: if mu == 0.0 { 15.0 } else { recommended.clamp(10.0, 100.0) },
        }
    }
}

impl BandVerdict {
    pub fn is_out(&self) -> bool {
        self.status == BandStatus::Out
    }

    /// `句法复杂度 3.1（μ 2.4，+29.2%，容差 -25%～+25%）`
    pub fn describe(&self) -> String {
        let mut figures = vec![format!("μ {}", self.mu)];
        match multiple(self.value, self.mu) {
            Some(multiple) => figures.push(format!("是它的 {multiple}")),
            None => figures.extend(self.dev_pct.map(|percent| format!("{percent:+}%"))),
        }
        if self.status != BandStatus::Ok {
            let whose = if self.set_by_author { "作者设的容差" } else { "容差" };
            figures.push(format!("{whose} {}", self.tolerance));
        }
        format!("{} {}（{}）", self.label, self.value, figures.join("，"))
    }
}

impl BandStatus {
    pub fn label(self) -> &'static str {
        match self {
            BandStatus::Ok => "✓ 在带",
            BandStatus::Warn => "△ 提醒",
            BandStatus::Out => "⚠ 出带",
        }
    }
}

impl Baseline {
    /// `None` for no chapters: a mean of zero would pass for a baseline.
    pub fn of(chapters: &[&Measures]) -> Option<Baseline> {
        let band = |metric: Metric| {
            Band::of(&chapters.iter().map(|c| c.metrics[metric as usize]).collect::<Vec<_>>())
        };
        let bands = Metric::ALL.into_iter().map(|metric| (metric, band(metric))).collect();
        (!chapters.is_empty()).then_some(Baseline { bands, chapters: chapters.len() })
    }

    /// `句法复杂度 2.4 / 修饰密度 31.2 / …`
    pub fn summary(&self) -> String {
        self.bands
            .iter()
            .map(|(metric, band)| format!("{} {}", metric.label(), band.mu))
            .collect::<Vec<_>>()
            .join(" / ")
    }

    pub fn recommended(&self, metric: Metric) -> Tolerance {
        let percent = self.bands[&metric].rec_tol.max(if self.chapters < 3 { 25.0 } else { 0.0 });
        Tolerance { low: -percent, high: percent }
    }

    pub fn judge(&self, metric: Metric, chapter: &Measures, chosen: &Tolerances) -> BandVerdict {
        let (band, value) = (self.bands[&metric], chapter.metrics[metric as usize]);
        let tolerance = chosen.get(&metric).copied().unwrap_or_else(|| self.recommended(metric));
        let dev_pct = (band.mu > 0.0).then(|| round(100.0 * (value - band.mu) / band.mu, 1));
        let beyond = |share: f64| {
            dev_pct.map_or(value > 0.0, |d| d < tolerance.low * share || d > tolerance.high * share)
        };
        let by_percent = match (beyond(1.0), beyond(0.5)) {
            (true, _) => BandStatus::Out,
            (_, true) => BandStatus::Warn,
            _ => BandStatus::Ok,
        };
        let ceiling = sparse_ceiling(band.mu, value, metric.step(chapter.chars));
        BandVerdict {
            metric,
            label: metric.label(),
            mu: band.mu,
            value,
            dev_pct,
            sigma: round(ratio(value - band.mu, band.sigma), 1),
            tolerance,
            set_by_author: chosen.contains_key(&metric),
            status: if by_percent > ceiling { ceiling } else { by_percent },
            basis: dev_pct.is_none().then_some("absolute"),
        }
    }
}

/// Where the author would use under four such words in a chapter this long, a percentage means little:
/// one word more or fewer is nothing, and two are at most a reminder.
fn sparse_ceiling(mu: f64, value: f64, step: Option<f64>) -> BandStatus {
    match step.filter(|&step| mu < 4.0 * step).map(|step| (value - mu).abs() / step) {
        Some(words) if words < 1.5 => BandStatus::Ok,
        Some(words) if words < 2.5 => BandStatus::Warn,
        _ => BandStatus::Out,
    }
}
