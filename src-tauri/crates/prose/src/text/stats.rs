//! The little arithmetic that the measures share.

pub fn mean(values: &[f64]) -> f64 {
    ratio(values.iter().sum(), values.len() as f64)
}

/// Population standard deviation.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    ratio(values.iter().map(|value| (value - centre).powi(2)).sum(), values.len() as f64).sqrt()
}

/// The sorted value at index round((n − 1)·p/100); 0 for no values.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f64 * percent / 100.0).round() as usize, f64::total_cmp).1
}

/// Division in which an empty whole has no parts.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

pub fn per_thousand(count: usize, chars: usize) -> f64 {
    ratio(count as f64 * 1000.0, chars as f64)
}

pub fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0, which would otherwise be printed with its sign.
    (value * scale).round() / scale + 0.0
}

/// Up to `count` evenly spaced indices below `len`, ends included; the middle when only one is wanted.
pub fn spread(len: usize, count: usize) -> Vec<usize> {
    match count {
        _ if len <= count => (0..len).collect(),
        1 => vec![len / 2],
        _ => (0..count).map(|i| (i * (len - 1) + (count - 1) / 2) / (count - 1)).collect(),
    }
}
