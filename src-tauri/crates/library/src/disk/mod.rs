//! How bytes get to and from the disk.

pub mod batch;
pub mod cancel;
pub mod fields;
pub mod format;
pub mod hash;
pub mod journal;
pub mod json;
pub mod lock;

pub mod path;
pub mod probe;
pub mod staged;
pub mod stamp;
pub(crate) mod system;
pub mod text;
pub mod watched;
pub mod write;

/// ISO 8601 in UTC with milliseconds, as every stored time is written.
pub fn timestamp(time: std::time::SystemTime) -> String {
    format!("{:.3}", jiff::Timestamp::try_from(time).unwrap_or_default())
}

pub fn now() -> String {
    timestamp(std::time::SystemTime::now())
}

/// The date where the author is.
pub fn local_date(time: std::time::SystemTime) -> jiff::civil::Date {
    jiff::Timestamp::try_from(time).unwrap_or_default().to_zoned(jiff::tz::TimeZone::system()).date()
}

/// Milliseconds since 1970, as the log of changes counts time.
pub fn millis(time: std::time::SystemTime) -> i64 {
    jiff::Timestamp::try_from(time).unwrap_or_default().as_millisecond()
}

pub fn from_millis(millis: i64) -> std::time::SystemTime {
    jiff::Timestamp::from_millisecond(millis).unwrap_or_default().into()
}
