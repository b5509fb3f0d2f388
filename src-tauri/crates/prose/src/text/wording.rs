//! Figures in words, said the same way wherever they appear.

use crate::text::stats::round;

/// From this multiple up, "23 倍" reads better than two figures or a percentage.
const LEAST_MULTIPLE: f64 = 3.0;

/// `每千字 3.1，你通常 12` or `每千字 6.9，是你平时的 23 倍`.
pub fn compare_rates(here: f64, usual: f64) -> String {
    let shown = round(here, 1);
    match multiple(here, usual) {
        Some(multiple) => format!("每千字 {shown}，是你平时的 {multiple}"),
        None => format!("每千字 {shown}，你通常 {}", round(usual, 1)),
    }
}

/// `每千字 3.1，一般 0.8`.
pub fn compare_with_people(here: f64, usual: f64) -> String {
    format!("每千字 {}，一般 {}", round(here, 1), round(usual, if usual < 1.0 { 2 } else { 1 }))
}

/// `23 倍`, where `value` is several times `usual`.
pub fn multiple(value: f64, usual: f64) -> Option<String> {
    let is_several_times = usual > 0.0 && value >= LEAST_MULTIPLE * usual;
    is_several_times.then(|| format!("{} 倍", round(value / usual, 0)))
}

/// `第 3、7 行`.
pub fn list_lines(lines: &[usize]) -> String {
    let mut lines = lines.to_vec();
    lines.sort_unstable();
    lines.dedup();
    let numbers: Vec<String> = lines.iter().map(usize::to_string).collect();
    format!("第 {} 行", numbers.join("、"))
}
